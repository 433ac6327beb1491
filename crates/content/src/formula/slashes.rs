//! Ranks that are written as a tooltip shows them, which would be read as a division.

use super::cursor::Cursor;
use super::dimension::Dimension;
use crate::report::Mistake;

/// The mistake, if the number at `cursor` begins something like `40/60/80` or `8/7/6s`.
pub fn ranks_as_division(cursor: &Cursor<'_>) -> Option<Mistake> {
    if cursor.follows(&['/', '^']) || !cursor.rest().contains('/') {
        return None;
    }
    let (mut ahead, mut numbers, mut spot) = (cursor.clone(), Vec::new(), None);
    while numbers.is_empty() || ahead.eat("/") {
        let rest = ahead.rest();
        _ = ahead.eat("-") || ahead.eat("−");
        let Some(Ok((_, dimension))) = ahead.is_at_number().then(|| ahead.number()) else { break };
        numbers.push((rest[..rest.len() - ahead.rest().len()].trim_end(), dimension));
        spot = Some(ahead.since(cursor.at));
    }
    let (&(last, unit), earlier) = numbers.split_last()?;
    let fewest = if cursor.is_cell && !cursor.follows(&['*']) { 2 } else { 3 };
    // `10m / 2s` and `4s / 2` can only be divisions.
    let is_alike = earlier.iter().all(|&(_, own)| own == unit || own == Dimension::NONE);
    if numbers.len() < fewest || !is_alike {
        return None;
    }
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let suffix = last.rsplit(is_digit).next().unwrap_or_default().trim_start();
    let with_unit =
        |&(text, _): &(&str, _)| format!("{text}{}", if text.ends_with(is_digit) { suffix } else { "" });
    let list = numbers.iter().map(with_unit).collect::<Vec<_>>().join(", ");
    let remedy =
        format!("for a value at each rank, write `[{list}]`; to divide, put each number in round brackets");
    Some(Mistake::new(spot?, "this looks like ranks, but `/` divides", remedy))
}
