/* A ball-and-stick viewer in plain OpenGL 1.1, which asks for quad-buffered stereo. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../common/window.h"
#include "caffeine.h"
#include "model.h"

static const char usage[] =
    "usage: molecule [--mono] [--eye PERCENT] [--surface] [--size WIDTHxHEIGHT] [FILE]\n"
    "Shows an XYZ, PDB or GRO file of up to 50,000 atoms, or caffeine. Drag to turn it.\n"
    "  --mono         draw one view, as a program that knows no stereo\n"
    "  --eye PERCENT  the same from an eye so far to the right that the molecule's middle,\n"
    "                 4 units away, stays put, and infinity moves by PERCENT of the width\n"
    "  --surface      add a translucent surface; the S key toggles it\n";

/* The molecule is scaled to a radius of 1, and its middle lies on the screen. */
static const double convergence = 4, z_near = 2, z_far = 6, half_view_at_near = 0.52;

static Molecule molecule;
static int mono, has_surface;
static double mono_parallax;
static float yaw = 35, pitch = 25;

static void draw_view(double half_width, double half_height, double eye) {
    const double skew = eye * z_near / convergence;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-half_width - skew, half_width - skew, -half_height, half_height, z_near, z_far);

    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(-eye, 0, -convergence);
    glRotatef(pitch, 1, 0, 0);
    glRotatef(yaw, 0, 1, 0);
    glScalef(1 / molecule.radius, 1 / molecule.radius, 1 / molecule.radius);
    draw_balls_and_sticks(&molecule);
    if (has_surface) draw_surface(&molecule);
}

static void draw(int width, int height) {
    const double pixel = half_view_at_near / (width < height ? width : height);
    const double half_width = pixel * width, half_height = pixel * height;
    glViewport(0, 0, width, height);
    if (mono) {
        const double width_at_screen = 2 * half_width * convergence / z_near;
        draw_view(half_width, half_height, mono_parallax / 100 * width_at_screen);
        return;
    }
    const double separation = 0.05 * convergence;
    glDrawBuffer(GL_BACK_LEFT);
    draw_view(half_width, half_height, -separation / 2);
    glDrawBuffer(GL_BACK_RIGHT);
    draw_view(half_width, half_height, separation / 2);
}

static void key(int pressed) { has_surface ^= pressed == 's'; }

static void drag(int right, int down) {
    yaw += (float)right / 2;
    pitch += (float)down / 2;
}

int main(int argc, char** argv) {
    const char* path = NULL;
    int width = 640, height = 480;
    for (char** word = argv + 1; word < argv + argc; ++word) {
        const char* value = word[1] ? word[1] : "";
        char extra = 0;
        if (!strcmp(*word, "--mono")) {
            mono = 1;
        } else if (!strcmp(*word, "--surface")) {
            has_surface = 1;
        } else if (!strcmp(*word, "--eye") && sscanf(value, "%lf%c", &mono_parallax, &extra) == 1) {
            mono = 1;
            ++word;
        } else if (!strcmp(*word, "--size") &&
                   sscanf(value, "%4dx%4d%c", &width, &height, &extra) == 2 && width > 0 &&
                   height > 0) {
            ++word;
        } else if (**word != '-' && !path) {
            path = *word;
        } else {
            return explain_usage(usage, *word);
        }
    }
    if (!(path ? molecule_read(&molecule, path)
               : molecule_parse(&molecule, caffeine, strlen(caffeine)))) {
        fprintf(stderr, "molecule: %s: %s\n", path ? path : "caffeine", molecule.error);
        return 1;
    }
    if (molecule.unnamed_count) {
        fprintf(stderr, "molecule: %s: atoms of no known element, drawn grey: %d\n", path,
                molecule.unnamed_count);
    }
    window_open("molecule", width, height, mono ? 0 : WINDOW_STEREO);
    window_run((WindowHandlers){draw, key, drag});
    return 0;
}
