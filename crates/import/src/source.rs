//! One source file, and the stages that it goes through.

use crate::finder::{self, Finder, Wanted};
use crate::parsed::{Images, Look, Parsed, Warnings};
use crate::settings::Settings;
use crate::{fbx, gltf, images, levels, mirrors};
use madang_model::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// A file to import, and the folders that paths inside it may reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// An FBX, glTF or OBJ, or a settings file that names a shape.
    pub path: PathBuf,
    /// A folder that holds it.
    pub root: PathBuf,
    /// Further folders, in which to look for what it names.
    pub search: Vec<PathBuf>,
}

/// A source's bytes and settings, and the way to what else it needs.
pub(crate) struct Opened<'a> {
    pub path: &'a Path,
    pub bytes: Vec<u8>,
    pub settings: Settings,
    pub finder: Finder,
}

impl Source {
    /// The endings of the files that can be imported, in any letter case.
    pub const EXTENSIONS: [&str; 4] = ["fbx", "gltf", "glb", "obj"];

    /// A file that may reach its own folder, and those of `search`.
    pub fn new(path: &Path, search: &[PathBuf]) -> Self {
        Self {
            path: path.to_owned(),
            root: path.parent().unwrap_or(path).to_owned(),
            search: search.to_vec(),
        }
    }

    /// The model as the file has it, with meshes that are triangulated, complete, welded and ordered. It has no levels
    /// of detail, and its settings and images are not read.
    pub fn geometry(&self) -> Result<Model, Error> {
        let finder = Finder::new(&self.path, &self.root, &self.search);
        let parsed = finder::read(&self.path)
            .and_then(|bytes| parse(&bytes, &file_name(&self.path), &finder, Images::Unwanted));
        parsed.and_then(|parsed| parsed.draft.finish()).map_err(|problem| problem.in_file(&self.path))
    }

    /// Imports it in memory, and writes nothing.
    pub fn load(&self) -> Result<Asset, Error> {
        let textures = Mutex::new(BTreeMap::new());
        let mut asset = self.open()?.build(|path, role, image| {
            let texture = Arc::new(Texture::decode(image, role)?);
            textures.lock().unwrap().insert((path.to_owned(), role), texture);
            Ok(())
        })?;
        // What is still lacking has had its warning.
        let warnings = std::mem::take(&mut asset.warnings);
        asset.textures = textures.into_inner().unwrap();
        asset.load_textures(|_, role| Ok(Texture::placeholder(role)));
        Ok(Asset { warnings, ..asset })
    }

    pub(crate) fn open(&self) -> Result<Opened<'_>, Error> {
        if let Some(absent) = self.search.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::new(absent, "there is no such folder to search"));
        }
        let path = self.path.as_path();
        let bytes = finder::read(path).map_err(|problem| problem.in_file(path))?;
        Ok(Opened {
            path,
            bytes,
            settings: Settings::beside(path)?,
            finder: Finder::new(path, &self.root, &self.search),
        })
    }
}

