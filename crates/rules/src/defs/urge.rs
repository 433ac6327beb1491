//! The parts of a `steer` task.

use crate::reflect::variants;
use crate::*;

record! {
    /// One wish about how to move. It has the fields of one drive, and any of these.
    pub struct Urge {
        /// What it wants.
        drive: Drive where flat,
        /// How much it counts. At 0 it is left out.
        weight: Formula<Amount> = Formula::whole(1),
    }
}

variants! {
    /// What an urge wants. Each is known by its first field.
    pub enum Drive {
        Seek, Flee, Arrive, Align, Face, Pursue, Evade, Wander, Follow,
        Separate, Cohere, MatchVelocity, AvoidWalls, AvoidUnits,
    }
    default Wander
}

record! {
    /// Full speed toward a place.
    pub struct Seek {
        /// The place.
        seek: Formula<Location> where required,
    }

    /// Full speed away from a place.
    pub struct Flee {
        /// The place.
        flee: Formula<Location> where required,
        /// Only this near to it.
        within: Formula<Distance> = Formula::whole(10),
    }

    /// Toward a place, slowing so as to stop there.
    pub struct Arrive {
        /// The place.
        arrive: Formula<Location> where required,
        /// It stops this near.
        within: Formula<Distance> = Fixed::ratio(1, 4).into(),
    }

    /// While it stands, turns the way that a party faces.
    pub struct Align {
        /// The party.
        align: Who where required,
    }

    /// While it stands, turns to a place.
    pub struct Face {
        /// The place.
        face: Formula<Location> where required,
    }

    /// Toward where a party will be.
    pub struct Pursue {
        /// The party.
        pursue: Who where required,
        /// How far ahead it looks at most.
        foresight: Formula<Span> = Formula::whole(1),
    }

    /// Away from where a party will be.
    pub struct Evade {
        /// The party.
        evade: Who where required,
        /// How far ahead it looks at most.
        foresight: Formula<Span> = Formula::whole(1),
        /// Only this near to it.
        within: Formula<Distance> = Formula::whole(10),
    }

    /// Onward, on a course that drifts by chance.
    pub struct Wander {
        /// How fast it drifts at most.
        wander: Formula<TurnRate> where required,
    }

    /// Along a route of the map.
    pub struct Follow {
        /// The route.
        follow: String where required,
        /// How far along it the unit looks.
        lead: Formula<Distance> = Formula::whole(2),
    }

    /// Away from allies.
    pub struct Separate {
        /// Those that are this near.
        separate: Formula<Distance> where required,
    }

    /// Toward the middle of its allies.
    pub struct Cohere {
        /// Those that are this near.
        cohere: Formula<Distance> where required,
    }

    /// As its allies move.
    pub struct MatchVelocity {
        /// Those that are this near.
        match_velocity: Formula<Distance> where required,
    }

    /// Aside, if the other urges lead into a wall.
    pub struct AvoidWalls {
        /// How far ahead it looks.
        avoid_walls: Formula<Distance> where required,
    }

    /// Aside, if the other urges lead into a unit.
    pub struct AvoidUnits {
        /// How far ahead it looks.
        avoid_units: Formula<Span> where required,
    }
}
