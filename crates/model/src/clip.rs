//! Reading a clip at a moment.

use crate::transform::unit;
use crate::*;
use glam::{Quat, Vec4};

impl Model {
    /// The names of the events that a clip passes as it plays from `from` until just before `to`. If it loops, the
    /// times may lie in any round, and each event is given at most once.
    pub fn events_between(&self, clip: usize, from: f32, to: f32, loops: bool) -> impl Iterator<Item = &str> {
        let clip = &self.clips()[clip];
        let is_passed = move |event: &&Event| match loops && clip.duration > 0.0 {
            true => event.time + ((from - event.time) / clip.duration).ceil() * clip.duration < to,
            false => (from..to).contains(&event.time),
        };
        clip.events.of(self.events()).iter().filter(is_passed).map(|event| self.name(event.name))
    }

    /// A track's value at `time`, in as many of the four numbers as its property has.
    pub(crate) fn value_at(&self, track: &Track, time: f32) -> Vec4 {
        let (times, numbers) = (track.times.of(self.times()), track.values().of(self.values()));
        let (property, curve) = (track.property(), track.curve());
        let get = |at: usize| match numbers[at * property.width()..][..property.width()] {
            [x, y, z] => Vec4::new(x, y, z, 0.0),
            [x, y, z, w] => Vec4::new(x, y, z, w),
            ref one => Vec4::splat(one[0]),
        };
        let value = |key: usize| get(if curve == Curve::Cubic { 3 * key + 1 } else { key });
        let next = times.partition_point(|&key| key <= time);
        if next == 0 || next == times.len() {
            return value(next.saturating_sub(1));
        }
        let (from, to, gap) = (value(next - 1), value(next), times[next] - times[next - 1]);
        let t = (time - times[next - 1]) / gap;
        match curve {
            Curve::Step => from,
            Curve::Linear if property == Property::Rotation => {
                unit(Quat::from_vec4(from)).slerp(unit(Quat::from_vec4(to)), t).into()
            }
            Curve::Linear => from.lerp(to, t),
            Curve::Cubic => {
                let (leaving, arriving) = (get(3 * next - 1), get(3 * next));
                let slopes = (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t) * gap);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + slopes
            }
        }
    }
}
