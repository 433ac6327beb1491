//! The bytes agree with their description, and no bytes upset a decoder.

use madang_content::Game;
use madang_nav::{Cell, DoorId, Doors, Edge, Grid};
use madang_protocol::*;
use madang_rules::{
    BuffId, Definitions, EffectId, Heading, Length, MessageKind, Moment, Point, Rules, SkillId, State,
    TeamId, Tick, UnitId, UnitKind,
};
use madang_sim::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use std::borrow::Cow;
use std::sync::LazyLock;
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

fn stage_of(folder: &str) -> KnownStage {
    let game = Game::load(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
    let mut grid = Grid::open(4, 4).unwrap().with_edge(Edge::Stop);
    grid.block(Cell { x: 2, z: 2 });
    KnownStage::new(Stage::new(game.rules().clone(), grid, Default::default()).unwrap().into())
}

static CROWD: LazyLock<KnownStage> = LazyLock::new(|| stage_of("../../games/crowd"));
static SKIRMISH: LazyLock<KnownStage> = LazyLock::new(|| stage_of("../testkit/tests/skirmish"));

const UNIT: UnitId = UnitId { index: 5, generation: 1 };
const SKILL: SkillId = SkillId(2);
const PLACE: Point = Point { x: Length::metres(1), z: Length::metres(2) };
const MOTION: Motion = Motion {
    position: PLACE,
    speed: Length(256),
    heading: Heading::EAST,
    walking: true,
    rush: None,
    way: Way::NONE,
};
const RUSH: Rush = Rush { step: Point { x: Length::METRE, z: Length(0) }, left: 3 };
const ACTIVITY: Activity =
    Activity { skill: SKILL, step: 0, phase: Phase::Channel, left: 6, aim: Some(Heading::SOUTH), at: None };
const CARRIER: CarrierView = CarrierView {
    effect: EffectId(3),
    side: Side::Team(TeamId(1)),
    position: PLACE,
    heading: Heading::SOUTH,
    speed: Length::METRE,
    left: 10,
    outline: Outline::circle(Length(256)),
    arc: None,
};

/// The first kind of unit, after one step east that ends at [`PLACE`].
fn walker(known: &KnownStage) -> Unit {
    let mut world = World::new(known.stage().clone(), 1);
    let id = world.spawn(UnitKind(0), Point::from_metres(0.75, 2.0), Heading::EAST).unwrap();
    world.step(&[Order::new(id, Intent::Walk(Heading::EAST))]);
    world.unit(id).unwrap().clone()
}

fn status() -> Status {
    let (states, gauges) = ([State::Root].into_iter().collect(), vec![Gauge { now: 95, max: 100 }]);
    Status { alive: true, states, shield: 7, gauges: gauges.into(), buffs: vec![(BuffId(4), 3)].into() }
}

const AIMS: [Aim; 4] = [Aim::Ahead, Aim::Toward(Heading::WEST), Aim::At(PLACE), Aim::Unit(UNIT, PLACE)];

fn to_server() -> [ToServer<'static>; 14] {
    let input = |intent| ToServer::Input(Input { sequence: 3, stamp: Moment(2688), viewed: Tick(4), intent });
    [
        ToServer::Hello(Hello { stage: Some(7), token: None }),
        ToServer::Leave,
        input(None),
        ToServer::Resync,
        input(Some(Intent::Walk(Heading::SOUTH))),
        input(Some(Intent::Stop)),
        input(Some(Intent::Cast(SKILL, Aim::Toward(Heading::WEST)))),
        input(Some(Intent::Release(SKILL))),
        input(Some(Intent::Aim(Aim::Unit(UNIT, PLACE)))),
        input(Some(Intent::Cancel)),
        input(Some(Intent::Go(Way::new([PLACE])))),
        input(Some(Intent::Face(Heading::SOUTH))),
        input(Some(Intent::Pace(Pace::nearest(0.5)))),
        ToServer::Game(MessageKind(1), b"hi"),
    ]
}

fn to_client() -> [ToClient<'static>; 11] {
    [
        ToClient::Goodbye(Reason::Full, "no"),
        ToClient::StagePart { first: false, last: true, bytes: &[0xFF] },
        ToClient::Welcome(UNIT, Token([9; 16])),
        ToClient::Ack(Ack { sequence: 3, slack: Moment(100) }),
        ToClient::Schedule(Duration::from_secs(1)),
        ToClient::Tick(&[0x40, 0x24]),
        ToClient::Keyframe(Lane::of_sector(1, 1), &[]),
        ToClient::Reset(Tick(70_000)),
        ToClient::Correction(walker(&CROWD).into()),
        ToClient::Paused,
        ToClient::Game(MessageKind(0), &[7]),
    ]
}

fn records() -> [Record<'static>; 26] {
    let (slot, change) = (Slot(2), |change| Record::Change(Slot(2), change));
    let hit = |absorbed| change(Change::Hit { source: UNIT, effect: EffectId(3), amount: 9, absorbed });
    let arc = MissileArc { chord: Point::from_metres(0.0, 8.0), ticks: 12.try_into().unwrap() };
    let points = [Point::from_metres(3.0, 1.0), Point::from_metres(3.0, 2.0)];
    let go = |count| change(Change::Go(Legs::new(PLACE, &Way::new(points.into_iter().take(count))).unwrap()));
    [
        Record::Lane(Lane::of_sector(1, 1)),
        Record::Enter(slot, UNIT, Cow::Owned(walker(&CROWD).view)),
        Record::Leave(slot),
        change(Change::Walk(Heading::SOUTH)),
        change(Change::Stop),
        change(Change::Face(Heading::SOUTH)),
        change(Change::Cast(SKILL)),
        hit(0),
        change(Change::Vital(100)),
        change(Change::Speed(Length(256))),
        change(Change::Activity(Some(ACTIVITY))),
        go(1),
        Record::Launch(slot, CarrierId { index: 6, generation: 0 }, CARRIER),
        Record::Veer(slot, CarrierChange::Steer(Heading::SOUTH)),
        change(Change::Healed(9)),
        Record::Checksum(0x0102_0304),
        change(Change::Rush(RUSH)),
        change(Change::Motion(MOTION)),
        hit(7),
        Record::Veer(slot, CarrierChange::Course(PLACE, Heading::SOUTH, Length::METRE)),
        Record::Said(slot, MessageKind(1), b"hi"),
        Record::Door(DoorId(3), true),
        change(Change::Flourish(SkillId(2))),
        change(Change::Status(status())),
        Record::Launch(
            slot,
            CarrierId { index: 6, generation: 0 },
            CarrierView { arc: Some(arc), ..CARRIER },
        ),
        go(2),
    ]
}

#[test]
fn a_clients_messages_are_as_the_manual_shows() {
    let (examples, messages) = (examples("From the client"), to_server());
    assert!(MANUAL.contains(&format!("This is version {VERSION}.")));
    assert_eq!(examples, messages.map(|message| encoded(|out| message.encode(out))));
    assert!(examples.iter().map(|bytes| ToServer::decode(bytes[0], &bytes[2..])).eq(messages.map(Ok)));
}

#[test]
fn aims_are_as_the_manual_shows() {
    assert_eq!(examples("Aims"), AIMS.map(|aim| postcard::to_stdvec(&aim).unwrap()));
}

#[test]
fn a_servers_messages_are_as_the_manual_shows() {
    let examples = examples("From the server");
    assert_eq!(examples, to_client().map(|message| encoded(|out| message.encode(out))));
    // What follows from a unit's other fields is not sent, and is worked out on admitting it.
    let admitted = |message| match message {
        ToClient::Correction(unit) => {
            ToClient::Correction(unit.admit(CROWD.stage(), UNIT, Tick(1)).unwrap().into())
        }
        other => other,
    };
    let decoded = examples.iter().map(|bytes| ToClient::decode(bytes[0], &bytes[2..]).map(admitted));
    assert!(decoded.eq(to_client().map(Ok)));
}

#[test]
fn records_are_as_the_manual_shows() {
    let examples = examples("Records");
    assert_eq!(examples, records().map(|record| encoded(|out| record.encode(out))));
    assert!(Records(&examples.concat()).eq(records().map(Ok)));
}

#[test]
fn lanes_are_as_the_manual_shows() {
    let lanes = [Lane::of_sector(1, 1), Lane::of_sector(1, 1).hidden().unwrap(), Lane::ZONE];
    assert_eq!(examples("Lanes"), lanes.map(|lane| encoded(|out| Record::Lane(lane).encode(out))));
    let past_the_last = postcard::to_stdvec(&(16 * Lane::COUNT)).unwrap();
    assert!(Records(&past_the_last).eq([Err(DecodeError::Malformed)]));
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

/// Mostly small bytes, which get further into a decoder.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![3 => 0..3u8, 1 => any::<u8>()], 0..24)
}

/// Whatever these bytes decode to, as either end's message or as records, encodes to the same thing.
fn assert_round_trips(id: u8, body: &[u8]) {
    let body_of = |bytes: &[u8]| postcard::from_bytes::<(u8, Vec<u8>)>(bytes).unwrap();
    if let Ok(message) = ToServer::decode(id, body) {
        let (id, body) = body_of(&encoded(|out| message.encode(out)));
        assert_eq!(ToServer::decode(id, &body), Ok(message));
    }
    if let Ok(message) = ToClient::decode(id, body) {
        let (id, body) = body_of(&encoded(|out| message.encode(out)));
        assert_eq!(ToClient::decode(id, &body), Ok(message));
    }
    for record in Records(&[&[id], body].concat()).flatten() {
        assert!(Records(&encoded(|out| record.encode(out))).eq([Ok(record)]));
    }
}

/// The manual's messages without their lengths, and its records.
fn any_example() -> impl Strategy<Value = Vec<u8>> {
    let messages = [examples("From the client"), examples("From the server")].concat();
    let bare = messages.iter().map(|bytes| [&bytes[..1], &bytes[2..]].concat());
    prop::sample::select(bare.chain(examples("Records")).collect::<Vec<_>>())
}

/// Mostly on the small map of these tests.
fn any_way() -> impl Strategy<Value = Way> {
    let grains = prop_oneof![4 => [0..64u16, 0..64u16], 1 => any::<[u16; 2]>()];
    prop::collection::vec(grains, 0..=Way::MAX).prop_map(Way::from_grains)
}

fn any_intent() -> impl Strategy<Value = Intent> {
    let point = || any::<(i32, i32)>().prop_map(|(x, z)| Point { x: Length(x), z: Length(z) });
    let aim = prop_oneof![
        Just(Aim::Ahead),
        any::<u8>().prop_map(|heading| Aim::Toward(Heading(heading))),
        point().prop_map(Aim::At),
        (any::<(u16, u32)>(), point())
            .prop_map(|((index, generation), at)| Aim::Unit(UnitId { index, generation }, at)),
    ];
    let skill = || prop_oneof![9 => 0..9u16, 1 => any::<u16>()].prop_map(SkillId);
    prop_oneof![
        3 => any::<u8>().prop_map(|heading| Intent::Walk(Heading(heading))),
        2 => Just(Intent::Stop),
        3 => any_way().prop_map(Intent::Go),
        1 => any::<u8>().prop_map(|heading| Intent::Face(Heading(heading))),
        1 => any::<f32>().prop_map(|share| Intent::Pace(Pace::nearest(share))),
        4 => (skill(), aim.clone()).prop_map(|(skill, aim)| Intent::Cast(skill, aim)),
        1 => skill().prop_map(Intent::Release),
        1 => aim.prop_map(Intent::Aim),
        1 => Just(Intent::Cancel),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_decodes_encodes_to_the_same_thing(id in prop_oneof![0..0x49u8, any::<u8>()], body in noise()) {
        assert_round_trips(id, &body);
    }

    #[test]
    fn a_changed_example_is_refused_or_encodes_to_the_same_thing(
        mut bytes in any_example(),
        changes in prop::collection::vec((any::<Index>(), prop_oneof![0..3u8, any::<u8>()]), 1..4),
    ) {
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        (1..=bytes.len()).for_each(|end| assert_round_trips(bytes[0], &bytes[1..end]));
    }

    #[test]
    fn any_intent_arrives_whole_and_is_refused_if_cut_or_padded(sequence in any::<u64>(), intent in any_intent()) {
        let message = ToServer::Input(Input { sequence, stamp: Moment(2688), viewed: Tick(4), intent: Some(intent) });
        let bytes = encoded(|out| message.encode(out));
        let (id, body) = (bytes[0], &bytes[2..]);
        prop_assert_eq!(ToServer::decode(id, body), Ok(message));
        for wrong in (0..body.len()).map(|end| &body[..end]).chain([&[body, &[0]].concat()[..]]) {
            prop_assert_eq!(ToServer::decode(id, wrong), Err(DecodeError::Malformed));
        }
    }

    #[test]
    fn any_way_survives_as_legs_and_in_a_view(way in any_way()) {
        let mut view = walker(&CROWD).view;
        view.motion.go(way);
        let legs = Legs::new(PLACE, &way);
        prop_assert_eq!(legs.map_or(Way::NONE, |legs| legs.way(PLACE)), way);
        let change = legs.map(|legs| Record::Change(Slot(2), Change::Go(legs)));
        for record in change.into_iter().chain([Record::Enter(Slot(2), UNIT, Cow::Owned(view))]) {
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
    fn a_changed_stage_is_refused_or_within_the_limits(
        is_crowd in any::<bool>(),
        at in any::<usize>(),
        byte in any::<u8>(),
    ) {
        let real = if is_crowd { &CROWD } else { &SKIRMISH };
        let mut bytes = miniz_oxide::inflate::decompress_to_vec(&real.pack()).unwrap();
        let at = at % bytes.len();
        let changed = std::mem::replace(&mut bytes[at], byte) != byte;
        match KnownStage::unpack(&miniz_oxide::deflate::compress_to_vec(&bytes, 0)) {
            Ok(known) => {
                let [got, sent] = [known.stage(), real.stage()].map(|own| (own.rules(), own.grid(), own.landmarks()));
                prop_assert!(Rules::try_from(Definitions::clone(got.0)).as_ref() == Ok(got.0));
                prop_assert_eq!(known.hash() == real.hash(), got == sent);
            }
            Err(_) => prop_assert!(changed),
        }
    }

    #[test]
    fn the_changes_between_two_views_turn_one_into_the_other(
        intents in prop::collection::vec(prop::option::of(any_intent()), 0..40),
        meddling in (0..40usize, 0..6u8),
    ) {
        let (stage, mut unit) = (SKIRMISH.stage(), walker(&SKIRMISH));
        let mut believed = unit.view.clone();
        for (at, intent) in intents.into_iter().enumerate() {
            let tick = Tick(at as u64 + 2);
            let stamped = intent.map(|intent| (intent, tick.into()));
            unit.foresee(stage, &Doors::OPEN, (UNIT, tick), stamped.into_iter(), &mut Vec::new());
            match meddling {
                (when, _) if when != at => {}
                (_, 0) => unit.view.motion.speed = Length(100),
                (_, 1) => unit.view.status.gauges[0].now = 7,
                (_, 2) => unit.view.status.shield = 7,
                (_, 3) => unit.view.motion.rush = Some(RUSH),
                (_, 4) => unit.view.activity = Some(ACTIVITY),
                _ => unit.view.motion.position = PLACE,
            }
            let (mut before, mut changes) = (believed.motion, Vec::new());
            believed.advance(stage);
            Change::explain_action(&mut believed.clone(), &unit.view, before, stage, |change| changes.push(change));
            changes.extend(Change::explain_status(&believed.status, &unit.view.status));
            prop_assert_eq!(changes.is_empty(), believed == unit.view);
            for change in changes {
                prop_assert!(change.suits(&believed, stage));
                change.apply(&mut believed, &mut before, stage);
            }
            prop_assert_eq!(&believed, &unit.view);
        }
    }

    #[test]
    fn the_change_between_two_carriers_turns_one_into_the_other(heading in any::<u8>(), meddling in 0..4u8) {
        let (mut believed, mut truth) = (CARRIER, CARRIER);
        match meddling {
            0 => {}
            1 => truth.heading = Heading(heading),
            2 => truth.speed = Length(heading.into()),
            _ => truth.position.x = Length(heading.into()),
        }
        [&mut believed, &mut truth].into_iter().for_each(|view| view.advance(SKIRMISH.stage()));
        let change = CarrierChange::explain(believed, &truth, CARRIER.position);
        prop_assert_eq!(change.is_none(), believed == truth);
        prop_assert_eq!(matches!(change, Some(CarrierChange::Course(..))), meddling > 1);
        change.into_iter().for_each(|change| change.apply(&mut believed, CARRIER.position));
        prop_assert_eq!(believed, truth);
    }
}
