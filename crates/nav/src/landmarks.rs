//! The places that a map's author has named.

use crate::{Area, DEGREE_MAX, Grid};
use madang_rules::{Heading, Point};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What a map marks on its grid. Those from outside must pass [`check`](Self::check) before use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmarks {
    /// In the map's order.
    pub spawns: Vec<Spawn>,
    /// In the map's order. Several may share a name.
    pub regions: Vec<Region>,
    /// Each has a name of its own.
    pub routes: Vec<Route>,
    /// By [`DoorId`](crate::DoorId). Each has a name of its own.
    pub door_names: Vec<String>,
}

/// Where a unit appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawn {
    /// It may be empty.
    pub name: String,
    /// Part of it may be blocked or off the map.
    pub area: Area,
    /// The team of those who appear.
    pub team: Option<String>,
    /// The unit that the map places here. Without one, players start here.
    pub unit: Option<String>,
    /// The route that the unit follows.
    pub route: Option<String>,
    /// Which way it looks at first.
    pub facing: Heading,
}

/// A named part of the ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// What rules call it.
    pub name: String,
    /// Part of it may be off the map.
    pub area: Area,
}

/// A way to follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// What spawns and rules call it.
    pub name: String,
    /// At least two, all on the map.
    pub points: Vec<Point>,
    /// The last point leads back to the first.
    pub closed: bool,
    /// What its points make. A [`Track`](crate::Track) follows that.
    pub curve: Curve,
}

/// What a route's points make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Curve {
    /// Straight legs between them.
    #[default]
    Straight,
    /// A spline through them.
    Smooth,
    /// One Bézier curve, of which they are the control points.
    Bezier,
}

impl Curve {
    /// The most points of a route of this sort.
    pub fn points_max(self, closed: bool) -> usize {
        match self {
            Self::Straight | Self::Smooth => Landmarks::ROUTE_POINTS_MAX,
            // A closed one has its first point twice.
            Self::Bezier => DEGREE_MAX + usize::from(!closed),
        }
    }
}

impl Landmarks {
    /// The most spawns, the most regions and the most routes.
    pub const COUNT_MAX: usize = 16_384;
    /// The most points of a route.
    pub const ROUTE_POINTS_MAX: usize = 4096;
    /// The longest name, in bytes.
    pub const NAME_BYTES_MAX: usize = 128;

    /// Whether these are within the limits, agree with each other and suit `grid`.
    pub fn check(&self, grid: &Grid) -> bool {
        let Self { spawns, regions, routes, door_names } = self;
        let is_short = |name: &String| name.len() <= Self::NAME_BYTES_MAX;
        let route_names: BTreeSet<_> = routes.iter().map(|route| &route.name).collect();
        let is_sound_spawn = |Spawn { name, area, team, unit, route, .. }: &Spawn| {
            area.is_valid()
                && [name].into_iter().chain(team).chain(unit).all(is_short)
                && route.iter().all(|route| route_names.contains(route))
        };
        let is_sound_route = |Route { name, points, closed, curve }: &Route| {
            is_short(name)
                && (2..=curve.points_max(*closed)).contains(&points.len())
                && points.iter().all(|&point| grid.contains(point))
        };
        spawns.len().max(regions.len()).max(routes.len()) <= Self::COUNT_MAX
            && spawns.iter().all(is_sound_spawn)
            && regions.iter().all(|region| is_short(&region.name) && region.area.is_valid())
            && routes.iter().all(is_sound_route)
            && route_names.len() == routes.len()
            && door_names.len() == grid.door_count()
            && door_names.iter().all(is_short)
            && door_names.iter().collect::<BTreeSet<_>>().len() == door_names.len()
    }
}
