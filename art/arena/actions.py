"""Writes clips into Blender's actions."""

from collections.abc import Sequence

import bpy

from posing import Pose, solve
from rig import Rig


def add_pose_action(
    armature: bpy.types.Object, rig: Rig, name: str, poses: Sequence[Pose]
) -> bpy.types.Action:
    action = bpy.data.actions.new(name)
    action.id_root = "OBJECT"
    frames = [solve(rig, pose) for pose in poses]
    for bone in rig:
        rotations = [frame[bone].to_quaternion() for frame in frames]
        # Neighbouring keys must share a hemisphere, or they blend the long way round.
        for index in range(1, len(rotations)):
            if rotations[index].dot(rotations[index - 1]) < 0:
                rotations[index].negate()
        _add_curves(
            action, armature.pose.bones[bone].path_from_id("rotation_quaternion"), rotations
        )
    shifts = [frame["hips"].translation for frame in frames]
    _add_curves(action, armature.pose.bones["hips"].path_from_id("location"), shifts)
    return action


def add_shape_action(
    key: bpy.types.ShapeKey, name: str, values: Sequence[float]
) -> bpy.types.Action:
    action = bpy.data.actions.new(f"{name}_{key.name}")
    action.id_root = "KEY"
    _add_curves(action, key.path_from_id("value"), [[value] for value in values])
    return action


def add_track(owner: bpy.types.ID, name: str, action: bpy.types.Action) -> None:
    """The glTF exporter joins the tracks of one name into one clip."""
    animation = owner.animation_data or owner.animation_data_create()
    track = animation.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, action)
    # Unmuted, it would leak into the exported rest pose.
    track.mute = True


def _add_curves(action: bpy.types.Action, path: str, frames: Sequence[Sequence[float]]) -> None:
    for component in range(len(frames[0])):
        curve = action.fcurves.new(path, index=component)
        for frame, value in enumerate(frames):
            curve.keyframe_points.insert(frame, value[component]).interpolation = "LINEAR"
