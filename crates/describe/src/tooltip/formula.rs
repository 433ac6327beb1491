//! A formula's steps as words. What depends only on the rank is worked out, for each rank that is shown.

use super::reading::measure;
use super::scene::Scene;
use super::writer::Writer;
use madang_rules::{Binary, Code, Condition, Fixed, Formula, Local, Measure, Op, Reading, Unary};

/// How tightly text binds that has no operator outside brackets. See [`Binary::precedence`].
pub const TIGHTEST: u8 = 9;
const SIGN: u8 = 7;

/// A part of a formula.
#[derive(Clone)]
pub enum Term {
    /// One for each rank that is shown.
    Numbers(Vec<Fixed>),
    Reading(Reading),
    /// Its text, and how tightly that binds.
    Arithmetic(String, u8),
    Claim(Claim),
}

/// Something true or false. Its denial is kept beside it, since no language makes one by a prefix alone.
#[derive(Clone)]
pub struct Claim {
    pub holds: String,
    pub fails: String,
    /// The `and` or `or` that it is, if any.
    pub joint: Option<Binary>,
}

pub fn ops(code: &Code) -> Vec<Op> {
    match code {
        Code::Constant(number) => vec![Op::Push(*number)],
        Code::Ops(ops) => ops.to_vec(),
    }
}

