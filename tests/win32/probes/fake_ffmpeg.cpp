// Debian has no ffmpeg for Windows. This one writes its input unchanged to the file that its last
// argument names.

#include <fcntl.h>
#include <io.h>

#include <fstream>
#include <iostream>

#include "platform/os/win32/command_line.hpp"

int main() {
    const std::wstring last = stereoshim::win32::words_of(GetCommandLineW()).back();
    if (!last.starts_with(L"file:")) return 1;
    _setmode(_fileno(stdin), O_BINARY);
    std::ofstream(std::filesystem::path(last.substr(5)), std::ios::binary) << std::cin.rdbuf();
}
