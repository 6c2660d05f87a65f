#include "shim/settings/table.hpp"

#include "shim/settings/syntax.hpp"
#include "shim/support/immortal.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

std::vector<Setting> make_table() {
    using namespace syntax;
    const std::vector<std::string> outputs{
        "auto",       "anaglyph",    "rows",        "columns",   "checkerboard", "side-by-side",
        "cross-eyed", "top-bottom",  "above-below", "page-flip", "native",       "frame-packing",
        "cardboard",  "two-screens", "left",        "right"};
    return {
        {"source",
         choice(&Settings::source,
                {"quad", "above-below", "side-by-side", "rows", "rerender", "reproject", "auto"}),
         "Where the two eyes come from. quad: the program asks for quad-buffered stereo. "
         "above-below and side-by-side: it draws two viewports. rows: it interlaces the eyes "
         "itself. rerender and reproject: it knows "
         "no stereo. auto: its own quad buffers if it uses them, and else rerender.",
         Setting::at_start},
        {"profile", profile(),
         "Settings, variables and arguments that a known program needs. auto goes by the program's "
         "name. Only the launcher applies a profile.",
         Setting::at_start},
        {"source-aspect", choice(&Settings::source_aspect, {"squeezed", "full"}),
         "full: the program draws its eyes unsqueezed, in two viewports or in SGI's mode, and they "
         "keep their proportions."},
        {"sgi-mode", choice(&Settings::sgi_mode, {"off", "bottom", "top"}),
         "The stereo video mode that a program finds when it asks through SGI's calls, as after "
         "setmon. Its eyes are then shown with pixels twice as high as wide, as on an SGI.",
         Setting::at_start},
        {"force-stereo", on_or_off(&Settings::force_stereo),
         "Make every double-buffered visual and window stereo, asked for or not.",
         Setting::at_start},
        {"stereo", on_or_off(&Settings::stereo), "off shows just the left eye."},
        {"output", choice(&Settings::output, outputs),
         "How the two eyes are laid out for the display. auto means native where the driver has "
         "stereo, and else anaglyph."},
        {"swap-eyes", on_or_off(&Settings::swap_eyes), "Show each eye in the place of the other."},
        {"gap", auto_or_number(&Settings::gap, "ROWS", 0, 1000),
         "The black rows between the eyes of above-below. auto derives them from the video mode, "
         "or takes 4% of the height where the mode has no timings."},
        {"glasses",
         choice(&Settings::glasses, {"red-cyan", "green-magenta", "amber-blue", "red-blue"}),
         "The filters of the anaglyph glasses, left eye first."},
        {"mix", choice(&Settings::mix, {"dubois", "color", "half-color", "gray"}),
         "How an anaglyph trades colour against ghosting. red-blue glasses always get gray."},
        {"smoothing", on_or_off(&Settings::smoothing),
         "For rows, columns and checkerboard: blur each eye slightly, so that both eyes see all "
         "text and thin lines."},
        {"shift", number(&Settings::shift, "PERCENT", -50.0, 50.0),
         "Slide the eyes apart by this percentage of the width. Positive pushes the scene back."},
        {"crosstalk", number(&Settings::crosstalk, "FRACTION", 0.0, 0.5),
         "The share of one eye's light that leaks to the other, to be cancelled. Not for "
         "anaglyph, left or right."},
        {"separation", auto_or_number(&Settings::separation, "PERCENT", 0.0, 20.0),
         "For rerender and reproject: the parallax at infinity, in percent of the width."},
        {"convergence", auto_or_number(&Settings::convergence, "DISTANCE", -1e30, 1e30),
         "For rerender and reproject: the distance that lies on the screen, in the program's "
         "units."},
        {"sync",
         choice(&Settings::sync,
                {"none", "blue-line", "white-line", "dlp", "edimensional", "optical"}),
         "A code on the monitor that tells the glasses or the display which eye is shown."},
        {"optical-left", number(&Settings::optical_left, "MILLIMETRES", 0.0, 5000.0),
         "How far the boxes of sync optical lie from the monitor's left edge."},
        {"optical-top", number(&Settings::optical_top, "MILLIMETRES", 0.0, 5000.0),
         "How far they lie from its top edge."},
        {"emitter", emitter(), "The device that drives the shutter glasses."},
        {"emitter-delay", number(&Settings::emitter_delay, "MICROSECONDS", 0, 100000),
         "The time from the start of a field to its signal."},
        {"emitter-firmware", path(&Settings::emitter_firmware, "FILE", {"none"}),
         "NVIDIA's nvstusb.fw, which a 3D Vision emitter needs each time that it is plugged in."},
        {"shutter-delay", auto_or_number(&Settings::shutter_delay, "MICROSECONDS", 0, 15000),
         "For 3d-vision: how long the emitter waits in each field before it opens a shutter. auto "
         "suits the refresh rate."},
        {"shutter-time", auto_or_number(&Settings::shutter_time, "MICROSECONDS", 100, 15000),
         "For 3d-vision: how long the shutter stays open. Less ghosts less, and is darker."},
        {"desktop", on_or_off(&Settings::desktop),
         "Lay out the whole monitor, with every window in both eyes. For the outputs that give "
         "each eye a part of the monitor. screen chooses the monitor."},
        {"screen", monitors(),
         "Fill these monitors with the output, while the program's window shows the left eye. "
         "stereoshim doctor lists them."},
        {"mirror", choice(&Settings::mirror, {"none", "horizontal", "vertical"}),
         "Flip the second of two-screens, for a display with a beam splitter."},
        {"viewer", choice(&Settings::viewer, {"cardboard-v2", "cardboard-v1"}),
         "The lenses of the phone viewer, for cardboard."},
        {"viewer-width", number(&Settings::viewer_width, "MILLIMETRES", 70.0, 300.0),
         "The long side of the picture on the phone, for cardboard."},
        {"hotkeys", of(&Settings::hotkeys, "KEYS", hotkey_syntax(), parse_hotkeys, print_hotkeys),
         "The keys that tune a running program."},
        {"snapshot-folder", path(&Settings::snapshot_folder, "FOLDER", {"auto"}),
         "Where the keys save pictures and movies. auto is your home folder."},
        {"save-as", still_output(outputs),
         "The layout of snapshots, movies and converted pictures. pair keeps both eyes at full "
         "size."},
        {"record", movie_file(),
         "Record a movie, from the first stereo frame on. Only the flag replaces a movie that "
         "exists; otherwise the new one gets a number.",
         Setting::at_start},
        {"record-rate", number(&Settings::record_rate, "NUMBER", 1.0, 240.0),
         "The frames in each second of a movie."},
        {"ffmpeg", path(&Settings::ffmpeg, "FILE", {"auto"}),
         "The program that compresses movies. auto looks for ffmpeg on the PATH."},
        {"composer", choice(&Settings::composer, {"auto", "gl", "memory"}),
         "What lays out the eyes. auto takes memory for a software driver on X11, where that is "
         "faster, and else gl.",
         Setting::at_start},
        {"offscreen-device", path(&Settings::offscreen_device, "FILE", {"auto", software_device}),
         "On Linux, what draws the C API's offscreen contexts, such as /dev/dri/card1. auto "
         "prefers a GPU.",
         Setting::at_start},
        {"patience", number(&Settings::patience, "SECONDS", 1, 600),
         "The longest that a program waits for its picture to reach the screen. Raise it if tests "
         "look at the screen on a busy machine.",
         Setting::at_start},
        {"log", path(&Settings::log, "FILE", {"auto", log_to_stderr}),
         "Where messages from inside the program go. A file is appended to. auto is stderr on "
         "Linux, and a file on Windows.",
         Setting::at_start},
    };
}

}  // namespace

std::string Setting::variable() const {
    std::string variable = "STEREOSHIM_";
    for (const char letter : name) {
        variable += letter == '-' ? '_' : static_cast<char>(letter - 'a' + 'A');
    }
    return variable;
}

std::string Setting::complaint_about(std::string_view bad_value) const {
    return in_quotes(bad_value) + " is not a valid " + name + "; use: " + syntax.values;
}

const std::vector<Setting>& setting_table() {
    static const Immortal<std::vector<Setting>> table(make_table());
    return *table;
}

const Setting* find_setting(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const Setting& setting : setting_table()) {
        if (setting.name == wanted) return &setting;
    }
    return nullptr;
}

std::string with_value(std::string_view name, const Settings& settings) {
    return std::string(name) + " " + find_setting(name)->syntax.print(settings);
}

std::string setting_names() {
    std::vector<std::string> names;
    for (const Setting& setting : setting_table()) names.push_back(setting.name);
    return joined(names, ", ");
}

}  // namespace stereoshim
