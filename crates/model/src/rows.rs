//! The rows of a model's tables, exactly as the file holds them.

use crate::{Bounds, Transform};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use std::ops::Range;

/// In place of a row's number: there is none.
pub const NONE: u32 = u32::MAX;

macro_rules! rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }
    )*};
}

rows! {
    /// Some neighbouring rows of a table. A name is a span of the text.
    Span {
        /// The first.
        start: u32,
        /// How many.
        count: u32,
    }

    /// A place in the hierarchy: a bone, or what carries parts.
    Node {
        /// As the artist called it. It may be empty, or another's too.
        name: Span,
        /// An earlier node, or [`NONE`].
        parent: u32,
        /// Relative to its parent; see [`Self::rest`].
        transform: [f32; 10],
    }

    /// A mesh, drawn at a node with a material.
    Part {
        /// What carries it, unless it has a skin, and gives it its name.
        node: u32,
        /// Its triangles.
        mesh: u32,
        /// A row of the materials' names.
        material: u32,
        /// The joints that move it, or none.
        skin: Span,
        /// The morph that weighs its mesh's first target. The others follow.
        first_morph: u32,
        /// 1 if it is not drawn.
        hidden: u32,
    }

    /// Triangles of one material.
    Mesh {
        /// Its vertices. Indices count from the first.
        vertices: Span,
        /// A colour for each vertex, or none.
        colors: Span,
        /// None, or the same number of sets for each vertex, side by side.
        influences: Span,
        /// Its levels of detail, the full one first.
        levels: Span,
        /// Its morph targets, each a span of offsets.
        targets: Span,
        /// Around its vertices.
        bounds: Bounds,
    }

    /// A level of detail.
    Level {
        /// Three for each triangle.
        indices: Span,
        /// How far it strays from the full mesh, in the mesh's own units.
        error: f32,
    }

    /// A node that moves vertices.
    Joint {
        /// The bone.
        node: u32,
        /// From the mesh's space to the bone's, by columns; see [`Self::inverse_bind`].
        matrix: [f32; 12],
    }

    /// A dial that weighs morph targets.
    Morph {
        /// Such as `smile`.
        name: Span,
        /// The node whose parts it changes.
        node: u32,
        /// Its value at rest.
        weight: f32,
    }

    /// What a morph target does to one vertex.
    Offset {
        /// Counted from its mesh's first. They rise within a target.
        vertex: u32,
        /// Added to its position.
        position: Vec3,
        /// Added to its normal.
        normal: Vec3,
    }

    /// A named place that follows a bone, for what is held or worn.
    Socket {
        /// Such as `weapon`.
        name: Span,
        /// The bone.
        node: u32,
        /// Relative to the bone; see [`Self::offset`].
        transform: [f32; 10],
    }

    /// An animation.
    Clip {
        /// Such as `run`.
        name: Span,
        /// What it moves. Clips that were cut from one share theirs.
        tracks: Span,
        /// In the order of their times.
        events: Span,
        /// Where it begins among its tracks' times, in seconds.
        start: f32,
        /// In seconds.
        duration: f32,
    }

    /// The keys of one property.
    Track {
        /// A morph for [`Property::Weight`], and otherwise a node.
        target: u32,
        /// A [`Property`].
        property: u16,
        /// A [`Curve`].
        curve: u16,
        /// At least one, and never falling.
        times: Span,
        /// Its first number among the values.
        first_value: u32,
    }

    /// A moment in a clip, such as a footfall.
    Event {
        /// Such as `hit`.
        name: Span,
        /// In seconds from the clip's beginning.
        time: f32,
    }
}

impl Span {
    /// No rows.
    pub const EMPTY: Self = Self { start: 0, count: 0 };

    /// Adds `rows` to `table`, and tells where they are.
    pub fn append<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Self {
        let start = table.len();
        table.extend(rows);
        Self::since(start, table)
    }

    /// The rows of `table` from `start` on.
    pub fn since<T>(start: usize, table: &[T]) -> Self {
        Self { start: start as u32, count: (table.len() - start) as u32 }
    }

    /// The rows' numbers.
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start as usize).saturating_add(self.count as usize)
    }

    /// The rows themselves.
    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.range()]
    }
}

impl Node {
    /// Where it is while no clip moves it.
    pub fn rest(&self) -> Transform {
        Transform::from_array(&self.transform)
    }

    /// Its parent's number.
    pub fn parent(&self) -> Option<usize> {
        (self.parent != NONE).then_some(self.parent as usize)
    }
}

impl Mesh {
    /// How many sets of influences each vertex has.
    pub fn sets(&self) -> usize {
        self.influences.count.checked_div(self.vertices.count).unwrap_or(0) as usize
    }
}

impl Joint {
    /// From the mesh's space to the bone's.
    pub fn inverse_bind(&self) -> Affine3A {
        Affine3A::from_cols_array(&self.matrix)
    }
}

impl Socket {
    /// Where it is on its bone.
    pub fn offset(&self) -> Transform {
        Transform::from_array(&self.transform)
    }
}

/// What a track changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// A node's place.
    Translation,
    /// A node's turn, as a quaternion.
    Rotation,
    /// A node's size.
    Scale,
    /// A morph's weight.
    Weight,
}

impl Property {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Translation, Self::Rotation, Self::Scale, Self::Weight];

    /// How many numbers a value has.
    pub fn width(self) -> usize {
        [3, 4, 3, 1][self as usize]
    }
}

/// How a track goes from key to key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// It keeps each value until the next.
    Step,
    /// In a straight line, or along the shorter arc.
    Linear,
    /// On a Hermite spline. Each key has its slope in, its value and its slope out, as in glTF.
    Cubic,
}

impl Curve {
    /// In the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Step, Self::Linear, Self::Cubic];

    /// How many values a key has.
    pub fn values_per_key(self) -> usize {
        if self == Self::Cubic { 3 } else { 1 }
    }
}

impl Track {
    /// What it changes.
    pub fn property(&self) -> Property {
        Property::ALL[usize::from(self.property)]
    }

    /// How it goes from key to key.
    pub fn curve(&self) -> Curve {
        Curve::ALL[usize::from(self.curve)]
    }

    /// Where its numbers are among the values.
    pub fn values(&self) -> Span {
        let per_key = self.property().width() * self.curve().values_per_key();
        Span { start: self.first_value, count: self.times.count.saturating_mul(per_key as u32) }
    }
}
