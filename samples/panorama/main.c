/* Makes a stereo panorama from inside a molecule, or shows one from a file. */
#include <stdio.h>
#include <stdlib.h>
#include <stereoshim/offscreen.h>
#include <stereoshim/panorama.h>
#include <string.h>

#include "../common/window.h"
#include "../molecule/model.h"
#include "fullerene.h"
#include "viewer.h"

static const char usage[] =
    "usage: panorama [--molecule FILE] [--width PIXELS] [--save FILE]\n"
    "       panorama PICTURE\n"
    "Shows the view from the middle of a molecule, or a PNG or JPEG that has the left eye over\n"
    "the right. Drag to look around.\n"
    "  --molecule FILE  an XYZ or PDB file, in place of C60\n"
    "  --width PIXELS   an even number up to 8192; the default is 2048\n"
    "  --save FILE      write a .png, .jpg or .vr.jpg, and open no window\n";

static void give_up(const char* subject, const char* reason) {
    fprintf(stderr, "panorama: %s%s%s\n", subject, *subject ? ": " : "", reason);
    exit(EXIT_FAILURE);
}

static void check(StereoshimStatus status) {
    if (status != STEREOSHIM_OK) give_up("", stereoshim_last_error());
}

static void draw_scene(const double projection[16], void* list) {
    (void)projection; /* It is loaded already. */
    glCallList(*(GLuint*)list);
}

static int show_progress(double done, void* list) {
    (void)list;
    fprintf(stderr, "\r[%-40.*s] %3.0f%%%s", (int)(40 * done),
            "########################################", 100 * done, done < 1 ? "" : "\n");
    return 0;
}

static void render(const Molecule* molecule, StereoshimPicture eyes[2]) {
    const float just_overhead[4] = {0, 0.8F, 0, 1}, warm[4] = {1.6F, 1.4F, 1.1F, 1};
    glLightfv(GL_LIGHT0, GL_POSITION, just_overhead);
    glLightfv(GL_LIGHT0, GL_DIFFUSE, warm);
    glClearColor(0.02F, 0.03F, 0.08F, 1);
    draw_balls_and_sticks(molecule); /* It makes a list of its own the first time. */
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    draw_balls_and_sticks(molecule);
    glEndList();

    const StereoshimScene scene = {.size = sizeof scene,
                                   .separation = 0.1, /* In angstroms. */
                                   .z_near = 0.3,
                                   .z_far = molecule->radius + 1,
                                   .draw = draw_scene,
                                   .progress = show_progress,
                                   .user = &list};
    check(stereoshim_render_panorama(&scene, &eyes[0], &eyes[1]));
}

static void make(const char* path, int width, const char* destination, StereoshimPicture eyes[2]) {
    Molecule molecule;
    if (!(path ? molecule_read(&molecule, path)
               : molecule_parse(&molecule, fullerene, strlen(fullerene)))) {
        give_up(path ? path : "C60", molecule.error);
    }
    for (int eye = 0; eye < 2; ++eye)
        check(stereoshim_create_picture(width, width / 2, &eyes[eye]));
    StereoshimOffscreen* offscreen = NULL;
    if (destination) {
        check(stereoshim_check_panorama_path(destination));
        check(stereoshim_create_offscreen(1, 1, 0, &offscreen));
    } else {
        window_open("panorama", 800, 600, WINDOW_STEREO);
    }
    render(&molecule, eyes);
    if (destination) check(stereoshim_save_panorama(destination, &eyes[0], &eyes[1]));
    stereoshim_destroy_offscreen(offscreen);
    molecule_free(&molecule);
}

static void load(const char* path, StereoshimPicture eyes[2]) {
    check(stereoshim_load_picture(path, &eyes[0]));
    if (eyes[0].height < 2) give_up(path, "one row cannot hold two eyes");
    eyes[1] = eyes[0];
    eyes[0].height = eyes[1].height = eyes[0].height / 2;
    eyes[1].pixels += (size_t)eyes[0].stride * eyes[0].height;
    window_open("panorama", 800, 600, WINDOW_STEREO);
}

int main(int argc, char** argv) {
    static StereoshimPicture eyes[2];
    const char *picture = NULL, *molecule = NULL, *destination = NULL;
    int width = 2048;
    for (char** word = argv + 1; word < argv + argc; ++word) {
        char extra = 0;
        if (!strcmp(*word, "--molecule") && word[1]) {
            molecule = *++word;
        } else if (!strcmp(*word, "--save") && word[1]) {
            destination = *++word;
        } else if (!strcmp(*word, "--width") && word[1]) {
            if (sscanf(*++word, "%5d%c", &width, &extra) != 1 || width < 2 || width % 2 ||
                width > STEREOSHIM_WIDEST_PANORAMA) {
                return explain_usage(usage, *word);
            }
        } else if (**word != '-' && argc == 2) {
            picture = *word;
        } else {
            return explain_usage(usage, *word);
        }
    }
    if (picture) {
        load(picture, eyes);
    } else {
        make(molecule, width, destination, eyes);
    }
    if (!destination && !view_panorama(eyes)) give_up("", "it is too large for the driver");
    return 0;
}
