#include "viewer.h"

#include <math.h>

#include "../common/window.h"

#include <GL/glext.h>
#include <GL/glu.h>

static const double pi = 3.14159265358979, field_of_view = 60;
static GLuint textures[2];
static double yaw, pitch, degrees_per_pixel;

static void vertex_at(double u, double v) {
    const double longitude = 2 * pi * u - pi, latitude = pi / 2 - pi * v;
    glTexCoord2d(u, v);
    glVertex3d(sin(longitude) * cos(latitude), sin(latitude), -cos(longitude) * cos(latitude));
}

static void draw_sphere(void) {
    enum { ROWS = 64, COLUMNS = 128 };
    for (int row = 0; row < ROWS; ++row) {
        glBegin(GL_QUAD_STRIP);
        for (int column = 0; column <= COLUMNS; ++column) {
            vertex_at((double)column / COLUMNS, (double)row / ROWS);
            vertex_at((double)column / COLUMNS, (double)(row + 1) / ROWS);
        }
        glEnd();
    }
}

/* The parallax is in the pictures, so both eyes have the same camera. */
static void draw(int width, int height) {
    degrees_per_pixel = field_of_view / height;
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(field_of_view, (double)width / height, 0.01, 2);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotated(pitch, 1, 0, 0);
    glRotated(yaw, 0, 1, 0);
    for (int eye = 0; eye < 2; ++eye) {
        glDrawBuffer(eye ? GL_BACK_RIGHT : GL_BACK_LEFT);
        glBindTexture(GL_TEXTURE_2D, textures[eye]);
        draw_sphere();
    }
}

static void drag(int right, int down) {
    yaw -= right * degrees_per_pixel;
    pitch = fmax(-90, fmin(90, pitch - down * degrees_per_pixel));
}

int view_panorama(const StereoshimPicture eyes[2]) {
    glGenTextures(2, textures);
    for (int eye = 0; eye < 2; ++eye) {
        glBindTexture(GL_TEXTURE_2D, textures[eye]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, eyes[eye].width, eyes[eye].height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, eyes[eye].pixels);
    }
    if (glGetError() != GL_NO_ERROR) return 0;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    window_run((WindowHandlers){draw, NULL, drag});
    return 1;
}
