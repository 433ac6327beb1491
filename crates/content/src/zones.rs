//! The zones of `game.toml`, and their maps.

use crate::lexicon::{self, Standing};
use crate::map::{Salvage, salvage_map};
use crate::reader::{At, Reader};
use crate::report::{Mistake, Want};
use crate::source::Source;
use crate::tree::{Origin, Spot};
use crate::{Map, ZoneEdge, ZoneFile};
use madang_nav::{Edge, Grid, Landmarks, Places};
use madang_rules::{Body, Fixed, Namespace};
use std::path::{Path, PathBuf};

/// A place that a server can host.
#[derive(Clone, Debug)]
pub struct ZoneDef {
    /// What the game's files call it.
    pub name: String,
    /// Its ground.
    pub grid: Grid,
    /// What its map marks. Regions, teams and units are spelled exactly as in the rules' names.
    pub landmarks: Landmarks,
    /// The most players at once.
    pub players_max: usize,
}

/// A zone that has yet to be checked against the units.
pub(crate) struct Zone<'a> {
    pub def: ZoneDef,
    map: Option<PathBuf>,
    /// Its map has mistakes, so parts of it may be missing.
    is_faulty: bool,
    at: At<'a>,
}

/// Loads each zone's ground, and declares the regions.
pub(crate) fn load<'a>(folder: &Path, files: &[ZoneFile], at: At<'a>, reader: &mut Reader) -> Vec<Zone<'a>> {
    if files.is_empty() && at.is_given && at.is_sound() {
        reader.report.add(at.mistake("a game needs a zone", "add a [[zones]] table"));
    }
    let mut zones = Vec::new();
    for (index, (file, at)) in files.iter().zip(at.items()).enumerate() {
        let name_at = at.field("name");
        if name_at.is_sound()
            && files[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&file.name))
        {
            reader.report.add(name_at.mistake("two zones have this name", "rename one"));
        }
        let map = file.map.as_ref().map(|map| folder.join(map));
        let Some((Map { grid, landmarks }, is_faulty)) = ground(map.as_deref(), file, at, reader) else {
            continue;
        };
        let grid = grid.with_edge(if file.edge == ZoneEdge::Stop { Edge::Stop } else { Edge::Slide });
        let def = ZoneDef {
            name: file.name.clone(),
            grid,
            landmarks,
            players_max: file.max_players.count() as usize,
        };
        zones.push(Zone { def, map, is_faulty, at });
    }
    if zones.len() < files.len().max(1) || zones.iter().any(|zone| zone.is_faulty) {
        reader.lexicon.doubt_all(Namespace::Region);
    }
    let mut regions: Vec<_> = zones.iter_mut().flat_map(|zone| &mut zone.def.landmarks.regions).collect();
    regions.sort_by(|one, other| lexicon::order(&one.name, &other.name));
    for region in regions {
        if let Ok(id) = reader.enter(Namespace::Region, &region.name, Standing::Defined, at.spot()) {
            region.name = reader.lexicon.name(Namespace::Region, id.into()).to_owned();
        }
    }
    zones
}

/// The names of all routes, unless one of the `count` maps could not be read whole.
pub(crate) fn routes<'a>(zones: &'a [Zone<'_>], count: usize) -> Option<Vec<&'a str>> {
    let routes = zones.iter().flat_map(|zone| &zone.def.landmarks.routes);
    (zones.len() == count && zones.iter().all(|zone| !zone.is_faulty))
        .then(|| routes.map(|route| route.name.as_str()).collect())
}

/// The map, and whether it has mistakes.
fn ground(map: Option<&Path>, file: &ZoneFile, at: At<'_>, reader: &mut Reader) -> Option<(Map, bool)> {
    let (map_at, size_at) = (at.field("map"), at.field("size"));
    let mistake = match (map, file.size) {
        (Some(path), None) if path.is_file() => {
            let known = &mut reader.report.diagnostics;
            // Several zones may share a map, and so its mistakes.
            let is_reported = known.iter().any(|known| known.path == path);
            let Salvage { map, mistakes } = salvage_map(path);
            let is_faulty = !mistakes.is_empty();
            known.extend(mistakes.into_iter().filter(|_| !is_reported));
            return map.map(|map| (map, is_faulty));
        }
        (Some(_), None) => map_at.mistake(
            "there is no such file",
            "give the path from the game's folder, with forward slashes, like \"maps/field.tmx\"",
        ),
        (None, Some(side)) if side.0 == Fixed::whole(side.0.floor()) => {
            let grid = Grid::open(side.count(), side.count()).ok()?;
            return size_at.is_sound().then(|| (Map { grid, landmarks: Landmarks::default() }, false));
        }
        (None, Some(_)) => size_at.mistake("a map is made of whole cells", "use whole metres"),
        _ => at.field("name").mistake(
            "a zone needs either `map` or `size`",
            "write map = \"maps/NAME.tmx\", or size = \"100m\" for an open square",
        ),
    };
    if map_at.is_sound() && size_at.is_sound() {
        reader.report.add(mistake);
    }
    None
}

impl Zone<'_> {
    /// Checks the names in its spawns, and spells them as the rules do.
    pub fn check_spawns(&mut self, reader: &mut Reader) {
        let Some(path) = &self.map else { return };
        let mut wrong = Vec::new();
        for spawn in &mut self.def.landmarks.spawns {
            for (namespace, name) in [(Namespace::Team, &mut spawn.team), (Namespace::Unit, &mut spawn.unit)]
            {
                let Some(name) = name else { continue };
                match reader.lexicon.find(namespace, name) {
                    Some((id, Standing::Defined)) => {
                        *name = reader.lexicon.name(namespace, id.into()).to_owned()
                    }
                    found => wrong.push((name.clone(), namespace, found.is_some())),
                }
            }
        }
        if wrong.is_empty() {
            return;
        }
        wrong.sort_by(|one, other| (&one.0, one.1 as u8).cmp(&(&other.0, other.1 as u8)));
        wrong.dedup();
        let (file, source) =
            (reader.report.next_file(), Source::read(path).unwrap_or_else(|_| Source::new(path, "")));
        for (name, namespace, is_abstract) in wrong {
            // Landmarks keep no places, but both of Tiled's formats put a property's value in quotes.
            let found = source.text.find(&format!("\"{name}\""));
            let spot = found.map_or(Spot::whole(file), |at| Spot::new(file, at + 1..at + 1 + name.len()));
            let mistake = match is_abstract {
                true => {
                    Mistake::new(spot, format!("the unit `{name}` is abstract"), "name one that extends it")
                }
                false => Mistake::unknown_name(spot, Want::Name(namespace), &name),
            };
            reader.report.add(
                mistake.see("a spawn names it, in the map of the zone at", self.at.field("name").spot()),
            );
        }
        reader.report.add_file(Origin::new(source));
    }

    /// Checks that a player whose unit is called `name` can stand somewhere.
    pub fn check_room(&self, name: &str, body: Body, reader: &mut Reader) {
        if !self.is_faulty && Places::new(&self.def.grid, body).is_none() {
            let message = format!("the player's unit `{name}` fits nowhere in this zone");
            reader.report.add(
                self.at.field("name").mistake(message, "open some ground, or lower the unit's `radius`"),
            );
        }
    }
}
