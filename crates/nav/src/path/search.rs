//! One shortest route between two spots, found in steps that can be paused.

use super::class::Class;
use super::cone::Cone;
use super::corners::Scan;
use super::field::Field;
use super::meter::{Meter, Paused};
use super::spot::Spot;
use super::trace::Trace;

#[derive(Clone, Copy)]
enum Stage {
    TryDirect,
    LinkGoal,
    LinkStart,
    Climb,
    Meet,
    Trace,
    Done,
}

/// It serves one route after another, and keeps its memory and its fields between them.
pub struct Search {
    start: Spot,
    goal: Spot,
    stage: Stage,
    scan: Option<Scan>,
    cone: Cone,
    /// The most recently used first.
    fields: Vec<Field>,
    trace: Trace,
}

impl Search {
    pub fn new(fields: usize) -> Self {
        Self {
            start: Spot::default(),
            goal: Spot::default(),
            stage: Stage::Done,
            scan: None,
            cone: Cone::default(),
            fields: (0..fields).map(|_| Field::default()).collect(),
            trace: Trace::default(),
        }
    }

    pub fn make_room(&mut self, class: &Class) {
        self.cone.make_room(class.hierarchy.len());
        self.fields.iter_mut().for_each(|field| field.cone.make_room(class.hierarchy.len()));
    }

    pub fn drop_fields(&mut self) {
        self.fields.iter_mut().for_each(|field| field.key = None);
    }

    /// The two spots must be on one island.
    pub fn begin(&mut self, start: Spot, goal: Spot) {
        (self.start, self.goal, self.stage) = (start, goal, Stage::TryDirect);
        self.scan = None;
    }

    /// The route, both ends included. From each spot to the next, a straight line is clear, and so are diagonal
    /// steps followed by straight ones.
    pub fn resume(&mut self, class: &Class, meter: &mut Meter) -> Result<&[Spot], Paused> {
        let (start, goal) = (self.start, self.goal);
        loop {
            meter.check()?;
            self.stage = match self.stage {
                Stage::TryDirect if class.is_direct(start, goal, meter) => {
                    self.trace.route.clear();
                    self.trace.route.extend([start, start.bend_toward(goal), goal]);
                    Stage::Done
                }
                Stage::TryDirect => self.choose_field(class),
                Stage::LinkGoal => {
                    class.link(goal, &mut self.fields[0].cone, &mut self.scan, meter)?;
                    self.fields[0].key = Some((class.side, goal));
                    Stage::LinkStart
                }
                Stage::LinkStart => {
                    class.link(start, &mut self.cone, &mut self.scan, meter)?;
                    Stage::Climb
                }
                Stage::Climb => {
                    self.cone.climb(&class.hierarchy, meter)?;
                    self.fields[0].cone.climb(&class.hierarchy, meter)?;
                    self.fields[0].aim(&self.cone.labels);
                    Stage::Meet
                }
                Stage::Meet => {
                    self.trace.begin(self.fields[0].meet(class, &self.cone.labels, meter)?);
                    Stage::Trace
                }
                Stage::Trace => {
                    let halves = [&self.cone.labels, &self.fields[0].cone.labels];
                    self.trace.resume(&class.hierarchy, [start, goal], halves, meter)?;
                    Stage::Done
                }
                Stage::Done => return Ok(&self.trace.route),
            }
        }
    }

    /// Brings the goal's field to the front, or else the oldest, to be begun anew.
    fn choose_field(&mut self, class: &Class) -> Stage {
        if let Some(index) = self.fields.iter().position(|field| field.key == Some((class.side, self.goal))) {
            self.fields[..=index].rotate_right(1);
            return Stage::LinkStart;
        }
        self.fields.rotate_right(1);
        self.fields[0].key = None;
        Stage::LinkGoal
    }
}
