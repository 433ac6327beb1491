//! The sky, and how light becomes a picture.

use crate::Error;
use crate::error::demand;
use madang_model::Color;
use serde::Deserialize;

/// Light from all around. Shiny surfaces mirror it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    /// From straight above.
    pub top: Color,
    /// From the sides.
    pub horizon: Color,
    /// From below.
    pub ground: Color,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            top: Color::linear(0.3, 0.36, 0.48),
            horizon: Color::linear(0.38, 0.38, 0.4),
            ground: Color::linear(0.12, 0.11, 0.09),
        }
    }
}

impl Sky {
    /// The same from everywhere.
    pub const fn even(color: Color) -> Self {
        Self { top: color, horizon: color, ground: color }
    }
}

/// How a scene looks as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Ambient light.
    pub sky: Sky,
    /// What shows where nothing is.
    pub background: Color,
    /// Multiplies all light.
    pub exposure: f32,
    /// Whether bright light rolls off towards white. Otherwise it is cut at 1.
    pub tone_mapping: bool,
    /// How much of the light above 1 spreads as a halo. At 0 that costs nothing.
    pub bloom: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sky: Sky::default(),
            background: Color::hex(0x2b303b),
            exposure: 1.0,
            tone_mapping: true,
            bloom: 0.3,
        }
    }
}

impl Look {
    pub(crate) fn check(&self) -> Result<(), Error> {
        demand!(self.exposure > 0.0 && self.exposure < 1e6, "`exposure` is above 0");
        demand!((0.0..=100.0).contains(&self.bloom), "`bloom` is from 0 to 100");
        Ok(())
    }
}
