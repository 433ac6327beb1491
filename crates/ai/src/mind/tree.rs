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

/// How far a task has got. Each kind of work uses the fields that it needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    task: TaskId,
    since: Tick,
    /// This is the thought in which it starts.
    pub is_new: bool,
    /// When its `for` is over.
    limit: Tick,
    pub until: Tick,
    pub index: usize,
    pub round: usize,
    pub point: Option<Point>,
}

impl<S: Surroundings> Thinking<'_, S> {
    fn run(&mut self, id: TaskId) -> Status {
        self.run_begun(id, false)
    }

    /// If it `has_begun` as a phase, its `when` is not asked again.
    fn run_begun(&mut self, id: TaskId, has_begun: bool) -> Status {
        let (task, now) = (self.rules.task(id), self.now);
        let paused =
            self.paused.iter().position(|frame| frame.task == id).map(|at| self.paused.swap_remove(at));
        let new = Frame {
            task: id,
            since: now,
            is_new: true,
            limit: Tick::NEVER,
            until: now,
            index: 0,
            round: 0,
            point: None,
        };
        let mut frame = paused.map_or(new, |frame| Frame { is_new: false, ..frame });
        self.within(Scope { since: frame.since, ..self.scope }, |thinking| {
            let starts = !frame.is_new
                || !thinking.is_resting(id, task) && (has_begun || thinking.holds(task, "when", &task.when));
            if !(starts && thinking.holds(task, "if", &task.r#if)) {
                return Status::Failed;
            }
            let status = thinking.attempt(task, &mut frame);
            if status != Status::Failed && (task.once || !task.cooldown.is_zero()) {
                let until = if task.once { Tick::NEVER } else { now + thinking.ticks(&task.cooldown) };
                thinking.mind.rests.retain(|&(other, until)| other != id && until > now);
                thinking.mind.rests.push((id, until));
            }
            status
        })
    }

    fn is_resting(&mut self, id: TaskId, task: &Task) -> bool {
        let rests = self.mind.rests.iter().any(|&(other, until)| other == id && until > self.now);
        rests
            .then(|| {
                self.give_reason(task, || if task.once { "has run once" } else { "is cooling down" }.into())
            })
            .is_some()
    }

    /// Does the task's work, and takes back what it asked for if it fails.
    fn attempt(&mut self, task: &Task, frame: &mut Frame) -> Status {
        let (frames, doing, asked) =
            (self.mind.frames.len(), self.mind.doing.len(), (self.course, self.press, self.mind.goal));
        self.mind.doing.push(frame.task);
        if let Some(span) = task.r#for.as_ref().filter(|_| frame.is_new) {
            frame.limit = self.now + self.ticks(span);
        }
        if let Some(pace) = &task.pace {
            self.scope.pace = Pace::nearest(self.number(pace).as_f64() as f32);
        }
        let is_over =
            self.now >= frame.limit || task.until.is_some() && self.holds(task, "until", &task.until);
        let status =
            if is_over { Status::Done } else { self.work(&task.work, frame).unwrap_or(Status::Failed) };
        match status {
            Status::Running => self.mind.frames.push(*frame),
            Status::Done => self.mind.frames.truncate(frames),
            Status::Failed => {
                self.mind.frames.truncate(frames);
                self.mind.doing.truncate(doing);
                (self.course, self.press, self.mind.goal) = asked;
                self.explain_failure(task);
            }
        }
        status
    }

    /// `None` is a failure too, for want of a party or a place.
    fn work(&mut self, work: &Work, frame: &mut Frame) -> Option<Status> {
        match work {
            Work::First(work) => Some(self.first(work.first)),
            Work::Use(work) => Some(self.first(self.rules.behaviours[work.r#use].tree)),
            Work::Steps(work) => Some(self.steps(work, frame)),
            Work::Best(work) => self.best(work, frame),
            Work::Together(work) => {
                let mut tasks = work.together.ids();
                let status = self.run(tasks.next()?);
                (status != Status::Failed).then(|| tasks.for_each(|id| _ = self.run(id))).map(|()| status)
            }
            Work::Phases(work) => self.phases(work.phases, frame.task),

            Work::Go(work) => self.go(work, frame),
            Work::Chase(work) => self.chase(work),
            Work::KeepAway(work) => self.keep_away(work, frame),
            Work::Flee(work) => self.flee(work, frame),
            Work::Hide(work) => self.hide(work, frame),
            Work::Patrol(work) => self.patrol(work, frame),
            Work::Explore(work) => self.explore(work, frame),
            Work::Prowl(work) => self.prowl(work, frame),
            Work::Formation(_) => self.keep_station(),
            Work::Steer(work) => self.steer(work, frame),
            Work::Face(work) => self.face(work),
            Work::Wait(work) => self.wait(work, frame),
            Work::Reset(_) => Some(self.reset()),

            Work::Attack(work) => self.attack(work),
            Work::Cast(work) => self.cast(work, frame),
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

    fn steps(&mut self, work: &Steps, frame: &mut Frame) -> Status {
        for id in work.steps.ids().skip(frame.index) {
            match self.run(id) {
                Status::Done => frame.index += 1,
                status => return status,
            }
        }
        // The next round waits for the next thought, so that steps which take no time cannot spin.
        (frame.index, frame.round) = (0, frame.round + 1);
        if frame.round as i64 >= self.number(&work.times).floor() { Status::Done } else { Status::Running }
    }

    fn best(&mut self, work: &Best, frame: &mut Frame) -> Option<Status> {
        let chosen = work.best.ids().nth(frame.index).filter(|_| !frame.is_new);
        if let Some(chosen) = chosen.filter(|_| work.commit) {
            return Some(self.run(chosen));
        }
        let mut order = Vec::with_capacity(work.best.ids().len());
        for (index, id) in work.best.ids().enumerate() {
            let score = self.score(self.rules.task(id));
            let lead = if chosen == Some(id) { self.number(&work.margin) } else { Fixed::ZERO };
            order.extend((score > Fixed::ZERO).then_some((Reverse(score + lead), index, id.0)));
        }
        order.sort_unstable();
        order.into_iter().find_map(|(_, index, id)| {
            frame.index = index;
            Some(self.run(TaskId(id))).filter(|&status| status != Status::Failed)
        })
    }

    fn phases(&mut self, tasks: Tasks, own: TaskId) -> Option<Status> {
        let reached = self.mind.phases.iter().find(|&&(id, _)| id == own).map_or(0, |&(_, reached)| reached);
        let next = tasks.ids().nth(reached + 1).map(|id| self.rules.task(id));
        let moves_on = next.is_some_and(|next| self.holds(next, "when", &next.when));
        if moves_on {
            self.mind.phases.retain(|&(id, _)| id != own);
            self.mind.phases.push((own, reached + 1));
        }
        let phase = reached + usize::from(moves_on);
        Some(self.run_begun(tasks.ids().nth(phase)?, phase > 0))
    }
}
