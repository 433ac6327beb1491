//! Random definitions, made by reflection so that they reach every field, word and action.

use crate::game::{strong, yard};
use madang_describe::Language;
use madang_rules::reflect::{Field, Place, Record};
use madang_rules::*;

struct Maker {
    random: fastrand::Rng,
    effects: Vec<Effect>,
    depth: usize,
}

impl Maker {
    fn fill(&mut self, field: &mut dyn Field) {
        match field.place() {
            Place::Flag(flag) => *flag = self.random.bool(),
            Place::Text(_) => {}
            Place::Constant(number, quantity) => *number = self.number().clamp(quantity.min, quantity.max),
            Place::Formula(code, _) if self.random.bool() => *code = Code::Constant(self.number()),
            Place::Formula(code, _) => *code = Code::Ops(self.ops(2).into()),
            Place::Name { id, .. } => *id = self.id(),
            Place::Who(who) => *who = self.who(),
            Place::Block(block) => *block = self.block(),
            Place::Tasks(_) => {}
            Place::Choice(choice) => choice.choose(self.random.usize(..choice.about().parts.len())),
            Place::Record(record) => self.record(record),
            Place::Variant(variant) => {
                variant.choose(self.random.usize(..variant.options().len()));
                self.record(variant.record());
            }
            Place::Optional(optional) => self.fill(optional.fill()),
            Place::List(list) => {
                let count = self.random.usize(..4);
                list.reset(count);
                (0..count).for_each(|index| self.fill(list.item(index).unwrap()));
            }
            Place::Map(map) => {
                let key = self.id();
                self.fill(map.fill(key));
            }
        }
    }

    fn record(&mut self, record: &mut dyn Record) {
        for (index, part) in record.about().parts.iter().enumerate() {
            if part.required || part.flat || self.random.u8(..5) < 2 {
                self.fill(record.field(index));
            }
        }
    }

    fn block(&mut self) -> Block {
        let mut effects = vec![Effect::default(); if self.depth < 3 { self.random.usize(1..3) } else { 0 }];
        self.depth += 1;
        effects.iter_mut().for_each(|effect| self.fill(effect));
        self.depth -= 1;
        let start = self.effects.len() as u32;
        self.effects.append(&mut effects);
        Block { start, end: self.effects.len() as u32 }
    }

    /// Every sort has at least two names.
    fn id(&mut self) -> u16 {
        self.random.u16(..2)
    }

    fn number(&mut self) -> Fixed {
        let usual = [0, 2, 4, 5, 1, -3].map(|halves| Fixed::ratio(halves, 2));
        self.random.choice([&usual[..], &[Fixed::MAX, Fixed::MIN]].concat()).unwrap()
    }

    fn who(&mut self) -> Who {
        Who::WORDS.get(self.random.usize(..7)).map_or(Who::Mark(Variable(0)), |&(who, _)| who)
    }

    fn ops(&mut self, depth: usize) -> Vec<Op> {
        let op = match self.random.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => Op::Push(self.number()),
            1 | 2 => Op::Read(self.reading()),
            3 => Op::Unary(*self.random.choice(Unary::ALL).unwrap()),
            4 | 5 => Op::Binary(*self.random.choice(Binary::ALL).unwrap()),
            6 => Op::If,
            _ => Op::FromRank(2),
        };
        (0..op.operands()).flat_map(|_| self.ops(depth - 1)).chain([op]).collect()
    }

    fn reading(&mut self) -> Reading {
        use Attribute::*;
        let (a, b, buff, skill, unit) = (self.who(), self.who(), BuffId(0), SkillId(0), UnitKind(0));
        let of_units =
            [Stat(StatId(self.id())), Resource(ResourceId(0)), Is(unit), Has(Tag(0)), In(RegionId(0))];
        let counts = [Buff(buff), MyBuff(buff), Rank(skill), Cooldown(skill), Charges(skill), Summons(unit)];
        let attributes = of_units.into_iter().chain(counts).chain(Attribute::WORDS.map(|(plain, _)| plain));
        let others = [
            Reading::Variable(Variable(0)),
            Reading::Distance(a, b),
            Reading::Angle(a, b),
            Reading::Same(a, b),
        ];
        let locals = Local::ALL.iter().map(|&local| Reading::Local(local));
        let all: Vec<_> =
            attributes.map(|attribute| Reading::Of(a, attribute)).chain(others).chain(locals).collect();
        self.random.choice(all).unwrap()
    }

    fn remake<T: Field + Default>(&mut self, definitions: &mut [T]) {
        for definition in definitions {
            *definition = T::default();
            self.fill(definition);
        }
    }
}

#[test]
fn any_rules_read_without_a_hole_and_korean_has_no_english() {
    let mut yard = Definitions::clone(yard().rules());
    yard.names.all_mut(Namespace::Region).extend(["골짜기".into(), "늪".into()]);
    let sorts = [
        Namespace::Unit,
        Namespace::Skill,
        Namespace::Buff,
        Namespace::DamageType,
        Namespace::Tag,
        Namespace::Variable,
    ];
    sorts.iter().for_each(|&sort| yard.names.all_mut(sort).fill("이름".into()));
    yard.names.all_mut(Namespace::Team).extend(["홍".into(), "청".into()]);
    yard.game.teams = vec![TeamDef::default(); 2].into();
    let titles = "resource-health = 체력\nresource-mana = 마나\nresource-poise = 균형\n\
                  stat-power = 힘\nstat-armour = 방어\nstat-mending = 치유";
    let [english, korean] = ["en", "ko"].map(|tag| Language::new(tag, titles).unwrap());
    for seed in 0..25 {
        let mut maker = Maker { random: fastrand::Rng::with_seed(seed), effects: Vec::new(), depth: 0 };
        let mut made = yard.clone();
        maker.remake(&mut made.units.0);
        made.units.0.iter_mut().for_each(|unit| unit.behaviour = None);
        maker.remake(&mut made.skills.0);
        maker.remake(&mut made.buffs.0);
        let rules = Rules::try_from(Definitions { effects: maker.effects, ..made }).unwrap();
        let all_in = |language: &Language| {
            let skills =
                rules.skills.iter().map(|(id, _)| language.skill(&rules, id, seed as u8 % 4, &strong));
            let buffs =
                rules.buffs.iter().map(|(id, _)| language.buff(&rules, id, seed as u8 % 4, &|_| None));
            skills.chain(buffs).map(|tooltip| format!("{tooltip}\n")).collect::<String>()
        };
        for line in all_in(&english).lines() {
            assert!(!line.contains(['{', '\u{2068}']) && !line.trim().contains("  "), "seed {seed}: {line}");
        }
        for line in all_in(&korean).lines() {
            let is_english = |letter: char| letter.is_ascii_alphabetic() && letter != 'm';
            assert!(!line.contains(is_english), "seed {seed}: {line}");
        }
    }
}
