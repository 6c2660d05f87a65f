#include "tests/api/random_scenes.hpp"
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;

class CheckCommand : public testing::Test {
protected:
    void save(const std::string& name, Bug bug) {
        const gtest::Pair pair = render(context, {Style::atoms, 1, bug});
        gtest::check(
            stereoshim_save_pair((folder / name).c_str(), pair.left.get(), pair.right.get()));
    }
    Outcome run(const std::string& script) { return shell("cd " + folder / "" + "\n" + script); }

    TemporaryFolder folder;
    gtest::Offscreen context{640, 480};
};

TEST_F(CheckCommand, GivesTheStatusOfTheWorstFile) {
    save("good.mpo", Bug::none);
    save("-bad.png", Bug::thing_missing);
    folder.write("text.png", "text");
    const Outcome good = run("stereoshim check good.mpo && ls");
    EXPECT_THAT(good.out, AllOf(HasSubstr("good.mpo: good stereo; the parallax runs from -"),
                                testing::Not(HasSubstr("stereoshim-failures"))));

    const Outcome faulty = run("stereoshim check -- -bad.png good.mpo");
    EXPECT_EQ(faulty.status, 1);
    EXPECT_THAT(faulty.out, AllOf(HasSubstr("missing in the right"), HasSubstr("good stereo")));
    for (const std::string picture : {"marked", "parallax"})
        EXPECT_NO_THROW(gtest::Picture(folder / ("stereoshim-failures/-bad-" + picture + ".png")));

    const Outcome unreadable = run("stereoshim check text.png ./-bad.png");
    EXPECT_EQ(unreadable.status, 2);
    EXPECT_THAT(unreadable.err, HasSubstr("cannot read 'text.png': it is no PNG or JPEG"));
    EXPECT_EQ(run("STEREOSHIM_FAILURES=text.png stereoshim check ./-bad.png").status, 1);
}

TEST_F(CheckCommand, TakesARangeInPercent) {
    save("deep.pns", Bug::too_deep);
    EXPECT_THAT(run("stereoshim check deep.pns").out, HasSubstr("past the limit of 3.0%"));
    EXPECT_EQ(run("stereoshim check --parallax -12,12 deep.pns").status, 0);
    EXPECT_THAT(run("stereoshim check deep.pns --parallax=-.5,12").out,
                HasSubstr("the nearest thing"));
    for (const std::string range : {"3", "3,-3", "a,b", "nan,1", "1,2,3"})
        EXPECT_THAT(run("stereoshim check --parallax " + range + " deep.pns").err,
                    HasSubstr("as in -3,3"));
    EXPECT_EQ(run("stereoshim check").status, 2);
}

TEST_F(CheckCommand, PrintsJson) {
    save("a\".png", Bug::five_rows_higher);
    save("b.jps", Bug::equal_eyes);
    EXPECT_EQ(run("stereoshim check --json a* b.jps c | /usr/bin/python3 -c 'import json, sys\n"
                  "for each in json.load(sys.stdin): print(each[\"file\"], each[\"status\"], "
                  "*(fault[\"kind\"] for fault in each.get(\"faults\", [])))'")
                  .out,
              "a\".png 1 vertical-parallax\nb.jps 1 equal-eyes\nc 2\n");
}

}  // namespace
}  // namespace stereoshim::test
