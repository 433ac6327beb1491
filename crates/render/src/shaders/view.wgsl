// What every pass of one view reads.

// A light or a decal.
struct Lamp {
    position: vec3f,
    range: f32,
    color: vec4f,
    direction: vec3f,
    kind: u32,
    shape: vec4f,
    // The first of its links, the one after them, and whether it has any.
    links: vec3u,
    progress: f32,
}

struct View {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // The camera's place or, with a last part of 0, the direction to one without perspective.
    eye: vec4f,
    depth_plane: vec4f,
    // From a pixel and a depth to a cluster: three factors, and what is added for depth.
    clustering: vec4f,
    sky_top: vec3f,
    // A texel of the shadow map in metres, or 0 without shadows.
    shadow_texel: f32,
    sky_horizon: vec3f,
    // The scene's clock, which starts again every hour.
    seconds: f32,
    sky_ground: vec3f,
    // Where links begin in `lists`.
    first_link: u32,
    sun: Lamp,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> poses: array<vec4f>;
@group(0) @binding(2) var<storage> lamps: array<Lamp>;
// Where each cluster's lamps begin and the last one's end; then those lamps; then the links.
@group(0) @binding(3) var<storage> lists: array<u32>;
@group(0) @binding(4) var shadow_map: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;
