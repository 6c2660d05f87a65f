# An old makefile, and what stereoshim adds to it. docs/relinking.md goes through it.
CFLAGS = -O
LIBS = -lglut -lGLU -lGL -lm

LIBS += $(shell pkg-config --libs stereoshim-gl)

ring: ring.c
	$(CC) $(CFLAGS) -o ring ring.c $(LIBS)

check: ring
	stereoshim run --offscreen --snapshot ring.png -- ./ring
	stereoshim check ring.png

.PHONY: check
