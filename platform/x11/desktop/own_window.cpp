#include "platform/x11/desktop/own_window.hpp"

#include <X11/extensions/shapeconst.h>

#include <array>
#include <span>

namespace stereoshim::x11 {
namespace {

struct Created {
    Window window;
    Colormap colormap;
};

Allocated<XVisualInfo> choose_opaque_visual(Display* display, int screen, bool stereo) {
    const std::array<int, 7> wanted{GLX_RED_SIZE, 8,   GLX_DOUBLEBUFFER, True, GLX_STEREO,
                                    stereo,       None};
    int count = 0;
    const Allocated<GLXFBConfig> configs(
        glx::ChooseFBConfig(display, screen, wanted.data(), &count));
    for (GLXFBConfig config : std::span(configs.get(), configs ? count : 0)) {
        Allocated<XVisualInfo> visual(glx::GetVisualFromFBConfig(display, config));
        if (visual && visual->depth != 32 && visual->c_class == TrueColor) return visual;
    }
    return nullptr;
}

std::optional<Created> create_window(Display* display, int screen, Window parent, const Rect& area,
                                     bool stereo) {
    const Allocated<XVisualInfo> visual = choose_opaque_visual(display, screen, stereo);
    if (!visual) return std::nullopt;
    XSetWindowAttributes attributes{};
    attributes.override_redirect = True;
    attributes.colormap =
        xlib::CreateColormap(display, RootWindow(display, screen), visual->visual, AllocNone);
    const Window window = xlib::CreateWindow(
        display, parent, area.x, area.y, area.width, area.height, 0, visual->depth, InputOutput,
        visual->visual, CWOverrideRedirect | CWColormap | CWBorderPixel, &attributes);
    xlib::StoreName(display, window, "stereoshim");
    const XserverRegion nowhere = xlib::FixesCreateRegion(display, nullptr, 0);
    xlib::FixesSetWindowShapeRegion(display, window, ShapeInput, 0, 0, nowhere);
    xlib::FixesDestroyRegion(display, nowhere);
    return Created{window, attributes.colormap};
}

class OwnWindow : public WindowSurface {
public:
    OwnWindow(XDesktop& desktop, const Created& created)
        : WindowSurface(desktop, created.window), colormap_(created.colormap) {}
    ~OwnWindow() override {
        leave();
        xlib::DestroyWindow(display(), id());
        xlib::FreeColormap(display(), colormap_);
    }

    void reveal() override { xlib::MapRaised(display(), id()); }

private:
    Colormap colormap_;
};

class Cover : public OwnWindow {
public:
    Cover(XDesktop& desktop, const Created& created, ProgramWindow& program)
        : OwnWindow(desktop, created), program_(program) {}

    std::optional<Placement> placement() override {
        const std::optional<Placement> place = program_.placement();
        if (place && std::exchange(size_, place->window.size()) != place->window.size()) {
            xlib::ResizeWindow(display(), id(), size_.width, size_.height);
            xlib::Sync(display(), False);
            program_.request_repaint();  // We hide the exposure that would have told it.
        }
        return place;
    }

private:
    ProgramWindow& program_;
    Size size_;
};

}  // namespace

std::unique_ptr<Surface> open_overlay(XDesktop& desktop, int screen, const Rect& area,
                                      bool stereo) {
    Display* display = desktop.display();
    const auto created = create_window(display, screen, RootWindow(display, screen), area, stereo);
    return created ? std::make_unique<OwnWindow>(desktop, *created) : nullptr;
}

std::unique_ptr<Surface> open_cover(WindowSurface& parent, ProgramWindow& program) {
    const std::optional<Placement> place = program.placement();
    const auto created = create_window(parent.display(), parent.screen(), parent.id(),
                                       whole(place ? place->window.size() : Size{1, 1}), true);
    return created ? std::make_unique<Cover>(parent.desktop, *created, program) : nullptr;
}

}  // namespace stereoshim::x11
