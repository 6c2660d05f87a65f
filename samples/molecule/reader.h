/* Reads XYZ, PDB and GRO files. It uses no OpenGL. */
#ifndef SAMPLES_MOLECULE_READER_H
#define SAMPLES_MOLECULE_READER_H

#include <stddef.h>

enum { MOST_ATOMS = 50000, MOST_MEGABYTES = 64 };

typedef struct {
    char symbol[3];
    float bond_radius; /* Covalent, in angstroms. */
    float color[3];
} Element;

typedef struct {
    const Element* element;
    float position[3]; /* From the middle of the molecule. */
} Atom;

typedef struct {
    int first, second;
} Bond;

typedef struct {
    Atom* atoms;
    Bond* bonds;
    int atom_count, bond_count;
    int unnamed_count; /* Of the atoms whose element is not known. They are grey. */
    float radius;      /* Of a sphere that holds it all. */
    char error[160];
} Molecule;

/* These take the first frame or model, and tell the formats apart by their content. On a failure
   they return 0, and leave only the error. */
int molecule_parse(Molecule* molecule, const char* text, size_t size);
int molecule_read(Molecule* molecule, const char* path);

void molecule_free(Molecule* molecule);

#endif
