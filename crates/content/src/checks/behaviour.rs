//! Behaviours and spawners, each by itself.

use super::Checker;
use crate::lexicon::Standing;
use crate::reader::At;
use crate::report::Mistake;
use crate::{formula, spelling};
use madang_rules::task::{Blend, Steer, Task, Tasks, Work};
use madang_rules::urge::Drive;
use madang_rules::*;

/// `routes` are those of all the game's maps, unless a map could not be read.
pub(crate) fn behaviour(checker: &mut Checker<'_>, def: &BehaviourDef, routes: Option<&[&str]>, at: At<'_>) {
    checker.require_percent([def.threat.switch.0], at.field("threat").field("switch"));
    if def.threat.switch.0 < Fixed::ONE {
        checker.refuse(
            &[at.field("threat").field("switch")],
            "the unit would change its target all the time",
            "use 100% or more",
        );
    }
    checker.tasks(def.tree, None, routes, at.field("tree"));
    for &(reading, spot, via) in at.readings() {
        if let Reading::Local(
            local @ (Local::Rank | Local::Excess | Local::Held | Local::Index | Local::Found | Local::Stacks),
        ) = reading
        {
            let message = format!("`{}` always reads as 0 in a behaviour", local.word());
            checker.report.add(Mistake::new(spot, message, "read it in a skill").via(via));
        }
    }
}

pub(crate) fn spawner(
    checker: &mut Checker<'_>,
    def: &SpawnerDef,
    units: &[UnitDef],
    routes: Option<&[&str]>,
    at: At<'_>,
) {
    def.route.iter().for_each(|route| checker.require_route(route, routes, at.field("route")));
    if def.waves.is_empty() && at.field("waves").is_given {
        checker.refuse(&[at.field("waves")], "this spawns nothing", "add a wave");
    }
    if def.ambush && def.at.is_none() {
        checker.refuse_without(at, &["ambush"], "at", "name the region that a player must enter");
    }
    for (wave, wave_at) in def.waves.iter().zip(at.field("waves").items()) {
        for (member, member_at) in wave.units.iter().zip(wave_at.field("units").items()) {
            checker.require_concrete(member.unit, member_at.field("unit"));
            if let Some(role) = member.role {
                checker.require_skills(
                    &units[member.unit.index()],
                    role,
                    member_at.field("role"),
                    &[member_at],
                );
            }
            if member.fill && def.at.is_none() {
                checker.refuse(
                    &[member_at.field("fill"), at.field("at")],
                    "there is no region to fill",
                    "add `at`",
                );
            } else if member.fill && member_at.field("count").is_given {
                checker.refuse(
                    &[member_at.field("count")],
                    "`fill` decides how many there are",
                    "remove one of the two",
                );
            }
        }
    }
    for &(reading, spot, via) in at.readings() {
        if !matches!(
            reading,
            Reading::Local(Local::Index | Local::Random)
                | Reading::Thought(Thought::Notion(Notion::Players | Notion::Clock))
        ) {
            let remedy = "use only `players`, `index`, `clock` and `random`";
            checker.report.add(Mistake::new(spot, "a spawner has no unit to read this of", remedy).via(via));
        }
    }
}

