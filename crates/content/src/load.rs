//! One load of a game, from its folder to its rules.

use crate::catalog::{Catalog, Drafts};
use crate::checks::{self, Checker};
use crate::files::{self, Draft};
use crate::lexicon::{Lexicon, Standing};
use crate::reader::{At, Reader, Trace, Whole, keys_of};
use crate::renumber::Moves;
use crate::table::Encoding;
use crate::tree::Node;
use crate::{Diagnostic, Diagnostics, Heritage, Setup, ZoneDef, folders, game_file, zones};
use madang_rules::reflect::{ById, Field, Record};
use madang_rules::*;
use std::path::Path;

/// What a unit has of the vital resource unless something says otherwise.
const VITAL_DEFAULT: i64 = 100;

pub(crate) struct Loaded {
    pub setup: Setup,
    pub rules: Rules,
    pub zones: Vec<ZoneDef>,
    /// The game's tests go on from here.
    pub reader: Reader,
    pub units: Catalog,
}

/// Names keep the ids that they have in `earlier`.
pub(crate) fn load(folder: &Path, earlier: Option<&Rules>) -> Result<Loaded, Diagnostics> {
    let mut reader = Reader::default();
    reader.lexicon = earlier.map(|rules| Lexicon::after(&rules.names)).unwrap_or_default();
    let [first_tag, first_variable] =
        [Namespace::Tag, Namespace::Variable].map(|sort| reader.lexicon.count(sort));

    // `game.toml` is read in two parts: the other files need its setup, and its rules need their names.
    let game_file = Whole::plain(game_tree(folder, &mut reader)?);
    let (mut setup, mut game) = (Setup::default(), GameDef::default());
    let setup_trace = reader.read(&mut setup, &game_file, &keys_of(&mut game));
    let tick_rate = tick_rate(&setup, setup_trace.root(), earlier, &mut reader);
    let encoding = encoding(&setup, setup_trace.root(), &mut reader);
    let mut zones = zones::load(folder, &setup.zones, setup_trace.root().field("zones"), &mut reader);
    game_file::declare_names(&game_file.tree, &mut reader);
    let [units, skills, buffs, behaviours, spawners] = catalogs(folder, encoding, &mut reader);

    let game_trace = reader.read(&mut game, &game_file, &keys_of(&mut setup));
    complete(&mut game, &game_trace, &reader.lexicon);
    checks::game(&mut Checker::new(&mut reader), &game, game_trace.root());
    let mut idle = checks::IdleReadings::default();
    let routes = zones::routes(&zones, setup.zones.len());
    let behaviours = compile_behaviours(&behaviours, routes.as_deref(), &mut reader);
    let unit_defs: ById<UnitKind, _> =
        compile(&units, &mut reader, |checker, unit, at| checks::unit(checker, &game, unit, at));
    let mut definitions = Definitions {
        tick_rate,
        behaviours,
        spawners: compile(&spawners, &mut reader, |checker, spawner, at| {
            checks::spawner(checker, spawner, &unit_defs.0, routes.as_deref(), at)
        }),
        tasks: std::mem::take(&mut reader.tasks),
        units: unit_defs,
        parents: parents(&units, &reader.lexicon),
        skills: compile(&skills, &mut reader, |checker, skill, at| {
            checks::skill(checker, skill, at);
            idle.gather(checker, skill, at);
        }),
        buffs: compile(&buffs, &mut reader, checks::buff),
        effects: std::mem::take(&mut reader.effects),
        names: Names::default(),
        game,
    };
    idle.report(&definitions.effects, &mut reader);
    checks::aims(&definitions.tasks, &definitions.skills.0, &mut reader);
    for zone in &mut zones {
        zone.check_spawns(&mut reader);
        for &kind in definitions.game.player.iter().filter(|_| game_trace.root().field("player").is_sound()) {
            let name = reader.lexicon.name(Namespace::Unit, kind.index()).to_owned();
            zone.check_room(&name, definitions.units[kind].body(), &mut reader);
        }
    }
    reader.report.finish(&reader.lexicon)?;

    let moves = Moves {
        tags: reader.lexicon.sort_from(Namespace::Tag, first_tag),
        variables: reader.lexicon.sort_from(Namespace::Variable, first_variable),
    };
    let Definitions { game, units: unit_defs, skills, buffs, effects, behaviours, tasks, .. } =
        &mut definitions;
    [game as &mut dyn Field, unit_defs, skills, buffs, effects, behaviours, tasks]
        .into_iter()
        .for_each(|all| moves.apply(all));
    definitions.names = reader.lexicon.names();
    let zones = zones.into_iter().map(|zone| zone.def).collect();
    Ok(Loaded { setup, rules: seal(definitions, folder)?, zones, reader, units })
}

/// The checks leave nothing for this to find. Should they, the game is refused rather than the process ended.
pub(crate) fn seal(definitions: Definitions, folder: &Path) -> Result<Rules, Diagnostic> {
    Rules::try_from(definitions).map_err(|error| {
        Diagnostic::new(folder, error.to_string())
            .remedy("report this as a fault in Madang, with the game's files")
    })
}

fn game_tree(folder: &Path, reader: &mut Reader) -> Result<Node, Diagnostic> {
    let mut paths =
        ["game.toml", "game.TOML", "Game.toml", "GAME.TOML"].into_iter().map(|name| folder.join(name));
    let path = paths.find(|path| path.is_file()).ok_or_else(|| {
        Diagnostic::new(folder, "there is no game here")
            .remedy("name a folder that has a game.toml, such as games/crowd")
    })?;
    Ok(files::read_toml(&path, reader).tree)
}

