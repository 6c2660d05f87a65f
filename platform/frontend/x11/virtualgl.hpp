#pragma once

/// VirtualGL draws on a server's GPU and sends each swapped frame to the window. We stand between
/// it and the program, whichever of us the loader finds first, and hand it a mono window.
namespace stereoshim::x11::virtualgl {

bool is_loaded();
bool holds(const void* address);

/// Null unless it wraps the function.
void* find(const char* name);

/// It offers stereo formats whatever the user's display is, and then makes its own anaglyph. So we
/// use them only if `--output native` asks for that.
bool hides_its_stereo();

}  // namespace stereoshim::x11::virtualgl
