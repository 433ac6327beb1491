"""Closed, coloured and weighted solids, which add up to a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from mathutils import Matrix, Vector

from palette import Colour
from space import Vec3, aim

Weights = Mapping[str, float]


class Ring(NamedTuple):
    """A cross-section. Its `colour` holds until another ring's; `front` paints one band's front."""

    y: float
    half_width: float
    half_depth: float
    colour: Colour | None = None
    z: float = 0
    weights: Weights | None = None
    front: Colour | None = None


def blend(first: str, second: str, share_of_second: float = 0.5) -> Weights:
    return {first: 1 - share_of_second, second: share_of_second}


@dataclass
class Shape:
    positions: list[Vector] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    faces: list[tuple[list[int], Colour]] = field(default_factory=list)

    def add_vertex(self, position: Vector, weights: Weights) -> int:
        self.positions.append(position)
        self.weights.append(weights)
        return len(self.positions) - 1

    def add_face(self, corners: Sequence[int], colour: Colour) -> None:
        distinct = list(dict.fromkeys(corners))
        if len(distinct) >= 3:
            self.faces.append((distinct, colour))

    def bridge(self, lower: Sequence[int], upper: Sequence[int], colours: Sequence[Colour]) -> None:
        for side, colour in enumerate(colours):
            following = (side + 1) % len(lower)
            self.add_face([lower[side], lower[following], upper[following], upper[side]], colour)

    def on(self, frame: Matrix, bones: str | Weights | None = None) -> "Part":
        return Part(self, frame, {bones: 1} if isinstance(bones, str) else bones or {})


@dataclass(frozen=True)
class Part:
    """Adds solids to a shape, in one frame and with weights that a ring may override."""

    shape: Shape
    frame: Matrix
    weights: Weights

    def moved(self, offset: Matrix) -> "Part":
        return Part(self.shape, self.frame @ offset, self.weights)

    def loft(self, colour: Colour, sides: int, rings: Sequence[Ring]) -> None:
        """A solid round +Y, with an edge facing +Z."""
        loops = [self._ring_loop(ring, sides) for ring in rings]
        self.shape.add_face(loops[0], colour)
        for ring, (lower, upper) in zip(rings, pairwise(loops), strict=False):
            colour = ring.colour or colour
            colours = [
                ring.front if ring.front and cos(tau * (side + 0.5) / sides) > 0.6 else colour
                for side in range(sides)
            ]
            self.shape.bridge(lower, upper, colours)
        self.shape.add_face(loops[-1], colour)

    def stack(self, layers: Sequence[tuple[Colour, Sequence[Vec3]]]) -> None:
        """A solid through outlines of equal length, each colouring the surface that follows it."""
        loops = [self._loop(outline) for _, outline in layers]
        self.shape.add_face(loops[0], layers[0][0])
        for (colour, _), (lower, upper) in zip(layers, pairwise(loops), strict=False):
            self.shape.bridge(lower, upper, [colour] * len(lower))
        self.shape.add_face(loops[-1], layers[-1][0])

    def box(self, colour: Colour, centre: Vec3, size: Vec3) -> None:
        x, y, z = centre
        width, height, depth = (length / 2 for length in size)
        corners = [(-width, -depth), (width, -depth), (width, depth), (-width, depth)]
        self.stack(
            [
                (colour, [(x + across, level, z + ahead) for across, ahead in corners])
                for level in (y - height, y + height)
            ]
        )

    def gem(self, colour: Colour, centre: Vec3, radii: Vec3, sides: int = 4) -> None:
        """Two pyramids base to base, pointing along Z."""
        x, y, z = centre
        width, height, depth = radii
        angles = [tau * side / sides for side in range(sides)]
        girdle = self._loop([(x + width * sin(a), y + height * cos(a), z) for a in angles])
        for tip in self._loop([(x, y, z - depth), (x, y, z + depth)]):
            self.shape.bridge(girdle, [tip] * sides, [colour] * sides)

    def tube(
        self,
        colour: Colour,
        sides: int,
        path: Sequence[tuple[Vec3, float]],
        normal: Vec3 = (1, 0, 0),
        flatten: float = 1,
    ) -> None:
        """A solid along points with radii, which lie roughly in the plane of `normal`."""
        points = [Vector(point) for point, _ in path]
        loops = []
        for index, (_, radius) in enumerate(path):
            tangent = points[min(index + 1, len(path) - 1)] - points[max(index - 1, 0)]
            section = self.moved(aim(points[index], tangent, normal))
            loops.append(section._ring_loop(Ring(0, radius, radius * flatten), sides))
        self.shape.add_face(loops[0], colour)
        for lower, upper in pairwise(loops):
            self.shape.bridge(lower, upper, [colour] * sides)
        self.shape.add_face(loops[-1], colour)

    def _loop(self, points: Sequence[Vec3], weights: Weights | None = None) -> list[int]:
        return [
            self.shape.add_vertex(self.frame @ Vector(point), weights or self.weights)
            for point in points
        ]

    def _ring_loop(self, ring: Ring, sides: int) -> list[int]:
        if ring.half_width == 0:
            return self._loop([(0, ring.y, ring.z)], ring.weights) * sides
        angles = [tau * side / sides for side in range(sides)]
        return self._loop(
            [(ring.half_width * sin(a), ring.y, ring.z + ring.half_depth * cos(a)) for a in angles],
            ring.weights,
        )
