//! What a server spent over a stretch of time.

use madang::bots::rounded;
use madang_server::serve::Stats;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Costs {
    pub cpu_us_per_player_tick: f64,
    pub bytes_per_player_s: f64,
    pub rss_mib: Option<f64>,
    pub tick_hz: f64,
    pub tick_p99_ms: f64,
    /// The share of one core.
    pub cpu_load: f64,
}

impl Costs {
    /// From the first of `seconds` to the last. `None` if there are fewer than two.
    pub fn over(seconds: &[Stats]) -> Option<Self> {
        let (first, rest) = seconds.split_first()?;
        let last = rest.last()?;
        let mut tick_ms: Vec<f64> = rest.iter().flat_map(|stats| stats.tick_ms.iter().copied()).collect();
        tick_ms.sort_by(f64::total_cmp);
        let player_ticks =
            rest.iter().map(|stats| stats.players * stats.tick_ms.len()).sum::<usize>().max(1) as f64;
        // A second of game time, so that a server which runs slowly does not seem to send less.
        let player_seconds = player_ticks / last.tick_ms.len() as f64;
        let (cpu_us, elapsed) = ((last.cpu_us - first.cpu_us) as f64, last.uptime_s - first.uptime_s);
        Some(Self {
            cpu_us_per_player_tick: rounded(cpu_us / player_ticks),
            bytes_per_player_s: ((last.bytes_sent - first.bytes_sent) as f64 / player_seconds).round(),
            rss_mib: last.rss_mib,
            tick_hz: rounded((last.ticks - first.ticks) as f64 / elapsed),
            tick_p99_ms: *tick_ms.get((tick_ms.len() * 99).div_ceil(100).checked_sub(1)?)?,
            cpu_load: rounded(cpu_us / 1e6 / elapsed),
        })
    }
}
