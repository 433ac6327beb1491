//! `bench kinds`: "is this unit a kind of that?", by numbers and by a walk.

use anyhow::{Context, Result, ensure};
use madang::bots::rounded;
use madang::rules::{Id, Kinds, UnitKind};
use madang_server::Output;
use serde::Serialize;
use std::hint::black_box;
use std::time::Instant;

const FAMILIES: u16 = 64;
const QUESTIONS: usize = 4096;
const ROUNDS: usize = 500;

#[derive(Serialize)]
struct KindsLine {
    depth: u16,
    ns_per_question: f64,
    walk_ns_per_question: f64,
}

pub fn run() -> Result<()> {
    for depth in [2, 64] {
        // Each family is one line of descent. A question is about a leaf and a root, half the time its own.
        let parents: Vec<_> =
            (0..FAMILIES * (depth + 1)).map(|kind| kind.checked_sub(FAMILIES).map(UnitKind)).collect();
        let kinds = Kinds::new(&parents).context("the tree has a cycle")?;
        let mut random = fastrand::Rng::with_seed(1);
        let questions: Vec<_> = std::iter::repeat_with(|| {
            let family = random.u16(..FAMILIES);
            (UnitKind(FAMILIES * depth + family), UnitKind((family + random.u16(..2)) % FAMILIES))
        })
        .take(QUESTIONS)
        .collect();
        let (ns_per_question, found) = time(&questions, |kind, ancestor| kinds.is_a(kind, ancestor));
        let (walk_ns_per_question, walked) = time(&questions, |kind, ancestor| {
            std::iter::successors(Some(kind), |kind| parents[kind.index()]).any(|kind| kind == ancestor)
        });
        ensure!(found == walked, "the two ways disagree");
        Output::print_json(&KindsLine { depth, ns_per_question, walk_ns_per_question });
    }
    Ok(())
}

/// The nanoseconds for one question, and how many answers were yes.
fn time(questions: &[(UnitKind, UnitKind)], is_a: impl Fn(UnitKind, UnitKind) -> bool) -> (f64, usize) {
    let began = Instant::now();
    let round = |_| black_box(questions).iter().filter(|&&(kind, ancestor)| is_a(kind, ancestor)).count();
    let yes = (0..ROUNDS).map(round).sum();
    (rounded(began.elapsed().as_nanos() as f64 / (ROUNDS * questions.len()) as f64), yes)
}
