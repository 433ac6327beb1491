//! What an effect puts into the world: missiles, areas and summons.

use super::scene::{Knowledge, Scene};
use super::targeting::Counted;
use super::writer::{Draft, Writer};
use madang_rules::{Area, Crossing, Flight, Measure, Missile, StatId, Summon, UnitKind, Who};

impl Writer<'_> {
    pub fn missile(&self, scene: &Scene, missile: &Missile) -> Draft {
        let range = self.number(scene, &missile.range);
        let path = match missile.flight {
            Flight::Straight => say!(self, "flight-straight", range = range, way = scene.way),
            Flight::ToHere => say!(self, "flight-to", range = range, place = scene.here),
            Flight::Seeking => say!(self, "flight-seeking", target = scene.target),
            Flight::Homing => say!(self, "flight-homing", target = scene.target),
        };
        let text = if missile.on_hit.is_empty() || missile.flight == Flight::Homing {
            say!(self, "does-launch", path = path)
        } else {
            let unit = self.units(scene, &missile.targets, Counted::One, |unit| unit);
            say!(self, "does-launch-at", path = path, unit = unit)
        };
        let notes = [
            (missile.from != Who::Caster)
                .then(|| say!(self, "starting-at", place = self.party(scene, missile.from))),
            (!missile.pierce.is_zero())
                .then(|| say!(self, "piercing", count = self.number(scene, &missile.pierce))),
            (!missile.walls).then(|| say!(self, "through-walls")),
        ];
        let impact =
            Scene { here: say!(self, "the-impact"), way: String::new(), ..self.at_each(scene, "hit") };
        let end = Scene { target: impact.here.clone(), ..impact.clone() };
        Draft::sentence(self.noted(text, notes))
            .with(self.block_after("on-hit", &impact, missile.on_hit))
            .with(self.block_after("on-missile-end", &end, missile.on_end))
    }

    pub fn area(&self, scene: &Scene, area: &Area) -> Draft {
        let shape = self.shape(scene, &area.shape);
        let text =
            say!(self, "does-area", shape = shape, lasting = self.lasting(scene, Some(&area.duration)));
        let notes = [
            (!area.speed.is_zero()).then(|| say!(self, "drifting", speed = self.number(scene, &area.speed))),
            area.follow.map(|who| say!(self, "following", party = self.party(scene, who))),
            area.uses.as_ref().map(|uses| say!(self, "with-uses", count = self.number(scene, uses))),
            area.hidden.then(|| say!(self, "unseen-by-enemies")),
        ];
        let centre = say!(self, "the-area");
        let each = Scene { here: centre.clone(), ..self.at_each(scene, "tick") };
        let upon = |id: &str, block| {
            self.block_upon(
                self.units(scene, &area.targets, Counted::Many, |units| say!(self, id, units = units)),
                &each,
                block,
            )
        };
        let every = say!(self, "every", time = self.number(scene, &area.every));
        Draft::sentence(self.noted(text, notes))
            .with(upon("units-entering", area.on_enter))
            .with(self.led(every, upon("units-inside", area.on_tick)))
            .with(upon("units-leaving", area.on_exit))
            .with(area.crossing.iter().flat_map(|crossing| self.crossing(scene, crossing)))
            .with(self.block_after("on-end", &scene.at_unit(centre), area.on_end))
    }

    fn crossing(
        &self,
        scene: &Scene,
        Crossing { missiles, destroy, reflect, then }: &Crossing,
    ) -> Vec<Draft> {
        let units = say!(self, format!("relation-{}", missiles.word()), count = "several");
        let scene = Scene { other: say!(self, "the-shooter"), ..scene.at_unit(say!(self, "the-impact")) };
        let destroys = (*destroy || *reflect).then(|| {
            Draft::sentence(say!(
                self,
                if *reflect { "does-reflect-missiles" } else { "does-destroy-missiles" },
                units = units
            ))
        });
        let then = self.led(say!(self, "on-crossing", units = units), self.block(&scene, *then));
        destroys.into_iter().chain(then).collect()
    }

    pub fn summon(&self, scene: &Scene, Summon { summon, duration, limit, then }: &Summon) -> Draft {
        let lasting = self.lasting(scene, duration.as_ref());
        let text = say!(self, "does-summon", unit = self.title(*summon), lasting = lasting);
        let limit = (*limit != Summon::default().limit)
            .then(|| say!(self, "at-a-time", count = self.number(scene, limit)));
        Draft::sentence(self.noted(text, [limit]))
            .with(self.unit(*summon))
            .with(self.block(&scene.at_unit(say!(self, "the-summon")).elsewhere(), *then))
    }

    fn unit(&self, kind: UnitKind) -> Vec<Draft> {
        if !self.is_new(kind) {
            return Vec::new();
        }
        let (unit, scene) = (&self.rules.units[kind], self.scene(1, 1, Knowledge::Nothing));
        let stats = unit.stats.0.iter().map(|&(stat, value)| {
            let measure = if stat == StatId::SPEED { Measure::Speed } else { Measure::Any };
            say!(self, "fact-stat", stat = self.title(stat), value = self.constant(value.0, measure))
        });
        let mut drafts =
            Vec::from_iter((!unit.stats.0.is_empty()).then(|| Draft::fact(self.list("list-comma", stats))));
        drafts.extend(self.immunity(&unit.immune));
        for learned in
            unit.skills.iter().filter(|learned| learned.rank.count() > 0).take_while(|_| self.has_room())
        {
            let details = self.skill(learned.skill, learned.rank.count() as u8, Knowledge::Nothing);
            drafts.push(
                Draft::sentence(say!(self, "has-skill", skill = self.title(learned.skill))).with(details),
            );
        }
        for &buff in unit.buffs.iter().take_while(|_| self.has_room()) {
            drafts.push(
                Draft::sentence(say!(self, "has-buff", buff = self.title(buff)))
                    .with(self.given_buff(&scene, buff)),
            );
        }
        drafts.extend(self.triggers(&scene, &unit.triggers, None));
        drafts
    }
}
