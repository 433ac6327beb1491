//! Numbers with a unit, such as `"5m/s"`, and their fixed-point values.

use crate::Diagnostic;
use crate::source::Source;
use madang_rules::{Length, TickRate, Ticks};
use std::ops::RangeInclusive;
use toml::{Spanned, Value};

/// Left as it was written, so that a bare number gets a better error than a type mismatch.
pub(crate) type Measure = Spanned<Value>;

/// The units of one kind of quantity, each with its size in the first.
type Units = &'static [(&'static str, f64)];

const LENGTH: Units = &[("m", 1.0), ("cm", 0.01)];
const SPEED: Units = &[("m/s", 1.0)];
const TIME: Units = &[("s", 1.0), ("ms", 0.001), ("min", 60.0)];

impl Source {
    pub fn length(&self, field: &Measure, range: RangeInclusive<Length>) -> Result<Length, Diagnostic> {
        let steps =
            self.steps(field, LENGTH, Length::METRE.0.into(), range.start().0.into()..=range.end().0.into());
        steps.map(|steps| Length(steps as i32))
    }

    /// As the distance covered in one tick.
    pub fn speed(
        &self,
        field: &Measure,
        rate: TickRate,
        range: RangeInclusive<Length>,
    ) -> Result<Length, Diagnostic> {
        let per_unit = f64::from(Length::METRE.0) / f64::from(rate.0);
        let steps = self.steps(field, SPEED, per_unit, range.start().0.into()..=range.end().0.into());
        steps.map(|steps| Length(steps as i32))
    }

    pub fn span(
        &self,
        field: &Measure,
        rate: TickRate,
        range: RangeInclusive<Ticks>,
    ) -> Result<Ticks, Diagnostic> {
        let steps = self.steps(field, TIME, rate.0.into(), range.start().0.into()..=range.end().0.into());
        steps.map(|steps| Ticks(steps as u32))
    }

    /// The nearest whole number of steps, of which `per_unit` make the first of `units`.
    fn steps(
        &self,
        field: &Measure,
        units: Units,
        per_unit: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Diagnostic> {
        let base = units[0].0;
        let value = field.get_ref().as_str().and_then(|text| parse(text, units)).ok_or_else(|| {
            let names: Vec<_> = units.iter().map(|(name, _)| *name).collect();
            let remedy =
                format!("write it in quotes, like \"1.5{base}\"; the units here are {}", names.join(", "));
            self.mistake(field.span(), "expected a number and its unit").remedy(remedy)
        })?;
        let steps = (value * per_unit).round();
        if value < 0.0 || !range.contains(&steps) {
            let [low, high] =
                [range.start(), range.end()].map(|steps| (steps / per_unit * 100.0).round() / 100.0);
            let remedy = format!("use \"{low}{base}\" to \"{high}{base}\"");
            return Err(self.mistake(field.span(), "this measure is out of range").remedy(remedy));
        }
        if steps == 0.0 && value > 0.0 {
            let remedy = format!("use \"0{base}\", or at least \"{:.3}{base}\"", 1.0 / per_unit);
            return Err(self.mistake(field.span(), "this is so small that it would be zero").remedy(remedy));
        }
        Ok(steps)
    }
}

fn parse(text: &str, units: Units) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, size) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    Some(number.trim().parse::<f64>().ok()? * size)
}
