#pragma once

#include <optional>

#include "platform/wsi/x11/mark_pixmaps.hpp"
#include "shim/present/window_sink.hpp"

namespace stereoshim::x11 {

/// The pixmaps that take the Xlib drawing for one window, on one connection. They are the
/// program's, so that they cannot go while it draws in them.
///
/// Lock the display to use it. It calls only Xlib: under that lock, a request through XCB can
/// deadlock with another thread's.
class MarkLayer {
public:
    explicit MarkLayer(Display* display) : display_(display) {}

    /// Empty if the window can have no marks.
    std::optional<MarksNews> prepare(Window window, const WindowSink::Underlay& underlay);
    /// Empty if that frame has no marks.
    std::optional<MarksNews> erase(const Rect& area, const WindowSink::Underlay& underlay);
    void free();

    [[nodiscard]] Atom atom() const { return atom_; }

private:
    void allocate(Window window, Size size);
    void wipe(const Rect& area) const;

    Display* const display_;
    Atom atom_ = None;
    MarksNews news_;
    bool exists_ = false;
};

}  // namespace stereoshim::x11
