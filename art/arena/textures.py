"""Tileable textures from fixed seeds. Images are rows of sRGB in 0..1, top row first."""

import struct
import zlib
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from palette import SWATCHES_PER_ROW, Colour, swatch_cell

Image = NDArray[np.float64]

STONE_SIZE = 256
GRASS_SIZE = 128
SWATCH_SIZE = 8
# The top of each course of stones, then the joints along it. The last stone wraps round.
COURSES = {
    0: (0, 92, 156),
    68: (44, 122, 214),
    124: (14, 78, 178),
    200: (52, 136, 220),
}


def swatches() -> Image:
    cells = np.zeros((SWATCHES_PER_ROW, SWATCHES_PER_ROW, 3))
    for colour in Colour:
        cells[swatch_cell(colour)] = colour.srgb
    return cells.repeat(SWATCH_SIZE, axis=0).repeat(SWATCH_SIZE, axis=1)


def stone() -> tuple[Image, Image]:
    """Flagstones: their colour, and their tangent-space normals with green up."""
    size = STONE_SIZE
    # Unlike the newer generators, RandomState gives the same numbers in every numpy.
    random = np.random.RandomState(7)
    rows, columns = np.indices((size, size))
    x = columns + 0.5 + _noise(random, size, 7) * 0.7
    y = rows + 0.5 + _noise(random, size, 7) * 0.7
    chips = np.maximum(_noise(random, size, 3.5) - 1.1, 0) * 2
    height = np.zeros((size, size))
    colour = np.zeros((size, size, 3)) + Colour.MORTAR.srgb
    for top, bottom in pairwise([*COURSES, size]):
        joints = COURSES[top]
        for left, right in pairwise([*joints, joints[0] + size]):
            across = (x - (left + right) / 2 + size / 2) % size - size / 2
            down = (y - (top + bottom) / 2 + size / 2) % size - size / 2
            rounding = random.uniform(6, 12)
            beyond_x = np.maximum(np.abs(across) - (right - left) / 2 + rounding, 0)
            beyond_y = np.maximum(np.abs(down) - (bottom - top) / 2 + rounding, 0)
            inset = rounding - np.hypot(beyond_x, beyond_y) - 1.2
            bevel = _smoothstep((inset - chips) / 4.5)
            tilt = across * random.uniform(-0.03, 0.03) + down * random.uniform(-0.03, 0.03)
            height += bevel * (3 + tilt)
            tint = _mix(Colour.SANDSTONE, Colour.GREYSTONE, np.array(random.uniform()))
            shade = random.uniform(0.94, 1.05) * (0.88 + 0.12 * bevel)
            colour += (tint * shade[..., None] - colour) * _smoothstep(inset / 1.5)[..., None]

    flakes = _smoothstep(_noise(random, size, 8) * 2.5 + _noise(random, size, 2) * 0.5)
    colour *= (0.98 + 0.035 * flakes + 0.014 * _noise(random, size, 14))[..., None]
    return colour, _normals(height + 0.4 * flakes)


def grass() -> Image:
    size = GRASS_SIZE
    random = np.random.RandomState(11)
    patches = 0.5 + 0.05 * _noise(random, size, 6) + 0.11 * _noise(random, size, 2)
    blades = np.zeros((size, size))
    for _ in range(520):
        row, column = random.uniform(0, size, 2)
        angle, strength = random.uniform(0, np.pi), random.uniform(-0.045, 0.06)
        for step in range(5):
            spot = int(row + step * np.sin(angle)) % size, int(column + step * np.cos(angle)) % size
            blades[spot] = strength
    return _mix(Colour.GRASS, Colour.DRY_GRASS, patches) * (1 + blades[..., None])


def png(image: Image) -> bytes:
    """Encoded here, since Blender would apply colour management and compress less."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    height, width, _ = image.shape
    pixels = np.rint(image.clip(0, 1) * 255).astype(np.uint8)
    from_left = np.diff(pixels, axis=1, prepend=np.uint8(0))
    scanlines = b"".join(b"\x01" + row.tobytes() for row in from_left)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(scanlines, 9))
        + chunk(b"IEND", b"")
    )


def _noise(random: np.random.RandomState, size: int, blur: float) -> Image:
    """Noise of unit deviation. Blurring in the frequency domain makes it tile."""
    frequencies = np.fft.fftfreq(size)
    kernel = np.exp(-2 * (np.pi * blur) ** 2 * np.add.outer(frequencies**2, frequencies**2))
    field = np.fft.ifft2(np.fft.fft2(random.standard_normal((size, size))) * kernel).real
    return np.asarray((field - field.mean()) / field.std())


def _normals(height: Image) -> Image:
    rightward = (np.roll(height, -1, axis=1) - np.roll(height, 1, axis=1)) / 2
    upward = (np.roll(height, 1, axis=0) - np.roll(height, -1, axis=0)) / 2
    normals = np.stack([-rightward, -upward, np.ones_like(height)], axis=-1)
    return np.asarray(normals / np.linalg.norm(normals, axis=-1, keepdims=True) / 2 + 0.5)


def _mix(first: Colour, second: Colour, share: Image) -> Image:
    return np.asarray(first.srgb + np.subtract(second.srgb, first.srgb) * share[..., None])


def _smoothstep(value: Image) -> Image:
    t = value.clip(0, 1)
    return np.asarray(t * t * (3 - 2 * t))
