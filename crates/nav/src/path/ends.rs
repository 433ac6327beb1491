//! From any two points to two spots of one island.

use super::class::Class;
use super::meter::{Meter, Paused};
use super::nearest::Nearest;
use super::spot::Spot;
use super::terrain::Terrain;
use super::way_out::WayOut;
use madang_rules::{Body, Length, Point};

#[derive(Default)]
pub struct Ends {
    /// If the body is in a closed door, the spots from `start` back to it.
    pub way_back: Vec<Spot>,
    pub start: Spot,
    pub goal: Spot,
    /// Where the body is to stop, within half a cell of `goal` on each axis.
    pub end: Point,
    pub reaches: bool,
}

/// The work of finding a path's [`Ends`].
#[derive(Default)]
pub struct Placing {
    stage: Stage,
    way_back: Vec<Spot>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Begin,
    LeaveDoor(WayOut),
    LeaveWall(Nearest),
    TryGoal(Spot),
    NearGoal(Spot, Nearest),
}

impl Placing {
    /// `None` if the body can stand nowhere, or is in a closed door that it has no room to leave.
    pub fn resume(
        &mut self,
        terrain: &Terrain,
        class: &Class,
        body: Body,
        [from, to]: [Point; 2],
        meter: &mut Meter,
    ) -> Result<Option<Ends>, Paused> {
        // A body covers at least as many lines of cells as its class. So where it fits, so does the nearest spot.
        let goal = class.spot_near(to);
        let wanted = class.regions.island_at(goal);
        let (start, goal, end, reaches) = loop {
            meter.check()?;
            self.stage = match &mut self.stage {
                Stage::Begin => {
                    meter.spend(40 + class.cells());
                    let start = class.spot_near(from);
                    let island = class.regions.island_at(start);
                    if (wanted.is_none() || island != wanted)
                        && terrain.grid.fits(from, body)
                        && terrain.is_in_closed_door(body, from)
                    {
                        Stage::LeaveDoor(WayOut::new(terrain, class, body, from, meter))
                    } else if island.is_none() {
                        Stage::LeaveWall(Nearest::default())
                    } else {
                        Stage::TryGoal(start)
                    }
                }
                Stage::LeaveDoor(way_out) => {
                    self.way_back = way_out.resume(terrain, class, wanted, meter)?;
                    let Some(&exit) = self.way_back.first() else { return Ok(None) };
                    Stage::TryGoal(exit)
                }
                Stage::LeaveWall(search) => {
                    let Some(near) = class.nearest(body, None, within_range(from), search, meter)? else {
                        return Ok(None);
                    };
                    Stage::TryGoal(class.spot_near(near))
                }
                &mut Stage::TryGoal(start) => {
                    if class.regions.island_at(start) == wanted && terrain.can_stand(body, to) {
                        break (start, goal, to, true);
                    }
                    Stage::NearGoal(start, Nearest::default())
                }
                Stage::NearGoal(start, search) => {
                    let (island, to) = (class.regions.island_at(*start), within_range(to));
                    let Some(near) = class.nearest(body, island, to, search, meter)? else { return Ok(None) };
                    // The body may get nearer still between two rows of spots.
                    let end = terrain.grid.slide(near, body, to - near, &terrain.doors).to;
                    break (*start, class.spot_near(end), end, false);
                }
            }
        };
        Ok(Some(Ends { way_back: std::mem::take(&mut self.way_back), start, goal, end, reaches }))
    }
}

/// Brings a point near enough to every map that the square of its distance does not overflow.
fn within_range(point: Point) -> Point {
    const FAR: Length = Length(1 << 30);
    Point { x: point.x.clamp(-FAR, FAR), z: point.z.clamp(-FAR, FAR) }
}
