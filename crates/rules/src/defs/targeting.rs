//! Which units an effect finds.

use crate::reflect::choice;
use crate::*;

record! {
    /// Which units count. A word alone, such as `"allies"`, is its `select`.
    pub struct Filter {
        /// What they are to the caster.
        select: Relation,
        /// Only units whose definition is one of these or extends one.
        kind: Vec<UnitKind>,
        /// Only units whose definition or buffs have one of these tags.
        tagged: Vec<Tag>,
        /// The living or the dead.
        life: Life,
        /// Whether walls, closed doors and higher ground hide them.
        sight: bool = true,
        /// Leaves out units that any filter with `once` has already given to this cast.
        once: bool,
        /// Only units for which this holds. Each is the `target` in turn.
        r#where: Option<Formula<Condition>>,
    }

    /// A part of the ground, placed at `here`. It is a circle with `radius`, a ring with `inner` too, a cone with
    /// `angle` too, or a line with `length`. It finds the units whose bodies it touches.
    pub struct Shape {
        /// The radius of a circle, ring or cone.
        radius: Formula<Distance>,
        /// The radius of a ring's hole.
        inner: Formula<Distance>,
        /// A cone's whole width, about the effect's direction.
        angle: Formula<Spread> = Formula::whole(360),
        /// How far a line runs in the effect's direction.
        length: Formula<Distance>,
        /// A line's whole width. A wall is a short, wide line.
        width: Formula<Distance> = Formula::whole(1),
    }
}

choice! {
    /// What a unit is to the caster.
    pub enum Relation {
        /// Its enemies.
        Enemies = "enemies",
        /// Its allies, and itself.
        Allies = "allies",
        /// Its allies, without itself.
        OtherAllies = "other_allies",
        /// Its summons.
        Summons = "summons",
        /// All but itself.
        Others = "others",
        /// All.
        All = "all",
    }

    /// Whether a filter wants the living or the dead.
    pub enum Life {
        /// The living.
        Alive = "alive",
        /// Corpses that have not been dismissed.
        Dead = "dead",
        /// Both.
        Any = "any",
    }
}