impl Opened<'_> {
    /// Goes through every stage. The asset has no textures: `keep` is given their images, as [`images::resolve`] tells.
    pub fn build(
        &self,
        keep: impl Fn(&str, Role, &[u8]) -> Result<(), Problem> + Sync,
    ) -> Result<Asset, Error> {
        let in_file = |problem: Problem| problem.in_file(self.path);
        let Parsed { draft, mut looks, mut images, mut warnings, mut frames_per_second, .. } =
            self.parse().map_err(in_file)?;
        let mut model = draft.finish().map_err(in_file)?;
        for file in &self.settings.fields.clips_from {
            let (with_clips, its_rate) = self
                .adopt_clips(&model, file.get_ref(), &mut warnings)
                .map_err(|problem| self.settings.mistake(file.span(), problem))?;
            (model, frames_per_second) = (with_clips, its_rate.or(frames_per_second));
        }
        let mut draft = self.settings.apply(&model, frames_per_second)?;
        self.settings.restyle(&model, &mut looks, &mut images)?;
        levels::add(&mut draft, &looks);
        let model = draft.finish().map_err(in_file)?;
        let materials =
            images::resolve(looks, &images, &self.finder, &mut warnings, keep).map_err(in_file)?;
        Ok(Asset { materials, warnings: warnings.all, ..model.into() })
    }

    fn parse(&self) -> Result<Parsed, Problem> {
        let name = file_name(self.path);
        match (self.settings.fields.shape, extension(&name) == "toml") {
            (None, false) => parse(&self.bytes, &name, &self.finder, Images::Wanted),
            (Some(shape), true) => {
                let mut parsed = Parsed::default();
                (parsed.draft, parsed.looks) = (shape.model().to_draft(), vec![Look::default()]);
                Ok(parsed)
            }
            (Some(_), false) => Err(Problem(
                "its settings name a `shape`, which is only for a file with no model beside it".into(),
            )),
            (None, true) => Err(Problem(
                "no model of this name lies beside these settings; rename one, or give a `shape`".into(),
            )),
        }
    }

    /// Also returns the frame rate of `file`.
    fn adopt_clips(
        &self,
        model: &Model,
        file: &str,
        warnings: &mut Warnings,
    ) -> Result<(Model, Option<f32>), Problem> {
        let file = &file.replace('\\', "/");
        let bytes = self.finder.fetch(Wanted::Exact(vec![file.to_owned()]))?;
        let in_file = |problem| Problem(format!("`{file}`: {problem}"));
        let parsed = parse(&bytes, file, &self.finder, Images::Unwanted).map_err(in_file)?;
        let plain = parsed.draft.finish().map_err(in_file)?;
        // The ranges and events that its own settings give come with its clips.
        let [own, shared] = Settings::paths(file.as_ref()).map(|path| path.to_string_lossy().into_owned());
        let text = self.finder.fetch(Wanted::Exact(vec![own, shared.clone()])).unwrap_or_default();
        let settings = Settings::parse(shared.into(), String::from_utf8_lossy(&text).into_owned());
        let source = settings.and_then(|settings| settings.lendable_clips(&plain, parsed.frames_per_second));
        let source = source.map_err(|error| Problem(error.to_string()))?.finish();

        let both =
            source.and_then(|source| with_clips_of(model, &source, Path::new(file))).map_err(in_file)?;
        for (index, clip) in both.clips().iter().enumerate().skip(model.clips().len()) {
            let name = both.name(clip.name);
            if both.clip(name) != Some(index) {
                warnings
                    .add(format!("`{file}` has a clip `{name}` too, and that name means the earlier one"));
            }
        }
        Ok((both, parsed.frames_per_second))
    }
}

/// `model` with the clips of `source`, which came from `file`. A file's only clip is named after the file.
pub fn with_clips_of(model: &Model, source: &Model, file: &Path) -> Result<Model, Problem> {
    model.with_clips_of(
        source,
        |name| if source.clips().len() == 1 { clip_name(file) } else { name.to_owned() },
    )
}

/// Exporters call a clip `Take 001` or `mixamo.com`, and artists call its file `walk.fbx` or `hero@walk.fbx`.
fn clip_name(file: &Path) -> String {
    let is_ending = |ending: &str| ending == Model::EXTENSION || Source::EXTENSIONS.contains(&ending);
    let mut stem = file_name(file);
    while is_ending(&extension(&stem)) {
        stem.truncate(stem.rfind('.').unwrap_or(0));
    }
    stem.rsplit('@').next().unwrap_or_default().to_owned()
}

/// `path` is the file's own, from the model's folder.
fn parse(bytes: &[u8], path: &str, finder: &Finder, images: Images) -> Result<Parsed, Problem> {
    require!(!bytes.is_empty(), "it is empty");
    require!(
        !bytes.starts_with(b"version https://git-lfs"),
        "it is only a pointer to a file; run `git lfs pull`"
    );
    let mut parsed = match extension(path).as_str() {
        "fbx" => fbx::read(bytes, images),
        "obj" => fbx::obj::read(bytes, path, finder),
        "gltf" | "glb" => gltf::read(bytes, path, finder, images),
        _ => {
            Err(Problem("this is no kind of file that can be imported; export it as FBX, glTF or OBJ".into()))
        }
    }?;
    let draft = &mut parsed.draft;
    mirrors::keep_winding(draft);
    if draft.parts.is_empty() && draft.clips.len() == 1 {
        draft.clips[0].name = draft.add_name(&clip_name(path.as_ref()));
    }
    // Settings find a part by its name.
    let stem = draft.add_name(&Path::new(path).file_stem().unwrap_or_default().to_string_lossy());
    for part in draft.parts.iter().filter(|part| part.node != 0) {
        let name = &mut draft.nodes[part.node as usize].name;
        *name = if name.count == 0 { stem } else { *name };
    }
    Ok(parsed)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_ascii_lowercase())
}
