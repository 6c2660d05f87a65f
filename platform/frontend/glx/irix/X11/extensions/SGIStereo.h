/* The calls of IRIX's SGI-STEREO extension, for programs that link stereoshim-gl.
   docs/relinking.md says how they differ. Each Status is nonzero on success. */
#ifndef STEREOSHIM_SGISTEREO_H
#define STEREOSHIM_SGISTEREO_H

#include <X11/Xlib.h>

#define X_STEREO_UNSUPPORTED (-1)

#define STEREO_OFF 0
#define STEREO_BOTTOM 1
#define STEREO_TOP 2

#define STEREO_BUFFER_NONE 0
#define STEREO_BUFFER_LEFT 1
#define STEREO_BUFFER_RIGHT 2

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

Bool XSGIStereoQueryExtension(Display* display, int* event_base, int* error_base);
Status XSGIStereoQueryVersion(Display* display, int* major_version, int* minor_version);
int XSGIQueryStereoMode(Display* display, Window window);
Status XSGISetStereoMode(Display* display, Window window, unsigned short height,
                         unsigned short offset, int mode);
Status XSGISetStereoBuffer(Display* display, Window window, int buffer);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
