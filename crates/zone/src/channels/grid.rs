//! Every sector's channels, and which of them anyone views or has written to.

use super::Home;
use super::channel::Channel;
use super::messages::Shared;
use crate::sectors::{Sector, Sectors};
use madang_rules::Tick;
use madang_sim::Side;

#[derive(Debug)]
pub(super) struct SectorChannels {
    pub public: Channel,
    pub hidden: Vec<(Side, Channel)>,
    /// The tick message of the viewers in this sector, and the public channel's keyframe.
    pub tick: Shared,
    pub keyframe: Shared,
    is_written: bool,
}

#[derive(Debug)]
pub(super) struct Grid {
    pub by_sector: Vec<SectorChannels>,
    /// How many hidden channels there are. With none, no viewer need look for any.
    pub hidden: usize,
    /// The tick that is being recorded.
    pub now: Tick,
    /// By sector: the latest tick whose frames a viewer may follow without a keyframe.
    viewed_until: Vec<Tick>,
    /// The sectors that have frames to clear.
    written: Vec<Sector>,
}

impl Grid {
    pub fn new(sectors: Sectors) -> Self {
        let by_sector = Vec::from_iter(sectors.all().map(|sector| SectorChannels {
            public: Channel::new(sectors.lane(sector)),
            hidden: Vec::new(),
            tick: Shared::default(),
            keyframe: Shared::default(),
            is_written: false,
        }));
        Self {
            viewed_until: vec![Tick(0); by_sector.len()],
            by_sector,
            hidden: 0,
            now: Tick(0),
            written: Vec::new(),
        }
    }

    /// Whether anyone was sent the sector on the tick before. Whoever is sent it now and was not then gets a keyframe.
    #[inline]
    pub fn is_viewed(&self, sector: Sector) -> bool {
        self.viewed_until[sector.index()] >= self.now
    }

    /// Someone is being sent the sector.
    pub fn view(&mut self, sector: Sector) {
        self.viewed_until[sector.index()] = self.now.next();
    }

    /// To be written to. A hidden channel exists from when it is first needed until it is empty again.
    #[inline]
    pub fn channel(&mut self, home: Home) -> &mut Channel {
        let is_viewed = self.is_viewed(home.sector);
        let SectorChannels { public, hidden, is_written, .. } = &mut self.by_sector[home.sector.index()];
        if !std::mem::replace(is_written, true) {
            self.written.push(home.sector);
        }
        let channel = match home.hidden_with.zip(public.lane.hidden()) {
            None => public,
            Some((side, lane)) => {
                let at = hidden.iter().position(|(own, _)| *own == side).unwrap_or_else(|| {
                    hidden.push((side, Channel::new(lane)));
                    self.hidden += 1;
                    hidden.len() - 1
                });
                &mut hidden[at].1
            }
        };
        channel.is_viewed = is_viewed;
        channel
    }

    /// The homes of all the sector's channels.
    pub fn homes(&self, sector: Sector) -> impl Iterator<Item = Home> + use<> {
        let sides = Vec::from_iter(self.by_sector[sector.index()].hidden.iter().map(|&(side, _)| Some(side)));
        sides.into_iter().chain([None]).map(move |hidden_with| Home { sector, hidden_with })
    }

    pub fn hidden(&self, sector: Sector, side: Side) -> Option<&Channel> {
        self.by_sector[sector.index()].hidden.iter().find(|(own, _)| *own == side).map(|(_, channel)| channel)
    }

    /// This tick's frame of what `side` hides in the sector.
    pub fn secrets(&self, sector: Sector, side: Side) -> &[u8] {
        self.hidden(sector, side).map_or(&[], |channel| &channel.frame)
    }

    pub fn clear_frames(&mut self) {
        for sector in self.written.drain(..) {
            let SectorChannels { public, hidden, is_written, .. } = &mut self.by_sector[sector.index()];
            *is_written = false;
            public.frame.clear();
            self.hidden -= hidden.extract_if(.., |(_, channel)| channel.is_empty()).count();
            hidden.iter_mut().for_each(|(_, channel)| channel.frame.clear());
        }
    }
}
