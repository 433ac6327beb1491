//! FBX and OBJ, through ufbx.

mod clips;
mod curves;
mod materials;
mod meshes;
pub(crate) mod obj;

use crate::budget::Budget;
use crate::parsed::{Images, Parsed};
use glam::{Affine3A, DQuat, DVec3, Quat, Vec3};
use madang_model::{NONE, Problem, Transform};
use ufbx::{AllocatorOpts, ErrorType, FileFormat, LoadOpts, WarningType};

/// Real rigs stay below a few hundred.
const DEPTH_MAX: u32 = 4096;

pub(crate) fn read(bytes: &[u8], images: Images) -> Result<Parsed, Problem> {
    let options = LoadOpts {
        file_format: FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        // These make every node a plain translation, rotation and scale below its parent.
        geometry_transform_handling: ufbx::GeometryTransformHandling::HelperNodes,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    };
    load(bytes, options, "FBX", images)
}

fn load(bytes: &[u8], options: LoadOpts, format: &str, images: Images) -> Result<Parsed, Problem> {
    let budget = Budget::new(bytes.len());
    let options = LoadOpts {
        temp_allocator: allocator(&budget),
        result_allocator: allocator(&budget),
        node_depth_limit: DEPTH_MAX,
        generate_missing_normals: true,
        clean_skin_weights: true,
        ignore_embedded: images == Images::Unwanted,
        ..options
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| explain(&error, format, &budget))?;
    let mut parsed = Parsed::default();
    parsed.frames_per_second = Some(scene.settings.frames_per_second as f32).filter(|rate| *rate > 0.0);
    // ufbx lists parents first, so its numbers are ours.
    for node in &scene.nodes {
        let parent = node.parent.as_ref().map_or(NONE, |parent| parent.element.typed_id);
        madang_model::require!(parent == NONE || parent < node.element.typed_id, "its nodes form a loop");
        let name = if node.is_root { "" } else { &node.element.name };
        parsed.draft.add_node(name, parent, transform(&node.local_transform));
    }
    let morphs = meshes::read(&scene, &mut parsed, &budget)?;
    clips::read(&scene, &morphs, &mut parsed, &budget)?;
    for warning in &scene.metadata.warnings {
        match warning.type_ {
            WarningType::MissingExternalFile => parsed.warnings.add(format!(
                "{}; its materials are plain until it is put beside the model",
                warning
                    .description
                    .replace("Could not open .mtl file: ", "this material library was not found: ")
            )),
            WarningType::IndexClamped | WarningType::TruncatedArray | WarningType::MissingGeometryData => {
                parsed
                    .warnings
                    .add(format!("it is damaged, and was mended as far as can be ({})", warning.description))
            }
            _ => {}
        }
    }
    if !scene.nurbs_surfaces.is_empty() {
        parsed.warnings.add("its NURBS surfaces are left out; convert them to polygons");
    }
    Ok(parsed)
}

fn allocator(budget: &Budget) -> AllocatorOpts {
    AllocatorOpts { memory_limit: budget.granted(), ..AllocatorOpts::default() }
}

fn explain(error: &ufbx::Error, format: &str, budget: &Budget) -> Problem {
    Problem(match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => return budget.overspent(),
        ErrorType::TruncatedFile => "it ends too early; copy or export it again".to_owned(),
        ErrorType::NodeDepthLimit => format!("its nodes nest more than {DEPTH_MAX} deep"),
        ErrorType::Unknown => format!("it is damaged, or is no {format} file; export it again"),
        _ => format!("it cannot be read as {format} ({}); export it again", error.description),
    })
}

fn precise(vector: ufbx::Vec3) -> DVec3 {
    DVec3::new(vector.x, vector.y, vector.z)
}

fn vector(vector: ufbx::Vec3) -> Vec3 {
    precise(vector).as_vec3()
}

fn rotation(turn: ufbx::Quat) -> Quat {
    DQuat::from_xyzw(turn.x, turn.y, turn.z, turn.w).as_quat()
}

fn transform(own: &ufbx::Transform) -> Transform {
    Transform {
        translation: vector(own.translation),
        rotation: rotation(own.rotation),
        scale: vector(own.scale),
    }
}

fn matrix(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}
