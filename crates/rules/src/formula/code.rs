//! A compiled formula: operations on a small stack, with no loops and no way to fail.

use super::{Local, Reading, Thought};
use crate::reflect::choice;
use crate::{Fixed, Names, limits};
use serde::{Deserialize, Serialize};

choice! {
    /// An operation on one number.
    pub enum Unary {
        /// Its negative.
        Negate = "-",
        /// 1 if it is 0, and otherwise 0.
        Not = "not",
        /// Without its sign.
        Abs = "abs",
        /// Rounded down.
        Floor = "floor",
        /// Rounded up.
        Ceil = "ceil",
        /// Rounded to the nearest, and halves away from zero.
        Round = "round",
        /// Its square root, or 0 if it is negative.
        Sqrt = "sqrt",
    }

    /// An operation on two numbers. Comparisons give 1 or 0.
    pub enum Binary {
        /// Either is true.
        Or = "or",
        /// Both are true.
        And = "and",
        /// Equal.
        Equal = "==",
        /// Not equal.
        Unequal = "!=",
        /// Less.
        Less = "<",
        /// Less or equal.
        AtMost = "<=",
        /// Greater.
        Greater = ">",
        /// Greater or equal.
        AtLeast = ">=",
        /// The sum.
        Add = "+",
        /// The difference.
        Subtract = "-",
        /// The product.
        Multiply = "*",
        /// The quotient, or 0 if the divisor is 0.
        Divide = "/",
        /// The power.
        Power = "^",
        /// The lesser.
        Min = "min",
        /// The greater.
        Max = "max",
        /// The remainder, never negative, or 0 if the divisor is 0.
        Mod = "mod",
    }
}

impl Unary {
    /// The result.
    pub fn apply(self, a: Fixed) -> Fixed {
        match self {
            Self::Negate => -a,
            Self::Not => (!a.holds()).into(),
            Self::Abs => a.abs(),
            Self::Floor => Fixed::whole(a.floor()),
            Self::Ceil => Fixed::whole(a.ceil()),
            Self::Round => Fixed::whole(a.round()),
            Self::Sqrt => a.sqrt(),
        }
    }
}

impl Binary {
    /// The result.
    #[inline]
    pub fn apply(self, a: Fixed, b: Fixed) -> Fixed {
        match self {
            Self::Or => (a.holds() || b.holds()).into(),
            Self::And => (a.holds() && b.holds()).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => a.pow(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Mod => a.remainder(b),
        }
    }

    /// How tightly it binds when written between its operands, or `None` if it is written as a function.
    /// `not` binds at 3 and a minus sign at 7.
    pub fn precedence(self) -> Option<u8> {
        match self {
            Self::Or => Some(1),
            Self::And => Some(2),
            Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast => {
                Some(4)
            }
            Self::Add | Self::Subtract => Some(5),
            Self::Multiply | Self::Divide => Some(6),
            Self::Power => Some(8),
            Self::Min | Self::Max | Self::Mod => None,
        }
    }
}

/// One step. Each takes its operands off the stack, the last from the top, and puts one number on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    /// A number.
    Push(Fixed),
    /// The answer to a question.
    Read(Reading),
    /// Takes one operand.
    Unary(Unary),
    /// Takes two.
    Binary(Binary),
    /// Takes three, and gives the second if the first is true, or else the third.
    If,
    /// Takes two, and gives the second from this rank up. `[a, b, c]` is `a b FromRank(2) c FromRank(3)`.
    FromRank(u8),
    /// Takes two, and gives the first for the X of a place and the second for its Z.
    Pair,
}

impl Op {
    /// How many numbers it takes off the stack.
    pub fn operands(self) -> usize {
        match self {
            Self::Push(_) | Self::Read(_) => 0,
            Self::Unary(_) => 1,
            Self::Binary(_) | Self::FromRank(_) | Self::Pair => 2,
            Self::If => 3,
        }
    }
}

/// A formula of any quantity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Code {
    /// Most formulas are one number, which needs no memory of its own.
    Constant(Fixed),
    /// Steps that leave one number.
    Ops(Box<[Op]>),
}

impl Default for Code {
    fn default() -> Self {
        Self::Constant(Fixed::ZERO)
    }
}

impl Code {
    /// Its value, or `None` if `read` does not know something. The code must be [sound](Self::is_sound).
    #[inline]
    pub fn evaluate(&self, mut read: impl FnMut(Reading) -> Option<Fixed>) -> Option<Fixed> {
        match self {
            Self::Constant(number) => Some(*number),
            Self::Ops(ops) => run(ops, &mut read),
        }
    }

    /// Whether it keeps to its stack, leaves one number, and asks only about what `names` has.
    pub fn is_sound(&self, names: &Names) -> bool {
        let Self::Ops(ops) = self else { return true };
        let depth = ops.iter().try_fold(0usize, |depth, op| {
            let named = !matches!(op, Op::Read(reading) if !reading.is_named_in(names));
            Some(depth.checked_sub(op.operands())? + 1)
                .filter(|&depth| named && depth <= limits::FORMULA_DEPTH)
        });
        depth == Some(1) && ops.len() <= limits::FORMULA_OPS
    }
}

fn run(ops: &[Op], read: &mut dyn FnMut(Reading) -> Option<Fixed>) -> Option<Fixed> {
    let (mut stack, mut depth) = ([Fixed::ZERO; limits::FORMULA_DEPTH], 0);
    for &op in ops {
        depth -= op.operands();
        let operand = |at: usize| stack[depth + at];
        stack[depth] = match op {
            Op::Push(number) => number,
            Op::Read(reading) => read(reading)?,
            Op::Unary(unary) => unary.apply(operand(0)),
            Op::Binary(binary) => binary.apply(operand(0), operand(1)),
            Op::If => operand(if operand(0).holds() { 1 } else { 2 }),
            Op::Pair => operand(read(Reading::Thought(Thought::Axis))?.holds().into()),
            Op::FromRank(rank) => {
                operand((read(Reading::Local(Local::Rank))? >= Fixed::whole(rank.into())).into())
            }
        };
        depth += 1;
    }
    Some(stack[0])
}
