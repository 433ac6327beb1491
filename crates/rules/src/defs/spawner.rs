//! The files in `spawners/`.

use crate::reflect::choice;
use crate::*;

record! {
    /// Puts units into a zone, in waves. Each wave is a squad.
    pub struct SpawnerDef {
        /// It works in each of a map's regions of this name. If absent, it works anywhere, in every zone.
        at: Option<RegionId>,
        /// How many times over it works in each, with waves of their own.
        copies: Constant<Multitude> = Constant::whole(1),
        /// The first wave waits until a player is in the region.
        ambush: bool,
        /// The waves, in order.
        waves: Vec<Wave> where required,
        /// It starts over this long after its last unit is dead, and then removes their corpses. If absent, it does not.
        again: Option<Constant<Span>>,
        /// The route of the map that its units patrol.
        route: Option<String>,
        /// How the units of a wave work together.
        squad: SquadDef,
    }

    /// Units that appear at once, in formation, at one place of the region.
    pub struct Wave {
        /// Who. The first that lives is the leader.
        units: Vec<Member> where required,
        /// It comes this long after all units of the earlier waves are dead. One that will respawn never is.
        after: Constant<Span>,
        /// It comes this long after the wave before at the latest.
        at_latest: Option<Constant<Span>>,
    }

    /// Some units of a wave.
    pub struct Member {
        /// The unit.
        unit: UnitKind where required,
        /// How many. It reads `players`, and `index` for how often the spawner has started over.
        count: Formula<Count> = Formula::whole(1),
        /// In place of `count`, one stands in the middle of every cell of the region where it fits.
        fill: bool,
        /// The behaviour that they have, in place of their own.
        role: Option<BehaviourId>,
    }

    /// How a squad works together.
    pub struct SquadDef {
        /// What its members tell each other.
        targets: Sharing,
        /// Where they stand around the leader.
        formation: Pattern,
        /// From one place of the formation to the next.
        spacing: Constant<Distance> = Constant::whole(2),
    }
}

choice! {
    /// What a squad does about targets.
    pub enum Sharing {
        /// When one has a target, all know of it, and each picks its own.
        Alert = "alert",
        /// All take the same: the leader's, or else the first that any has.
        Focus = "focus",
        /// Each is on its own.
        Alone = "alone",
    }

    /// A formation.
    pub enum Pattern {
        /// A V, with the leader at its tip.
        Wedge = "wedge",
        /// Side by side.
        Line = "line",
        /// One behind another.
        Column = "column",
        /// In ranks and files.
        Box = "box",
        /// A ring.
        Circle = "circle",
    }
}
