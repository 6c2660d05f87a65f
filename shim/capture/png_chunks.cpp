#include "shim/capture/png_chunks.hpp"

#include "shim/capture/codecs.hpp"

namespace stereoshim {

PngFacts read_png_chunks(std::string_view file) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t length_type_and_checksum = 12;
    PngFacts facts;
    for (std::size_t at = signature;
         !facts.is_whole && at + length_type_and_checksum <= file.size();) {
        const std::size_t length = number_at(file, at, 4);
        if (length > file.size() - at - length_type_and_checksum) break;
        const std::string_view chunk = file.substr(at + 4, 4 + length);
        if (png_checksum(chunk) != number_at(file, at + 4 + chunk.size(), 4)) break;
        if (chunk.starts_with("sTER") && length == 1) facts.left_is_first = chunk.back() != 0;
        if (chunk.starts_with("iTXtXML:com.adobe.xmp")) facts.xmp = chunk;
        facts.is_whole = chunk == "IEND";
        at += length + length_type_and_checksum;
    }
    return facts;
}

}  // namespace stereoshim
