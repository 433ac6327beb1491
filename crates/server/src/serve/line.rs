//! What `serve` prints.

use madang_bots::rounded;
use madang_host::{Figures, Notice};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// One line of output. In JSON, `event` names the variant. `docs/commands.md` lists the keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the manual describes each line")]
pub enum Line {
    Listening { game: String, zone: String, address: String, driver: String, invite: String },
    Warning { message: String },
    Stats(Stats),
    Dropped { peer: String, reason: String },
    Halving { on: bool },
    Slowed { lost_ms: u64 },
    Reloaded { took_ms: f64 },
    NotReloaded { mistakes: String },
    Unchanged,
    Stopped,
}

/// A server's [`Figures`], in the units that their names give.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`Figures` describes each field")]
pub struct Stats {
    pub uptime_s: f64,
    pub ticks: u64,
    pub players: usize,
    pub awake: usize,
    pub fighting: usize,
    pub casts: u64,
    pub searches: u64,
    pub cpu_us: u64,
    pub bytes_sent: u64,
    pub dropped: u64,
    pub rss_mib: Option<f64>,
    pub tick_ms: Vec<f64>,
}

impl From<Figures> for Stats {
    fn from(figures: Figures) -> Self {
        let millis = |time: &Duration| rounded(time.as_secs_f64() * 1000.0);
        Self {
            uptime_s: rounded(figures.uptime.as_secs_f64()),
            ticks: figures.ticks,
            players: figures.players,
            awake: figures.minds.awake,
            fighting: figures.minds.fighting,
            casts: figures.casts,
            searches: figures.minds.searches,
            cpu_us: figures.cpu.as_micros() as u64,
            bytes_sent: figures.bytes_sent,
            dropped: figures.dropped,
            rss_mib: figures.peak_rss_mib.map(rounded),
            tick_ms: figures.tick_times.iter().map(millis).collect(),
        }
    }
}

impl From<Notice> for Line {
    fn from(notice: Notice) -> Self {
        match notice {
            Notice::Figures(figures) => Self::Stats(figures.into()),
            Notice::Dropped { peer, reason } => Self::Dropped { peer: peer.to_string(), reason },
            Notice::Halving(on) => Self::Halving { on },
            Notice::Slowed(lost) => Self::Slowed { lost_ms: lost.as_millis() as u64 },
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listening { game, zone, address, driver, invite } => {
                write!(f, "Hosting {game}, zone {zone}, on {address} with {driver}. The invite is:\n{invite}")
            }
            Self::Warning { message } => write!(f, "warning: {message}"),
            Self::Stats(Stats { uptime_s, players, tick_ms, .. }) => {
                let longest = tick_ms.iter().copied().fold(0.0, f64::max);
                write!(f, "{uptime_s:.0} s: {players} players, longest tick {longest:.1} ms")
            }
            Self::Dropped { peer, reason } => write!(f, "dropped {peer}: {reason}"),
            Self::Halving { on: true } => f.write_str(
                "warning: past capacity, so sending on every second tick; lower max_players or add --gate-threads",
            ),
            Self::Halving { on: false } => f.write_str("back within capacity, and sending on every tick"),
            Self::Slowed { lost_ms } => write!(f, "warning: too far behind to catch up, so the world lost {lost_ms} ms"),
            Self::Reloaded { took_ms } => write!(f, "Reloaded in {took_ms:.0} ms."),
            Self::NotReloaded { mistakes } => write!(f, "{mistakes}\n\nNot reloaded: the game goes on as it was."),
            Self::Unchanged => f.write_str("The game is sound again, and its rules are unchanged."),
            Self::Stopped => f.write_str("Stopped."),
        }
    }
}
