//! Names for things, as small dense numbers.

use crate::reflect::{Field, Place};
use serde::{Deserialize, Serialize};

/// A unit in a world. An id outlives its unit safely: it then finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId {
    /// Dense, and reused after the unit is gone.
    pub index: u16,
    /// How many units held this index before.
    pub generation: u32,
}

impl UnitId {
    /// Finds nothing in any world. It stands in for a unit that a client may not know of.
    pub const NOBODY: Self = Self { index: u16::MAX, generation: 0 };
}

/// One of a game's own messages, by its place in [`GameDef::messages`](crate::GameDef::messages).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageKind(pub u8);

/// A number that stands for a name in a game's files.
pub trait Id: Copy {
    /// What sort of thing it names.
    const NAMESPACE: Namespace;
    /// The id with this number.
    fn from_index(index: u16) -> Self;
    /// Its place among the names of its sort.
    fn index(self) -> usize;
}

impl Id for MessageKind {
    const NAMESPACE: Namespace = Namespace::Message;
    fn from_index(index: u16) -> Self {
        Self(index as u8)
    }
    fn index(self) -> usize {
        self.0.into()
    }
}

macro_rules! namespaces {
    ($($(#[$doc:meta])* $id:ident in $namespace:ident = $word:literal,)*) => {
        /// A sort of thing that has names. Things of different sorts may share one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Namespace {
            $($(#[$doc])* $namespace,)*
            /// One of the game's own messages.
            Message,
        }

        impl Namespace {
            /// Every sort, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$namespace,)* Self::Message];

            /// What the manual calls one.
            pub fn word(self) -> &'static str {
                [$($word,)* "message"][self as usize]
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            pub struct $id(pub u16);

            impl Id for $id {
                const NAMESPACE: Namespace = Namespace::$namespace;
                fn from_index(index: u16) -> Self {
                    Self(index)
                }
                fn index(self) -> usize {
                    self.0.into()
                }
            }

            impl Field for $id {
                fn place(&mut self) -> Place<'_> {
                    Place::Name { id: &mut self.0, namespace: Self::NAMESPACE, declares: false }
                }
            }
        )*
    };
}

namespaces! {
    /// A unit's definition.
    UnitKind in Unit = "unit",
    /// A skill's definition.
    SkillId in Skill = "skill",
    /// A buff's definition.
    BuffId in Buff = "buff",
    /// How a unit acts by itself.
    BehaviourId in Behaviour = "behaviour",
    /// What puts units into a zone.
    SpawnerId in Spawner = "spawner",
    /// A number that every unit has, and that buffs modify.
    StatId in Stat = "stat",
    /// A number that every unit has, and that is spent and refilled.
    ResourceId in Resource = "resource",
    /// A sort of damage.
    DamageType in DamageType = "damage type",
    /// A side that units fight on.
    TeamId in Team = "team",
    /// A word by which units, skills, buffs and effects are sorted into groups.
    Tag in Tag = "tag",
    /// A number or a mark that lasts for one cast.
    Variable in Variable = "variable",
    /// A named part of a map.
    RegionId in Region = "region",
}

impl Namespace {
    /// The folder of a game that has a file or a row for each, if there is one.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Unit => Some("units"),
            Self::Skill => Some("skills"),
            Self::Buff => Some("buffs"),
            Self::Behaviour => Some("ai"),
            Self::Spawner => Some("spawners"),
            _ => None,
        }
    }
}

impl StatId {
    /// The one stat that the engine has by itself: `speed`, in metres a second.
    pub const SPEED: Self = Self(0);
}

/// A name that comes to exist by being written here. Elsewhere, a name that nothing declares is a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declared<I>(pub I);

impl<I: Field> Field for Declared<I> {
    fn place(&mut self) -> Place<'_> {
        match self.0.place() {
            Place::Name { id, namespace, .. } => Place::Name { id, namespace, declares: true },
            other => other,
        }
    }
}

/// What the game's files call each id. Play never reads them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names([Vec<String>; Namespace::ALL.len()]);

impl Names {
    /// The names of one sort, by id.
    pub fn all(&self, namespace: Namespace) -> &[String] {
        &self.0[namespace as usize]
    }

    /// The names of one sort, to add to.
    pub fn all_mut(&mut self, namespace: Namespace) -> &mut Vec<String> {
        &mut self.0[namespace as usize]
    }

    /// The name of `id`, which must come from the same rules.
    pub fn of<I: Id>(&self, id: I) -> &str {
        &self.all(I::NAMESPACE)[id.index()]
    }

    /// The id called `name`, in either letter case. It searches them all, so look a name up once and keep the id.
    pub fn find<I: Id>(&self, name: &str) -> Option<I> {
        self.all(I::NAMESPACE)
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|index| I::from_index(index as u16))
    }

    /// Whether `id` has a name.
    pub fn has<I: Id>(&self, id: I) -> bool {
        id.index() < self.all(I::NAMESPACE).len()
    }
}
