#pragma once

#include <memory>
#include <optional>

#include "shim/layout/plan.hpp"
#include "shim/present/lent_picture.hpp"
#include "shim/present/pair_pixels.hpp"
#include "shim/present/surface.hpp"

namespace stereoshim {

/// Composes pairs onto one surface by a plan. It knows what the surface shows, and when its monitor
/// refreshes. Its functions throw SurfaceGone, or else the driver's complaint.
class Canvas {
public:
    /// Prefers the composer that is named, and falls back on the other. Null if neither can draw
    /// on the surface, which must outlast the canvas.
    static std::unique_ptr<Canvas> open(Surface& surface, ComposerChoice preferred);

    virtual ~Canvas() = default;

    [[nodiscard]] virtual ComposerChoice composer() const = 0;
    /// Whether it is fast enough to take the place of the program's own swap.
    [[nodiscard]] bool shares_memory() const {
        return pixel_output() && pixel_output()->shares_memory();
    }

    void follow(const Plan& plan);
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] bool alternates() const { return plan_.kind == Plan::Kind::fields; }

    /// Whether the surface shows this pair by the present plan.
    [[nodiscard]] bool shows(std::uint64_t serial) const;
    void forget_picture() { painted_.reset(); }
    /// Shows the plan unless it shows already; of a cycle, just the first field. Returns when to
    /// call it again.
    Deadline paint(const PairPixels& pixels, std::optional<int> swap_interval);

    /// Whether the reader can compose the present plan straight into its picture.
    [[nodiscard]] bool can_lend() const;
    /// Nothing may be painted until it has come back.
    LentPicture lend();
    /// Shows it, unless it has the wrong size by now.
    void take_back(const LentPicture& picture);
    /// Frees what can be made again for the next pair.
    virtual void free_memory() {}

    /// Starts or stops the clock. False if the display cannot drive one.
    bool keep_time(bool wanted);
    void read_refreshes();
    [[nodiscard]] const FieldClock& clock() const { return clock_; }
    /// Null while the clock is stopped.
    [[nodiscard]] const RefreshSource* refresh_source() const { return refreshes_.get(); }

    /// How many fields ahead it takes a picture. With 0, the picture shows as soon as it is given.
    [[nodiscard]] virtual int lead() const = 0;
    /// Does a part of what a coming pair needs, and stops at `until`. True once all is done.
    virtual bool preload(const PairPixels& /*pixels*/, Instant /*until*/) { return true; }
    [[nodiscard]] virtual bool has_preloaded(const PairPixels& /*pixels*/) const { return true; }
    /// `field` is counted by `lead_clock`, whose numbers need not be this surface's.
    void prepare(const PairPixels& pixels, Field field);
    void submit(Field field, const FieldClock& lead_clock);

protected:
    /// What a stored picture shows.
    struct Stored {
        std::uint64_t serial = 0;
        Layout layout;

        /// False if it shows that already.
        bool becomes(const PairPixels& pixels, const Layout& wanted);
    };

    explicit Canvas(Surface& surface) : surface_(surface) {}

private:
    virtual GlOutput* gl_output() { return nullptr; }
    [[nodiscard]] virtual PixelOutput* pixel_output() const { return nullptr; }
    /// Of a plan that is not a cycle.
    virtual void show(const PairPixels& pixels, const Plan& plan,
                      std::optional<int> swap_interval) = 0;
    /// Does all that takes time, unless it has been done. `slot` is below fields_in_a_cycle.
    virtual void prepare_slot(const PairPixels& pixels, const Layout& layout, int slot) = 0;
    /// For the picture that was prepared last.
    virtual void submit_prepared(Field field) = 0;

    Surface& surface_;
    Plan plan_;
    std::optional<std::uint64_t> painted_;  ///< The serial of the pair, while the plan is the same.
    Deadline queue_ends_;
    std::unique_ptr<RefreshSource> refreshes_;
    FieldClock clock_;
};

}  // namespace stereoshim
