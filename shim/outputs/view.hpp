#pragma once

#include <memory>
#include <optional>

#include "shim/outputs/compositor.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim {

/// One window in the presenter: it keeps the last pair, and shows it again whenever it must.
class View {
public:
    View(std::unique_ptr<Surface> surface, const Settings& settings)
        : surface_(std::move(surface)), settings_(settings) {}
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    /// Takes a new pair, if there is one, and catches up with what happened to the window.
    /// False if the window was destroyed. Throws if the driver fails.
    bool update(std::optional<EyePair> pair, std::optional<int> swap_interval);

private:
    void take(EyePair pair);
    void paint();
    void leave_group();

    std::unique_ptr<Surface> surface_;
    const Settings& settings_;
    std::shared_ptr<ShareGroup> group_;
    std::optional<Compositor> compositor_;
    std::optional<EyePair> pair_;
    std::optional<bool> eyes_differ_;
    std::optional<int> swap_interval_;
    std::optional<Layout> painted_;  ///< Empty if the window does not show the pair.
};

}  // namespace stereoshim
