//! Checking definitions that were built in code or came over the network. A game's files get better messages
//! from `madang-content`, which leaves nothing for this to find.

use crate::reflect::{Field, Place, Record};
use crate::*;

pub(crate) fn check(definitions: &mut Definitions) -> Result<(), RulesError> {
    let Definitions {
        tick_rate,
        names,
        game,
        units,
        parents,
        skills,
        buffs,
        effects,
        behaviours,
        tasks,
        spawners,
    } = definitions;
    let require = |holds: bool, part| if holds { Ok(()) } else { Err(RulesError(part)) };
    require(TickRate::RANGE.contains(&tick_rate.0), "the tick rate")?;
    require(
        Namespace::ALL.iter().all(|&sort| names.all(sort).len() <= limits::names(sort)),
        "the number of names",
    )?;
    let counts = [
        (Namespace::Unit, units.0.len()),
        (Namespace::Unit, parents.0.len()),
        (Namespace::Skill, skills.0.len()),
        (Namespace::Buff, buffs.0.len()),
        (Namespace::Behaviour, behaviours.0.len()),
        (Namespace::Spawner, spawners.0.len()),
        (Namespace::Stat, game.stats.0.len()),
        (Namespace::Resource, game.resources.0.len()),
        (Namespace::DamageType, game.damage_types.0.len()),
        (Namespace::Team, game.teams.0.len()),
        (Namespace::Message, game.messages.0.len()),
    ];
    require(counts.iter().all(|&(sort, count)| names.all(sort).len() == count), "the number of definitions")?;
    require(names.has(StatId::SPEED) && !game.player.is_empty(), "the player's unit")?;
    require(units.0.iter().all(|unit| unit.skills.len() <= limits::UNIT_SKILLS), "a unit's skills")?;
    require(skills.0.iter().all(|skill| skill.combo.len() <= limits::COMBO_STEPS), "a combo")?;

    // How deep the lists within each effect nest. Those of an effect come before it, so one pass finds them all.
    let mut depths = Vec::with_capacity(effects.len());
    for effect in effects {
        let sound = Checker { names, effects: depths.len(), tasks: 0 }.is_sound(effect);
        require(sound, "an effect")?;
        if let Action::Missile(missile) = &effect.action {
            require(missile.bend.len() <= limits::BENDS, "a missile's bend")?;
        }
        let mut deepest = 0;
        for inner in effect.blocks().flat_map(Block::ids) {
            // No second list may hold it, or a walk over them could take exponential time.
            deepest = deepest.max(std::mem::replace(&mut depths[inner.0 as usize], limits::NESTING));
            require(deepest < limits::NESTING, "the nesting of effects")?;
        }
        depths.push(deepest + 1);
    }
    let checker = Checker { names, effects: depths.len(), tasks: tasks.len() };
    require(checker.is_sound(game), "the game")?;
    require(checker.is_sound(units), "a unit")?;
    require(checker.is_sound(skills), "a skill")?;
    require(checker.is_sound(buffs), "a buff")?;
    require(checker.is_sound(spawners), "a spawner")?;
    require(checker.is_sound(tasks) && checker.is_sound(behaviours), "a behaviour")
}

struct Checker<'a> {
    names: &'a Names,
    /// Lists may hold only effects below this id.
    effects: usize,
    tasks: usize,
}

impl Checker<'_> {
    fn is_sound(&self, field: &mut dyn Field) -> bool {
        let is_named = |id: u16, namespace| usize::from(id) < self.names.all(namespace).len();
        match field.place() {
            Place::Flag(_) | Place::Text(_) | Place::Choice(_) => true,
            Place::Constant(number, quantity) => (quantity.min..=quantity.max).contains(number),
            Place::Formula(code, _) => code.is_sound(self.names),
            Place::Name { id, namespace, .. } => is_named(*id, namespace),
            Place::Who(who) => who.is_named_in(self.names),
            Place::Block(block) => block.end as usize <= self.effects,
            Place::Tasks(tasks) => tasks.end as usize <= self.tasks,
            Place::Record(record) => self.is_sound_record(record),
            Place::Variant(variant) => self.is_sound_record(variant.record()),
            Place::Optional(optional) => optional.get().is_none_or(|value| self.is_sound(value)),
            Place::List(list) => {
                (0..).map_while(|index| list.item(index).map(|item| self.is_sound(item))).all(|sound| sound)
            }
            Place::Map(map) => {
                let namespace = map.namespace();
                let mut judge = |index| {
                    map.entry(index).map(|(key, value)| is_named(key, namespace) && self.is_sound(value))
                };
                (0..).map_while(&mut judge).all(|sound| sound)
            }
        }
    }

    fn is_sound_record(&self, record: &mut dyn Record) -> bool {
        (0..record.about().parts.len()).all(|index| self.is_sound(record.field(index)))
    }
}
