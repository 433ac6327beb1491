//! The bytes agree with their description, and no bytes upset a decoder.

use madang_nav::{Cell, Grid};
use madang_protocol::*;
use madang_rules::*;
use madang_sim::{Intent, Motion, Stage, Unit, UnitView};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::time::Duration;

const MANUAL: &str = include_str!("../../../docs/protocol.md");

/// The rows of the table under `heading`, as their cells.
fn rows(heading: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let section = MANUAL.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.trim_matches('|').split('|').map(|cell| cell.trim_matches([' ', '`'])).collect())
}

fn examples(heading: &str) -> Vec<Vec<u8>> {
    let bytes = |hex: &str| hex.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    rows(heading).map(|cells| bytes(cells.last().unwrap())).collect()
}

fn encoded(encode: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(&mut bytes);
    bytes
}

const UNIT: UnitId = UnitId { index: 5, generation: 1 };
const VIEW: UnitView = UnitView {
    kind: UnitKind(0),
    motion: Motion {
        position: Point { x: Length::metres(1), z: Length::metres(2) },
        speed: Length(256),
        heading: Heading::EAST,
        walking: true,
    },
    health: 100,
    swing: 0,
};

#[test]
fn a_clients_messages_are_as_the_manual_shows() {
    let input = |intent| ToServer::Input(Input { sequence: 3, stamp: Moment(2688), viewed: Tick(4), intent });
    let messages = [
        ToServer::Hello(Hello { stage: Some(7), token: None }),
        ToServer::Leave,
        input(None),
        ToServer::Resync,
        input(Some(Intent::Walk(Heading::SOUTH))),
        input(Some(Intent::Stop)),
        input(Some(Intent::Attack { aim: Heading::WEST })),
        ToServer::Game(MessageKind(1), b"hi"),
    ];
    let examples = examples("From the client");
    assert_eq!(examples, messages.map(|message| encoded(|out| message.encode(out))));
    assert!(examples.iter().map(|bytes| ToServer::decode(bytes[0], &bytes[2..])).eq(messages.map(Ok)));
}

#[test]
fn a_servers_messages_are_as_the_manual_shows() {
    let messages = [
        ToClient::Goodbye(Reason::Full, "no"),
        ToClient::StagePart { last: true, bytes: &[0xFF] },
        ToClient::Welcome(UNIT, Token([9; 16])),
        ToClient::Ack(Ack { sequence: 3, slack: Moment(100) }),
        ToClient::Schedule(Duration::from_secs(1)),
        ToClient::Tick(&[0x40, 0x24]),
        ToClient::Keyframe(Lane::of_sector(1, 1), &[]),
        ToClient::Reset(Tick(70_000)),
        ToClient::Correction(Unit { view: VIEW, attack_ready: Tick(9) }),
        ToClient::Paused,
        ToClient::Game(MessageKind(0), &[7]),
    ];
    let examples = examples("From the server");
    assert_eq!(examples, messages.map(|message| encoded(|out| message.encode(out))));
    assert!(examples.iter().map(|bytes| ToClient::decode(bytes[0], &bytes[2..])).eq(messages.map(Ok)));
}

#[test]
fn records_are_as_the_manual_shows() {
    let (slot, change) = (Slot(2), |change| Record::Change(Slot(2), change));
    let records = [
        Record::Lane(Lane::of_sector(1, 1)),
        Record::Enter(slot, UNIT, VIEW),
        Record::Leave(slot),
        change(Change::Walk(Heading::SOUTH)),
        change(Change::Stop),
        change(Change::Face(Heading::SOUTH)),
        change(Change::Swing),
        change(Change::Hit { source: UNIT, damage: 5 }),
        change(Change::Health(100)),
        change(Change::Whole(VIEW)),
        Record::Said(slot, MessageKind(1), b"hi"),
        Record::Checksum(Checksum(0x0102_0304)),
    ];
    let examples = examples("Records");
    assert_eq!(examples, records.map(|record| encoded(|out| record.encode(out))));
    assert!(Records(&examples.concat()).eq(records.map(Ok)));
}

#[test]
fn reasons_are_as_the_manual_shows() {
    assert_eq!(rows("Reasons").count(), Reason::ALL.len());
    for (cells, reason) in rows("Reasons").zip(Reason::ALL) {
        let goodbye = reason.goodbye();
        assert_eq!(
            ToClient::decode(goodbye[0], &goodbye[2..]),
            Ok(ToClient::Goodbye(reason, &reason.to_string()))
        );
        assert_eq!((cells[0].parse(), cells[2] == "yes"), (Ok(goodbye[2]), reason.allows_resume()));
        assert!(cells[1].starts_with(&format!("{reason:?}")));
    }
}

