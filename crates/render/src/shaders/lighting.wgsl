// Light on a surface: the sky, the sun with its shadow, the lamps of the fragment's cluster, and decals.

// What a material makes of a point.
struct Surface {
    color: vec3f,
    opacity: f32,
    normal: vec3f,
    metal: f32,
    roughness: f32,
    specular: vec3f,
    shininess: f32,
    // Multiplies the sky's light.
    ambient: vec3f,
    emissive: vec3f,
}

// Where a fragment is.
struct Site {
    position: vec3f,
    // Its triangle's own, which is what the shadow map holds.
    normal: vec3f,
    pixel: vec2f,
    // A pixel's size there, in metres.
    blur: f32,
    // Its figure's rank. The top bit marks ground.
    rank: u32,
}

const CLUSTERS = vec3u(32u, 18u, 8u);
const PHYSICAL = 0u;
const UNLIT = 2u;
const SUN = 0u;
const ROUND_DECAL = 2u;
const PI = 3.14159265;

fn mirror_color(surface: Surface) -> vec3f {
    return mix(vec3f(0.04), surface.color, surface.metal);
}

// What a light of strength 1 from `to_light` sends towards `to_eye`. A white, matt surface that faces it sends 1.
fn scatter(surface: Surface, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let halfway = unit(to_light + to_eye);
    let lit = saturate(dot(surface.normal, to_light));
    let aligned = saturate(dot(surface.normal, halfway));
    if SHADING != PHYSICAL {
        // Blinn and Phong's highlight, as the artist saw it, but never on the side away from the light.
        return surface.color * lit + surface.specular * (pow(max(aligned, 1e-6), surface.shininess) * saturate(4.0 * lit));
    }
    // The GGX distribution, Smith's masking and Schlick's Fresnel term.
    let seen = max(dot(surface.normal, to_eye), 1e-3);
    let width = max(surface.roughness * surface.roughness, 0.004);
    let facets = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    let masking = 0.5 / mix(2.0 * lit * seen, lit + seen, width);
    let grazing = 1.0 - saturate(dot(halfway, to_eye));
    let fresnel = mix(mirror_color(surface), vec3f(1.0), grazing * grazing * grazing * grazing * grazing);
    return (surface.color * (1.0 - surface.metal) * (1.0 - fresnel) + fresnel * (facets * facets * masking)) * lit;
}

// The sky at a height from -1 to 1, as a mirror sees it or, with a blur of 1, as a matt surface does.
fn sky(height: f32, blur: f32) -> vec3f {
    let above = mix(view.sky_horizon, view.sky_top, saturate(height * (1.0 - 0.5 * blur) + 0.25 * blur));
    return mix(view.sky_ground, above, saturate(0.5 + height * 0.5 / max(blur, 0.02)));
}

fn ambient(surface: Surface, to_eye: vec3f) -> vec3f {
    let matt = surface.color * sky(surface.normal.y, 1.0);
    if SHADING != PHYSICAL {
        return matt * surface.ambient;
    }
    let grazing = 1.0 - saturate(dot(surface.normal, to_eye));
    let base = mirror_color(surface);
    let fresnel = mix(base, max(base, vec3f(1.0 - surface.roughness)), grazing * grazing * grazing * grazing * grazing);
    let blur = surface.roughness * surface.roughness;
    let mirrored = sky(mix(reflect(-to_eye, surface.normal).y, surface.normal.y, blur), blur);
    return (matt * (1.0 - surface.metal) * (1.0 - fresnel) + mirrored * fresnel) * surface.ambient;
}

fn sunlit(site: Site) -> f32 {
    // Lifted off the surface by more than a texel, so that it does not shade itself.
    let lifted = site.position + (site.normal * 1.5 - view.sun.direction) * view.shadow_texel;
    let place = (view.shadow_from_world * vec4f(lifted, 1.0)).xyz;
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.5 / vec2f(textureDimensions(shadow_map));
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step * vec2f(1.0, -1.0), place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step * vec2f(1.0, -1.0), place.z);
    let outside = saturate((max(abs(place.x), abs(place.y)) - 0.97) / 0.03);
    return select(mix(lit / 4.0, 1.0, outside), 1.0, view.shadow_texel == 0.0);
}

