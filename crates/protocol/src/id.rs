//! Message ids, one byte each. Every subsystem has a band of its own, so that it can grow without moving
//! another's ids. Decoders `match` on the byte, which takes constant time.

use madang_rules::{MessageKind, Namespace, limits};

// 0x00 to 0x0F: joining and leaving.
pub(crate) const HELLO: u8 = 0x00;
pub(crate) const GOODBYE: u8 = 0x01;
pub(crate) const STAGE_PART: u8 = 0x02;
pub(crate) const WELCOME: u8 = 0x03;
pub(crate) const LEAVE: u8 = 0x04;

// 0x10 to 0x1F: keeping time.
pub(crate) const HEARTBEAT: u8 = 0x10;
pub(crate) const ACK: u8 = 0x11;
pub(crate) const SCHEDULE: u8 = 0x12;

// 0x20 to 0x3F: what a client sees.
pub(crate) const TICK: u8 = 0x20;
pub(crate) const KEYFRAME: u8 = 0x21;
pub(crate) const RESET: u8 = 0x22;
pub(crate) const CORRECTION: u8 = 0x23;
pub(crate) const PAUSED: u8 = 0x24;
pub(crate) const RESYNC: u8 = 0x25;

// 0x40 to 0x5F: what a player wants.
pub(crate) const WALK: u8 = 0x40;
pub(crate) const STOP: u8 = 0x41;
pub(crate) const CAST: u8 = 0x42;
pub(crate) const RELEASE: u8 = 0x43;
pub(crate) const AIM: u8 = 0x44;
pub(crate) const CANCEL: u8 = 0x45;
pub(crate) const GO: u8 = 0x46;
pub(crate) const FACE: u8 = 0x47;
pub(crate) const PACE: u8 = 0x48;

// 0xC0 to 0xFF: a game's own messages. The engine never takes an id from this band.
pub(crate) const GAME: u8 = 0xC0;
const _: () = assert!(GAME as usize + limits::names(Namespace::Message) == 256);

pub(crate) fn of_game(kind: MessageKind) -> u8 {
    GAME.checked_add(kind.0).expect("a game defines at most 64 messages")
}
