// From a view's light to the display: bloom, tone mapping and outlines.

override HAS_BLOOM: bool;
override HAS_OUTLINES: bool;

struct Finish {
    // The view's top left pixel on the display, and its size there.
    origin: vec2f,
    size: vec2f,
    exposure: f32,
    bloom: f32,
    // Above this, light rolls off towards white.
    knee: f32,
    // In pixels.
    outline_width: f32,
}

@group(0) @binding(0) var<uniform> finish: Finish;
@group(0) @binding(1) var light_map: texture_2d<f32>;
@group(0) @binding(2) var bloom_map: texture_2d<f32>;
@group(0) @binding(3) var outline_map: texture_2d<f32>;
@group(0) @binding(4) var map_sampler: sampler;

// Colours below the knee stay as the artist chose them. Brighter ones keep their hue, and pale as they near 1.
fn roll_off(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), light.b);
    if peak <= finish.knee {
        return light;
    }
    let room = 1.0 - finish.knee;
    let over = peak - finish.knee;
    let shown = finish.knee + room * over / (over + room);
    let lost = peak - shown;
    return mix(light * (shown / peak), vec3f(shown), lost / (lost + 8.0));
}

// Just outside what is marked.
fn outline(uv: vec2f) -> vec4f {
    let step = finish.outline_width / finish.size;
    var sum = vec4f(0.0);
    for (var turn = 0; turn < 8; turn++) {
        let angle = f32(turn) * 0.785398;
        sum += textureSampleLevel(outline_map, map_sampler, uv + step * vec2f(cos(angle), sin(angle)), 0.0);
    }
    return sum / max(sum.a, 1.0) * (1.0 - textureSampleLevel(outline_map, map_sampler, uv, 0.0).a);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let uv = (in.clip.xy - finish.origin) / finish.size;
    var color = min(textureSampleLevel(light_map, map_sampler, uv, 0.0), vec4f(LIGHT_MAX));
    if HAS_BLOOM {
        color += textureSampleLevel(bloom_map, map_sampler, uv, 0.0) * finish.bloom;
    }
    color = saturate(vec4f(roll_off(color.rgb * finish.exposure), color.a));
    if HAS_OUTLINES {
        let line = outline(uv);
        color = color * (1.0 - line.a) + line;
    }
    return color;
}