// Whether a light with these links shines on the figure of `rank`.
fn reaches(links: vec3u, rank: u32) -> bool {
    var found = links.z == 0u;
    for (var link = links.x; link < links.y && !found; link++) {
        let at = view.first_link + 2u * link;
        found = rank >= lists[at] && rank < lists[at + 1u];
    }
    return found;
}

fn shine(lamp: Lamp, surface: Surface, site: Site, to_eye: vec3f) -> vec3f {
    var to_light = -lamp.direction;
    var strength = 1.0;
    if lamp.kind != SUN {
        let offset = lamp.position - site.position;
        let squared = max(dot(offset, offset), 1e-4);
        to_light = offset * inverseSqrt(squared);
        let spent = squared / (lamp.range * lamp.range);
        let window = saturate(1.0 - spent * spent);
        let cone = saturate(dot(-to_light, lamp.direction) * lamp.shape.x + lamp.shape.y);
        strength = window * window * cone * cone / max(squared, 0.04);
    }
    return lamp.color.rgb * scatter(surface, to_light, to_eye) * strength;
}

// How much of a decal's colour covers a site.
fn cover(decal: Lamp, site: Site) -> f32 {
    let offset = site.position - decal.position;
    let place = vec2f(abs(offset.x * decal.direction.z - offset.z * decal.direction.x), dot(offset.xz, decal.direction.xz));
    // How far inside its edge the site is, and how far behind the front of its filling, in metres.
    var inside = min(decal.shape.x - place.x, min(place.y, decal.shape.y - place.y));
    var behind = decal.shape.y * decal.progress - place.y;
    if decal.kind == ROUND_DECAL {
        let out = length(place);
        let past_hole = select(decal.shape.x, out - decal.shape.y, decal.shape.y > 0.0);
        let in_fan = select(decal.shape.x, out * sin(clamp(decal.shape.z - atan2(place.x, place.y), -PI / 2.0, PI / 2.0)), decal.shape.z < PI - 0.001);
        inside = min(decal.shape.x - out, min(past_hole, in_fan));
        behind = mix(decal.shape.y, decal.shape.x, decal.progress) - out;
    }
    let rim = saturate((max(0.06, 1.5 * site.blur) - inside) / site.blur + 0.5);
    let filling = 0.22 + 0.3 * saturate(behind / site.blur) + 0.2 * exp(-3.0 * inside);
    let is_near = abs(offset.y) < decal.shape.w;
    return select(0.0, decal.color.a * saturate(inside / site.blur + 0.5) * mix(filling, 1.0, rim), is_near && inside > -site.blur) * saturate(4.0 * site.normal.y);
}

fn illuminate(surface: Surface, site: Site) -> vec3f {
    let to_eye = unit(view.eye.xyz - site.position * view.eye.w);
    let rank = site.rank & 0x7fffffffu;
    var light = surface.color + surface.emissive;
    if SHADING != UNLIT {
        light = ambient(surface, to_eye) + surface.emissive;
        let sun = view.sun.color.rgb * scatter(surface, -view.sun.direction, to_eye) * sunlit(site);
        light += select(vec3f(0.0), sun, reaches(view.sun.links, rank));
    }

    let place = vec3f(site.pixel, dot(view.depth_plane, vec4f(site.position, 1.0))) * view.clustering.xyz;
    let cell = min(vec3u(max(place + vec3f(0.0, 0.0, view.clustering.w), vec3f(0.0))), CLUSTERS - 1u);
    let cluster = (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x;
    var marks = vec4f(0.0);
    for (var at = lists[cluster]; at < lists[cluster + 1u]; at++) {
        let lamp = lamps[lists[at]];
        if lamp.kind >= ROUND_DECAL {
            marks = mix(marks, vec4f(lamp.color.rgb, 1.0), select(0.0, cover(lamp, site), site.rank != rank));
        } else if SHADING != UNLIT && reaches(lamp.links, rank) {
            light += shine(lamp, surface, site, to_eye);
        }
    }
    return light * (1.0 - marks.a) + marks.rgb;
}
