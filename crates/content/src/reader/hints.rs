//! Keys that are no slips of spelling, but right somewhere else.

use super::variant::Chosen;
use crate::report::Mistake;
use crate::tree::Entry;
use madang_rules::State;
use madang_rules::reflect::Variant;
use madang_rules::urge::Drive;

/// The fields of a buff that are most often taken for actions.
const LASTING: [&str; 4] = ["slow", "states", "modifiers", "immune"];

/// What is wrong with an entry that no field of the `chosen` record took, if there is more to say than that.
pub(super) fn misplaced(entry: &Entry, chosen: &Chosen) -> Option<Mistake> {
    let (leads, key) = (chosen.leads(), &entry.key);
    let is_effect = leads.contains(&"buff") && leads.contains(&"missile");
    let is_task = leads.contains(&"chase");
    if let Some(first) = chosen.option.filter(|_| leads.iter().any(|lead| entry.is(lead))) {
        let holder = if is_effect {
            "an effect"
        } else if is_task {
            "a task"
        } else {
            "an item of this list"
        };
        let first = leads[first];
        let message = format!("there is one action to {holder}, and this has `{first}` and `{key}`");
        let list = format!("[{{ {first} = … }}, {{ {key} = … }}]");
        let remedy = if is_task {
            format!("write `together = {list}`, or `steps` for one after the other")
        } else {
            format!("make a list of two: `{list}`")
        };
        return Some(Mistake::new(entry.key_spot, message, remedy));
    }
    if is_task && Drive::default().options().iter().any(|urge| entry.is(urge.parts[0].name)) {
        let remedy = format!("write `steer = {{ {key} = … }}`");
        return Some(Mistake::new(entry.key_spot, format!("`{key}` is an urge, and not a task"), remedy));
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
