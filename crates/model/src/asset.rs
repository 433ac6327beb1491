//! A model with all that it takes to draw it.

use crate::{Error, Material, Model, Role, Slot, Texture};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A model with its materials and their textures.
#[derive(Clone, Debug)]
pub struct Asset {
    /// The geometry and the clips.
    pub model: Model,
    /// One for each of the model's.
    pub materials: Vec<Material>,
    /// What the materials' maps name.
    pub textures: BTreeMap<(String, Role), Arc<Texture>>,
    /// What is missing or was left out.
    pub warnings: Vec<String>,
}

impl From<Model> for Asset {
    fn from(model: Model) -> Self {
        let materials = vec![Material::default(); model.materials().len()];
        Self { model, materials, textures: BTreeMap::new(), warnings: Vec::new() }
    }
}

impl Asset {
    /// The path that a material gives for an image that was not found.
    pub const MISSING: &str = "missing:";

    /// How the warning about such an image ends.
    pub const WAS_MISSING: &str = "this image was missing at import";

    /// The material file that belongs to a `.mesh`.
    pub fn materials_path(mesh: &Path) -> PathBuf {
        mesh.with_extension("materials.toml")
    }

    /// Reads a `.mesh`, the material file beside it, and the textures that that names. A texture that cannot be read
    /// is a warning and a placeholder.
    pub fn read(mesh: &Path) -> Result<Self, Error> {
        let (mut asset, path) = (Self::from(Model::read(mesh)?), Self::materials_path(mesh));
        let text = std::fs::read_to_string(&path).map_err(|error| {
            Error::new(&path, format!("cannot read the model's materials: {error}; import it again"))
        })?;
        let tables = Self::parse_materials(&path, &text)?;
        for (material, &name) in asset.materials.iter_mut().zip(asset.model.materials()) {
            let name = asset.model.name(name);
            match tables.get(name) {
                Some(table) => *material = table.clone(),
                None => asset.warnings.push(format!("{} has no material `{name}`", path.display())),
            }
        }
        let folder = mesh.parent().unwrap_or(Path::new(""));
        asset.load_textures(|map, role| Texture::read_within(folder, map, role));
        Ok(asset)
    }

    /// The materials in the `text` of the material file at `path`, by name.
    pub fn parse_materials(path: &Path, text: &str) -> Result<BTreeMap<String, Material>, Error> {
        let tables: BTreeMap<String, Material> =
            toml::from_str(text).map_err(|error| Error::new(path, error))?;
        for (name, material) in &tables {
            material.check().map_err(|problem| Error::new(path, format!("in `{name}`, {problem}")))?;
        }
        Ok(tables)
    }

    /// Gets each texture that a material names and that it lacks from `load`, or else a placeholder.
    pub fn load_textures(&mut self, load: impl Fn(&str, Role) -> Result<Texture, Error>) {
        for material in &self.materials {
            for (map, role) in
                Slot::ALL.iter().filter_map(|&slot| Some((material.map(slot)?, material.role(slot))))
            {
                self.textures.entry((map.to_owned(), role)).or_insert_with(|| {
                    let loaded = match map.strip_prefix(Self::MISSING) {
                        Some(name) => Err(Error::new(Path::new(name), Self::WAS_MISSING)),
                        None => load(map, role),
                    };
                    Arc::new(loaded.unwrap_or_else(|error| {
                        self.warnings.push(error.to_string());
                        Texture::placeholder(role)
                    }))
                });
            }
        }
    }

    /// The texture of one of a material's maps.
    pub fn texture(&self, material: &Material, slot: Slot) -> Option<&Arc<Texture>> {
        self.textures.get(&(material.map(slot)?.to_owned(), material.role(slot)))
    }
}
