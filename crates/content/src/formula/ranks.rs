//! Working out what is constant, at once or at one rank, and noticing where play would only saturate.

use madang_rules::{Binary, Fixed, Op};

#[derive(Clone, Copy)]
pub struct Fault {
    pub message: &'static str,
    pub remedy: &'static str,
}

/// A number, or `None` if it depends on play.
type Outcome = Result<Option<Fixed>, Fault>;

pub fn binary(binary: Binary, a: Option<Fixed>, b: Option<Fixed>) -> Outcome {
    let divides_by_zero = match binary {
        Binary::Divide | Binary::Mod => b == Some(Fixed::ZERO),
        Binary::Power => a == Some(Fixed::ZERO) && b.is_some_and(|b| b < Fixed::ZERO),
        _ => false,
    };
    if divides_by_zero {
        return Err(Fault {
            message: "this divides by zero",
            remedy: "change the divisor, or guard it with `if`",
        });
    }
    let result = a.zip(b).map(|(a, b)| binary.apply(a, b));
    if result.is_some_and(|result| result.abs() == Fixed::MAX) {
        return Err(Fault { message: "this overflows", remedy: "keep every part below a million million" });
    }
    Ok(result)
}

pub fn value_at(ops: &[Op], rank: u8) -> Outcome {
    let mut stack: Vec<Outcome> = Vec::new();
    for &op in ops {
        let first = stack.len() - op.operands();
        let operand = |index: usize| stack[first + index];
        let outcome = match op {
            Op::Push(number) => Ok(Some(number)),
            Op::Read(_) | Op::Pair => Ok(None),
            Op::Unary(unary) => operand(0).map(|a| a.map(|a| unary.apply(a))),
            Op::Binary(op) => operand(0).and_then(|a| binary(op, a, operand(1)?)),
            Op::If => operand(0)
                .and_then(|test| test.map_or(Ok(None), |test| operand(if test.holds() { 1 } else { 2 }))),
            Op::FromRank(from) => operand((rank >= from).into()),
        };
        stack.truncate(first);
        stack.push(outcome);
    }
    stack.pop().unwrap_or(Ok(None))
}
