/* Draws through GLUT alone, and prints the colour that reaches the screen. */
#include <GL/glut.h>
#include <GL/glx.h>
#include <stdio.h>
#include <stdlib.h>

static void display(void) {
    glDrawBuffer(GL_BACK_LEFT);
    glColor3f(1, 0, 0);
    glutSolidTeapot(0.5);
    glDrawBuffer(GL_BACK_RIGHT);
    glColor3f(0, 1, 0);
    glutSolidTeapot(0.5);
    glutSwapBuffers();
    glFinish();

    XImage* middle = XGetImage(glXGetCurrentDisplay(), glXGetCurrentDrawable(), 150, 150, 1, 1,
                               AllPlanes, ZPixmap);
    printf("%06lx\n", XGetPixel(middle, 0, 0) & 0xffffff);
    exit(0);
}

int main(int argc, char** argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_STEREO);
    glutCreateWindow("teapot");
    glutDisplayFunc(display);
    glutMainLoop();
}
