//! What a world is played on, and never changes by playing.

use crate::UnitView;
use madang_nav::Grid;
use madang_rules::{Body, Rules, RulesError, limits};
use serde::{Deserialize, Serialize};

/// Checked rules and a map. The server and its clients hold the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(Rules, Grid)")]
pub struct Stage {
    rules: Rules,
    grid: Grid,
}

impl TryFrom<(Rules, Grid)> for Stage {
    type Error = RulesError;

    fn try_from((rules, grid): (Rules, Grid)) -> Result<Self, RulesError> {
        Self::new(rules, grid)
    }
}

impl Stage {
    /// Fails if the rules break their limits.
    pub fn new(rules: Rules, grid: Grid) -> Result<Self, RulesError> {
        rules.check()?;
        Ok(Self { rules, grid })
    }

    /// The game's definitions.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The static map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether `view` could occur here. Only such a view may be stepped, so check any that came from outside.
    pub fn admits(&self, view: &UnitView) -> bool {
        self.rules.units.get(usize::from(view.kind.0)).is_some_and(|def| {
            limits::SPEED.contains(&view.motion.speed)
                && self.grid.fits(view.motion.position, Body::walking(def.radius))
        })
    }
}