fn stage() -> KnownStage {
    let attack = Some(AttackDef { damage: 5, reach: Length::METRE, duration: Ticks(6), cooldown: Ticks(6) });
    let unit = UnitDef { name: "u".into(), health: 100, speed: Length(256), radius: Length(256), attack };
    let rules = Rules { tick_rate: TickRate(20), units: vec![unit], player: UnitKind(0), messages: vec![] };
    let mut grid = Grid::open(4, 4).unwrap().with_edge(madang_nav::Edge::Stop);
    grid.block(Cell { x: 2, z: 2 });
    KnownStage::new(Stage::new(rules, grid).unwrap().into())
}

/// Mostly small bytes, which get further into a decoder.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![3 => 0..3u8, 1 => any::<u8>()], 0..24)
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_decodes_encodes_to_the_same_thing(id in prop_oneof![0..0x43u8, any::<u8>()], body in noise()) {
        if let Ok(message) = ToServer::decode(id, &body) {
            let bytes = encoded(|out| message.encode(out));
            prop_assert_eq!(ToServer::decode(bytes[0], &bytes[2..]), Ok(message));
        }
        if let Ok(message) = ToClient::decode(id, &body) {
            let bytes = encoded(|out| message.encode(out));
            prop_assert_eq!(ToClient::decode(bytes[0], &bytes[2..]), Ok(message));
        }
        for record in Records(&[&[id], &body[..]].concat()).flatten() {
            prop_assert!(Records(&encoded(|out| record.encode(out))).eq([Ok(record)]));
        }
    }

    #[test]
    fn a_stream_cut_anywhere_gives_the_same_messages(
        lengths in prop::collection::vec(prop_oneof![0..4usize, 120..140usize, Just(1024)], 0..8),
        piece in 1..300usize,
    ) {
        let bodies: Vec<Vec<u8>> = lengths.iter().map(|&len| (0..len).map(|at| (at + len) as u8).collect()).collect();
        let stream = encoded(|out| bodies.iter().for_each(|body| ToServer::Game(MessageKind(0), body).encode(out)));
        let (mut deframer, mut found) = (Deframer::from_client(), Vec::new());
        for piece in stream.chunks(piece) {
            deframer.feed(piece, |_, body| {
                found.push(body.to_vec());
                Ok::<_, DecodeError>(())
            })?;
        }
        prop_assert_eq!((found, deframer.is_midway()), (bodies, false));
    }

    #[test]
    fn a_changed_stage_is_refused_or_within_the_limits(at in any::<usize>(), byte in any::<u8>()) {
        let mut bytes = miniz_oxide::inflate::decompress_to_vec(&stage().pack()).unwrap();
        let at = at % bytes.len();
        let changed = std::mem::replace(&mut bytes[at], byte) != byte;
        match KnownStage::unpack(&miniz_oxide::deflate::compress_to_vec(&bytes, 0)) {
            Ok(known) => {
                prop_assert_eq!(known.stage().rules().check(), Ok(()));
                prop_assert_eq!(known.hash() == stage().hash(), known.stage() == stage().stage());
            }
            Err(_) => prop_assert!(changed),
        }
    }

    #[test]
    fn the_changes_between_two_views_turn_one_into_the_other(
        intents in prop::collection::vec((0..4u8, any::<u8>()), 0..40),
        meddling in (0..40usize, 0..3u8),
    ) {
        let known = stage();
        let (stage, mut unit, mut believed) = (known.stage(), Unit { view: VIEW, attack_ready: Tick(0) }, VIEW);
        for (at, (kind, heading)) in intents.into_iter().enumerate() {
            let intent = [Intent::Walk(Heading(heading)), Intent::Stop, Intent::Attack { aim: Heading(heading) }];
            unit.step(stage, Tick(at as u64), intent.get(usize::from(kind)).copied());
            match meddling {
                (when, _) if when != at => {}
                (_, 0) => unit.view.motion.speed = Length(100),
                (_, 1) => unit.view.health = 7,
                _ => unit.view.motion.position = VIEW.motion.position,
            }
            let before = believed.motion;
            believed.advance(stage);
            for change in Change::between(believed, &unit.view, before, stage) {
                change.apply(&mut believed, before, stage);
            }
            prop_assert_eq!(believed, unit.view);
        }
    }
}
