//! One world with players in it: their sessions, their inputs, and what each of them is told.
//!
//! Bytes and times are arguments. A [`Zone`] is handed what its links sent, and each [tick](Zone::tick) fills
//! one [`Batch`] with all that they are to be sent. Sockets, clocks and threads are in `madang-host`.

mod admission;
mod batch;
mod channels;
mod lag;
mod link;
mod publish;
mod receive;
mod reload;
mod sectors;
mod sessions;
mod zone;

pub use batch::Batch;
pub use link::{LinkId, Origin};
pub use madang_ai::Census;
pub use reload::PackedStage;
pub use sectors::SECTOR;
pub use zone::{NoRoom, Zone, ZoneConfig};
