//! Tags and variables get their ids as they are met. This puts them in the order of their names afterward.

use madang_rules::reflect::{Field, Place, Record};
use madang_rules::{Attribute, Code, Namespace, Op, Reading, Who};

/// The new id for each old one.
pub(crate) struct Moves {
    pub tags: Vec<u16>,
    pub variables: Vec<u16>,
}

impl Moves {
    pub fn apply(&self, field: &mut dyn Field) {
        match field.place() {
            Place::Name { id, namespace: Namespace::Tag, .. } => *id = self.tags[usize::from(*id)],
            Place::Name { id, namespace: Namespace::Variable, .. } => *id = self.variables[usize::from(*id)],
            Place::Who(who) => self.party(who),
            Place::Formula(Code::Ops(ops), _) => ops.iter_mut().for_each(|op| self.op(op)),
            Place::Record(record) => self.record(record),
            Place::Variant(variant) => self.record(variant.record()),
            Place::Optional(optional) => optional.get().into_iter().for_each(|value| self.apply(value)),
            Place::List(list) => {
                (0..).map_while(|index| list.item(index).map(|item| self.apply(item))).for_each(drop)
            }
            Place::Map(map) => {
                (0..).map_while(|index| map.entry(index).map(|(_, value)| self.apply(value))).for_each(drop);
            }
            Place::Name { .. } | Place::Formula(Code::Constant(_), _) | Place::Constant(..) => {}
            Place::Flag(_) | Place::Text(_) | Place::Block(_) | Place::Tasks(_) | Place::Choice(_) => {}
        }
    }

    fn record(&self, record: &mut dyn Record) {
        (0..record.about().parts.len()).for_each(|index| self.apply(record.field(index)));
    }

    fn party(&self, who: &mut Who) {
        if let Who::Mark(variable) = who {
            self.apply(variable);
        }
    }

    fn op(&self, op: &mut Op) {
        let Op::Read(reading) = op else { return };
        match reading {
            Reading::Local(_) => {}
            Reading::Thought(thought) => thought.parties().for_each(|who| self.party(who)),
            Reading::Variable(variable) => self.apply(variable),
            Reading::Of(who, attribute) => {
                self.party(who);
                if let Attribute::Has(tag) = attribute {
                    self.apply(tag);
                }
            }
            Reading::Distance(a, b) | Reading::Angle(a, b) | Reading::Same(a, b) => {
                self.party(a);
                self.party(b);
            }
        }
    }
}
