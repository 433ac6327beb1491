//! The sentence for each action.

use super::formula;
use super::scene::Scene;
use super::writer::{Draft, Writer};
use madang_rules::*;

impl Writer<'_> {
    /// `units`, if given, stand in for the target.
    pub fn action(&self, scene: &Scene, effect: &Effect, units: Option<String>) -> Vec<Draft> {
        let is_implied = units.is_none() && scene.is_target_plain;
        let target = units.unwrap_or_else(|| scene.target.clone());
        let to = if is_implied { String::new() } else { say!(self, "to-party", party = target) };
        // Some actions are the caster's own unless `on` names another unit.
        let actor = effect.on.filter(|&who| who != Who::Caster).map(|_| target.as_str());
        let text = match &effect.action {
            Action::Damage(damage) => self.damage(scene, damage, &to),
            Action::Prevent(prevent) => {
                say!(self, "does-prevent", amount = self.number(scene, &prevent.prevent))
            }
            Action::Heal(heal) => {
                let (amount, change) = self.compounding(scene, &heal.heal);
                self.noted(say!(self, "does-heal", target = target, amount = amount), [change])
            }
            Action::Adjust(adjust) => self.adjust(scene, adjust, &target),
            Action::Shield(shield) => return vec![self.shield(scene, shield, &target)],
            Action::Buff(buff) => return vec![self.apply(scene, buff, &to)],
            Action::Remove(remove) => self.remove(scene, remove, &target),
            Action::Spend(spend) => match (scene.unstacked, &spend.spend.0) {
                (Some(buff), Code::Constant(_)) if !spend.spend.is_zero() => {
                    say!(self, "does-end-buff", buff = self.title(buff))
                }
                _ => say!(self, "does-spend", count = self.number(scene, &spend.spend)),
            },
            Action::Dispel(dispel) => {
                let count = dispel.count.as_ref().map_or("all".into(), |count| self.number(scene, count));
                say!(self, "does-dispel", target = target, count = count, tags = self.any_of(&dispel.dispel))
            }
            Action::Missile(missile) => return vec![self.missile(scene, missile)],
            Action::Area(area) => return vec![self.area(scene, area)],
            Action::Summon(summon) => return vec![self.summon(scene, summon)],
            Action::Dismiss(_) => say!(self, "does-dismiss", target = target),
            Action::Revive(revive) => {
                let (share, resource) = (self.number(scene, &revive.revive), self.title(self.rules.vital()));
                say!(self, "does-revive", target = target, share = share, resource = resource)
            }
            Action::Dash(dash) => return self.dash(scene, dash, effect.toward, actor),
            Action::Knockback(knockback) => {
                let (sign, distance) = self.signed(scene, &knockback.knockback);
                let id = match (effect.toward == Some(Who::Caster), sign == "down") {
                    (true, false) => "does-pull",
                    (false, true) if scene.way.is_empty() => "does-pull",
                    (_, true) => "does-push-away",
                    (false, false) if scene.way.is_empty() => "does-knock-back",
                    (false, false) => "does-push",
                };
                say!(self, id, target = target, distance = distance, way = scene.way)
            }
            Action::Teleport(teleport) => {
                let place = self.party(scene, teleport.teleport);
                let mover = actor.map_or_else(|| self.party(scene, Who::Caster), str::to_owned);
                // `here` stays behind when the unit that it is named after moves on.
                let is_back = teleport.teleport == Who::Here && effect.at.is_none() && place == mover;
                match (is_back, actor) {
                    (true, _) => say!(self, "does-teleport-back", target = mover),
                    (false, Some(_)) => say!(self, "does-teleport-other", target = target, place = place),
                    (false, None) => say!(self, "does-teleport", place = place),
                }
            }
            Action::Cooldown(cooldown) => self.cooldown(scene, cooldown, actor),
            Action::Recast(recast) if recast.recast.is_zero() => say!(self, "does-end-combo"),
            Action::Recast(recast) => say!(self, "does-recast", time = self.number(scene, &recast.recast)),
            Action::Invoke(invoke) => say!(self, "does-invoke", skill = self.title(invoke.invoke)),
            Action::Learn(learn) => {
                let ((sign, count), skill) = (self.signed(scene, &learn.ranks), self.title(learn.learn));
                say!(self, "does-learn", skill = self.owned(actor, skill), sign = sign, count = count)
            }
            Action::Interrupt(_) => say!(self, "does-interrupt", target = target),
            Action::Provoke(provoke) if provoke.taunt => say!(self, "does-taunt", target = target),
            Action::Provoke(provoke) => {
                say!(self, "does-provoke", target = target, amount = self.number(scene, &provoke.provoke))
            }
            Action::Door(door) => {
                let radius = self.number(scene, &door.radius);
                say!(self, "does-door", change = door.door.word(), radius = radius, place = scene.here)
            }
            Action::Chain(chain) => return vec![self.chain(scene, chain)],
            Action::Select(select) => return self.select(scene, select),
            Action::Repeat(repeat) => return Vec::from_iter(self.repeat(scene, repeat)),
            Action::Set(set) => {
                say!(self, "does-set", name = self.title(set.set.0), value = self.number(scene, &set.to))
            }
            Action::Mark(mark) => {
                let marked = if effect.on == Some(Who::Here) { say!(self, "this-place") } else { target };
                say!(self, "does-mark", target = marked, name = self.title(mark.mark.0))
            }
            Action::Sequence(sequence) => return self.block(scene, sequence.then),
        };
        vec![Draft::sentence(text)]
    }

    fn damage(&self, scene: &Scene, Damage { damage, r#type, from }: &Damage, to: &str) -> String {
        let kind = r#type.map(|kind| self.title(kind)).unwrap_or_default();
        let (amount, change) = self.compounding(scene, damage);
        let text = say!(self, "does-damage", amount = amount, kind = kind, to = to);
        let dealer = (*from != Who::Caster).then(|| say!(self, "dealt-by", party = self.party(scene, *from)));
        self.noted(text, [change, dealer])
    }

    fn adjust(&self, scene: &Scene, Adjust { adjust, to, by }: &Adjust, target: &str) -> String {
        let (resource, (sign, amount)) = (self.title(*adjust), self.signed(scene, by));
        let Some(to) = to else {
            return say!(
                self,
                "does-adjust",
                target = target,
                resource = resource,
                sign = sign,
                amount = amount
            );
        };
        let mut value = self.number(scene, to);
        if !by.is_zero() {
            value =
                say!(self, if sign == "down" { "math-subtract" } else { "math-add" }, a = value, b = amount);
        }
        say!(self, "does-adjust-to", target = target, resource = resource, value = value)
    }

    fn shield(&self, scene: &Scene, shield: &Shield, target: &str) -> Draft {
        let (buff, amount) = (shield.r#as, self.number(scene, &shield.shield));
        let lasting =
            self.lasting(scene, shield.duration.as_ref().or(self.rules.buffs[buff].duration.as_ref()));
        Draft::sentence(say!(
            self,
            "does-shield",
            target = target,
            amount = amount,
            buff = self.title(buff),
            lasting = lasting
        ))
        .with(self.given_buff(scene, buff))
    }

    fn apply(&self, scene: &Scene, Buff { buff, duration, stacks }: &Buff, to: &str) -> Draft {
        let lasting = self.lasting(scene, duration.as_ref().or(self.rules.buffs[*buff].duration.as_ref()));
        let given = self.stacked(scene, *buff, Some(stacks).filter(|&stacks| *stacks != Formula::whole(1)));
        Draft::sentence(say!(self, "does-buff", buff = given, to = to, lasting = lasting))
            .with(self.given_buff(scene, *buff))
    }

    fn remove(&self, scene: &Scene, Remove { remove, stacks, mine }: &Remove, target: &str) -> String {
        let id = if *mine { "does-remove-mine" } else { "does-remove" };
        say!(self, id, target = target, buff = self.stacked(scene, *remove, stacks.as_ref()))
    }

    fn stacked(&self, scene: &Scene, buff: BuffId, stacks: Option<&Formula<Count>>) -> String {
        match stacks {
            Some(stacks) => {
                say!(self, "stacks-of", count = self.number(scene, stacks), buff = self.title(buff))
            }
            None => self.title(buff),
        }
    }

    /// "For 5 s", or nothing.
    pub fn lasting(&self, scene: &Scene, duration: Option<&Formula<Span>>) -> String {
        duration
            .map(|duration| say!(self, "lasting", time = self.number(scene, duration)))
            .unwrap_or_default()
    }

    fn dash(&self, scene: &Scene, dash: &Dash, toward: Option<Who>, actor: Option<&str>) -> Vec<Draft> {
        let path = match formula::ops(&dash.dash.0)[..] {
            [Op::Read(Reading::Distance(Who::Caster, goal))]
                if toward.is_none_or(|who| who == goal) && actor.is_none() =>
            {
                say!(self, "path-to", place = self.party(scene, goal))
            }
            _ => {
                let (sign, distance) = self.signed(scene, &dash.dash);
                say!(self, "path-along", sign = sign, distance = distance, way = scene.way)
            }
        };
        let (id, mover) = match actor {
            Some(actor) => ("does-dash-other", actor.to_owned()),
            None => ("does-dash", self.party(scene, Who::Caster)),
        };
        let text = say!(self, id, target = mover, path = path);
        let arrival = self.block_after("on-arrival", &scene.at_unit(mover).elsewhere(), dash.then);
        [Draft::sentence(text)].into_iter().chain(arrival).collect()
    }

    fn cooldown(
        &self,
        scene: &Scene,
        Cooldown { cooldown, skills, tagged }: &Cooldown,
        actor: Option<&str>,
    ) -> String {
        let tagged = (!tagged.is_empty()).then(|| say!(self, "skills-tagged", tags = self.any_of(tagged)));
        let which = match self.list("list-and", skills.iter().map(|&skill| self.title(skill)).chain(tagged)) {
            which if which.is_empty() => say!(self, "this-skill"),
            which => self.owned(actor, which),
        };
        let (sign, time) = self.signed(scene, cooldown);
        say!(self, "does-cooldown", skills = which, sign = sign, time = time)
    }

    fn owned(&self, owner: Option<&str>, thing: String) -> String {
        owner.map_or(thing.clone(), |owner| say!(self, "possessive", party = owner, thing = thing))
    }
}
