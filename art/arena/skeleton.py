"""The undead monster: a horned skull, long arms and a scrap of shroud."""

from math import cos, radians, sin

import bpy

import meshes
from palette import Colour
from rig import Proportions, Rig, humanoid
from shapes import Ring, Shape, blend
from space import SIDES, at

RIG: Rig = humanoid(
    Proportions(
        ankle_height=0.1,
        shin=0.22,
        thigh=0.24,
        hip_offset=0.11,
        hips=0.13,
        spine=0.16,
        chest=0.29,
        head=0.38,
        shoulder_offset=0.25,
        upper_arm=0.31,
        forearm=0.29,
        hand=0.17,
    )
)


def add_skeleton(armature: bpy.types.Object) -> None:
    shape = Shape()
    _trunk(shape)
    _skull(shape)
    for side in SIDES:
        _arm(shape, side)
        _leg(shape, side)
    model = meshes.add_skinned("skeleton", shape, armature)
    meshes.paint_by_vertex(model, shape)
    model.data.materials.append(meshes.plain_material("bone", roughness=0.85))
    eyes = meshes.plain_material("eyes", colour=(0, 0, 0), glow=Colour.SOULFIRE.linear)
    meshes.paint_by_material(model, shape, {Colour.SOULFIRE: eyes})


def _trunk(shape: Shape) -> None:
    hips = shape.on(at((0, 0, 0)), "hips")
    hips.loft(
        Colour.SHROUD,
        8,
        [
            Ring(0.5, 0.2, 0.135),
            Ring(0.61, 0.175, 0.118, Colour.DARK_LEATHER),
            Ring(0.66, 0.175, 0.118),
        ],
    )
    for facing, x, length in [
        (0, 0.03, 0.3),
        (0, -0.06, 0.22),
        (180, 0.05, 0.24),
        (180, -0.04, 0.33),
    ]:
        rag = hips.moved(at((0, 0.6, 0), (0, facing, 0)) @ at((x, 0, 0.095), (166, 0, 0)))
        rag.loft(
            Colour.SHROUD, 4, [Ring(0, 0.06, 0.015), Ring(0.14, 0.07, 0.02), Ring(length, 0, 0)]
        )
    hips.gem(Colour.RUST, (0, 0.635, 0.118), (0.05, 0.05, 0.03))

    chest = shape.on(at((0, 0, 0)), "chest")
    chest.loft(
        Colour.OLD_BONE,
        5,
        [
            Ring(0.65, 0.055, 0.055, z=-0.02, weights={"hips": 1}),
            Ring(0.71, 0.035, 0.035, z=-0.03, weights=blend("hips", "spine", 0.7)),
            Ring(0.82, 0.05, 0.05, z=-0.08, weights=blend("spine", "chest")),
            Ring(1.02, 0.05, 0.05, z=-0.125),
            Ring(1.2, 0.04, 0.04, weights=blend("chest", "head", 0.8)),
        ],
    )
    # A dark core makes the ribs stand out on any floor.
    chest.loft(
        Colour.SHADOW, 6, [Ring(0.8, 0.09, 0.06), Ring(0.98, 0.16, 0.1), Ring(1.06, 0.12, 0.07)]
    )
    for height, width in [(0.83, 0.14), (0.915, 0.18), (1, 0.195)]:
        angles = [radians(degrees) for degrees in (14, 62, 118, 180, 242, 298, 346)]
        rib = [
            ((width * sin(a), height - 0.025 * cos(a), 0.72 * width * cos(a)), 0.032)
            for a in angles
        ]
        chest.tube(Colour.BONE, 3, rib, normal=(0, 1, 0))
    chest.gem(Colour.BONE, (0, 0.94, 0.135), (0.045, 0.13, 0.03))
    collar = [((-0.25, 1.05, 0), 0.035), ((0, 1.07, 0.06), 0.04), ((0.25, 1.05, 0), 0.035)]
    chest.tube(Colour.BONE, 4, collar, normal=(0, 1, 0))


