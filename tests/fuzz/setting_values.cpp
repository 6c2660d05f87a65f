#include "shim/settings/table.hpp"
#include "tests/fuzz/expect.hpp"

/// Offers the text to every setting.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace stereoshim;
    static const Settings defaults;
    for (const Setting& setting : setting_table()) {
        const Syntax& syntax = setting.syntax;
        Settings first = defaults;
        if (!syntax.parse(first, {bytes, size})) {
            test::expect(syntax.print(first) == syntax.print(defaults),
                         "a bad value changes nothing");
            continue;
        }
        // The launcher passes values on in this way, and the save key writes them so.
        Settings second = defaults;
        test::expect(syntax.parse(second, syntax.print(first)) &&
                         syntax.print(second) == syntax.print(first),
                     ("a printed value reads back the same, for " + setting.name).c_str());
    }
    return 0;
}
