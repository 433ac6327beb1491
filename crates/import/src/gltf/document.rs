//! A glTF's JSON and its buffers.

use crate::budget::Budget;
use crate::finder::{Finder, Wanted};
use crate::parsed::Warnings;
use gltf::json::{self, Index, Root, Value};
use madang_model::{Problem, require};
use std::borrow::Cow;

/// Those that are read. Any other is a warning or, if the file requires it, an error.
const EXTENSIONS: [&str; 6] = [
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) struct Document<'a> {
    pub root: Root,
    pub budget: Budget,
    buffers: Vec<Cow<'a, [u8]>>,
}

/// What a URI stands for.
pub(super) enum Content {
    Embedded(Vec<u8>),
    /// The ways to read its path.
    File(Vec<String>),
}

impl<'a> Document<'a> {
    pub fn parse(
        bytes: &'a [u8],
        path: &str,
        finder: &Finder,
        warnings: &mut Warnings,
    ) -> Result<Self, Problem> {
        let (text, mut binary) =
            if bytes.starts_with(b"glTF") { split(bytes)? } else { (Cow::from(bytes), None) };
        let root = parse_json(&encoding_rs::UTF_8.decode(&text).0)?;
        require!(
            root.asset.version.starts_with('2'),
            "it is glTF {}; export it as glTF 2",
            root.asset.version
        );
        let is_lacking = |name: &&String| !EXTENSIONS.contains(&name.as_str());
        if let Some(name) = root.extensions_required.iter().find(is_lacking) {
            return Err(Problem(format!(
                "it requires the extension {name}, which Madang lacks; export it without"
            )));
        }
        for name in root.extensions_used.iter().filter(is_lacking) {
            warnings.add(format!("Madang lacks the extension {name}, and does without it"));
        }

        let (budget, mut buffers) = (Budget::new(bytes.len()), Vec::new());
        let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
        for buffer in &root.buffers {
            buffers.push(match buffer.uri.as_deref().map(content).transpose()? {
                None => binary.take().unwrap_or_default(),
                Some(Content::Embedded(bytes)) => bytes.into(),
                Some(Content::File(paths)) => {
                    let wanted =
                        Wanted::Companion(paths.iter().map(|path| format!("{folder}{path}")).collect());
                    let is_new = !finder.has_fetched(&wanted);
                    let bytes = finder.fetch(wanted)?;
                    budget.grant(if is_new { bytes.len() } else { 0 });
                    budget.spend::<u8>(bytes.len())?;
                    bytes.into()
                }
            });
        }
        Ok(Self { root, budget, buffers })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, Problem>
    where
        Root: json::root::Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
            Problem(format!("it refers to {kind} {index}, which it does not have"))
        })
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8], Problem> {
        let view = self.get(index)?;
        self.get(view.buffer)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = self.buffers[view.buffer.value()]
            .get(start..)
            .and_then(|rest| rest.get(..view.byte_length.0 as usize));
        bytes.ok_or_else(|| {
            Problem(format!(
                "buffer {} ends before its view {index} does; copy or export it again",
                view.buffer
            ))
        })
    }
}

pub(super) fn content(uri: &str) -> Result<Content, Problem> {
    let Some(data) = uri.strip_prefix("data:") else {
        let mut paths =
            vec![percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned(), uri.to_owned()];
        paths.dedup();
        return Ok(Content::File(paths));
    };
    let digits = data.split_once(',').map_or("", |(_, digits)| digits.trim_end_matches('='));
    let bytes = data_encoding::BASE64_NOPAD.decode(digits.as_bytes());
    bytes
        .map(Content::Embedded)
        .map_err(|error| Problem(format!("its embedded data is not base64 ({error})")))
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

/// A binary file's JSON and its buffer.
fn split(bytes: &[u8]) -> Result<Chunks<'_>, Problem> {
    require!(bytes.get(4) != Some(&1), "it is glTF 1; export it as glTF 2");
    let length = bytes.get(8..12).map_or(0, bytemuck::pod_read_unaligned::<u32>) as usize;
    require!(
        (12..=bytes.len()).contains(&length),
        "it is not as long as its header says; copy or export it again"
    );
    let glb = gltf::Glb::from_slice(&bytes[..length])
        .map_err(|error| Problem(format!("it is no sound binary glTF 2 ({error})")))?;
    Ok((glb.json, glb.bin))
}

fn parse_json(text: &str) -> Result<Root, Problem> {
    let text = text.trim_end_matches('\0');
    Root::from_str(text).or_else(|error| {
        let mut document: Value =
            serde_json::from_str(text).map_err(|error| Problem(format!("its JSON is damaged: {error}")))?;
        require!(!document["buffers"].is_object(), "it is glTF 1; export it as glTF 2");
        mend(&mut document);
        // Through text, since the crate keeps `extras` as text.
        Root::from_str(&document.to_string()).map_err(|_| Problem(format!("it is no sound glTF: {error}")))
    })
}

/// The format allows a scene without nodes and a channel that moves no node, and the crate's types do not.
fn mend(document: &mut Value) {
    fn items<'a>(document: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        document.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    for scene in items(document, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in
        items(document, "animations").filter_map(|animation| animation.get_mut("channels")?.as_array_mut())
    {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
}
