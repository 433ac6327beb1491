//! Lists of effects, and the words for when, whether and to whom each happens.

use super::scene::Scene;
use super::targeting::Counted;
use super::writer::{Draft, Writer};
use madang_rules::{Action, Block, Chain, Effect, Repeat, Select};

impl Writer<'_> {
    pub fn block(&self, scene: &Scene, block: Block) -> Vec<Draft> {
        let effects = self.rules.block(block).filter(|effect| effect.told).take_while(|_| self.has_room());
        effects.flat_map(|effect| self.effect(scene, effect)).collect()
    }

    /// The list after the phrase `lead`, such as "on hit".
    pub fn block_after(&self, lead: &str, scene: &Scene, block: Block) -> Option<Draft> {
        self.led(say!(self, lead), self.block(scene, block))
    }

    /// The list, done to each of `units`. One simple effect names them itself: "deals 5 damage to enemies".
    pub fn block_upon(&self, units: String, each: &Scene, block: Block) -> Vec<Draft> {
        let mut effects = self.rules.block(block).filter(|effect| effect.told);
        match (effects.next(), effects.next()) {
            (Some(only), None) if is_simple(only) && self.has_room() => {
                self.action(&self.staged(each, only), only, Some(units))
            }
            _ => Vec::from_iter(Draft::heading(say!(self, "upon", units = units), self.block(each, block))),
        }
    }

    fn effect(&self, scene: &Scene, effect: &Effect) -> Vec<Draft> {
        let mut drafts = self.action(&self.staged(scene, effect), effect, None);
        let condition = effect.r#if.as_ref().map(|formula| self.condition(scene, formula));
        let lead = match (condition, effect.chance.as_ref().map(|chance| self.number(scene, chance))) {
            (Some(condition), Some(chance)) => {
                Some(say!(self, "if-by-chance", condition = condition, chance = chance))
            }
            (Some(condition), None) => Some(say!(self, "if", condition = condition)),
            (None, Some(chance)) => Some(say!(self, "by-chance", chance = chance)),
            (None, None) => None,
        };
        if let Some(lead) = lead {
            let otherwise = self.block_after("otherwise", scene, effect.r#else);
            // "Otherwise" needs something to follow.
            if drafts.is_empty() && otherwise.is_some() {
                drafts.push(Draft::sentence(say!(self, "does-nothing")));
            }
            drafts = self.led(lead, drafts).into_iter().chain(otherwise).collect();
        }
        if effect.delay.is_zero() {
            return drafts;
        }
        Vec::from_iter(self.led(say!(self, "after", time = self.number(scene, &effect.delay)), drafts))
    }

    pub fn select(&self, scene: &Scene, select: &Select) -> Vec<Draft> {
        let units = self.selection(scene, select);
        let each = Scene { way: String::new(), ..self.at_each(scene, "unit") };
        let mut drafts = self.block_upon(units.clone(), &each, select.then);
        if drafts.is_empty() {
            drafts.push(Draft::sentence(say!(self, "does-search", units = units)));
        }
        drafts.extend(self.block_after("if-none-found", scene, select.none));
        drafts
    }

    pub fn chain(&self, scene: &Scene, Chain { chain, radius, targets, every, then }: &Chain) -> Draft {
        let radius = self.number(scene, radius);
        let next = self.units(scene, targets, Counted::One, |unit| {
            say!(self, "next-nearest", unit = unit, radius = radius)
        });
        let text =
            say!(self, "does-chain", target = scene.target, next = next, count = self.number(scene, chain));
        let pace =
            (!every.is_zero()).then(|| say!(self, "each-jump-takes", time = self.number(scene, every)));
        Draft::sentence(self.noted(text, [pace])).with(self.block_after(
            "on-each-hit",
            &self.at_each(scene, "jump"),
            *then,
        ))
    }

    pub fn repeat(&self, scene: &Scene, Repeat { repeat, every, then }: &Repeat) -> Option<Draft> {
        let count = self.number(scene, repeat);
        let lead = match every.is_zero() {
            true => say!(self, "times", count = count),
            false => say!(self, "times-apart", count = count, time = self.number(scene, every)),
        };
        self.led(lead, self.block(&Scene { round: "repeat", ..scene.clone() }, *then))
    }
}

/// Whether it is one sentence about its target.
fn is_simple(effect: &Effect) -> bool {
    let is_certain = effect.r#if.is_none() && effect.chance.is_none() && effect.delay.is_zero();
    is_certain
        && effect.on.is_none()
        && effect.action.needs_target()
        && !matches!(effect.action, Action::Chain(_))
}
