/* Two viewports side by side, as a first program for a phone viewer draws them. */
#include "../common/window.h"

#include <GL/glu.h>

static const char usage[] =
    "usage: split-screen\n"
    "Draws a ring of balls for each eye, side by side. Drag to look around. For other glasses:\n"
    "  stereoshim run --source side-by-side --source-aspect full --shift 2 -- split-screen\n";

static const double separation = 0.1;
static float yaw, pitch;

static void draw_balls(void) {
    GLUquadric* quadric = gluNewQuadric();
    for (int ball = 0; ball < 18; ++ball) {
        const int kind = ball % 3; /* Red is nearest and lowest, and blue is farthest. */
        const float distance = (float)(2 << kind);
        glColor3f(kind == 0, kind == 1, kind == 2);
        glPushMatrix();
        glRotatef((float)((ball + 1) % 18 - 1) * -20, 0, 1, 0);
        glTranslatef(0, 0.25F * (float)(kind - 1) * distance, -distance);
        gluSphere(quadric, 0.2 + 0.04 * distance, 32, 16);
        glPopMatrix();
    }
    gluDeleteQuadric(quadric);
}

static void draw(int width, int height) {
    const int half = width > 1 ? width / 2 : 1;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    /* The frustum is not skewed: in the viewer's lenses, the screen lies at infinity. */
    gluPerspective(70, (double)half / height, 0.5, 20);

    glMatrixMode(GL_MODELVIEW);
    for (int eye = 0; eye < 2; ++eye) {
        glViewport(eye * half, 0, half, height);
        glLoadIdentity();
        glTranslated((0.5 - eye) * separation, 0, 0);
        glRotatef(pitch, 1, 0, 0);
        glRotatef(yaw, 0, 1, 0);
        draw_balls();
    }
}

static void drag(int right, int down) {
    yaw -= (float)right / 6;
    pitch -= (float)down / 6;
}

int main(int argc, char** argv) {
    if (argc > 1) return explain_usage(usage, argv[1]);
    window_open("split-screen", 960, 480, 0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    window_run((WindowHandlers){draw, NULL, drag});
    return 0;
}
