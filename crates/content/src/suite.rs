//! Reading a game's own tests, on top of the game.

use crate::catalog::{self, Merged};
use crate::checks::{self, Checker};
use crate::files::{self, Draft};
use crate::lexicon::Standing;
use crate::reader::{At, Reader, Whole};
use crate::report::Mistake;
use crate::scenario::{self, PlacedDef, TestDef};
use crate::tree::{Entry, Node, Spot};
use crate::values::Spares;
use crate::{Diagnostic, Diagnostics, Game, Heritage, ZoneDef, load, spelling};
use madang_nav::Grid;
use madang_rules::{Definitions, Heading, Namespace, Point, Rules, SpawnerId, UnitKind, Variable};
use std::sync::Arc;

/// All of a game's tests.
#[derive(Clone, Debug)]
pub struct Suite {
    /// The game's rules, with the same ids, and after them the units, effects and names that the tests add.
    pub rules: Arc<Rules>,
    /// In the order of their files, and as they stand there.
    pub tests: Vec<Test>,
}

/// One test.
#[derive(Clone, Debug)]
pub struct Test {
    /// The name of its file, without the ending.
    pub file: String,
    /// Its key there.
    pub name: String,
    /// What it says. Its `zone` is spelled as the game spells it, and its `units` have moved to `placed`.
    pub def: TestDef,
    /// Its units, in the order of the file.
    pub placed: Vec<Placed>,
    /// Where it begins, and then each step.
    places: Vec<Diagnostic>,
}

/// A unit that a test places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// What the test calls it.
    pub mark: Variable,
    /// A kind of its own, called `FILE.TEST.KEY`.
    pub kind: UnitKind,
    /// Where it stands. It fits there.
    pub at: Point,
    /// Which way it looks.
    pub facing: Heading,
    /// The spawner whose squad it is in.
    pub squad: Option<SpawnerId>,
}

impl Test {
    /// A failure at the step with this index, or of the whole test if there is no such step.
    pub fn diagnostic(&self, step: usize, message: impl Into<String>) -> Diagnostic {
        let mut diagnostic = self.places[1..].get(step).unwrap_or(&self.places[0]).clone();
        diagnostic.message = message.into();
        diagnostic
    }
}

struct Builder<'a> {
    game: &'a Game,
    reader: Reader,
    definitions: Definitions,
    open_ground: Option<Grid>,
}

pub(crate) fn load(game: &Game) -> Result<Suite, Diagnostics> {
    let (mut reader, mut definitions) = (Reader::clone(&game.reader), Definitions::clone(game.rules()));
    reader.effects = std::mem::take(&mut definitions.effects);
    let open_ground = Grid::open(scenario::OPEN_GROUND, scenario::OPEN_GROUND).ok();
    let (mut builder, mut tests) = (Builder { game, reader, definitions, open_ground }, Vec::new());
    let paths = crate::folders::list(game.folder(), "tests", &mut builder.reader.report).paths;
    for path in paths.iter().filter(|path| files::is_toml(path)) {
        let file = files::read_toml(path, &mut builder.reader);
        tests.extend(in_order(&file.tree).into_iter().filter_map(|entry| builder.test(&file.name, entry)));
    }
    let Builder { mut reader, mut definitions, .. } = builder;
    reader.report.finish(&reader.lexicon)?;
    (definitions.names, definitions.effects) = (reader.lexicon.names(), reader.effects);
    Ok(Suite { rules: load::seal(definitions, game.folder())?.into(), tests })
}

fn in_order(table: &Node) -> Vec<&Entry> {
    let mut entries: Vec<_> = table.entries().iter().collect();
    entries.sort_by_key(|entry| entry.key_spot);
    entries
}

