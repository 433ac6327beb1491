//! Compiles a formula, and checks all that can be known of it before play.

mod cursor;
mod dimension;
mod emit;
mod parser;
mod ranks;
mod readings;
mod slashes;
mod thoughts;

pub(crate) use readings::{attribute_words, is_reserved};
pub(crate) use thoughts::is_reserved_in_behaviours;

use crate::reader::{Read, Reader};
use crate::report::Mistake;
use crate::tree::{Form, Node, Spot, Value};
use dimension::Dimension;
use madang_rules::{Code, Fixed, Measure, Op, Quantity, limits};

struct Compiler<'a> {
    reader: &'a mut Reader,
    ops: Vec<Op>,
    /// How many brackets and signs are open.
    depth: usize,
    /// Within a branch of `if` that is never taken, where dividing by zero does no harm.
    is_dead: bool,
    /// A name in it is unknown. The rest is still compiled, for its mistakes.
    is_spoilt: bool,
    /// A party by itself stands for where it is.
    is_place: bool,
    /// The items of its longest list by rank.
    rank_spots: Vec<Spot>,
}

/// A part of a formula whose operations have been emitted.
#[derive(Clone, Copy)]
struct Term {
    /// The index of its first operation.
    start: usize,
    constant: Option<Fixed>,
    /// `None` if it is not known, as that of a stat is not.
    dimension: Option<Dimension>,
    spot: Spot,
}

/// The formula at `node`, for a field that takes `quantity`.
pub(crate) fn compile(reader: &mut Reader, node: &Node, quantity: &Quantity) -> Read<Code> {
    if matches!(node.value, Value::Scalar(Form::Flag, _)) && quantity.measure != Measure::Truth {
        return Err(reader.expected("a number or a formula", node));
    }
    let mut compiler = Compiler {
        reader,
        ops: Vec::new(),
        depth: 0,
        is_dead: false,
        is_spoilt: false,
        is_place: quantity.measure == Measure::Place,
        rank_spots: Vec::new(),
    };
    let term = compiler.node(node)?;
    compiler.finish(Term { spot: node.spot, ..term }, quantity)
}

impl Compiler<'_> {
    fn refuse<T>(&mut self, spot: Spot, message: impl Into<String>, remedy: impl Into<String>) -> Read<T> {
        Err(self.reader.refuse(Mistake::new(spot, message, remedy)))
    }

    fn finish(mut self, term: Term, quantity: &Quantity) -> Read<Code> {
        if self.is_spoilt {
            return Err(crate::reader::Failed);
        }
        if let (Some(wanted), Some(found)) = (Dimension::of(quantity.measure), term.known_dimension())
            && wanted != found
        {
            let message = format!("this field takes {}, and this is {}", wanted.noun(), found.noun());
            return self.refuse(term.spot, message, wanted.advice());
        }
        if self.is_place && !self.names_a_place() {
            return self.refuse(term.spot, "this field takes a place", Dimension::PLACE.advice());
        }
        if let Some(number) = term.constant {
            return self.check_range(number, quantity, term.spot).map(|()| Code::Constant(number));
        }
        let depths = self.ops.iter().scan(0, |depth, op| {
            *depth = *depth + 1 - op.operands();
            Some(*depth)
        });
        if depths.max() > Some(limits::FORMULA_DEPTH) {
            let message = format!("this formula keeps more than {} numbers at once", limits::FORMULA_DEPTH);
            return self.refuse(term.spot, message, "`set` a variable to a part of it");
        }
        if self.ops.len() > limits::FORMULA_OPS {
            let message = format!("this formula has more than {} steps", limits::FORMULA_OPS);
            return self.refuse(term.spot, message, "`set` a variable to a part of it");
        }
        for (rank, spot) in (1..).zip(std::mem::take(&mut self.rank_spots)) {
            match ranks::value_at(&self.ops, rank) {
                Ok(Some(number)) => self.check_range(number, quantity, spot)?,
                Ok(None) => {}
                Err(fault) => {
                    return self.refuse(spot, format!("at rank {rank}, {}", fault.message), fault.remedy);
                }
            }
        }
        Ok(Code::Ops(self.ops.into()))
    }

    fn check_range(&mut self, number: Fixed, quantity: &Quantity, spot: Spot) -> Read {
        let &Quantity { measure, min, max } = quantity;
        let show = |number: Fixed| match measure {
            Measure::Share => format!("{}%", number * Fixed::whole(100)),
            _ => format!("{number}{}", measure.unit()),
        };
        if !(min..=max).contains(&number) {
            let remedy = format!("use {} to {}", show(min), show(max));
            return self.refuse(spot, format!("{} is out of this field's range", show(number)), remedy);
        }
        if measure == Measure::Whole && number != Fixed::whole(number.floor()) {
            return self.refuse(
                spot,
                format!("{number} is not a whole number"),
                "round it, as `floor(…)` does",
            );
        }
        Ok(())
    }
}

impl Term {
    /// As its `dimension`, but zero with no unit goes with any.
    fn known_dimension(self) -> Option<Dimension> {
        self.dimension.filter(|&dimension| dimension != Dimension::NONE || self.constant != Some(Fixed::ZERO))
    }
}
