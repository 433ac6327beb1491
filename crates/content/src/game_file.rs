//! `game.toml`, and the names that it declares.

use crate::lexicon::{self, Standing};
use crate::reader::Reader;
use crate::report::Mistake;
use crate::tree::{Node, Spot};
use madang_rules::reflect::{Place, Record};
use madang_rules::*;
use serde::{Deserialize, Serialize};

record! {
    /// All of `game.toml`.
    pub struct GameFile {
        /// What the game is, and where it is played.
        setup: Setup where flat,
        /// How it is played.
        rules: GameDef where flat,
    }

    /// The part of `game.toml` that is not about play.
    pub struct Setup {
        /// What players call the game.
        name: String where required,
        /// How many times a second the world steps. A change needs a restart.
        tick_rate: Constant<Rate> = Constant::whole(20),
        /// The language of the game's own texts, as a code such as `"en"` or `"ko"`.
        language: String = "en".to_owned(),
        /// That of CSV files without a byte-order mark, such as `"cp949"` for Korean Excel. If absent, UTF-8.
        encoding: Option<String>,
        /// The places that a server can host. It hosts one, by default the first.
        zones: Vec<ZoneFile> where required,
    }

    /// A place that a server can host. It needs either `map` or `size`.
    pub struct ZoneFile {
        /// What commands and tests call it.
        name: String where required,
        /// The path of its map from the game's folder, with forward slashes.
        map: Option<String>,
        /// The side of an open square, in whole metres.
        size: Option<Constant<Side>>,
        /// What its outer edge does to a unit that walks into it.
        edge: ZoneEdge,
        /// The most players at once.
        max_players: Constant<Players> = Constant::whole(16_000),
    }
}

choice! {
    /// What a zone's outer edge does to a unit that walks into it.
    pub enum ZoneEdge {
        /// It slides along, as along any wall.
        Slide = "slide",
        /// It stops walking.
        Stop = "stop",
    }
}

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident: $measure:ident from $min:expr, to $max:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name;

        impl Kind for $name {
            const QUANTITY: &Quantity =
                &Quantity { measure: Measure::$measure, min: Fixed::whole($min), max: Fixed::whole($max) };
        }
    )*};
}

quantities! {
    /// Ticks a second.
    Rate: Whole from *TickRate::RANGE.start() as i64, to *TickRate::RANGE.end() as i64;
    /// The side of a map.
    Side: Length from 1, to madang_nav::Grid::SIDE_MAX as i64;
    /// How many players. Each needs a [`UnitId`].
    Players: Whole from 1, to u16::MAX as i64;
}

const SPEED: &str = "speed";

/// Declares the keys of each of [`GameDef`]'s maps, and the stats that come of themselves.
pub(crate) fn declare_names(tree: &Node, reader: &mut Reader) {
    let (mut game, mut names) = (GameDef::default(), Vec::<(Namespace, String, Spot)>::new());
    for (index, part) in GameDef::ABOUT.parts.iter().enumerate() {
        let Place::Map(map) = game.field(index).place() else { continue };
        let node = tree.get(part.name).filter(|node| !node.is_none());
        let entries = node.into_iter().flat_map(Node::entries);
        names.extend(entries.map(|entry| (map.namespace(), entry.key.to_string(), entry.key_spot)));
        if tree.is_broken() || node.map_or(part.required, |node| node.as_table().is_none()) {
            reader.lexicon.doubt_all(map.namespace());
        }
    }
    let of = |namespace| names.iter().filter(move |name| name.0 == namespace);
    if of(Namespace::Resource).next().is_none() {
        reader.lexicon.doubt_all(Namespace::Stat);
    }
    // These come first and stay so, since the rules look them up in exactly this spelling.
    let mut all: Vec<_> = of(Namespace::Resource)
        .flat_map(|(_, name, spot)| {
            ResourceStats::names(name).map(|stat| (Namespace::Stat, stat, *spot, false))
        })
        .collect();
    all.extend(names.iter().map(|(namespace, name, spot)| (*namespace, name.clone(), *spot, true)));
    all.sort_by(|one, other| lexicon::order(&one.1, &other.1));
    reader.lexicon.enter(Namespace::Stat, SPEED, Standing::Defined);
    for (namespace, name, spot, is_written) in all {
        let declare = if is_written { Reader::declare } else { Reader::enter };
        _ = declare(reader, namespace, &name, Standing::Defined, spot);
    }
    for (_, name, spot) in of(Namespace::Resource) {
        if reader.lexicon.find(Namespace::Stat, name).is_some() {
            let message = format!("`{name}` is both a resource and a stat");
            reader.report.add(Mistake::new(
                *spot,
                message,
                "rename one, since a formula could not tell them apart",
            ));
        }
    }
}
