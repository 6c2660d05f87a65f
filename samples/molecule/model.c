#include "model.h"

#include <math.h>

#include "../common/window.h"

#include <GL/glu.h>

static void draw_ball(const Atom* atom, float radius) {
    static GLuint unit_sphere;
    if (!unit_sphere) {
        GLUquadric* quadric = gluNewQuadric();
        unit_sphere = glGenLists(1);
        glNewList(unit_sphere, GL_COMPILE);
        gluSphere(quadric, 1, 24, 12);
        glEndList();
        gluDeleteQuadric(quadric);
    }
    glPushMatrix();
    glTranslatef(atom->position[0], atom->position[1], atom->position[2]);
    glScalef(radius, radius, radius);
    glCallList(unit_sphere);
    glPopMatrix();
}

/* The half of a bond that has the colour of `from`. */
static void draw_half_stick(GLUquadric* quadric, const Atom* from, const Atom* to) {
    const float degrees = 57.29578F;
    const float x = to->position[0] - from->position[0], y = to->position[1] - from->position[1],
                z = to->position[2] - from->position[2];
    glColor3fv(from->element->color);
    glPushMatrix();
    glTranslatef(from->position[0], from->position[1], from->position[2]);
    glRotatef(atan2f(y, x) * degrees, 0, 0, 1);
    glRotatef(atan2f(hypotf(x, y), z) * degrees, 0, 1, 0);
    gluCylinder(quadric, 0.1, 0.1, hypotf(hypotf(x, y), z) / 2, 10, 1);
    glPopMatrix();
}

void draw_balls_and_sticks(const Molecule* molecule) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);

    const Atom* atoms = molecule->atoms;
    for (const Atom* atom = atoms; atom < atoms + molecule->atom_count; ++atom) {
        glColor3fv(atom->element->color);
        draw_ball(atom, 0.15F + 0.3F * atom->element->bond_radius);
    }
    GLUquadric* quadric = gluNewQuadric();
    for (const Bond* bond = molecule->bonds; bond < molecule->bonds + molecule->bond_count;
         ++bond) {
        draw_half_stick(quadric, &atoms[bond->first], &atoms[bond->second]);
        draw_half_stick(quadric, &atoms[bond->second], &atoms[bond->first]);
    }
    gluDeleteQuadric(quadric);
}

void draw_surface(const Molecule* molecule) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glColor4f(0.5F, 0.8F, 1, 0.15F);
    const Atom* atoms = molecule->atoms;
    for (const Atom* atom = atoms; atom < atoms + molecule->atom_count; ++atom) {
        draw_ball(atom, atom->element->bond_radius + 0.9F); /* About van der Waals' radius. */
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
