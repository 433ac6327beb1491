//! What an author has said about a layer, tile or object, by its name, class and custom properties.

use super::element::Element;
use super::mistake::{Mistake, Place, Report};
use madang_nav::{Curve, Landmarks};
use madang_rules::{Heading, Length};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// What a tile or object is for. One without a role is decoration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Wall,
    Height,
    Door,
    Spawn,
    Region,
    Route,
}

impl Role {
    pub fn from_word(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        match word.strip_suffix('s').unwrap_or(&word) {
            "wall" | "collision" | "collide" | "solid" | "blocked" | "obstacle" => Some(Self::Wall),
            "height" | "elevation" => Some(Self::Height),
            "door" => Some(Self::Door),
            "spawn" | "spawnpoint" => Some(Self::Spawn),
            "region" => Some(Self::Region),
            "route" => Some(Self::Route),
            _ => None,
        }
    }

    /// The last word decides, as in English: "outer walls" are walls, and "wall shadows" are not.
    fn from_phrase(phrase: &str) -> Option<Self> {
        let is_filler = |word: &str| {
            ["", "layer", "point", "points"].iter().any(|filler| word.eq_ignore_ascii_case(filler))
        };
        phrase
            .rsplit(|letter: char| !letter.is_alphabetic())
            .find(|word| !is_filler(word))
            .and_then(Self::from_word)
    }
}

/// Others belong to the game or to other tools, and are left alone.
const KEYS: [&str; 9] = ["name", "height", "step", "open", "team", "unit", "route", "facing", "curve"];

/// Kept as text until it is needed, so that decoration may use the same key for something else.
struct Property {
    value: String,
    place: Place,
}

#[derive(Clone, Default)]
pub struct Tags {
    pub role: Option<Role>,
    /// A bit for each role that a property has set to false.
    refused: u8,
    properties: BTreeMap<&'static str, Rc<Property>>,
}

impl Tags {
    /// By class and properties. A name is weaker, and is left to [`Self::or_by_name`].
    pub fn of(element: &Element, report: &mut Report) -> Self {
        let class = element.text_of("class").or(element.text_of("type"));
        let mut tags = Self { role: class.and_then(Role::from_phrase), ..Self::default() };
        for property in element.children_of("properties").flat_map(|list| &list.children) {
            report.keep(tags.add(property));
        }
        tags
    }

