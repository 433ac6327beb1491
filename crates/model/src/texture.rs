//! Images with their mipmaps, and the `.tex` file that holds one.

use crate::{Error, Problem, mipmaps, require};
use image::{ImageFormat, ImageReader};
use std::io::Cursor;
use std::path::{Component, Path};
use std::sync::Mutex;

const MAGIC: &[u8; 8] = b"MDGTEX\0\0";
const VERSION: u32 = 1;
/// The magic, the version, the role, the width and the height.
const HEADER_BYTES: usize = 24;

/// What an image's texels mean, and so how its smaller levels are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// sRGB colours, averaged as light.
    Color,
    /// The same, of which what is transparent does not bleed into the rest.
    Decal,
    /// Directions, averaged and made whole again.
    Normal,
    /// Plain numbers.
    Data,
    /// An opacity, kept in alpha. In an image without alpha, white is solid.
    Opacity,
    /// The same, but there white is clear.
    Transparency,
}

impl Role {
    const ALL: [Self; 6] =
        [Self::Color, Self::Decal, Self::Normal, Self::Data, Self::Opacity, Self::Transparency];

    /// Whether its texels are sRGB.
    pub fn is_color(self) -> bool {
        matches!(self, Self::Color | Self::Decal)
    }
}

/// An image of RGBA bytes with all its mipmaps, held as the bytes of its `.tex` file.
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    role: Role,
    size: [u32; 2],
    bytes: Vec<u8>,
}

impl Texture {
    /// The ending of its file's name.
    pub const EXTENSION: &str = "tex";
    /// The endings of the images that it can be made from.
    pub const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "tga", "bmp", "webp"];
    /// The most texels on a side.
    pub const SIDE_MAX: u32 = 8192;

    /// From a texel for each column and row, counted from the top left.
    ///
    /// # Panics
    /// If a side is 0.
    pub fn from_fn(size: [u32; 2], role: Role, texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let texels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))).map(|(x, y)| texel(x, y));
        Self::from_texels(size, role, &texels.collect::<Vec<_>>())
    }

    fn from_texels(size: [u32; 2], role: Role, texels: &[[u8; 4]]) -> Self {
        assert!(!texels.is_empty(), "a texture has at least one texel");
        let mut bytes = Vec::with_capacity(byte_count(size));
        bytes.extend(MAGIC);
        bytes.extend([VERSION, role as u32, size[0], size[1]].map(u32::to_le_bytes).as_flattened());
        bytes.extend(texels.as_flattened());
        bytes.resize(byte_count(size), 0);
        mipmaps::fill(bytes[HEADER_BYTES..].as_chunks_mut().0, size, role);
        Self { role, size, bytes }
    }

    /// What stands in for an image that is missing: a magenta check for a colour, and otherwise no effect.
    pub fn placeholder(role: Role) -> Self {
        Self::from_fn([64, 64], role, |x, y| match role {
            Role::Color | Role::Decal if (x / 8 + y / 8) % 2 == 0 => [255, 0, 255, 255],
            Role::Color | Role::Decal => [40, 0, 40, 255],
            Role::Normal => [128, 128, 255, 255],
            Role::Data | Role::Opacity | Role::Transparency => [255; 4],
        })
    }

    /// Reads a `.tex` file or an image.
    pub fn read(path: &Path, role: Role) -> Result<Self, Error> {
        let bytes = std::fs::read(path)
            .map_err(|error| Error::new(path, format!("cannot read this file: {error}")))?;
        Self::from_bytes(bytes, role).map_err(|problem| problem.in_file(path))
    }

    /// The same, by a `path` from `folder` that came from a file, and so may not leave that folder.
    pub fn read_within(folder: &Path, path: &str, role: Role) -> Result<Self, Error> {
        let path = path.replace('\\', "/");
        match Path::new(&path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            true => Self::read(&folder.join(path), role),
            false => Err(Error::new(
                path.as_ref(),
                format!("this lies outside {}; copy it in", folder.join("").display()),
            )),
        }
    }

    /// From the bytes of a `.tex` file, or of a PNG, JPEG, TGA, BMP or WebP.
    pub fn from_bytes(bytes: Vec<u8>, role: Role) -> Result<Self, Problem> {
        if !bytes.starts_with(MAGIC) {
            return Self::decode(&bytes, role);
        }
        require!(bytes.len() >= HEADER_BYTES, "this texture ends within its header; import its model again");
        let [_, _, version, cooked_as, width, height] =
            bytemuck::pod_read_unaligned::<[u32; 6]>(&bytes[..HEADER_BYTES]);
        require!(
            version == VERSION,
            "this texture has format {version}, and this program reads {VERSION}; update it"
        );
        let (size, sides) = ([width, height], 1..=Self::SIDE_MAX);
        let is_whole = sides.contains(&width) && sides.contains(&height) && bytes.len() == byte_count(size);
        require!(
            is_whole && (cooked_as as usize) < Role::ALL.len(),
            "this texture is damaged; import its model again"
        );
        let texture = Self { role: Role::ALL[cooked_as as usize], size, bytes };
        // A material may have been edited to use it in another way.
        Ok(if texture.role == role { texture } else { Self::from_texels(size, role, texture.texels()) })
    }

    /// From the bytes of a PNG, JPEG, TGA, BMP or WebP.
    pub fn decode(bytes: &[u8], role: Role) -> Result<Self, Problem> {
        /// A large image takes a gigabyte while it is worked on, so those take turns.
        static LARGE: Mutex<()> = Mutex::new(());
        let _turn = (Self::measure(bytes) > 4096 * 4096).then(|| LARGE.lock());
        let image = reader(bytes).decode().map_err(|error| {
            let cause = image::guess_format(bytes)
                .map_or_else(|_| "its format is unknown".to_owned(), |_| error.to_string());
            Problem(format!(
                "cannot read this image ({cause}); save it as a PNG of at most {} texels a side",
                Self::SIDE_MAX
            ))
        })?;
        let image = image.into_rgba8();
        require!(!image.is_empty(), "this image is empty");
        Ok(Self::from_texels(image.dimensions().into(), role, image.as_chunks().0))
    }

    /// How many texels an image has, by its header. One that cannot be read has none.
    pub fn measure(image: &[u8]) -> usize {
        reader(image).into_dimensions().map_or(0, |size| mipmaps::area(size.into()))
    }

    /// The bytes of its `.tex` file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What its texels mean.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The texels of its full level, row by row from the top.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.bytes[HEADER_BYTES..].as_chunks().0[..mipmaps::area(self.size)]
    }

    /// Each level's size and texels, from the full one down to a single texel.
    pub fn levels(&self) -> impl Iterator<Item = ([u32; 2], &[[u8; 4]])> {
        let mut rest = self.bytes[HEADER_BYTES..].as_chunks().0;
        mipmaps::sizes(self.size)
            .map(move |size| (size, rest.split_off(..mipmaps::area(size)).unwrap_or_default()))
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} texture of {:?}", self.role, self.size)
    }
}

fn reader(image: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    // A TGA has no signature.
    let format = image::guess_format(image).ok().filter(|&format| format != ImageFormat::Ico);
    let mut reader = ImageReader::with_format(Cursor::new(image), format.unwrap_or(ImageFormat::Tga));
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(Texture::SIDE_MAX), Some(Texture::SIDE_MAX));
    reader.limits(limits);
    reader
}

fn byte_count(size: [u32; 2]) -> usize {
    HEADER_BYTES + 4 * mipmaps::sizes(size).map(mipmaps::area).sum::<usize>()
}
