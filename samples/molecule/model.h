/* Draws a molecule in angstroms, about the origin. */
#ifndef SAMPLES_MOLECULE_MODEL_H
#define SAMPLES_MOLECULE_MODEL_H

#include "reader.h"

/* Also turns on the depth test and a light. */
void draw_balls_and_sticks(const Molecule* molecule);

/* Translucent, so it comes after all that is opaque. */
void draw_surface(const Molecule* molecule);

#endif
