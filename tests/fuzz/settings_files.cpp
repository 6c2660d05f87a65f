#include "shim/settings/resolve.hpp"
#include "tests/fuzz/expect.hpp"
#include "tests/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace stereoshim;
    static test::TemporaryFolder folder;
    SettingSources sources;
    sources.variable = [](const std::string& /*name*/) { return ""; };
    sources.named_file = folder.write("config.toml", {bytes, size});
    sources.program = "viewer";
    for (const std::string& problem : resolve_settings(sources).problems) {
        test::expect(problem.find("config.toml") != std::string::npos, "a problem names its file");
    }
    return 0;
}
