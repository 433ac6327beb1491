//! Bots that play by one of the game's behaviours.

use madang_ai::{Commons, Pilot, Surroundings};
use madang_client::Client;
use madang_nav::Doors;
use madang_rules::*;
use madang_sim::{Stage, Unit, UnitView};
use std::time::Duration;

/// What all such bots of a swarm share.
pub(crate) struct Fleet {
    behaviour: String,
    /// For the stage with this hash.
    commons: Option<(u64, Commons)>,
}

/// One bot's part: its pilot, for the stage with this hash and for this unit.
pub(crate) type Helm = Option<((u64, UnitId), Box<Pilot>)>;

impl Fleet {
    pub fn new(behaviour: String) -> Self {
        Self { behaviour, commons: None }
    }

    pub fn play(&mut self, client: &mut Client, helm: &mut Helm, seed: u64, now: Duration) -> Option<()> {
        let (known, id) = (client.stage()?, client.unit()?);
        let (stage, hash, (tick, unit)) = (known.stage(), known.hash(), client.predicted(now)?);
        self.commons.take_if(|(made_for, _)| *made_for != hash);
        helm.take_if(|(made_for, _)| *made_for != (hash, id));
        let (_, commons) = self.commons.get_or_insert_with(|| (hash, Commons::new(stage)));
        if helm.is_none() {
            *helm = Some((
                (hash, id),
                Pilot::new(stage.rules().names.find(&self.behaviour)?, &unit, seed).into(),
            ));
        }
        let (mut intents, sight) = (Vec::new(), Sight { client, stage, id, tick, unit: &unit });
        helm.as_mut()?.1.think(&sight, (id, &unit), commons, |intent| intents.push(intent));
        intents.into_iter().for_each(|intent| client.intend(intent));
        Some(())
    }
}

/// What a client knows: its own unit as predicted after `tick`, and the views of the others.
pub(crate) struct Sight<'a> {
    pub client: &'a Client,
    pub stage: &'a Stage,
    pub id: UnitId,
    pub tick: Tick,
    pub unit: &'a Unit,
}

impl Surroundings for Sight<'_> {
    fn stage(&self) -> &Stage {
        self.stage
    }

    fn tick(&self) -> Tick {
        self.tick
    }

    fn doors(&self) -> &Doors {
        self.client.doors()
    }

    fn view(&self, id: UnitId) -> Option<&UnitView> {
        if id == self.id { Some(&self.unit.view) } else { self.client.seen(id).map(|seen| seen.view()) }
    }

    fn near(&self, centre: Point, reach: Length) -> impl Iterator<Item = (UnitId, &UnitView)> {
        let all = self
            .client
            .units()
            .map(|(id, seen)| (id, if id == self.id { &self.unit.view } else { seen.view() }));
        all.filter(move |(_, view)| view.motion.position.distance_squared(centre) <= reach.squared())
    }

    fn attribute(&self, _: UnitId, id: UnitId, attribute: Attribute) -> Option<Fixed> {
        match self.view(id)? {
            _ if id == self.id => self.unit.attribute(self.stage, (id, self.tick), attribute),
            view if attribute == Attribute::Enemy => {
                Some((!view.side.is_with(self.unit.view.side, self.stage.rules())).into())
            }
            view => view.attribute(self.stage, attribute),
        }
    }

    fn owner(&self, _: UnitId) -> Option<UnitId> {
        None
    }

    fn last_press(&self, _: UnitId) -> Option<Tick> {
        None
    }

    fn is_player(&self, id: UnitId) -> bool {
        self.view(id).is_some_and(|view| self.stage.rules().game.player.contains(&view.kind))
    }
}
