//! What a world is played on, and never changes by playing.

use crate::arc::arc_shape;
use crate::{Activity, CarrierView, Motion, Side, Status, UnitView};
use madang_nav::{Area, Grid, Landmarks, Places, Rail, Spawn, Track};
use madang_rules::{
    Action, EffectId, Fixed, Id, Length, Namespace, Point, RegionId, Rules, TeamId, Ticks, UnitKind, limits,
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// Checked rules and a map. The server and its clients hold the same one.
#[derive(Debug, Deserialize)]
#[serde(try_from = "(Rules, Grid, Landmarks)")]
pub struct Stage {
    rules: Arc<Rules>,
    grid: Grid,
    landmarks: Landmarks,
    /// For each region's name, the map's regions that have it.
    regions: Vec<Vec<usize>>,
    /// The names of the map's spawns, resolved.
    spawns: Vec<(Option<TeamId>, Option<UnitKind>)>,
    /// For each of the players' units. Only a server ever needs them.
    places: OnceLock<Vec<Option<Places>>>,
    /// For each of the map's routes.
    tracks: Vec<OnceLock<Track>>,
    /// For each effect.
    arc_shapes: Vec<OnceLock<Option<Rail<2>>>>,
    rewind: Ticks,
    stride_max: Length,
}

/// Why a map does not go with some rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    /// The landmarks fail their [check](Landmarks::check).
    #[error("the map's spawns, regions, routes or doors are unsound")]
    Landmarks,
    /// A spawn names a team or a unit that the rules lack.
    #[error("the map has a spawn for the {0} `{1}`, which the game does not define")]
    Unknown(&'static str, String),
}

impl TryFrom<(Rules, Grid, Landmarks)> for Stage {
    type Error = StageError;

    fn try_from((rules, grid, landmarks): (Rules, Grid, Landmarks)) -> Result<Self, StageError> {
        Self::new(rules.into(), grid, landmarks)
    }
}

impl Serialize for Stage {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&*self.rules, &self.grid, &self.landmarks).serialize(serializer)
    }
}

fn resolve<I: Id>(rules: &Rules, name: &Option<String>) -> Result<Option<I>, StageError> {
    let find = |name: &String| {
        rules.names.find(name).ok_or_else(|| StageError::Unknown(I::NAMESPACE.word(), name.clone()))
    };
    name.as_ref().map(find).transpose()
}

impl Stage {
    /// Rules on a map.
    pub fn new(rules: Arc<Rules>, grid: Grid, landmarks: Landmarks) -> Result<Self, StageError> {
        if !landmarks.check(&grid) {
            return Err(StageError::Landmarks);
        }
        let mut regions = vec![Vec::new(); rules.names.all(Namespace::Region).len()];
        for (index, region) in landmarks.regions.iter().enumerate() {
            rules
                .names
                .find::<RegionId>(&region.name)
                .into_iter()
                .for_each(|id| regions[id.index()].push(index));
        }
        let spawns = landmarks
            .spawns
            .iter()
            .map(|spawn| Ok((resolve(&rules, &spawn.team)?, resolve(&rules, &spawn.unit)?)));
        let spawns = spawns.collect::<Result<_, _>>()?;
        let (rewind, stride_max) =
            (rules.tick_rate.ticks(limits::REWIND), rules.tick_rate.stride(Fixed::whole(limits::SPEED)));
        let tracks = vec![OnceLock::new(); landmarks.routes.len()];
        let arc_shapes = vec![OnceLock::new(); rules.effects.len()];
        Ok(Self {
            rules,
            grid,
            landmarks,
            regions,
            spawns,
            places: OnceLock::new(),
            tracks,
            arc_shapes,
            rewind,
            stride_max,
        })
    }

    /// The game's definitions.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The static map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The map's named places.
    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// One of the map's [routes](Landmarks::routes), to be walked by distance.
    pub fn track(&self, route_index: usize) -> &Track {
        self.tracks[route_index].get_or_init(|| Track::of_route(&self.landmarks.routes[route_index]))
    }

    /// The curve of an effect's missiles, if they bend.
    pub(crate) fn arc_shape(&self, effect: EffectId) -> Option<&Rail<2>> {
        let Action::Missile(missile) = &self.rules.effect(effect).action else { return None };
        self.arc_shapes[effect.0 as usize].get_or_init(|| arc_shape(missile)).as_ref()
    }

