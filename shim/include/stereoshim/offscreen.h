/* Testing stereo drawing with no screen. docs/testing.md has examples. */
#ifndef STEREOSHIM_OFFSCREEN_H
#define STEREOSHIM_OFFSCREEN_H
/* NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C */

#include "stereoshim.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An OpenGL context whose framebuffer is stereo and double-buffered, with 8-bit RGBA, depth,
   stencil and accumulation. The program must link stereoshim-gl, or run under the launcher. */
typedef struct StereoshimOffscreen StereoshimOffscreen;

/* With no flags the context is a legacy one. Flags that this version does not know are refused. */
enum { STEREOSHIM_CORE_PROFILE = 1 /* Of OpenGL 3.2 or later. */ };

/* It is current when this returns. */
STEREOSHIM_API StereoshimStatus stereoshim_create_offscreen(int width, int height, unsigned flags,
                                                            StereoshimOffscreen** offscreen);
/* Makes it current on this thread. Null releases the one that is. */
STEREOSHIM_API StereoshimStatus stereoshim_use_offscreen(StereoshimOffscreen* offscreen);
/* What it draws on: "software", or a GPU such as "/dev/dri/card0", and on Windows "default". The
   text lasts as long as the context. Since version 2. */
STEREOSHIM_API const char* stereoshim_offscreen_device(const StereoshimOffscreen* offscreen);
/* Call it on the thread that created it, while no other has it current. */
STEREOSHIM_API void stereoshim_destroy_offscreen(StereoshimOffscreen* offscreen);

/* In whole pixels. */
typedef struct StereoshimMeasurement {
    int features; /* The points on edges that both eyes show. With none, the rest is 0. */
    int nearest;  /* The least horizontal parallax. */
    int farthest; /* The greatest. */
    int vertical; /* How many rows a fifth of the scene, or more, is apart. */
} StereoshimMeasurement;

/* Looks for the edges in an area of the left eye, counted from its top left, up to a quarter of
   the width away in the right eye. A null area is the whole picture. */
STEREOSHIM_API StereoshimStatus stereoshim_measure(const StereoshimPicture* left,
                                                   const StereoshimPicture* right,
                                                   const StereoshimRect* area,
                                                   StereoshimMeasurement* measurement);

/* Verdicts, as the matchers and `stereoshim check` give them. Since version 3. */

typedef int StereoshimCriterion;
enum {
    STEREOSHIM_EYES_DIFFER = 0,
    STEREOSHIM_ONE_SCENE = 1,
    STEREOSHIM_NO_VERTICAL_PARALLAX = 2,
    STEREOSHIM_PARALLAX_WITHIN = 3
};

typedef struct StereoshimFinding {
    int holds;
    StereoshimEye eye;    /* The one that has the place. */
    StereoshimRect place; /* Of the fault, from the top left. Its width is 0 if there is none. */
    char words[512];      /* What was found, and where. */
} StereoshimFinding;

/* The range is in shares of the width, and only STEREOSHIM_PARALLAX_WITHIN uses it. */
STEREOSHIM_API StereoshimStatus stereoshim_judge(const StereoshimPicture* left,
                                                 const StereoshimPicture* right,
                                                 StereoshimCriterion criterion, double nearest,
                                                 double farthest, StereoshimFinding* finding);

/* Writes NAME-marked.png, which is both eyes with a frame around the finding's place, and
   NAME-parallax.png, which is a map of the parallax. */
STEREOSHIM_API StereoshimStatus stereoshim_save_finding(const char* name,
                                                        const StereoshimPicture* left,
                                                        const StereoshimPicture* right,
                                                        const StereoshimFinding* finding);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using,readability-identifier-naming) */
#endif