impl Writer<'_> {
    pub fn condition(&self, scene: &Scene, formula: &Formula<Condition>) -> String {
        self.claim(scene, &self.term(scene, &ops(&formula.0))).holds
    }

    pub fn term(&self, scene: &Scene, ops: &[Op]) -> Term {
        let mut stack: Vec<Term> = Vec::new();
        for &op in ops {
            let operands = stack.split_off(stack.len() - op.operands());
            stack.push(self.folded(scene, op, &operands).unwrap_or_else(|| match op {
                Op::Push(number) => Term::Numbers(scene.ranks().map(|_| number).collect()),
                Op::Read(reading) => Term::Reading(reading),
                Op::Unary(unary) => self.unary(scene, unary, &operands[0]),
                Op::Binary(binary) => self.binary(scene, binary, &operands[0], &operands[1]),
                Op::If => {
                    let [a, b] = [1, 2].map(|at| self.within(scene, &operands[at], 0));
                    let condition = self.claim(scene, &operands[0]).holds;
                    Term::Arithmetic(say!(self, "math-if", condition = condition, a = a, b = b), 0)
                }
                Op::Pair => operands[0].clone(),
                Op::FromRank(from) => operands[usize::from(scene.rank >= from)].clone(),
            }));
        }
        stack.swap_remove(0)
    }

    /// The step's result if its operands are numbers. A comparison stays in words: "the rank is at least 3".
    fn folded(&self, scene: &Scene, op: Op, operands: &[Term]) -> Option<Term> {
        let operands: Vec<_> = operands.iter().map(|term| numbers(scene, term)).collect::<Option<_>>()?;
        let at_rank = |(at, rank): (usize, u8)| match op {
            Op::Unary(unary) => Some(unary.apply(operands[0][at])),
            Op::Binary(binary) if binary.precedence().is_none_or(|binds| binds > 4) => {
                Some(binary.apply(operands[0][at], operands[1][at]))
            }
            Op::FromRank(from) => Some(operands[usize::from(rank >= from)][at]),
            Op::Push(_) | Op::Read(_) | Op::Binary(_) | Op::If | Op::Pair => None,
        };
        scene.ranks().enumerate().map(at_rank).collect::<Option<_>>().map(Term::Numbers)
    }

    fn unary(&self, scene: &Scene, unary: Unary, a: &Term) -> Term {
        match unary {
            Unary::Not => {
                let Claim { holds, fails, joint } = self.claim(scene, a);
                Term::Claim(Claim { holds: fails, fails: holds, joint: joint.map(dual) })
            }
            Unary::Negate => {
                Term::Arithmetic(say!(self, "math-negate", a = self.within(scene, a, SIGN + 1)), SIGN)
            }
            Unary::Abs | Unary::Floor | Unary::Ceil | Unary::Round | Unary::Sqrt => {
                let a = self.within(scene, a, TIGHTEST);
                Term::Arithmetic(say!(self, format!("math-{}", unary.word()), a = a), 0)
            }
        }
    }

    fn binary(&self, scene: &Scene, binary: Binary, a: &Term, b: &Term) -> Term {
        let id = match binary {
            Binary::Or | Binary::And => {
                return self.joined(binary, [a, b].map(|term| self.claim(scene, term)));
            }
            Binary::Equal => return self.compared(scene, ["is-equal", "is-unequal"], a, b),
            Binary::Unequal => return self.compared(scene, ["is-unequal", "is-equal"], a, b),
            Binary::Less => return self.compared(scene, ["is-less", "is-at-least"], a, b),
            Binary::AtMost => return self.compared(scene, ["is-at-most", "is-greater"], a, b),
            Binary::Greater => return self.compared(scene, ["is-greater", "is-at-most"], a, b),
            Binary::AtLeast => return self.compared(scene, ["is-at-least", "is-less"], a, b),
            Binary::Add => "math-add",
            Binary::Subtract => "math-subtract",
            Binary::Multiply => "math-multiply",
            Binary::Divide => "math-divide",
            Binary::Power => "math-power",
            Binary::Min => "math-min",
            Binary::Max => "math-max",
            Binary::Mod => "math-mod",
        };
        let (left, right, binds) = match binary.precedence() {
            Some(binds) if binary == Binary::Power => (TIGHTEST, TIGHTEST, binds),
            Some(binds) => (binds, binds + 1, binds),
            None => (1, 1, 0),
        };
        Term::Arithmetic(
            say!(self, id, a = self.within(scene, a, left), b = self.within(scene, b, right)),
            binds,
        )
    }

    fn compared(&self, scene: &Scene, ids: [&str; 2], a: &Term, b: &Term) -> Term {
        let [left, right] = [(a, b), (b, a)].map(|sides| match sides {
            (Term::Numbers(numbers), Term::Reading(other)) => self.numbers(scene, numbers, measure(*other)),
            (term, _) => self.within(scene, term, 1),
        });
        let [holds, fails] = ids.map(|id| say!(self, id, a = left, b = right));
        Term::Claim(Claim { holds, fails, joint: None })
    }

    fn joined(&self, joint: Binary, claims: [Claim; 2]) -> Term {
        let join = |by: Binary, text: fn(&Claim) -> &String| {
            let [a, b] = claims.each_ref().map(|claim| match claim.joint {
                Some(inner) if inner != joint => say!(self, "brackets", text = text(claim)),
                _ => text(claim).clone(),
            });
            say!(self, format!("logic-{}", by.word()), a = a, b = b)
        };
        let (holds, fails) = (join(joint, |claim| &claim.holds), join(dual(joint), |claim| &claim.fails));
        Term::Claim(Claim { holds, fails, joint: Some(joint) })
    }

    fn claim(&self, scene: &Scene, term: &Term) -> Claim {
        let worded = match term {
            Term::Claim(claim) => Some(claim.clone()),
            Term::Reading(reading) => self.reading_as_claim(scene, *reading),
            Term::Numbers(_) | Term::Arithmetic(..) => None,
        };
        worded.unwrap_or_else(|| {
            let a = self.within(scene, term, 1);
            let [holds, fails] = ["is-unequal", "is-equal"].map(|id| say!(self, id, a = a, b = 0));
            Claim { holds, fails, joint: None }
        })
    }

    /// The term as a number, in brackets unless it binds as tightly as `needed`.
    pub fn within(&self, scene: &Scene, term: &Term, needed: u8) -> String {
        let as_number = |claim: Claim| (say!(self, "math-if", condition = claim.holds, a = 1, b = 0), 0);
        let (text, binds) = match term {
            Term::Numbers(numbers) => {
                let has_sign = numbers.iter().any(|&number| number < Fixed::ZERO);
                (self.numbers(scene, numbers, Measure::Any), if has_sign { SIGN } else { TIGHTEST })
            }
            Term::Reading(reading) => match self.reading_as_number(scene, *reading) {
                Some(text) => (text, TIGHTEST),
                None => as_number(self.claim(scene, term)),
            },
            Term::Arithmetic(text, binds) => (text.clone(), *binds),
            Term::Claim(claim) => as_number(claim.clone()),
        };
        if binds < needed { say!(self, "brackets", text = text) } else { text }
    }
}

/// The term's value at each rank that is shown, if it depends on nothing else.
pub fn numbers(scene: &Scene, term: &Term) -> Option<Vec<Fixed>> {
    match term {
        Term::Numbers(numbers) => Some(numbers.clone()),
        Term::Reading(Reading::Local(Local::Rank)) => {
            Some(scene.ranks().map(|rank| Fixed::whole(rank.into())).collect())
        }
        _ => None,
    }
}

/// What `and` or `or` becomes in a denial.
fn dual(joint: Binary) -> Binary {
    if joint == Binary::And { Binary::Or } else { Binary::And }
}