    fn add(&mut self, property: &Element) -> Result<(), Mistake> {
        let key = property.text_of("name").unwrap_or_default();
        let value = property.text_of("value").unwrap_or(property.text.trim());
        if value.is_empty() || property.text_of("type") == Some("object") && value == "0" {
            return Ok(());
        }
        let kept_as = match (Role::from_word(key), truth(value)) {
            (Some(Role::Height), _) => Some("height"),
            (Some(Role::Route), _) if value.parse::<u32>().is_ok() || truth(value).is_none() => Some("route"),
            (Some(role), Some(true)) => {
                self.role = Some(role);
                None
            }
            (Some(role), Some(false)) => {
                self.role = self.role.filter(|&own| own != role);
                self.refused |= 1 << role as u8;
                None
            }
            (Some(Role::Wall), None) => {
                return Err(property
                    .place
                    .mistake(format!("`{key}` cannot be `{value:.40}`"), TRUE_OR_FALSE));
            }
            (Some(role), None) => {
                self.role = Some(role);
                Some("name")
            }
            (None, _) => KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key)),
        };
        let kept = || Rc::new(Property { value: value.into(), place: property.place.clone() });
        self.properties.extend(kept_as.map(|key| (key, kept())));
        Ok(())
    }

    /// Takes a role from `name` if there is none yet.
    pub fn or_by_name(self, name: Option<&str>) -> Self {
        self.over(&Self { role: name.and_then(Role::from_phrase), ..Self::default() })
    }

    /// Takes from `outer` what these leave unsaid.
    pub fn over(mut self, outer: &Self) -> Self {
        self.role = self.role.or(outer.role.filter(|&role| self.refused & 1 << role as u8 == 0));
        self.refused |= outer.refused;
        for (key, property) in &outer.properties {
            self.properties.entry(key).or_insert_with(|| property.clone());
        }
        self
    }

    pub fn has(&self, key: &str) -> bool {
        self.properties.contains_key(key)
    }

    pub fn name(&self, key: &str) -> Result<Option<String>, Mistake> {
        self.properties.get(key).map(|property| short_name(&property.value, &property.place)).transpose()
    }

    pub fn is_open(&self) -> Result<bool, Mistake> {
        Ok(self.parse("open", truth, || TRUE_OR_FALSE.into())?.unwrap_or(false))
    }

    pub fn metres(&self, key: &str, range: RangeInclusive<Length>) -> Result<Option<f64>, Mistake> {
        let [low, high] = [range.start(), range.end()].map(|length| f64::from(length.as_metres()));
        let parse = |text: &str| {
            let (number, per_metre) = match text.strip_suffix("cm") {
                Some(number) => (number, 100.0),
                None => (text.strip_suffix('m').unwrap_or(text), 1.0),
            };
            Some(number.trim().parse::<f64>().ok()? / per_metre)
                .filter(|metres| (low..=high).contains(metres))
        };
        self.parse(key, parse, || format!("use metres from {low} to {high}, like 1.5 or \"1.5m\""))
    }

    pub fn facing(&self) -> Result<Option<Heading>, Mistake> {
        let parse = |text: &str| match text {
            "east" | "right" => Some(Heading::EAST),
            "south" | "down" => Some(Heading::SOUTH),
            "west" | "left" => Some(Heading::WEST),
            "north" | "up" => Some(Heading::NORTH),
            _ => text.parse().ok().filter(|degrees: &f64| degrees.is_finite()).map(heading),
        };
        self.parse("facing", parse, || "use north, east, south, west, or degrees clockwise from east".into())
    }

    pub fn curve(&self) -> Result<Curve, Mistake> {
        let parse = |text: &str| match text {
            "straight" => Some(Curve::Straight),
            "smooth" => Some(Curve::Smooth),
            "bezier" | "bézier" => Some(Curve::Bezier),
            _ => None,
        };
        let remedy = || {
            "use `smooth` to pass through its points, `bezier` to be drawn toward them, or `straight`".into()
        };
        Ok(self.parse("curve", parse, remedy)?.unwrap_or_default())
    }

    fn parse<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Option<T>,
        remedy: impl Fn() -> String,
    ) -> Result<Option<T>, Mistake> {
        let Some(Property { value, place }) = self.properties.get(key).map(Rc::as_ref) else {
            return Ok(None);
        };
        let parsed = Some(value)
            .filter(|value| value.len() <= VALUE_BYTES_MAX)
            .and_then(|value| parse(&value.to_ascii_lowercase()));
        parsed.map(Some).ok_or_else(|| place.mistake(format!("`{key}` cannot be `{value:.40}`"), remedy()))
    }
}

const TRUE_OR_FALSE: &str = "make it a bool property, or write true or false";
/// A layer's value is parsed again for everything on it, so a long one would be slow.
const VALUE_BYTES_MAX: usize = 64;

fn truth(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    is_among(["true", "yes", "1"]).then_some(true).or(is_among(["false", "no", "0"]).then_some(false))
}

pub fn heading(degrees: f64) -> Heading {
    Heading((degrees / 360.0 * 256.0).round().rem_euclid(256.0) as u8)
}

pub fn short_name(name: &str, place: &Place) -> Result<String, Mistake> {
    if name.len() > Landmarks::NAME_BYTES_MAX {
        return Err(
            place.mistake("this name is too long", format!("use up to {} bytes", Landmarks::NAME_BYTES_MAX))
        );
    }
    Ok(name.into())
}
