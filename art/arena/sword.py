"""A broadsword: the grip at the origin, the blade along +Y and its edges toward +Z and -Z."""

import meshes
from palette import Colour
from shapes import Ring, Shape
from space import at


def add_sword() -> None:
    shape = Shape()
    sword = shape.on(at((0, 0, 0)))
    sword.loft(
        Colour.BRIGHT_STEEL,
        4,
        [
            Ring(0.12, 0.022, 0.062),
            Ring(0.22, 0.02, 0.052),
            Ring(0.7, 0.022, 0.075),
            Ring(0.88, 0, 0),
        ],
    )
    guard = [
        ((0, 0.175, -0.185), 0),
        ((0, 0.13, -0.14), 0.036),
        ((0, 0.115, -0.06), 0.026),
        ((0, 0.12, 0), 0.046),
        ((0, 0.115, 0.06), 0.026),
        ((0, 0.13, 0.14), 0.036),
        ((0, 0.175, 0.185), 0),
    ]
    sword.tube(Colour.GOLD, 4, guard)
    sword.loft(
        Colour.DARK_LEATHER,
        6,
        [Ring(-0.1, 0.022, 0.024), Ring(0, 0.027, 0.03), Ring(0.1, 0.022, 0.024)],
    )
    sword.loft(
        Colour.GOLD, 6, [Ring(-0.175, 0, 0), Ring(-0.13, 0.042, 0.048), Ring(-0.09, 0.022, 0.025)]
    )
    materials = {
        colour: meshes.plain_material(name, colour.linear, roughness)
        for name, colour, roughness in [
            ("steel", Colour.BRIGHT_STEEL, 0.35),
            ("gold", Colour.GOLD, 0.45),
            ("leather", Colour.DARK_LEATHER, 0.85),
        ]
    }
    meshes.paint_by_material(meshes.add_object("sword", shape), shape, materials)
