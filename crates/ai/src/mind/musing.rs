//! A mind's account of what it does, and why.

use super::{Agenda, Fight, Legs, Mind, Thinking};
use crate::Surroundings;
use madang_rules::task::{Task, TaskId, Work};
use madang_rules::*;

/// A thought that changed a unit's target or tasks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Musing {
    /// Who thought.
    pub unit: UnitId,
    /// As [`Mind::doing`].
    pub doing: Vec<TaskId>,
    /// As [`Mind::target`].
    pub target: Option<UnitId>,
    /// As [`Mind::goal`].
    pub goal: Option<Point>,
    /// Its enemies with their threat, the highest first.
    pub threats: Vec<(UnitId, Fixed)>,
    /// Each condition and score that it weighed, and each task that failed, in order.
    pub reasons: Vec<String>,
}

/// What must change for a thought to be worth telling.
pub(super) type Gist = (Option<UnitId>, Vec<TaskId>);

impl Mind {
    /// Attacks come and go with each cast, and the combat log has those.
    pub(super) fn gist(&self, rules: &Rules) -> Gist {
        (
            self.fight.target,
            self.agenda
                .doing
                .iter()
                .copied()
                .filter(|&id| !matches!(rules.task(id).work, Work::Attack(_)))
                .collect(),
        )
    }
}

impl<S: Surroundings> Thinking<'_, S> {
    /// An absent condition holds.
    #[inline]
    pub(super) fn holds(&mut self, task: &Task, field: &str, condition: &Option<Formula<Condition>>) -> bool {
        condition.as_ref().is_none_or(|condition| {
            let word = |value: Fixed| if value.holds() { "holds" } else { "does not hold" };
            self.reckon(task, condition, |sum, value| format!("has `{field}` {sum}, which {}", word(value)))
                .holds()
        })
    }

    pub(super) fn score(&mut self, task: &Task) -> Fixed {
        let score = task.score.as_ref();
        score.map_or(Fixed::ZERO, |score| {
            self.reckon(task, score, |sum, value| format!("scores {sum} = {value:.3}"))
        })
    }

    /// As [`Self::number`], and gives the formula with each answer beside its question as a reason.
    #[inline]
    fn reckon<Q: Kind>(
        &mut self,
        task: &Task,
        formula: &Formula<Q>,
        say: impl FnOnce(String, Fixed) -> String,
    ) -> Fixed {
        if self.reasons.is_none() {
            return self.number(formula);
        }
        let mut answers = Vec::new();
        let value =
            formula.evaluate(|reading| Some(*answers.push_mut(self.read(reading)))).unwrap_or_default();
        let (mut answers, names) = (answers.into_iter(), &self.rules.names);
        let sum = formula.0.text(1, |reading| {
            let question: String = reading
                .text(names)
                .split_inclusive(['.', ',', '(', ')', ' '])
                .map(as_in_behaviours)
                .collect();
            format!("{question}[{:.3}]", answers.next().unwrap_or_default())
        });
        self.give_reason(task, || say(sum, value));
        value
    }

    pub(super) fn explain_failure(&mut self, task: &Task) {
        let why = match &task.work {
            Work::First(_)
            | Work::Steps(_)
            | Work::Best(_)
            | Work::Together(_)
            | Work::Phases(_)
            | Work::Use(_) => return,
            Work::Go(_) | Work::Explore(_) => "there is no such place, or no way there",
            Work::Flee(_) => "it is cornered, or there is no one to flee",
            Work::Hide(_) => "there is no cover, or no one to hide from",
            Work::Patrol(_) => "it has no route",
            Work::Formation(_) => "it has no leader to follow",
            Work::Attack(_) => "no skill that is ready would reach anyone",
            Work::Cast(_) => "the skill is not ready, has nothing to aim at, or was interrupted",
            Work::Find(_) => "there is no such unit near",
            Work::Check(_) => "it does not hold",
            _ => "there is no such party",
        };
        self.give_reason(task, || format!("fails: {why}"));
    }

    pub(super) fn give_reason(&mut self, task: &Task, reason: impl FnOnce() -> String) {
        if let Some(reasons) = &mut self.reasons {
            reasons.push(format!("{} {}", self.rules.title(task), reason()));
        }
    }

    pub(super) fn muse(&mut self, before: &Gist) {
        let Mind {
            agenda: Agenda { doing, .. },
            fight: Fight { target, foes, .. },
            legs: Legs { goal, .. },
            ..
        } = &*self.mind;
        if let Some(musings) = self.commons.musings.as_mut().filter(|_| self.mind.gist(self.rules) != *before)
        {
            let mut threats: Vec<_> = foes.known.iter().map(|foe| (foe.id, foe.threat)).collect();
            threats.sort_unstable_by_key(|&(id, threat)| (-threat, id));
            let reasons = self.reasons.take().unwrap_or_default();
            musings.push(Musing {
                unit: self.id,
                doing: doing.to_vec(),
                target: *target,
                goal: *goal,
                threats,
                reasons,
            });
        }
    }
}

/// A word of a formula and the sign after it, with a behaviour's name for the caster.
fn as_in_behaviours(part: &str) -> String {
    let sign = part
        .strip_prefix("caster")
        .filter(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'));
    sign.map_or(part.to_owned(), |sign| format!("self{sign}"))
}
