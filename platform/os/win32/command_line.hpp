#pragma once

#include <string>
#include <vector>

#include "platform/os/win32/system.hpp"

#include <shellapi.h>

namespace stereoshim::win32 {

inline std::vector<std::wstring> words_of(const std::wstring& command_line) {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(command_line.c_str(), &count);
    std::vector<std::wstring> copy(words, words + count);
    LocalFree(words);
    return copy;
}

/// A command line that the C library takes apart into these words again. Backslashes are doubled
/// only before a quote.
inline std::wstring quoted_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return wide(line);
}

}  // namespace stereoshim::win32
