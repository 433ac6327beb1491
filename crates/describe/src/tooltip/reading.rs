//! What a formula asks about, in words. Each question is a number, a claim, or both.

use super::formula::Claim;
use super::scene::Scene;
use super::writer::Writer;
use madang_rules::{Attribute, Local, Measure, Reading, Who};

/// The unit for a number that is compared with the reading.
pub fn measure(reading: Reading) -> Measure {
    match reading {
        Reading::Local(Local::Held) | Reading::Of(_, Attribute::Cooldown(_)) => Measure::Time,
        Reading::Distance(..) => Measure::Length,
        Reading::Angle(..) => Measure::Angle,
        _ => Measure::Any,
    }
}

impl Writer<'_> {
    /// `None` if it is only true or false.
    pub fn reading_as_number(&self, scene: &Scene, reading: Reading) -> Option<String> {
        let between = |id, a, b| say!(self, id, a = self.party(scene, a), b = self.party(scene, b));
        Some(match reading {
            Reading::Local(local) => say!(self, format!("local-{}", local.word()), round = scene.round),
            Reading::Variable(variable) => self.title(variable),
            Reading::Distance(a, b) => between("distance-between", a, b),
            Reading::Angle(a, b) => between("angle-between", a, b),
            Reading::Thought(_) => reading.text(&self.rules.names),
            Reading::Same(..) => return None,
            Reading::Of(who, attribute) => match (who, self.attribute_as_number(attribute)?) {
                // Players take a bare stat for their own.
                (Who::Caster, number) => number,
                (_, number) => say!(self, "possessive", party = self.party(scene, who), thing = number),
            },
        })
    }

    fn attribute_as_number(&self, attribute: Attribute) -> Option<String> {
        use Attribute::*;
        Some(match attribute {
            Stat(stat) => self.title(stat),
            Resource(resource) => self.title(resource),
            Shield => say!(self, "number-shield"),
            Buff(buff) => say!(self, "number-stacks", name = self.title(buff)),
            MyBuff(buff) => say!(self, "number-my-stacks", name = self.title(buff)),
            Rank(skill) => say!(self, "number-rank", name = self.title(skill)),
            Cooldown(skill) => say!(self, "number-cooldown", name = self.title(skill)),
            Charges(skill) => say!(self, "number-charges", name = self.title(skill)),
            Summons(unit) => say!(self, "number-summons", name = self.title(unit)),
            Alive | Moving | Casting | WindingUp | Enemy | Is(_) | Has(_) | In(_) => return None,
        })
    }

    /// `None` if there is no better way to put it than that it is not 0.
    pub fn reading_as_claim(&self, scene: &Scene, reading: Reading) -> Option<Claim> {
        let (id, party, name) = match reading {
            Reading::Variable(variable) => ("claim-set", String::new(), self.title(variable)),
            Reading::Same(a, b) => ("claim-same", self.party(scene, a), self.party(scene, b)),
            Reading::Of(who, attribute) => {
                let (id, name) = self.attribute_as_claim(attribute)?;
                (id, self.party(scene, who), name)
            }
            Reading::Local(_) | Reading::Thought(_) | Reading::Distance(..) | Reading::Angle(..) => {
                return None;
            }
        };
        let [holds, fails] = [id, &format!("{id}-not")].map(|id| say!(self, id, party = party, name = name));
        Some(Claim { holds, fails, joint: None })
    }

    fn attribute_as_claim(&self, attribute: Attribute) -> Option<(&'static str, String)> {
        use Attribute::*;
        Some(match attribute {
            Alive => ("claim-alive", String::new()),
            Moving => ("claim-moving", String::new()),
            Casting => ("claim-casting", String::new()),
            WindingUp => ("claim-winding-up", String::new()),
            Enemy => ("claim-enemy", String::new()),
            Shield => ("claim-shielded", String::new()),
            Is(unit) => ("claim-is", self.title(unit)),
            Has(tag) => ("claim-is", self.title(tag)),
            Buff(buff) => ("claim-has", self.title(buff)),
            MyBuff(buff) => ("claim-has-mine", self.title(buff)),
            Rank(skill) => ("claim-knows", self.title(skill)),
            In(region) => ("claim-in", self.title(region)),
            Stat(_) | Resource(_) | Cooldown(_) | Charges(_) | Summons(_) => return None,
        })
    }
}
