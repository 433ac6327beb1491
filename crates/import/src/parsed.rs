//! What a reader makes of a file, whatever its format.

use madang_model::{Draft, Material, Slot};
use rustc_hash::{FxHashMap, FxHashSet};

/// Node 0 is a root with no name.
#[derive(Default)]
pub(crate) struct Parsed {
    pub draft: Draft,
    /// One for each of the draft's materials.
    pub looks: Vec<Look>,
    pub images: Vec<Image>,
    pub warnings: Warnings,
    /// Those of the file's timeline, if it has one.
    pub frames_per_second: Option<f32>,
    /// By the file's own number, or `None` for what has no material.
    materials: FxHashMap<Option<usize>, u32>,
    material_names: Names,
    pub clip_names: Names,
}

/// A material whose maps are not yet found.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub material: Material,
    /// By [`Slot`], among the images.
    pub images: [Option<usize>; Slot::ALL.len()],
}

/// Whether a reader is to copy out the images that are embedded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Images {
    Wanted,
    Unwanted,
}

pub(crate) struct Image {
    /// Where it might be, the likeliest first. An embedded one has a name here.
    pub paths: Vec<String>,
    /// Empty unless it is embedded.
    pub bytes: Vec<u8>,
}

impl Parsed {
    /// The draft's number for the file's material `key`. On its first use, `read` gives its name and look.
    pub fn material(&mut self, key: Option<usize>, read: impl FnOnce(&mut Self) -> (String, Look)) -> u32 {
        if let Some(&known) = self.materials.get(&key) {
            return known;
        }
        let (name, mut look) = read(self);
        look.material.color.0 = look.material.color.0.min(glam::Vec3::ONE);
        let number = self.draft.add_material(&self.material_names.unique(&name, "material"));
        self.looks.push(look);
        self.materials.insert(key, number);
        number
    }
}

/// Names that tell things apart.
#[derive(Default)]
pub(crate) struct Names(FxHashMap<String, usize>);

impl Names {
    /// `name`, or `unnamed` if that is empty, with a number after it if it has been given out.
    pub fn unique(&mut self, name: &str, unnamed: &str) -> String {
        let name =
            if name.is_empty() { unnamed } else { &name[..name.floor_char_boundary(Draft::NAME_MAX / 2)] };
        let mut candidate = name.to_owned();
        while self.0.contains_key(&candidate) {
            candidate = format!(
                "{name} {}",
                self.0.entry(name.to_owned()).and_modify(|last| *last += 1).or_default()
            );
        }
        self.0.insert(candidate.clone(), 1);
        candidate
    }
}

/// Each is kept once, in the order of their coming.
#[derive(Default)]
pub(crate) struct Warnings {
    pub all: Vec<String>,
    known: FxHashSet<String>,
}

impl Warnings {
    pub fn add(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.known.insert(warning.clone()) {
            self.all.push(warning);
        }
    }
}

/// Any number as one from 0 to 1.
pub(crate) fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Any three numbers as a colour.
pub(crate) fn color(light: glam::Vec3) -> madang_model::Color {
    madang_model::Color(light.map(|part| if part > 0.0 { part.min(1e6) } else { 0.0 }))
}
