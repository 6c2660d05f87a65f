#include "shim/optics/projection.hpp"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

namespace stereoshim::mono {
namespace {

/// Matrices come in single precision, and often as a product of several.
constexpr double rounding = 1e-5;

double reach(const glm::dvec4& row) { return glm::length(glm::dvec3(row)); }

bool are_parallel(const glm::dvec4& a, const glm::dvec4& b) {
    return glm::length(glm::cross(glm::dvec3(a), glm::dvec3(b))) <= rounding * reach(a) * reach(b);
}

bool are_close(double a, double b, double share) { return std::abs(a - b) <= share * std::abs(b); }

/// Nothing but the depth test tells which way a view without perspective looks.
double direction_of_view(const DepthUse& use) {
    return use.is_reversed == (use.at_far_plane < use.at_near_plane) ? 1 : -1;
}

bool reaches_all_edges(const glm::dvec2& low, const glm::dvec2& high) {
    constexpr double edge = 0.99;
    return low.x < -edge && low.y < -edge && high.x > edge && high.y > edge;
}

/// Whether the rectangle that a flat box spans reaches every edge of the view.
bool reaches_all_edges(const glm::dmat4& to_clip, const glm::dvec3& corner,
                       const glm::dvec3& opposite) {
    const glm::dvec4 a = to_clip * glm::dvec4(corner, 1);
    const glm::dvec4 b = to_clip * glm::dvec4(opposite, 1);
    return reaches_all_edges(glm::min(glm::dvec2(a) / a.w, glm::dvec2(b) / b.w),
                             glm::max(glm::dvec2(a) / a.w, glm::dvec2(b) / b.w));
}

bool primitives_face_screen(const ClipSample& sample) {
    const auto is_level = [](const glm::vec4& a, const glm::vec4& b) {
        return are_close(a.w, b.w, rounding) && std::abs(a.z - b.z) <= 1e-6 * b.w;
    };
    for (std::size_t last = sample.per_primitive - 1; last < sample.positions.size();
         last += sample.per_primitive) {
        const glm::vec4& a = sample.positions[last + 1 - sample.per_primitive];
        const glm::vec4& b = sample.positions[last - sample.per_primitive / 2];
        const glm::vec4& c = sample.positions[last];
        // Such triangles join the panels of one strip, and draw nothing.
        const bool is_degenerate = sample.per_primitive == 3 && (a == b || b == c || a == c);
        if (!is_degenerate && !(is_level(a, c) && is_level(b, c))) return false;
    }
    return true;
}

}  // namespace

bool ClipSample::has_unit_w() const {
    return std::ranges::all_of(positions,
                               [](const glm::vec4& each) { return are_close(each.w, 1, 1e-6); });
}

std::optional<Projection> Projection::of(const glm::dmat4& projection, const glm::dmat4& modelview,
                                         const DepthUse& use) {
    Projection result;
    result.projection_ = projection;
    result.modelview_ = modelview;
    glm::dmat4 to_clip = projection;
    if (reach(glm::row(projection, 3)) == 0 && reach(glm::row(modelview, 3)) != 0) {
        // A matrix that casts shadows on a plane is projective too, but its z does not follow w.
        const glm::dmat4 both = projection * modelview;
        result.is_in_modelview_ =
            are_parallel(glm::row(both, 2), glm::row(both, 3)) && glm::determinant(projection) != 0;
        if (result.is_in_modelview_) to_clip = both;
    }
    result.x_ = glm::row(to_clip, 0);
    result.y_ = glm::row(to_clip, 1);
    result.z_ = glm::row(to_clip, 2);
    result.w_ = glm::row(to_clip, 3);
    if (!std::isnormal(reach(result.x_)) ||
        !std::isfinite(reach(result.z_) + reach(result.w_) + result.z_.w + result.w_.w)) {
        return std::nullopt;
    }
    if (reach(result.w_) != 0) {
        result.take_perspective(use);
    } else if (reach(result.z_) != 0 && result.w_.w > 0) {
        result.take_orthographic(use);
    } else {
        return std::nullopt;
    }
    return result;
}

Projection Projection::fitted(const ClipSample& sample, const DepthUse& use) {
    Projection result;
    result.kind_ = Kind::perspective;
    result.x_ = {2, 0, 0, 0};  // The field of view does not show, and 53 degrees is common.
    result.w_ = {0, 0, -1, 0};
    result.depth_ = {0, 0, 0, -1};

    // In every perspective, z = a * w + b.
    const auto [nearest, farthest] =
        std::ranges::minmax(sample.positions, {}, [](const glm::vec4& each) { return each.w; });
    const glm::dvec4 step = glm::dvec4(farthest) - glm::dvec4(nearest);
    double a = step.z / step.w;
    double b = farthest.z - a * farthest.w;
    const bool is_measured = std::abs(b) * step.w > rounding * farthest.w * farthest.w;
    if (!is_measured) {
        a = direction_of_view(use);  // As if the far plane were infinitely far.
        b = farthest.z - a * farthest.w;
    }
    const auto fits = [&](const glm::vec4& each) {
        return std::abs(a * each.w + b - each.z) <= 1e-3 * (std::abs(each.w) + std::abs(b));
    };
    if (!std::isnormal(b) || !std::ranges::all_of(sample.positions, fits)) return result;
    result.take_device_scale({a / b, -1 / b, is_measured ? 0.05 : 1e9}, use);
    for (const double plane : {-1, 1}) result.between_planes_.add(std::min((a - plane) / b, 0.));
    return result;
}

Projection Projection::unknown(const DepthUse& use) {
    Projection result;
    result.take_device_scale({0, direction_of_view(use)}, use);
    return result;
}

Projection Projection::under(const DepthUse& use) const {
    Projection result = *this;
    if (device_scale_) result.take_device_scale(*device_scale_, use);
    return result;
}

void Projection::take_device_scale(const DepthScale& scale, const DepthUse& use) {
    device_scale_ = scale;
    depth_bits_ = use.bits;
    const double per_value = 2 * scale.slope / (use.at_far_plane - use.at_near_plane);
    scale_.reset();
    if (std::isnormal(per_value))
        scale_ = {scale.at(-1) - per_value * use.at_near_plane, per_value, scale.uncertainty};
}

void Projection::take_perspective(const DepthUse& use) {
    kind_ = Kind::perspective;
    depth_ = {0, 0, 0, -1};
    if (!are_parallel(z_, w_)) return;
    // The clip z is a * w + b, so the device's is a - b * depth.
    const double a = glm::dot(glm::dvec3(z_), glm::dvec3(w_)) / (reach(w_) * reach(w_));
    const double b = z_.w - a * w_.w;
    take_device_scale({a / b, -1 / b}, use);
    for (const double plane : {-1, 1}) between_planes_.add(std::min((a - plane) / b, 0.));
}

void Projection::take_orthographic(const DepthUse& use) {
    kind_ = Kind::orthographic;
    const double sign = direction_of_view(use);
    const double half_length = w_.w / reach(z_);
    depth_ = z_ * sign * half_length;
    take_device_scale({0, sign * half_length}, use);
    between_planes_ = {-half_length, half_length};
}

bool Projection::shares_depths_with(const Projection& other) const {
    if (kind_ != other.kind_) return false;
    return kind_ != Kind::orthographic || (are_close(reach(x_), reach(other.x_), 1e-3) &&
                                           are_close(reach(z_), reach(other.z_), 1e-3));
}

// The view is two units wide in device coordinates.
ClipShift Projection::shift_for(const Parallax& parallax) const {
    if (kind_ != Kind::perspective) return shift_by_z_for(parallax);
    return {0, -2 * parallax.gain * parallax.screen, -2 * parallax.gain};
}

ClipShift Projection::shift_by_z_for(const Parallax& parallax) const {
    if (!device_scale_) return {};
    return {2 * parallax.gain * device_scale_->slope, 2 * parallax.at(device_scale_->offset), 0};
}

glm::dmat4 Projection::for_right_eye(const ClipShift& shift) const {
    const glm::dvec4 added_to_x =
        shift.per_z * z_ + shift.per_w * w_ + glm::dvec4(0, 0, 0, shift.constant);
    if (!is_in_modelview_) return glm::row(projection_, 0, x_ + added_to_x);
    return modelview_ + glm::outerProduct(glm::inverse(projection_)[0], added_to_x);
}

double Projection::depth_at(double distance) const {
    if (kind_ == Kind::orthographic) return distance + depth_.w / w_.w;
    return -1 / (distance * (is_in_modelview_ ? 1 : reach(w_)));
}

double Projection::distance_at(double depth) const {
    if (kind_ == Kind::orthographic) return depth - depth_at(0);
    return depth_at(1) / depth;
}

double Projection::gain_per_separation(double screen) const {
    return kind_ == Kind::orthographic ? full_gain(screen) : -1 / screen;
}

double Projection::full_gain(double screen) const {
    // Less than 256 of the depth buffer's steps is its own noise.
    const double finest_relief = std::ldexp(2., 8 - std::clamp(depth_bits_, 16, 24));
    switch (kind_) {
        case Kind::perspective: return reach(x_) / reach(w_) / (-2 * screen);
        case Kind::orthographic: return reach(x_) / (2 * w_.w);
        default: return 0.1 / finest_relief;
    }
}

Footprint Projection::footprint(const glm::dvec3& low, const glm::dvec3& high) const {
    const glm::dvec4 middle((low + high) / 2., 1);
    const glm::dvec3 half = high - glm::dvec3(middle);
    const glm::dmat4 to_clip = projection_ * modelview_;
    const glm::dvec4 clip = to_clip * middle;
    const auto extent = [&](int row) {
        return glm::length(glm::dvec3(glm::row(to_clip, row)) * half);
    };

    Footprint result;
    result.is_in_view = std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) <= clip.w;
    if (kind_ == Kind::perspective) {
        const auto depth_of = [](double w) {
            return w > 0 ? -1 / w : -std::numeric_limits<double>::infinity();
        };
        result.depths = {depth_of(clip.w - extent(3)), depth_of(clip.w + extent(3))};
        result.faces_screen = extent(3) <= rounding * clip.w;
    } else {
        const double depth = glm::dot(depth_, modelview_ * middle) / clip.w;
        const double relief = extent(2) / reach(z_);
        result.depths = {depth - relief, depth + relief};
        result.faces_screen = relief * full_gain(0) <= rounding;
    }
    // What lies beyond the planes is clipped, and so what reaches past the near one is no measure.
    if (!between_planes_.empty() && result.depths.nearest < between_planes_.nearest)
        result.is_in_view = false;
    result.fills_view = result.faces_screen && reaches_all_edges(to_clip, low, high);
    result.is_on_clip_plane = result.faces_screen && is_on_near_plane(result.depths.farthest);
    return result;
}

