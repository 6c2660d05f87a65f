#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "platform/x11/libraries.hpp"
#include "shim/outputs/presented_window.hpp"

namespace stereoshim::x11 {

/// The visual of a window; empty if the drawable is none. It raises no X error.
std::optional<VisualID> visual_of_window(Display* display, XID drawable);

class StereoWindow : public PresentedWindow {
public:
    using PresentedWindow::PresentedWindow;

    std::optional<Size> size() override;
    void show(const EyePair& pair, Completion completion) override;

    /// The program's connection that last drew here. Null makes the window count as gone.
    void use(Display* display) { display_ = display; }
    [[nodiscard]] Display* display() const { return display_; }

private:
    std::atomic<Display*> display_ = nullptr;
};

class StereoPbuffer : public Drawable {
public:
    explicit StereoPbuffer(Size size) : size_(size) {}

    std::optional<Size> size() override { return size_; }
    void show(const EyePair& /*pair*/, Completion /*completion*/) override {}
    void wait_until_shown() override {}
    void set_swap_interval(int /*interval*/) override {}

private:
    Size size_;
};

}  // namespace stereoshim::x11
