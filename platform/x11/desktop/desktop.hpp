#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "platform/x11/libraries.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim::x11 {

class WindowSurface;

/// The presenter's connection to one X server.
class XDesktop : public Desktop {
public:
    explicit XDesktop(std::string display_name);
    XDesktop(const XDesktop&) = delete;
    XDesktop& operator=(const XDesktop&) = delete;
    ~XDesktop() override;

    std::unique_ptr<Surface> open(WindowId window) override;
    void wait() override;
    void wake() override;
    void disconnect() override;

    [[nodiscard]] Display* display() const { return display_; }
    const std::vector<Monitor>& monitors(Window root);
    void forget(WindowSurface& surface) { surfaces_.erase(&surface); }

private:
    /// False if there were none.
    bool dispatch_events();

    std::string display_name_;
    int wake_signal_;
    Display* display_ = nullptr;
    bool connection_lost_ = false;
    std::set<WindowSurface*> surfaces_;
    std::map<Window, std::vector<Monitor>> monitors_;
};

}  // namespace stereoshim::x11
