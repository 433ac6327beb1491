//! The tiles of a layer, in any of Tiled's encodings.

use super::element::Element;
use super::mistake::{Mistake, SAVE_AGAIN};
use flate2::read::{GzDecoder, ZlibDecoder};
use madang_nav::{Cell, Grid};
use ruzstd::decoding::StreamingDecoder;
use std::error::Error;
use std::io::Read;

/// The most tiles in all layers together, empty ones included: four layers of the largest map, in 256 MiB.
pub const TILES_MAX: usize = 1 << 26;

/// A tile's number among all the tilesets of a file. Zero is no tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    /// The top four bits only turn the picture.
    pub fn without_flips(stored: u32) -> Self {
        Self(stored & u32::MAX >> 4)
    }
}

/// A rectangle of tiles. A layer of a finite map has one.
pub struct Chunk {
    corner: Cell,
    width: usize,
    gids: Vec<Gid>,
}

impl Chunk {
    /// Reads `part`, which is the `data` of `layer` or a chunk in it, and moves it by `shift`.
    pub fn read(
        layer: &Element,
        data: &Element,
        part: &Element,
        shift: Cell,
        tiles_left: &mut usize,
    ) -> Result<Self, Mistake> {
        let sized = if part.kind == "chunk" { part } else { layer };
        let side = |key| sized.required(key, 0..=Grid::SIDE_MAX as usize);
        let start = |key| part.number(key, -100_000_000..=100_000_000).map(Option::unwrap_or_default);
        let (width, height) = (side("width")?, side("height")?);
        let corner = Cell { x: start("x")? + shift.x, z: start("y")? + shift.z };
        let count = width * height;
        *tiles_left = tiles_left.checked_sub(count).ok_or_else(|| {
            let message = format!("the layers have more than {TILES_MAX} tiles in all");
            layer.place.mistake(message, "merge some layers, or make the map smaller")
        })?;
        let damaged = |message| part.place.mistake(message, SAVE_AGAIN);
        let gids = decode(data, part, count)
            .map_err(|cause| damaged(format!("its tiles cannot be read: {cause}")))?;
        if gids.len() != count {
            let amount = if gids.len() < count { "fewer" } else { "more" };
            return Err(damaged(format!("it has {amount} tiles than its {width} by {height}")));
        }
        Ok(Self { corner, width, gids })
    }

    /// Those that are not empty, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Gid)> {
        let rows = self.gids.chunks(self.width.max(1)).zip(self.corner.z..);
        let tiles = rows
            .flat_map(|(row, z)| row.iter().zip(self.corner.x..).map(move |(&gid, x)| (Cell { x, z }, gid)));
        tiles.filter(|(_, gid)| gid.0 != 0)
    }
}

/// Stops one tile past `count`, however much the data would unpack to.
fn decode(data: &Element, part: &Element, count: usize) -> Result<Vec<Gid>, Box<dyn Error>> {
    let parse = |text: &str| match text.trim().parse() {
        Ok(stored) => Ok(Gid::without_flips(stored)),
        Err(_) => Err(format!("`{:.20}` is not the number of a tile", text.trim()).into()),
    };
    match data.text_of("encoding") {
        None if part.child("tile").is_some() => {
            part.children_of("tile").map(|tile| parse(tile.text_of("gid").unwrap_or("0"))).collect()
        }
        None | Some("csv") => part.text.trim().split_terminator(',').take(count + 1).map(parse).collect(),
        Some("base64") => {
            let packed =
                data_encoding::BASE64.decode(part.text.split_whitespace().collect::<String>().as_bytes())?;
            let unpacker: Box<dyn Read> = match data.text_of("compression") {
                None => Box::new(&packed[..]),
                Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
                Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
                Some("zstd") => {
                    // It unpacks a whole window before it yields a byte. The format asks that 8 MiB be allowed.
                    let window_max = (4 * count as u64).next_power_of_two().max(8 << 20);
                    Box::new(StreamingDecoder::new_with_max_window_size(&packed[..], window_max)?)
                }
                Some(other) => return Err(format!("the compression `{other:.20}` is unknown").into()),
            };
            let mut bytes = Vec::new();
            unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .map(|&stored| Gid::without_flips(u32::from_le_bytes(stored)))
                .collect())
        }
        Some(other) => Err(format!("the encoding `{other:.20}` is unknown").into()),
    }
}
