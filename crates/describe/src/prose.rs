//! The English that schemas and the reference share.

use madang_rules::{Fixed, Measure, Quantity};

/// A doc comment with each paragraph on one line. `address` says where a rustdoc link to the type of some name
/// leads; a link that leads nowhere keeps only its text.
pub fn markdown(doc: &str, address: impl Fn(&str) -> Option<String>) -> String {
    let paragraphs = doc.split("\n\n").map(|lines| lines.split_whitespace().collect::<Vec<_>>().join(" "));
    let text = paragraphs.collect::<Vec<_>>().join("\n\n");
    let (mut done, mut rest) = (String::new(), text.trim());
    while let Some(at) = rest.find(['[', '`']) {
        done += &rest[..at];
        rest = &rest[at..];
        if let Some((label, target, after)) = link(rest) {
            let name = target.rsplit("::").next().unwrap_or(target);
            done += &match if target.contains(['/', '.', '#']) { Some(target.into()) } else { address(name) }
            {
                Some(address) => format!("[{label}]({address})"),
                None => label.to_owned(),
            };
            rest = after;
        } else {
            // Brackets within code, as in `[10, 20]`, are not links.
            let end = rest.strip_prefix('`').and_then(|code| code.find('`')).map_or(1, |length| length + 2);
            done += &rest[..end];
            rest = &rest[end..];
        }
    }
    done + rest
}

/// The label and target of the link that `text` begins with, and what follows it.
fn link(text: &str) -> Option<(&str, &str, &str)> {
    let (label, after) = text.strip_prefix('[')?.split_once(']')?;
    match after.strip_prefix('(') {
        Some(after) => after.split_once(')').map(|(target, after)| (label, target, after)),
        None => Some((label, label.strip_prefix('`')?.strip_suffix('`')?, after)),
    }
}

/// `text` with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A type's name as words: `DamageTypeDef` is "Damage type".
pub fn type_title(name: &str) -> String {
    let mut words = String::new();
    for letter in name.strip_suffix("Def").unwrap_or(name).chars() {
        words.extend(letter.is_uppercase().then_some(' '));
        words.extend(letter.to_lowercase());
    }
    capitalised(words.trim_start())
}

/// A number with its unit.
pub fn measured(number: Fixed, measure: Measure) -> String {
    match measure {
        Measure::Share => format!("{}%", number * Fixed::whole(100)),
        _ => format!("{number}{}", measure.unit()),
    }
}

/// What the manual calls a measure.
pub fn measure_word(measure: Measure) -> &'static str {
    match measure {
        Measure::Any => "number",
        Measure::Whole => "whole number",
        Measure::Share => "share",
        Measure::Truth => "condition",
        Measure::Length => "length",
        Measure::Time => "time",
        Measure::Speed => "speed",
        Measure::Angle => "angle",
        Measure::TurnRate => "turn rate",
        Measure::Place => "place",
    }
}

/// A quantity's measure and range, as in "length, 0m to 32m".
pub fn quantity(&Quantity { measure, min, max }: &Quantity) -> String {
    const DAY: i64 = 24 * 3600;
    let bound = |bound: Fixed| match (measure, bound.floor()) {
        (Measure::Time, seconds) if seconds.abs() > DAY && seconds % DAY == 0 => {
            format!("{} days", seconds / DAY)
        }
        (Measure::Any, 1_000_000_000) => "1 billion".to_owned(),
        _ => measured(bound, measure),
    };
    let word = measure_word(measure);
    if (min, max) == (Fixed::MIN, Fixed::MAX) || measure == Measure::Place {
        word.to_owned()
    } else {
        format!("{word}, {} to {}", bound(min), bound(max))
    }
}
