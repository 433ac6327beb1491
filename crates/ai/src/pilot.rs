//! A behaviour for one unit outside a world, such as a bot's.

use crate::mind::Shock;
use crate::{Commons, Mind, Surroundings};
use madang_rules::{BehaviourId, Fixed, Tick, UnitId};
use madang_sim::{Intent, Unit};

/// Runs a behaviour for one unit. It has no squad, never sleeps, and finds its paths at once.
#[derive(Debug)]
pub struct Pilot {
    mind: Mind,
    due: Tick,
}

impl Pilot {
    /// For `unit`, whose home is where it stands.
    pub fn new(behaviour: BehaviourId, unit: &Unit, seed: u64) -> Self {
        Self { mind: Mind::new(Some(behaviour), unit, seed), due: Tick(0) }
    }

    /// The unit has taken `amount` of damage from `source`.
    pub fn hurt(&mut self, source: UnitId, amount: Fixed) {
        self.mind.shock(source, Shock::Hurt(amount));
    }

    /// Hands over the unit's intents, if it is time to think. Any number of pilots on one map can share `commons`.
    pub fn think(
        &mut self,
        world: &impl Surroundings,
        (id, unit): (UnitId, &Unit),
        commons: &mut Commons,
        mut intend: impl FnMut(Intent),
    ) {
        let rules = world.stage().rules();
        if world.tick() < self.due {
            return;
        }
        self.due = world.tick() + Mind::period(rules);
        commons.set_doors(world.doors());
        if let Some(search) = self.mind.think(world, (id, unit), commons, &mut intend) {
            let path =
                commons.planner_for(search).find(rules.body(unit.view.kind), unit.position(), search.goal);
            self.mind.take_path(path, unit).into_iter().for_each(intend);
        }
        commons.tidy(world.tick(), rules);
    }
}
