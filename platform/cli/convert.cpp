#include "platform/cli/convert.hpp"

#include "platform/cli/launch.hpp"
#include "shim/capture/codecs.hpp"
#include "shim/capture/pair_loading.hpp"
#include "shim/capture/panorama_file.hpp"
#include "shim/capture/snapshot_file.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

/// No display is in use, so what the settings file says of one does not count. Flags do.
Settings without_display(Settings settings, const SettingSources& sources) {
    for (const char* name : {"swap-eyes", "shift", "crosstalk"}) {
        const Setting* setting = find_setting(name);
        if (!sources.flags.contains(setting))
            setting->syntax.parse(settings, setting->syntax.print({}));
    }
    if (sources.flags.contains(find_setting("output")))
        throw std::runtime_error("convert shows nothing; name the file's layout with --save-as");
    if (!settings.save_as && (settings.shift != 0 || settings.crosstalk != 0))
        throw std::runtime_error(
            "a pair takes no shift or crosstalk; name a layout with --save-as");
    settings.output = Output::automatic;
    return settings;
}

void write_picture(const std::filesystem::path& file, StereoPicture picture,
                   const Settings& settings) {
    if (settings.swap_eyes && !settings.save_as) std::swap(picture.eyes[0], picture.eyes[1]);
    const std::array<ConstPixels, 2> eyes = picture.views();
    if (picture.is_panorama && !settings.save_as &&
        (has_ending(file, ".png") || is_named_jpeg(file)))
        return save_panorama(file, eyes[0], eyes[1]);
    save_snapshot(file, eyes, settings);
}

}  // namespace

void convert_picture(const CommandLine& line, Settings settings) {
    const std::filesystem::path from = with_home_folder(line.program.front());
    const std::filesystem::path to = with_home_folder(line.program.back());
    as_usage([&] {
        settings = without_display(settings, line.sources);
        if (std::error_code missing; equivalent(from, to, missing))
            throw std::runtime_error("that would replace " + in_quotes(from.string()) +
                                     "; name a new file");
        check_snapshot_path(to, settings);
    });
    try {
        write_picture(to, load_pair(from, &settings), settings);
    } catch (const std::exception& error) {
        throw Failure(failed, error.what());
    }
}

}  // namespace stereoshim::cli
