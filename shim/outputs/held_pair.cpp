#include "shim/outputs/held_pair.hpp"

#include <algorithm>
#include <stdexcept>

#include "shim/buffers/workbench.hpp"

namespace stereoshim {
namespace {

void read_bottom_up(Workbench& bench, const Image& image, Bitmap& bitmap) {
    if (bitmap.size() != image.size()) bitmap = Bitmap(image.size());
    bench.read(image, whole(image.size()), {GL_RGBA, GL_UNSIGNED_BYTE, 4}, bitmap.pixels().top_row);
}

std::string gl_text(GLenum name) {
    const GLubyte* text = gl::GetString(name);
    return text ? reinterpret_cast<const char*>(text) : "unknown";
}

}  // namespace

void enter(Surface& surface) {
    if (!surface.make_current()) throw SurfaceGone();
}

void join(Surface& surface, const ShareGroup& group) {
    const auto anchor = group.anchor();
    if (!anchor)
        throw std::runtime_error("the driver gave no context that shares with the program's");
    surface.join(*anchor);
}

std::array<Bitmap, 2> read_eyes(Workbench& bench, const EyePair& pair) {
    std::array<Bitmap, 2> eyes;
    for (const Eye eye : {left_eye, right_eye}) {
        read_bottom_up(bench, eye == left_eye ? *pair.left : *pair.right, eyes[eye]);
        const Pixels rows = eyes[eye].pixels();
        for (int y = 0; y < rows.size.height / 2; ++y) {
            std::swap_ranges(rows.row(y), rows.row(y + 1), rows.flipped().row(y));
        }
    }
    return eyes;
}

HeldPair::HeldPair(Surface& home, EyePair first) : home_(home) {
    join(home, *first.left->group());
    enter(home);
    capabilities_ = gl::Capabilities::of_current_context();
    driver_ = gl_text(GL_RENDERER) + ", OpenGL " + gl_text(GL_VERSION);
    replace(std::move(first));
}

void HeldPair::replace(EyePair pair) {
    enter(home_);
    if (pair.drawn) pair.drawn->wait();
    pair_ = std::move(pair);
    ++serial_;
    is_read_ = false;
    eyes_differ_.reset();
}

void HeldPair::work(const std::function<void(Workbench&)>& task) {
    enter(home_);
    Workbench bench(group(), capabilities_);
    task(bench);
}

std::array<ConstPixels, 2> HeldPair::pixels() {
    const bool is_one_image = pair_.left == pair_.right;
    if (!is_read_) {
        work([&](Workbench& bench) {
            const auto lock = group()->objects().lock_renaming();
            read_bottom_up(bench, *pair_.left, bottom_up_[left_eye]);
            if (!is_one_image) read_bottom_up(bench, *pair_.right, bottom_up_[right_eye]);
        });
        is_read_ = true;
    }
    return {bottom_up_[left_eye].view().flipped(),
            bottom_up_[is_one_image ? left_eye : right_eye].view().flipped()};
}

bool HeldPair::eyes_differ(const std::function<bool()>& compare) {
    if (!eyes_differ_) eyes_differ_ = pair_.left != pair_.right && (pair_.drawn_apart || compare());
    return *eyes_differ_;
}

}  // namespace stereoshim
