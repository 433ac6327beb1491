//! `game.toml`, and the folder around it.

use crate::diagnostic::Mistakes;
use crate::measure::Measure;
use crate::source::Source;
use crate::{Diagnostic, Diagnostics, load_map, unit};
use madang_nav::{Edge, Grid, Places};
use madang_rules::{Body, Length, MessageDef, Rules, TickRate, UnitDef, UnitKind, limits};
use madang_sim::{Stage, World};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    name: String,
    tick_rate: Option<Spanned<Value>>,
    player: Spanned<String>,
    zones: Spanned<Vec<ZoneTable>>,
    #[serde(default)]
    messages: BTreeMap<String, MessageTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneTable {
    name: Spanned<String>,
    map: Option<Spanned<PathBuf>>,
    size: Option<Measure>,
    #[serde(default)]
    edge: Edge,
    max_players: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MessageTable {
    max_bytes: Spanned<Value>,
    cooldown: Measure,
}

const DEFAULT_RATE: TickRate = TickRate(20);
const DEFAULT_PLAYERS_MAX: usize = 16_000;

/// A game, checked.
#[derive(Clone, Debug)]
pub struct Game {
    /// What players call it.
    pub name: String,
    rules: Rules,
    zones: Vec<ZoneDef>,
}

/// A place that a server can host.
#[derive(Clone, Debug)]
pub struct ZoneDef {
    /// What the game's files call it.
    pub name: String,
    /// Its ground.
    pub grid: Grid,
    /// The most players at once.
    pub players_max: usize,
}

impl Game {
    /// Reads the game in `folder`.
    pub fn load(folder: &Path) -> Result<Self, Diagnostics> {
        let path = folder.join("game.toml");
        if !path.is_file() {
            let mistake = Diagnostic::new(folder, "there is no game here");
            return Err(mistake.remedy("name a folder that has a game.toml, such as games/crowd").into());
        }
        let source = Source::read(&path)?;
        let mut mistakes = Mistakes::default();
        match compile(folder, &source, source.parse_toml()?, &mut mistakes) {
            Some(game) if mistakes.0.is_empty() => Ok(game),
            _ => Err(Diagnostics(mistakes.0)),
        }
    }

    /// Its definitions.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its zones, in the order of the file. There is at least one.
    pub fn zones(&self) -> &[ZoneDef] {
        &self.zones
    }

    /// Its rules on `grid`.
    pub fn stage(&self, grid: Grid) -> Stage {
        Stage::new(self.rules.clone(), grid).expect("every field was checked against its limit")
    }
}

fn compile(folder: &Path, source: &Source, file: GameFile, mistakes: &mut Mistakes) -> Option<Game> {
    let rate = file.tick_rate.and_then(|rate| mistakes.keep(source.count(&rate, TickRate::RANGE)));
    let tick_rate = rate.map_or(DEFAULT_RATE, TickRate);

    let paths = mistakes.keep(unit_paths(&folder.join("units")))?;
    let player = mistakes.keep(find_unit(source, &file.player, &paths));
    let units: Vec<Option<UnitDef>> = (paths.iter())
        .map(|(name, path)| unit::compile(name, &mistakes.keep(Source::read(path))?, tick_rate, mistakes))
        .collect();

    if file.messages.len() > limits::MESSAGES {
        let message = format!("a game may define at most {} messages", limits::MESSAGES);
        mistakes.0.push(
            Diagnostic::new(&source.path, message).remedy("let one message's payload tell several apart"),
        );
    }
    let messages: Vec<_> = (file.messages.into_iter())
        .map(|(name, table)| {
            let max_bytes = mistakes.keep(source.count(&table.max_bytes, limits::MESSAGE_BYTES));
            let cooldown = mistakes.keep(source.span(&table.cooldown, tick_rate, limits::SPAN));
            Some(MessageDef { name, max_bytes: max_bytes?, cooldown: cooldown? })
        })
        .collect();

    let player_def = player.and_then(|kind| units[usize::from(kind.0)].as_ref());
    let zones = compile_zones(folder, source, &file.zones, player_def, mistakes);
    let (units, messages) =
        (units.into_iter().collect::<Option<_>>()?, messages.into_iter().collect::<Option<_>>()?);
    Some(Game { name: file.name, rules: Rules { tick_rate, units, player: player?, messages }, zones })
}

/// The units' files by name. They are sorted, so ids are the same on every machine.
fn unit_paths(folder: &Path) -> Result<BTreeMap<String, PathBuf>, Diagnostic> {
    let unreadable = |error| {
        let mistake = Diagnostic::new(folder, format!("cannot read this folder: {error}"));
        mistake.remedy("a game keeps each unit in units/NAME.toml")
    };
    let mut paths = BTreeMap::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // Editors and archivers leave hidden files beside the real ones.
        let is_unit = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            && !name.starts_with('.');
        if is_unit && let Some(other) = paths.insert(name, path.clone()) {
            return Err(Diagnostic::new(&path, format!("{} defines the same unit", other.display()))
                .remedy("remove one"));
        }
    }
    if paths.len() > limits::UNIT_KINDS {
        return Err(Diagnostic::new(
            folder,
            format!("a game may define at most {} units", limits::UNIT_KINDS),
        ));
    }
    Ok(paths)
}

