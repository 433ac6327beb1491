//! Writing one model's files.

use crate::stamp::Stamp;
use crate::{Job, material_file};
use madang_model::*;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

/// A model whose files are up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cooked {
    /// They already were.
    pub skipped: bool,
    /// What is missing or was left out. A model that is skipped has the same ones again.
    pub warnings: Vec<String>,
}

impl Job {
    /// Writes the `.mesh`, its material file and its textures, unless nothing that they are made from has changed.
    /// With `force`, it writes them anyway. Edits to the material file are kept either way.
    pub fn cook(&self, force: bool) -> Result<Cooked, Error> {
        let (mesh, materials_path) = (self.mesh.as_path(), Asset::materials_path(&self.mesh));
        let old_materials =
            match std::fs::read_to_string(&materials_path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                other => Some(other.map_err(|error| {
                    Error::new(&materials_path, format!("cannot read this file: {error}"))
                })?),
            };
        let opened = self.source.open()?;
        let tables =
            old_materials.as_ref().map(|text| Asset::parse_materials(&materials_path, text)).transpose()?;
        let has_tables = |model: Model| {
            model
                .materials()
                .iter()
                .all(|&name| tables.as_ref().is_some_and(|tables| tables.contains_key(model.name(name))))
        };
        if !force
            && tables.is_some()
            && let Some(stamp) = Stamp::current(mesh, &opened)
            && Model::read(mesh).is_ok_and(has_tables)
        {
            return Ok(Cooked { skipped: true, warnings: stamp.warnings });
        }
        opened.finder.forget();

        // For each texture, its length or why it could not be written.
        let textures = Mutex::new(BTreeMap::new());
        let mut asset = opened.build(|name, role, image| {
            let path = mesh.with_file_name(name);
            let written = match (!force).then(|| Texture::read(&path, role)) {
                Some(Ok(known)) => Ok(known.bytes().len()),
                _ => Texture::decode(image, role)
                    .map(|new| write(&path, new.bytes()).map(|()| new.bytes().len()))?,
            };
            textures.lock().unwrap().insert(name.to_owned(), written);
            Ok(())
        })?;
        let textures =
            textures.into_inner().unwrap().into_iter().map(|(name, length)| Ok((name, length? as u64)));
        let textures = textures.collect::<Result<_, Error>>()?;

        let names = asset.model.materials().iter().map(|&name| asset.model.name(name));
        let text = material_file::merge(
            &materials_path,
            old_materials.as_deref().unwrap_or(""),
            names.zip(&asset.materials),
            &mut asset.warnings,
        )?;
        if old_materials.as_ref() != Some(&text) {
            write(&materials_path, text.as_bytes())?;
        }
        write(mesh, asset.model.bytes())?;
        let stamp = Stamp::new(opened, asset.model.bytes(), textures, asset.warnings);
        write(&Stamp::path(mesh), &serde_json::to_vec(&stamp).expect("a stamp is plain data"))?;
        Ok(Cooked { skipped: false, warnings: stamp.warnings })
    }
}

/// Whoever reads the file meanwhile sees all of the old one or all of the new.
fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let attempt = || {
        std::fs::create_dir_all(&folder)?;
        // Made as any file is, since a temporary one could be read by its owner alone.
        let mut file = tempfile::Builder::new().make_in(&folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|error| Error::new(path, format!("cannot write this file: {error}")))
}
