// Halves an image several times, and adds the halves back up, which blurs it widely for little work.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

// The part of a colour above 1. It is capped, or a single glint would flicker over half the screen.
fn excess(stored: vec3f) -> vec3f {
    let light = min(stored, vec3f(LIGHT_MAX));
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * (clamp(peak - 1.0, 0.0, 16.0) / peak);
}

fn corners(uv: vec2f) -> mat4x3f {
    let step = 1.0 / vec2f(textureDimensions(source));
    return mat4x3f(
        textureSampleLevel(source, source_sampler, uv + step, 0.0).rgb,
        textureSampleLevel(source, source_sampler, uv - step, 0.0).rgb,
        textureSampleLevel(source, source_sampler, uv + step * vec2f(1.0, -1.0), 0.0).rgb,
        textureSampleLevel(source, source_sampler, uv - step * vec2f(1.0, -1.0), 0.0).rgb,
    );
}

@fragment
fn pick_bright(in: Varyings) -> @location(0) vec4f {
    let around = corners(in.uv);
    return vec4f((excess(around[0]) + excess(around[1]) + excess(around[2]) + excess(around[3])) / 4.0, 0.0);
}

@fragment
fn blur(in: Varyings) -> @location(0) vec4f {
    return vec4f(corners(in.uv) * vec4f(0.25), 0.0);
}
