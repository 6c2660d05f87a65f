#include "shim/capture/codecs.hpp"
#include "shim/capture/pair_loading.hpp"
#include "shim/capture/panorama_file.hpp"
#include "shim/capture/picture_file.hpp"
#include "shim/capture/stereo_file.hpp"
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

class PictureCommands : public OnScreen {
protected:
    /// Its middle half has the first colour.
    static Bitmap banded(Color middle, Color sides, Size size = {64, 32}) {
        Bitmap picture(size);
        std::uint8_t* byte = picture.pixels().top_row;
        for (int at = 0; std::cmp_less(at, size.area()); ++at) {
            const Color color = (4 * (at % size.width) / size.width + 1) / 2 == 1 ? middle : sides;
            for (const Color channel : {color >> 16, color >> 8, color, 255U}) *byte++ = channel;
        }
        return picture;
    }
    static Color middle_of(const Bitmap& picture) {
        const std::uint8_t* pixel =
            picture.view().row(picture.size().height / 2) + picture.size().width / 2 * 4;
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }
    Outcome run(const std::string& script) { return shell("cd " + folder / "" + "\n" + script); }

    void expect_pair(const std::string& name, Size size, Color in_left = red,
                     Color in_right = green) {
        const StereoPicture pair = load_pair(folder / name);
        EXPECT_EQ(pair.eyes[0].size(), size) << name;
        EXPECT_TRUE(is_near(middle_of(pair.eyes[0]), in_left, 4)) << name;
        EXPECT_TRUE(is_near(middle_of(pair.eyes[1]), in_right, 4)) << name;
    }

    const Bitmap left = banded(red, blue);
    const Bitmap right = banded(green, white);
};

TEST_F(PictureCommands, ConvertGoesRoundAllFormats) {
    save_pair(folder / "-a.png", left.view(), right.view());
    EXPECT_EQ(run("unset DISPLAY; stereoshim convert -- -a.png b.PNS && for step in 'b.PNS c.jps' "
                  "'c.jps d.mpo' 'd.mpo e.jpg' 'e.jpg f.png --swap-eyes'; do stereoshim convert "
                  "$step; done")
                  .err,
              "");
    expect_pair("e.jpg", {64, 32});
    expect_pair("f.png", {64, 32}, green, red);
}

TEST_F(PictureCommands, APlainPictureNeedsItsLayoutAndIsUnsqueezed) {
    folder.write("a.png", Sheet::side_by_side(left.view(), right.view()).png());
    folder.write("b.jpg", Sheet::stacked(left.view(), right.view()).jpeg());
    EXPECT_THAT(run("stereoshim convert a.png c.png").err, HasSubstr("Add --source side-by-side"));
    EXPECT_THAT(run("stereoshim view a.png").err, HasSubstr("Add --source side-by-side"));
    run("stereoshim convert --source side-by-side a.png c.png\n"
        "stereoshim convert --source above-below --source-aspect full --gap 4 b.jpg d.png\n"
        "stereoshim convert --source above-below c.png e.png");
    expect_pair("c.png", {128, 32});
    expect_pair("d.png", {64, 30});
    expect_pair("e.png", {128, 32});
}

TEST_F(PictureCommands, AnotherToolsMpoMayBeTurnedOrHoldNoSecondEye) {
    run("/usr/bin/python3 -c \"from PIL import Image\n"
        "red, green, exif = Image.new('RGB', (64, 32), 'red'), Image.new('RGB', (64, 32), 'lime'), "
        "Image.Exif()\n"
        "red.save('phone.jpg', 'MPO', save_all=True, append_images=[green.resize((16, 8))])\n"
        "exif[274] = 6; red.save('turned.mpo', save_all=True, append_images=[green], exif=exif)\"\n"
        "stereoshim convert --source side-by-side phone.jpg a.png");
    expect_pair("turned.mpo", {32, 64});
    expect_pair("a.png", {64, 32}, red, red);
}

TEST_F(PictureCommands, WhatCorrectsTheUsersDisplayStaysOutOfAFileForAnother) {
    folder.write("my.toml", "output = 'rows'\nswap-eyes = true\nstereo = false");
    run("export STEREOSHIM_CONFIG=my.toml; stereoshim run --snapshot pair.jpg scripted draw 1\n"
        "stereoshim run --snapshot a.png --save-as right scripted draw 1\n"
        "stereoshim run --snapshot b.png --save-as rows scripted draw 1\n"
        "stereoshim convert --save-as right pair.jpg c.jpg\n"
        "stereoshim convert --save-as right --swap-eyes pair.jpg d.jpg");
    for (const auto& [name, color] :
         {std::pair("a.png", green), {"b.png", green}, {"c.jpg", green}, {"d.jpg", red}})
        EXPECT_TRUE(is_near(middle_of(load_picture(folder / name)), color, 4)) << name;
}

TEST_F(PictureCommands, ConvertRefusesAndLosesNothing) {
    save_pair(folder / "a.png", left.view(), right.view());
    folder.write("cut.png", read_file(folder / "a.png").substr(0, 90));
    for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
             {"a.png ./a.png --save-as left", "would replace 'a.png'"},
             {"a.png b.mpo --save-as anaglyph", "use --save-as pair"},
             {"a.png b.png --output anaglyph", "--save-as"},
             {"a.png", "needs two files"},
             {"cut.png a.png", "'cut.png': it is damaged"}}) {
        const Outcome outcome = run("stereoshim convert " + words + " || ls -A");
        EXPECT_EQ(outcome.out, "a.png\ncut.png\n");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    expect_pair("a.png", {64, 32});
}

TEST_F(PictureCommands, APanoramaStaysOneInEachOfItsForms) {
    save_panorama(folder / "a.png", left.view(), right.view());
    run("stereoshim convert a.png b.vr.jpg; stereoshim convert b.vr.jpg c.jpg");
    for (const char* name : {"a.png", "b.vr.jpg", "c.jpg"}) {
        expect_pair(name, {64, 32});
        EXPECT_TRUE(load_pair(folder / name).is_panorama) << name;
    }
}

TEST_F(PictureCommands, ViewShowsEachFileExactlyAndLooksAroundInAPanorama) {
    save_pair(folder / "a.png", left.view(), right.view());
    save_panorama(folder / "b.png", left.view(), right.view());
    const Outcome outcome =
        run("export XDG_RUNTIME_DIR=$HOME; stereoshim view a.png none.png b.png & viewer=$!\n"
            "frames() { stereoshim ctl --pid $viewer status 2>/dev/null | awk '/^frames/ { print "
            "$2 }'; }\n"
            "save() { stereoshim ctl --pid $viewer snapshot $1 2>/dev/null; }\n"
            "after() { before=$(frames); xdotool $1; while [ $(frames) -lt $((before + $2)) ]; do "
            "sleep 0.02; done; }\n"
            "until save flat.png; do sleep 0.05; done\n"
            "xdotool mousemove 1 1; after 'key space' 1; save ahead.png\n"
            "after 'key --repeat 40 Right' 40; save behind.png; xdotool key Escape; wait $viewer");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot read 'none.png'"));
    EXPECT_TRUE((load_pair(folder / "flat.png").eyes == std::array{left, right}));
    expect_pair("ahead.png", {64, 32});
    expect_pair("behind.png", {64, 32}, blue, white);
}

}  // namespace
}  // namespace stereoshim::test
