//! Taking corners out of their graph one by one, with shortcuts that keep all distances among the rest
//! (Geisberger, Sanders, Schultes and Delling, 2008). It stops at a limit of work, and what is left is the core.

use super::lists::Lists;
use super::spot::Spot;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The corners between the ends of an arc: a list's number, and in the lowest bit whether it is read backward.
#[derive(Clone, Copy)]
pub struct Passage(u32);

impl Passage {
    const EMPTY: Self = Self(0);

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Each is stored in full, so that a path is unpacked by copying.
pub struct Passages(Lists<Spot>);

impl Passages {
    fn add(&mut self, corners: &[Spot]) -> Passage {
        self.0.push(corners.iter().copied());
        Passage((self.0.len() as u32 - 1) << 1)
    }

    pub fn append(&self, Passage(passage): Passage, route: &mut Vec<Spot>) {
        let corners = &self.0[passage >> 1];
        if passage & 1 == 0 { route.extend(corners) } else { route.extend(corners.iter().rev()) }
    }
}

#[derive(Clone, Copy)]
pub struct Arc {
    pub to: u32,
    pub cost: u32,
    pub passage: Passage,
}

const FAR: u32 = u32::MAX / 2;

pub struct Contraction<'a> {
    spots: &'a [Spot],
    /// A corner that is taken out keeps the arcs that it had then.
    arcs: Vec<Vec<Arc>>,
    is_out: Vec<bool>,
    /// The longest chain of corners taken out below each.
    depths: Vec<u16>,
    passages: Passages,
    /// The cost of the arc from the corner in hand to each other one, or [`FAR`].
    costs: Vec<u32>,
    /// The pairs of arcs that the corner in hand needs shortcuts for.
    shortcuts: Vec<[Arc; 2]>,
    work: usize,
}

impl<'a> Contraction<'a> {
    pub fn new(spots: &'a [Spot], pairs: &[[u32; 2]]) -> Self {
        let mut degrees = vec![0; spots.len()];
        pairs.as_flattened().iter().for_each(|&corner| degrees[corner as usize] += 1);
        let mut arcs: Vec<_> = degrees.into_iter().map(Vec::with_capacity).collect();
        for &[one, other] in pairs {
            let cost = spots[one as usize].cost_to(spots[other as usize]);
            arcs[one as usize].push(Arc { to: other, cost, passage: Passage::EMPTY });
            arcs[other as usize].push(Arc { to: one, cost, passage: Passage::EMPTY });
        }
        let mut passages = Passages(Lists::default());
        passages.add(&[]);
        let (is_out, depths, costs) =
            (vec![false; spots.len()], vec![0; spots.len()], vec![FAR; spots.len()]);
        Self { spots, arcs, is_out, depths, passages, costs, shortcuts: Vec::new(), work: 0 }
    }

    /// Takes out what it can afford of the corners that `may_go`, and returns them in order.
    pub fn run(&mut self, may_go: impl Fn(u32) -> bool) -> Vec<u32> {
        let (work_max, degree_max, a, b) = (20 * 1000000, 40, 4, 4);
        let corners = (0..self.spots.len() as u32).filter(|&corner| may_go(corner));
        let mut queue: BinaryHeap<_> =
            corners.map(|corner| Reverse((self.arcs(corner).len(), corner))).collect();
        let mut order = Vec::new();
        while let Some(Reverse((promised, corner))) = queue.pop().filter(|_| self.work < work_max) {
            let degree = self.arcs(corner).len();
            if degree > degree_max {
                continue;
            }
            let least = degree + b * self.depths[corner as usize] as usize;
            if least > promised + 2 {
                queue.push(Reverse((least, corner)));
                continue;
            }
            if !self.plan(corner) {
                continue;
            }
            let priority = least + a * 4 * self.shortcuts.len() / degree.max(1);
            if priority > promised + 2 {
                queue.push(Reverse((priority, corner)));
            } else {
                self.take_out(corner);
                order.push(corner);
            }
        }
        order
    }

    /// Finds the pairs of neighbours that have no other way as short, of one arc or two. False if a shortcut would be too long.
    fn plan(&mut self, corner: u32) -> bool {
        self.shortcuts.clear();
        let around = &self.arcs[corner as usize];
        if around.iter().any(|arc| arc.cost > FAR / 2) {
            return false;
        }
        for (index, &one) in around.iter().enumerate().skip(1) {
            let near = &self.arcs[one.to as usize];
            near.iter().for_each(|arc| self.costs[arc.to as usize] = arc.cost);
            self.costs[corner as usize] = FAR;
            self.work += 2 * near.len();
            for &other in &around[..index] {
                let through = one.cost + other.cost;
                self.work += 4;
                if self.costs[other.to as usize] > through {
                    let far = &self.arcs[other.to as usize];
                    self.work += far.len();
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
        self.is_out[corner as usize] = true;
        for index in 0..self.arcs(corner).len() {
            let neighbour = self.arcs(corner)[index].to as usize;
            self.arcs[neighbour].retain(|arc| arc.to != corner);
            self.depths[neighbour] =
                self.depths[neighbour].max(self.depths[corner as usize].saturating_add(1));
        }
        let mut corners = Vec::new();
        for &[one, other] in &self.shortcuts {
            corners.clear();
            self.passages.append(one.passage.reversed(), &mut corners);
            corners.push(self.spots[corner as usize]);
            self.passages.append(other.passage, &mut corners);
            let (passage, cost) = (self.passages.add(&corners), one.cost + other.cost);
            for (from, to, passage) in [(one.to, other.to, passage), (other.to, one.to, passage.reversed())] {
                let arcs = &mut self.arcs[from as usize];
                match arcs.iter_mut().find(|arc| arc.to == to) {
                    Some(longer) => *longer = Arc { to, cost, passage },
                    None => arcs.push(Arc { to, cost, passage }),
                }
            }
            self.work += 40 + corners.len();
        }
    }

    pub fn core(&self) -> impl Iterator<Item = u32> {
        (0..self.spots.len() as u32).filter(|&corner| !self.is_out[corner as usize])
    }

    pub fn arcs(&self, corner: u32) -> &[Arc] {
        &self.arcs[corner as usize]
    }

    pub fn into_passages(self) -> Passages {
        self.passages
    }
}
