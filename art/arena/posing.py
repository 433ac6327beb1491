"""Poses, written as places for the hands and feet, and the bone rotations that reach them."""

from math import sqrt
from typing import NamedTuple

from mathutils import Matrix, Vector

from rig import Rig
from space import SIDES, Vec3, aim, at, turn


class Pose(NamedTuple):
    """By default, the stance that every clip but `run` starts from. Angles are as in `turn`."""

    shift: Vec3 = (0, -0.03, 0)
    hips: Vec3 = (0, -8, 0)
    torso: Vec3 = (4, 2, 0)
    head: Vec3 = (-4, 6, 0)
    # Wrists are measured from their shoulder and turn with the chest. A blade follows the thumb.
    wrist_l: Vec3 = (0.1, -0.25, 0.25)
    thumb_l: Vec3 = (-0.2, 0.9, -0.25)
    wrist_r: Vec3 = (-0.16, -0.33, 0.14)
    thumb_r: Vec3 = (-0.25, 0.6, 0.75)
    # Ankles are measured from the root, so that a planted foot stays put.
    ankle_l: Vec3 = (0.17, 0.12, 0.08)
    foot_l: Vec3 = (0, 8, 0)
    ankle_r: Vec3 = (-0.17, 0.12, -0.08)
    foot_r: Vec3 = (0, -20, 0)


def solve(rig: Rig, pose: Pose) -> dict[str, Matrix]:
    """Each bone's change from rest, in its own frame."""
    posed = {"root": rig["root"].rest}

    def carried(name: str) -> Matrix:
        """Where the bone is if only its ancestors move."""
        parent = rig[name].parent
        return posed[parent] @ rig[parent].rest.inverted() @ rig[name].rest if parent else Matrix()

    def reach(upper: str, lower: str, target: Vector, bend: Vector, front: int) -> Vector:
        """Bends a limb toward `bend`, which is its front (1) or back (-1); returns its end."""
        start = carried(upper).translation
        first, second = rig[upper].length, rig[lower].length
        along = (target - start).normalized()
        distance = min((target - start).length, (first + second) * 0.995)
        to_joint = (first**2 - second**2 + distance**2) / (2 * distance)
        hinge = along.cross(bend).normalized()
        joint = start + along * to_joint + hinge.cross(along) * sqrt(first**2 - to_joint**2)
        end = start + along * distance
        for name, head, tail in [(upper, start, joint), (lower, joint, end)]:
            posed[name] = aim(head, tail - head, hinge.cross(tail - head) * front)
        return end

    pitch, yaw, roll = pose.torso
    posed["hips"] = carried("hips") @ at(pose.shift, pose.hips)
    for name in ("spine", "chest"):
        posed[name] = carried(name) @ turn((pitch / 2, yaw / 2, roll / 2))
    posed["head"] = carried("head") @ turn(pose.head)

    chest = posed["chest"].to_3x3()
    for side, wrist, thumb in [
        ("l", pose.wrist_l, pose.thumb_l),
        ("r", pose.wrist_r, pose.thumb_r),
    ]:
        upper_arm, forearm = f"upper_arm.{side}", f"forearm.{side}"
        target = carried(upper_arm).translation + chest @ Vector(wrist)
        thumbward = chest @ Vector(thumb).normalized()
        # The elbow swings away from the thumb, which spares the wrist most of the twist.
        elbow = chest @ Vector((SIDES[side] * 0.7, -0.5, -0.6)) - thumbward * 0.5
        end = reach(upper_arm, forearm, target, elbow, front=-1)
        knuckles = thumbward.cross(posed[forearm].col[1].xyz).cross(thumbward)
        posed[f"hand.{side}"] = aim(end, knuckles, thumbward)

    for side, ankle, angles in [("l", pose.ankle_l, pose.foot_l), ("r", pose.ankle_r, pose.foot_r)]:
        foot = f"foot.{side}"
        knee = posed["hips"].col[2].xyz + turn((0, angles[1], 0)).col[2].xyz * 0.5
        end = reach(f"thigh.{side}", f"shin.{side}", Vector(ankle), knee, front=1)
        posed[foot] = at(end, angles) @ rig[foot].rest.to_3x3().to_4x4()

    return {name: carried(name).inverted() @ posed[name] for name in rig}
