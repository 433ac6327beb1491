//! A compiled formula as text again, for the combat log and for tooltips.

use super::{Binary, Code, Op, Reading, Unary};
use crate::Fixed;

/// Text, and how tightly its outermost operator binds.
type Term = (String, u8);
const TIGHTEST: u8 = 9;

fn within((text, binds): &Term, needed: u8) -> String {
    if *binds < needed { format!("({text})") } else { text.clone() }
}

impl Code {
    /// The formula as it applies at `rank`. `name` gives the words for each reading, in the order in which
    /// [`Self::evaluate`] asks for them.
    pub fn text(&self, rank: u8, mut name: impl FnMut(Reading) -> String) -> String {
        let ops = match self {
            Self::Constant(number) => return number.to_string(),
            Self::Ops(ops) => ops,
        };
        let mut stack: Vec<Term> = Vec::new();
        for &op in ops {
            let operands = stack.split_off(stack.len() - op.operands());
            let call = |name: &str| {
                let operands: Vec<_> = operands.iter().map(|(text, _)| text.as_str()).collect();
                (format!("{name}({})", operands.join(", ")), TIGHTEST)
            };
            stack.push(match op {
                Op::Push(number) => (number.to_string(), if number < Fixed::ZERO { 7 } else { TIGHTEST }),
                Op::Read(reading) => (name(reading), TIGHTEST),
                Op::Unary(Unary::Negate) => (format!("-{}", within(&operands[0], 8)), 7),
                Op::Unary(Unary::Not) => (format!("not {}", within(&operands[0], 3)), 3),
                Op::Unary(function) => call(function.word()),
                Op::Binary(binary) => match binary.precedence() {
                    Some(binds) => {
                        let (left, right) =
                            if binary == Binary::Power { (binds + 1, binds) } else { (binds, binds + 1) };
                        let (left, right) = (within(&operands[0], left), within(&operands[1], right));
                        (format!("{left} {} {right}", binary.word()), binds)
                    }
                    None => call(binary.word()),
                },
                Op::If => call("if"),
                Op::Pair => (format!("[{}, {}]", operands[0].0, operands[1].0), TIGHTEST),
                Op::FromRank(from) => operands[usize::from(rank >= from)].clone(),
            });
        }
        stack.swap_remove(0).0
    }
}
