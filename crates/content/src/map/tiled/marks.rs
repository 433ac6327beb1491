//! Spawns, regions and routes, checked against each other and against the finished grid.

use super::mistake::{Mistake, Place, Report};
use super::shape::Shape;
use super::tags::Tags;
use madang_nav::{Area, Curve, Grid, Landmarks, Region, Route, Spawn, Track};
use madang_rules::Heading;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Marks {
    spawns: Vec<(Spawn, Place)>,
    regions: Vec<Region>,
    routes: Vec<Route>,
    /// Those of faulty routes too, or each spawn on one would be blamed as well.
    route_names: BTreeSet<String>,
    /// A property of the type "object" holds an id.
    route_names_by_id: BTreeMap<String, String>,
}

impl Marks {
    pub fn add_spawn(
        &mut self,
        name: String,
        shape: Shape,
        tags: &Tags,
        turned: Heading,
        place: &Place,
    ) -> Result<(), Mistake> {
        check_room(self.spawns.len(), "spawns", place)?;
        let (team, unit, route) = (tags.name("team")?, tags.name("unit")?, tags.name("route")?);
        let facing = tags.facing()?.unwrap_or(turned);
        self.spawns
            .push((Spawn { name, area: area(shape, place)?, team, unit, route, facing }, place.clone()));
        Ok(())
    }

    pub fn add_region(&mut self, name: String, shape: Shape, place: &Place) -> Result<(), Mistake> {
        let area = area(shape, place)?;
        // A row of tiles grows one rectangle, so that a painted region stays small.
        if let (Area::Rectangle { min, max }, Some(last)) = (&area, self.regions.last_mut())
            && let Area::Rectangle { min: last_min, max: last_max } = &mut last.area
            && (last_min.z, last_max.z, last_max.x) == (min.z, max.z, min.x)
            && last.name == name
        {
            *last_max = *max;
            return Ok(());
        }
        check_room(self.regions.len(), "regions", place)?;
        self.regions.push(Region { name, area });
        Ok(())
    }

    pub fn add_route(
        &mut self,
        name: String,
        id: &str,
        shape: Shape,
        tags: &Tags,
        grid: &Grid,
        place: &Place,
    ) -> Result<(), Mistake> {
        check_room(self.routes.len(), "routes", place)?;
        if !self.route_names.insert(name.clone()) {
            return Err(place.mistake(format!("two routes are called `{name}`"), "rename one"));
        }
        self.route_names_by_id.insert(id.into(), name.clone());
        let (points, closed) = match shape {
            Shape::Line(points) => (points, false),
            Shape::Area(Area::Polygon(corners)) => (corners, true),
            Shape::Area(_) => return Err(not_a_route(place)),
        };
        let curve = tags.curve()?;
        let most = curve.points_max(closed);
        if points.len() > most {
            let remedy = "use fewer, or make its `curve` `smooth`";
            return Err(place.mistake(format!("this curve has more than {most} points"), remedy));
        }
        if !points.iter().all(|&point| grid.contains(point)) {
            return Err(place.mistake("this route leaves the map", "move all its points onto the map"));
        }
        let route = Route { name, points, closed, curve };
        // The other sorts stay within the hull of their points.
        if curve == Curve::Smooth && !Track::outline(&route).into_iter().all(|point| grid.contains(point)) {
            let remedy = "move its points away from the edge, or add some where it turns";
            return Err(place.mistake("this route swings off the map between its points", remedy));
        }
        self.routes.push(route);
        Ok(())
    }

    pub fn finish(
        mut self,
        grid: &Grid,
        door_names: Vec<String>,
        work_left: &mut u64,
        report: &mut Report,
    ) -> Landmarks {
        for (spawn, place) in &mut self.spawns {
            match Shape::Area(spawn.area.clone()).cells(grid, work_left) {
                None => report.add(too_much_work(place)),
                Some(cells) if cells.is_empty() => {
                    report.add(place.mistake("this spawn is off the map", TO_OPEN_GROUND))
                }
                Some(cells) if cells.iter().any(|&cell| grid.is_open(cell)) => {}
                Some(_) => report.add(place.mistake("this spawn is in a wall", TO_OPEN_GROUND)),
            }
            let Some(route) = spawn.route.as_mut().filter(|route| !self.route_names.contains(*route)) else {
                continue;
            };
            match self.route_names_by_id.get(route) {
                Some(name) => route.clone_from(name),
                None => report.add(unknown_route(route, &self.route_names, place)),
            }
        }
        let spawns = self.spawns.into_iter().map(|(spawn, _)| spawn).collect();
        Landmarks { spawns, regions: self.regions, routes: self.routes, door_names }
    }
}

const TO_OPEN_GROUND: &str = "move it onto open ground";

fn area(shape: Shape, place: &Place) -> Result<Area, Mistake> {
    match shape {
        Shape::Area(area) if area.is_valid() => Ok(area),
        _ => Err(place.mistake("this shape has no inside", "draw a point, rectangle, ellipse or polygon")),
    }
}

fn check_room(count: usize, what: &str, place: &Place) -> Result<(), Mistake> {
    if count == Landmarks::COUNT_MAX {
        return Err(place.mistake(format!("a map has at most {count} {what}"), "use fewer and larger ones"));
    }
    Ok(())
}

fn unknown_route(route: &str, known: &BTreeSet<String>, place: &Place) -> Mistake {
    let examples: String = known.iter().take(8).map(|name| format!(", or use `{name}`")).collect();
    place.mistake(format!("there is no route `{route}`"), format!("draw a route of that name{examples}"))
}

pub fn not_a_route(place: &Place) -> Mistake {
    place.mistake("this cannot be a route", "draw a polyline object, or a polygon for a closed route")
}

pub fn too_much_work(place: &Place) -> Mistake {
    place.mistake(
        "the map's objects cover too many cells in all",
        "use fewer large objects, or paint tiles instead",
    )
}
