//! The `.mesh` file: a header, and then tables that are used where they lie.

use crate::*;
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAGIC: &[u8; 8] = b"MDGMESH\0";
const VERSION: u32 = 1;
/// The magic, the version, the number of tables, and each one's offset and length.
const HEADER_WORDS: usize = 4 + 2 * TABLES;

const _: () = assert!(cfg!(target_endian = "little"), "tables are used without conversion");

macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $row:ty,)*) => {
        const TABLES: usize = [$(stringify!($name)),*].len();
        const ROW_BYTES: [usize; TABLES] = [$(size_of::<$row>()),*];

        #[expect(non_camel_case_types, reason = "each is named as its accessor is")]
        enum Table { $($name,)* }

        /// A [`Model`] that is being made. Its fields are the model's tables.
        #[derive(Clone, Debug, Default)]
        pub struct Draft {
            $($(#[$doc])* pub $name: Vec<$row>,)*
        }

        impl Draft {
            fn tables(&self) -> [&[u8]; TABLES] {
                [$(cast_slice(&self.$name)),*]
            }
        }

        impl Model {
            /// Each table's name and the bytes in one of its rows, in the file's order.
            pub const TABLES: [(&str, usize); TABLES] = [$((stringify!($name), size_of::<$row>())),*];

            $(
                $(#[$doc])*
                #[inline]
                pub fn $name(&self) -> &[$row] {
                    self.table(Table::$name)
                }
            )*

            /// A copy that can be changed.
            pub fn to_draft(&self) -> Draft {
                Draft { $($name: self.$name().to_vec(),)* }
            }
        }
    };
}

tables! {
    /// All names, in UTF-8.
    text: u8,
    /// The hierarchy, parents first.
    nodes: Node,
    /// What is drawn.
    parts: Part,
    /// The names by which parts find their materials.
    materials: Span,
    /// The meshes.
    meshes: Mesh,
    /// The meshes' levels of detail.
    levels: Level,
    /// The meshes' vertices.
    vertices: Vertex,
    /// Their colours: sRGB, and opacity.
    colors: [u8; 4],
    /// What moves them.
    influences: Influences,
    /// The levels' triangles.
    indices: u32,
    /// The parts' skins.
    joints: Joint,
    /// The dials of morph targets.
    morphs: Morph,
    /// The meshes' morph targets.
    targets: Span,
    /// What the targets do.
    offsets: Offset,
    /// Named places on bones.
    sockets: Socket,
    /// The animations.
    clips: Clip,
    /// The clips' tracks.
    tracks: Track,
    /// The tracks' times, in seconds.
    times: f32,
    /// The tracks' values.
    values: f32,
    /// The clips' events.
    events: Event,
}

/// A model, held as the bytes of its `.mesh` file. Every number in one table that points into another is in range.
#[derive(Clone)]
pub struct Model {
    /// Words, so that every table is aligned.
    words: Vec<u32>,
}

impl Model {
    /// The ending of its file's name.
    pub const EXTENSION: &str = "mesh";
    /// The largest file.
    pub const BYTES_MAX: u64 = 2 << 30;

    /// Reads and validates a `.mesh` file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let read = || {
            let mut file = File::open(path)?;
            let length = file.metadata()?.len();
            if length > Self::BYTES_MAX {
                return Err(std::io::Error::other("it is larger than 2 GiB"));
            }
            let mut words = vec![0; length as usize / 4];
            file.read_exact(cast_slice_mut(&mut words)).map(|()| words)
        };
        let words = read().map_err(|error| Error::new(path, format!("cannot read this file: {error}")))?;
        Self::from_words(words).map_err(|problem| problem.in_file(path))
    }

    /// Validates the bytes of a `.mesh` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        Self::from_words(bytemuck::pod_collect_to_vec(&bytes[..bytes.len() / 4 * 4]))
    }

    /// The bytes of its `.mesh` file.
    pub fn bytes(&self) -> &[u8] {
        cast_slice(&self.words)
    }

    fn from_words(words: Vec<u32>) -> Result<Self, Problem> {
        require!(cast_slice(&words).starts_with(MAGIC), "this is no .mesh file; `madang import` makes one");
        let version = words.get(2).copied().unwrap_or(VERSION);
        require!(
            version == VERSION,
            "this .mesh has format {version}, and this program reads {VERSION}; update it"
        );
        let model = Self { words };
        model.check_layout().and_then(|()| model.check()).map_err(|problem| {
            Problem(format!("this .mesh is damaged: {problem}; import its source again"))
        })?;
        Ok(model)
    }

    fn check_layout(&self) -> Result<(), Problem> {
        require!(self.words.len() >= HEADER_WORDS, "it ends within its header");
        require!(self.words[3] as usize == TABLES, "it has {} tables", self.words[3]);
        let mut end = 4 * HEADER_WORDS as u64;
        for (index, (name, _)) in Self::TABLES.iter().enumerate() {
            let (offset, length) = (self.words[4 + 2 * index], self.words[5 + 2 * index]);
            let is_whole = (length as usize).is_multiple_of(ROW_BYTES[index]);
            require!(u64::from(offset) == end && is_whole, "its {name} are out of place");
            end = (end + u64::from(length)).next_multiple_of(4);
        }
        require!(end == self.bytes().len() as u64, "it has {} bytes in place of {end}", self.bytes().len());
        Ok(())
    }

    #[inline]
    fn table<T: Pod>(&self, table: Table) -> &[T] {
        let entry = 4 + 2 * table as usize;
        let (offset, length) = (self.words[entry] as usize, self.words[entry + 1] as usize);
        cast_slice(&cast_slice::<u32, u8>(&self.words[offset / 4..])[..length])
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Model of {} nodes and {} triangles", self.nodes().len(), self.triangles())
    }
}

impl Draft {
    /// Lays the tables out, and validates them.
    pub fn finish(&self) -> Result<Model, Problem> {
        let tables = self.tables();
        let length = HEADER_WORDS + tables.iter().map(|table| table.len().div_ceil(4)).sum::<usize>();
        require!(length as u64 <= Model::BYTES_MAX / 4, "the model needs more than 2 GiB; split it");
        let mut words = Vec::with_capacity(length);
        words.extend(bytemuck::cast::<_, [u32; 2]>(*MAGIC));
        words.extend([VERSION, TABLES as u32]);
        let mut offset = 4 * HEADER_WORDS as u32;
        for table in tables {
            words.extend([offset, table.len() as u32]);
            offset += (table.len() as u32).next_multiple_of(4);
        }
        for table in tables {
            match bytemuck::try_cast_slice(table) {
                Ok(aligned) => words.extend_from_slice(aligned),
                Err(_) => words.extend(bytemuck::pod_collect_to_vec::<u8, u32>(table)),
            }
        }
        let model = Model { words };
        model.check()?;
        Ok(model)
    }
}
