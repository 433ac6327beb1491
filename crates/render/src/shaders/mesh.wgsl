// Skinning, and the entry points that draw figures. A material adds `displace` and `surface`.

// How many joints move a vertex: 0, 1, 4 or 8.
override INFLUENCES: u32;
override HAS_MORPHS: bool;
override HAS_COLORS: bool;
// A bit for each of the material's maps, in the order of their bindings.
override MAPS: u32;
// Physical, classic or unlit.
override SHADING: u32;
// Opaque, cut out or blended.
override ALPHA: u32;

struct Material {
    color: vec3f,
    opacity: f32,
    specular: vec3f,
    shininess: f32,
    emissive: vec3f,
    metal: f32,
    ambient: vec3f,
    roughness: f32,
    uv_axes: vec4f,
    uv_offset: vec2f,
    normal_scale: f32,
    cutoff: f32,
}

struct MorphOffset {
    position: vec3f,
    weight_row: u32,
    normal: vec3f,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var<storage> morph_offsets: array<MorphOffset>;
@group(1) @binding(2) var map_sampler: sampler;
@group(1) @binding(3) var color_map: texture_2d<f32>;
@group(1) @binding(4) var metal_map: texture_2d<f32>;
@group(1) @binding(5) var roughness_map: texture_2d<f32>;
@group(1) @binding(6) var specular_map: texture_2d<f32>;
@group(1) @binding(7) var emissive_map: texture_2d<f32>;
@group(1) @binding(8) var normal_map: texture_2d<f32>;
@group(1) @binding(9) var occlusion_map: texture_2d<f32>;
@group(1) @binding(10) var opacity_map: texture_2d<f32>;

// A point of a figure, in the world. `normal`, `tangent` and `bitangent` are those of the side that is seen.
struct Point {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
    bitangent: vec3f,
    uv: vec2f,
    // The vertices' colour, as light.
    color: vec4f,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec2f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    @location(5) joints: vec4u,
    @location(6) more_joints: vec4u,
    @location(7) weights: vec4f,
    @location(8) more_weights: vec4f,
    @location(9) offsets: vec2u,
}

struct Instance {
    @location(10) row_x: vec4f,
    @location(11) row_y: vec4f,
    @location(12) row_z: vec4f,
    @location(13) pose: u32,
    // Its rank, tint, glow and outline.
    @location(14) marks: vec4u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position_u: vec4f,
    @location(1) normal_v: vec4f,
    @location(2) tangent: vec4f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) marks: vec4u,
}

// What a material with no normal map and no vertex colours needs. A GPU that bins triangles keeps them all in memory.
struct FewVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position_u: vec4f,
    @location(1) normal_v: vec4f,
    @location(2) @interpolate(flat) marks: vec4u,
}

fn joint(pose: u32, entry: u32) -> mat3x4f {
    let row = pose + 3u * entry;
    return mat3x4f(poses[row], poses[row + 1u], poses[row + 2u]);
}

fn four_joints(pose: u32, joints: vec4u, weights: vec4f) -> mat3x4f {
    return joint(pose, joints.x) * weights.x + joint(pose, joints.y) * weights.y
        + joint(pose, joints.z) * weights.z + joint(pose, joints.w) * weights.w;
}

