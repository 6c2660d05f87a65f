#include "shim/verdict/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "shim/capture/snapshot_file.hpp"
#include "shim/layout/lettering.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::verdict {
namespace {

/// Large eyes are reduced, since saving them whole would take longer than judging them.
int reduction_for(Size size) { return 1 + (std::max(size.width, size.height) - 1) / 1280; }

Size reduced(Size size) {
    const int by = reduction_for(size);
    return {std::max(size.width / by, 1), std::max(size.height / by, 1)};
}

Bitmap draw(Layout layout, const std::array<ConstPixels, 2>& eyes) {
    for (Fill& fill : layout.fills) fill.area = intersection(fill.area, whole(layout.size));
    std::erase_if(layout.fills, [](const Fill& fill) { return fill.area.empty(); });
    Bitmap picture(layout.size);
    compose(layout, eyes, picture.pixels());
    return picture;
}

/// A band that lies this far outside the area, or else along the inside of `bounds`.
void add_frame(std::vector<Fill>& fills, const Rect& area, int distance, const Rect& bounds,
               std::uint32_t color) {
    constexpr int thickness = 2;
    const auto [x, y, width, height] =
        intersection({area.x - distance, area.y - distance, area.width + 2 * distance,
                      area.height + 2 * distance},
                     bounds);
    for (const int top : {y, y + height - thickness})
        fills.push_back({{x, top, width, thickness}, color});
    for (const int left : {x, x + width - thickness})
        fills.push_back({{left, y, thickness, height}, color});
}

Bitmap marked_pair(const Inspection& inspection, std::span<const Finding> findings) {
    const int by = reduction_for(inspection.size());
    const Size size = reduced(inspection.size());
    Layout layout;
    layout.size = {2 * size.width, size.height};
    layout.panes = {{whole(size), size, left_eye},
                    {whole(size).moved(size.width, 0), size, right_eye}};
    for (const Finding& finding : findings) {
        const auto [x, y, width, height] = intersection(finding.place, whole(inspection.size()));
        if (finding.holds || width <= 0 || height <= 0) continue;
        const Rect& pane = layout.panes[finding.eye].area;
        const Rect place{pane.x + x / by, y / by, width / by + 1, height / by + 1};
        add_frame(layout.fills, place, 8, pane, 0x000000);
        add_frame(layout.fills, place, 6, pane, 0xff00ff);
    }
    return draw(std::move(layout), inspection.eyes());
}

/// From red at -1, through white, to blue at 1.
std::uint32_t color_of_depth(double depth) {
    const auto share = static_cast<unsigned>(std::lround(256 * std::min(std::abs(depth), 1.0)));
    return blend(0xffffff, depth < 0 ? 0xff2000 : 0x0070ff, share);
}

Bitmap parallax_map(Inspection& inspection) {
    constexpr int legend_height = 3 * letter_height;
    constexpr int narrowest = 320;
    const optics::Disparity& found = inspection.disparity();
    const int by = reduction_for(inspection.size());
    const Size size = reduced(inspection.size());
    const int deepest = std::max({-found.nearest, found.farthest, 1});
    Layout layout;
    layout.size = {std::max(size.width, narrowest), size.height + legend_height};
    for (const auto& [place, parallax] : found.matches) {
        layout.fills.push_back({intersection({place.x / by - 1, place.y / by, 2, 2}, whole(size)),
                                color_of_depth(static_cast<double>(parallax) / deepest)});
    }

    const int width = layout.size.width;
    for (int x = 0; x < width; ++x)
        layout.fills.push_back(
            {{x, size.height, 1, letter_height}, color_of_depth(2.0 * x / width - 1)});
    const std::array labels{to_text(-deepest) + " pixels, in front", std::string("0"),
                            "behind, " + to_text(deepest) + " pixels"};
    for (const int label : {0, 1, 2}) {
        const std::vector<Rect> strokes = strokes_of(labels[label]);
        const int left = 2 + (width - 4 - width_of(strokes)) * label / 2;
        for (const Rect& stroke : strokes)
            layout.fills.push_back(
                {stroke.moved(left, size.height + letter_height * 3 / 2), 0xffffff});
    }
    return draw(std::move(layout), inspection.eyes());
}

}  // namespace

Evidence save_evidence(const std::filesystem::path& name, Inspection& inspection,
                       std::span<const Finding> findings) {
    Evidence evidence{std::filesystem::path(name) += "-marked.png",
                      std::filesystem::path(name) += "-parallax.png"};
    save_picture(evidence.marked, marked_pair(inspection, findings).view());
    save_picture(evidence.parallax, parallax_map(inspection).view());
    return evidence;
}

}  // namespace stereoshim::verdict
