// GoogleTest matchers for stereo pairs, in C++14. docs/testing.md has examples.
//
// A matcher that fails saves pictures of the pair and of what is wrong, under the test's name, in
// the folder that STEREOSHIM_FAILURES names, or else in ./stereoshim-failures.
#pragma once

#include <gmock/gmock.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#endif

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <functional>
#include <iomanip>
#include <memory>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include "offscreen.h"

namespace stereoshim {
namespace gtest {

/// GoogleTest turns the exception into a failure of the test.
inline void check(StereoshimStatus status) {
    if (status != STEREOSHIM_OK) throw std::runtime_error(stereoshim_last_error());
}

/// Copies share their pixels.
class Picture {
public:
    Picture(int width, int height) { check(stereoshim_create_picture(width, height, get())); }
    explicit Picture(const std::string& path) {
        check(stereoshim_load_picture(path.c_str(), get()));
    }

    StereoshimPicture* get() const { return picture_.get(); }
    int width() const { return picture_->width; }
    int height() const { return picture_->height; }
    /// The four bytes of RGBA, counted from the top left.
    unsigned char* at(int x, int y) const {
        return picture_->pixels + y * picture_->stride + 4 * x;
    }

private:
    friend struct Pair;
    Picture() = default;

    std::shared_ptr<StereoshimPicture> picture_{new StereoshimPicture(),
                                                [](StereoshimPicture* own) {
                                                    stereoshim_free_picture(own);
                                                    delete own;
                                                }};
};

struct Pair {
    Picture left;
    Picture right;

    /// From a .png, .pns, .jps or .mpo snapshot.
    static Pair load(const std::string& path) {
        Pair pair{Picture(), Picture()};
        check(stereoshim_load_pair(path.c_str(), pair.left.get(), pair.right.get()));
        return pair;
    }

    /// Any still output, as stereoshim_compose takes it.
    Picture compose(const std::string& settings) const {
        Picture output(left.width(), left.height());
        check(stereoshim_compose(left.get(), right.get(), settings.c_str(), output.get()));
        return output;
    }

    StereoshimMeasurement measure(const StereoshimRect* area = nullptr) const {
        StereoshimMeasurement measurement{};
        check(stereoshim_measure(left.get(), right.get(), area, &measurement));
        return measurement;
    }

    friend std::ostream& operator<<(std::ostream& out, const Pair& pair) {
        return out << "a stereo pair of " << pair.left.width() << " x " << pair.left.height();
    }
};

/// The back buffers of the current context.
inline Pair read_pair(int width, int height) {
    Pair pair{{width, height}, {width, height}};
    check(stereoshim_read_eye(STEREOSHIM_LEFT, pair.left.get()));
    check(stereoshim_read_eye(STEREOSHIM_RIGHT, pair.right.get()));
    return pair;
}

/// A stereo context that is current from its construction.
class Offscreen {
public:
    Offscreen(int width, int height, unsigned flags = 0) : width_(width), height_(height) {
        check(stereoshim_create_offscreen(width, height, flags, &context_));
    }
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen() { stereoshim_destroy_offscreen(context_); }

    void make_current() const { check(stereoshim_use_offscreen(context_)); }
    Pair read() const {
        make_current();
        return read_pair(width_, height_);
    }

private:
    int width_;
    int height_;
    StereoshimOffscreen* context_ = nullptr;
};

namespace detail {

inline Picture difference(const Picture& a, const Picture& b) {
    Picture result(std::min(a.width(), b.width()), std::min(a.height(), b.height()));
    for (int y = 0; y < result.height(); ++y) {
        for (int byte = 0; byte < 4 * result.width(); ++byte) {
            const int levels = std::abs(a.at(0, y)[byte] - b.at(0, y)[byte]);
            result.at(0, y)[byte] = static_cast<unsigned char>(levels);
        }
    }
    return result;
}

inline int pixels_above(const Picture& picture, int level) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            count += *std::max_element(picture.at(x, y), picture.at(x, y) + 3) > level;
        }
    }
    return count;
}

/// In the layout of a .png snapshot, whose right eye starts at a multiple of 8 columns.
inline Picture side_by_side(const Pair& pair) {
    const int width = pair.left.width();
    const int second = (width + 7) / 8 * 8;
    Picture both(second + width, pair.left.height());
    for (int y = 0; y < both.height(); ++y) {
        std::copy_n(pair.left.at(0, y), 4 * width, both.at(0, y));
        std::copy_n(pair.right.at(0, y), 4 * width, both.at(second, y));
    }
    return both;
}

/// The start of the names of one failure's files. A test's later failures are numbered.
inline std::string next_failure_name() {
    const char* chosen = std::getenv("STEREOSHIM_FAILURES");
    const std::string folder = chosen && *chosen ? chosen : "stereoshim-failures";
#ifdef _WIN32
    _mkdir(folder.c_str());
#else
    mkdir(folder.c_str(), 0777);
#endif
    const ::testing::TestInfo* test = ::testing::UnitTest::GetInstance()->current_test_info();
    std::string name = test ? std::string(test->test_suite_name()) + "." + test->name() : "pair";
    std::replace(name.begin(), name.end(), '/', '-');
    const int earlier = test ? test->result()->total_part_count() : 0;
    return folder + "/" + name + (earlier ? "-" + std::to_string(earlier + 1) : "");
}

struct Verdict {
    bool holds;
    std::string finding;
    std::function<Picture()> difference{};  ///< If empty, that between the eyes is saved.
    StereoshimFinding located{};            ///< Its place is marked.
};

class PairMatcher {
public:
    using is_gtest_matcher = void;

