//! Random rules, made by walking the definitions' types, so that no field is left out, now or later.
//!
//! They need only be sound, which all that passes `check` is. So they include much that `check` would refuse.

use fastrand::Rng;
use madang_rules::reflect::{ById, Field, Place, Record};
use madang_rules::task::{Task, Work};
use madang_rules::*;

pub const SKILLS: u16 = 8;
pub const KINDS: u16 = 3;

struct Maker {
    random: Rng,
    names: Names,
    effects: Vec<Effect>,
    tasks: Vec<Task>,
    /// Formulas may ask what only a behaviour can.
    has_mind: bool,
    depth: usize,
}

pub fn rules(seed: u64) -> Rules {
    let mut names = Names::default();
    for &sort in Namespace::ALL {
        let count = match sort {
            Namespace::Unit => KINDS,
            Namespace::Skill => SKILLS,
            Namespace::Buff => 6,
            Namespace::Stat | Namespace::Message => 0,
            _ => 2,
        };
        names.all_mut(sort).extend((0..count).map(|index| format!("n{index}")));
    }
    let stats = ["speed", "max_n0", "n0_regen", "max_n1", "n1_regen", "other"];
    names.all_mut(Namespace::Stat).extend(stats.map(String::from));
    let mut maker = Maker {
        random: Rng::with_seed(seed),
        names,
        effects: Vec::new(),
        tasks: Vec::new(),
        has_mind: false,
        depth: 0,
    };

    let mut game: GameDef = maker.make();
    (game.stats, game.resources) = (maker.table(Namespace::Stat), maker.table(Namespace::Resource));
    (game.damage_types, game.teams) = (maker.table(Namespace::DamageType), maker.table(Namespace::Team));
    (game.messages, game.player) = (ById::default(), (0..KINDS).map(UnitKind).collect());
    // Most games get units that can walk, pay and take a few blows, or little else would ever happen.
    if maker.random.u8(..8) > 0 {
        for (stat, default) in game.stats.0.iter_mut().zip([7, 100, 2, 100, 20, 3]) {
            *stat = StatDef {
                default: Constant::whole(default),
                derived: stat.derived.take(),
                min: None,
                max: None,
            };
        }
    }
    game.resources.0[0].vital = true;
    let mut units: ById<UnitKind, UnitDef> = maker.table(Namespace::Unit);
    for unit in &mut units.0 {
        unit.skills = (0..SKILLS).map(|skill| Learned { skill: SkillId(skill), ..maker.make() }).collect();
        unit.respawn = unit.respawn.take().or(Some(Formula::whole(1)));
    }
    let mut skills: ById<SkillId, SkillDef> = maker.table(Namespace::Skill);
    skills.0.iter_mut().for_each(|skill| maker.fill(&mut skill.first.effects));
    let mut buffs: ById<BuffId, BuffDef> = maker.table(Namespace::Buff);
    buffs.0[0].states = vec![State::Stealth];
    skills.0[0].toggle = Some(BuffId(0));
    for buff in &mut buffs.0 {
        buff.duration = buff.duration.take().or(Some(Formula::whole(2)));
        maker.fill(&mut buff.triggers);
    }
    let (tick_rate, parents) =
        (TickRate([20, 20, 10, 60][maker.random.usize(..4)]), vec![None, Some(UnitKind(0)), None].into());
    let (behaviours, spawners) = (maker.behaviours(), maker.spawners());
    let Maker { names, effects, tasks, .. } = maker;
    Definitions {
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
    }
    .try_into()
    .unwrap()
}

impl Maker {
    /// Only the second uses another, and that is the first.
    fn behaviours(&mut self) -> ById<BehaviourId, BehaviourDef> {
        self.has_mind = true;
        let mut behaviour = |uses: fn(&mut Work)| {
            let (start, mut def) = (self.tasks.len(), self.make::<BehaviourDef>());
            self.fill(&mut def.tree);
            self.tasks[start..]
                .iter_mut()
                .filter(|task| matches!(task.work, Work::Use(_)))
                .for_each(|task| uses(&mut task.work));
            def
        };
        vec![behaviour(|work| *work = Work::default()), behaviour(|work| *work = Work::Use(Box::default()))]
            .into()
    }

