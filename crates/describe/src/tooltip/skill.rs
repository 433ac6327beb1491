//! Skills: their facts, the phases of each step, and combos.

use super::scene::{Knowledge, Scene};
use super::targeting::Counted;
use super::writer::{Draft, Writer};
use madang_rules::reflect::Pairs;
use madang_rules::*;

impl Writer<'_> {
    pub fn skill(&self, id: SkillId, rank: u8, knowledge: Knowledge) -> Vec<Draft> {
        if !self.is_new(id) {
            return Vec::new();
        }
        let def = &self.rules.skills[id];
        let scene = &self.scene(rank, def.ranks.count() as u8, knowledge);
        let aimed = &self.aimed(scene, &def.first);
        let mut facts = self.skill_facts(scene, def);
        if !def.is_passive() {
            facts.extend(self.step_facts(aimed, &def.first));
        }
        let mut drafts: Vec<Draft> = facts.into_iter().map(Draft::fact).collect();
        for (buff, id) in [(def.passive, "passively"), (def.toggle, "while-toggled")] {
            drafts.extend(buff.map(|buff| {
                Draft::sentence(say!(self, id, buff = self.title(buff))).with(self.given_buff(scene, buff))
            }));
        }
        drafts.extend(self.step(aimed, &def.first));
        drafts.extend(self.combo(scene, &def.combo));
        drafts.extend(self.freedoms(def).into_iter().flatten().map(Draft::sentence));
        drafts
    }

    fn skill_facts(&self, scene: &Scene, def: &SkillDef) -> Vec<String> {
        let cooldown = (!def.cooldown.is_zero()).then(|| {
            let start = match def.cooldown_starts {
                CooldownStart::Press | CooldownStart::Effect => None,
                CooldownStart::End => Some(say!(self, "from-the-end")),
            };
            self.noted(say!(self, "fact-cooldown", time = self.number(scene, &def.cooldown)), [start])
        });
        let facts = [
            (scene.top_rank > 1).then(|| say!(self, "fact-rank", rank = scene.rank, ranks = scene.top_rank)),
            def.is_passive().then(|| say!(self, "fact-passive")),
            def.toggle.map(|_| say!(self, "fact-toggle")),
            cooldown,
            (def.charges != Formula::whole(1))
                .then(|| say!(self, "fact-charges", count = self.number(scene, &def.charges))),
        ];
        facts.into_iter().flatten().collect()
    }

    /// When it can be cast though other skills cannot.
    fn freedoms(&self, def: &SkillDef) -> [Option<String>; 3] {
        let while_casting = match def.while_casting {
            WhileCasting::Wait => None,
            WhileCasting::Cancel => Some(say!(self, "cancels-any")),
            WhileCasting::Overlap => Some(say!(self, "overlaps")),
        };
        let states = def.ignores.iter().map(|state| say!(self, "being", state = state.word()));
        [
            while_casting,
            (!def.cancels.is_empty()).then(|| say!(self, "cancels", tags = self.all_of(&def.cancels))),
            (!def.ignores.is_empty())
                .then(|| say!(self, "usable-while", states = self.list("list-or", states))),
        ]
    }

    fn aimed(&self, scene: &Scene, step: &Step) -> Scene {
        match (step.aim, step.marked) {
            (AimKind::Caster | AimKind::Direction, _) => scene.clone(),
            (AimKind::Unit, Some(mark)) => scene.at_unit(self.party(scene, Who::Mark(mark))),
            (AimKind::Unit, None) => self.at_each(scene, scene.round),
            (AimKind::Point, _) => scene.at_unit(say!(self, "the-point")),
        }
    }

    fn step_facts(&self, scene: &Scene, step: &Step) -> Vec<String> {
        let timed = |id, time: &Formula<Span>| {
            (!time.is_zero()).then(|| say!(self, id, time = self.number(scene, time)))
        };
        let range = self.number(scene, &step.range);
        let aim = (step.aim == AimKind::Unit && step.marked.is_none()).then(|| {
            say!(self, "fact-target", unit = self.units(scene, &step.targets, Counted::One, |unit| unit))
        });
        let upkeep = (!step.upkeep.0.is_empty()).then(|| {
            say!(
                self,
                "fact-upkeep",
                cost = self.cost(scene, &step.upkeep),
                time = self.number(scene, &step.every)
            )
        });
        let facts = [
            (!step.cost.0.is_empty()).then(|| say!(self, "fact-cost", cost = self.cost(scene, &step.cost))),
            upkeep,
            aim,
            matches!(step.aim, AimKind::Unit | AimKind::Point)
                .then(|| say!(self, "fact-range", range = range)),
            timed("fact-wind-up", &step.wind_up),
            timed("fact-hold", &step.hold),
            timed("fact-channel", &step.channel),
            timed("fact-recovery", &step.recovery),
        ];
        facts.into_iter().flatten().collect()
    }

    fn step(&self, scene: &Scene, step: &Step) -> Vec<Draft> {
        let mut drafts = Vec::from_iter(self.block_after("on-press", scene, step.on_start));
        match self.block(scene, step.effects) {
            effects if step.hold.is_zero() => drafts.extend(effects),
            effects => drafts.extend(self.led(say!(self, "on-release"), effects)),
        }
        let ticks = self.block(&Scene { round: "tick", ..scene.clone() }, step.on_tick);
        drafts.extend(self.led(say!(self, "every", time = self.number(scene, &step.every)), ticks));
        drafts.extend(self.block_after("on-channel-end", scene, step.on_end));
        drafts.extend(self.block_after("on-cancel", scene, step.on_cancel));
        let moving = match &step.moving {
            moving if *moving == Formula::whole(1) => None,
            moving if moving.is_zero() => Some(say!(self, "stands-still")),
            moving => Some(say!(self, "moves-slowly", share = self.number(scene, moving))),
        };
        let conditions = [
            step.needs
                .as_ref()
                .map(|formula| say!(self, "needs", condition = self.condition(scene, formula))),
            moving,
            step.walk_cancels.then(|| say!(self, "walk-cancels")),
            step.turn.as_ref().map(|rate| say!(self, "turns-slowly", rate = self.number(scene, rate))),
            (!step.immune.is_empty())
                .then(|| say!(self, "immune-while-casting", tags = self.all_of(&step.immune))),
        ];
        drafts.extend(conditions.into_iter().flatten().map(Draft::sentence));
        drafts
    }

    /// The later steps. They are not numbered, since one that is skipped gives its press to the next.
    fn combo(&self, scene: &Scene, combo: &[ComboStep]) -> Vec<Draft> {
        let steps = combo.iter().filter_map(|ComboStep { window, r#if, step }| {
            let mut lead = match window {
                Some(window) => say!(self, "press-again-within", time = self.number(scene, window)),
                None => say!(self, "press-again"),
            };
            if let Some(formula) = r#if {
                lead = say!(self, "lead-if", lead = lead, condition = self.condition(scene, formula));
            }
            let scene = &self.aimed(scene, step);
            let facts = self.step_facts(scene, step).into_iter().map(Draft::fact);
            Draft::heading(lead, facts.chain(self.step(scene, step)).collect())
        });
        steps.collect()
    }

    pub fn cost(&self, scene: &Scene, cost: &Pairs<ResourceId, Formula<Amount>>) -> String {
        let parts = cost.0.iter().map(|(resource, amount)| {
            say!(self, "amount-of", amount = self.number(scene, amount), resource = self.title(*resource))
        });
        self.list("list-and", parts)
    }
}