fn tick_rate(setup: &Setup, at: At<'_>, earlier: Option<&Rules>, reader: &mut Reader) -> TickRate {
    let (rate, at) = (TickRate(setup.tick_rate.count() as u8), at.field("tick_rate"));
    if let Some(earlier) = earlier.filter(|earlier| earlier.tick_rate != rate && at.is_sound()) {
        let remedy = format!("restart the server, or keep it at {}", earlier.tick_rate.0);
        reader.report.add(at.mistake("the tick rate cannot change while the game runs", remedy));
    }
    rate
}

/// `None` if a mistake leaves it unknown.
fn encoding(setup: &Setup, at: At<'_>, reader: &mut Reader) -> Option<Encoding> {
    let at = Some(at.field("encoding")).filter(|at| at.is_sound())?;
    let Some(name) = &setup.encoding else { return Some(Encoding::default()) };
    Encoding::named(name).or_else(|| {
        let remedy = "use \"utf-8\", or a Windows code page such as \"cp949\" or \"cp1252\"";
        reader.report.add(at.mistake(format!("there is no encoding called `{name}`"), remedy));
        None
    })
}

/// One for each folder of definitions.
fn catalogs(folder: &Path, encoding: Option<Encoding>, reader: &mut Reader) -> [Catalog; 5] {
    let sorts =
        [Namespace::Unit, Namespace::Skill, Namespace::Buff, Namespace::Behaviour, Namespace::Spawner];
    let paths = sorts.map(|sort| {
        let listing = folders::list(folder, sort.folder().unwrap_or_default(), &mut reader.report);
        if listing.is_incomplete {
            [sort, Namespace::Tag, Namespace::Variable]
                .into_iter()
                .for_each(|sort| reader.lexicon.doubt_all(sort));
        }
        listing.paths
    });
    folders::refuse_synonym(folder, ["behaviours", "behaviors"], "ai", &mut reader.report);
    let mut parsed = files::parse_all(reader.report.next_file(), &paths.concat(), encoding).into_iter();
    std::array::from_fn(|index| {
        let mut drafts: Vec<Draft> = Vec::new();
        for file in parsed.by_ref().take(paths[index].len()) {
            if file.is_incomplete {
                reader.lexicon.doubt_all(sorts[index]);
            }
            drafts.extend(file.file_with(reader));
        }
        Drafts::declare(sorts[index], drafts, reader).inherit(reader)
    })
}

/// Gives every name its definition, also those that the file leaves out or that have been removed.
fn complete(game: &mut GameDef, trace: &Trace, lexicon: &Lexicon) {
    fn fill<I: Id, T: Default>(table: &mut ById<I, T>, lexicon: &Lexicon) {
        table.0.resize_with(lexicon.count(I::NAMESPACE), T::default);
    }
    fill(&mut game.stats, lexicon);
    fill(&mut game.resources, lexicon);
    fill(&mut game.damage_types, lexicon);
    fill(&mut game.teams, lexicon);
    fill(&mut game.messages, lexicon);
    for (id, _) in game.resources.iter().filter(|(_, resource)| resource.vital) {
        if let Some(max) = checks::max_of(id, lexicon)
            && !trace.root().field("stats").item(max.index()).field("default").is_given
        {
            game.stats.0[max.index()].default = Constant::whole(VITAL_DEFAULT);
        }
    }
}

/// Reads and checks each definition that is not abstract. The rest keep their defaults.
fn compile<I: Id, T: Record + Default>(
    catalog: &Catalog,
    reader: &mut Reader,
    mut check: impl FnMut(&mut Checker<'_>, &T, At<'_>),
) -> ById<I, T> {
    let mut defs: Vec<T> =
        std::iter::repeat_with(T::default).take(reader.lexicon.count(I::NAMESPACE)).collect();
    reader.has_mind = matches!(I::NAMESPACE, Namespace::Behaviour | Namespace::Spawner);
    for merged in &catalog.merged {
        let id = usize::from(merged.id);
        if reader.lexicon.standing(I::NAMESPACE, id) == Standing::Defined {
            reader.report.subject = Some(merged.subject);
            let trace = reader.read(&mut defs[id], &merged.whole, &Heritage::KEYS);
            check(&mut Checker::new(reader), &defs[id], trace.root());
        }
    }
    (reader.report.subject, reader.has_mind) = (None, false);
    defs.into()
}

fn compile_behaviours(
    catalog: &Catalog,
    routes: Option<&[&str]>,
    reader: &mut Reader,
) -> ById<BehaviourId, BehaviourDef> {
    let mut trees = Vec::new();
    let behaviours: ById<_, BehaviourDef> = compile(catalog, reader, |checker, behaviour, at| {
        checks::behaviour(checker, behaviour, routes, at);
        trees.push((at.field("tree").spot(), at.is_flawless()));
    });
    // A task that could not be read stands in as another, which would mislead the checks of whole trees.
    if trees.iter().all(|&(_, is_flawless)| is_flawless) {
        let is_defined =
            |id: &u16| reader.lexicon.standing(Namespace::Behaviour, (*id).into()) == Standing::Defined;
        let ids = catalog.merged.iter().map(|merged| merged.id).filter(is_defined).map(BehaviourId);
        let trees: Vec<_> = ids.zip(trees).map(|(id, (spot, _))| (id, spot)).collect();
        checks::trees(&behaviours.0, &trees, reader);
    }
    behaviours
}

fn parents(units: &Catalog, lexicon: &Lexicon) -> ById<UnitKind, Option<UnitKind>> {
    let mut parents = vec![None; lexicon.count(Namespace::Unit)];
    units.merged.iter().for_each(|unit| parents[usize::from(unit.id)] = unit.parent.map(UnitKind));
    parents.into()
}
