// Real toolkits, through their bindings for Python.
#include "shim/capture/picture_file.hpp"
#include "tests/sources/test_scene.hpp"
#include "tests/support/servers.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

// Python is not built for a sanitizer.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

class Toolkits : public OnScreen {
protected:
    /// Runs a script twice, so that a toolkit finds its cached shaders. Returns the second run's
    /// eyes in alternating rows.
    Picture pair_from(const std::string& script,
                      const std::string& settings = "run --source rerender") {
        const std::string file = folder / "pair.png";
        const Outcome outcome =
            shell(desktop_variables + "export NO_AT_BRIDGE=1; for run in 1 2; do stereoshim " +
                  settings + " --separation 4 --convergence 10 --frames 5 --snapshot '" + file +
                  "' /usr/bin/python3 -B '" SOURCE_DIR "/tests/x11/toolkits/'" + script +
                  " || exit; done");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, expected_messages);

        const Bitmap pair = load_picture(file);
        Picture rows{{pair.size().width / 2, pair.size().height}, {}};
        for (int y = 0; y < rows.size.height; ++y) {
            for (int x = 0; x < rows.size.width; ++x) {
                const std::uint8_t* bytes =
                    pair.view().row(y) + std::ptrdiff_t{4} * (x + y % 2 * rows.size.width);
                rows.pixels.push_back(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
            }
        }
        return rows;
    }

    /// Each script's view is 400 pixels wide.
    static void expect_markers(const Picture& rows) {
        EXPECT_NEAR(parallax_of(rows, red), -16, 0.5);
        EXPECT_NEAR(parallax_of(rows, blue), 8, 0.5);
        EXPECT_EQ(parallax_of(rows, yellow), 0);
    }

    std::string desktop_variables;
    testing::Matcher<std::string> expected_messages = testing::Not(HasSubstr("stereoshim:"));
};

class ToolkitsOnWayland : public Toolkits {
protected:
    void start_display() override {
        start_xwayland(folder / "");
        desktop_variables = "export XDG_RUNTIME_DIR='" + folder / "" +
                            "' WAYLAND_DISPLAY=wayland-1 XDG_SESSION_TYPE=wayland "
                            "QT_QPA_PLATFORM=wayland; test -S $XDG_RUNTIME_DIR/wayland-1 || exit\n";
        expected_messages = HasSubstr("told to use X11");
    }
};

TEST_F(ToolkitsOnWayland, TheShortFormFindsStereoInQt) {
    expect_markers(pair_from("qt_widget.py", ""));
}

TEST_F(ToolkitsOnWayland, TheShortFormFindsStereoInGtk) {
    expect_markers(pair_from("gtk_area.py", ""));
}

TEST_F(Toolkits, TheShortFormPrefersAQtWidgetsOwnQuadBuffers) {
    expect_markers(pair_from("qt_widget.py quad", "--force-stereo"));
}

TEST_F(Toolkits, AQtWidgetIsStereoAndItsPanelIsFlat) { expect_markers(pair_from("qt_widget.py")); }

TEST_F(Toolkits, AQtWidgetsOwnQuadBuffersWork) {
    expect_markers(pair_from("qt_widget.py quad", "run --force-stereo"));
}

TEST_F(Toolkits, AGtkAreaIsStereoAndItsPanelIsFlat) { expect_markers(pair_from("gtk_area.py")); }

TEST_F(Toolkits, AVtkWindowIsStereoAndItsLegendIsFlat) {
    expect_markers(pair_from("vtk_window.py"));
}

#endif

}  // namespace
}  // namespace stereoshim::test
