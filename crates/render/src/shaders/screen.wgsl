// One triangle that covers a target.

// Enough additive particles make a half float infinite.
const LIGHT_MAX = 6e4;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(@builtin(vertex_index) corner: u32) -> Varyings {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Varyings(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}
