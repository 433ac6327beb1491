//! The files that a scene names.

use madang::import::Library;
use madang::model::{Asset, Error as FileError, Role, Shape, Texture};
use madang::nav::Cell;
use madang::render::{EffectFile, Error, Ground, GroundCell, ShowFile, Sources};
use madang_server::Output;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const WALL_METRES: f32 = 2.0;

/// A game's folder or, for a scene outside any game, the scene's own.
pub struct Folder {
    path: PathBuf,
    library: Library,
    /// The models whose warnings have been printed.
    reported: RefCell<BTreeSet<String>>,
}

impl Folder {
    pub fn around(scene: &Path) -> Result<Self, FileError> {
        let whole = scene.canonicalize().map_err(|error| FileError::new(scene, error))?;
        let game = whole.ancestors().find(|folder| folder.join("game.toml").is_file());
        Self::new(game.or(whole.parent()).unwrap_or(&whole))
    }

    fn new(path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), library: Library::open(path)?, reported: RefCell::default() })
    }

    /// The TOML files in and below one of its folders, in order.
    fn list(&self, folder: &str) -> Vec<PathBuf> {
        let (mut files, mut pending) = (Vec::new(), vec![self.path.join(folder)]);
        while let Some(folder) = pending.pop() {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            for entry in
                entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~', '#']))
            {
                match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    true => pending.push(entry.path()),
                    false => files.extend(
                        Some(entry.path())
                            .filter(|path| path.extension().is_some_and(|ending| ending == "toml")),
                    ),
                }
            }
        }
        files.sort();
        files
    }
}

impl Sources for Folder {
    fn model(&self, name: &str) -> Result<Asset, FileError> {
        let shape = Shape::ALL.into_iter().find(|shape| shape.name() == name && !self.library.has(name));
        let asset = shape.map_or_else(|| self.library.load(name), |shape| Ok(shape.model().into()))?;
        if self.reported.borrow_mut().insert(name.to_owned()) {
            asset.warnings.iter().for_each(|warning| Output::warn(format_args!("{name}: {warning}")));
        }
        Ok(asset)
    }

    fn effect(&self, name: &str) -> Result<EffectFile, Error> {
        let path = self.path.join("effects").join(name).with_added_extension("toml");
        match self.list("effects").contains(&path) {
            true => EffectFile::read(&path),
            false => Err(FileError::new(&path, "there is no such effect").into()),
        }
    }

    fn image(&self, path: &str, role: Role) -> Result<Texture, FileError> {
        Texture::read_within(&self.path, path, role)
    }

    fn ground(&self, path: &str) -> Result<Ground, Error> {
        let grid = madang::content::load_map(&self.path.join(path))
            .map_err(|mistakes| Error::Mistake(mistakes.to_string()))?
            .grid;
        let places =
            (0..grid.height() as i32).flat_map(|z| (0..grid.width() as i32).map(move |x| Cell { x, z }));
        let cells = places
            .map(|at| GroundCell { height: grid.height_at(at).as_metres(), is_wall: !grid.is_open(at) });
        Ok(Ground {
            width: grid.width(),
            cells: cells.collect(),
            step: grid.step().as_metres(),
            wall_height: WALL_METRES,
        })
    }
}

/// The first mistake in each of a game's effects or, if those have none, in each of its scenes.
pub fn mistakes(game: &Path) -> Vec<FileError> {
    let Ok(folder) = Folder::new(game) else { return Vec::new() };
    let check = |within, read: &dyn Fn(&Path) -> Result<(), Error>| {
        let place = |path: &Path, error| {
            if let Error::File(error) = error { error } else { FileError::new(path, error) }
        };
        folder.list(within).iter().filter_map(|path| Some(place(path, read(path).err()?))).collect::<Vec<_>>()
    };
    let in_effects = check("effects", &|path| EffectFile::read(path).map(drop));
    if in_effects.is_empty() {
        check("scenes", &|path| {
            ShowFile::read(path)?.verify(&folder).map(|warnings| warnings.iter().for_each(Output::warn))
        })
    } else {
        in_effects
    }
}
