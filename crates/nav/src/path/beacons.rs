//! Lower bounds on distances: two places are at least as far apart as their distances to a beacon differ
//! (the landmarks of Goldberg and Harrelson, 2005).

use super::hierarchy::{Edge, Hierarchy, Node};
use super::regions::Regions;
use super::spot::{Cost, DIAGONAL, STRAIGHT, Spot};

const LANES: usize = 16;
/// The first lanes measure along four lines, which together give the distance over open ground.
const OPEN_LANES: usize = 4;
/// Longer distances are cut to this, which only weakens a bound.
const FAR: u32 = i32::MAX as u32;

/// How far a place is from each beacon. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Fix([i32; LANES]);

impl Fix {
    /// The fix of `spot`, all of whose ways to a beacon begin with one of `edges`.
    fn through(spot: Spot, edges: &[Edge], fix_of: impl Fn(Node) -> Self) -> Self {
        let mut lanes = [FAR; LANES];
        for edge in edges {
            let beyond = fix_of(edge.to).0;
            lanes = std::array::from_fn(|lane| lanes[lane].min(beyond[lane] as u32 + edge.cost));
        }
        let [x, z, long, short] = [spot.x as u32, spot.z as u32, STRAIGHT, DIAGONAL - STRAIGHT];
        let north = i16::MAX as u32 - z;
        let open =
            [x * long + z * short, x * short + z * long, x * long + north * short, x * short + north * long];
        lanes[..OPEN_LANES].copy_from_slice(&open);
        Self(lanes.map(|lane| lane as i32))
    }

    #[inline]
    pub fn least_cost_to(&self, other: &Self) -> Cost {
        self.0.iter().zip(&other.0).map(|(one, other)| (one - other).abs()).fold(0, i32::max) as Cost
    }
}

pub struct Beacons {
    fixes: Vec<Fix>,
}

impl Beacons {
    pub fn new(hierarchy: &Hierarchy, regions: &Regions) -> Self {
        let core = hierarchy.core();
        let mut fixes = vec![Fix::default(); hierarchy.len()];
        for node in core.clone() {
            fixes[node as usize] = Fix::through(hierarchy.spot(node), &[], |_| Fix::default());
        }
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
        let mut from_beacons = flood(hierarchy, regions, farthest(&vec![0; core.len()]));
        for lane in OPEN_LANES..LANES {
            let distances = flood(hierarchy, regions, farthest(&from_beacons));
            let entries = fixes[core.start as usize..].iter_mut().zip(&mut from_beacons);
            for ((fix, least), distance) in entries.zip(distances) {
                fix.0[lane] = distance as i32;
                *least = if lane == OPEN_LANES { distance } else { distance.min(*least) };
            }
        }
        for node in (0..core.start).rev() {
            let fix =
                Fix::through(hierarchy.spot(node), hierarchy.edges(node), |above| fixes[above as usize]);
            fixes[node as usize] = fix;
        }
        Self { fixes }
    }

    pub fn fix(&self, node: Node) -> &Fix {
        &self.fixes[node as usize]
    }

    pub fn fix_through(&self, spot: Spot, links: &[Edge]) -> Fix {
        Fix::through(spot, links, |node| *self.fix(node))
    }
}

/// The distance of each node of the core from the nearest of `sources`.
///
/// No edge is shorter than a straight step, so nodes within one step's distance can be taken in any order.
fn flood(hierarchy: &Hierarchy, regions: &Regions, sources: impl Iterator<Item = Node>) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    let first = hierarchy.core().start;
    let mut distances = vec![FAR; hierarchy.core().len()];
    // Each bucket is a chain of entries: a node, its distance when it was added, and the entry before.
    let (mut buckets, mut entries) = (vec![NONE], Vec::new());
    for source in sources {
        distances[(source - first) as usize] = 0;
        let before = std::mem::replace(&mut buckets[0], entries.len() as u32);
        entries.push((source, 0, before));
    }
    let mut bucket = 0;
    while let Some(&(mut entry)) = buckets.get(bucket) {
        while let Some(&(node, distance, before)) = entries.get(entry as usize) {
            entry = before;
            if distance > distances[(node - first) as usize] {
                continue;
            }
            hierarchy.for_each_edge(node, regions, |edge| {
                let (known, distance) = (&mut distances[(edge.to - first) as usize], distance + edge.cost);
                if distance < *known {
                    *known = distance;
                    let bucket = (distance / STRAIGHT) as usize;
                    buckets.resize(buckets.len().max(bucket + 1), NONE);
                    let before = std::mem::replace(&mut buckets[bucket], entries.len() as u32);
                    entries.push((edge.to, distance, before));
                }
            });
        }
        bucket += 1;
    }
    distances
}
