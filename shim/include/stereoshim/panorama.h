/* Stereo panoramas: an equirectangular picture for each eye. docs/panoramas.md has examples. */
#ifndef STEREOSHIM_PANORAMA_H
#define STEREOSHIM_PANORAMA_H
/* NOLINTBEGIN(modernize-use-using): this is C */

#include "stereoshim.h"

#define STEREOSHIM_WIDEST_PANORAMA 8192

#ifdef __cplusplus
extern "C" {
#endif

/* The viewer stands at the origin of eye space. The middle of the panorama is down -z, and y is
   up. */
typedef struct StereoshimScene {
    unsigned size;        /* sizeof(StereoshimScene), so that later versions can add members. */
    double separation;    /* Between the eyes. */
    double z_near, z_far; /* Nothing between these distances is clipped. */

    /* Draws into the cleared framebuffer that is bound, and keeps the viewport and projection.
       The projection is loaded already, where the context has a matrix stack. */
    void (*draw)(const double projection[16], void* user);
    /* Called with the program's own framebuffer bound, and `done` from 0 to 1. Returns 0 to go on.
       May be null. */
    int (*progress)(double done, void* user);
    void* user;
} StereoshimScene;

/* In the current context, which need not be stereo. Both pictures have one size, twice as wide as
   high. After a cancellation they are partly drawn. */
STEREOSHIM_API StereoshimStatus stereoshim_render_panorama(const StereoshimScene* scene,
                                                           StereoshimPicture* left,
                                                           StereoshimPicture* right);

/* Atomically. A .png or .jpg has the left eye over the right, and a .vr.jpg is in the form of
   Cardboard Camera. Each has GPano metadata. */
STEREOSHIM_API StereoshimStatus stereoshim_save_panorama(const char* path,
                                                         const StereoshimPicture* left,
                                                         const StereoshimPicture* right);

/* Finds out before the rendering whether a panorama could be saved there. It leaves no file. */
STEREOSHIM_API StereoshimStatus stereoshim_check_panorama_path(const char* path);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using) */
#endif
