#pragma once

#include <map>
#include <optional>
#include <set>

#include "platform/wsi/x11/libraries.hpp"

namespace stereoshim::x11 {

/// Which visuals of one screen are stereo.
///
/// Only the X server can make a visual, so the driver's visuals take both roles. Most come in
/// several copies, and every second copy is nominated for programs that enumerate. A visual gets
/// its role when the program learns of it, and keeps it unless the program asks for both roles of
/// a visual that has no copy.
class StereoVisuals {
public:
    /// The driver chose `visual` for a request. Changes it to a copy, if one suits the role better.
    void grant(Display* display, XVisualInfo* visual, bool stereo);

    /// The program got `visual` as the visual of a config. A twin shares its original's.
    void note_config_visual(const XVisualInfo* visual, bool is_twin);
    void note_config_visual(VisualID visual, bool is_twin);

    /// Until it asks for them, a program that looks at twins may be going through every config,
    /// and only the last that it looked at counts.
    void note_request_for_twins() { twins_requested_ = true; }

    /// The answer to GLX_STEREO.
    bool report(Display* display, const XVisualInfo* visual);

    /// A visual that the program knows nothing about is mono.
    [[nodiscard]] bool is_stereo(const XVisualInfo* visual) const;
    [[nodiscard]] bool is_stereo(VisualID visual) const;

private:
    struct Answer {
        VisualID visual;
        bool stereo;
    };

    bool is_nominated(Display* display, const XVisualInfo& visual);
    VisualID free_copy(Display* display, const XVisualInfo& visual, bool stereo);

    std::map<VisualID, bool> roles_;
    bool twins_requested_ = false;
    std::set<VisualID> of_twins_;
    Answer last_of_config_{};
    /// Tells two answers apart where one visual had to take both roles.
    std::map<const XVisualInfo*, Answer> answers_;
    std::optional<std::set<VisualID>> nominated_;
};

}  // namespace stereoshim::x11
