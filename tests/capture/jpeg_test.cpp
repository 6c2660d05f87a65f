#include "shim/capture/codecs.hpp"
#include "shim/capture/picture_file.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

using namespace std::string_literals;

/// 32 x 16 and black, with a white block in the top left corner as it is stored.
std::string camera_jpeg(const std::string& exif) {
    Bitmap picture({32, 16});
    for (int y = 0; y < 8; ++y) std::fill_n(picture.pixels().row(y), 4 * 8, 255);
    return Sheet(picture.view()).jpeg(jpeg_segment(1, "Exif\0\0"s + exif));
}

TEST(CameraJpegs, LoadTheWayUpThatTheirExifSays) {
    TemporaryFolder folder;
    const std::vector<Point> white_corners{{0, 0}, {31, 0}, {31, 15}, {0, 15},
                                           {0, 0}, {15, 0}, {15, 31}, {0, 31}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        for (const std::string& exif :
             {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0"s,
              "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0"s}) {
            const Bitmap picture = load_picture(folder.write("a.jpg", camera_jpeg(exif)));
            const auto [x, y] = white_corners.at(orientation - 1);
            ASSERT_EQ(picture.size(), (orientation < 5 ? Size{32, 16} : Size{16, 32}));
            EXPECT_GT(picture.view().row(y)[4 * x], 200) << int{orientation};
        }
    }
}

TEST(CameraJpegs, AreRefusedWhenCutEvenIfTheirThumbnailIsWhole) {
    TemporaryFolder folder;
    const std::string whole = camera_jpeg("MM\0*\xff\xff\xff\xff"s + camera_jpeg(""));
    EXPECT_NO_THROW(load_picture(folder.write("a.jpg", whole + "a trailer")));
    for (const std::size_t missing : {1, 2, 10})
        EXPECT_THROW(load_picture(folder.write("a.jpg", whole.substr(0, whole.size() - missing))),
                     std::runtime_error);
}

}  // namespace
}  // namespace stereoshim::test