Footprint Projection::footprint(const ClipSample& sample) const {
    const bool is_by_w = kind_ == Kind::perspective && !sample.has_unit_w();
    glm::dvec3 low(std::numeric_limits<double>::infinity());
    glm::dvec3 high = -low;
    DepthRange all;
    DepthRange in_view;
    for (const glm::dvec4 position : sample.positions) {
        if (!(position.w > 0)) continue;
        const glm::dvec3 device = position / position.w;
        low = glm::min(low, device);
        high = glm::max(high, device);
        const double depth =
            is_by_w ? -1 / position.w : device_scale_.value_or(DepthScale()).at(device.z);
        all.add(depth);
        if (glm::all(glm::lessThanEqual(glm::abs(device), glm::dvec3(1)))) in_view.add(depth);
    }

    Footprint result;
    result.is_in_view = !in_view.empty();
    result.depths = result.is_in_view ? in_view : all;
    result.faces_screen = primitives_face_screen(sample);
    const bool has_one_z = high.z - low.z <= rounding;
    result.fills_view = result.faces_screen && has_one_z && reaches_all_edges(low, high);
    // A sky box sets z to w.
    const bool is_pinned = has_one_z && std::abs(low.z) >= (is_by_w ? 1 : 0.999);
    result.is_on_clip_plane =
        !all.empty() &&
        (is_pinned || (is_by_w && result.faces_screen && is_on_near_plane(all.farthest)));
    return result;
}

