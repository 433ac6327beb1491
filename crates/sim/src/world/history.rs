//! Where every unit was on the latest ticks, so that a hit can be judged as its player saw it.

use madang_rules::{Length, Point, TickRate, Ticks, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::time::Duration;

/// Longer than any rewind, since a client's word for where it saw a target is checked against all of it.
const KEPT: Duration = Duration::from_millis(750);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Row {
    /// By unit index.
    pub positions: Vec<Point>,
    /// The furthest that any unit moved along an axis to get here.
    pub stride: Length,
}

/// The latest tick first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History(VecDeque<Row>);

impl History {
    pub fn new(rate: TickRate) -> Self {
        Self(vec![Row::default(); rate.ticks(KEPT).0 as usize].into())
    }

    pub fn is_sound(&self, stage: &crate::Stage, units: usize) -> bool {
        let is_sound = |row: &Row| {
            row.positions.len() == units
                && row.positions.iter().all(|&point| stage.grid().contains(point))
                && (Length(0)..=Length::metres(16)).contains(&row.stride)
        };
        self.0.len() == Self::new(stage.rules().tick_rate).0.len() && self.0.iter().all(is_sound)
    }

    /// Has the unit always been at `point`. Nothing is rewound across a spawn or a teleport.
    pub fn plant(&mut self, id: UnitId, point: Point) {
        let index = usize::from(id.index);
        for Row { positions, .. } in &mut self.0 {
            positions.resize(positions.len().max(index + 1), point);
            positions[index] = point;
        }
    }

    /// Forgets every place, as when the map changes.
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|row| row.positions.fill(Point::default()));
    }

    /// How many ticks it keeps.
    pub fn span(&self) -> Ticks {
        Ticks(self.0.len() as u32)
    }

    /// The row for a new tick, in place of the oldest. The caller fills it, but for the units that have stood still
    /// for its whole [span](Self::span).
    pub fn begin_row(&mut self) -> &mut Row {
        self.0.rotate_right(1);
        &mut self.0[0]
    }

    #[inline]
    pub fn positions(&self, lag: Ticks) -> &[Point] {
        &self.0[lag.0 as usize].positions
    }

    pub fn position(&self, id: UnitId, lag: Ticks) -> Point {
        self.positions(lag)[usize::from(id.index)]
    }

    /// Whether the unit was at `point` on any of the ticks.
    pub fn has(&self, id: UnitId, point: Point) -> bool {
        self.0.iter().any(|row| row.positions[usize::from(id.index)] == point)
    }

    /// The furthest along an axis that any unit can be from where it was `lag` ticks ago.
    pub fn drift(&self, lag: Ticks) -> Length {
        self.0.iter().take(lag.0 as usize).fold(Length(0), |sum, row| sum + row.stride)
    }
}
