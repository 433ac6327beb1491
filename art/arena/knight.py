"""The hero: plate armour under a blue surcoat, with a plume, a shield and a cape."""

import bpy

import cape
import meshes
import textures
from palette import Colour
from rig import Proportions, Rig, humanoid
from shapes import Ring, Shape, blend
from space import SIDES, Vec3, at

RIG: Rig = humanoid(
    Proportions(
        ankle_height=0.12,
        shin=0.27,
        thigh=0.29,
        hip_offset=0.125,
        hips=0.13,
        spine=0.15,
        chest=0.27,
        head=0.4,
        shoulder_offset=0.28,
        upper_arm=0.25,
        forearm=0.22,
        hand=0.15,
    )
)
# On the back of the hand, with its top toward the thumb.
SHIELD_IN_HAND = at((-0.115, -0.02, 0), (90, 0, 0)) @ at((0, 0, 0), (0, -90, 0))


def add_knight(armature: bpy.types.Object) -> bpy.types.Key:
    """Adds the body, the shield and the cape, and returns the cape's shape keys."""
    material = meshes.textured_material("knight", textures.png(textures.swatches()))
    body = Shape()
    _torso(body)
    _helmet(body)
    for side in SIDES:
        _arm(body, side)
        _leg(body, side)
    meshes.paint_by_swatch(meshes.add_skinned("knight", body, armature), body, material)

    shield = _shield()
    shield_model = meshes.add_object("shield", shield)
    meshes.paint_by_swatch(shield_model, shield, material)
    meshes.attach(shield_model, armature, "hand.l", SHIELD_IN_HAND)
    return cape.add_cape(armature, material)


def _torso(shape: Shape) -> None:
    hips = shape.on(at((0, 0, 0)), "hips")
    hips.loft(
        Colour.MAIL,
        12,
        [
            Ring(0.53, 0.285, 0.215, Colour.GOLD),
            Ring(0.57, 0.275, 0.207, Colour.BLUE),
            Ring(0.74, 0.22, 0.168),
        ],
    )
    # The hem goes with the thighs, or they would poke through it in a stride.
    for vertex, position in enumerate(shape.positions):
        if position.y < 0.6:
            left = min(max(0.5 + position.x * 3, 0), 1)
            shape.weights[vertex] = {
                "hips": 0.4,
                "thigh.l": 0.6 * left,
                "thigh.r": 0.6 * (1 - left),
            }
    waist = blend("hips", "spine")
    hips.loft(
        Colour.DARK_LEATHER, 12, [Ring(0.72, 0.235, 0.183), Ring(0.8, 0.228, 0.18, weights=waist)]
    )
    hips.box(Colour.GOLD, (0, 0.76, 0.18), (0.11, 0.1, 0.04))
    hips.moved(at((-0.2, 0.71, 0.11), (0, -55, 0))).box(
        Colour.LEATHER, (0, 0, 0), (0.11, 0.12, 0.09)
    )

    chest = shape.on(at((0, 0, 0)), "chest")
    chest.loft(
        Colour.BLUE,
        12,
        [
            Ring(0.79, 0.205, 0.16, weights=waist),
            Ring(0.89, 0.225, 0.175, Colour.GOLD, weights=blend("spine", "chest", 0.2)),
            Ring(0.915, 0.25, 0.195, Colour.STEEL, 0.005, blend("spine", "chest", 0.4)),
            Ring(1.05, 0.28, 0.22, z=0.02),
            Ring(1.16, 0.25, 0.18, z=0.01),
            Ring(1.22, 0.13, 0.11),
        ],
    )
    chest.gem(Colour.GOLD, (0, 1.05, 0.228), (0.07, 0.085, 0.04))
    chest.loft(
        Colour.CRIMSON,
        10,
        [
            Ring(1.16, 0.19, 0.2),
            Ring(1.21, 0.22, 0.215),
            Ring(1.28, 0.15, 0.15, weights=blend("chest", "head")),
        ],
    )


def _helmet(shape: Shape) -> None:
    head = shape.on(RIG["head"].rest, "head")
    head.loft(
        Colour.STEEL,
        12,
        [
            Ring(0.01, 0.17, 0.185, z=0.02),
            Ring(0.07, 0.205, 0.23, z=0.025),
            Ring(0.16, 0.205, 0.235, z=0.025),
            Ring(0.165, 0.2, 0.205, z=0.005, front=Colour.SHADOW),
            Ring(0.235, 0.2, 0.205, Colour.GOLD),
            Ring(0.235, 0.217, 0.228),
            Ring(0.28, 0.212, 0.222, Colour.BRIGHT_STEEL),
            Ring(0.285, 0.195, 0.203),
            Ring(0.36, 0.15, 0.16),
            Ring(0.405, 0.075, 0.08),
            Ring(0.415, 0, 0),
        ],
    )
    head.tube(
        Colour.GOLD,
        4,
        [
            ((0, 0.03, 0.225), 0.012),
            ((0, 0.08, 0.255), 0.024),
            ((0, 0.17, 0.25), 0.024),
            ((0, 0.29, 0.218), 0.028),
            ((0, 0.37, 0.16), 0.028),
            ((0, 0.42, 0.06), 0.04),
        ],
    )
    for sign in SIDES.values():
        cheek = head.moved(at((sign * 0.205, 0.2, 0), (0, sign * 90, 0)))
        cheek.gem(Colour.GOLD, (0, 0, 0), (0.06, 0.06, 0.035), 6)
    head.tube(
        Colour.FLAME,
        6,
        [
            ((0, 0.39, 0.07), 0.025),
            ((0, 0.47, 0.04), 0.06),
            ((0, 0.497, -0.07), 0.084),
            ((0, 0.465, -0.2), 0.088),
            ((0, 0.38, -0.3), 0.068),
            ((0, 0.28, -0.345), 0.04),
            ((0, 0.19, -0.41), 0),
        ],
        flatten=0.85,
    )
    for sign in SIDES.values():
        head.moved(at((0, 0, 0.04), (0, sign * 24, 0))).tube(
            Colour.CRIMSON,
            4,
            [
                ((0, 0.4, 0), 0.025),
                ((0, 0.45, -0.11), 0.06),
                ((0, 0.405, -0.24), 0.055),
                ((0, 0.28, -0.35), 0),
            ],
        )


