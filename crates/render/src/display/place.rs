//! Where a rectangle lies within another.

use glam::Vec2;
use serde::Deserialize;

/// In pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub origin: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Rect {
    /// Whether a point is in it.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.origin).all() && point.cmplt(self.origin + self.size).all()
    }

    /// The part of it that is in `other`, if any whole pixel is.
    pub(crate) fn within(&self, other: &Self) -> Option<Self> {
        let origin = self.origin.max(other.origin);
        let size = (self.origin + self.size).min(other.origin + other.size) - origin;
        (size.cmpge(Vec2::ONE).all() && (self.origin + self.size).is_finite())
            .then_some(Self { origin, size })
    }
}

/// A length. A file writes `120` or `"50%"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub enum Extent {
    /// The same on any display.
    Points(f32),
    /// Of the surrounding rectangle's width or height. All of it is 1.
    Share(f32),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a length is a number of points, or a share such as \"50%\"")]
enum Written {
    Number(f32),
    Text(String),
}

impl TryFrom<Written> for Extent {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(part) if part > 0.0 && part < 1.0 => {
                Err(format!("{part} is less than a point; write a share as \"{}%\"", part * 100.0))
            }
            Written::Number(points) => Ok(Self::Points(points)),
            Written::Text(text) => {
                match text.trim().strip_suffix('%').map(|number| number.trim().parse::<f32>()) {
                    Some(Ok(percent)) => Ok(Self::Share(percent / 100.0)),
                    _ => Err(format!(
                        "`{text}` is no length; write points as a number, or a share such as \"50%\""
                    )),
                }
            }
        }
    }
}

/// A corner, the middle of an edge, or the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is what it says")]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    #[serde(alias = "center")]
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// Where a rectangle lies within another. By default it fills that.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    /// What it keeps to.
    pub anchor: Anchor,
    /// Its width and height.
    pub size: [Extent; 2],
    /// Inward from the anchor or, from a middle, right and down.
    pub margin: [Extent; 2],
}

impl Default for Place {
    fn default() -> Self {
        Self::shares(Anchor::TopLeft, [1.0; 2])
    }
}

impl Place {
    /// Of a fixed size.
    pub fn points(anchor: Anchor, size: [f32; 2]) -> Self {
        Self { anchor, size: size.map(Extent::Points), margin: [Extent::Points(0.0); 2] }
    }

    /// Of a size in proportion to what is around it.
    pub fn shares(anchor: Anchor, size: [f32; 2]) -> Self {
        Self { size: size.map(Extent::Share), ..Self::points(anchor, size) }
    }

    /// This many points from its anchor.
    pub fn margin(self, points: [f32; 2]) -> Self {
        Self { margin: points.map(Extent::Points), ..self }
    }

    /// On whole pixels, of which a point has `scale`. Two halves meet without a gap.
    pub fn rect(&self, around: Rect, scale: f32) -> Rect {
        let pixels = |extents: [Extent; 2]| {
            Vec2::from(std::array::from_fn(|axis| match extents[axis] {
                Extent::Points(points) => points * scale,
                Extent::Share(share) => share * around.size[axis],
            }))
        };
        let (size, side) = (
            pixels(self.size),
            Vec2::new((self.anchor as u8 % 3).into(), (self.anchor as u8 / 3).into()) / 2.0,
        );
        let origin =
            around.origin + (around.size - size) * side + pixels(self.margin) * (0.5 - side).signum();
        Rect { origin: origin.round(), size: (origin + size).round() - origin.round() }
    }
}
