// Flat triangles on a display.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Varyings {
    return Varyings(vec4f(position, 0.0, 1.0), uv, color);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let color = in.color * textureSample(picture, picture_sampler, in.uv);
    return vec4f(color.rgb * color.a, color.a);
}
