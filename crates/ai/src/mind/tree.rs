//! Going through a tree: what all tasks have in common, and those that hold others.
//!
//! A thought starts at the root. A task that goes on leaves a frame, and takes it up again if the next thought comes by.
//! So breaking a task off takes nothing: its frame is just not taken up.

use super::reading::Scope;
use super::{Thinking, Value};
use crate::Surroundings;
use madang_rules::task::{Best, Steps, Task, TaskId, Tasks, Work};
use madang_rules::*;
use madang_sim::Pace;
use smallvec::SmallVec;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Running,
    Done,
    Failed,
}

impl From<bool> for Status {
    fn from(succeeds: bool) -> Self {
        if succeeds { Self::Done } else { Self::Failed }
    }
}

/// A task that goes on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    task: TaskId,
    since: Tick,
    /// When its `for` is over.
    limit: Tick,
    progress: Progress,
}

/// How far a task's work has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    /// It has nothing to remember, or not yet.
    None,
    Step {
        index: u16,
        round: u16,
    },
    Chosen(TaskId),
    Waiting {
        until: Tick,
    },
    Bound(Point),
    /// A skill that goes off then, unless it is interrupted.
    Pressed {
        lands: Tick,
    },
    /// It makes for a corner of a route, counted on through all of its rounds.
    Patrolling {
        route: u16,
        corner: u32,
    },
    /// The last cell that it has settled on, and the way that it enters that.
    Prowling {
        cell: Point,
        came: Option<Heading>,
    },
    Steering,
}

impl Progress {
    pub fn bound(self) -> Option<Point> {
        if let Self::Bound(place) = self { Some(place) } else { None }
    }
}

