//! The files in `ai/`.

use crate::task::{Task, TaskId, Tasks, Work};
use crate::*;

record! {
    /// How a unit acts by itself. Five times a second it senses, picks its target, and goes through its tree.
    pub struct BehaviourDef {
        /// What it notices.
        senses: Senses,
        /// How it picks its target among the enemies that it knows of.
        threat: Threat,
        /// On its way somewhere, it goes round units that stand.
        avoids: bool = true,
        /// If only closed doors keep it from where a `go` or a `patrol` leads, it walks up to them and waits. Otherwise it gets
        /// as near as it can.
        waits_at_doors: bool,
        /// It stops thinking while it has no enemy and no player could see it. A summon never does.
        sleeps: bool = true,
        /// It does the first of these that does not fail, and otherwise stands.
        tree: Tasks,
    }

    /// What a unit notices. It always notices who damages it, and where from.
    pub struct Senses {
        /// How far it sees. Walls, closed doors, higher ground and stealth hide others.
        sight: Constant<Distance> = Constant::whole(15),
        /// The whole width of its view, about the way that it faces. It keeps its eyes on enemies that it knows of.
        field: Constant<Spread> = Constant::whole(360),
        /// How far it hears enemies that move or cast, also through walls. It does not hear stealth.
        hearing: Constant<Distance>,
        /// How far it notices enemies whatever they do, also through walls. It does not smell stealth.
        smell: Constant<Distance>,
        /// How long it knows of an enemy that it no longer senses, and where that last was.
        memory: Constant<Span> = Constant::whole(8),
    }

    /// A unit keeps a number for each enemy that it knows of. Its target is the one with the highest that it can get
    /// at, and the nearest among equals. If it can get at none, it is the highest above 0, or else one that
    /// some skill reaches.
    pub struct Threat {
        /// What damage to it adds. It reads the attacker as `other`, and as `amount` all that this did since the unit last thought.
        damage: Formula<Number> = Formula::reading(Reading::Local(Local::Amount)),
        /// What healing one of its enemies adds, to the healer. It reads `amount`, and the healer as `other`.
        healing: Formula<Number>,
        /// The share that is lost each second.
        fade: Constant<Share>,
        /// Another enemy takes the target's place only with more than this share of the target's number. It is at least 100%.
        switch: Constant<Factor> = Constant::thousandths(1100),
        /// What enemies are compared by, in place of their threat. Each is the `target` in turn, as in
        /// `"target.threat * if(target.has.healer, 2, 1)"`.
        prefer: Option<Formula<Number>>,
    }
}

impl Senses {
    /// How far the keenest reaches.
    pub fn reach(&self) -> Length {
        self.sight.0.max(self.hearing.0).max(self.smell.0).into()
    }
}

/// Why a tree cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeFault {
    /// This `use` leads back to a behaviour that it is part of.
    Cycle(TaskId),
    /// It nests deeper than [`limits::TREE_DEPTH`].
    TooDeep,
    /// It has more than [`limits::TREE_TASKS`] tasks.
    TooLarge,
}

/// All of a game's trees. Their ids and lists must be in range.
#[derive(Clone, Copy, Debug)]
pub struct Forest<'a> {
    /// By id.
    pub behaviours: &'a [BehaviourDef],
    /// By id.
    pub tasks: &'a [Task],
}

impl Forest<'_> {
    /// Every task of a behaviour, with those of the behaviours that it uses.
    pub fn unfold(self, behaviour: BehaviourId) -> Result<Vec<TaskId>, TreeFault> {
        let mut found = Vec::new();
        self.gather(self.behaviours[behaviour.index()].tree, 0, &mut vec![behaviour], &mut found)?;
        Ok(found)
    }

    fn gather(
        self,
        tasks: Tasks,
        depth: usize,
        using: &mut Vec<BehaviourId>,
        found: &mut Vec<TaskId>,
    ) -> Result<(), TreeFault> {
        for id in tasks.ids() {
            if depth == limits::TREE_DEPTH {
                return Err(TreeFault::TooDeep);
            } else if found.len() == limits::TREE_TASKS {
                return Err(TreeFault::TooLarge);
            }
            found.push(id);
            match &self.tasks[id.0 as usize].work {
                Work::Use(used) if using.contains(&used.r#use) => return Err(TreeFault::Cycle(id)),
                Work::Use(used) => {
                    using.push(used.r#use);
                    self.gather(self.behaviours[used.r#use.index()].tree, depth + 1, using, found)?;
                    using.pop();
                }
                work => self.gather(work.children(), depth + 1, using, found)?,
            }
        }
        Ok(())
    }
}
