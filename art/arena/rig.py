"""The humanoid rig. Builds differ in bone lengths only, so that they can share rotations."""

from dataclasses import dataclass
from math import cos, radians, sin

import bpy
from mathutils import Matrix, Vector

from space import SIDES, TO_BLENDER, Vec3, aim

UP = (0, 1, 0)
DOWN = (0, -1, 0)
FORWARD = (0, 0, 1)
ARM_SPREAD = radians(40)


@dataclass(frozen=True)
class Proportions:
    ankle_height: float
    shin: float
    thigh: float
    hip_offset: float
    hips: float
    spine: float
    chest: float
    head: float
    shoulder_offset: float
    upper_arm: float
    forearm: float
    hand: float


@dataclass(frozen=True)
class Bone:
    parent: str | None
    rest: Matrix
    length: float


Rig = dict[str, Bone]


def humanoid(size: Proportions) -> Rig:
    """Bones by name, parents first. +Y runs along a bone and +Z faces forward, or up on a foot."""
    rig: Rig = {}

    def chain(parent: str | None, start: Vec3, along: Vec3, lengths: dict[str, float]) -> None:
        head = Vector(start)
        for name, length in lengths.items():
            rig[name] = Bone(parent, aim(head, along, FORWARD), length)
            head = head + Vector(along) * length
            parent = name

    hip_height = size.ankle_height + size.shin + size.thigh
    trunk = {"hips": size.hips, "spine": size.spine, "chest": size.chest, "head": size.head}
    chain(None, (0, 0, 0), UP, {"root": 0.2})
    chain("root", (0, hip_height, 0), UP, trunk)
    shoulder_height = rig["head"].rest.translation.y - 0.1
    for side, sign in SIDES.items():
        arm = {"upper_arm": size.upper_arm, "forearm": size.forearm, "hand": size.hand}
        chain(
            "chest",
            (sign * size.shoulder_offset, shoulder_height, 0),
            (sign * sin(ARM_SPREAD), -cos(ARM_SPREAD), 0),
            {f"{name}.{side}": length for name, length in arm.items()},
        )
        x = sign * size.hip_offset
        leg = {f"thigh.{side}": size.thigh, f"shin.{side}": size.shin}
        chain("hips", (x, hip_height, 0), DOWN, leg)
        rig[f"foot.{side}"] = Bone(f"shin.{side}", aim((x, size.ankle_height, 0), FORWARD, UP), 0.2)
    return rig


def add_armature(rig: Rig) -> bpy.types.Object:
    armature = bpy.data.objects.new("humanoid", bpy.data.armatures.new("humanoid"))
    bpy.context.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    edit_bones = armature.data.edit_bones
    for name, bone in rig.items():
        edit_bone = edit_bones.new(name)
        rest: Matrix = TO_BLENDER @ bone.rest
        edit_bone.head = rest.translation
        edit_bone.tail = rest @ Vector((0, bone.length, 0))
        edit_bone.align_roll(rest.col[2].xyz)
        if bone.parent:
            edit_bone.parent = edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature
