/* One quadric in stereo, after TQUAD in StereoGraphics' article "Stereoscopic Imaging". */
#include <stdio.h>
#include <string.h>

#include "../common/window.h"

#include <GL/glu.h>

static const char usage[] =
    "usage: tquad [--quad] [--single]\n"
    "Draws the left eye above the right, for a sync doubler. The arrow keys turn the shape,\n"
    "and 1 to 4 choose it.\n"
    "  --quad    draw into quad buffers instead\n"
    "  --single  use a single-buffered window\n";

/* The two views coincide at eye_offset / skew, which is 2.86 units. */
static const double eye_offset = 0.2, skew = 0.07, scene_distance = 3;
enum { LEFT = -1, RIGHT = 1, HALF_GAP = 30 };

static int flags, shape = '1';
static float yaw = 30, pitch = -60;

static void draw_shape(void) {
    GLUquadric* quadric = gluNewQuadric();
    gluQuadricDrawStyle(quadric, GLU_LINE);
    if (shape == '1') {
        glTranslatef(0, 0, -1);
        gluCylinder(quadric, 1, 0.6, 2, 20, 6);
    }
    if (shape == '2') gluSphere(quadric, 1.3, 20, 12);
    if (shape == '3') gluPartialDisk(quadric, 0.5, 1.5, 15, 4, 0, 270);
    if (shape == '4') gluDisk(quadric, 0.5, 1.5, 20, 4);
    gluDeleteQuadric(quadric);
}

static void draw_eye(int side) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-1 - side * skew, 1 - side * skew, -1, 1, 1, 10);
    glTranslated(-side * eye_offset, 0, -scene_distance);

    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotatef(yaw, 0, 1, 0);
    glRotatef(pitch, 1, 0, 0);
    draw_shape();
}

static void draw(int width, int height) {
    const int single = flags & WINDOW_SINGLE_BUFFERED;
    const int half = height / 2 > HALF_GAP ? height / 2 - HALF_GAP : 0;
    /* One clear serves both eyes, and with no depth test they need no other. */
    glDrawBuffer(single ? GL_FRONT : GL_BACK);
    glClear(GL_COLOR_BUFFER_BIT);
    if (flags & WINDOW_STEREO) {
        glViewport(0, 0, width, height);
        glDrawBuffer(single ? GL_FRONT_LEFT : GL_BACK_LEFT);
        draw_eye(LEFT);
        glDrawBuffer(single ? GL_FRONT_RIGHT : GL_BACK_RIGHT);
        draw_eye(RIGHT);
    } else {
        glViewport(0, height - half, width, half);
        draw_eye(LEFT);
        glViewport(0, 0, width, half);
        draw_eye(RIGHT);
    }
}

static void key(int pressed) {
    yaw += 5.0F * (float)((pressed == ARROW_RIGHT) - (pressed == ARROW_LEFT));
    pitch += 5.0F * (float)((pressed == ARROW_DOWN) - (pressed == ARROW_UP));
    if (pressed >= '1' && pressed <= '4') shape = pressed;
}

int main(int argc, char** argv) {
    for (char** word = argv + 1; word < argv + argc; ++word) {
        if (!strcmp(*word, "--quad")) {
            flags |= WINDOW_STEREO;
        } else if (!strcmp(*word, "--single")) {
            flags |= WINDOW_SINGLE_BUFFERED;
        } else {
            return explain_usage(usage, *word);
        }
    }
    window_open("tquad", 600, 600, flags);
    glLineWidth(2);
    window_run((WindowHandlers){draw, key, NULL});
    return 0;
}
