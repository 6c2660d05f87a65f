#include <stdio.h>
#include <string.h>

#include "window.h"

int explain_usage(const char* usage, const char* argument) {
    if (!strcmp(argument, "--help")) {
        fputs(usage, stdout);
        return 0;
    }
    fprintf(stderr, "cannot use '%s'\n%s", argument, usage);
    return 2;
}
