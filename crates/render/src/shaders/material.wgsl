// The material that a material file describes. Another shader takes the place of this file alone.

// How far a vertex is moved, in the world.
fn displace(point: Point) -> vec3f {
    return vec3f(0.0);
}

fn read_map(slot: u32, map: texture_2d<f32>, uv: vec2f) -> vec4f {
    if (MAPS & (1u << slot)) != 0u {
        return textureSample(map, map_sampler, uv);
    }
    return vec4f(1.0);
}

fn surface(point: Point) -> Surface {
    let axes = mat2x2f(material.uv_axes.xy, material.uv_axes.zw);
    let uv = axes * point.uv + material.uv_offset;
    let base = read_map(0u, color_map, uv) * point.color;
    var normal = point.normal;
    if (MAPS & (1u << 5u)) != 0u {
        let texel = read_map(5u, normal_map, uv).xyz * 2.0 - 1.0;
        // A map that is turned or mirrored has its slopes turned too. V runs down, and a slope's Y up.
        let flip = vec2f(1.0, -1.0);
        let turned = (texel.xy * flip) * axes * flip;
        let slope = turned * (material.normal_scale * length(texel.xy) / max(length(turned), 1e-9));
        normal = unit(point.tangent * slope.x + point.bitangent * slope.y + point.normal * texel.z);
    }
    return Surface(
        material.color * base.rgb,
        material.opacity * base.a * read_map(7u, opacity_map, uv).a,
        normal,
        material.metal * read_map(1u, metal_map, uv).b,
        material.roughness * read_map(2u, roughness_map, uv).g,
        material.specular * read_map(3u, specular_map, uv).rgb,
        material.shininess,
        material.ambient * read_map(6u, occlusion_map, uv).r,
        material.emissive * read_map(4u, emissive_map, uv).rgb,
    );
}