def _skull(shape: Shape) -> None:
    # Tipped back, so that the eyes show from above.
    head = shape.on(RIG["head"].rest @ at((0, -0.005, 0.06), (-14, 0, 0)), "head")
    head.loft(
        Colour.OLD_BONE,
        10,
        [
            Ring(0.075, 0.11, 0.125, Colour.BONE, 0.05),
            Ring(0.13, 0.17, 0.175, z=0.01),
            Ring(0.26, 0.19, 0.195),
            Ring(0.345, 0.15, 0.16, z=-0.01),
            Ring(0.39, 0.07, 0.08, z=-0.015),
        ],
    )
    head.loft(
        Colour.BONE,
        6,
        [
            Ring(-0.025, 0.08, 0.085, z=0.085),
            Ring(0.025, 0.115, 0.12, Colour.SHADOW, 0.06),
            Ring(0.08, 0.085, 0.09, z=0.05),
        ],
    )
    head.gem(Colour.SHADOW, (0, 0.135, 0.18), (0.026, 0.035, 0.018), 3)
    for x, z in [(-0.062, 0.143), (-0.022, 0.165), (0.022, 0.165), (0.062, 0.143)]:
        tooth = head.moved(at((x, 0, z)))
        tooth.loft(Colour.CREAM, 3, [Ring(0.025, 0, 0), Ring(0.085, 0.024, 0.016)])
    for sign in SIDES.values():
        eye = head.moved(at((sign * 0.083, 0.205, 0.165), (0, sign * 27, 0)))
        eye.gem(Colour.SHADOW, (0, 0, 0.008), (0.066, 0.062, 0.012), 6)
        eye.gem(Colour.SOULFIRE, (0, -0.004, 0.02), (0.032, 0.032, 0.02), 6)
        brow = eye.moved(at((0, 0.052, 0.005), (0, 0, sign * 18)))
        brow.box(Colour.BONE, (0, 0, 0), (0.14, 0.035, 0.05))
        horn = [
            ((sign * 0.13, 0.29, 0), 0.055),
            ((sign * 0.25, 0.33, 0), 0.042),
            ((sign * 0.28, 0.469, 0.04), 0),
        ]
        head.tube(Colour.DARK_LEATHER, 5, horn, normal=(0, 0, 1))


def _long_bone(shape: Shape, name: str, radius: float) -> None:
    bone = RIG[name]
    knob = radius * 1.8
    shape.on(bone.rest, name).loft(
        Colour.OLD_BONE,
        5,
        [
            Ring(-0.02, knob * 0.8, knob * 0.8, Colour.BONE),
            Ring(bone.length * 0.25, radius, radius),
            Ring(bone.length * 0.68, radius, radius),
            Ring(bone.length - 0.03, knob, knob, Colour.OLD_BONE),
            Ring(bone.length + 0.03, 0, 0),
        ],
    )


def _arm(shape: Shape, side: str) -> None:
    upper_arm, hand = f"upper_arm.{side}", f"hand.{side}"
    sign = SIDES[side]
    _long_bone(shape, upper_arm, 0.035)
    _long_bone(shape, f"forearm.{side}", 0.033)
    palm = shape.on(RIG[hand].rest, hand)
    palm.box(Colour.BONE, (-sign * 0.02, 0.05, 0), (0.045, 0.1, 0.115))
    for z in (-0.042, 0, 0.042):
        claw = [
            ((-sign * 0.02, 0.09, z), 0.024),
            ((0, 0.155, z * 1.3), 0.024),
            ((sign * 0.07, 0.18, z * 1.4), 0),
        ]
        palm.tube(Colour.BONE, 3, claw, normal=(0, 0, 1))
    if side == "l":
        shoulder = at(RIG[upper_arm].rest.translation, (0, 0, -30))
        shape.on(shoulder, blend("chest", upper_arm)).loft(
            Colour.RUST,
            6,
            [
                Ring(-0.02, 0.135, 0.14),
                Ring(0.06, 0.105, 0.11),
                Ring(0.095, 0.035, 0.035, Colour.MAIL),
                Ring(0.19, 0, 0),
            ],
        )


def _leg(shape: Shape, side: str) -> None:
    foot = f"foot.{side}"
    _long_bone(shape, f"thigh.{side}", 0.038)
    _long_bone(shape, f"shin.{side}", 0.035)
    shape.on(at((RIG[foot].rest.translation.x, 0, 0)), foot).stack(
        [
            (
                Colour.BONE,
                [(-half, 0, z), (half, 0, z), (half * 0.7, top, z), (-half * 0.7, top, z)],
            )
            for z, half, top in [(-0.06, 0.04, 0.07), (0.03, 0.055, 0.095), (0.19, 0.078, 0.03)]
        ]
    )