    /// They add a few units each, and not all that the world holds.
    fn spawners(&mut self) -> ById<SpawnerId, SpawnerDef> {
        let mut spawners: ById<SpawnerId, SpawnerDef> = self.table(Namespace::Spawner);
        for spawner in &mut spawners.0 {
            spawner.copies = Constant::whole(spawner.copies.0.floor().min(2));
            for member in spawner.waves.iter_mut().flat_map(|wave| &mut wave.units) {
                (member.count, member.fill) = (Formula::whole(self.random.i64(0..4)), false);
            }
        }
        spawners
    }

    fn tasks(&mut self) -> Block {
        self.depth += 1;
        let count = if self.depth > 3 { 0 } else { self.random.usize(1..=5 - self.depth) };
        let tasks: Vec<Task> = (0..count).map(|_| self.make()).collect();
        self.depth -= 1;
        let start = self.tasks.len() as u32;
        self.tasks.extend(tasks);
        Block { start, end: self.tasks.len() as u32 }
    }

    fn thought(&mut self) -> Thought {
        match self.random.u8(..10) {
            0 => Thought::Notion(self.make()),
            1 => Thought::Of(self.who(), self.make()),
            2 => Thought::Exists(self.who()),
            3 => Thought::Bearing(self.make(), self.who()),
            4 => Thought::Direction(self.who(), self.who()),
            5 => Thought::Region(self.make()),
            6 => Thought::Axis,
            _ => Thought::Place(self.who()),
        }
    }

    fn make<T: Field + Default>(&mut self) -> T {
        let mut value = T::default();
        self.fill(&mut value);
        value
    }

    fn table<I, T: Field + Default>(&mut self, sort: Namespace) -> ById<I, T> {
        (0..self.names.all(sort).len()).map(|_| self.make()).collect::<Vec<_>>().into()
    }

    fn fill(&mut self, field: &mut dyn Field) {
        match field.place() {
            Place::Flag(flag) => *flag = self.random.u8(..4) > 0,
            Place::Text(text) => *text = format!("n{}", self.random.u8(..3)),
            Place::Constant(number, quantity) => *number = self.number(quantity),
            Place::Formula(code, quantity)
                if self.random.u8(..4) > 0 && quantity.measure != Measure::Place =>
            {
                *code = Code::Constant(self.number(quantity))
            }
            Place::Formula(code, quantity) => {
                let mut ops = Vec::new();
                self.expression(quantity, 2, &mut ops);
                *code = Code::Ops(ops.into());
            }
            Place::Name { id, namespace, .. } => {
                *id = self.random.u16(..self.names.all(namespace).len() as u16)
            }
            Place::Who(who) => *who = self.who(),
            Place::Block(block) => *block = self.block(),
            Place::Tasks(tasks) => *tasks = self.tasks(),
            Place::Choice(choice) => choice.choose(self.random.usize(..choice.about().parts.len())),
            Place::Record(record) => self.fill_record(record),
            Place::Variant(variant) => {
                variant.choose(self.random.usize(..variant.options().len()));
                self.fill_record(variant.record());
            }
            Place::Optional(optional) => self.fill(optional.fill()),
            Place::List(list) => {
                let count = self.random.usize(1..3);
                list.reset(count);
                (0..count).for_each(|index| self.fill(list.item(index).unwrap()));
            }
            Place::Map(map) => {
                let count = self.names.all(map.namespace()).len() as u16;
                (count > 0)
                    .then(|| self.random.u16(..count))
                    .into_iter()
                    .for_each(|key| self.fill(map.fill(key)));
            }
        }
    }

