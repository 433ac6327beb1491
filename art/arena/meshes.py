"""Turns shapes into Blender's objects, and colours them."""

from math import radians

import bmesh
import bpy
from mathutils import Matrix

from palette import Colour, Rgb, swatch_uv
from shapes import Shape
from space import TO_BLENDER

CREASE_ANGLE = radians(28)


def add_object(name: str, shape: Shape) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    positions = [TO_BLENDER @ position for position in shape.positions]
    mesh.from_pydata(positions, [], [corners for corners, _ in shape.faces])
    # Every solid is closed, so shapes can leave their winding to be worked out here.
    solids = bmesh.new()
    solids.from_mesh(mesh)
    bmesh.ops.recalc_face_normals(solids, faces=solids.faces)
    solids.to_mesh(mesh)
    solids.free()
    for polygon in mesh.polygons:
        polygon.use_smooth = True
    mesh.use_auto_smooth = True
    mesh.auto_smooth_angle = CREASE_ANGLE
    model = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(model)
    return model


def add_skinned(name: str, shape: Shape, armature: bpy.types.Object) -> bpy.types.Object:
    model = add_object(name, shape)
    for vertex, weights in enumerate(shape.weights):
        for bone, weight in weights.items():
            group = model.vertex_groups.get(bone) or model.vertex_groups.new(name=bone)
            group.add([vertex], weight, "REPLACE")
    model.parent = armature
    model.modifiers.new("skin", "ARMATURE").object = armature
    return model


def attach(model: bpy.types.Object, armature: bpy.types.Object, bone: str, offset: Matrix) -> None:
    model.parent = armature
    model.parent_type = "BONE"
    model.parent_bone = bone
    # Blender hangs a bone's children from its tail.
    to_head = Matrix.Translation((0, -armature.data.bones[bone].length, 0))
    model.matrix_basis = to_head @ offset @ TO_BLENDER.inverted()


def plain_material(
    name: str, colour: Rgb = (1, 1, 1), roughness: float = 0.7, glow: Rgb = (0, 0, 0)
) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Roughness"].default_value = roughness
    inputs["Emission"].default_value = (*glow, 1)
    return material


def textured_material(name: str, png: bytes) -> bpy.types.Material:
    image = bpy.data.images.new("palette", 1, 1)
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    material = plain_material(name, roughness=0.6)
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    texture.interpolation = "Closest"
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def paint_by_swatch(model: bpy.types.Object, shape: Shape, material: bpy.types.Material) -> None:
    model.data.materials.append(material)
    uvs = model.data.uv_layers.new(name="palette").data
    for polygon, (_, colour) in zip(model.data.polygons, shape.faces, strict=True):
        for corner in polygon.loop_indices:
            uvs[corner].uv = swatch_uv(colour)


def paint_by_vertex(model: bpy.types.Object, shape: Shape) -> None:
    colours = model.data.color_attributes.new("colour", "BYTE_COLOR", "CORNER").data
    for polygon, (_, colour) in zip(model.data.polygons, shape.faces, strict=True):
        for corner in polygon.loop_indices:
            colours[corner].color = (*colour.linear, 1)


def paint_by_material(
    model: bpy.types.Object, shape: Shape, materials: dict[Colour, bpy.types.Material]
) -> None:
    """Adds `materials` to the model. Faces of other colours keep its first."""
    for colour, material in materials.items():
        model.data.materials.append(material)
        for polygon, (_, face_colour) in zip(model.data.polygons, shape.faces, strict=True):
            if face_colour is colour:
                polygon.material_index = len(model.data.materials) - 1