def _arm(shape: Shape, side: str) -> None:
    upper_arm, forearm, hand = (f"{bone}.{side}" for bone in ("upper_arm", "forearm", "hand"))
    sign = SIDES[side]
    shape.on(RIG[upper_arm].rest, upper_arm).loft(
        Colour.MAIL,
        8,
        [
            Ring(-0.03, 0.08, 0.08, weights=blend("chest", upper_arm)),
            Ring(0.17, 0.078, 0.078, weights=blend(upper_arm, forearm, 0.1)),
            Ring(0.25, 0.075, 0.075, weights=blend(upper_arm, forearm)),
            Ring(0.33, 0.065, 0.065, weights={forearm: 1}),
        ],
    )
    shoulder = RIG[upper_arm].rest.translation
    pauldron = shape.on(
        at((shoulder.x + sign * 0.04, shoulder.y, 0), (0, 0, -sign * 32)),
        blend("chest", upper_arm, 0.55),
    )
    pauldron.loft(
        Colour.MAIL,
        10,
        [
            Ring(-0.05, 0.16, 0.168, Colour.GOLD),
            Ring(-0.01, 0.162, 0.17, Colour.BRIGHT_STEEL),
            Ring(0.065, 0.135, 0.142),
            Ring(0.115, 0.075, 0.079),
            Ring(0.13, 0, 0),
        ],
    )
    shape.on(RIG[forearm].rest, forearm).loft(
        Colour.MAIL,
        8,
        [
            Ring(0.05, 0.102, 0.102, Colour.GOLD),
            Ring(0.08, 0.098, 0.098, Colour.STEEL),
            Ring(0.22, 0.066, 0.066, weights=blend(forearm, hand, 0.3)),
        ],
    )
    fist = shape.on(RIG[hand].rest, hand)
    fist.loft(
        Colour.LEATHER,
        8,
        [
            Ring(-0.02, 0.055, 0.055, weights=blend(forearm, hand)),
            Ring(0.04, 0.078, 0.085),
            Ring(0.115, 0.078, 0.085),
            Ring(0.155, 0.048, 0.06),
        ],
    )
    fist.box(Colour.LEATHER, (sign * 0.045, 0.065, 0.06), (0.05, 0.08, 0.05))


def _leg(shape: Shape, side: str) -> None:
    thigh, shin, foot = (f"{bone}.{side}" for bone in ("thigh", "shin", "foot"))
    shape.on(RIG[thigh].rest, thigh).loft(
        Colour.MAIL,
        8,
        [
            Ring(0.03, 0.095, 0.1, weights=blend("hips", thigh, 0.7)),
            Ring(0.21, 0.095, 0.098, weights=blend(thigh, shin, 0.1)),
            Ring(0.29, 0.088, 0.09, weights=blend(thigh, shin)),
            Ring(0.35, 0.1, 0.102, Colour.STEEL, weights=blend(thigh, shin, 0.9)),
            Ring(0.44, 0.095, 0.095, weights={shin: 1}),
            Ring(0.57, 0.075, 0.078, weights=blend(shin, foot)),
        ],
    )
    shape.on(RIG[shin].rest, shin).gem(Colour.GOLD, (0, 0.02, 0.085), (0.07, 0.078, 0.045), 6)
    shape.on(at((RIG[foot].rest.translation.x, 0, 0)), foot).loft(
        Colour.DARK_LEATHER,
        8,
        [
            Ring(0, 0.108, 0.175, z=0.05),
            Ring(0.03, 0.11, 0.178, Colour.LEATHER, 0.05),
            Ring(0.1, 0.102, 0.158, z=0.045),
            Ring(0.16, 0.088, 0.095, weights=blend(foot, shin)),
        ],
    )


def _shield() -> Shape:
    right_half = [(0.12, 0.275), (0.225, 0.24), (0.23, 0.03), (0.2, -0.11), (0.125, -0.24)]
    outline = [(0, 0.3), *right_half, (0, -0.345), *[(-x, y) for x, y in reversed(right_half)]]

    def layer(colour: Colour, scale: float, z: float) -> tuple[Colour, list[Vec3]]:
        return colour, [(x * scale, y * scale, z) for x, y in outline]

    shape = Shape()
    board = shape.on(at((0, 0, 0)))
    board.stack(
        [
            layer(Colour.DARK_LEATHER, 0.96, -0.02),
            layer(Colour.GOLD, 1, -0.005),
            layer(Colour.GOLD, 0.97, 0.03),
            layer(Colour.GOLD, 0.85, 0.03),
            layer(Colour.BLUE, 0.83, 0.015),
        ]
    )
    board.gem(Colour.CREAM, (0, -0.005, 0.016), (0.055, 0.225, 0.022))
    board.gem(Colour.CREAM, (0, 0.03, 0.016), (0.165, 0.055, 0.022))
    board.gem(Colour.GOLD, (0, 0.03, 0.025), (0.062, 0.062, 0.04), 8)
    return shape
