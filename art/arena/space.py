"""The space that the art is written in: glTF's, with +X to the left, +Y up and +Z forward."""

from math import radians

from mathutils import Euler, Matrix, Vector

Vec3 = tuple[float, float, float]

TO_BLENDER = Matrix.Rotation(radians(90), 4, "X")
SIDES = {"l": 1, "r": -1}


def turn(degrees: Vec3) -> Matrix:
    """Pitch forward, yaw to the left and roll to the right."""
    return Euler([radians(angle) for angle in degrees], "ZXY").to_matrix().to_4x4()


def at(position: Vec3, degrees: Vec3 = (0, 0, 0)) -> Matrix:
    return Matrix.Translation(position) @ turn(degrees)


def aim(origin: Vector, along: Vector, front: Vector) -> Matrix:
    """A frame with +Y exactly `along`, and +Z as near to `front` as that allows."""
    y = Vector(along).normalized()
    x = y.cross(Vector(front)).normalized()
    return Matrix.Translation(origin) @ Matrix((x, y, x.cross(y))).transposed().to_4x4()
