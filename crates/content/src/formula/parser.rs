//! The grammar of formulas.

use super::cursor::Cursor;
use super::{Compiler, Dimension, Term, slashes, thoughts};
use crate::limits;
use crate::reader::{Failed, Read};
use crate::report::Mistake;
use crate::tree::{Form, Node, Spot, Value};
use madang_rules::{Attribute, Binary, Op, Reading, Unary};

/// How tightly these bind, on the scale of [`Binary::precedence`].
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

const FUNCTIONS: [&str; 13] = [
    "min", "max", "clamp", "mod", "abs", "floor", "ceil", "round", "sqrt", "if", "distance", "angle", "same",
];

impl Compiler<'_> {
    /// A field's or a value's formula: text, a number, or a list by rank.
    pub(super) fn node(&mut self, node: &Node) -> Read<Term> {
        let term = match &node.value {
            Value::Scalar(form, text) => self.text(&mut Cursor::new(text, node.spot, *form == Form::Cell))?,
            Value::Broken => return Err(Failed),
            Value::Table(_) if node.entries().iter().all(|entry| entry.number().is_none()) => {
                return Err(self.reader.expected("a number or a formula", node));
            }
            Value::List(_) | Value::Table(_) => {
                let mut items = self.reader.items(node)?.into_iter();
                self.by_rank(|compiler| match items.next() {
                    Some(item) => {
                        Ok((compiler.nested(item.spot, |compiler| compiler.node(&item))?, items.len() > 0))
                    }
                    None => compiler.refuse(node.spot, "this list is empty", "give a value for each rank"),
                })?
            }
        };
        Ok(Term { spot: node.spot, ..term })
    }

    /// A cell may list its ranks without brackets.
    fn text(&mut self, cursor: &mut Cursor<'_>) -> Read<Term> {
        let term = match cursor.is_cell && cursor.rest().contains(',') {
            true => self.by_rank(|compiler| Ok((compiler.expression(cursor, 0)?, cursor.eat(","))))?,
            false => self.expression(cursor, 0)?,
        };
        if cursor.rest().is_empty() {
            Ok(term)
        } else {
            Err(self.reader.refuse(cursor.unexpected("an operator")))
        }
    }

    fn nested(&mut self, spot: Spot, compile: impl FnOnce(&mut Self) -> Read<Term>) -> Read<Term> {
        if self.depth >= limits::DEPTH {
            let message = format!("this formula nests more than {} deep", limits::DEPTH);
            return self.refuse(spot, message, "`set` a variable to a part of it");
        }
        self.reader.grow(spot)?;
        self.depth += 1;
        let term = compile(self);
        self.depth -= 1;
        term
    }

    /// As far as the first operator that binds less tightly than `tightness`.
    fn expression(&mut self, cursor: &mut Cursor<'_>, tightness: u8) -> Read<Term> {
        let start = cursor.at;
        self.nested(cursor.since(start), |compiler| {
            let (mut left, mut has_compared) = (compiler.operand(cursor)?, false);
            while let Some((binary, binds)) = cursor.operator().filter(|&(_, binds)| binds >= tightness) {
                cursor.eat(binary.word());
                let right =
                    compiler.expression(cursor, if binary == Binary::Power { binds } else { binds + 1 })?;
                if std::mem::replace(&mut has_compared, binds == COMPARISON) && binds == COMPARISON {
                    let remedy = "write `a < b and b < c`";
                    return compiler.refuse(cursor.since(start), "comparisons cannot be chained", remedy);
                }
                if binds == COMPARISON
                    && right.constant.is_some()
                    && cursor.follows(&['%'])
                    && compiler.is_resource(left, right)
                {
                    let remedy =
                        "multiply the share by the most, as in `target.health < 20% * target.max_health`";
                    return compiler.refuse(
                        cursor.since(start),
                        "this compares an amount with a share",
                        remedy,
                    );
                }
                left = compiler.binary(binary, left, right, cursor.since(start))?;
            }
            Ok(left)
        })
    }

    /// Whether `term`, which ends where `next` begins, is just how much of a resource someone has.
    fn is_resource(&self, term: Term, next: Term) -> bool {
        matches!(self.ops[term.start..next.start], [Op::Read(Reading::Of(_, Attribute::Resource(_)))])
    }

    fn operand(&mut self, cursor: &mut Cursor<'_>) -> Read<Term> {
        let start = cursor.at;
        let term = if cursor.is_at_number() {
            if let Some(mistake) = slashes::ranks_as_division(cursor) {
                return Err(self.reader.refuse(mistake));
            }
            let (number, dimension) = cursor.number().map_err(|mistake| self.reader.refuse(*mistake))?;
            if cursor.follows(&['%']) {
                self.reader.note_percent();
            }
            self.constant(number, Some(dimension), cursor.since(start))
        } else if cursor.eat("(") {
            let inner = self.expression(cursor, 0)?;
            self.expect(cursor, ")").map(|()| inner)?
        } else if cursor.eat("[") {
            let item = |compiler: &mut Self| {
                Ok((compiler.expression(cursor, 0)?, cursor.eat(",") && !cursor.rest().starts_with(']')))
            };
            let list = self.by_rank(item)?;
            self.expect(cursor, "]").map(|()| list)?
        } else if cursor.eat("+") {
            self.expression(cursor, SIGN)?
        } else if cursor.eat("-") || cursor.eat("−") {
            let inner = self.expression(cursor, SIGN)?;
            self.unary(Unary::Negate, inner, inner.spot)
        } else if cursor.eat("not") {
            let inner = self.expression(cursor, NOT)?;
            self.unary(Unary::Not, inner, inner.spot)
        } else if cursor.eat("$") {
            let (name, _) = self.word(cursor, "a value's name")?;
            self.value(name, cursor.since(start))?
        } else {
            let (word, spot) = self.word(cursor, "a number or a name")?;
            match word {
                _ if cursor.eat("(") => self.call(cursor, word, spot, start)?,
                _ if word.eq_ignore_ascii_case("true") => {
                    self.constant(true.into(), Some(Dimension::NONE), spot)
                }
                _ if word.eq_ignore_ascii_case("false") => {
                    self.constant(false.into(), Some(Dimension::NONE), spot)
                }
                _ => self.name(cursor, word, spot)?,
            }
        };
        Ok(Term { spot: cursor.since(start), ..term })
    }

    fn value(&mut self, name: &str, spot: Spot) -> Read<Term> {
        let depth = self.reader.value_depth();
        let term = self.reader.enter_value(name, spot).and_then(|value| self.node(&value));
        self.reader.leave_values(depth);
        term
    }

    /// What follows the `(` of the function `name`, which begins at `start`.
    fn call(&mut self, cursor: &mut Cursor<'_>, name: &str, name_spot: Spot, start: usize) -> Read<Term> {
        let has_mind = self.reader.has_mind;
        let known = FUNCTIONS.into_iter().chain(thoughts::FUNCTIONS.into_iter().filter(move |_| has_mind));
        let Some(function) = known.clone().find(|function| function.eq_ignore_ascii_case(name)) else {
            return Err(self.reader.refuse(Mistake::unknown_word(
                name_spot,
                "function",
                name,
                known.collect(),
            )));
        };
        let term = match function {
            "distance" => self.between(cursor, Reading::Distance, Dimension::LENGTH)?,
            "angle" => self.between(cursor, Reading::Angle, Dimension::ANGLE)?,
            "same" => self.between(cursor, Reading::Same, Dimension::NONE)?,
            "if" => self.conditional(cursor, start)?,
            _ if thoughts::FUNCTIONS.contains(&function) => self.step(cursor, function, name_spot)?,
            _ => {
                let first = self.expression(cursor, 0)?;
                self.arithmetic(cursor, function, first, start)?
            }
        };
        self.expect(cursor, ")").map(|()| term)
    }

    fn arithmetic(
        &mut self,
        cursor: &mut Cursor<'_>,
        function: &str,
        first: Term,
        start: usize,
    ) -> Read<Term> {
        if let Some(&unary) = Unary::ALL.iter().find(|unary| unary.word() == function) {
            return Ok(self.unary(unary, first, first.spot));
        }
        let mut combine = |binary, left, cursor: &mut Cursor<'_>| {
            let right = self.argument(cursor)?;
            self.binary(binary, left, right, cursor.since(start))
        };
        match function {
            "clamp" => {
                combine(Binary::Max, first, cursor).and_then(|raised| combine(Binary::Min, raised, cursor))
            }
            "mod" => combine(Binary::Mod, first, cursor),
            _ => {
                let binary = if function == "min" { Binary::Min } else { Binary::Max };
                let mut term = combine(binary, first, cursor)?;
                while cursor.rest().starts_with(',') {
                    term = combine(binary, term, cursor)?;
                }
                Ok(term)
            }
        }
    }

    fn conditional(&mut self, cursor: &mut Cursor<'_>, start: usize) -> Read<Term> {
        // Both axes of a place must take the same branch.
        let was_place = std::mem::take(&mut self.is_place);
        let (test, was_dead) = (self.expression(cursor, 0)?, self.is_dead);
        self.is_place = was_place;
        let mut branch = |taken_if: bool| {
            self.is_dead = was_dead || test.constant.is_some_and(|test| test.holds() != taken_if);
            self.argument(cursor)
        };
        let terms = [test, branch(true)?, branch(false)?];
        self.is_dead = was_dead;
        self.choice(terms, cursor.since(start))
    }

    /// Any but the first.
    fn argument(&mut self, cursor: &mut Cursor<'_>) -> Read<Term> {
        self.expect(cursor, ",")?;
        self.expression(cursor, 0)
    }

    pub(super) fn expect(&mut self, cursor: &mut Cursor<'_>, symbol: &str) -> Read {
        if cursor.eat(symbol) {
            Ok(())
        } else {
            Err(self.reader.refuse(cursor.unexpected(&format!("`{symbol}`"))))
        }
    }

    pub(super) fn word<'a>(&mut self, cursor: &mut Cursor<'a>, wanted: &str) -> Read<(&'a str, Spot)> {
        cursor.word().ok_or_else(|| self.reader.refuse(cursor.unexpected(wanted)))
    }
}
