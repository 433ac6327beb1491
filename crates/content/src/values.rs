//! Finding the values that nothing uses, which is how a misspelt one shows.

use crate::Heritage;
use crate::lexicon::is_name_part;
use crate::reader::Whole;
use crate::report::{Mistake, Report};
use crate::spelling;
use crate::tree::{Entry, Node};

/// The values that were unused where they are given. An heir may yet use them.
#[derive(Default)]
pub(crate) struct Spares(Vec<Option<Spare>>);

struct Spare {
    entry: Entry,
    remedy: String,
}

impl Spares {
    /// Takes note of a definition's `own` tree and of all that it comes to. `inherited` is what this returned
    /// for its parent.
    pub fn note(&mut self, own: &Node, whole: &Whole, inherited: &[usize]) -> Vec<usize> {
        let given = own.get(Heritage::VALUES.name).map_or(&[][..], Node::entries);
        if given.is_empty() && inherited.is_empty() {
            return Vec::new();
        }
        let used = used_values(whole);
        let is_used =
            |entry: &Entry| used.as_ref().is_none_or(|used| used.iter().any(|used| used.is(&entry.key)));
        let mut spare = Vec::new();
        for &index in inherited {
            self.0[index].take_if(|Spare { entry, .. }| is_used(entry));
            let is_replaced = |Spare { entry, .. }: &Spare| given.iter().any(|given| given.is(&entry.key));
            spare.extend(self.0[index].as_ref().is_some_and(|spare| !is_replaced(spare)).then_some(index));
        }
        for entry in given.iter().filter(|entry| !is_used(entry)) {
            let remedy =
                match spelling::nearest(&entry.key, used.iter().flatten().map(|used| used.key.as_str())) {
                    Some(near) => spelling::did_you_mean(near),
                    None => format!("remove it, or write `${}` where it belongs", entry.key),
                };
            spare.push(self.0.len());
            self.0.push(Some(Spare { entry: entry.clone(), remedy }));
        }
        spare
    }

    pub fn report(self, report: &mut Report) {
        for Spare { entry, remedy } in self.0.into_iter().flatten() {
            report.add(Mistake::new(
                entry.node.spot,
                format!("nothing uses the value `{}`", entry.key),
                remedy,
            ));
        }
    }
}

/// The values that its fields mention, and those that they do in turn. `None` if a mistake hides some.
fn used_values(whole: &Whole) -> Option<Vec<&Entry>> {
    let values = whole.values.as_ref().filter(|_| !whole.is_partial)?.entries();
    let fields = whole.tree.entries().iter().filter(|entry| !entry.is(Heritage::VALUES.name));
    let mut pending: Vec<&Node> = fields.map(|entry| &entry.node).collect();
    let (mut is_used, mut is_clear) = (vec![false; values.len()], true);
    while let Some(node) = pending.pop() {
        node.walk(&mut |inner| {
            is_clear &= !inner.is_broken();
            for after in inner.text().into_iter().flat_map(|text| text.split('$').skip(1)) {
                let name = after.trim_start().split(|c| !is_name_part(c)).next().unwrap_or_default();
                match values.iter().position(|value| value.is(name)) {
                    Some(index) if !std::mem::replace(&mut is_used[index], true) => {
                        pending.push(&values[index].node)
                    }
                    Some(_) => {}
                    // The reader reports that, and suggests the value that was meant.
                    None => {
                        is_clear &=
                            spelling::nearest(name, values.iter().map(|value| value.key.as_str())).is_none()
                    }
                }
            }
        });
    }
    is_clear
        .then(|| values.iter().zip(is_used).filter(|&(_, is_used)| is_used).map(|(value, _)| value).collect())
}
