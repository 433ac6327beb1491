//! Walking a map's route by distance.

use super::{Bezier, Rail, Spline};
use crate::{Curve, Route};
use madang_rules::{Length, Point};

/// How far a track strays from its curve, in a [`Length`]'s units: 4 mm.
const TOLERANCE: f64 = 4.0;
/// How far the legs between its corners do: 10 cm.
const CORNER_TOLERANCE: f64 = 100.0;

/// A [`Route`] that is walked by distance, and so at constant speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    rail: Rail<2>,
    closed: bool,
    corners: Vec<(Length, Point)>,
}

impl Track {
    /// Panics unless the route would pass [the check](crate::Landmarks::check) of its number of points.
    pub fn of_route(route: &Route) -> Self {
        let spline = spline(route);
        let (rail, rough) = (Rail::new(&spline, TOLERANCE), Rail::new(&spline, CORNER_TOLERANCE));
        // The rough corners are among the fine ones, which know their true distances.
        let mut rough = rough.corners().iter().peekable();
        let corners = rail.corners().iter().filter(|fine| rough.next_if(|rough| rough.1 == fine.1).is_some());
        let corners = corners.map(|&(along, at)| (length(along), point(at))).collect();
        Self { rail, closed: route.closed, corners }
    }

    /// The points of the [corners](Self::corners) of a route's track, for less work than making it.
    pub fn outline(route: &Route) -> Vec<Point> {
        Rail::new(&spline(route), CORNER_TOLERANCE).corners().iter().map(|&(_, at)| point(at)).collect()
    }

    /// From end to end, or once round.
    pub fn length(&self) -> Length {
        length(self.rail.length())
    }

    /// Whether its end leads on to its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The point at `distance` along it. Beyond its ends a closed one goes round again, and an open one stays put.
    pub fn at(&self, distance: Length) -> Point {
        let round = distance.0.checked_rem_euclid(self.length().0).filter(|_| self.closed);
        point(self.rail.at(round.unwrap_or(distance.0).into()))
    }

    /// How far along it first comes nearest to `point`. It tries all of the track.
    pub fn nearest(&self, point: Point) -> Length {
        length(self.rail.nearest(axes(point)))
    }

    /// A polyline that stays within 10 cm of it, with each point's distance along it. For a straight route these are its
    /// own points. A closed one has the first again at the end.
    pub fn corners(&self) -> &[(Length, Point)] {
        &self.corners
    }
}

fn spline(Route { points, closed, curve, .. }: &Route) -> Spline<2> {
    let points = Vec::from_iter(points.iter().copied().map(axes));
    let spline = match curve {
        Curve::Straight => Spline::straight(&points, *closed),
        Curve::Smooth => Spline::through(&points, *closed),
        Curve::Bezier => {
            Bezier::new(points.iter().chain(points.first().filter(|_| *closed)).copied()).map(Spline::from)
        }
    };
    spline.expect("a checked route has neither too few points nor too many")
}

fn axes(Point { x, z }: Point) -> [f64; 2] {
    [x.0.into(), z.0.into()]
}

fn length(units: f64) -> Length {
    Length(units.round() as i32)
}

fn point([x, z]: [f64; 2]) -> Point {
    Point { x: length(x), z: length(z) }
}
