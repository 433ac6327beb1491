//! Whatever a client sends costs at most its own link, and it is told why.

use crate::*;
use madang_client::{Ended, Event};
use madang_protocol::{Hello, Input, Reason, ToServer, Token};
use madang_rules::{Moment, Tick};
use madang_sim::Intent;

fn encoded(messages: impl IntoIterator<Item = ToServer<'static>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    messages.into_iter().for_each(|message| message.encode(&mut bytes));
    bytes
}

/// Lets an offender, whose client does nothing, send what `bytes` makes of the present tick.
fn verdict(joined: bool, bytes: impl FnOnce(Tick, Hello) -> Vec<u8>) -> Option<Reason> {
    let mut rig = ruins(1);
    let mut crowd = Crowd::join(&mut rig, 3, NEAR);
    let hello = Hello { stage: rig[crowd.seats[0]].client.stage().map(|stage| stage.hash()), token: None };
    let offender = rig.connect(NEAR);
    (rig[offender].reading, rig[offender].writing) = (false, false);
    if joined {
        rig.inject(offender, &encoded([ToServer::Hello(hello)]));
        rig.run(millis(200));
    }
    rig.inject(offender, &bytes(rig.zone.world().tick(), hello));
    crowd.play(&mut rig, seconds(18));
    for &seat in &crowd.seats {
        assert_eq!(
            (rig[seat].closed, rig[seat].count(&Event::Skipped), rig[seat].count(&Event::Corrected)),
            (None, 0, 0)
        );
    }
    rig[offender].closed
}

fn input(sequence: u64, stamp: Tick, viewed: Tick) -> ToServer<'static> {
    ToServer::Input(Input { sequence, stamp: Moment::from(stamp), viewed, intent: Some(Intent::Stop) })
}

#[test]
fn broken_frames_are_named() {
    for joined in [false, true] {
        assert_eq!(verdict(joined, |_, _| vec![0x70, 0]), Some(Reason::UnknownMessage));
        assert_eq!(verdict(joined, |_, _| vec![0x40, 0x81, 0x08]), Some(Reason::Oversized));
        assert_eq!(verdict(joined, |_, _| vec![0x40, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF]), Some(Reason::Oversized));
        assert_eq!(verdict(joined, |_, _| vec![0x40, 1, 1]), Some(Reason::Malformed));
        for (wrong, what) in
            [(vec![0x48, 4, 1, 0, 0, 0], "no pace"), (vec![0x48, 4, 1, 0, 0, 17], "too fast")]
        {
            assert_eq!(verdict(joined, |_, _| wrong), Some(Reason::Malformed), "{what}");
        }
        let five_points = [[0x46, 14, 1, 0, 0, 5].as_slice(), &[1; 10]].concat();
        assert_eq!(verdict(joined, |_, _| five_points), Some(Reason::Malformed));
        assert_eq!(verdict(joined, |_, _| vec![0x40, 9, 1, 2]), Some(Reason::Malformed), "never finished");
        assert_eq!(verdict(joined, |_, _| vec![]), Some(Reason::Silent));
    }
}

#[test]
fn messages_that_make_no_sense_just_then_are_named() {
    let hellos = |hello| encoded([ToServer::Hello(hello); 2]);
    assert_eq!(verdict(false, |_, hello| hellos(hello)), Some(Reason::OutOfTurn));
    assert_eq!(verdict(true, |_, hello| hellos(hello)), Some(Reason::OutOfTurn));
    assert_eq!(verdict(false, |now, _| encoded([input(1, now, now)])), Some(Reason::OutOfTurn));
    assert_eq!(verdict(true, |now, _| encoded([input(2, now, now)])), Some(Reason::OutOfTurn));
    assert_eq!(
        verdict(true, |_, _| encoded([ToServer::Game(MessageKind(1), &[])])),
        Some(Reason::UnknownMessage)
    );
    assert_eq!(verdict(true, |_, _| encoded([ToServer::Game(CHEER, &[0; 2])])), Some(Reason::Oversized));
    let unknown_skill = |now: Tick, _| {
        let intent = Some(Intent::Cast(SkillId(1), Aim::Ahead));
        encoded([ToServer::Input(Input { sequence: 1, stamp: now.into(), viewed: now, intent })])
    };
    assert_eq!(verdict(true, unknown_skill), Some(Reason::Malformed));
    let guess = |hello| encoded([ToServer::Hello(Hello { token: Some(Token([0; 16])), ..hello })]);
    assert_eq!(verdict(false, |_, hello| guess(hello)), Some(Reason::SessionEnded));
}

#[test]
fn the_far_future_and_floods_are_refused() {
    assert_eq!(
        verdict(true, |now, _| encoded([input(1, Tick(now.0 + 50), now)])),
        Some(Reason::FromTheFuture)
    );
    assert_eq!(verdict(true, |now, _| encoded([input(1, Tick::MAX, now)])), Some(Reason::FromTheFuture));
    assert_eq!(
        verdict(true, |now, _| encoded([input(1, now, Tick(now.0 + 50))])),
        Some(Reason::FromTheFuture)
    );
    assert_eq!(verdict(true, |now, _| encoded((1..300).map(|at| input(at, now, now)))), Some(Reason::Flood));
    assert_eq!(verdict(true, |_, _| encoded([ToServer::Resync; 600])), Some(Reason::Flood));
}

#[test]
fn random_bytes_end_the_link() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let reason =
            verdict(seed % 2 == 0, |_, _| std::iter::repeat_with(|| random.u8(..)).take(3000).collect());
        assert!(reason.is_some_and(|reason| !reason.allows_resume()), "seed {seed}: {reason:?}");
    }
}

#[test]
fn another_version_is_told_which_the_server_speaks() {
    let mut rig = field(1);
    let seat = rig.connect(NEAR);
    *rig[seat].client.outgoing() = vec![0x00, 4, 99, 0xAA, 0xBB, 0xCC];
    rig.run(millis(200));
    assert!(
        matches!(&rig[seat].ended, Some(Ended::Goodbye(Reason::Version, words)) if words.contains("version 3"))
    );
}

#[test]
fn asking_for_keyframes_on_every_tick_gets_one_set_a_second() {
    let mut rig = Rig::new(world_on(Grid::open(60, 60).unwrap()), 100, 1);
    let greedy = Crowd::join(&mut rig, 60, NEAR).seats[0];
    rig.run(seconds(1));
    rig[greedy].reading = false;
    for _ in 0..30 {
        rig.inject(greedy, &encoded([ToServer::Resync]));
        rig.run(millis(50));
    }
    assert!((2000..3000).contains(&rig[greedy].backlog()), "two sets, not {} bytes", rig[greedy].backlog());
}

#[test]
fn private_messages_beyond_their_bound_drop_the_client() {
    let mut rig = field(1);
    let seat = rig.join(NEAR);
    (0..400_000).for_each(|_| assert!(rig.zone.tell(rig[seat].unit(), CHEER, &[0])));
    rig.run(millis(200));
    assert_eq!(rig[seat].closed, Some(Reason::TooSlow));
}
