/* Shows a stereo panorama in quad buffers, on the inside of a sphere. */
#ifndef SAMPLES_PANORAMA_VIEWER_H
#define SAMPLES_PANORAMA_VIEWER_H

#include <stereoshim/stereoshim.h>

/* In the window that is open, until it closes. Returns 0 if the driver cannot hold the pictures. */
int view_panorama(const StereoshimPicture eyes[2]);

#endif
