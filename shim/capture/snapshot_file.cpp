#include "shim/capture/snapshot_file.hpp"

#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/layout/still.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

void check_picture_name(const std::filesystem::path& path, const std::string& reason = "") {
    if (has_ending(path, ".png") || is_named_jpeg(path)) return;
    throw std::runtime_error("cannot write '" + printable(path.string()) +
                             "': the name must end in .png or .jpg" + reason);
}

void check_snapshot_name(const std::filesystem::path& path, const Settings& settings) {
    if (!settings.save_as) return check_pair_name(path);
    check_picture_name(path, ", because " + with_value("save-as", settings) +
                                 " makes one picture. For both eyes, use --save-as pair");
}

}  // namespace

void save_picture(const std::filesystem::path& path, const ConstPixels& picture) {
    check_picture_name(path);
    const Sheet sheet(picture);
    write_atomically(path, is_named_jpeg(path) ? sheet.jpeg() : sheet.png());
}

void save_snapshot(const std::filesystem::path& path, const std::array<ConstPixels, 2>& eyes,
                   const Settings& settings) {
    check_snapshot_name(path, settings);
    if (!settings.save_as) return save_pair(path, eyes[left_eye], eyes[right_eye]);
    const Layout layout = still_layout(settings, eyes[left_eye].size);
    Bitmap picture(layout.size);
    compose(layout, eyes, picture.pixels());
    save_picture(path, picture.view());
}

void check_snapshot_path(const std::filesystem::path& path, const Settings& settings) {
    check_snapshot_name(path, settings);
    check_writable(path);
}

}  // namespace stereoshim