    fn fill_record(&mut self, record: &mut dyn Record) {
        for (index, part) in record.about().parts.iter().enumerate() {
            // Conditions are rarer than the rest, since each one keeps things from happening.
            let percent = match (record.field(index).place(), part.name) {
                _ if part.required || part.flat => 100,
                (_, "radius" | "then" | "on_hit" | "window" | "behaviour" | "score" | "route") => 85,
                (
                    _,
                    "if" | "where" | "needs" | "kind" | "tagged" | "marked" | "on" | "immune" | "passive"
                    | "toggle",
                ) => 8,
                (Place::Block(_), _) => 30,
                _ => 20,
            };
            if self.random.u8(..100) < percent {
                self.fill(record.field(index));
            }
        }
    }

    fn block(&mut self) -> Block {
        self.depth += 1;
        let count = if self.depth > 3 { 0 } else { self.random.usize(1..=5 - self.depth) };
        let effects: Vec<Effect> = (0..count).map(|_| self.make()).collect();
        self.depth -= 1;
        let start = self.effects.len() as u32;
        self.effects.extend(effects);
        Block { start, end: self.effects.len() as u32 }
    }

    fn number(&mut self, quantity: &Quantity) -> Fixed {
        let usual = match quantity.measure {
            Measure::Any | Measure::Place => 60.0,
            Measure::Whole => 4.0,
            Measure::Share | Measure::Truth => 1.5,
            Measure::Time => 1.0,
            Measure::Length => 12.0,
            Measure::Speed => 30.0,
            Measure::Angle | Measure::TurnRate => 360.0,
        };
        match self.random.u8(..50) {
            0 => quantity.min,
            1 => quantity.max,
            2 => Fixed::millionths(1),
            3..7 => Fixed::from_f64(-usual * self.random.f64()).unwrap(),
            _ => Fixed::from_f64(usual * self.random.f64().powi(2)).unwrap(),
        }
        .clamp(quantity.min, quantity.max)
    }

    fn expression(&mut self, quantity: &Quantity, depth: u8, ops: &mut Vec<Op>) {
        let op = match self.random.u8(..if depth == 0 { 4 } else { 10 }) {
            0 | 1 => Op::Push(self.number(quantity)),
            2 | 3 if self.has_mind && self.random.bool() => Op::Read(Reading::Thought(self.thought())),
            7 if self.has_mind => Op::Pair,
            2 | 3 => Op::Read(self.reading()),
            4 => Op::Unary(*self.random.choice(Unary::ALL).unwrap()),
            5 => Op::If,
            6 => Op::FromRank(2),
            _ => Op::Binary(*self.random.choice(Binary::ALL).unwrap()),
        };
        (0..op.operands()).for_each(|_| self.expression(quantity, depth - 1, ops));
        ops.push(op);
    }

    fn who(&mut self) -> Who {
        if self.has_mind && self.random.bool() {
            return *self.random.choice(&[Who::Target, Who::Target, Who::Home, Who::Leader]).unwrap();
        }
        Who::WORDS
            .get(self.random.usize(..=Who::WORDS.len()))
            .map_or_else(|| Who::Mark(self.make()), |&(who, _)| who)
    }

    fn reading(&mut self) -> Reading {
        let attribute = match self.random.u8(..14) {
            0 => Attribute::Stat(self.make()),
            1 => Attribute::Resource(self.make()),
            2 => Attribute::Is(self.make()),
            3 => Attribute::Has(self.make()),
            4 => Attribute::Buff(self.make()),
            5 => Attribute::MyBuff(self.make()),
            6 => Attribute::Rank(self.make()),
            7 => Attribute::Cooldown(self.make()),
            8 => Attribute::Charges(self.make()),
            9 => Attribute::Summons(self.make()),
            10 => Attribute::In(self.make()),
            _ => self.random.choice(Attribute::WORDS).unwrap().0,
        };
        match self.random.u8(..10) {
            0..3 => Reading::Local(self.make()),
            3 => Reading::Variable(self.make()),
            4 => Reading::Distance(self.who(), self.who()),
            5 => Reading::Angle(self.who(), self.who()),
            6 => Reading::Same(self.who(), self.who()),
            _ => Reading::Of(self.who(), attribute),
        }
    }
}
