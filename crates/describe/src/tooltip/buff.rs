//! Buffs: what they do while they last, their triggers, and how they stack.

use super::scene::{Knowledge, Scene};
use super::targeting::Counted;
use super::writer::{Draft, Writer};
use madang_rules::*;

impl Writer<'_> {
    /// A buff's own tooltip. It does not know which skill gave it, and so shows no higher ranks.
    pub fn lone_buff(&self, id: BuffId, rank: u8) -> Vec<Draft> {
        let (def, scene) = (&self.rules.buffs[id], self.scene(rank, rank, Knowledge::Bearer));
        let duration =
            def.duration.iter().map(|time| say!(self, "fact-duration", time = self.number(&scene, time)));
        let tags = self.list("list-comma", def.tags.iter().map(|tag| self.title(tag.0)));
        let tags = (!tags.is_empty()).then(|| say!(self, "fact-tags", tags = tags));
        tags.into_iter().chain(duration).map(Draft::fact).chain(self.buff(&scene, id)).collect()
    }

    /// The details under a sentence that gives a buff.
    pub fn given_buff(&self, scene: &Scene, id: BuffId) -> Vec<Draft> {
        self.buff(&scene.elsewhere(), id)
    }

    fn buff(&self, scene: &Scene, id: BuffId) -> Vec<Draft> {
        if !self.is_new(id) {
            return Vec::new();
        }
        let (def, bearer) = (&self.rules.buffs[id], say!(self, "the-bearer"));
        let unstacked = (def.max_stacks == Formula::whole(1)).then_some(id);
        let scene = &Scene {
            bearer: bearer.clone(),
            unstacked,
            way: String::new(),
            round: "tick",
            ..scene.at_unit(bearer)
        };
        let modifiers = def.modifiers.iter().take_while(|_| self.has_room());
        let mut texts: Vec<String> = modifiers.flat_map(|modifier| self.modifier(scene, modifier)).collect();
        if def.max_stacks != Formula::whole(1) {
            texts = texts.into_iter().map(|text| say!(self, "per-stack", text = text)).collect();
        }
        texts.extend(
            (!def.slow.is_zero()).then(|| say!(self, "slows", share = self.number(scene, &def.slow))),
        );
        let states = State::ALL.iter().filter(|state| def.states.contains(state));
        texts.extend(states.map(|state| say!(self, format!("state-{}", state.word()))));
        texts.extend(
            (!def.absorbs.is_empty()).then(|| say!(self, "absorbs-only", kinds = self.all_of(&def.absorbs))),
        );
        if let Some(every) = def.every.as_ref().filter(|_| !def.upkeep.0.is_empty()) {
            texts.push(say!(
                self,
                "drains",
                cost = self.cost(scene, &def.upkeep),
                time = self.number(scene, every)
            ));
        }
        let mut drafts: Vec<Draft> = texts.into_iter().map(Draft::sentence).collect();
        drafts.extend(self.immunity(&def.immune));
        drafts.extend(def.aura.as_ref().map(|aura| self.aura(scene, aura)));
        drafts.extend(self.triggers(scene, &def.triggers, def.every.as_ref()));
        drafts.extend(self.stacking(scene, def).into_iter().flatten().map(Draft::sentence));
        drafts
    }

    fn modifier(&self, scene: &Scene, Modifier { stat, add, percent, times }: &Modifier) -> Vec<String> {
        let change = |(sign, amount): (&str, String)| {
            say!(self, "modifies", stat = self.title(*stat), sign = sign, amount = amount)
        };
        let changes = [
            (!add.is_zero()).then(|| change(self.signed(scene, add))),
            (!percent.is_zero()).then(|| change(self.signed(scene, percent))),
            (*times != Formula::whole(1))
                .then(|| say!(self, "scales", stat = self.title(*stat), share = self.number(scene, times))),
        ];
        changes.into_iter().flatten().collect()
    }

    pub fn immunity(&self, tags: &[Tag]) -> Option<Draft> {
        (!tags.is_empty()).then(|| Draft::sentence(say!(self, "immune", tags = self.all_of(tags))))
    }

    fn aura(&self, scene: &Scene, Aura { buff, radius, targets }: &Aura) -> Draft {
        let shape = say!(self, "shape-circle", radius = self.number(scene, radius), place = scene.bearer);
        let units = self.units(scene, targets, Counted::Many, |units| {
            say!(self, "units-in", units = units, shape = shape)
        });
        Draft::sentence(say!(self, "aura", units = units, buff = self.title(*buff)))
            .with(self.given_buff(scene, *buff))
    }

    /// What differs from the plainest buff, which starts over when it is applied again and ends at death.
    fn stacking(&self, scene: &Scene, def: &BuffDef) -> [Option<String>; 4] {
        let copies = match def.copies {
            Copies::One => None,
            Copies::PerCaster => Some(say!(self, "copies-per-caster")),
            Copies::Many => Some(say!(self, "copies-many")),
        };
        let stacks = (def.max_stacks != Formula::whole(1))
            .then(|| say!(self, "stacks-up-to", count = self.number(scene, &def.max_stacks)));
        let refresh = match def.refresh {
            Refresh::Restart if def.carry_over.0 > Fixed::ZERO => Some(say!(
                self,
                "refresh-carry-over",
                share = self.constant(def.carry_over.0, Measure::Share)
            )),
            Refresh::Restart | Refresh::Longer => None,
            Refresh::Keep => Some(say!(self, "refresh-keep")),
            Refresh::Extend => Some(say!(self, "refresh-extend")),
        };
        let death = match def.on_death {
            OnDeath::Remove => None,
            OnDeath::Keep => Some(say!(self, "outlasts-death")),
        };
        [copies, stacks, refresh, death]
    }

    pub fn triggers(&self, scene: &Scene, triggers: &[Trigger], every: Option<&Formula<Span>>) -> Vec<Draft> {
        let triggers = triggers.iter().take_while(|_| self.has_room());
        triggers.filter_map(|trigger| self.trigger(scene, trigger, every)).collect()
    }

    fn trigger(&self, scene: &Scene, trigger: &Trigger, every: Option<&Formula<Span>>) -> Option<Draft> {
        let other = match trigger.on {
            Occasion::Apply | Occasion::Tick | Occasion::Expire | Occasion::End | Occasion::Cast => {
                "the-other"
            }
            Occasion::Dispel => "the-dispeller",
            Occasion::Hit | Occasion::Kill => "the-victim",
            Occasion::Healed => "the-healer",
            Occasion::Break
            | Occasion::Threatened
            | Occasion::Resisted
            | Occasion::Hurt
            | Occasion::KillingBlow
            | Occasion::Death
            | Occasion::Emptied => "the-attacker",
        };
        let scene = &Scene { other: say!(self, other), ..scene.clone() };
        let occasion = match trigger.on {
            Occasion::Tick => say!(self, "every", time = self.number(scene, every?)),
            occasion => {
                let resource =
                    trigger.resource.map_or_else(|| say!(self, "a-resource"), |own| self.title(own));
                say!(self, format!("when-{}", occasion.word()), resource = resource)
            }
        };
        let only = |sorts: String| (!sorts.is_empty()).then(|| say!(self, "only-sorts", sorts = sorts));
        let except = (!trigger.except.is_empty())
            .then(|| say!(self, "except-sorts", sorts = self.all_of(&trigger.except)));
        let lead = self
            .noted(occasion, [only(self.any_of(&trigger.r#type)), only(self.any_of(&trigger.tags)), except]);
        let lead = match &trigger.r#if {
            Some(formula) => say!(self, "lead-if", lead = lead, condition = self.condition(scene, formula)),
            None => lead,
        };
        self.led(lead, self.block(scene, trigger.then))
    }
}
