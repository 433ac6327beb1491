//! Trees as wholes, with the behaviours that they use: whether they end, and whether their units can do as they say.

use super::Checker;
use crate::reader::{At, Reader};
use crate::report::Mistake;
use crate::tree::Spot;
use madang_rules::task::{Task, TaskId, Tasks, Work};
use madang_rules::*;

/// For each behaviour, the skills that its tree names, and where.
#[derive(Clone, Default)]
pub(crate) struct Repertoires(Vec<Vec<(SkillId, Spot)>>);

/// `written` has each behaviour with where its tree is written.
pub(crate) fn trees(behaviours: &[BehaviourDef], written: &[(BehaviourId, Spot)], reader: &mut Reader) {
    let forest = Forest { behaviours, tasks: &reader.tasks };
    let spot = |id: TaskId| reader.task_spots[id.0 as usize];
    reader.repertoires.0 = vec![Vec::new(); behaviours.len()];
    for &(behaviour, tree_spot) in written {
        let tasks = match forest.unfold(behaviour) {
            Ok(tasks) => tasks,
            Err(fault) => {
                reader.report.add(mistake(fault, tree_spot, spot));
                continue;
            }
        };
        for id in tasks {
            let skills = match &forest.tasks[id.0 as usize].work {
                Work::Cast(work) => std::slice::from_ref(&work.cast),
                Work::Attack(work) => &work.skills,
                Work::Steps(work) => {
                    let repeats = work.times != Formula::whole(1);
                    let mut leading =
                        work.steps.ids().take(work.steps.ids().len().saturating_sub((!repeats).into()));
                    if let Some(endless) = leading.find(|&step| !can_succeed(forest, step)) {
                        let message = "this step never ends, so what comes after it never starts";
                        reader.report.add(Mistake::new(spot(endless), message, "give it `for` or `until`"));
                    }
                    continue;
                }
                _ => continue,
            };
            reader.repertoires.0[behaviour.index()].extend(skills.iter().map(|&skill| (skill, spot(id))));
        }
    }
}

/// Checks the tasks that cast against the skills, once all are read.
pub(crate) fn aims(tasks: &[Task], skills: &[SkillDef], reader: &mut Reader) {
    for (task, &spot) in tasks.iter().zip(&reader.task_spots) {
        if let Work::Cast(work) = &task.work
            && work.at.is_some()
            && skills.get(work.cast.index()).is_some_and(|skill| skill.first.aim == AimKind::Unit)
        {
            reader.report.add(Mistake::new(
                spot,
                "this skill is aimed at a unit, and `at` gives a place",
                "name a party with `on`",
            ));
        }
    }
}

fn mistake(fault: TreeFault, tree: Spot, spot: impl Fn(TaskId) -> Spot) -> Mistake {
    match fault {
        TreeFault::Cycle(id) => Mistake::new(
            spot(id),
            "this leads back to a behaviour that uses it, so the tree never ends",
            "remove it; a tree starts over by itself",
        ),
        TreeFault::TooDeep => Mistake::new(
            tree,
            format!(
                "with the behaviours that it uses, this tree nests more than {} deep",
                limits::TREE_DEPTH
            ),
            "flatten it",
        ),
        TreeFault::TooLarge => Mistake::new(
            tree,
            format!("with the behaviours that it uses, this tree has more than {} tasks", limits::TREE_TASKS),
            "use each behaviour fewer times",
        ),
    }
}

fn can_succeed(forest: Forest<'_>, id: TaskId) -> bool {
    let task = &forest.tasks[id.0 as usize];
    let any = |tasks: Tasks| tasks.0.is_empty() || tasks.ids().any(|id| can_succeed(forest, id));
    task.until.is_some()
        || task.r#for.is_some()
        || match &task.work {
            Work::First(_) | Work::Best(_) | Work::Phases(_) => any(task.work.children()),
            Work::Use(work) => any(forest.behaviours[work.r#use.index()].tree),
            Work::Steps(work) => work.steps.ids().all(|id| can_succeed(forest, id)),
            Work::Together(work) => work.together.ids().take(1).all(|id| can_succeed(forest, id)),
            Work::Chase(_) | Work::KeepAway(_) | Work::Hide(_) | Work::Patrol(_) => false,
            Work::Prowl(_) | Work::Formation(_) | Work::Steer(_) | Work::Attack(_) => false,
            _ => true,
        }
}

impl Checker<'_> {
    /// `unit` is going to have `behaviour`. `others` are further fields that must have been read well.
    pub(crate) fn require_skills(
        &mut self,
        unit: &UnitDef,
        behaviour: BehaviourId,
        at: At<'_>,
        others: &[At<'_>],
    ) {
        let named = self.repertoires.0.get(behaviour.index()).into_iter().flatten();
        let mut lacking = named.filter(|(skill, _)| unit.skills.iter().all(|known| known.skill != *skill));
        if let Some(&(skill, spot)) =
            lacking.next().filter(|_| at.is_sound() && others.iter().all(|at| at.is_sound()))
        {
            let message = format!(
                "this behaviour casts `{}`, which the unit lacks",
                self.lexicon.name(Namespace::Skill, skill.index())
            );
            let remedy = "add it to the unit's `skills`, with `rank = 0` if it is learned later";
            self.report.add(at.mistake(message, remedy).see("it is named at", spot));
        }
    }
}
