/* The stereo camera, and pictures in memory. C89 or C++; docs/api.md has examples.
 *
 * Depth is the distance in front of the camera. Parallax is the right eye's x minus the left eye's,
 * so positive lies behind the screen.
 *
 * No function or structure here will ever change. Later versions add functions, flags, settings
 * and statuses, so take any status but STEREOSHIM_OK for a failure.
 */
#ifndef STEREOSHIM_STEREOSHIM_H
#define STEREOSHIM_STEREOSHIM_H
/* NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C */

#define STEREOSHIM_API_VERSION 3

#if !defined(_WIN32)
#define STEREOSHIM_API __attribute__((visibility("default")))
#elif defined(STEREOSHIM_BUILDING_API)
#define STEREOSHIM_API __declspec(dllexport)
#else
#define STEREOSHIM_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* That of the library which is loaded. */
STEREOSHIM_API int stereoshim_api_version(void);

/* Errors. A call that fails leaves its results, and the state of GL, as they were. */

typedef int StereoshimStatus;
enum {
    STEREOSHIM_OK = 0,
    STEREOSHIM_BAD_ARGUMENT = 1,
    STEREOSHIM_TOO_LARGE = 2,
    STEREOSHIM_NO_MEMORY = 3,
    STEREOSHIM_FILE_ERROR = 4,
    STEREOSHIM_NO_CONTEXT = 5, /* None that can do this is current, or can be made. */
    STEREOSHIM_NO_STEREO = 6,  /* The framebuffer has no right eye. */
    STEREOSHIM_CANCELLED = 7
};

/* The cause of this thread's last failure, in words. Valid until its next failure. */
STEREOSHIM_API const char* stereoshim_last_error(void);

/* The camera: two eyes with parallel axes, whose views coincide at the convergence distance. */

typedef int StereoshimEye;
enum { STEREOSHIM_LEFT = 0, STEREOSHIM_RIGHT = 1 };

typedef int StereoshimProjection;
enum { STEREOSHIM_PERSPECTIVE = 0, STEREOSHIM_ORTHOGRAPHIC = 1 };

typedef struct StereoshimCamera {
    StereoshimProjection projection;
    double left, right, bottom, top, z_near, z_far; /* As for glFrustum or glOrtho in mono. */
    double separation;  /* Between the eyes. If orthographic, parallax for each unit of depth. */
    double convergence; /* The depth that lies on the screen. */
} StereoshimCamera;

typedef struct StereoshimView {
    double left, right, bottom, top, z_near, z_far; /* For glFrustum or glOrtho. */
    double eye_x;                                   /* For glTranslated(-eye_x, 0, 0). */
    double shear; /* Each unit of depth adds this to x. It is 0 in perspective. */
} StereoshimView;

STEREOSHIM_API StereoshimStatus stereoshim_eye_view(const StereoshimCamera* camera,
                                                    StereoshimEye eye, StereoshimView* view);

/* In GL's order. `view` goes in front of the modelview matrix; if it is null, `projection` gets
   the product of both. */
STEREOSHIM_API StereoshimStatus stereoshim_eye_matrices(const StereoshimCamera* camera,
                                                        StereoshimEye eye, double projection[16],
                                                        double view[16]);

/* These multiply GL's current matrix, in place of glFrustum with glTranslate, or of glOrtho. */
STEREOSHIM_API StereoshimStatus stereoshim_frustum(double left, double right, double bottom,
                                                   double top, double z_near, double z_far,
                                                   double separation, double convergence,
                                                   StereoshimEye eye);
STEREOSHIM_API StereoshimStatus stereoshim_ortho(double left, double right, double bottom,
                                                 double top, double z_near, double z_far,
                                                 double separation, double convergence,
                                                 StereoshimEye eye);

/* Selects the eye's back buffer, or its front buffer if it has no other, and loads the projection
   matrix. It clears nothing, and keeps the matrix mode. */
STEREOSHIM_API StereoshimStatus stereoshim_begin_eye(const StereoshimCamera* camera,
                                                     StereoshimEye eye);

/* Parallax and comfort. */

/* As a share of the picture's width. In perspective the depth may be HUGE_VAL. */
STEREOSHIM_API StereoshimStatus stereoshim_parallax(const StereoshimCamera* camera, double depth,
                                                    double* parallax);

