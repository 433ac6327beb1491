// Particles, trails and lines.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Quad {
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) c: vec3f,
    @location(3) d: vec3f,
    @location(4) near_color: vec4f,
    @location(5) far_color: vec4f,
    @location(6) shape: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) shape: u32,
}

@vertex
fn place(quad: Quad, @builtin(vertex_index) corner: u32) -> Varyings {
    let is_right = (corner & 1u) != 0u;
    let is_far = corner >= 2u;
    let position = select(select(quad.a, quad.b, is_right), select(quad.c, quad.d, is_right), is_far);
    let color = select(quad.near_color, quad.far_color, is_far);
    return Varyings(view.clip_from_world * vec4f(position, 1.0), vec2f(f32(is_right), f32(is_far)), color, quad.shape);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let texel = select(vec4f(1.0), textureSample(picture, picture_sampler, in.uv), in.shape == 5u);
    let place = in.uv * 2.0 - 1.0;
    let out = length(place);
    let blur = max(fwidth(out), 1e-4);
    let soft = saturate(1.0 - out * out);
    // A square, a soft disc, a disc, a ring, a ribbon and a picture.
    var covers = array(1.0, soft * soft, saturate((1.0 - out) / blur), saturate((0.08 - abs(out - 0.9)) / blur), saturate(1.0 - place.x * place.x), 1.0);
    return in.color * vec4f(texel.rgb, 1.0) * (texel.a * covers[in.shape]);
}