bool Projection::is_on_near_plane(double depth) const {
    return kind_ == Kind::perspective && !between_planes_.empty() &&
           are_close(depth, between_planes_.nearest, 0.01);
}

DepthRange Projection::guess(const std::optional<Footprint>& first) const {
    if (kind_ == Kind::unknown) return {};
    const glm::dvec4 origin = is_in_modelview_ ? glm::dvec4(0, 0, 0, 1) : modelview_[3];
    double depth = first && first->is_in_view ? first->depths.middle()
                                              : glm::dot(depth_, origin) / glm::dot(w_, origin);
    const DepthRange planes = between_planes_.empty() ? DepthRange{-1e9, 0} : between_planes_;
    const bool is_seen = depth >= planes.nearest && depth <= planes.farthest;
    if (kind_ == Kind::orthographic) {
        if (!is_seen) depth = 0;
        const double half_width = 0.5 / full_gain(depth);
        return {depth - half_width, depth + half_width};
    }
    if (!is_seen || depth == 0)
        depth = planes.nearest * std::sqrt(std::max(planes.farthest / planes.nearest, 1e-3));
    return {1.5 * depth, 0.5 * depth};
}

bool Projection::is_tilted() const {
    const glm::dmat4 to_clip = projection_ * modelview_;
    const glm::dvec4 x = glm::row(to_clip, 0);
    const glm::dvec4 y = glm::row(to_clip, 1);
    const glm::dvec4 z = glm::row(to_clip, 2);
    return glm::length(glm::dvec2(z)) > rounding * reach(z) ||
           std::abs(x.z) > rounding * reach(x) || std::abs(y.z) > rounding * reach(y);
}

bool Projection::is_in_pixels(Size viewport) const {
    return are_close(reach(x_) * viewport.width, 2 * w_.w, 0.02) &&
           are_close(reach(y_) * viewport.height, 2 * w_.w, 0.02);
}

bool Projection::has_unit_depth() const {
    return are_close(reach(z_), w_.w, rounding) && std::abs(z_.w) <= rounding;
}

}  // namespace stereoshim::mono