    /// The furthest back that an aimed hit looks.
    pub fn rewind(&self) -> Ticks {
        self.rewind
    }

    /// Whether `point` lies in any of the map's regions of that name.
    pub fn is_in(&self, region: RegionId, point: Point) -> bool {
        self.areas(region).any(|area| area.contains(point))
    }

    /// Each of the map's regions of that name.
    pub fn areas(&self, region: RegionId) -> impl Iterator<Item = &Area> {
        self.regions[region.index()].iter().map(|&index| &self.landmarks.regions[index].area)
    }

    /// Each of the map's spawns, with its team and its unit.
    pub(crate) fn spawns(&self) -> impl Iterator<Item = (&Spawn, Option<TeamId>, Option<UnitKind>)> + Clone {
        self.landmarks.spawns.iter().zip(&self.spawns).map(|(spawn, &(team, unit))| (spawn, team, unit))
    }

    /// Everywhere that one of the players' units can stand.
    pub(crate) fn places(&self, kind: UnitKind) -> Option<&Places> {
        let players = &self.rules.game.player;
        let count = || players.iter().map(|&kind| Places::new(&self.grid, self.rules.body(kind))).collect();
        self.places.get_or_init(count)[players.iter().position(|&player| player == kind)?].as_ref()
    }

    /// Whether each of the players' units fits somewhere.
    pub fn has_room_for_players(&self) -> bool {
        self.rules.game.player.iter().all(|&kind| self.places(kind).is_some())
    }

    /// The nearest point on the map.
    pub fn clamp(&self, Point { x, z }: Point) -> Point {
        let within = |at: Length, side: u32| at.clamp(Length(0), Length::metres(side as i32) - Length(1));
        Point { x: within(x, self.grid.width()), z: within(z, self.grid.height()) }
    }
}

/// Whether something could occur here. Only then may it be stepped, so check all that came from outside.
impl Stage {
    /// For a unit's view.
    pub fn admits(&self, view: &UnitView) -> bool {
        self.rules.names.has(view.kind)
            && self.admits_side(view.side)
            && self.admits_motion(view.kind, &view.motion)
            && view.activity.is_none_or(|activity| self.admits_activity(&activity))
            && self.admits_status(&view.status)
    }

    /// For the motion of a unit of a known `kind`.
    pub fn admits_motion(&self, kind: UnitKind, motion: &Motion) -> bool {
        let is_stride = |step: Length| step.0.unsigned_abs() <= self.stride_max.0 as u32;
        motion.speed >= Length(0)
            && is_stride(motion.speed)
            && (motion.walking || motion.way.is_empty())
            && motion.rush.is_none_or(|rush| is_stride(rush.step.x) && is_stride(rush.step.z))
            && self.grid.fits(motion.position, self.rules.body(kind))
    }

    /// For a cast.
    pub fn admits_activity(&self, activity: &Activity) -> bool {
        self.rules.skills.get(activity.skill).is_some_and(|def| usize::from(activity.step) <= def.combo.len())
            && activity.at.is_none_or(|point| self.grid.contains(point))
    }

    /// For a unit's status.
    pub fn admits_status(&self, status: &Status) -> bool {
        status.gauges.len() == self.rules.public_resources().len()
            && status.buffs.iter().all(|&(buff, _)| self.rules.names.has(buff))
    }

    /// For a missile or an area.
    pub fn admits_carrier(&self, view: &CarrierView) -> bool {
        let action = self.rules.effects.get(view.effect.0 as usize).map(|effect| &effect.action);
        matches!(action, Some(Action::Missile(_) | Action::Area(_)))
            && self.admits_side(view.side)
            && self.grid.contains(view.position)
            && (Length(0)..=self.stride_max).contains(&view.speed)
            && view.outline.is_sound()
            && view.arc.is_none_or(|arc| {
                // Rounding each step of a slow missile can carry it well past its range.
                let is_near = |side: Length| side.0.unsigned_abs() <= 2 * limits::REACH.0 as u32;
                is_near(arc.chord.x) && is_near(arc.chord.z) && view.left <= arc.ticks.get().into()
            })
    }

    fn admits_side(&self, side: Side) -> bool {
        !matches!(side, Side::Team(team) if !self.rules.names.has(team))
    }
}