impl Checker<'_> {
    fn tasks(&mut self, list: Tasks, holder: Option<&Work>, routes: Option<&[&str]>, at: At<'_>) {
        if holder.is_some() && list.0.is_empty() && at.is_given {
            self.refuse(&[at], "this list of tasks is empty", "add a task, or remove what holds the list");
        }
        let tasks = self.tasks;
        self.order(list, holder, at);
        for (index, (id, at)) in list.ids().zip(at.items()).enumerate() {
            let (task, score) = (&tasks[id.0 as usize], at.field("score"));
            match (holder, &task.score) {
                (Some(Work::Best(_)), None) => {
                    self.refuse(&[score], "`best` needs a score for this task", "add `score`")
                }
                (Some(Work::Best(_)), _) | (_, None) => {}
                _ => self.refuse(
                    &[score],
                    "a score counts only in the list of a `best`",
                    "remove it, or use `if`",
                ),
            }
            if matches!(holder, Some(Work::Phases(_))) && index > 0 && task.when.is_none() {
                self.refuse(&[at.field("when")], "nothing says when this phase begins", "add `when`");
            }
            if at.is_sound() {
                self.task(task, routes, at);
            }
        }
    }

    /// Refuses lists in which a task keeps a later one from ever doing anything.
    fn order(&mut self, list: Tasks, holder: Option<&Work>, at: At<'_>) {
        let tasks: Vec<_> = list.ids().map(|id| &self.tasks[id.0 as usize]).zip(at.items()).collect();
        for &[(task, at), (next, next_at)] in tasks.array_windows() {
            let is_plain =
                task.r#if.is_none() && task.when.is_none() && task.cooldown.is_zero() && !task.once;
            let (message, remedy) = match (holder, &task.work, &next.work) {
                _ if !is_plain => continue,
                (None | Some(Work::First(_)), Work::Chase(_) | Work::KeepAway(_), Work::Attack(_)) => (
                    "this goes on while there is a target, so the unit never attacks",
                    "put the two in a `together`",
                ),
                (
                    None | Some(Work::First(_)),
                    Work::Wait(_) | Work::Steer(_) | Work::Reset(_) | Work::Set(_),
                    _,
                ) => (
                    "this never fails, so the tasks after it never run",
                    "give it an `if` or a `when`, or put the tasks in `steps`",
                ),
                (Some(Work::Together(_)), Work::Attack(_), Work::Chase(_) | Work::KeepAway(_))
                    if std::ptr::eq(task, tasks[0].0) =>
                {
                    (
                        "this fails while no one is within reach, so the unit never sets off",
                        "put the movement first",
                    )
                }
                _ => continue,
            };
            self.refuse(&[at, next_at], message, remedy);
        }
    }

    fn steer(&mut self, work: &Steer, routes: Option<&[&str]>, at: At<'_>) {
        if work.turn.is_none() {
            self.refuse_without(
                at,
                &["turn_up"],
                "turn",
                "say how fast it turns, as in `turn = \"180deg/s\"`",
            );
        }
        if work.steer.is_empty() {
            self.refuse(&[at.field("steer")], "this steers by nothing", "add an urge");
        }
        let mut is_decided = false;
        for (urge, at) in work.steer.iter().zip(at.field("steer").items()) {
            match &urge.drive {
                Drive::AvoidWalls(_) | Drive::AvoidUnits(_)
                    if is_decided && work.blend == Blend::Priority =>
                {
                    self.refuse(
                        &[at],
                        "by priority, an earlier urge always comes before this",
                        "put it first",
                    )
                }
                Drive::Follow(drive) => self.require_route(&drive.follow, routes, at.field("follow")),
                _ => {}
            }
            is_decided |= matches!(urge.weight.0, Code::Constant(weight) if weight.holds())
                && matches!(
                    urge.drive,
                    Drive::Seek(_)
                        | Drive::Arrive(_)
                        | Drive::Pursue(_)
                        | Drive::Wander(_)
                        | Drive::Follow(_)
                );
        }
    }

    fn task(&mut self, task: &Task, routes: Option<&[&str]>, at: At<'_>) {
        let lead = at.field(task.work.word());
        match &task.work {
            Work::First(_) | Work::Steps(_) | Work::Best(_) | Work::Together(_) | Work::Phases(_) => {
                self.tasks(task.work.children(), Some(&task.work), routes, lead)
            }
            Work::Patrol(work) if work.patrol => {
                work.route.iter().for_each(|route| self.require_route(route, routes, at.field("route")))
            }
            Work::Attack(work) if work.attack => {}
            Work::Formation(work) if work.formation => {}
            Work::Reset(_) if task.r#if.is_some() => self.refuse(
                &[at.field("if")],
                "`if` is asked all along, so the unit would give up half way home",
                "use `when`",
            ),
            Work::Reset(work) if work.reset => {}
            Work::Chase(work) if work.chase == Who::Caster => self.refuse_self(lead),
            Work::Flee(work) if work.flee == Who::Caster => self.refuse_self(lead),
            Work::Hide(work) if work.hide == Who::Caster => self.refuse_self(lead),
            Work::Patrol(_) | Work::Attack(_) | Work::Formation(_) | Work::Reset(_) => {
                self.refuse(&[lead], "this does nothing", "write `true`, or remove the task")
            }
            Work::KeepAway(work) => {
                let most = work.up_to.as_ref().and_then(|most| most.at_rank(1));
                if most.zip(work.keep_away.at_rank(1)).is_some_and(|(most, least)| most < least) {
                    self.refuse(&[at.field("up_to")], "`up_to` is less than `keep_away`", "swap them");
                }
            }
            Work::Steer(work) => self.steer(work, routes, at),
            Work::Set(work) => self.declare_in_mind(work.set, Standing::Defined, lead),
            Work::Mark(work) => self.declare_in_mind(work.mark, Standing::Mark, lead),
            Work::Find(work) => self.declare_in_mind(work.find, Standing::Mark, lead),
            _ => {}
        }
    }

    fn refuse_self(&mut self, at: At<'_>) {
        self.refuse(&[at], "this is the unit itself", "name another party, such as \"target\"");
    }

    fn declare_in_mind(&mut self, Declared(variable): Declared<Variable>, standing: Standing, at: At<'_>) {
        let name = self.lexicon.name(Namespace::Variable, variable.index()).to_owned();
        self.lexicon.enter(Namespace::Variable, &name, standing);
        if formula::is_reserved_in_behaviours(&name) {
            let message = format!("a behaviour's variable cannot be called `{name}`");
            self.refuse(&[at], message, "choose another: this word has a meaning of its own");
        }
    }

    fn require_route(&mut self, name: &str, routes: Option<&[&str]>, at: At<'_>) {
        if let Some(routes) =
            routes.filter(|routes| !routes.iter().any(|route| route.eq_ignore_ascii_case(name)))
        {
            let draw = || "draw a route of that name in a zone's map".to_owned();
            let remedy =
                spelling::nearest(name, routes.iter().copied()).map_or_else(draw, spelling::did_you_mean);
            self.refuse(&[at], format!("there is no route called `{name}`"), remedy);
        }
    }
}
