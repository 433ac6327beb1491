//! Making an image's smaller levels.

use crate::{Color, Role};
use glam::{Vec3, Vec4};

type Texel = [u8; 4];

/// How many texels deep the step from black to white is, in an image of heights.
const RELIEF: f32 = 4.0;
/// What a transparent texel still weighs, so that a wholly transparent area keeps a colour.
const WEIGHT_MIN: f32 = 1.0 / 4096.0;

pub(crate) fn area(size: [u32; 2]) -> usize {
    size[0] as usize * size[1] as usize
}

/// The size of each level, as GPUs count them.
pub(crate) fn sizes(full: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    std::iter::successors(Some(full), |&size| (size != [1, 1]).then(|| size.map(|side| (side / 2).max(1))))
}

/// Given the full level at the front of `texels`, writes the others behind it.
pub(crate) fn fill(texels: &mut [Texel], size: [u32; 2], role: Role) {
    let (full, smaller) = texels.split_at_mut(area(size));
    let plain = |texel: Texel| Vec4::from(texel.map(f32::from)) / 255.0;
    let bytes = |value: Vec4| (value * 255.0 + 0.5).to_array().map(|part| part as u8);
    let light = |[red, green, blue, _]: Texel| Color::from_srgb([red, green, blue]).0;
    let srgb = |light: Vec3, alpha: f32| {
        let [red, green, blue] = Color(light).to_srgb();
        [red, green, blue, (alpha * 255.0 + 0.5) as u8]
    };
    match role {
        Role::Color => {
            let decode = |texel| light(texel).extend(plain(texel).w);
            shrink(full, smaller, size, decode, |mean| srgb(mean.truncate(), mean.w))
        }
        Role::Decal => {
            let decode = |texel| light(texel).extend(1.0) * (plain(texel).w + WEIGHT_MIN);
            shrink(full, smaller, size, decode, |mean| srgb(mean.truncate() / mean.w, mean.w - WEIGHT_MIN))
        }
        Role::Normal => {
            let encode = |mean: Vec4| bytes(mean.truncate().normalize_or(Vec3::Z).extend(1.0) * 0.5 + 0.5);
            if full.iter().all(|&[red, green, blue, _]| red.abs_diff(blue).max(green.abs_diff(blue)) <= 4) {
                let normals: Vec<_> = slopes(full, size).map(encode).collect();
                full.copy_from_slice(&normals);
            }
            shrink(full, smaller, size, |texel| plain(texel) * 2.0 - 1.0, encode)
        }
        Role::Opacity | Role::Transparency if full.iter().all(|texel| texel[3] == u8::MAX) => {
            full.iter_mut()
                .for_each(|texel| texel[3] = if role == Role::Opacity { texel[1] } else { !texel[1] });
            shrink(full, smaller, size, plain, bytes)
        }
        Role::Opacity | Role::Transparency | Role::Data => shrink(full, smaller, size, plain, bytes),
    }
}

/// Each level comes from the last one's unrounded values, so errors do not add up.
fn shrink(
    full: &[Texel],
    mut smaller: &mut [Texel],
    size: [u32; 2],
    decode: impl Fn(Texel) -> Vec4,
    encode: impl Fn(Vec4) -> Texel,
) {
    let mut last = Vec::new();
    for (from, to) in sizes(size).zip(sizes(size).skip(1)) {
        last =
            if from == size { halve(full, from, to, &decode) } else { halve(&last, from, to, |value| value) };
        let level = smaller.split_off_mut(..last.len()).unwrap_or_default();
        level.iter_mut().zip(&last).for_each(|(texel, &mean)| *texel = encode(mean));
    }
}

/// The mean of what each new texel covers. On an odd side, that is parts of three old ones.
fn halve<T: Copy>(old: &[T], from: [u32; 2], to: [u32; 2], decode: impl Fn(T) -> Vec4) -> Vec<Vec4> {
    let (mut new, mut row) = (Vec::with_capacity(area(to)), vec![Vec4::ZERO; from[0] as usize]);
    for y in 0..to[1] {
        row.fill(Vec4::ZERO);
        for (old_y, share) in covered(y, from[1]) {
            let line = &old[old_y * row.len()..];
            row.iter_mut().zip(line).for_each(|(sum, &texel)| *sum += decode(texel) * share);
        }
        new.extend(
            (0..to[0]).map(|x| covered(x, from[0]).map(|(old_x, share)| row[old_x] * share).sum::<Vec4>()),
        );
    }
    new
}

/// The old texels along one side that the new one `at` covers, each with its share.
fn covered(at: u32, side: u32) -> impl Iterator<Item = (usize, f32)> {
    let (shares, count) = match side {
        1 => ([1.0; 3], 1),
        _ if side.is_multiple_of(2) => ([0.5; 3], 2),
        _ => ([side / 2 - at, side / 2, at + 1].map(|part| part as f32 / side as f32), 3),
    };
    (2 * at as usize..).zip(shares).take(count)
}

/// The normals of an image of heights that repeats.
fn slopes(heights: &[Texel], [width, height]: [u32; 2]) -> impl Iterator<Item = Vec4> {
    let at = move |x: u32, y: u32| f32::from(heights[(y % height * width + x % width) as usize][1]) / 255.0;
    (0..height).flat_map(move |y| {
        (0..width).map(move |x| {
            let (leftward, downward) =
                (at(x + width - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y + height - 1));
            Vec4::new(leftward, downward, 2.0 / RELIEF, 0.0)
        })
    })
}
