//! What a client can tell the program around it.

use crate::session::Session;
use crate::{Client, Seen};
use madang_nav::Doors;
use madang_protocol::KnownStage;
use madang_rules::{Moment, Tick, UnitId};
use madang_sim::{CarrierId, CarrierView, Unit};
use std::time::Duration;

impl Client {
    /// Whether it has joined and found its clock, so that intents take effect.
    pub fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_synced)
    }

    /// The server's rules and map once it has joined, and the cached ones before.
    pub fn stage(&self) -> Option<&KnownStage> {
        self.stage.as_ref()
    }

    /// The player's unit.
    pub fn unit(&self) -> Option<UnitId> {
        self.identity.map(|(unit, _)| unit)
    }

    /// The latest tick applied on this link.
    pub fn tick(&self) -> Option<Tick> {
        self.session.as_ref()?.tick()
    }

    /// When the server's tick 0 was due, since the Unix epoch and by the server's clock.
    pub fn schedule(&self) -> Duration {
        self.schedule
    }

    /// Every unit in view, in no order. The own unit is among them, as others see it.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (UnitId, &Seen)> {
        self.replica.units().iter().map(|(&id, seen)| (id, seen))
    }

    /// One unit, if it is in view.
    pub fn seen(&self, unit: UnitId) -> Option<&Seen> {
        self.replica.units().get(&unit)
    }

    /// The moment, a little in the past, at which to draw other units.
    pub fn viewed(&self, now: Duration) -> Option<Moment> {
        Some(self.session.as_ref()?.viewed(now))
    }

    /// The own unit as predicted for `now`, with the latest intents applied, and the tick that this is after.
    pub fn predicted(&self, now: Duration) -> Option<(Tick, Unit)> {
        let session = self.session.as_ref()?;
        session.predict(session.predicted(now).floor().next())
    }

    /// The moment, a little in the future, that an intent would be stamped with.
    pub fn stamp(&self, now: Duration) -> Option<Moment> {
        Some(self.session.as_ref()?.predicted(now))
    }

    /// Which doors are closed, as of the latest tick.
    pub fn doors(&self) -> &Doors {
        self.replica.doors()
    }

    /// Every missile and area in view as of the latest tick, in no order.
    pub fn carriers(&self) -> impl Iterator<Item = (CarrierId, &CarrierView)> {
        self.replica.carriers()
    }

    /// The missiles and areas to draw, after the same tick as the [predicted](Self::predicted) unit, so that what a
    /// player dodges is what the server judges. The player's own are there from the press, with no id until the
    /// server tells of them. A missile ends at a wall, or at an area that destroys it; only the server says what it hits.
    pub fn predicted_carriers(&self, now: Duration) -> Vec<(Option<CarrierId>, CarrierView)> {
        let Some(session) = &self.session else { return Vec::new() };
        let mut drawn: Vec<_> = self.carriers().map(|(id, view)| (Some(id), *view)).collect();
        session.predict_carriers(session.predicted(now).floor().next(), &mut drawn);
        drawn
    }

    /// Where to draw the own unit, in metres: predicted, between ticks, with corrections smoothed away.
    pub fn own_position(&self, now: Duration) -> Option<[f32; 2]> {
        self.session.as_ref()?.own_position(now)
    }
}
