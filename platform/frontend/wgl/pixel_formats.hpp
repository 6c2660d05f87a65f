#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "platform/wsi/win32/system_gl.hpp"

namespace stereoshim::win32 {

/// The pixel formats as the program sees them: the driver's for windows, then a stereo twin of each
/// that can have one, then the driver's that only WGL_ARB_pixel_format knows.
class PixelFormats {
public:
    struct Format {
        int real = 0;
        bool is_twin = false;
        bool stereo = false;
        bool has_stand_in = false;
        int for_window = real;  ///< With the driver's own quad buffers, if the output may use them.
    };

    /// For a bitmap, a printer or a metafile, they are the driver's own.
    static const PixelFormats& of(HDC dc);

    [[nodiscard]] Format look_up(int number) const;
    /// The program's number for one of the driver's.
    [[nodiscard]] int number_of(int real) const;
    /// The number of a stereo format that is otherwise the same; 0 if there is none.
    [[nodiscard]] int stereo_number_of(int real) const;
    [[nodiscard]] int gdi_count() const { return window_formats_; }
    [[nodiscard]] int twin_count() const { return static_cast<int>(twins_.size()); }
    [[nodiscard]] bool driver_has_stereo() const { return driver_has_stereo_; }

    /// Notes a request for stereo, and logs why if it cannot be met.
    void note_request() const;

private:
    PixelFormats() = default;
    explicit PixelFormats(HDC dc);

    int window_formats_ = 0;
    bool driver_has_stereo_ = false;
    std::map<int, int> natives_;      ///< The driver's own stereo format for a mono one.
    std::vector<int> twins_;          ///< The driver's number for each.
    std::vector<int> always_stereo_;  ///< By force-stereo, or in the driver itself.
    std::set<int> left_alone_;        ///< Stereo formats that the driver serves without us.
    std::string obstacle_;
};

}  // namespace stereoshim::win32
