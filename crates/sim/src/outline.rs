//! A shape with its formulas worked out, and what it touches.

use madang_rules::{Heading, Length, Point, limits};
use serde::{Deserialize, Serialize};

/// A part of the ground, relative to an origin and a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outline {
    /// A circle, or a ring or cone cut from one.
    Round {
        /// Its radius.
        radius: Length,
        /// The radius of its hole.
        inner: Length,
        /// How far it reaches to either side of the heading, in 256ths of a turn. From 128 it is all round.
        half_angle: u8,
    },
    /// A rectangle that starts at the origin.
    Line {
        /// Along the heading.
        length: Length,
        /// To either side of it.
        half_width: Length,
    },
}

impl Outline {
    /// A whole circle.
    pub const fn circle(radius: Length) -> Self {
        Self::Round { radius, inner: Length(0), half_angle: 128 }
    }

    /// No part of it is further than this from its origin along either axis.
    pub fn extent(self) -> Length {
        match self {
            Self::Round { radius, .. } => radius,
            Self::Line { length, half_width } => length + half_width,
        }
    }

    /// Whether it touches the circle of `girth` whose centre is `offset` from its origin.
    pub fn touches(self, heading: Heading, offset: Point, girth: Length) -> bool {
        let near_line = |heading: Heading, start: Length, end: Length, half_width: Length| {
            let (along, across) = heading.resolve(offset);
            let (beyond, beside) = (along - along.max(start).min(end), Length(across.0.abs()) - half_width);
            beyond.squared() + beside.max(Length(0)).squared() <= girth.squared()
        };
        match self {
            Self::Line { length, half_width } => near_line(heading, Length(0), length, half_width),
            Self::Round { radius, inner, half_angle } => {
                let distance = offset.distance_squared(Point::default());
                let faces = || {
                    let way = Heading::between(Point::default(), offset).unwrap_or(heading);
                    let near_side = |side: i32| {
                        near_line(heading.turned(side * i32::from(half_angle)), inner, radius, Length(0))
                    };
                    heading.turn_to(way).unsigned_abs() <= half_angle || near_side(1) || near_side(-1)
                };
                distance <= (radius + girth).squared()
                    && distance >= (inner - girth).max(Length(0)).squared()
                    && (half_angle >= 128 || faces())
            }
        }
    }

    pub(crate) fn is_sound(self) -> bool {
        let (Self::Round { radius: a, inner: b, .. } | Self::Line { length: a, half_width: b }) = self;
        [a, b].iter().all(|size| (Length(0)..=limits::REACH).contains(size))
    }
}