impl<S: Surroundings> Thinking<'_, S> {
    fn run(&mut self, id: TaskId) -> Status {
        self.run_begun(id, false)
    }

    /// If it `has_begun` as a phase, its `when` is not asked again.
    fn run_begun(&mut self, id: TaskId, has_begun: bool) -> Status {
        let task = self.rules.task(id);
        let paused =
            self.paused.iter().position(|frame| frame.task == id).map(|at| self.paused.swap_remove(at));
        let mut frame = paused.unwrap_or(Frame {
            task: id,
            since: self.now,
            limit: Tick::NEVER,
            progress: Progress::None,
        });
        self.within(Scope { since: frame.since, ..self.scope }, |thinking| {
            let starts = paused.is_some()
                || !thinking.is_resting(id, task) && (has_begun || thinking.holds(task, "when", &task.when));
            if !(starts && thinking.holds(task, "if", &task.r#if)) {
                return Status::Failed;
            }
            if let Some(span) = task.r#for.as_ref().filter(|_| paused.is_none()) {
                frame.limit = thinking.now + thinking.ticks(span);
            }
            let status = thinking.attempt(task, &mut frame);
            if task.once || !task.cooldown.is_zero() {
                thinking.rest(task, &frame, status);
            }
            status
        })
    }

    /// Starts the task's rest anew. A cast has run once it is pressed, and has not if it is interrupted.
    fn rest(&mut self, task: &Task, frame: &Frame, status: Status) {
        let (is_cast, is_pressed) =
            (matches!(task.work, Work::Cast(_)), matches!(frame.progress, Progress::Pressed { .. }));
        let until = match status {
            Status::Failed if is_pressed => self.now,
            Status::Failed => return,
            Status::Running if is_cast && !is_pressed => return,
            _ if task.once => Tick::NEVER,
            _ => self.now + self.ticks(&task.cooldown),
        };
        self.mind.agenda.rests.retain(|&(other, until)| other != frame.task && until > self.now);
        self.mind.agenda.rests.push((frame.task, until));
    }

    fn is_resting(&mut self, id: TaskId, task: &Task) -> bool {
        let rests = self.mind.agenda.rests.iter().any(|&(other, until)| other == id && until > self.now);
        rests
            .then(|| {
                self.give_reason(task, || if task.once { "has run once" } else { "is cooling down" }.into())
            })
            .is_some()
    }

    /// Does the task's work, and takes back what it asked for if it fails.
    fn attempt(&mut self, task: &Task, frame: &mut Frame) -> Status {
        let (frames, doing, asked) = (
            self.mind.agenda.frames.len(),
            self.mind.agenda.doing.len(),
            (self.course, self.press, self.mind.legs.goal),
        );
        self.mind.agenda.doing.push(frame.task);
        if let Some(pace) = &task.pace {
            self.scope.pace = Pace::nearest(self.number(pace).as_f64() as f32);
        }
        let is_over =
            self.now >= frame.limit || task.until.is_some() && self.holds(task, "until", &task.until);
        let status =
            if is_over { Status::Done } else { self.work(&task.work, frame).unwrap_or(Status::Failed) };
        match status {
            Status::Running => self.mind.agenda.frames.push(*frame),
            Status::Done => self.mind.agenda.frames.truncate(frames),
            Status::Failed => {
                self.mind.agenda.frames.truncate(frames);
                self.mind.agenda.doing.truncate(doing);
                (self.course, self.press, self.mind.legs.goal) = asked;
                self.explain_failure(task);
            }
        }
        status
    }

    /// `None` is a failure too, for want of a party or a place.
    fn work(&mut self, work: &Work, Frame { task: id, progress, .. }: &mut Frame) -> Option<Status> {
        match work {
            Work::First(work) => Some(self.first(work.first)),
            Work::Use(work) => Some(self.first(self.rules.behaviours[work.r#use].tree)),
            Work::Steps(work) => Some(self.steps(work, progress)),
            Work::Best(work) => self.best(work, progress),
            Work::Together(work) => {
                let mut tasks = work.together.ids();
                let status = self.run(tasks.next()?);
                (status != Status::Failed).then(|| tasks.for_each(|id| _ = self.run(id))).map(|()| status)
            }
            Work::Phases(work) => self.phases(work.phases, *id),

            Work::Go(work) => self.go(work, progress),
            Work::Chase(work) => self.chase(work),
            Work::KeepAway(work) => self.keep_away(work, progress),
            Work::Flee(work) => self.flee(work, progress),
            Work::Hide(work) => self.hide(work, progress),
            Work::Patrol(work) => self.patrol(work, progress),
            Work::Explore(work) => self.explore(work, progress),
            Work::Prowl(work) => self.prowl(work, progress),
            Work::Formation(_) => self.keep_station(),
            Work::Steer(work) => self.steer(work, progress),
            Work::Face(work) => self.face(work),
            Work::Wait(work) => self.wait(work, progress),
            Work::Reset(_) => Some(self.reset()),

            Work::Attack(work) => self.attack(work),
            Work::Cast(work) => self.cast(work, progress),
            Work::Call(work) => self.call(work),
            Work::Find(work) => self.find(work),
            Work::Check(work) => Some(self.number(&work.check).holds().into()),
            Work::Set(work) => {
                let number = self.number(&work.to);
                self.remember(work.set, Some(Value::Number(number)));
                Some(Status::Done)
            }
            Work::Mark(work) => {
                let place = self.location(&work.at)?;
                self.remember(work.mark, Some(Value::Place(place)));
                Some(Status::Done)
            }
        }
    }

    pub(super) fn first(&mut self, tasks: Tasks) -> Status {
        tasks.ids().map(|id| self.run(id)).find(|&status| status != Status::Failed).unwrap_or(Status::Failed)
    }

    fn steps(&mut self, work: &Steps, progress: &mut Progress) -> Status {
        let (first, round) =
            if let Progress::Step { index, round } = *progress { (index, round) } else { (0, 0) };
        for (index, id) in (0..).zip(work.steps.ids()).skip(first.into()) {
            *progress = Progress::Step { index, round };
            match self.run(id) {
                Status::Done => {}
                status => return status,
            }
        }
        // The next round waits for the next thought, so that steps which take no time cannot spin.
        *progress = Progress::Step { index: 0, round: round + 1 };
        if i64::from(round) + 1 >= self.number(&work.times).floor() { Status::Done } else { Status::Running }
    }

    fn best(&mut self, work: &Best, progress: &mut Progress) -> Option<Status> {
        if let Progress::Chosen(chosen) = *progress
            && work.commit
        {
            return Some(self.run(chosen));
        }
        let mut order = SmallVec::<[_; 8]>::new();
        for id in work.best.ids() {
            let score = self.score(self.rules.task(id));
            let lead =
                if *progress == Progress::Chosen(id) { self.number(&work.margin) } else { Fixed::ZERO };
            order.extend((score > Fixed::ZERO).then_some((Reverse(score + lead), id.0)));
        }
        order.sort_unstable();
        order.into_iter().find_map(|(_, id)| {
            *progress = Progress::Chosen(TaskId(id));
            Some(self.run(TaskId(id))).filter(|&status| status != Status::Failed)
        })
    }

    fn phases(&mut self, tasks: Tasks, own: TaskId) -> Option<Status> {
        let reached =
            self.mind.fight.phases.iter().find(|&&(id, _)| id == own).map_or(0, |&(_, reached)| reached);
        let next = tasks.ids().nth(reached + 1).map(|id| self.rules.task(id));
        let moves_on = next.is_some_and(|next| self.holds(next, "when", &next.when));
        if moves_on {
            self.mind.fight.phases.retain(|&(id, _)| id != own);
            self.mind.fight.phases.push((own, reached + 1));
        }
        let phase = reached + usize::from(moves_on);
        Some(self.run_begun(tasks.ids().nth(phase)?, phase > 0))
    }
}