fn find_unit(
    source: &Source,
    name: &Spanned<String>,
    paths: &BTreeMap<String, PathBuf>,
) -> Result<UnitKind, Diagnostic> {
    let index = paths.keys().position(|known| known == name.get_ref()).ok_or_else(|| {
        let known: Vec<_> = paths.keys().take(8).map(|known| format!(", or use \"{known}\"")).collect();
        let remedy = format!("add units/{}.toml{}", name.get_ref(), known.concat());
        source.mistake(name.span(), "there is no such unit").remedy(remedy)
    })?;
    Ok(UnitKind(index as u16))
}

fn compile_zones(
    folder: &Path,
    source: &Source,
    tables: &Spanned<Vec<ZoneTable>>,
    player: Option<&UnitDef>,
    mistakes: &mut Mistakes,
) -> Vec<ZoneDef> {
    if tables.get_ref().is_empty() {
        mistakes.0.push(source.mistake(tables.span(), "a game needs a zone").remedy("add a [[zones]] table"));
    }
    let mut zones: Vec<ZoneDef> = Vec::new();
    for table in tables.get_ref() {
        let name = table.name.get_ref().clone();
        if zones.iter().any(|zone| zone.name == name) {
            mistakes
                .0
                .push(source.mistake(table.name.span(), "two zones have this name").remedy("rename one"));
        }
        let players_max = table.max_players.as_ref().map(|count| source.count(count, 1..=World::UNITS_MAX));
        let players_max = mistakes.keep(players_max.unwrap_or(Ok(DEFAULT_PLAYERS_MAX)));
        if let (Some(grid), Some(players_max)) = (mistakes.keep(ground(folder, source, table)), players_max) {
            if let Some(player) =
                player.filter(|player| Places::new(&grid, Body::walking(player.radius)).is_none())
            {
                let remedy = format!("open some ground, or lower `radius` in units/{}.toml", player.name);
                mistakes.0.push(
                    source
                        .mistake(table.name.span(), "the player's unit fits nowhere in this zone")
                        .remedy(remedy),
                );
            }
            zones.push(ZoneDef { name, grid: grid.with_edge(table.edge), players_max });
        }
    }
    zones
}

fn ground(folder: &Path, source: &Source, zone: &ZoneTable) -> Result<Grid, Diagnostic> {
    match (&zone.map, &zone.size) {
        (Some(map), None) if folder.join(map.get_ref()).is_file() => {
            load_map(&folder.join(map.get_ref())).map(|map| map.grid).map_err(|mut all| all.0.remove(0))
        }
        (Some(map), None) => Err(source
            .mistake(map.span(), "there is no such file")
            .remedy("give the path from the game's folder, with forward slashes, like \"maps/field.map\"")),
        (None, Some(size)) => {
            let side = source.length(size, Length::METRE..=Length::metres(Grid::SIDE_MAX as i32))?;
            let cells = side.floor_metres() as u32;
            let whole = Grid::open(cells, cells).ok().filter(|_| Length::metres(cells as i32) == side);
            whole.ok_or_else(|| {
                source.mistake(size.span(), "a map is made of whole cells").remedy("use whole metres")
            })
        }
        _ => Err(source
            .mistake(zone.name.span(), "a zone needs either `map` or `size`")
            .remedy("write map = \"maps/NAME.map\", or size = \"100m\" for an open square")),
    }
}
