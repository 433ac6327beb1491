//! A map from above, with a path on it.

use anyhow::{Context, Result};
use madang::nav::path::Planner;
use madang::nav::{Cell, Doors, Grid};
use madang::rules::{Body, Length, Point};
use std::path::Path;

type Colour = [u8; 3];

const WALL: Colour = [44, 48, 58];
const GROUND: Colour = [236, 233, 224];
const HIGH_GROUND: Colour = [170, 190, 150];
const CLIFF: Colour = [110, 84, 56];
const OPEN_DOOR: Colour = [120, 205, 190];
const CLOSED_DOOR: Colour = [150, 70, 170];
const EXACT: Colour = [40, 110, 230];
const SMOOTHED: Colour = [245, 130, 20];
const START: Colour = [20, 160, 60];
const GOAL: Colour = [220, 30, 40];

/// Pixels on the longer side, unless the map has more cells than that.
const SIDE: u32 = 1200;

pub struct Picture {
    width: u32,
    height: u32,
    /// Pixels to a cell.
    scale: u32,
    pixels: Vec<Colour>,
}

impl Picture {
    pub fn of_path(
        grid: &Grid,
        doors: &Doors,
        planner: &mut Planner,
        body: Body,
        [from, to]: [Point; 2],
    ) -> Self {
        let mut picture = Self::of_map(grid, doors);
        let smoothed = [vec![from], planner.find(body, from, to).points].concat();
        if let Some(exact) = planner.find_exact(body, from, smoothed[smoothed.len() - 1]) {
            picture.line(&exact.points, EXACT);
        }
        picture.line(&smoothed, SMOOTHED);
        smoothed.iter().for_each(|corner| picture.dot(corner.as_metres(), 3, SMOOTHED));
        picture.dot(from.as_metres(), 6, START);
        picture.dot(to.as_metres(), 6, GOAL);
        picture
    }

    fn of_map(grid: &Grid, doors: &Doors) -> Self {
        let scale = (SIDE / grid.width().max(grid.height())).clamp(1, 64);
        let (width, height) = (grid.width() * scale, grid.height() * scale);
        let cell_at = |x: u32, z: u32| Cell { x: (x / scale) as i32, z: (z / scale) as i32 };
        let pixels = || (0..height).flat_map(|z| (0..width).map(move |x| (x, z)));
        let heights = || pixels().map(|(x, z)| grid.height_at(cell_at(x, z)).0);
        let (lowest, highest) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
        let colour = |(x, z)| {
            let (cell, level) = (cell_at(x, z), grid.height_at(cell_at(x, z)));
            let is_cliff =
                |next| grid.is_open(next) && Length((grid.height_at(next) - level).0.abs()) > grid.step();
            let blend = |low: u8, high: u8| {
                (i32::from(low)
                    + (i32::from(high) - i32::from(low)) * (level.0 - lowest) / (highest - lowest).max(1))
                    as u8
            };
            match grid.door_at(cell) {
                Some(door) if doors.is_closed(door) => CLOSED_DOOR,
                Some(_) => OPEN_DOOR,
                None if !grid.is_open(cell) => WALL,
                None if is_cliff(cell_at(x + 2, z)) || is_cliff(cell_at(x, z + 2)) => CLIFF,
                None => std::array::from_fn(|channel| blend(GROUND[channel], HIGH_GROUND[channel])),
            }
        };
        Self { width, height, scale, pixels: pixels().map(colour).collect() }
    }

    fn line(&mut self, points: &[Point], colour: Colour) {
        for [from, to] in points.array_windows() {
            let ([x, z], [east, south]) = (from.as_metres(), (*to - *from).as_metres());
            // Two dots a pixel, so that rounding leaves no gap.
            let steps = (2.0 * east.hypot(south) * self.scale as f32).ceil().max(1.0);
            for part in (0..=steps as u32).map(|step| step as f32 / steps) {
                self.dot([x + east * part, z + south * part], 1, colour);
            }
        }
    }

    fn dot(&mut self, metres: [f32; 2], radius: i32, colour: Colour) {
        let [x, z] = metres.map(|metres| (metres * self.scale as f32).floor() as i32);
        for (east, south) in
            (-radius..=radius).flat_map(|south| (-radius..=radius).map(move |east| (east, south)))
        {
            let (x, z) = ((x + east) as u32, (z + south) as u32);
            if east * east + south * south <= radius * radius && x < self.width && z < self.height {
                self.pixels[(z * self.width + x) as usize] = colour;
            }
        }
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        std::fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
    }
}
