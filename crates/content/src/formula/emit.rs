//! Emitting operations: constants are folded, and dimensions checked, on the way.

use super::{Compiler, Dimension, Term, ranks};
use crate::reader::Read;
use crate::tree::Spot;
use madang_rules::{Binary, Fixed, Kind, Op, Rank, Reading, Unary};

impl Compiler<'_> {
    pub(super) fn constant(&mut self, number: Fixed, dimension: Option<Dimension>, spot: Spot) -> Term {
        self.apply(Op::Push(number), Term { start: self.ops.len(), constant: Some(number), dimension, spot })
    }

    pub(super) fn reading(&mut self, reading: Reading, dimension: Option<Dimension>, spot: Spot) -> Term {
        self.reader.note_reading(reading, spot);
        self.apply(Op::Read(reading), Term { start: self.ops.len(), constant: None, dimension, spot })
    }

    pub(super) fn unary(&mut self, unary: Unary, a: Term, spot: Spot) -> Term {
        let dimension = match unary {
            Unary::Not => Some(Dimension::NONE),
            Unary::Sqrt => a.dimension.and_then(Dimension::root),
            _ => a.dimension,
        };
        let constant = a.constant.map(|a| unary.apply(a));
        self.apply(Op::Unary(unary), Term { start: a.start, constant, dimension, spot })
    }

    pub(super) fn binary(&mut self, binary: Binary, a: Term, b: Term, spot: Spot) -> Read<Term> {
        use Binary::*;
        let product = |power| a.dimension?.times(b.dimension?, power);
        let dimension = match binary {
            Or | And => Some(Dimension::NONE),
            Equal | Unequal | Less | AtMost | Greater | AtLeast => {
                self.common(a, b, spot).map(|_| Some(Dimension::NONE))?
            }
            Add | Subtract | Min | Max | Mod => self.common(a, b, spot)?,
            Multiply => product(1),
            Divide => product(-1),
            Power => self.power(a, b)?,
        };
        let constant = match ranks::binary(binary, a.constant, b.constant) {
            Ok(constant) => constant,
            Err(_) if self.is_dead => None,
            Err(fault) => return self.refuse(spot, fault.message, fault.remedy),
        };
        Ok(self.apply(Op::Binary(binary), Term { start: a.start, constant, dimension, spot }))
    }

    pub(super) fn choice(&mut self, [test, yes, no]: [Term; 3], spot: Spot) -> Read<Term> {
        let term = Term { start: test.start, constant: None, dimension: self.common(yes, no, spot)?, spot };
        let Some(test) = test.constant else { return Ok(self.apply(Op::If, term)) };
        let (taken, end) = if test.holds() { (yes, no.start) } else { (no, self.ops.len()) };
        self.ops.truncate(end);
        self.ops.drain(term.start..taken.start);
        Ok(Term { constant: taken.constant, ..term })
    }

    /// A list by rank. `item` compiles the next item, and says whether another follows.
    pub(super) fn by_rank(&mut self, mut item: impl FnMut(&mut Self) -> Read<(Term, bool)>) -> Read<Term> {
        if self.reader.has_mind {
            return self.pair(item);
        }
        let (mut list, mut has_more) = item(self)?;
        let mut spots = vec![list.spot];
        while has_more {
            let next;
            (next, has_more) = item(self)?;
            spots.push(next.spot);
            let ranks_max = Rank::QUANTITY.max.floor();
            if spots.len() as i64 > ranks_max {
                return self.refuse(
                    next.spot,
                    format!("there are at most {ranks_max} ranks"),
                    "use a formula of `rank`",
                );
            }
            let term = Term { constant: None, dimension: self.common(list, next, next.spot)?, ..list };
            list = self.apply(Op::FromRank(spots.len() as u8), term);
        }
        if spots.len() > self.rank_spots.len().max(1) && !self.is_dead {
            self.rank_spots = spots;
        }
        Ok(list)
    }

    /// Emits `op`, whose result is `term`, or in its place and its operands' the constant that it comes to.
    pub(super) fn apply(&mut self, op: Op, term: Term) -> Term {
        if term.constant.is_some() {
            self.ops.truncate(term.start);
        }
        self.ops.push(term.constant.map_or(op, Op::Push));
        term
    }

    /// The dimension of two terms that must agree.
    fn common(&mut self, a: Term, b: Term, spot: Spot) -> Read<Option<Dimension>> {
        match (a.known_dimension(), b.known_dimension()) {
            (Some(one), Some(other)) if one != other => {
                let message = format!("this mixes {} with {}", one.noun(), other.noun());
                let remedy = match one.has_axes() || other.has_axes() {
                    true => "add only places and steps, such as `[2m, 0]` or `2m * facing(target)`",
                    false => "give both the same kind of unit, or divide by one, as in `held / 1s`",
                };
                self.refuse(spot, message, remedy)
            }
            (one, other) => Ok(one.or(other)),
        }
    }

    fn power(&mut self, base: Term, exponent: Term) -> Read<Option<Dimension>> {
        if exponent.dimension.is_some_and(|dimension| dimension != Dimension::NONE) {
            return self.refuse(exponent.spot, "an exponent cannot have a unit", Dimension::NONE.advice());
        }
        let whole = exponent.constant.filter(|number| *number == Fixed::whole(number.floor()));
        Ok(match base.dimension {
            Some(Dimension::NONE) => base.dimension,
            _ => {
                base.dimension.zip(whole).and_then(|(base, power)| Dimension::NONE.times(base, power.floor()))
            }
        })
    }
}
