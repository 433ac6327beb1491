//! The spans and counts that both ends rely on.

use std::time::Duration;

/// A client that has sent nothing for this long sends a heartbeat.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// A client that is silent for this long has its unit stopped. One that is silent or behind by this much
/// is sent no frames until it has caught up.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// A link that stays silent, behind or unjoined for this long is closed.
pub const TIMEOUT: Duration = Duration::from_secs(15);
/// A client that hears nothing for this long takes its link for lost.
pub const SERVER_SILENCE: Duration = Duration::from_secs(5);
/// How long a unit waits for its player to come back.
pub const RESUME: Duration = Duration::from_secs(30);
/// How far past the latest tick that it received a client may stamp an input.
pub const LEAD_MAX: Duration = Duration::from_secs(2);
/// The most inputs that a client may have unanswered.
pub const INPUTS_IN_FLIGHT: usize = 256;

const _: () = assert!(PATIENCE.as_millis() >= 2 * HEARTBEAT.as_millis());
