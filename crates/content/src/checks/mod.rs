//! Checks across fields: what reads well field by field, and yet could not work or would silently do nothing.

mod actions;
mod behaviour;
mod buff;
mod effects;
mod game;
mod readings;
mod skill;
mod test;
mod trees;

pub(crate) use behaviour::{behaviour, spawner};
pub(crate) use buff::buff;
pub(crate) use game::{game, max_of, unit};
pub(crate) use readings::IdleReadings;
pub(crate) use skill::skill;
pub(crate) use test::{placed, test};
pub(crate) use trees::{Repertoires, aims, trees};

use crate::lexicon::{Lexicon, Standing};
use crate::reader::{At, Reader};
use crate::report::{Mistake, Report, Want};
use madang_rules::task::Task;
use madang_rules::{Effect, Fixed, Id, Namespace, UnitKind, Variable};

pub(crate) struct Checker<'a> {
    lexicon: &'a mut Lexicon,
    report: &'a mut Report,
    effects: &'a [Effect],
    tasks: &'a [Task],
    repertoires: &'a Repertoires,
    /// An effect has been met that could open a combo's next step.
    may_recast: bool,
    /// One has been met that could have a crossing, and so an `other`.
    may_cross: bool,
    /// An effect gives a buff its duration, which can read `stacks`.
    may_stack: bool,
}

impl<'a> Checker<'a> {
    pub fn new(Reader { lexicon, report, effects, tasks, repertoires, .. }: &'a mut Reader) -> Self {
        Self {
            lexicon,
            report,
            effects,
            tasks,
            repertoires,
            may_recast: false,
            may_cross: false,
            may_stack: false,
        }
    }

    /// Reports a mistake at the first of `fields`, unless it may only follow from a mistake in one of them.
    fn refuse(&mut self, fields: &[At<'_>], message: impl Into<String>, remedy: impl Into<String>) {
        if fields.iter().all(|field| field.is_sound()) {
            self.report.add(fields[0].mistake(message, remedy));
        }
    }

    /// Refuses each of the `idle` fields that is given, for want of the field `needed`.
    fn refuse_without(&mut self, at: At<'_>, idle: &[&'static str], needed: &'static str, remedy: &str) {
        for &name in idle.iter().filter(|name| at.field(name).is_given) {
            let message = format!("`{name}` does nothing without `{needed}`");
            self.refuse(&[at.field(name), at.field(needed)], message, remedy);
        }
    }

    /// Refuses a share such as `20`, which is 2000% and was surely meant as 20%.
    fn require_percent(&mut self, shares: impl IntoIterator<Item = Fixed>, at: At<'_>) {
        if let Some(share) = shares.into_iter().find(|share| share.abs() >= Fixed::whole(5))
            && !at.has_percent()
        {
            let percent = share * Fixed::whole(100);
            let remedy = format!("write \"{share}%\", or \"{percent}%\" if that is what you mean");
            self.refuse(&[at], format!("without `%`, {share} means {percent}%"), remedy);
        }
    }

    /// A unit is going to be made of `kind`.
    fn require_concrete(&mut self, kind: UnitKind, at: At<'_>) {
        if self.lexicon.standing(Namespace::Unit, kind.index()) == Standing::Abstract {
            let message =
                format!("the unit `{}` is abstract", self.lexicon.name(Namespace::Unit, kind.index()));
            self.refuse(&[at], message, "name one that extends it");
        }
    }

    /// `variable` is going to be asked for a unit.
    fn require_mark(&mut self, variable: Variable, at: At<'_>) {
        if at.is_given
            && at.is_sound()
            && self.lexicon.standing(Namespace::Variable, variable.index()) != Standing::Mark
        {
            let name = self.lexicon.name(Namespace::Variable, variable.index());
            self.report.reword(Mistake::unknown_name(at.spot(), Want::Mark, name));
        }
    }
}
