//! What the player wants, until it is sent.

use madang_rules::Heading;
use madang_sim::Intent;
use std::collections::VecDeque;

/// More than any fingers manage between two frames.
const ACTIONS_MAX: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Wishes {
    /// It outlives a link, as a held key does.
    walk: Option<Heading>,
    /// Presses, releases, aims and cancels, in order.
    pub actions: VecDeque<Intent>,
}

impl Wishes {
    pub fn note(&mut self, intent: Intent) {
        match intent {
            Intent::Walk(heading) => self.walk = Some(heading),
            Intent::Stop => self.walk = None,
            _ => {
                self.actions.pop_back_if(|last| Self::are_alike(*last, intent));
                self.actions.extend((self.actions.len() < ACTIONS_MAX).then_some(intent));
            }
        }
    }

    pub fn course(&self) -> Intent {
        self.walk.map_or(Intent::Stop, Intent::Walk)
    }

    /// Whether two actions differ at most in their aim.
    pub fn are_alike(a: Intent, b: Intent) -> bool {
        match (a, b) {
            (Intent::Cast(a, _), Intent::Cast(b, _)) => a == b,
            (Intent::Aim(_), Intent::Aim(_)) => true,
            _ => a == b,
        }
    }
}
