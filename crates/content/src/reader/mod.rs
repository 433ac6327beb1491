//! Reads a tree into any reflected type. It knows no field by name.

mod hints;
mod list;
mod names;
mod record;
mod trace;
mod variant;

pub(crate) use record::keys_of;
pub(crate) use trace::{At, Trace};

use crate::lexicon::{Lexicon, is_name_part};
use crate::report::{Mistake, Report};
use crate::tree::{Form, Node, Spot, Value};
use crate::{formula, limits, spelling};
use madang_rules::reflect::{Choice, Field, Place, Record};
use madang_rules::task::Task;
use madang_rules::{Code, Effect, Reading};
use trace::Key;

/// The mistake has been reported.
pub(crate) struct Failed;
pub(crate) type Read<T = ()> = Result<T, Failed>;

/// All that reading a game builds up.
#[derive(Clone, Default)]
pub(crate) struct Reader {
    pub lexicon: Lexicon,
    pub report: Report,
    pub effects: Vec<Effect>,
    pub tasks: Vec<Task>,
    /// Where each of them is written.
    pub task_spots: Vec<Spot>,
    pub repertoires: crate::checks::Repertoires,
    /// A behaviour or a spawner is being read, so formulas have their further words.
    pub has_mind: bool,
    menus: variant::Menus,
    scope: Scope,
}

/// What lasts for one definition.
#[derive(Clone, Default)]
struct Scope {
    trace: Trace,
    values: Option<Node>,
    /// Where the `$values` are written that are being filled in, the outermost first.
    uses: Vec<Spot>,
    /// How many fields and operands have been read.
    size: usize,
    /// How many lists of effects or tasks are open.
    nesting: usize,
}

/// A tree that is ready to be read.
#[derive(Clone)]
pub(crate) struct Whole {
    pub tree: Node,
    pub values: Option<Node>,
    /// Something that it extends is lost, so whatever it lacks is no further mistake.
    pub is_partial: bool,
}

impl Whole {
    /// One that inherits nothing and has no values.
    pub fn plain(tree: Node) -> Self {
        Self { tree, values: None, is_partial: false }
    }
}

impl Reader {
    /// Reads `whole` into `record`. The keys `beside` its fields are left to others.
    pub fn read(&mut self, record: &mut dyn Record, whole: &Whole, beside: &[&'static str]) -> Trace {
        self.scope = Scope { values: whole.values.clone(), ..Scope::default() };
        self.scope.trace.is_partial = whole.is_partial;
        self.scope.trace.open(Key::Item(0), whole.tree.spot, None);
        if whole.tree.is_broken() || self.record(record, &whole.tree, beside).is_err() {
            self.scope.trace.spoil();
        }
        self.scope.trace.close();
        std::mem::take(&mut self.scope).trace
    }

    /// Reports a mistake in the field that is being read.
    pub fn refuse(&mut self, mistake: Mistake) -> Failed {
        self.scope.trace.spoil();
        self.report.add(mistake.via(self.scope.uses.first().copied()));
        Failed
    }

    /// Reports that something is missing, unless it may be in what is lost.
    fn lack(&mut self, mistake: impl FnOnce() -> Mistake) -> Failed {
        self.scope.trace.spoil();
        if self.scope.trace.is_partial { Failed } else { self.refuse(mistake()) }
    }

    /// Counts one more field or operand.
    pub fn grow(&mut self, spot: Spot) -> Read {
        self.scope.size += 1;
        if self.scope.size == limits::DEFINITION_SIZE + 1 {
            let message =
                format!("this definition grows past {} fields and operands", limits::DEFINITION_SIZE);
            let spot = self.scope.uses.first().copied().unwrap_or(spot);
            self.report.add(Mistake::new(
                spot,
                message,
                "use each value fewer times, or split the definition",
            ));
            self.scope.trace.is_partial = true;
        }
        if self.scope.size > limits::DEFINITION_SIZE { Err(Failed) } else { Ok(()) }
    }

    /// Notes for the checks that the formula that is being read has a `%`.
    pub fn note_percent(&mut self) {
        self.scope.trace.note_percent();
    }

    /// Notes for the checks what a formula reads.
    pub fn note_reading(&mut self, reading: Reading, spot: Spot) {
        self.scope.trace.readings.push((reading, spot, self.scope.uses.first().copied()));
    }

    /// How many values have been entered.
    pub fn value_depth(&self) -> usize {
        self.scope.uses.len()
    }

    pub fn leave_values(&mut self, depth: usize) {
        self.scope.uses.truncate(depth);
    }

    /// Runs `read`, and then leaves every value that it entered.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.value_depth();
        let result = read(self);
        self.leave_values(depth);
        result
    }

