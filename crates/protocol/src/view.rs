//! Views in few bytes. Keyframes and border crossings are much of all traffic, and most units in them are
//! doing nothing but walking.

use crate::Legs;
use crate::wire::{DecodeError, put, take};
use madang_rules::TeamId;
use madang_sim::{CarrierView, MissileArc, Motion, Side, Status, UnitView, Way};

const WALKING: u8 = 1;
const ALONE: u8 = 2;
const RUSH: u8 = 4;
const ACTIVITY: u8 = 8;
/// It is dead, or has a state, a shield or a buff.
const AFFECTED: u8 = 16;
/// The bits from this one up count the points of its way.
const WAYPOINT: u8 = 32;

pub(crate) fn put_view(out: &mut Vec<u8>, UnitView { kind, side, motion, activity, status }: &UnitView) {
    let affliction = (status.alive, status.states, status.shield, status.buffs.as_slice());
    let is_affected = affliction != (true, Default::default(), 0, [].as_slice());
    let (is_alone, side) = match *side {
        Side::Team(team) => (false, team.0.into()),
        Side::Alone(number) => (true, number),
    };
    let flags = [
        (motion.walking, WALKING),
        (is_alone, ALONE),
        (motion.rush.is_some(), RUSH),
        (activity.is_some(), ACTIVITY),
        (is_affected, AFFECTED),
    ];
    let flags: u8 = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum();
    let flags = flags + WAYPOINT * motion.way.len() as u8;
    put(out, (flags, kind, side, motion.position, motion.speed, motion.heading, &status.gauges));
    Legs::new(motion.position, &motion.way).inspect(|legs| legs.put(out));
    motion.rush.inspect(|rush| put(out, rush));
    activity.inspect(|activity| put(out, activity));
    is_affected.then(|| put(out, affliction));
}

pub(crate) fn take_view(bytes: &mut &[u8]) -> Result<UnitView, DecodeError> {
    let (flags, kind, side, position, speed, heading, gauges): (u8, _, u32, _, _, _, _) = take(bytes)?;
    let has = |flag: u8| flags & flag != 0;
    let team = || side.try_into().map(|team| Side::Team(TeamId(team))).map_err(|_| DecodeError::Malformed);
    let side = if has(ALONE) { Side::Alone(side) } else { team()? };
    let way = match flags / WAYPOINT {
        0 => Way::NONE,
        count => Legs::take(bytes, count)?.way(position),
    };
    let rush = has(RUSH).then(|| take(bytes)).transpose()?;
    let activity = has(ACTIVITY).then(|| take(bytes)).transpose()?;
    let (alive, states, shield, buffs) =
        if has(AFFECTED) { take(bytes)? } else { (true, Default::default(), 0, Default::default()) };
    let motion = Motion { position, speed, heading, walking: has(WALKING), rush, way };
    Ok(UnitView { kind, side, motion, activity, status: Status { alive, states, shield, gauges, buffs } })
}

/// Without its arc, which few have.
pub(crate) fn put_carrier(out: &mut Vec<u8>, view: &CarrierView) {
    let CarrierView { effect, side, position, heading, speed, left, outline, arc: _ } = view;
    put(out, (effect, side, position, heading, speed, left, outline));
}

pub(crate) fn take_carrier(bytes: &mut &[u8], arc: Option<MissileArc>) -> Result<CarrierView, DecodeError> {
    let (effect, side, position, heading, speed, left, outline) = take(bytes)?;
    Ok(CarrierView { effect, side, position, heading, speed, left, outline, arc })
}
