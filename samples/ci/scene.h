/* The drawing under test. It knows nothing of stereoshim. */
#ifndef SAMPLES_CI_SCENE_H
#define SAMPLES_CI_SCENE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Into quad buffers: a near card at the bottom, and a far one at the top. */
void draw_scene(double separation);

#ifdef __cplusplus
}
#endif

#endif
