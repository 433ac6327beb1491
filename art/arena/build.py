"""Builds the arena's models and textures: `blender -b -P art/arena/build.py`."""

import sys
from pathlib import Path

import bpy

# Blender does not put a script's own folder on the path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

import actions
import clips
import export
import knight
import skeleton
import sword
import textures
from rig import add_armature

MODELS = Path(__file__).resolve().parents[2] / "games/arena/models"


def start_scene() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = clips.FRAMES_PER_SECOND


def build_knight() -> None:
    start_scene()
    armature = add_armature(knight.RIG)
    cape_keys = knight.add_knight(armature)
    for name, poses, billow in [
        ("idle", clips.idle(), clips.idle_billow()),
        ("run", clips.run(), clips.run_billow()),
    ]:
        actions.add_track(
            armature, name, actions.add_pose_action(armature, knight.RIG, name, poses)
        )
        cape_action = actions.add_shape_action(cape_keys.key_blocks["billow"], name, billow)
        actions.add_track(cape_keys, name, cape_action)
    export.glb(MODELS / "knight.glb")


def build_clips() -> None:
    start_scene()
    armature = add_armature(knight.RIG)
    # The FBX exporter tries every action, but only on objects that have animation data.
    armature.animation_data_create()
    for clip in (clips.attack, clips.cast, clips.hit, clips.death):
        actions.add_pose_action(armature, knight.RIG, clip.__name__, clip())
    export.fbx(MODELS / "humanoid_clips.fbx")


def build_skeleton() -> None:
    start_scene()
    skeleton.add_skeleton(add_armature(skeleton.RIG))
    export.fbx(MODELS / "skeleton.fbx")


def build_sword() -> None:
    start_scene()
    sword.add_sword()
    export.obj(MODELS / "sword.obj")


def build_textures() -> None:
    stone, stone_normal = textures.stone()
    images = {"stone": stone, "stone_normal": stone_normal, "grass": textures.grass()}
    for name, image in images.items():
        (MODELS / "textures" / f"{name}.png").write_bytes(textures.png(image))


if __name__ == "__main__":
    (MODELS / "textures").mkdir(parents=True, exist_ok=True)
    build_knight()
    build_clips()
    build_skeleton()
    build_sword()
    build_textures()
