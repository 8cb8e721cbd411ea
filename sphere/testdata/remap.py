"""Times OpenCV's remap on the views of BenchmarkView1080pOf8KSphere, with maps made beforehand.

The arguments are the pitch and the headings, in degrees. For each line read, it draws all
of the views in the way that proved fastest, and prints the nanoseconds that one took.
"""
import sys
import time

import cv2
import numpy as np

pitch, *headings = np.radians([float(a) for a in sys.argv[1:]])
x, z = np.meshgrid(np.arange(1920) - 959.5, 539.5 - np.arange(1080))
y, z = 960 * np.cos(pitch) - z * np.sin(pitch), 960 * np.sin(pitch) + z * np.cos(pitch)
v = (4096 * (0.5 - np.arctan2(z, np.hypot(x, y)) / np.pi) - 0.5).astype(np.float32)
floats = [((8192 * (0.5 + (np.arctan2(x, y) + h) / 2 / np.pi) % 8192 - 0.5).astype(np.float32), v) for h in headings]
fixed = [cv2.convertMaps(u, v, cv2.CV_16SC2) for u, v in floats]


def lap(source, view, maps):
    start = time.perf_counter_ns()
    for first, second in maps:
        cv2.remap(source, first, second, cv2.INTER_LINEAR, view, cv2.BORDER_WRAP)
    return (time.perf_counter_ns() - start) // len(maps)


spheres = [np.random.default_rng(1).integers(0, 256, (4096, 8192, channels), np.uint8) for channels in (3, 4)]
ways = [(source, np.zeros((1080, 1920, source.shape[2]), np.uint8), maps) for source in spheres for maps in (floats, fixed)]
fastest = min(ways, key=lambda way: min(lap(*way) for _ in range(3)))
for _ in sys.stdin:
    print(lap(*fastest), flush=True)
