//! Keys that are no slips of spelling, but right somewhere else.

use super::variant::Chosen;
use crate::report::Mistake;
use crate::tree::Entry;
use madang_rules::State;

/// The fields of a buff that are most often taken for actions.
const LASTING: [&str; 4] = ["slow", "states", "modifiers", "immune"];

/// What is wrong with an entry that no field of the `chosen` record took, if there is more to say than that.
pub(super) fn misplaced(entry: &Entry, chosen: &Chosen) -> Option<Mistake> {
    let (leads, key) = (chosen.leads(), &entry.key);
    let is_effect = leads.contains(&"buff") && leads.contains(&"missile");
    if let Some(first) = chosen.option.filter(|_| leads.iter().any(|lead| entry.is(lead))) {
        let (first, holder) = (leads[first], if is_effect { "an effect" } else { "a step" });
        let message = format!("there is one action to {holder}, and this has `{first}` and `{key}`");
        let remedy = format!("make a list of two: `[{{ {first} = … }}, {{ {key} = … }}]`");
        return Some(Mistake::new(entry.key_spot, message, remedy));
    }
    let state = State::ALL.iter().find(|state| entry.is(state.word()));
    let field = state.map(|state| format!("states = \"{}\"", state.word()));
    let field =
        field.or_else(|| LASTING.iter().find(|field| entry.is(field)).map(|field| format!("{field} = …")));
    let remedy = format!(
        "write `{}` in buffs/NAME.toml, and give it with `{{ buff = \"NAME\", duration = \"1s\" }}`",
        field.filter(|_| is_effect)?
    );
    Some(Mistake::new(entry.key_spot, format!("`{key}` belongs to a buff, and not to an effect"), remedy))
}
