// Samples and blends clips, and writes each figure's matrices. One thread poses one figure.
//
// A pose is rows of four floats: three for each entry of the palette, one for each morph, and three for each node.

struct Job {
    pose: u32,
    frame: u32,
    fading_frame: u32,
    layer_frame: u32,
    shares: u32,
    layer_node: u32,
    first_edit: u32,
    anchor: u32,
}

// A matrix's columns here are an affine matrix's rows.
struct Edit {
    matrix: mat3x4f,
    key: u32,
}

struct Local {
    translation: vec3f,
    rotation: vec4f,
    scale: vec3f,
}

// The first job, and how many.
@group(0) @binding(0) var<uniform> range: vec4u;
@group(0) @binding(1) var<storage> jobs: array<Job>;
@group(0) @binding(2) var<storage> edits: array<Edit>;
@group(0) @binding(3) var<storage, read_write> poses: array<vec4f>;
// `rig.rs` describes it.
@group(1) @binding(0) var<storage> rig: array<vec4u>;

const NONE = 0xffffffffu;
const SHARE_BITS = 10u;

fn number(row: u32) -> vec4f {
    return bitcast<vec4f>(rig[row]);
}

// A place among the frames, as the row of the frame before it and the share of the way to the next.
struct Moment {
    row: u32,
    next: u32,
    share: f32,
}

fn moment(frame: u32) -> Moment {
    let counts = rig[0];
    let rows = 3u * counts.x + counts.z;
    let row = 1u + counts.x + 4u * counts.y + (frame >> SHARE_BITS) * rows;
    return Moment(row, row + rows, f32(frame & ((1u << SHARE_BITS) - 1u)) / f32(1u << SHARE_BITS));
}

fn blend(a: Local, b: Local, share: f32) -> Local {
    let nearer = select(b.rotation, -b.rotation, dot(a.rotation, b.rotation) < 0.0);
    return Local(mix(a.translation, b.translation, share), normalize(mix(a.rotation, nearer, share)), mix(a.scale, b.scale, share));
}

fn key(row: u32) -> Local {
    return Local(number(row).xyz, number(row + 1u), number(row + 2u).xyz);
}

fn sample(at: Moment, node: u32) -> Local {
    return blend(key(at.row + 3u * node), key(at.next + 3u * node), at.share);
}

fn weight(at: Moment, row: u32) -> vec4f {
    return mix(number(at.row + row), number(at.next + row), at.share);
}

fn matrix(local: Local) -> mat3x4f {
    let q = local.rotation;
    let twice = q.xyz * 2.0;
    let x = q.x * twice;
    let y = q.y * twice;
    let w = q.w * twice;
    let zz = q.z * twice.z;
    return mat3x4f(
        vec4f(vec3f(1.0 - y.y - zz, x.y - w.z, x.z + w.y) * local.scale, local.translation.x),
        vec4f(vec3f(x.y + w.z, 1.0 - x.x - zz, y.z - w.x) * local.scale, local.translation.y),
        vec4f(vec3f(x.z - w.y, y.z + w.x, 1.0 - x.x - y.y) * local.scale, local.translation.z),
    );
}

// First `inner`, and then `outer`.
fn chain(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
    return mat4x4f(inner[0], inner[1], inner[2], vec4f(0.0, 0.0, 0.0, 1.0)) * outer;
}

fn load(row: u32) -> mat3x4f {
    return mat3x4f(poses[row], poses[row + 1u], poses[row + 2u]);
}

fn store(row: u32, value: mat3x4f) {
    poses[row] = value[0];
    poses[row + 1u] = value[1];
    poses[row + 2u] = value[2];
}

@compute @workgroup_size(32)
fn pose(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= range.y {
        return;
    }
    let job = jobs[range.x + thread.x];
    let nodes = rig[0].x;
    let entries = rig[0].y;
    let morphs = rig[0].z;
    let first_morph = job.pose + 3u * entries;
    let first_node = first_morph + morphs;
    let now = moment(job.frame);
    let fading = moment(job.fading_frame);
    let layer = moment(job.layer_frame);
    let shares = unpack2x16unorm(job.shares);
    let family = rig[1u + job.layer_node].yz;

    var edit = job.first_edit;
    var root = mat3x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
    if job.anchor != NONE {
        root = chain(load(job.anchor), edits[edit].matrix);
        edit++;
    }
    for (var node = 0u; node < nodes; node++) {
        let about = rig[1u + node];
        var local = sample(now, node);
        if shares.x > 0.0 {
            local = blend(local, sample(fading, node), shares.x);
        }
        if shares.y > 0.0 && about.y >= family.x && about.y < family.y {
            local = blend(local, sample(layer, node), shares.y);
        }
        var own = matrix(local);
        if edits[edit].key == 1u + node {
            own = chain(own, edits[edit].matrix);
            edit++;
        }
        var parent = root;
        if about.x != NONE {
            parent = load(first_node + 3u * about.x);
        }
        store(first_node + 3u * node, chain(parent, own));
    }
    for (var morph = 0u; morph < morphs; morph++) {
        var value = mix(weight(now, 3u * nodes + morph), weight(fading, 3u * nodes + morph), shares.x);
        if edits[edit].key == 1u + nodes + morph {
            value = edits[edit].matrix[0];
            edit++;
        }
        poses[first_morph + morph] = value;
    }
    for (var entry = 0u; entry < entries; entry++) {
        let row = 1u + nodes + 4u * entry;
        let inverse_bind = mat3x4f(number(row), number(row + 1u), number(row + 2u));
        store(job.pose + 3u * entry, chain(load(first_node + 3u * rig[row + 3u].x), inverse_bind));
    }
}
