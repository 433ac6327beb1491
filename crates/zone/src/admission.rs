//! Answering hellos: the stage for those who lack it, and then a unit, new or resumed.

use crate::link::{Player, Role};
use crate::{LinkId, Origin, Zone};
use madang_protocol::{Hello, Reason, ToClient, Token};
use madang_rules::UnitId;
use rand_chacha::rand_core::Rng;

/// An answer costs a set of keyframes or a part of the stage, so a storm of logins is served over many ticks.
const HELLOS_PER_TICK: usize = 128;

impl Zone {
    pub(crate) fn answer_hellos(&mut self) {
        self.lobby.retain(|&(link, _)| self.links.get(link).is_some());
        for _ in 0..HELLOS_PER_TICK {
            let Some((link, hello)) = self.lobby.pop_front() else { return };
            if let Err(reason) = self.answer(link, hello) {
                self.close(link, reason);
            }
        }
    }

    fn answer(&mut self, id: LinkId, hello: Hello) -> Result<(), Reason> {
        let now = self.world.tick();
        let Some(link) = self.links.get(id) else { return Ok(()) };
        let Role::Guest { parts_sent, .. } = link.role else { return Ok(()) };
        if hello.stage != Some(self.stage.hash()) {
            link.send(self.stage.parts().nth(parts_sent).ok_or(Reason::OutOfTurn)?);
            (link.role, link.heard) = (Role::Guest { parts_sent: parts_sent + 1, waiting: false }, now);
            return Ok(());
        }
        let origin = link.origin;
        let (unit, token) = match hello.token {
            Some(token) => (self.resume(id, token)?, token),
            None => self.join(id, origin)?,
        };
        if let Some(link) = self.links.get(id) {
            (link.role, link.heard) = (Role::Player(Player::new(unit, now)), now);
            link.send(ToClient::Welcome(unit, token));
            link.send(ToClient::Schedule(self.epoch));
        }
        Ok(())
    }

    /// The token wins over a link that still seems alive, since a cut link looks alive for a while.
    fn resume(&mut self, link: LinkId, token: Token) -> Result<UnitId, Reason> {
        let unit = self.sessions.unit_of(token).ok_or(Reason::SessionEnded)?;
        if let Some(old) = self.sessions.link_of(unit) {
            self.close(old, Reason::Replaced);
        }
        self.sessions.attach(unit, link);
        Ok(unit)
    }

    fn join(&mut self, link: LinkId, origin: Origin) -> Result<(UnitId, Token), Reason> {
        // One who joins and vanishes over and over displaces only units from the same address.
        let full = self.sessions.count() >= self.players_max;
        let littered = origin.is_some() && self.sessions.away_from(origin).count() >= self.absent_per_origin;
        let oldest = self.sessions.away_from(origin).next();
        match oldest {
            Some(absent) if full || littered => self.despawn(absent),
            None if full => return Err(Reason::Full),
            _ => {}
        }
        let offered =
            std::iter::from_fn(|| self.offered.pop_front()).find(|&unit| self.world.unit(unit).is_some());
        let unit = offered.map_or_else(|| self.world.spawn_player(), Ok).map_err(|_| Reason::Full)?;
        let mut token = Token([0; 16]);
        self.random.fill_bytes(&mut token.0);
        self.sessions.begin(unit, token, link);
        Ok((unit, token))
    }
}
