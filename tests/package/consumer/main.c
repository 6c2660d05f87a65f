/* Prints the red and green of an anaglyph of a red left eye and a green right eye. It is C89. */
#include <GL/gl.h>
#include <stdio.h>
#include <stereoshim/offscreen.h>
#include <stereoshim/panorama.h>

int main(void) {
    StereoshimOffscreen* context = NULL;
    StereoshimPicture pictures[3];
    int index, failed = stereoshim_create_offscreen(4, 4, 0, &context);
    for (index = 0; index < 3; ++index) failed |= stereoshim_create_picture(4, 4, &pictures[index]);
    for (index = 0; index < 2 && !failed; ++index) {
        glDrawBuffer(index ? GL_BACK_RIGHT : GL_BACK_LEFT);
        glClearColor((float)!index, (float)index, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        failed = stereoshim_read_eye(index, &pictures[index]);
    }
    if (failed || stereoshim_compose(&pictures[0], &pictures[1], "mix=color", &pictures[2])) {
        return puts(stereoshim_last_error()), 1;
    }
    printf("%d %d", pictures[2].pixels[0], pictures[2].pixels[1]);
    stereoshim_destroy_offscreen(context);
    return 0;
}
