#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "platform/wsi/x11/libraries.hpp"

namespace stereoshim::x11 {

/// A config as the program holds it.
struct Config {
    GLXFBConfig real = nullptr;
    bool is_twin = false;
};

/// A stereo twin for each of the driver's configs. A twin is a handle of ours, which the hooks
/// exchange for the driver's before they pass it on.
class StereoConfigs {
public:
    /// Set in the GLX_FBCONFIG_ID of twins. The X server's own ids are far below it.
    static constexpr int twin_id_bit = 1 << 28;

    GLXFBConfig twin_of(Display* display, GLXFBConfig real);
    [[nodiscard]] Config look_up(GLXFBConfig handle) const;
    void forget(Display* display);

    /// Some programs go through all configs and keep the last that fits. Twins are mono to them,
    /// until they have asked for stereo or whether a twin has it.
    void note_interest() { has_interest_ = true; }
    [[nodiscard]] bool is_stereo(const Config& config) const {
        return config.is_twin && has_interest_;
    }

private:
    std::atomic<bool> has_interest_ = false;
    mutable std::mutex mutex_;
    /// The address of each entry is the twin's handle.
    std::map<std::pair<Display*, GLXFBConfig>, char> twins_;
    std::map<GLXFBConfig, GLXFBConfig> real_configs_;
};

}  // namespace stereoshim::x11
