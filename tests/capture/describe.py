"""Prints what Pillow sees in each frame of a file: its size, and the colours of its corners."""

import sys

from PIL import Image, ImageSequence

with Image.open(sys.argv[1]) as file:
    file.verify()
with Image.open(sys.argv[1]) as file:
    for frame in ImageSequence.Iterator(file):
        width, height = frame.size
        corners = [frame.getpixel((x, y)) for y in (0, height - 1) for x in (0, width - 1)]
        colors = ["".join(name for name, level in zip("rgb", rgb) if level > 240) or "-"
                  for rgb in corners]
        print(file.format, frame.mode, f"{width}x{height}", *colors)