    /// Enters the value that `$name` at `spot` stands for.
    pub fn enter_value(&mut self, name: &str, spot: Spot) -> Read<Node> {
        self.grow(spot)?;
        let values = self.scope.values.clone();
        let Some(value) = values.as_ref().and_then(|values| values.get(name)) else {
            return Err(self.lack(|| {
                let known = values.iter().flat_map(Node::entries).map(|entry| entry.key.as_str());
                let remedy = match spelling::nearest(name, known) {
                    Some(near) => spelling::did_you_mean(&format!("${near}")),
                    None => format!("give `values.{name}`, or make this `abstract` if only its heirs do"),
                };
                Mistake::new(spot, format!("there is no value called `{name}`"), remedy)
            }));
        };
        if self.scope.uses.contains(&spot) {
            let message = format!("the value `{name}` is defined in terms of itself");
            return Err(self.refuse(Mistake::new(spot, message, "write one of the values out")));
        }
        if self.scope.uses.len() >= limits::VALUE_DEPTH {
            let message = format!("values use each other more than {} deep", limits::VALUE_DEPTH);
            return Err(self.refuse(Mistake::new(spot, message, "write one of the values out")));
        }
        self.scope.uses.push(spot);
        Ok(value.clone())
    }

    /// The node, or what it stands for if it is exactly `$name`.
    pub fn resolve(&mut self, node: &Node) -> Read<Node> {
        let mut node = node.clone();
        while let Some(name) = node.text().and_then(|text| text.strip_prefix('$'))
            && name.chars().all(is_name_part)
        {
            node = self.enter_value(name, node.spot)?;
        }
        if node.is_broken() { Err(Failed) } else { Ok(node) }
    }

    /// Hands `node` to `read` as the field `key`, with any value filled in. False if it was taken away.
    fn traced(
        &mut self,
        key: Key,
        node: &Node,
        keeps_none: bool,
        read: impl FnOnce(&mut Self, &Node) -> Read,
    ) -> bool {
        self.scoped(|reader| {
            let resolved = reader.grow(node.spot).and_then(|()| reader.resolve(node));
            let node = resolved.as_ref().unwrap_or(node);
            if node.is_none() && !keeps_none {
                return false;
            }
            reader.scope.trace.open(key, node.spot, reader.scope.uses.first().copied());
            if resolved.is_err() || read(reader, node).is_err() {
                reader.scope.trace.spoil();
            }
            reader.scope.trace.close();
            true
        })
    }

    fn field(&mut self, key: Key, field: &mut dyn Field, node: &Node) -> bool {
        let is_text = matches!(field.place(), Place::Text(_));
        self.traced(key, node, is_text, |reader, node| reader.place(field.place(), node))
    }

    fn place(&mut self, place: Place<'_>, node: &Node) -> Read {
        match place {
            Place::Flag(flag) => {
                *flag = node.flag().ok_or_else(|| self.expected("`true` or `false`", node))?
            }
            Place::Text(text) => match &node.value {
                Value::Scalar(Form::Quoted | Form::Cell, written) => *text = written.to_string(),
                _ => return Err(self.expected("text in quotes", node)),
            },
            Place::Constant(number, quantity) => match formula::compile(self, node, quantity)? {
                Code::Constant(constant) => *number = constant,
                Code::Ops(_) => {
                    let remedy = "use only numbers and `$values`: it is worked out once, when the game loads";
                    return Err(self.refuse(Mistake::new(node.spot, "this field takes a constant", remedy)));
                }
            },
            Place::Formula(code, quantity) => *code = formula::compile(self, node, quantity)?,
            Place::Name { id, namespace, declares } => *id = self.named(node, namespace, declares)?,
            Place::Who(who) => {
                *who = self.word(node, "a party").and_then(|word| self.party(word, node.spot))?
            }
            Place::Block(block) => *block = self.block(node)?,
            Place::Tasks(tasks) => *tasks = self.tasks(node)?,
            Place::Choice(choice) => self.choice(choice, node)?,
            Place::Record(record) => self.record(record, node, &[])?,
            Place::Variant(variant) => self.variant(variant, node)?,
            Place::Optional(optional) => self.place(optional.fill().place(), node)?,
            Place::List(list) => self.list(list, node)?,
            Place::Map(map) => self.map(map, node)?,
        }
        Ok(())
    }

    fn choice(&mut self, choice: &mut dyn Choice, node: &Node) -> Read {
        let (written, words) =
            (self.word(node, "a word")?, choice.about().parts.iter().map(|part| part.name));
        let index = words.clone().position(|word| word.eq_ignore_ascii_case(written));
        let unknown = || Mistake::unknown_word(node.spot, "choice", written, words.collect());
        choice.choose(index.ok_or_else(|| self.refuse(unknown()))?);
        Ok(())
    }

    fn word<'a>(&mut self, node: &'a Node, what: &str) -> Read<&'a str> {
        let is_flag = matches!(node.value, Value::Scalar(Form::Flag, _));
        node.text().filter(|_| !is_flag).ok_or_else(|| self.expected(what, node))
    }

    pub fn expected(&mut self, what: &str, node: &Node) -> Failed {
        self.doubt(node);
        let found = match &node.value {
            Value::Scalar(_, text) => format!("`{text}`"),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) | Value::Broken => "a table".to_owned(),
        };
        let remedy = match node.flag() {
            Some(false) => format!("write {what}, or \"none\" to take an inherited field away"),
            _ => format!("write {what}"),
        };
        self.refuse(Mistake::new(node.spot, format!("expected {what}, and found {found}"), remedy))
    }

    /// Notes that `node` will not be read, so that the names in it are not missed.
    pub fn doubt(&mut self, node: &Node) {
        node.walk(&mut |inner| {
            let keys = inner.entries().iter().map(|entry| entry.key.as_str());
            keys.chain(inner.text()).for_each(|text| self.lexicon.doubt(text));
        });
    }
}
