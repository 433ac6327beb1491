//! Measuring the zone's thread and the process.

use crate::Figures;
use madang_rules::TickRate;
use madang_zone::Zone;
use std::time::{Duration, Instant};

pub(crate) struct Meter {
    started: Instant,
    rate: TickRate,
    ticks: u64,
    tick_times: Vec<Duration>,
}

impl Meter {
    pub fn new(started: Instant, rate: TickRate) -> Self {
        Self { started, rate, ticks: 0, tick_times: Vec::new() }
    }

    /// Counts a tick, and returns figures if it completes a second.
    pub fn count_tick(&mut self, began: Instant, zone: &Zone) -> Option<Figures> {
        self.ticks += 1;
        self.tick_times.push(began.elapsed());
        (self.tick_times.len() == usize::from(self.rate.0)).then(|| Figures {
            uptime: self.started.elapsed(),
            ticks: self.ticks,
            players: zone.players(),
            casts: zone.casts(),
            minds: zone.minds().census(),
            cpu: cpu_time::ProcessTime::now().as_duration(),
            peak_rss_mib: peak_rss_mib(),
            tick_times: std::mem::take(&mut self.tick_times),
            ..Figures::default()
        })
    }
}

/// The most memory that this process has held, where the system tells.
pub fn peak_rss_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1)?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}
