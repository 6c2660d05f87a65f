#include "scene.h"

#include <GL/gl.h>

static const double convergence = 10;

static void draw_card(double y, double depth) {
    glLoadIdentity();
    glTranslated(0, y * depth, -depth);
    glRectd(-0.2 * depth, -0.2 * depth, 0.2 * depth, 0.2 * depth);
}

static void draw_eye(GLenum buffer, double eye) {
    glDrawBuffer(buffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-1 - eye / convergence, 1 - eye / convergence, -1, 1, 1, 100);
    glTranslated(-eye, 0, 0);

    glMatrixMode(GL_MODELVIEW);
    glColor3f(1, 0.6F, 0.2F);
    draw_card(-0.5, 6);
    glColor3f(0.3F, 0.7F, 1);
    draw_card(0.5, 30);
}

void draw_scene(double separation) {
    draw_eye(GL_BACK_LEFT, -separation / 2);
    draw_eye(GL_BACK_RIGHT, separation / 2);
}
