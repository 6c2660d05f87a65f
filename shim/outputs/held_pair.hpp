#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "shim/buffers/eye_pair.hpp"
#include "shim/gl/capabilities.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim {

/// A surface has gone while we were drawing. The news of it will follow.
struct SurfaceGone : std::runtime_error {
    SurfaceGone() : std::runtime_error("the window has gone") {}
};

/// Makes the surface's context current, or throws SurfaceGone.
void enter(Surface& surface);

/// Gives the surface a context in the group. Throws if the driver refuses.
void join(Surface& surface, const ShareGroup& group);

/// Both eyes as RGBA.
std::array<Bitmap, 2> read_eyes(Workbench& bench, const EyePair& pair);

/// The pair that a window shows, with a context that reaches it.
class HeldPair {
public:
    /// `home` joins the pair's group, to which all later pairs must belong.
    HeldPair(Surface& home, EyePair first);

    /// Waits until the pair has been drawn.
    void replace(EyePair pair);

    [[nodiscard]] const EyePair& pair() const { return pair_; }
    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return pair_.left->group(); }
    /// Differs for each pair.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

    [[nodiscard]] Surface& home() const { return home_; }
    [[nodiscard]] const std::string& driver() const { return driver_; }
    [[nodiscard]] bool driver_is_software() const { return capabilities_.software; }

    void work(const std::function<void(Workbench&)>& task);

    /// Both eyes, read once for each pair.
    std::array<ConstPixels, 2> pixels();

    /// `compare` looks at the pixels, and runs only where the pair itself does not tell.
    bool eyes_differ(const std::function<bool()>& compare);

private:
    Surface& home_;
    gl::Capabilities capabilities_;
    std::string driver_;
    EyePair pair_;
    std::uint64_t serial_ = 0;
    std::array<Bitmap, 2> bottom_up_;
    bool is_read_ = false;
    std::optional<bool> eyes_differ_;
};

}  // namespace stereoshim
