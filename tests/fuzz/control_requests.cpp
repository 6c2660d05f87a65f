#include <stdexcept>

#include "shim/control/request.hpp"
#include "tests/fuzz/expect.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
    using namespace stereoshim;
    const control::Words words = control::decode({bytes, size});
    test::expect(control::encode(words) == std::string_view(bytes, size), "no byte is lost");
    Settings settings;
    control::assign(settings, {words.begin() + 1, words.end()});
    return 0;
} catch (const std::runtime_error&) {
    return 0;
}
