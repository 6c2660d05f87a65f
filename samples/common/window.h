/* One OpenGL window that redraws on events, for X11 and Win32. It knows nothing of stereoshim. */
#ifndef SAMPLES_WINDOW_H
#define SAMPLES_WINDOW_H

#ifdef _WIN32
#include <windows.h>
#endif

#include <GL/gl.h>
#include <stddef.h>

enum { WINDOW_STEREO = 1, WINDOW_SINGLE_BUFFERED = 2 };

/* A key is one of these, or its character. */
enum { ARROW_LEFT = 256, ARROW_RIGHT, ARROW_UP, ARROW_DOWN };

typedef struct {
    void (*draw)(int width, int height);
    void (*key)(int key);              /* May be null. */
    void (*drag)(int right, int down); /* In pixels. May be null. */
} WindowHandlers;

/* Makes its context current. Ends the program with a message if it cannot. */
void window_open(const char* title, int width, int height, int flags);

/* Returns when the user closes the window or presses Escape. */
void window_run(WindowHandlers handlers);

/* Answers --help, or complains of any other argument. Returns the exit status. */
int explain_usage(const char* usage, const char* argument);

#endif
