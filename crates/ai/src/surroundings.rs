//! What a mind can look at: the whole world on a server, or what a client has been told.

use madang_nav::Doors;
use madang_rules::*;
use madang_sim::{Motion, Stage, UnitView, World};

/// The units around one that thinks, after the latest tick.
pub trait Surroundings {
    /// The rules and the map.
    fn stage(&self) -> &Stage;
    /// The latest tick.
    fn tick(&self) -> Tick;
    /// Which doors are closed.
    fn doors(&self) -> &Doors;
    /// One unit, unless it is gone or unknown.
    fn view(&self, id: UnitId) -> Option<&UnitView>;
    /// Every unit within `reach` of `centre`, in any order.
    fn near(&self, centre: Point, reach: Length) -> impl Iterator<Item = (UnitId, &UnitView)>;
    /// What a formula of the unit `asker` reads of the unit `id`.
    fn attribute(&self, asker: UnitId, id: UnitId, attribute: Attribute) -> Option<Fixed>;
    /// The unit's summoner, as far as is known.
    fn owner(&self, id: UnitId) -> Option<UnitId>;
    /// Whether a player holds the unit, as far as is known.
    fn is_player(&self, id: UnitId) -> bool;

    /// When the unit last pressed a skill, if that is known.
    fn last_press(&self, id: UnitId) -> Option<Tick>;

    /// Whether a skill's `filter` would let the unit `asker` pick out `id`, as far as is known.
    fn could_pick(&self, asker: UnitId, filter: &Filter, id: UnitId) -> bool {
        suits(self, asker, filter, id) == Some(true)
    }
}

/// Whether `filter` takes the unit `id`, leaving its `where` and `once` aside.
pub(crate) fn suits<S: Surroundings + ?Sized>(
    world: &S,
    asker: UnitId,
    filter: &Filter,
    id: UnitId,
) -> Option<bool> {
    let (stage, own, view) = (world.stage(), world.view(asker)?, world.view(id)?);
    let is_ally = own.side.is_with(view.side, stage.rules());
    let relates = match filter.select {
        Relation::Enemies => !is_ally,
        Relation::Allies => is_ally,
        Relation::OtherAllies => is_ally && id != asker,
        Relation::Summons => world.owner(id) == Some(asker),
        Relation::Others => id != asker,
        Relation::All => true,
    };
    let has = |&tag: &Tag| world.attribute(asker, id, Attribute::Has(tag)).is_some_and(Fixed::holds);
    Some(
        relates
            && !view.is_hidden_from(own.side)
            && (is_ally || !view.status.states.has(State::Untargetable))
            && (filter.life == Life::Any || view.status.alive == (filter.life == Life::Alive))
            && (filter.kind.is_empty()
                || filter.kind.iter().any(|&kind| stage.rules().is_a(view.kind, kind)))
            && (filter.tagged.is_empty() || filter.tagged.iter().any(has))
            && (!filter.sight || sees(world, own.motion.position, view)),
    )
}

/// Whether nothing stands between `from` and the unit. Nothing hides one that flies.
pub(crate) fn sees<S: Surroundings + ?Sized>(world: &S, from: Point, view: &UnitView) -> bool {
    world.stage().rules().body(view.kind).movement == Movement::Fly
        || world.stage().grid().sees(from, view.motion.position, world.doors())
}

/// How far the motion leads in `ticks`, if it goes straight on.
pub(crate) fn travel(motion: &Motion, ticks: i32) -> Point {
    let far =
        Length(if motion.walking { motion.speed.0.saturating_mul(ticks) } else { 0 }).min(limits::REACH);
    let end = motion.way.points().next().filter(|_| motion.way.len() == 1);
    motion.heading.step(end.map_or(far, |end| far.min(end.distance(motion.position))))
}

impl Surroundings for World {
    fn stage(&self) -> &Stage {
        self.stage()
    }

    fn tick(&self) -> Tick {
        self.tick()
    }

    fn doors(&self) -> &Doors {
        self.doors()
    }

    fn view(&self, id: UnitId) -> Option<&UnitView> {
        self.unit(id).map(|unit| &unit.view)
    }

    fn near(&self, centre: Point, reach: Length) -> impl Iterator<Item = (UnitId, &UnitView)> {
        self.near(centre, reach).map(|(id, unit)| (id, &unit.view))
    }

    fn attribute(&self, asker: UnitId, id: UnitId, attribute: Attribute) -> Option<Fixed> {
        self.attribute(asker, id, attribute)
    }

    fn owner(&self, id: UnitId) -> Option<UnitId> {
        self.unit(id)?.owner()
    }

    fn last_press(&self, id: UnitId) -> Option<Tick> {
        self.unit(id).map(|unit| unit.last_press())
    }

    fn is_player(&self, id: UnitId) -> bool {
        self.unit(id).is_some_and(|unit| unit.is_held())
    }

    fn could_pick(&self, asker: UnitId, filter: &Filter, id: UnitId) -> bool {
        self.could_pick(asker, filter, id)
    }
}
