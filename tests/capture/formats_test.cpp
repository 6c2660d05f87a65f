#include "shim/capture/stereo_file.hpp"
#include "stereoshim/panorama.h"
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

/// Its top half is one channel, its bottom half adds blue, and all of it is transparent.
Bitmap eye_in_channel(int channel, Size size) {
    Bitmap eye(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            eye.pixels().row(y)[4 * x + channel] = 255;
            eye.pixels().row(y)[4 * x + 2] = y < size.height / 2 ? 0 : 255;
        }
    }
    return eye;
}

/// What Pillow sees, then ExifTool's values of these tags and its warnings.
std::string read_by_others(const std::string& file, const std::string& tags) {
    const Outcome outcome = shell("'" PILLOW "' '" SOURCE_DIR "/tests/capture/describe.py' " +
                                  file + "; exiftool -a -s3 -Warning " + tags + " " + file);
    return outcome.out + outcome.err;
}

TEST(StereoFiles, PillowAndExifToolReadEachFormat) {
    const TemporaryFolder folder;
    const auto saved = [&](const char* name, const char* tags) {
        save_pair(folder / name, eye_in_channel(0, {35, 16}).view(),
                  eye_in_channel(1, {35, 16}).view());
        return read_by_others(folder / name, tags);
    };
    EXPECT_EQ(saved("a.png", "-StereoMode"), "PNG RGB 75x16 r g rb gb\nDiverging-fuse Layout\n");
    EXPECT_EQ(saved("a.PNS", "-StereoMode"), "PNG RGB 70x16 g r gb rb\n");
    EXPECT_EQ(saved("a.Jps", "-JPSType -JPSLayout -JPSFlags"),
              "JPEG RGB 70x16 g r gb rb\nStereo\nSide By Side\n(none)\n");
    EXPECT_EQ(saved("a.mpo", "-ee -MPImageType -MPIndividualNum"),
              "MPO RGB 35x16 r r rb rb\nMPO RGB 35x16 g g gb gb\n"
              "Multi-frame Disparity\nMulti-frame Disparity\n1\n2\n");
    EXPECT_THAT(saved("a.mpo", "-ee -ExifImageWidth -JFIFVersion"),
                testing::EndsWith("gb\n35\n35\n"));
}

TEST(StereoFiles, PillowAndExifToolReadEachPanorama) {
    const TemporaryFolder folder;
    Bitmap left = eye_in_channel(0, {1024, 512});
    Bitmap right = eye_in_channel(1, {1024, 512});
    // Noise in the middle rows makes the right eye too long for one segment.
    std::generate(right.pixels().row(100), right.pixels().row(400), std::minstd_rand());
    const auto saved = [&](const char* name) {
        const StereoshimPicture first{left.pixels().top_row, 1024, 512, 4096};
        const StereoshimPicture second{right.pixels().top_row, 1024, 512, 4096};
        EXPECT_EQ(stereoshim_save_panorama((folder / name).c_str(), &first, &second),
                  STEREOSHIM_OK);
        return read_by_others(
            folder / name,
            "-ProjectionType -CroppedAreaImageHeightPixels -UsePanoramaViewer -StereoMode");
    };
    EXPECT_EQ(saved("a.png"),
              "PNG RGB 1024x1024 r r gb gb\nequirectangular\n1024\nFalse\ntop-bottom\n");
    EXPECT_EQ(saved("a.jpg"),
              "JPEG RGB 1024x1024 r r gb gb\nequirectangular\n1024\nFalse\ntop-bottom\n");
    EXPECT_EQ(saved("a.VR.jpg"), "JPEG RGB 1024x512 r r rb rb\nequirectangular\n512\n");

    shell("cd " + folder / "" + "; exiftool -b -XMP-GImage:ImageData a.VR.jpg >right.jpg");
    EXPECT_EQ(read_by_others(folder / "right.jpg", "-FileType"),
              "JPEG RGB 1024x512 g g gb gb\nJPEG\n");
    EXPECT_EQ(shell("cd " + folder / "" + R"(
        exiftool -s3 -HasExtendedXMP a.VR.jpg >name
        exiftool -a -b -XMP a.VR.jpg | sed 's,^.*meta><x:,<x:,' | md5sum | grep -icf name)")
                  .out,
              "1\n");
}

}  // namespace
}  // namespace stereoshim::test