fn unfold(flat: vec2f) -> vec3f {
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return vec3f(flat - select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)) * max(-z, 0.0), z);
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn deform(vertex: Vertex, instance: Instance, clip_from_world: mat4x4f) -> Varyings {
    var position = vertex.position;
    var normal = unfold(vertex.normal);
    if HAS_MORPHS {
        normal = unit(normal);
        for (var at = vertex.offsets.x; at < vertex.offsets.x + vertex.offsets.y; at++) {
            let offset = morph_offsets[at];
            let weight = poses[instance.pose + offset.weight_row].x;
            position += offset.position * weight;
            normal += offset.normal * weight;
        }
    }
    // Its columns are an affine matrix's rows.
    var world = mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    if INFLUENCES > 0u {
        var skin: mat3x4f;
        if INFLUENCES == 1u {
            skin = joint(instance.pose, vertex.joints.x);
        } else {
            skin = four_joints(instance.pose, vertex.joints, vertex.weights);
        }
        if INFLUENCES == 8u {
            skin += four_joints(instance.pose, vertex.more_joints, vertex.more_weights);
        }
        world = mat4x4f(skin[0], skin[1], skin[2], vec4f(0.0, 0.0, 0.0, 1.0)) * world;
    }
    let cofactors = mat3x3f(cross(world[1].xyz, world[2].xyz), cross(world[2].xyz, world[0].xyz), cross(world[0].xyz, world[1].xyz));
    let handedness = select(1.0, -1.0, dot(cofactors[0], world[0].xyz) < 0.0);

    var point: Point;
    point.position = vec4f(position, 1.0) * world;
    point.normal = unit(normal * cofactors) * handedness;
    point.tangent = unit(vec4f(vertex.tangent.xyz, 0.0) * world);
    point.bitangent = cross(point.normal, point.tangent) * (vertex.tangent.w * handedness);
    point.uv = vertex.uv;
    point.color = vec4f(1.0);
    if HAS_COLORS {
        let srgb = vertex.color.rgb;
        point.color = vec4f(select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045)), vertex.color.a);
    }
    let displaced = point.position + displace(point);
    let tangent = vec4f(point.tangent, vertex.tangent.w * handedness);
    let clip = clip_from_world * vec4f(displaced, 1.0);
    return Varyings(clip, vec4f(displaced, point.uv.x), vec4f(point.normal, point.uv.y), tangent, point.color, instance.marks);
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Varyings {
    return deform(vertex, instance, view.clip_from_world);
}

@vertex
fn place_plain(vertex: Vertex, instance: Instance) -> FewVaryings {
    let all = deform(vertex, instance, view.clip_from_world);
    return FewVaryings(all.clip, all.position_u, all.normal_v, all.marks);
}

@vertex
fn place_for_cut_shadow(vertex: Vertex, instance: Instance) -> Varyings {
    return deform(vertex, instance, view.shadow_from_world);
}

@vertex
fn place_for_shadow(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return deform(vertex, instance, view.shadow_from_world).clip;
}

// The surface at a fragment, which is discarded if it is cut out.
fn look_at(in: Varyings, is_front: bool) -> Surface {
    let side = select(-1.0, 1.0, is_front);
    let normal = unit(in.normal_v.xyz);
    let tangent = unit(in.tangent.xyz - normal * dot(normal, in.tangent.xyz));
    let bitangent = cross(normal, tangent) * select(-1.0, 1.0, in.tangent.w >= 0.0);
    let uv = vec2f(in.position_u.w, in.normal_v.w);
    let found = surface(Point(in.position_u.xyz, normal * side, tangent * side, bitangent * side, uv, in.color));
    if ALPHA == 1u && found.opacity < material.cutoff {
        discard;
    }
    return found;
}

fn unpack_paint(word: u32) -> vec3f {
    let roots = unpack4x8unorm(word).rgb;
    return roots * roots;
}

fn light_of(in: Varyings, is_front: bool) -> vec4f {
    let across = dpdx(in.position_u.xyz);
    let down = dpdy(in.position_u.xyz);
    var found = look_at(in, is_front);
    found.color *= unpack_paint(in.marks.y);
    found.emissive += unpack_paint(in.marks.z);
    let flat = unit(cross(unit(down), unit(across)));
    let normal = select(-flat, flat, (dot(flat, in.normal_v.xyz) >= 0.0) == is_front);
    let pixel = length(abs(across) + abs(down));
    // A half float overflows above 65,504, and one such pixel would bloom over everything.
    let light = min(illuminate(found, Site(in.position_u.xyz, normal, in.clip.xy, pixel, in.marks.x)), vec3f(1000.0));
    let opacity = select(1.0, saturate(found.opacity), ALPHA == 2u);
    return vec4f(light * opacity, opacity);
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return light_of(in, is_front);
}

@fragment
fn shade_plain(in: FewVaryings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return light_of(Varyings(in.clip, in.position_u, in.normal_v, vec4f(0.0), vec4f(1.0), in.marks), is_front);
}

@fragment
fn cut_shadow(in: Varyings, @builtin(front_facing) is_front: bool) {
    _ = look_at(in, is_front);
}

@fragment
fn mark_outline(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    _ = look_at(in, is_front);
    return vec4f(unpack_paint(in.marks.w), 1.0);
}