/* The depth-range equation: the parallax on a display, in the units of the focal length. */
STEREOSHIM_API StereoshimStatus stereoshim_largest_parallax(double magnification,
                                                            double focal_length, double separation,
                                                            double convergence, double farthest,
                                                            double* parallax);

/* The most that is comfortable on either side of the screen, as a share of its width: 3%, or
   1.5 degrees at the viewer if that is less. Both lengths are in the same unit. */
STEREOSHIM_API StereoshimStatus stereoshim_comfort_limit(double screen_width,
                                                         double viewing_distance, double* limit);

/* Sets separation and convergence so that the depths run from a parallax of -limit to +limit.
   A shallow scene gets less, for the eyes stay within a tenth of the convergence distance. */
STEREOSHIM_API StereoshimStatus stereoshim_fit_camera(StereoshimCamera* camera, double nearest,
                                                      double farthest, double limit);

/* Stereo without skewed frusta. */

typedef struct StereoshimRect {
    int x, y, width, height;
} StereoshimRect;

/* For engines with symmetric frusta only. Draw the mono frustum from the view's eye_x into
   `viewport`, which is `area` moved sideways, and show only `clip`. Perspective only. */
STEREOSHIM_API StereoshimStatus stereoshim_clipped_viewport(const StereoshimCamera* camera,
                                                            StereoshimEye eye,
                                                            const StereoshimRect* area,
                                                            StereoshimRect* viewport,
                                                            StereoshimRect* clip);

/* One-point perspective, for drawings that are in display coordinates already. */
typedef struct StereoshimDrawing {
    double center_x, center_y; /* The vanishing point. */
    double reference_depth;    /* It is undistorted, and lies on the screen. */
    double vanishing_depth;
    double vanishing_parallax; /* In the units of x. Over about 30 pixels is hard to fuse. */
} StereoshimDrawing;

/* Moves a point to where one eye sees it. */
STEREOSHIM_API StereoshimStatus stereoshim_place_point(const StereoshimDrawing* drawing,
                                                       StereoshimEye eye, double depth, double* x,
                                                       double* y);

/* Pictures: up to 16384 pixels a side, and 2^27 in all. Paths are in UTF-8. */

typedef struct StereoshimPicture {
    unsigned char* pixels; /* The top row, in RGBA. Every row starts at a multiple of 4 bytes. */
    int width, height;
    int stride; /* In bytes, to the row below. Negative for GL's order of rows. */
} StereoshimPicture;

/* A picture may describe memory of your own. Free only those that these three make. */
STEREOSHIM_API StereoshimStatus stereoshim_create_picture(int width, int height,
                                                          StereoshimPicture* picture);
STEREOSHIM_API StereoshimStatus stereoshim_load_picture(const char* png_or_jpeg,
                                                        StereoshimPicture* picture);
/* From a .png, .jpg, .pns, .jps or .mpo snapshot. Since version 3. */
STEREOSHIM_API StereoshimStatus stereoshim_load_pair(const char* path, StereoshimPicture* left,
                                                     StereoshimPicture* right);
STEREOSHIM_API void stereoshim_free_picture(StereoshimPicture* picture);

/* Reads the buffer that stereoshim_begin_eye selects, from its bottom left corner. In an
   offscreen context, it reads the front buffer if that was drawn to last. */
STEREOSHIM_API StereoshimStatus stereoshim_read_eye(StereoshimEye eye, StereoshimPicture* picture);

/* Lays two eyes out at the size of `output`. The settings are those of the launcher, as in
   "output=anaglyph glasses=amber-blue"; null or "" gives a red-cyan anaglyph. */
STEREOSHIM_API StereoshimStatus stereoshim_compose(const StereoshimPicture* left,
                                                   const StereoshimPicture* right,
                                                   const char* settings, StereoshimPicture* output);

/* Atomically, as .png or .jpg. */
STEREOSHIM_API StereoshimStatus stereoshim_save_picture(const char* path,
                                                        const StereoshimPicture* picture);
/* Atomically, as .png, .jpg, .pns, .jps or .mpo. */
STEREOSHIM_API StereoshimStatus stereoshim_save_pair(const char* path,
                                                     const StereoshimPicture* left,
                                                     const StereoshimPicture* right);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using,readability-identifier-naming) */
#endif
