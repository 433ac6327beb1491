//! A game that has passed its checks.

use crate::catalog::Catalog;
use crate::lexicon::Standing;
use crate::load::{Loaded, load};
use crate::reader::Reader;
use crate::{Diagnostics, Suite, ZoneDef, suite};
use madang_rules::{Id, Namespace, Rules};
use madang_sim::{Stage, StageError};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A game, checked.
#[derive(Clone)]
pub struct Game {
    /// What players call it.
    pub name: String,
    /// The language of its own texts, such as `en`.
    pub language: String,
    folder: PathBuf,
    rules: Arc<Rules>,
    zones: Vec<ZoneDef>,
    /// Its names and files, and its units as they are written, for its tests to build on.
    pub(crate) reader: Arc<Reader>,
    pub(crate) units: Arc<Catalog>,
}

/// How much a game defines, without abstract and removed names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each counts what it is named after")]
pub struct Counts {
    pub units: usize,
    pub skills: usize,
    pub buffs: usize,
    pub behaviours: usize,
    pub spawners: usize,
    pub effects: usize,
    pub zones: usize,
}

impl Game {
    /// Reads the game in `folder`.
    pub fn load(folder: &Path) -> Result<Self, Diagnostics> {
        load(folder, None).map(|loaded| Self::new(folder, loaded))
    }

    /// Reads its folder again. Every name keeps its id, and new names come after them. One that has been
    /// removed has a default definition, and no file can refer to it. The ids of effects are not kept.
    pub fn reload(&self) -> Result<Self, Diagnostics> {
        load(&self.folder, Some(&self.rules)).map(|loaded| Self::new(&self.folder, loaded))
    }

    fn new(folder: &Path, Loaded { setup, rules, zones, reader, units }: Loaded) -> Self {
        let (rules, reader, units) = (rules.into(), reader.into(), units.into());
        Self {
            name: setup.name,
            language: setup.language,
            folder: folder.to_owned(),
            rules,
            zones,
            reader,
            units,
        }
    }

    /// Where it was read from.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its definitions.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Its zones, in the order of the file. There is at least one.
    pub fn zones(&self) -> &[ZoneDef] {
        &self.zones
    }

    /// Its rules on the map of `zone`. It fails only for a map that is not one of the game's own.
    pub fn stage(&self, zone: &ZoneDef) -> Result<Arc<Stage>, StageError> {
        Stage::new(self.rules.clone(), zone.grid.clone(), zone.landmarks.clone()).map(Arc::new)
    }

    /// Whether `id` has a name that is neither abstract nor removed.
    pub fn is_defined<I: Id>(&self, id: I) -> bool {
        self.reader.lexicon.standing(I::NAMESPACE, id.index()) >= Standing::Defined
    }

    /// Whether `id` is only there to be extended.
    pub fn is_abstract<I: Id>(&self, id: I) -> bool {
        self.reader.lexicon.standing(I::NAMESPACE, id.index()) == Standing::Abstract
    }

    /// The name that `written` is most likely a slip for, if any is near.
    pub fn nearest_name(&self, namespace: Namespace, written: &str) -> Option<&str> {
        let defined =
            self.reader.lexicon.all(namespace).filter(|&(_, standing)| standing >= Standing::Defined);
        crate::spelling::nearest(written, defined.map(|(name, _)| name))
    }

    /// How much it defines.
    pub fn counts(&self) -> Counts {
        let count = |sort| {
            self.reader.lexicon.all(sort).filter(|&(_, standing)| standing >= Standing::Defined).count()
        };
        use Namespace::*;
        let [units, skills, buffs, behaviours, spawners] = [Unit, Skill, Buff, Behaviour, Spawner].map(count);
        Counts {
            units,
            skills,
            buffs,
            behaviours,
            spawners,
            effects: self.rules.effects.len(),
            zones: self.zones.len(),
        }
    }

    /// Reads the files in its `tests/`.
    pub fn tests(&self) -> Result<Suite, Diagnostics> {
        suite::load(self)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("folder", &self.folder)
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
