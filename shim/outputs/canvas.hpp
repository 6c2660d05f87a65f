#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shim/outputs/painter.hpp"

namespace stereoshim {

/// What a surface is to show.
struct Plan {
    enum class Kind {
        still,    ///< One layout, or none to leave the surface alone.
        buffers,  ///< One for each side of the driver's quad buffers.
        fields,   ///< One for each field of a cycle.
    };

    Kind kind = Kind::still;
    std::vector<Layout> layouts;

    bool operator==(const Plan&) const = default;
};

/// One surface with its plan. It knows what the surface shows, and when its monitor refreshes.
class Canvas {
public:
    /// The surface and the pair must outlast it.
    Canvas(Surface& surface, HeldPair& held);

    [[nodiscard]] Surface& surface() const { return surface_; }
    [[nodiscard]] Painter& painter() const { return *painter_; }

    void note_exposed() { painted_.reset(); }
    void follow(Plan plan);
    [[nodiscard]] bool alternates() const { return plan_.kind == Plan::Kind::fields; }

    /// Shows the plan unless it shows already; of a cycle, just the first field. Returns when to
    /// call it again.
    Deadline paint(std::optional<int> swap_interval);

    /// Starts or stops the clock. False if the display cannot drive one.
    bool keep_time(bool wanted);
    void read_refreshes();
    [[nodiscard]] const FieldClock& clock() const { return clock_; }
    /// Null while the clock is stopped.
    [[nodiscard]] const RefreshSource* refresh_source() const { return refreshes_.get(); }

    /// `field` is counted by `lead_clock`, whose numbers need not be this surface's.
    void prepare(Field field);
    void submit(Field field, const FieldClock& lead_clock);

private:
    Surface& surface_;
    HeldPair& held_;
    std::unique_ptr<Painter> painter_;
    Plan plan_;
    std::optional<std::uint64_t> painted_;  ///< The serial of the pair, while the plan is the same.
    Deadline queue_ends_;
    std::unique_ptr<RefreshSource> refreshes_;
    FieldClock clock_;
};

}  // namespace stereoshim
