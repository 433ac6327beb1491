//! The definitions of one sort: their names, and what each inherits.

use crate::files::Draft;
use crate::lexicon::{self, Standing};
use crate::reader::{Reader, Whole};
use crate::report::{Mistake, Subject, Want};
use crate::tree::{Node, Value};
use crate::values::Spares;
use madang_rules::reflect::Part;
use madang_rules::{Namespace, record};

record! {
    /// What the file or row of any unit, skill, buff, behaviour or spawner may say beside its fields. It may also give `values`.
    pub struct Heritage {
        /// Another definition of the same sort, whose fields and values this one starts with. Tables merge key by
        /// key, `effects.1.speed` changes one item of a list, and `"none"` takes a field away.
        extends: Option<String>,
        /// It is only there to be extended. Its heirs are not abstract unless they say so.
        r#abstract: bool,
    }
}

impl Heritage {
    /// The key `values`. It is no field, since it is a table of any keys with anything under them.
    pub const VALUES: Part = Part {
        name: "values",
        doc: " Values for `$NAME`, which stands for a whole field or within a formula. Heirs can change them.\n",
        required: false,
        flat: false,
    };
    pub(crate) const EXTENDS: &str = Self::ABOUT.parts[0].name;
    const ABSTRACT: &str = Self::ABOUT.parts[1].name;
    pub(crate) const KEYS: [&str; 3] = [Self::EXTENDS, Self::ABSTRACT, Self::VALUES.name];
}

/// The most names that the message for a cycle lists.
const CYCLE_SHOWN: usize = 8;

/// A definition with all that it inherits.
#[derive(Clone)]
pub(crate) struct Merged {
    pub id: u16,
    pub parent: Option<u16>,
    /// Its place among the report's subjects.
    pub subject: usize,
    pub whole: Whole,
    /// The values that neither it nor its ancestors use.
    spare_values: Vec<usize>,
}

/// What a definition extends.
pub(crate) enum Parent<'a> {
    Nothing,
    Known(&'a Merged),
    /// It names one that cannot be had, and that has been reported.
    Lost,
}

/// Named definitions that have yet to inherit.
pub(crate) struct Drafts {
    namespace: Namespace,
    /// In the order of their names.
    drafts: Vec<(u16, Draft)>,
}

/// The definitions of one sort.
#[derive(Default)]
pub(crate) struct Catalog {
    /// Each after its parent, and otherwise in the order of their names.
    pub merged: Vec<Merged>,
    /// Into `merged`, by id.
    places: Vec<Option<usize>>,
}

impl Drafts {
    /// Gives each its id.
    pub fn declare(namespace: Namespace, mut all: Vec<Draft>, reader: &mut Reader) -> Self {
        all.sort_by(|one, other| lexicon::order(&one.name, &other.name));
        let mut drafts: Vec<(u16, Draft)> = Vec::with_capacity(all.len());
        for draft in all {
            if let Some((_, first)) =
                drafts.last().filter(|(_, first)| first.name.eq_ignore_ascii_case(&draft.name))
            {
                let message = format!("there are two {}s called `{}`", namespace.word(), draft.name);
                let mistake = Mistake::new(draft.name_spot, message, "rename or remove one");
                reader.report.add(mistake.see("the other is at", first.name_spot));
                reader.doubt(&draft.tree);
                continue;
            }
            let standing =
                if is_abstract(&draft.tree, reader) { Standing::Abstract } else { Standing::Defined };
            if let Ok(id) = reader.declare(namespace, &draft.name, standing, draft.name_spot) {
                drafts.push((id, draft));
            }
        }
        Self { namespace, drafts }
    }

    /// Merges each with its ancestors. It walks every link once, and without recursion.
    pub fn inherit(self, reader: &mut Reader) -> Catalog {
        let count = reader.lexicon.count(self.namespace);
        let mut catalog =
            Catalog { merged: Vec::with_capacity(self.drafts.len()), places: vec![None; count] };
        let order: Vec<u16> = self.drafts.iter().map(|&(id, _)| id).collect();
        let mut waiting: Vec<Option<Draft>> = std::iter::repeat_with(|| None).take(count).collect();
        self.drafts.into_iter().for_each(|(id, draft)| waiting[usize::from(id)] = Some(draft));
        let (mut spares, mut chain) = (Spares::default(), Vec::new());
        for first in order {
            let mut next = Some(first);
            while let Some((id, draft)) = next.and_then(|id| Some((id, waiting[usize::from(id)].take()?))) {
                let link = extends(self.namespace, &draft.tree, reader);
                next = link.flatten();
                chain.push((id, draft, link));
            }
            if let Some(start) = next.and_then(|next| chain.iter().position(|&(id, ..)| id == next)) {
                reader.report.add(cycle(chain[start..].iter().map(|(_, draft, _)| draft).collect()));
            }
            while let Some((id, draft, link)) = chain.pop() {
                let merged = Merged::new(id, draft, catalog.parent(link), &mut spares, reader);
                catalog.places[usize::from(id)] = Some(catalog.merged.len());
                catalog.merged.push(merged);
            }
        }
        spares.report(&mut reader.report);
        // Those are places in `spares`, which is gone.
        catalog.merged.iter_mut().for_each(|merged| merged.spare_values.clear());
        catalog
    }
}

