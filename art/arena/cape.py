"""The knight's cape, and its `billow` shape key."""

from itertools import pairwise
from math import cos, pi, sin

import bpy
from mathutils import Vector

import meshes
from palette import Colour
from shapes import Shape, Weights, blend
from space import TO_BLENDER

COLUMNS = 9
# How far down the cape each row of vertices is.
ROWS = (0, 0.12, 0.32, 0.54, 0.75, 0.93, 1)
THICKNESS = 0.02


def add_cape(armature: bpy.types.Object, material: bpy.types.Material) -> bpy.types.Key:
    hanging = _cape(billow=0)
    model = meshes.add_skinned("cape", hanging, armature)
    meshes.paint_by_swatch(model, hanging, material)
    model.shape_key_add(name="Basis")
    key = model.shape_key_add(name="billow")
    for point, position in zip(key.data, _cape(billow=1).positions, strict=True):
        point.co = TO_BLENDER @ position
    return model.data.shape_keys


def _cape(billow: float) -> Shape:
    """A thin solid, so that it needs no two-sided material."""
    shape = Shape()
    across = [2 * column / (COLUMNS - 1) - 1 for column in range(COLUMNS)]
    lining = Vector((0, -billow * 0.7, 1)).normalized() * THICKNESS
    loops = []
    for down in ROWS:
        outside = [_point(x, down, billow) for x in across]
        inside = [point + lining for point in reversed(outside)]
        loops.append([shape.add_vertex(point, _weights(down)) for point in outside + inside])
    for upper, lower in pairwise(loops):
        outer_colour = Colour.GOLD if lower is loops[-1] else Colour.CRIMSON
        shape.bridge(upper, lower, [outer_colour] * (COLUMNS - 1) + [Colour.WINE] * (COLUMNS + 1))
    for edge in (loops[0], loops[-1]):
        for column in range(COLUMNS - 1):
            corners = [edge[column], edge[column + 1], edge[-column - 2], edge[-column - 1]]
            shape.add_face(corners, Colour.WINE)
    return shape


def _point(across: float, down: float, billow: float) -> Vector:
    pleat = cos(across * pi * 4) * 0.026 * down
    hanging = Vector(
        (
            across * (0.17 + 0.19 * down**0.7),
            1.22 - 0.8 * down + 0.05 * down * across**2,
            -0.18 - 0.19 * down**0.55 + (0.07 + 0.04 * down) * across**2 - pleat,
        )
    )
    ripple = 0.045 * down * sin(down * 7 + across * 2)
    lift = Vector((across * 0.06 * down, 0.36 * down**1.6 + ripple, -0.38 * down**1.2))
    return hanging + lift * billow


def _weights(down: float) -> Weights:
    return blend("chest", "hips", 0.6 * down) if down else {"chest": 1}
