//! A field's number as a player sees it: with its unit, its other ranks, and the formula behind it.

use super::formula::{self, TIGHTEST, Term};
use super::scene::Scene;
use super::writer::Writer;
use madang_rules::{
    Amount, Binary, Code, Fixed, Formula, Kind, Local, Measure, Op, Quantity, Reading, Unary,
};

const INDEX: Op = Op::Read(Reading::Local(Local::Index));

impl Writer<'_> {
    pub fn number<Q: Kind>(&self, scene: &Scene, formula: &Formula<Q>) -> String {
        self.quantity(scene, formula::ops(&formula.0), Q::QUANTITY)
    }

    /// The amount, and a note if it is `… * 0.85 ^ index`, which is how designers write "15% less each time".
    pub fn compounding(&self, scene: &Scene, amount: &Formula<Amount>) -> (String, Option<String>) {
        const POWER: Op = Op::Binary(Binary::Power);
        match &formula::ops(&amount.0)[..] {
            [first @ .., Op::Push(factor), INDEX, POWER, Op::Binary(Binary::Multiply)]
                if !first.contains(&INDEX) =>
            {
                let sign = if *factor < Fixed::ONE { "down" } else { "up" };
                let change = self.constant((*factor - Fixed::ONE).abs(), Measure::Share);
                let note = say!(self, "compounding", sign = sign, change = change, round = scene.round);
                (self.quantity(scene, first.to_vec(), Amount::QUANTITY), Some(note))
            }
            _ => (self.number(scene, amount), None),
        }
    }

    /// `"up"`, `"down"` or `"either"`, and the number, which has no sign of its own unless it can be either.
    pub fn signed<Q: Kind>(&self, scene: &Scene, formula: &Formula<Q>) -> (&'static str, String) {
        let ops = formula::ops(&formula.0);
        let (sign, ops) = match self.term(scene, &ops) {
            Term::Numbers(numbers) if numbers.iter().all(|&number| number >= Fixed::ZERO) => ("up", ops),
            Term::Numbers(numbers) if numbers.iter().all(|&number| number <= Fixed::ZERO) => {
                ("down", [ops, vec![Op::Unary(Unary::Negate)]].concat())
            }
            _ => match ops.split_last() {
                Some((Op::Unary(Unary::Negate), size)) if only_grows(size) => ("down", size.to_vec()),
                _ => (if only_grows(&ops) { "up" } else { "either" }, ops),
            },
        };
        (sign, self.quantity(scene, ops, Q::QUANTITY))
    }

    fn quantity(&self, scene: &Scene, ops: Vec<Op>, quantity: &Quantity) -> String {
        let now = self.at_rank(scene, &ops, quantity);
        // A list of whole formulas cannot show its ranks side by side.
        if scene.rank < scene.top_rank && has_formulas_by_rank(&ops) {
            let next = self.at_rank(&Scene { rank: scene.rank + 1, ..scene.clone() }, &ops, quantity);
            if next != now {
                return say!(self, "with-next-rank", now = now, next = next);
            }
        }
        now
    }

    fn at_rank(&self, scene: &Scene, ops: &[Op], &Quantity { measure, min, max }: &Quantity) -> String {
        let as_played = |number: Fixed| match number.clamp(min, max) {
            number if measure == Measure::Whole => Fixed::whole(number.floor()),
            number => number,
        };
        let term = self.term(scene, ops);
        if let Some(numbers) = formula::numbers(scene, &term) {
            return self.numbers(scene, &Vec::from_iter(numbers.into_iter().map(as_played)), measure);
        }
        match Code::Ops(ops.into()).evaluate(|reading| self.known(scene, reading)) {
            Some(value) => {
                let value = self.constant(rounded(as_played(value), measure), measure);
                say!(self, "worked-out", value = value, formula = self.within(scene, &term, 0))
            }
            None if let (Measure::Share, &[Op::Push(each), count, Op::Binary(Binary::Multiply)]) =
                (measure, ops) =>
            {
                let count = self.within(scene, &self.term(scene, &[count]), TIGHTEST);
                say!(self, "math-multiply", a = self.constant(each, measure), b = count)
            }
            None if measure == Measure::Share => {
                say!(self, "share-of", formula = self.within(scene, &term, TIGHTEST))
            }
            None => self.with_unit(self.within(scene, &term, TIGHTEST + 1), measure),
        }
    }

    /// One number for each rank that is shown, as in "40/\[60\]/80", or one alone if they are all the same.
    pub fn numbers(&self, scene: &Scene, numbers: &[Fixed], measure: Measure) -> String {
        if numbers.iter().all(|&number| number == numbers[0]) {
            return self.constant(numbers[0], measure);
        }
        let shown = scene.ranks().zip(numbers).map(|(rank, &number)| match self.digits(number, measure) {
            digits if rank == scene.rank => say!(self, "present-rank", value = digits),
            digits => digits,
        });
        let more = |is_cut: bool| is_cut.then(|| say!(self, "more"));
        let (before, after) = (more(*scene.ranks().start() > 1), more(*scene.ranks().end() < scene.top_rank));
        let all = before
            .into_iter()
            .chain(shown)
            .chain(after)
            .reduce(|a, b| say!(self, "list-ranks", a = a, b = b));
        self.with_unit(all.unwrap_or_default(), measure)
    }

    pub fn constant(&self, number: Fixed, measure: Measure) -> String {
        self.with_unit(self.digits(number, measure), measure)
    }

    fn digits(&self, number: Fixed, measure: Measure) -> String {
        let number = if measure == Measure::Share { number * Fixed::whole(100) } else { number };
        // A small factor keeps all its digits, or `0.004 × Power` would read as nothing.
        let digits = if number.abs() < Fixed::ONE { number.to_string() } else { format!("{number:.3}") };
        match digits.split_once('.') {
            Some((whole, fraction)) => say!(self, "decimal", whole = whole, fraction = fraction),
            None => digits,
        }
    }

    fn with_unit(&self, value: String, measure: Measure) -> String {
        let id = match measure {
            Measure::Any | Measure::Whole | Measure::Truth | Measure::Place => return value,
            Measure::Share => "in-percent",
            Measure::Length => "in-metres",
            Measure::Time => "in-seconds",
            Measure::Speed => "in-metres-a-second",
            Measure::Angle => "in-degrees",
            Measure::TurnRate => "in-degrees-a-second",
        };
        say!(self, id, value = value)
    }
}

/// A result without the long tail that arithmetic leaves.
fn rounded(number: Fixed, measure: Measure) -> Fixed {
    let parts = if measure == Measure::Share { 1000 } else { 100 };
    Fixed::ratio((number * Fixed::whole(parts)).round(), parts)
}

/// Whether the steps give nothing negative, as long as what they read is not.
fn only_grows(ops: &[Op]) -> bool {
    ops.iter().all(|&op| match op {
        Op::Push(number) => number >= Fixed::ZERO,
        _ => !matches!(op, Op::Unary(Unary::Negate) | Op::Binary(Binary::Subtract)),
    })
}

/// Whether a list by rank has an item that depends on play.
fn has_formulas_by_rank(ops: &[Op]) -> bool {
    let mut stack: Vec<bool> = Vec::new();
    ops.iter().any(|&op| {
        let depends = stack.split_off(stack.len() - op.operands()).contains(&true)
            || matches!(op, Op::Read(reading) if reading != Reading::Local(Local::Rank));
        stack.push(depends);
        depends && matches!(op, Op::FromRank(_))
    })
}
