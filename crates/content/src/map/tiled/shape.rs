//! From an object's pixels to metres and cells.

use super::mistake::{Mistake, SAVE_AGAIN};
use super::object::Object;
use super::tags::Role;
use madang_nav::{Area, Cell, Grid, Landmarks};
use madang_rules::{Length, Point};

/// How a layer's pixels lie on the grid.
pub struct Frame {
    pub tile_size: [f64; 2],
    pub offset: [f64; 2],
    /// The tile that is the grid's first cell.
    pub origin: Cell,
}

pub enum Shape {
    Area(Area),
    Line(Vec<Point>),
}

impl Shape {
    pub fn of(object: &Object, frame: &Frame) -> Result<Self, Mistake> {
        let real = |key| object.real(key).map(Option::unwrap_or_default);
        let position = [real("x")? + frame.offset[0], real("y")? + frame.offset[1]];
        let (sine, cosine) = real("rotation")?.to_radians().sin_cos();
        let turn = |[x, y]: [f64; 2]| [x * cosine - y * sine, x * sine + y * cosine];
        let metres = |[x, y]: [f64; 2], origin: Cell| {
            let [x, z] =
                [x / frame.tile_size[0] - f64::from(origin.x), y / frame.tile_size[1] - f64::from(origin.z)];
            let point = Point::from_metres(x, z);
            Area::Point(point).is_valid().then_some(point).ok_or_else(|| {
                object
                    .element
                    .place
                    .mistake("it reaches far outside the map", "move it onto the map, or shrink it")
            })
        };
        let place = |local| {
            let [x, y] = turn(local);
            metres([position[0] + x, position[1] + y], frame.origin)
        };
        let place_all = |locals: Vec<[f64; 2]>| locals.into_iter().map(place).collect::<Result<Vec<_>, _>>();

        if let Some(points) = points(object, "polyline", Landmarks::ROUTE_POINTS_MAX)? {
            return place_all(points).map(Self::Line);
        }
        if let Some(corners) = points(object, "polygon", Area::CORNERS_MAX)? {
            return Ok(Self::Area(Area::Polygon(place_all(corners)?)));
        }
        let Some(Extent { middle, half_sides: [across, down] }) = extent(object, frame)? else {
            return Ok(Self::Area(Area::Point(place([0.0; 2])?)));
        };
        if object.child("ellipse").is_some() {
            let step = |local| metres(turn(local), Cell { x: 0, z: 0 });
            let half_axes = [step([across, 0.0])?, step([0.0, down])?];
            return Ok(Self::Area(Area::Ellipse { centre: place(middle)?, half_axes }));
        }
        let corners = [[-across, -down], [across, -down], [across, down], [-across, down]];
        let corners = place_all(corners.map(|[x, y]| [middle[0] + x, middle[1] + y]).into())?;
        let polygon = Area::Polygon(corners);
        let [min, max] = polygon.bounds();
        Ok(Self::Area(if real("rotation")? % 90.0 == 0.0 { Area::Rectangle { min, max } } else { polygon }))
    }

    /// The cells of `grid` that a line passes through, or whose centres are in an area. An area too small to
    /// hold a centre has the cell that it lies in. `None` if finding them would take more than `work_left`.
    pub fn cells(&self, grid: &Grid, work_left: &mut u64) -> Option<Vec<Cell>> {
        let mut spend = |work: u64| work_left.checked_sub(work).map(|left| *work_left = left);
        let mut cells = Vec::new();
        match self {
            Self::Line(points) => {
                for (from, to) in points.iter().zip(points.iter().skip(1)) {
                    let samples = from.distance_squared(*to).isqrt() / i64::from(Length::METRE.0 / 2) + 1;
                    spend(samples as u64 * 8)?;
                    cells.extend((0..=samples).map(|sample| {
                        let between = |from: Length, to: Length| {
                            from + Length((i64::from((to - from).0) * sample / samples) as i32)
                        };
                        Cell::containing(Point { x: between(from.x, to.x), z: between(from.z, to.z) })
                    }));
                }
            }
            Self::Area(area) => {
                let [min, max] = area.bounds().map(Cell::containing);
                let columns = min.x.max(0)..(max.x + 1).min(grid.width() as i32);
                let rows = min.z.max(0)..(max.z + 1).min(grid.height() as i32);
                let sides = if let Area::Polygon(corners) = area { corners.len() } else { 1 };
                spend(columns.len() as u64 * rows.len() as u64 * sides as u64)?;
                let around = rows.flat_map(|z| columns.clone().map(move |x| Cell { x, z }));
                cells.extend(around.filter(|cell| area.contains(cell.centre())));
                if cells.is_empty() && area.is_valid() {
                    cells.push(Cell::containing(area.pick(0)));
                }
            }
        }
        cells.retain(|cell| grid.contains(cell.centre()));
        Some(cells)
    }
}

/// A rectangle, ellipse or tile before it is turned, in pixels from its position.
struct Extent {
    middle: [f64; 2],
    half_sides: [f64; 2],
}

/// A point has none.
fn extent(object: &Object, frame: &Frame) -> Result<Option<Extent>, Mistake> {
    let (natural, anchor) = object.tile.as_ref().map(|tile| (tile.size, tile.anchor)).unwrap_or_default();
    let size = [object.real("width")?.unwrap_or(natural[0]), object.real("height")?.unwrap_or(natural[1])];
    if size == [0.0; 2] || object.child("point").is_some() {
        return Ok(None);
    }
    // A barrier thinner than a cell could pass between the centres of cells and stop nothing.
    let least =
        if matches!(object.tags.role, Some(Role::Wall | Role::Door)) { frame.tile_size } else { [0.0; 2] };
    let middle = [0, 1].map(|axis| size[axis] * (0.5 - anchor[axis]));
    Ok(Some(Extent { middle, half_sides: [0, 1].map(|axis| size[axis].abs().max(least[axis]) / 2.0) }))
}

fn points(object: &Object, kind: &str, count_max: usize) -> Result<Option<Vec<[f64; 2]>>, Mistake> {
    let Some(element) = object.child(kind) else { return Ok(None) };
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= 1e8);
    let pair = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let pairs = element.text_of("points").unwrap_or_default().split_whitespace().take(count_max + 1);
    match pairs.map(pair).collect::<Option<Vec<_>>>() {
        Some(points) if (2..=count_max).contains(&points.len()) => Ok(Some(points)),
        Some(_) => Err(element
            .place
            .mistake(format!("a {kind} has 2 to {count_max} points"), "redraw it, or split it")),
        None => Err(element.place.mistake("its points cannot be read", SAVE_AGAIN)),
    }
}
