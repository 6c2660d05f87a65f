/* A ring of atoms in quad-buffered stereo, written as programs were in the nineties. It knows
   nothing of stereoshim. */
#include <GL/glut.h>

static void draw_ring(void) {
    int atom;
    glRotated(-60, 1, 0, 0);
    for (atom = 0; atom < 12; atom++) {
        glPushMatrix();
        glRotated(30 * atom, 0, 0, 1);
        glTranslated(2, 0, 0);
        glColor3d(atom % 3 == 0 ? 1 : 0.5, 0.5, atom % 3 == 1 ? 1 : 0.5);
        glutSolidSphere(0.4, 24, 16);
        glPopMatrix();
    }
}

static void draw_eye(GLenum buffer, double eye) {
    const double distance = 8;
    glDrawBuffer(buffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.4 - eye / distance, 0.4 - eye / distance, -0.3, 0.3, 1, 20);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(-eye, 0, -distance);
    draw_ring();
#ifdef PLANTED_BUG
    glDisable(GL_LIGHT0); /* As code that draws labels might, and forget to turn it on again. */
#endif
}

static void display(void) {
    glEnable(GL_LIGHT0);
    draw_eye(GL_BACK_LEFT, -0.2);
    draw_eye(GL_BACK_RIGHT, 0.2);
    glutSwapBuffers();
}

int main(int argc, char** argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH | GLUT_STEREO);
    glutInitWindowSize(640, 480);
    glutCreateWindow("ring");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_COLOR_MATERIAL);
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
