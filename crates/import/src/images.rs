//! Finding each material's images, and naming their textures.

use crate::finder::{Finder, Wanted};
use crate::parsed::{Image, Look, Warnings};
use madang_model::*;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Beside the `.mesh`. Models in one folder share it, and so share a texture that they all use.
const FOLDER: &str = "textures";
/// As 32 images of 4,096 a side, or 2.7 GiB of textures.
const TEXELS_MAX: usize = 1 << 29;
const STEM_CHARACTERS_MAX: usize = 40;

/// The materials, with each map's path filled in.
///
/// `keep` is given each texture's path, role and image once, on any thread. If it fails, or the image is not found,
/// that is a warning, and the path says that the image is missing.
pub(crate) fn resolve(
    looks: Vec<Look>,
    images: &[Image],
    finder: &Finder,
    warnings: &mut Warnings,
    keep: impl Fn(&str, Role, &[u8]) -> Result<(), Problem> + Sync,
) -> Result<Vec<Material>, Problem> {
    let texels = AtomicUsize::new(0);
    let uses =
        |look: &Look| Slot::ALL.map(|slot| Some((look.images[slot as usize]?, look.material.role(slot))));
    let wanted: BTreeMap<_, ()> = looks.iter().flat_map(uses).flatten().map(|used| (used, ())).collect();
    let cook = |(&(image, role), _): (&(usize, Role), _)| {
        let Image { paths, bytes } = &images[image];
        let fetched = bytes.is_empty().then(|| finder.fetch(Wanted::Image(paths.clone()))).transpose();
        let name = paths.first().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or("image");
        let kept = fetched.and_then(|fetched| {
            let bytes = fetched.as_ref().unwrap_or(bytes);
            let own = Texture::measure(bytes).min((Texture::SIDE_MAX as usize).pow(2));
            require!(texels.fetch_add(own, Ordering::Relaxed) + own <= TEXELS_MAX, "is one too many");
            let path = path_of(name, role, bytes);
            keep(&path, role, bytes).map(|()| path).map_err(|problem| Problem(format!("`{name}`: {problem}")))
        });
        ((image, role), kept.map_err(|problem| (format!("{}{name}", Asset::MISSING), problem)))
    };
    let paths: BTreeMap<_, _> = wanted.par_iter().map(cook).collect();
    require!(
        texels.into_inner() <= TEXELS_MAX,
        "its images have more than {TEXELS_MAX} texels in all; make them smaller, or split it"
    );

    let finish = |mut look: Look| {
        for (slot, used) in Slot::ALL.into_iter().zip(uses(&look)) {
            *look.material.map_mut(slot) = match used.map(|used| &paths[&used]) {
                None => String::new(),
                Some(Ok(path)) => path.clone(),
                Some(Err((path, problem))) => {
                    warnings.add(format!("the image {problem}"));
                    path.clone()
                }
            };
        }
        look.material
    };
    Ok(looks.into_iter().map(finish).collect())
}

/// Named after what it is made from, so two images of one name never meet.
fn path_of(name: &str, role: Role, image: &[u8]) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).chars().take(STEM_CHARACTERS_MAX);
    let stem: String = stem.map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect();
    let hash = xxh3_64_with_seed(image, u64::from(crate::stamp::COOKER) << 8 | role as u64);
    format!("{FOLDER}/{stem}-{:012x}.{}", hash >> 16, Texture::EXTENSION)
}