impl Catalog {
    /// For what [`extends`] returned.
    pub fn parent(&self, link: Option<Option<u16>>) -> Parent<'_> {
        let Some(id) = link else { return Parent::Nothing };
        let place = id.and_then(|id| *self.places.get(usize::from(id))?);
        place.map_or(Parent::Lost, |place| Parent::Known(&self.merged[place]))
    }
}

impl Merged {
    pub fn new(id: u16, draft: Draft, parent: Parent<'_>, spares: &mut Spares, reader: &mut Reader) -> Self {
        let Draft { name, name_spot, extent, tree: own } = draft;
        let known = if let Parent::Known(known) = parent { Some(known) } else { None };
        let (tree, is_partial) = match parent {
            Parent::Nothing => (own.clone(), false),
            Parent::Known(Self { whole, .. }) if !whole.tree.is_broken() => match whole.tree.merge(&own) {
                Ok(tree) => (tree, whole.is_partial),
                Err(mistake) => {
                    reader.report.add(*mistake);
                    (own.clone(), true)
                }
            },
            Parent::Known(_) | Parent::Lost => (own.clone(), true),
        };
        let values = tree.get(Heritage::VALUES.name).cloned();
        let unreadable =
            values.as_ref().filter(|values| values.as_table().is_none_or(|table| table.under.is_some()));
        if let Some(values) =
            unreadable.filter(|values| matches!(values.value, Value::Scalar(..) | Value::List(_)))
        {
            reader.expected("a table, as in `{ name = value }`", values);
        }
        let whole = Whole { is_partial: is_partial || unreadable.is_some(), tree, values };
        let spare_values = spares.note(&own, &whole, known.map_or(&[], |parent| &parent.spare_values));
        let subject = reader.report.subjects.len();
        reader.report.subjects.push(Subject {
            name,
            name_spot,
            extent,
            parent: known.map(|parent| parent.subject),
        });
        Self { id, parent: known.map(|parent| parent.id), subject, whole, spare_values }
    }
}

fn is_abstract(tree: &Node, reader: &mut Reader) -> bool {
    tree.get(Heritage::ABSTRACT).filter(|node| !node.is_broken()).is_some_and(|node| {
        node.flag().unwrap_or_else(|| {
            reader.expected("`true` or `false`", node);
            false
        })
    })
}

/// `None` if it extends nothing, and `Some(None)` if what it names cannot be found.
pub(crate) fn extends(namespace: Namespace, tree: &Node, reader: &mut Reader) -> Option<Option<u16>> {
    let node = tree.get(Heritage::EXTENDS).filter(|node| !node.is_none())?;
    let found = node.text().and_then(|name| reader.lexicon.find(namespace, name));
    match node.text() {
        Some(name) if found.is_none() => {
            reader.report.add(Mistake::unknown_name(node.spot, Want::Name(namespace), name))
        }
        None if !node.is_broken() => _ = reader.expected("one name", node),
        _ => {}
    }
    Some(found.map(|(id, _)| id))
}

/// Each of `drafts` extends the next, and the last the first.
fn cycle(drafts: Vec<&Draft>) -> Mistake {
    let mut names: Vec<&str> = drafts.iter().take(CYCLE_SHOWN).map(|draft| draft.name.as_str()).collect();
    names.extend((drafts.len() > CYCLE_SHOWN).then_some("…").into_iter().chain([names[0]]));
    let spot = drafts[0].tree.get(Heritage::EXTENDS).map_or(drafts[0].name_spot, |node| node.spot);
    let message = format!("`{}` extends itself: {}", names[0], names.join(" → "));
    Mistake::new(spot, message, "remove one of these `extends`")
}
