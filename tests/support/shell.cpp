#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "tests/support/files.hpp"

namespace stereoshim::test {

Outcome shell(const std::string& script) {
    TemporaryFolder home;
    const std::string bin = std::filesystem::path(LAUNCHER).parent_path();
    const std::string file =
        home.write("script", "cd; PATH='" + bin + "':$PROBES:$PATH\n" + script);
    const std::string command =
        "exec env -i PATH=\"$PATH\" DISPLAY=\"$DISPLAY\" ASAN_OPTIONS=\"$ASAN_OPTIONS\" "
        "TSAN_OPTIONS=\"$TSAN_OPTIONS\" STEREOSHIM_PATIENCE=30 PROBES='" PROBES "' HOME='" +
        home / "" + "' sh '" + file + "' </dev/null >'" + home / "out" + "' 2>'" + home / "err" +
        "'";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(home / "out"),
            read_file(home / "err")};
}

}  // namespace stereoshim::test
