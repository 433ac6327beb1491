//! Formulas of skills that read what is always 0 there.

use super::Checker;
use crate::reader::{At, Reader};
use crate::report::Mistake;
use madang_rules::*;
use rustc_hash::FxHashSet;

/// Mistakes with their subjects. They wait until all is read, since an invoked skill reads its invoker's numbers.
#[derive(Default)]
pub(crate) struct IdleReadings(Vec<(usize, Mistake)>);

impl IdleReadings {
    /// `checker` must have checked the skill.
    pub fn gather(&mut self, checker: &Checker<'_>, skill: &SkillDef, at: At<'_>) {
        let Some(subject) = checker.report.subject.filter(|_| at.is_sound() && at.field("hold").is_sound())
        else {
            return;
        };
        let has_hold = skill.steps().any(|step| !step.hold.is_zero());
        for &(reading, spot, via) in at.readings() {
            let (word, remedy) = match reading {
                Reading::Local(local @ (Local::Amount | Local::Excess)) => {
                    (local.word(), "read it in a trigger, or in a skill that a trigger invokes")
                }
                Reading::Local(Local::Stacks) if !checker.may_stack => {
                    ("stacks", "say whose and of what, as in `target.buff.NAME`")
                }
                Reading::Local(Local::Held) if !has_hold => ("held", "give the skill a `hold`"),
                Reading::Of(a @ b, _)
                | Reading::Distance(a, b)
                | Reading::Angle(a, b)
                | Reading::Same(a, b)
                    if [a, b].contains(&Who::Other) && !checker.may_cross =>
                {
                    (
                        "other",
                        "name another party: only a crossing, and a trigger with two parties, has an `other`",
                    )
                }
                _ => continue,
            };
            let message = format!("`{word}` always reads as 0 in this skill");
            self.0.push((subject, Mistake::new(spot, message, remedy).via(via)));
        }
    }

    /// Reports those of the skills that none of `effects` invokes.
    pub fn report(self, effects: &[Effect], Reader { lexicon, report, .. }: &mut Reader) {
        let invoked = effects.iter().filter_map(|effect| match &effect.action {
            Action::Invoke(invoke) => Some(invoke.invoke),
            _ => None,
        });
        let invoked: FxHashSet<usize> = invoked.map(Id::index).collect();
        for (subject, mistake) in self.0 {
            let skill = lexicon.find(Namespace::Skill, &report.subjects[subject].name);
            if skill.is_some_and(|(id, _)| !invoked.contains(&id.into())) {
                report.subject = Some(subject);
                report.add(mistake);
            }
        }
        report.subject = None;
    }
}
