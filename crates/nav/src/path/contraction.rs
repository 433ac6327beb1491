//! Taking corners out of their graph one by one, with shortcuts that keep the shortest paths among the rest
//! (Geisberger, Sanders, Schultes and Delling, 2008). It stops at a limit of work, and what is left is the core.

use super::lattice::Lattice;
use super::passages::{Passage, Passages};
use super::spot::Spot;
use super::turns::Steps;

/// A corner's price is its count of arcs, with these added for each level below it and each shortcut to an arc.
const DEPTH_PRICE: usize = 2;
const SHORTCUT_PRICE: usize = 4;
/// Each round takes out the corners that cost no more than its bid. Dearer ones are searched faster in the core.
const BIDS: [usize; 9] = [10, 13, 17, 22, 28, 36, 46, 58, 73];

/// What a pair of corners costs to find and store. A map with very many has little left to contract them with.
const PAIR_WORK: usize = 150;
/// Stands for no arc. Two arcs that are joined cost less, and no sum with it overflows.
const FAR: u32 = u32::MAX / 2;

/// One direction of an edge.
#[derive(Clone, Copy)]
pub struct Arc {
    pub to: u32,
    pub cost: u32,
    pub passage: Passage,
    pub first_steps: Steps,
    /// The first steps of the other direction.
    pub back_steps: Steps,
}

impl Arc {
    fn reversed(self, from: u32) -> Self {
        let Self { cost, passage, first_steps, back_steps, .. } = self;
        Self { to: from, cost, passage: passage.reversed(), first_steps: back_steps, back_steps: first_steps }
    }
}

pub struct Contraction<'a> {
    lattice: &'a Lattice,
    spots: &'a [Spot],
    /// A corner that is taken out keeps the arcs that it had then.
    pub arcs: Vec<Vec<Arc>>,
    pub passages: Passages,
    /// The longest chain of corners taken out below each.
    depths: Vec<u8>,
    /// The cost of the arc from one neighbour of the corner in hand to each corner, or [`FAR`].
    costs: Vec<u32>,
    /// The pairs of arcs that the corner in hand needs shortcuts for.
    shortcuts: Vec<[Arc; 2]>,
    joined: Vec<Spot>,
    /// A unit is a nanosecond or two.
    work: usize,
}

impl<'a> Contraction<'a> {
    /// Each of `pairs` is in plain reach.
    pub fn new(lattice: &'a Lattice, spots: &'a [Spot], pairs: &[[u32; 2]]) -> Self {
        let mut degrees = vec![0; spots.len()];
        pairs.as_flattened().iter().for_each(|&corner| degrees[corner as usize] += 1);
        let mut arcs: Vec<_> = degrees.into_iter().map(Vec::with_capacity).collect();
        for &[one, other] in pairs {
            let (from, to) = (spots[one as usize], spots[other as usize]);
            let (first_steps, back_steps) = (Steps::toward(from, to), Steps::toward(to, from));
            let arc =
                Arc { to: other, cost: from.cost_to(to), passage: Passage::EMPTY, first_steps, back_steps };
            arcs[one as usize].push(arc);
            arcs[other as usize].push(arc.reversed(one));
        }
        Self {
            lattice,
            spots,
            arcs,
            passages: Passages::new(),
            depths: vec![0; spots.len()],
            costs: vec![FAR; spots.len()],
            shortcuts: Vec::new(),
            joined: Vec::new(),
            work: PAIR_WORK * pairs.len(),
        }
    }

    /// Takes out as many of `candidates` as `work_max` allows. Returns those in order, and then the rest.
    pub fn run(&mut self, candidates: Vec<u32>, work_max: usize) -> [Vec<u32>; 2] {
        // Each with the price of its shortcuts when they were last planned. Rounds go by rows, which suits the cache.
        let mut left: Vec<_> = candidates.into_iter().map(|corner| (corner, 0)).collect();
        let mut out = Vec::new();
        for bid in BIDS {
            left.retain_mut(|&mut (corner, ref mut shortcuts_price)| {
                let degree = self.arcs[corner as usize].len();
                let price = degree + DEPTH_PRICE * usize::from(self.depths[corner as usize]);
                if price + *shortcuts_price > bid || self.work >= work_max || !self.plan(corner) {
                    return true;
                }
                *shortcuts_price = SHORTCUT_PRICE * self.shortcuts.len() / degree.max(1);
                let stays = price + *shortcuts_price > bid;
                if !stays {
                    self.take_out(corner);
                    out.push(corner);
                }
                stays
            });
        }
        [out, left.into_iter().map(|(corner, _)| corner).collect()]
    }

    /// Finds the pairs of neighbours that a shortest path may join through `corner`, and that have no other way as
    /// short, of one arc or two. False if a shortcut could be too long to store.
    fn plan(&mut self, corner: u32) -> bool {
        let around = &self.arcs[corner as usize];
        if around.iter().any(|arc| arc.cost > FAR / 2) {
            return false;
        }
        self.shortcuts.clear();
        self.work += 40 + around.len().pow(2) / 2;
        let open = Steps::diagonals_at(self.lattice, self.spots[corner as usize]);
        for (index, &one) in around.iter().enumerate() {
            let too_sharp = one.first_steps.too_sharp(open);
            let mut others =
                around[..index].iter().filter(|arc| !arc.first_steps.overlaps(too_sharp)).peekable();
            if others.peek().is_none() {
                continue;
            }
            let near = &self.arcs[one.to as usize];
            near.iter().for_each(|arc| self.costs[arc.to as usize] = arc.cost);
            self.costs[corner as usize] = FAR;
            self.work += 20 + 2 * near.len();
            for &other in others {
                let through = one.cost + other.cost;
                if self.costs[other.to as usize] > through {
                    let far = &self.arcs[other.to as usize];
                    self.work += 20 + far.len();
                    if !far.iter().any(|arc| self.costs[arc.to as usize] + arc.cost <= through) {
                        self.shortcuts.push([one, other]);
                    }
                }
            }
            near.iter().for_each(|arc| self.costs[arc.to as usize] = FAR);
        }
        true
    }

    fn take_out(&mut self, corner: u32) {
        let depth = self.depths[corner as usize] + 1;
        for index in 0..self.arcs[corner as usize].len() {
            let neighbour = self.arcs[corner as usize][index].to as usize;
            let arcs = &mut self.arcs[neighbour];
            arcs.swap_remove(arcs.iter().position(|arc| arc.to == corner).expect("arcs come in pairs"));
            self.depths[neighbour] = self.depths[neighbour].max(depth);
            self.work += 20 + arcs.len() / 2;
        }
        for &[one, other] in &self.shortcuts {
            self.joined.clear();
            self.passages.append(one.passage.reversed(), &mut self.joined);
            self.joined.push(self.spots[corner as usize]);
            self.passages.append(other.passage, &mut self.joined);
            let (passage, cost) = (self.passages.add(&self.joined), one.cost + other.cost);
            let shortcut = Arc { cost, passage, first_steps: one.back_steps, ..other };
            for (from, arc) in [(one.to, shortcut), (other.to, shortcut.reversed(one.to))] {
                let arcs = &mut self.arcs[from as usize];
                match arcs.iter_mut().find(|known| known.to == arc.to) {
                    Some(longer) => *longer = arc,
                    None => arcs.push(arc),
                }
                self.work += 40 + arcs.len() + self.joined.len();
            }
        }
    }
}
