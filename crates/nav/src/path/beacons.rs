//! Lower bounds on distances in the core: two nodes are at least as far apart as their distances to a beacon differ
//! (the landmarks of Goldberg and Harrelson, 2005).

use super::hierarchy::{Hierarchy, Node};
use super::regions::Regions;
use super::spot::{Cost, DIAGONAL, STRAIGHT, Spot};
use std::array;

const LANES: usize = 16;
/// The first lanes measure along four lines, which together give the distance over open ground.
const OPEN_LANES: usize = 4;
/// Longer distances are cut to this, which only weakens a bound. No sum or difference of two overflows.
const FAR: u32 = i32::MAX as u32 / 2;

/// How far a node is from each beacon. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Fix([i32; LANES]);

impl Fix {
    fn in_the_open(spot: Spot) -> Self {
        let [x, z, long, short] = [spot.x as u32, spot.z as u32, STRAIGHT, DIAGONAL - STRAIGHT];
        let north = i16::MAX as u32 - z;
        let lines: [_; OPEN_LANES] =
            [x * long + z * short, x * short + z * long, x * long + north * short, x * short + north * long];
        Self(array::from_fn(|lane| lines.get(lane).map_or(0, |&distance| distance as i32)))
    }
}

/// One end of a path, as the beacons see it. It has no one distance to each, since the graph lacks the ways that turn
/// sharply at it, so each lane has a bound for nodes on either side.
#[derive(Clone, Copy)]
pub struct Target {
    /// A node that is nearer to the beacon than this must make up the difference.
    lows: [i32; LANES],
    /// So must one that is farther than this.
    highs: [i32; LANES],
}

impl Default for Target {
    /// With no exit yet.
    fn default() -> Self {
        Self { lows: [FAR as i32; LANES], highs: [0; LANES] }
    }
}

pub struct Beacons {
    first: Node,
    fixes: Vec<Fix>,
}

impl Beacons {
    /// With as many beacons as `work_max` allows, in the units of the contraction.
    pub fn new(hierarchy: &Hierarchy, regions: &Regions, work_max: usize) -> Self {
        let core = hierarchy.core();
        let mut fixes: Vec<_> = core.clone().map(|node| Fix::in_the_open(hierarchy.spot(node))).collect();
        let island = |node| regions.island_at(hierarchy.spot(node)).expect("every door is open") as usize;
        let islands: Vec<_> = core.clone().map(island).collect();
        // Each island has a beacon of its own in each lane, as far as can be from those before it.
        let farthest = |distances: &[u32]| {
            let mut farthest = vec![None; regions.len()];
            for ((node, &island), &distance) in core.clone().zip(&islands).zip(distances) {
                farthest[island] = farthest[island].max(Some((distance, node)));
            }
            farthest.into_iter().flatten().map(|(_, node)| node)
        };
        let lane_work: usize = core.clone().map(|node| 24 + 2 * hierarchy.edges(node).len()).sum();
        let mut from_beacons = vec![FAR; core.len()];
        for lane in (OPEN_LANES..LANES).take(work_max / lane_work.max(1)) {
            let distances = flood(hierarchy, regions, farthest(&from_beacons));
            for ((fix, least), distance) in fixes.iter_mut().zip(&mut from_beacons).zip(distances) {
                (fix.0[lane], *least) = (distance as i32, distance.min(*least));
            }
        }
        Self { first: core.start, fixes }
    }

    /// Lets `target` be reached by leaving the core at each of `exits`, with that cost still to go. Returns their count.
    pub fn add_exits(&self, target: &mut Target, exits: impl Iterator<Item = (Node, Cost)>) -> usize {
        let (Target { mut lows, mut highs }, mut count) = (*target, 0);
        for (node, cost) in exits {
            let (Fix(fix), cost) = (self.fix(node), cost.min(FAR.into()) as i32);
            lows = array::from_fn(|lane| lows[lane].min(fix[lane] + cost));
            highs = array::from_fn(|lane| highs[lane].max(fix[lane] - cost));
            count += 1;
        }
        *target = Target { lows, highs };
        count
    }

    #[inline]
    pub fn least_cost(&self, node: Node, target: &Target) -> Cost {
        let Fix(fix) = self.fix(node);
        let bound = |lane: usize| (target.lows[lane] - fix[lane]).max(fix[lane] - target.highs[lane]);
        (0..LANES).map(bound).fold(0, i32::max) as Cost
    }

    fn fix(&self, node: Node) -> &Fix {
        &self.fixes[(node - self.first) as usize]
    }
}

/// The distance of each node of the core from the nearest of `sources`.
///
/// No edge is shorter than a straight step, so nodes within one step's distance can be taken in any order.
fn flood(hierarchy: &Hierarchy, regions: &Regions, sources: impl Iterator<Item = Node>) -> Vec<u32> {
    let first = hierarchy.core().start;
    let mut distances = vec![FAR; hierarchy.core().len()];
    let mut buckets = vec![Vec::from_iter(sources.map(|source| (source, 0)))];
    buckets[0].iter().for_each(|&(source, _)| distances[(source - first) as usize] = 0);
    let (mut step, mut improved) = (0, vec![(0, 0); 64]);
    while let Some(mut bucket) = buckets.get_mut(step).map(std::mem::take) {
        bucket.retain(|&(node, distance)| distance == distances[(node - first) as usize]);
        let mut count = 0;
        for (node, distance) in bucket {
            // With no branch on the outcome, which is a toss-up, the cache misses of many nodes overlap.
            hierarchy.for_each_edge(node, 0..usize::MAX, regions, |edge| {
                let (known, distance) = (&mut distances[(edge.to - first) as usize], distance + edge.cost);
                if count == improved.len() {
                    improved.push((0, 0));
                }
                improved[count] = (edge.to, distance);
                count += usize::from(distance < *known);
                *known = distance.min(*known);
            });
        }
        for &(node, distance) in &improved[..count] {
            let step = (distance / STRAIGHT) as usize;
            if step >= buckets.len() {
                buckets.resize(step + 1, Vec::new());
            }
            buckets[step].push((node, distance));
        }
        step += 1;
    }
    distances
}
