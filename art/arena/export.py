"""Writes the scene out, with settings close to the defaults that an artist would use."""

from pathlib import Path

import bpy
import numpy as np


def glb(path: Path) -> None:
    # Blender 3.4's exporter uses this alias, which numpy 1.24 removed.
    vars(np).setdefault("bool", bool)
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB")


def fbx(path: Path) -> None:
    bpy.ops.export_scene.fbx(
        filepath=str(path),
        add_leaf_bones=False,
        bake_anim_simplify_factor=1.0,
        # Either of these would write a curve for every channel that never moves, doubling the file.
        bake_anim_use_all_bones=False,
        bake_anim_force_startend_keying=False,
    )


def obj(path: Path) -> None:
    bpy.ops.wm.obj_export(filepath=str(path), export_uv=False, export_triangulated_mesh=True)