impl<'a> Builder<'a> {
    fn test(&mut self, file: &str, Entry { key: name, key_spot, node, .. }: &Entry) -> Option<Test> {
        if node.as_table().is_none() {
            let mistake = Mistake::new(
                *key_spot,
                format!("`{name}` is outside any test"),
                "begin a test with [its_name]",
            );
            self.reader.report.add(mistake);
            return None;
        }
        // Its units come first, since anything else in it may name them. Each is read as a definition.
        let (units, rest): (Vec<Entry>, _) =
            node.entries().iter().cloned().partition(|entry| entry.is("units"));
        let units = units.first().map_or(Vec::new(), |units| self.declare(&units.node));
        let mut def = TestDef::default();
        let trace = self.reader.read(&mut def, &Whole::plain(Node::table(node.spot, None, rest)), &[]);
        let (at, open_ground) = (trace.root(), self.open_ground.take());
        let zone = def
            .zone
            .as_ref()
            .filter(|_| at.field("zone").is_sound())
            .and_then(|name| self.zone(name, at.field("zone")));
        let is_open = def.zone.is_none() && at.field("zone").is_sound();
        let grid = zone.map(|zone| &zone.grid).or(open_ground.as_ref().filter(|_| is_open));
        let walled = grid.filter(|_| !def.walls.is_empty()).map(|grid| def.walled(grid));
        let grid = walled.as_ref().or(grid);
        def.zone = zone.map(|zone| zone.name.clone());
        let placed = units
            .into_iter()
            .filter_map(|(mark, entry)| self.place(&format!("{file}.{name}"), mark, entry, grid));
        let placed = placed.collect();
        checks::test(&mut Checker::new(&mut self.reader), &def, zone, grid, at);
        self.open_ground = open_ground;
        self.forget_names();
        let spots = std::iter::once(*key_spot).chain(at.field("steps").items().map(|step| step.spot()));
        let places = spots.map(|spot| self.reader.report.diagnostic(spot, "")).collect();
        Some(Test { file: file.to_owned(), name: name.to_string(), def, placed, places })
    }

    fn declare<'n>(&mut self, units: &'n Node) -> Vec<(Variable, &'n Entry)> {
        if units.as_table().is_none() && !units.is_broken() {
            self.reader.expected("a table of units, each under its name", units);
        }
        let declare = |entry: &'n Entry| {
            let id = self.reader.declare(Namespace::Variable, &entry.key, Standing::Mark, entry.key_spot);
            Some((Variable(id.ok()?), entry))
        };
        in_order(units).into_iter().filter_map(declare).collect()
    }

    fn zone(&mut self, name: &str, at: At<'_>) -> Option<&'a ZoneDef> {
        let zones = self.game.zones();
        zones.iter().find(|zone| zone.name.eq_ignore_ascii_case(name)).or_else(|| {
            let names: Vec<_> = zones.iter().map(|zone| zone.name.as_str()).collect();
            let message = format!("there is no zone called `{name}`");
            self.reader.report.add(at.mistake(message, spelling::choose_among(name, &names)));
            None
        })
    }

    fn place(&mut self, test: &str, mark: Variable, entry: &Entry, grid: Option<&Grid>) -> Option<Placed> {
        let reader = &mut self.reader;
        if entry.node.as_table().is_none() {
            (!entry.node.is_broken())
                .then(|| reader.expected("a table, as in `{ at = [10, 10] }`", &entry.node));
            return None;
        }
        // It stays absent, so that no file can name it. Files in different folders may have one name, so its own
        // may be taken.
        let mut name = format!("{test}.{}", entry.key);
        let id = loop {
            match reader.enter(Namespace::Unit, &name, Standing::Absent, entry.key_spot).ok()? {
                id if usize::from(id) == self.definitions.units.0.len() => break id,
                _ => name.push('\''),
            }
        };
        let parent = self.game.units.parent(catalog::extends(Namespace::Unit, &entry.node, reader));
        let (mut spares, extent) = (Spares::default(), Spot::whole(entry.key_spot.file));
        let draft =
            Draft { name: entry.key.clone(), name_spot: entry.key_spot, extent, tree: entry.node.clone() };
        let mut merged = Merged::new(id, draft, parent, &mut spares, reader);
        spares.report(&mut reader.report);
        // What it lacks, such as `at`, is a mistake of the test's and not of the unit that it extends.
        merged.whole.tree.spot = entry.node.spot;

        reader.report.subject = Some(merged.subject);
        let mut def = PlacedDef::default();
        let trace = reader.read(&mut def, &merged.whole, &Heritage::KEYS);
        checks::placed(&mut Checker::new(reader), &self.definitions.game, &def, grid, trace.root());
        reader.report.subject = None;
        self.definitions.units.0.push(def.unit);
        self.definitions.parents.0.push(merged.parent.map(UnitKind));
        Some(Placed {
            mark,
            kind: UnitKind(id),
            at: def.at.point(),
            facing: scenario::heading(def.facing),
            squad: def.squad,
        })
    }

    /// What one test declares keeps its id, but is unknown to the next.
    fn forget_names(&mut self) {
        let Reader { lexicon, report, .. } = &mut self.reader;
        report.settle(lexicon);
        for namespace in [Namespace::Tag, Namespace::Variable] {
            for id in 0..lexicon.count(namespace) {
                lexicon.set_standing(namespace, id, self.game.reader.lexicon.standing(namespace, id));
            }
        }
    }
}
