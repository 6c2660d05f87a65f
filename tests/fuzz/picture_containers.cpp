#include <string_view>

#include "shim/capture/jpeg_segments.hpp"
#include "shim/capture/panorama_metadata.hpp"
#include "shim/capture/png_chunks.hpp"
#include "tests/fuzz/expect.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace stereoshim;
    const std::string_view file(bytes, size);
    test::expect(!read_png_chunks(file).is_whole || file.find("IEND") != std::string_view::npos,
                 "a whole PNG has an end");
    if (!is_jpeg(file)) return 0;
    const JpegFacts facts = read_jpeg_segments(file);
    test::expect(facts.orientation >= 1 && facts.orientation <= 8, "Exif knows the orientation");
    test::expect(panorama::right_eye_in(facts.extended_xmp).size() < size,
                 "the right eye is smaller than its file");
    for (const std::string_view xmp : {facts.xmp, read_png_chunks(file).xmp}) {
        test::expect(
            !xmp.empty() || !(panorama::is_stacked(xmp) || panorama::is_equirectangular(xmp)),
            "only XMP makes a panorama");
    }
    for (const std::string_view view : facts.views)
        test::expect(file.ends_with(view), "a view lies in the file");
    return 0;
}
