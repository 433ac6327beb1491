//! What every effect must have where it stands: a target, another party, and a place within sight.

use super::Checker;
use crate::reader::At;
use madang_rules::*;

/// What is known of the place where a list of effects runs.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub home: Home,
    pub has_target: bool,
    pub has_other: bool,
    /// Damage is about to land.
    pub has_threat: bool,
    /// How far `here` can be from where the reach is counted from, going by constants alone.
    pub reach: Fixed,
    /// The highest rank that `learn` can give.
    pub ranks: u8,
}

/// What the effects belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Skill {
        has_combo: bool,
    },
    Buff,
    /// A unit's trigger, or a test.
    Elsewhere,
}

impl Setting {
    pub fn new(home: Home) -> Self {
        Self { home, has_target: true, has_other: false, has_threat: false, reach: Fixed::ZERO, ranks: 1 }
    }

    pub fn with_target(self, has_target: bool) -> Self {
        Self { has_target, ..self }
    }

    pub fn afresh(self) -> Self {
        Self { reach: Fixed::ZERO, ..self }
    }

    /// With `here` at `who`.
    pub fn at(self, who: Who) -> Self {
        if matches!(who, Who::Here | Who::Target) { self } else { self.afresh() }
    }

    /// The formula's value at each rank at which it is a constant.
    pub fn values<Q: Kind>(self, formula: &Formula<Q>) -> impl Iterator<Item = Fixed> {
        let listed = |op: &Op| if let Op::FromRank(rank) = op { *rank } else { self.ranks };
        let ranks = if let Code::Ops(ops) = &formula.0 { ops.iter().map(listed).max() } else { None };
        (1..=ranks.unwrap_or(1).max(1)).filter_map(|rank| formula.at_rank(rank))
    }

    /// The value that is furthest from zero, or zero if it depends on play or could not be read.
    pub fn most<Q: Kind>(self, formula: &Formula<Q>, at: At<'_>) -> Fixed {
        self.values(formula).max_by_key(|value| value.abs()).filter(|_| at.is_sound()).unwrap_or_default()
    }
}

impl Checker<'_> {
    pub(super) fn block(&mut self, block: Block, setting: Setting, at: At<'_>) {
        let effects = self.effects;
        for (id, at) in block.ids().zip(at.items()) {
            self.effect(&effects[id.0 as usize], setting, at);
        }
    }

    /// A list that is all that its holder does.
    pub(super) fn needed_block(&mut self, block: Block, setting: Setting, at: At<'_>) {
        if block.is_empty() && at.is_given {
            self.refuse(
                &[at],
                "this list of effects is empty",
                "add an effect, or remove what holds the list",
            );
        }
        self.block(block, setting, at);
    }

    fn effect(&mut self, effect: &Effect, mut setting: Setting, at: At<'_>) {
        if !effect.r#else.is_empty() && effect.r#if.is_none() && effect.chance.is_none() {
            self.refuse_without(at, &["else"], "if", "add `if` or `chance`");
        }
        setting.has_threat &= effect.delay.is_zero();
        self.block(effect.r#else, setting, at.field("else"));
        // What could not be read may have been a `recast` or a crossing.
        self.may_recast |= !at.is_sound();
        self.may_cross |= !at.is_sound();
        let on = at.field("on");
        setting.has_target = match effect.on {
            _ if !on.is_sound() => true,
            None | Some(Who::Target) => setting.has_target,
            Some(who) => who != Who::Here,
        };
        if !effect.tags.is_empty() && !effect.action.acts_on_a_unit() {
            self.refuse(
                &[at.field("tags")],
                "this effect acts on no one unit, so its tags would do nothing",
                "put them on the effects that act on units",
            );
        }
        if effect.action.needs_target() && !setting.has_target {
            let remedy =
                "put it in the `then` of a `select` or in a missile's `on_hit`, or add `on = \"caster\"`";
            self.refuse(&[on], "this effect needs a target, and there is none here", remedy);
        }
        for (who, name) in
            [(effect.at, "at"), (effect.toward, "toward"), (effect.on.filter(|&who| who == Who::Other), "on")]
        {
            who.into_iter().for_each(|who| self.party(who, setting, at.field(name)));
        }
        setting = if at.field("at").is_sound() {
            setting.at(effect.at.unwrap_or(Who::Here))
        } else {
            setting.afresh()
        };
        if !effect.ahead.is_zero() {
            setting =
                self.further(setting, setting.most(&effect.ahead, at.field("ahead")), at.field("ahead"));
        }
        self.action(&effect.action, setting, at);
    }

    pub(super) fn party(&mut self, who: Who, setting: Setting, at: At<'_>) {
        match who {
            Who::Other if !setting.has_other => {
                let remedy =
                    "name another party: only a crossing, and a trigger with two parties, has an `other`";
                self.refuse(&[at], "there is no `other` here", remedy);
            }
            Who::Target if !setting.has_target => {
                self.refuse(&[at], "there is no target here", "name another party, such as \"here\"");
            }
            _ => {}
        }
    }

    /// `setting`, with `here` a `distance` further on.
    pub(super) fn further(&mut self, setting: Setting, distance: Fixed, at: At<'_>) -> Setting {
        let (reach, limit) = ((setting.reach + distance).abs(), Fixed::from(limits::REACH));
        if reach <= limit {
            return Setting { reach, ..setting };
        }
        let message = format!("this reaches {reach}m in all, and a player is sure to see only {limit}m");
        self.refuse(&[at], message, "shorten it, or the ranges that lead up to it");
        setting.afresh()
    }

    /// `setting`, with `here` as far on as the shape reaches.
    pub(super) fn shape(&mut self, shape: &Shape, setting: Setting, at: At<'_>) -> Setting {
        let (radius, inner, length) = (at.field("radius"), at.field("inner"), at.field("length"));
        match (shape.radius.is_zero(), shape.length.is_zero()) {
            (true, true) => {
                self.refuse(&[radius, length], "this shape has no size", "give it a `radius`, or a `length`")
            }
            (false, false) => {
                self.refuse(
                    &[length, radius],
                    "a shape is either a line or round",
                    "remove `length` or `radius`",
                );
            }
            (true, false) => {
                self.refuse_without(at, &["inner", "angle"], "radius", "a line has `length` and `width`")
            }
            (false, true) => self.refuse_without(at, &["width"], "length", "a cone has `radius` and `angle`"),
        }
        if shape.angle.is_zero() {
            self.refuse(&[at.field("angle")], "this cone has no width", "widen it, or use a line");
        }
        let ranks = setting.values(&shape.inner).count().max(setting.values(&shape.radius).count()) as u8;
        let is_filled =
            |rank| shape.inner.at_rank(rank).zip(shape.radius.at_rank(rank)).is_some_and(|(a, b)| a >= b);
        if !shape.inner.is_zero() && !shape.radius.is_zero() && (1..=ranks).any(is_filled) {
            self.refuse(
                &[inner, radius],
                "this ring's hole is as large as the ring",
                "make `inner` less than `radius`",
            );
        }
        if shape.length.is_zero() {
            return self.further(setting, setting.most(&shape.radius, radius), radius);
        }
        let half_width = setting.most(&shape.width, at.field("width")) / Fixed::whole(2);
        self.further(setting, setting.most(&shape.length, length).max(half_width), length)
    }
}