    PairMatcher(std::string claim, std::function<Verdict(const Pair&)> judge)
        : claim_(std::move(claim)), judge_(std::move(judge)) {}

    void DescribeTo(std::ostream* out) const { *out << claim_; }  // NOLINT: GoogleTest's name
    void DescribeNegationTo(std::ostream* out) const {            // NOLINT
        *out << "not (" << claim_ << ")";
    }

    /// GoogleTest first tries with no explanation, so an expected mismatch saves nothing.
    bool MatchAndExplain(const Pair& pair, std::ostream* explanation) const {  // NOLINT
        const Verdict verdict = judge_(pair);
        if (explanation) *explanation << verdict.finding;
        if (explanation && !verdict.holds) *explanation << "; " << save(pair, verdict);
        return verdict.holds;
    }

private:
    static std::string save(const Pair& pair, const Verdict& verdict) try {
        const std::string name = next_failure_name();
        const Picture changes =
            verdict.difference ? verdict.difference() : difference(pair.left, pair.right);
        check(
            stereoshim_save_pair((name + "-pair.png").c_str(), pair.left.get(), pair.right.get()));
        check(stereoshim_save_picture((name + "-anaglyph.png").c_str(), pair.compose("").get()));
        check(stereoshim_save_picture((name + "-difference.png").c_str(), changes.get()));
        check(stereoshim_save_finding(name.c_str(), pair.left.get(), pair.right.get(),
                                      &verdict.located));
        return "see " + name + "-{marked,parallax,pair,anaglyph,difference}.png";
    } catch (const std::runtime_error& error) {
        return error.what();
    }

    std::string claim_;
    std::function<Verdict(const Pair&)> judge_;
};

inline PairMatcher judged_by(StereoshimCriterion criterion, std::string claim, double nearest = 0,
                             double farthest = 0) {
    return {std::move(claim), [=](const Pair& pair) {
                StereoshimFinding found{};
                check(stereoshim_judge(pair.left.get(), pair.right.get(), criterion, nearest,
                                       farthest, &found));
                return Verdict{found.holds != 0, found.words, nullptr, found};
            }};
}

inline std::string in_words(const StereoshimMeasurement& found, int width) {
    if (found.features == 0) return "no edge could be found in both eyes";
    std::ostringstream words;
    words << std::fixed << std::setprecision(1) << "the parallax runs from " << found.nearest
          << " to " << found.farthest << " pixels (" << 100.0 * found.nearest / width << "% to "
          << 100.0 * found.farthest / width << "% of the width)";
    return words.str();
}

}  // namespace detail

// NOLINTBEGIN(readability-identifier-naming): matchers are named as GoogleTest's are

inline detail::PairMatcher EyesDiffer() {
    return detail::judged_by(STEREOSHIM_EYES_DIFFER, "has eyes that differ");
}

/// Nothing is missing in one eye, or lit or coloured differently there.
inline detail::PairMatcher ShowsOneScene() {
    return detail::judged_by(STEREOSHIM_ONE_SCENE, "shows one scene to both eyes");
}

/// Two pictures alone cannot tell that: name an area of the left eye, from its top left, that holds
/// a nearer thing, and one that holds a farther thing.
inline detail::PairMatcher IsNotSwapped(StereoshimRect nearer, StereoshimRect farther) {
    return {"shows the nearer area in front of the farther one", [=](const Pair& pair) {
                const StereoshimMeasurement front = pair.measure(&nearer);
                const StereoshimMeasurement back = pair.measure(&farther);
                return detail::Verdict{
                    front.features > 0 && back.features > 0 &&
                        front.nearest + front.farthest < back.nearest + back.farthest,
                    "in the nearer area " + detail::in_words(front, pair.left.width()) +
                        "; in the farther one " + detail::in_words(back, pair.left.width()),
                    nullptr,
                    {0, STEREOSHIM_LEFT, nearer, ""}};
            }};
}

inline detail::PairMatcher HasNoVerticalParallax() {
    return detail::judged_by(STEREOSHIM_NO_VERTICAL_PARALLAX, "has no vertical parallax");
}

/// In shares of the width, with half a pixel to spare. Negative is in front of the screen.
inline detail::PairMatcher HasParallaxWithin(double nearest = -0.03, double farthest = 0.03) {
    return detail::judged_by(STEREOSHIM_PARALLAX_WITHIN,
                             "has parallax from " + ::testing::PrintToString(nearest) + " to " +
                                 ::testing::PrintToString(farthest) + " of the width",
                             nearest, farthest);
}

/// The reference is a .png snapshot, such as the pair that a failure saves. A share of the pixels
/// may differ by more than `levels` of 255, since drivers disagree along edges.
inline detail::PairMatcher MatchesReference(const std::string& path, int levels = 2,
                                            double share_of_pixels = 0) {
    return {
        "matches " + path, [=](const Pair& pair) -> detail::Verdict {
            const Picture actual = detail::side_by_side(pair);
            try {
                const Picture reference(path);
                if (reference.width() != actual.width() || reference.height() != actual.height()) {
                    return {false, "the reference has another size"};
                }
                Picture changes = detail::difference(actual, reference);
                const int count = detail::pixels_above(changes, levels);
                return {count <= share_of_pixels * 2 * pair.left.width() * pair.left.height(),
                        std::to_string(count) + " pixels differ", [=] { return changes; }};
            } catch (const std::runtime_error& error) {
                return {false, error.what()};
            }
        }};
}

// NOLINTEND(readability-identifier-naming)

}  // namespace gtest
}  // namespace stereoshim
