//! All that a game defines about play, checked and indexed.

use crate::reflect::ById;
use crate::*;
use serde::{Deserialize, Serialize};
use std::ops::Deref;

/// A game's definitions as they were compiled or received. Nothing vouches for them yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definitions {
    /// How often the world steps.
    pub tick_rate: TickRate,
    /// The names behind all ids.
    pub names: Names,
    /// What `game.toml` says.
    pub game: GameDef,
    /// The units.
    pub units: ById<UnitKind, UnitDef>,
    /// What each unit extends.
    pub parents: ById<UnitKind, Option<UnitKind>>,
    /// The skills.
    pub skills: ById<SkillId, SkillDef>,
    /// The buffs.
    pub buffs: ById<BuffId, BuffDef>,
    /// Every effect of every definition, each after those that it holds.
    pub effects: Vec<Effect>,
    /// The behaviours.
    pub behaviours: ById<BehaviourId, BehaviourDef>,
    /// Every task of every behaviour, each after those that it holds.
    pub tasks: Vec<task::Task>,
    /// The spawners.
    pub spawners: ById<SpawnerId, SpawnerDef>,
}

impl Definitions {
    /// The behaviours' trees.
    pub fn forest(&self) -> Forest<'_> {
        Forest { behaviours: &self.behaviours.0, tasks: &self.tasks }
    }
}

/// Definitions that cannot be played, and the part that is at fault.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are unsound: {0}")]
pub struct RulesError(pub(crate) &'static str);

/// The stats that go with a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceStats {
    /// `max_NAME`.
    pub max: StatId,
    /// `NAME_regen`.
    pub regen: StatId,
}

impl ResourceStats {
    /// What they are called for the resource called `resource`.
    pub fn names(resource: &str) -> [String; 2] {
        [format!("max_{resource}"), format!("{resource}_regen")]
    }
}

/// [`Definitions`] whose ids all resolve and whose numbers are all in range, so that play cannot fail on them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Definitions")]
pub struct Rules {
    definitions: Definitions,
    kinds: Kinds,
    bodies: ById<UnitKind, Body>,
    radius_max: Length,
    vital: ResourceId,
    resource_stats: ById<ResourceId, ResourceStats>,
    public: Vec<ResourceId>,
    reserved: ById<BehaviourId, Vec<SkillId>>,
}

impl TryFrom<Definitions> for Rules {
    type Error = RulesError;

    fn try_from(mut definitions: Definitions) -> Result<Self, RulesError> {
        crate::soundness::check(&mut definitions)?;
        let Definitions { names, game, units, parents, .. } = &definitions;
        let kinds = Kinds::new(&parents.0).ok_or(RulesError("what units extend"))?;
        let bodies: Vec<Body> = units.0.iter().map(UnitDef::body).collect();
        let radius_max = bodies.iter().map(|body| body.radius).max().unwrap_or_default();
        let (vital, _) =
            game.resources.iter().find(|(_, def)| def.vital).ok_or(RulesError("the vital resource"))?;
        let resource_stats = names.all(Namespace::Resource).iter().map(|resource| {
            let [max, regen] = ResourceStats::names(resource).map(|name| names.find(&name));
            Some(ResourceStats { max: max?, regen: regen? })
        });
        let resource_stats =
            resource_stats.collect::<Option<Vec<_>>>().ok_or(RulesError("a resource's stats"))?.into();
        let others = game.resources.iter().filter(|&(id, def)| def.public && id != vital).map(|(id, _)| id);
        let public = std::iter::once(vital).chain(others).collect();
        let cast_by = |(behaviour, _)| {
            let tasks = definitions.forest().unfold(behaviour).map_err(|_| RulesError("a tree"))?;
            let named = |id: task::TaskId| match &definitions.tasks[id.0 as usize].work {
                task::Work::Cast(work) => Some(work.cast),
                _ => None,
            };
            Ok(tasks.into_iter().filter_map(named).collect())
        };
        let reserved = definitions.behaviours.iter().map(cast_by).collect::<Result<Vec<_>, _>>()?.into();
        Ok(Self {
            definitions,
            reserved,
            kinds,
            bodies: bodies.into(),
            radius_max,
            vital,
            resource_stats,
            public,
        })
    }
}

impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.definitions.serialize(serializer)
    }
}

impl Deref for Rules {
    type Target = Definitions;
    fn deref(&self) -> &Definitions {
        &self.definitions
    }
}

impl Rules {
    /// Whether `kind` is `ancestor` or extends it. It takes constant time.
    #[inline]
    pub fn is_a(&self, kind: UnitKind, ancestor: UnitKind) -> bool {
        self.kinds.is_a(kind, ancestor)
    }

    /// What the ground needs to know of a unit.
    #[inline]
    pub fn body(&self, kind: UnitKind) -> Body {
        self.bodies[kind]
    }

    /// The radius of the largest unit.
    pub fn radius_max(&self) -> Length {
        self.radius_max
    }

    /// The resource without which a unit dies.
    pub fn vital(&self) -> ResourceId {
        self.vital
    }

    /// The resources that everyone sees, the vital one first.
    pub fn public_resources(&self) -> &[ResourceId] {
        &self.public
    }

    /// The stats that go with `resource`.
    pub fn stats_of(&self, resource: ResourceId) -> ResourceStats {
        self.resource_stats[resource]
    }

    /// The effect, which must come from these rules.
    pub fn effect(&self, id: EffectId) -> &Effect {
        &self.effects[id.0 as usize]
    }

    /// The task, which must come from these rules.
    pub fn task(&self, id: task::TaskId) -> &task::Task {
        &self.tasks[id.0 as usize]
    }

    /// The skills that a behaviour casts by name.
    pub fn reserved_by(&self, behaviour: BehaviourId) -> &[SkillId] {
        &self.reserved[behaviour]
    }

    /// The effects of a list.
    pub fn block(&self, block: Block) -> impl Iterator<Item = &Effect> {
        block.ids().map(|id| self.effect(id))
    }

    /// The resource that damage of this type drains.
    pub fn drained_by(&self, kind: Option<DamageType>) -> ResourceId {
        kind.and_then(|kind| self.game.damage_types[kind].resource).unwrap_or(self.vital)
    }

    /// Whether two teams are one, or allies.
    pub fn are_allied(&self, a: TeamId, b: TeamId) -> bool {
        a == b || self.game.teams[a].allies.contains(&b) || self.game.teams[b].allies.contains(&a)
    }
}
