//! Mipmaps.

use crate::files::png;
use crate::*;

/// The last level of an image whose columns are these.
fn mean(columns: &[[u8; 4]], role: Role) -> [u8; 4] {
    let texture = Texture::decode(&png([columns.len() as u32, 4], |x, _| columns[x as usize]), role).unwrap();
    texture.levels().last().unwrap().1[0]
}

#[test]
fn colours_are_averaged_as_light_and_data_as_numbers() {
    let stripes = [[0, 0, 0, 255], [255; 4]];
    assert_eq!(mean(&stripes, Role::Color), [188, 188, 188, 255]);
    assert_eq!(mean(&stripes, Role::Data), [128, 128, 128, 255]);
    assert_eq!(mean(&stripes, Role::Opacity)[3], 128);
    assert_eq!(
        [Role::Opacity, Role::Transparency].map(|role| mean(&[[200, 200, 200, 255]], role)[3]),
        [200, 55]
    );
    assert!((0..=255).all(|byte| mean(&[[byte; 4]; 2], Role::Color) == [byte; 4]));
}

#[test]
fn every_texel_of_an_odd_side_counts_the_same() {
    for bright in 0..7 {
        let columns: Vec<_> = (0..7).map(|column| [if column == bright { 210 } else { 0 }; 4]).collect();
        assert_eq!(mean(&columns, Role::Data), [30; 4]);
    }
}

#[test]
fn what_is_transparent_does_not_bleed() {
    assert_eq!(mean(&[[255, 0, 0, 255], [0, 255, 0, 0]], Role::Decal)[..3], [255, 1, 0]);
}

#[test]
fn normals_stay_of_unit_length() {
    // Slopes of 45 degrees to either side.
    assert_eq!(mean(&[[218, 128, 218, 255], [37, 128, 218, 255]], Role::Normal), [128, 128, 255, 255]);
}

#[test]
fn a_grey_normal_map_is_taken_as_heights() {
    let ramp = Texture::from_fn([8, 8], Role::Normal, |x, y| [(x * 10 + y * 20) as u8; 4]);
    let [red, green, blue, _] = ramp.texels()[3 * 8 + 3];
    // It rises to the right and downward, so it faces left and up.
    assert!(red < 120 && green > 150 && blue > 230, "{red} {green} {blue}");
}

#[test]
fn a_damaged_texture_or_image_is_an_error() {
    let image = png([5, 3], |x, y| [x as u8, y as u8, 0, 255]);
    let texture = Texture::decode(&image, Role::Color).unwrap();
    assert_eq!(Texture::from_bytes(texture.bytes().to_vec(), Role::Color).unwrap(), texture);
    assert!(
        (0..texture.bytes().len()).all(|end| Texture::from_bytes(
            texture.bytes()[..end].to_vec(),
            Role::Color
        )
        .is_err())
    );
    assert!((0..image.len() - 20).all(|end| Texture::decode(&image[..end], Role::Color).is_err()));
    for at in 8..24 {
        let mut bytes = texture.bytes().to_vec();
        bytes[at] ^= 0x80;
        assert!(Texture::from_bytes(bytes, Role::Color).is_err());
    }
}
