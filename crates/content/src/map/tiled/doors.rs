//! Doors, put together from their tiles and objects.

use super::mistake::{Mistake, Place, Report};
use super::tags::Role;
use madang_nav::{Cell, Grid, GridError};
use std::collections::{BTreeMap, BTreeSet};

/// What is said of one tile or object of a door.
#[derive(Clone, PartialEq, Eq)]
pub struct Leaf {
    name: Option<String>,
    is_open: bool,
}

impl Leaf {
    pub fn new(name: Option<String>, is_open: bool) -> Self {
        // Two that are both just called "door" are not meant to be one.
        Self { name: name.filter(|name| Role::from_word(name).is_none()), is_open }
    }
}

struct Door {
    name: String,
    cells: BTreeSet<Cell>,
    is_open: bool,
    place: Place,
}

#[derive(Default)]
pub struct Doorways {
    doors: Vec<Door>,
    by_name: BTreeMap<String, usize>,
    cell_count: usize,
}

impl Doorways {
    /// All with one name make one door, which starts open if any of them does.
    pub fn add(&mut self, leaf: Leaf, cells: &[Cell], place: &Place) -> Result<(), Mistake> {
        let first =
            cells.first().ok_or_else(|| place.mistake("this door is off the map", "move it onto the map"))?;
        if self.cell_count + cells.len() > Grid::DOOR_CELLS_MAX {
            return Err(place.mistake(GridError::TooManyDoors.to_string(), FEWER));
        }
        let name = leaf.name.unwrap_or_else(|| format!("door_{}_{}", first.x, first.z));
        let index = *self.by_name.entry(name.clone()).or_insert(self.doors.len());
        if index == self.doors.len() {
            self.doors.push(Door { name, cells: BTreeSet::new(), is_open: false, place: place.clone() });
        }
        let door = &mut self.doors[index];
        door.is_open |= leaf.is_open;
        self.cell_count += cells.iter().filter(|&&cell| door.cells.insert(cell)).count();
        Ok(())
    }

    /// Like tiles that share a side make one door, even without a name.
    pub fn add_tiles(&mut self, mut tiles: BTreeMap<Cell, Leaf>, place: &Place) -> Result<(), Mistake> {
        while let Some((first, leaf)) = tiles.pop_first() {
            let (mut cells, mut next) = (vec![first], 0);
            while let Some(&Cell { x, z }) = cells.get(next) {
                next += 1;
                for beside in [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)].map(|(x, z)| Cell { x, z }) {
                    if tiles.get(&beside) == Some(&leaf) {
                        tiles.remove(&beside);
                        cells.push(beside);
                    }
                }
            }
            self.add(leaf, &cells, place)?;
        }
        Ok(())
    }

    /// Cuts the doors into `grid`, and returns their names.
    pub fn install(self, grid: &mut Grid, report: &mut Report) -> Vec<String> {
        let mut names = Vec::new();
        for Door { name, cells, is_open, place } in self.doors {
            match grid.add_door(&Vec::from_iter(cells), !is_open) {
                Ok(_) => names.push(name),
                Err(GridError::Door) => {
                    let message = format!("the door `{name}` overlaps another");
                    report.add(place.mistake(message, "move them apart, or give them one name"));
                }
                Err(error) => report.add(place.mistake(error.to_string(), FEWER)),
            }
        }
        names
    }
}

const FEWER: &str = "use fewer or smaller doors";
