//! Filters and shapes, as in "enemies within 4 m of the caster".

use super::formula;
use super::scene::Scene;
use super::writer::Writer;
use madang_rules::{Filter, Formula, Life, Local, Number, Op, Reading, Relation, Select, Shape, Unary};

/// How a filter's units are spoken of.
#[derive(Clone, Copy)]
pub enum Counted {
    /// "Enemy".
    One,
    /// "Enemies".
    Many,
}

impl Writer<'_> {
    /// The filter's units, with `place` setting the noun among the words that say where they are.
    pub fn units(
        &self,
        scene: &Scene,
        filter: &Filter,
        counted: Counted,
        place: impl FnOnce(String) -> String,
    ) -> String {
        let Filter { select, kind, tagged, life, sight, once, r#where } = filter;
        let count = match counted {
            Counted::One => "single",
            Counted::Many => "several",
        };
        // "Other" and "own" come before all other words about the units.
        let is_plain = kind.is_empty() && tagged.is_empty() && *life == Life::Alive;
        let (noun, first) = match select {
            Relation::OtherAllies if !is_plain => ("relation-allies".into(), Some("units-other")),
            Relation::Others if !is_plain => ("relation-all".into(), Some("units-other")),
            Relation::Summons if !is_plain => ("units-summoned".into(), Some("units-own")),
            _ => (format!("relation-{}", select.word()), None),
        };
        let mut units = say!(self, noun, count = count);
        for sorts in [self.any_of(kind), self.any_of(tagged)].into_iter().filter(|sorts| !sorts.is_empty()) {
            units = say!(self, "units-of-sort", units = units, sorts = sorts);
        }
        units = match life {
            Life::Alive => units,
            Life::Dead => say!(self, "units-dead", units = units),
            Life::Any => say!(self, "units-living-or-dead", units = units),
        };
        if let Some(first) = first {
            units = say!(self, first, units = units);
        }
        let each = self.at_each(scene, scene.round);
        let notes = [
            r#where.as_ref().map(|formula| say!(self, "only-if", condition = self.condition(&each, formula))),
            once.then(|| say!(self, "once-each")),
            (!sight).then(|| say!(self, "through-walls")),
        ];
        self.noted(place(units), notes)
    }

    pub fn selection(&self, scene: &Scene, select: &Select) -> String {
        let is_single = select.count == Some(Formula::whole(1));
        self.units(scene, &select.filter, if is_single { Counted::One } else { Counted::Many }, |units| {
            let shape = self.shape(scene, &select.shape);
            let lowest =
                select.lowest.as_ref().map(|lowest| self.order(&self.at_each(scene, "unit"), lowest));
            let units = match &select.count {
                Some(count) => {
                    let order = if lowest.is_some() { "other" } else { "nearest" };
                    say!(
                        self,
                        "units-counted",
                        units = units,
                        count = self.number(scene, count),
                        order = order
                    )
                }
                None => units,
            };
            self.noted(say!(self, "units-in", units = units, shape = shape), [lowest])
        })
    }

    fn order(&self, scene: &Scene, lowest: &Formula<Number>) -> String {
        match &formula::ops(&lowest.0)[..] {
            [Op::Read(Reading::Local(Local::Random))] => say!(self, "order-random"),
            [highest @ .., Op::Unary(Unary::Negate)] => {
                say!(self, "order-highest", value = self.within(scene, &self.term(scene, highest), 1))
            }
            lowest => say!(self, "order-lowest", value = self.within(scene, &self.term(scene, lowest), 1)),
        }
    }

    /// Where a shape lies, as in "within 4 m of the caster".
    pub fn shape(&self, scene: &Scene, Shape { radius, inner, angle, length, width }: &Shape) -> String {
        let (place, way) = (&scene.here, &scene.way);
        if !length.is_zero() {
            let (length, width) = (self.number(scene, length), self.number(scene, width));
            return say!(self, "shape-line", length = length, width = width, place = place, way = way);
        }
        let mut radius = self.number(scene, radius);
        if !inner.is_zero() {
            radius = say!(self, "from-to", from = self.number(scene, inner), to = radius);
        }
        if *angle != Shape::default().angle {
            say!(
                self,
                "shape-cone",
                radius = radius,
                angle = self.number(scene, angle),
                place = place,
                way = way
            )
        } else {
            say!(
                self,
                if inner.is_zero() { "shape-circle" } else { "shape-ring" },
                radius = radius,
                place = place
            )
        }
    }
}
