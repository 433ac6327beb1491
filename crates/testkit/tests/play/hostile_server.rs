//! A client survives whatever a server sends, and notices when it is wrong.

use crate::*;
use madang_client::{Client, Detail, Event};
use madang_nav::{Cell, Landmarks};
use madang_protocol::{
    CarrierChange, Change, DecodeError, Deframer, KnownStage, Lane, Record, Records, ToClient,
};
use madang_rules::Length;
use madang_zone::{Batch, LinkId, PackedStage, Zone, ZoneConfig};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const LINK: LinkId = LinkId { index: 0, generation: 0 };
const TICKS: usize = 60;

fn zone_of(world: World) -> Zone {
    let mut zone =
        Zone::new(world, &ZoneConfig { players_max: 1, absent_per_origin: 1, seed: [0; 32] }).unwrap();
    zone.connect(LINK, None);
    zone
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

/// Every third tick, the next of a game's skills.
fn press(stage: &Stage, at: usize, aim: Aim) -> Option<Intent> {
    at.is_multiple_of(3).then(|| Intent::Cast(SkillId((at / 3 % stage.rules().skills.0.len()) as u16), aim))
}

/// Asks all that a frame would.
fn draw(client: &Client, now: Duration) {
    let others = client.units().filter_map(|(_, seen)| Some(seen.position(client.viewed(now)?)));
    assert!(others.chain(client.own_position(now)).flatten().all(f32::is_finite));
    let stage = client.stage().unwrap().stage();
    assert!(client.units().all(|(_, seen)| stage.admits(seen.view())));
    assert!(client.predicted_carriers(now).iter().all(|(_, view)| stage.admits_carrier(view)));
}

/// Plays a client through [`TICKS`], and returns how many it took before it gave up.
fn play(stage: &KnownStage, mut tick: impl FnMut(usize, Vec<u8>) -> Vec<u8>) -> usize {
    let mut client = Client::new(Detail::Full, Some(stage.clone()));
    client.connect(Duration::ZERO);
    let survives = |&at: &usize| {
        let now = millis(50 * at as u64);
        let bytes = tick(at, std::mem::take(client.outgoing()));
        client.intend(Intent::Walk(Heading(at as u8 & 0xF8)));
        let aim = Aim::Unit(UnitId { index: 1, generation: 0 }, Point::default());
        press(stage.stage(), at, aim).into_iter().for_each(|intent| client.intend(intent));
        let alive = client.receive(now, &bytes, &mut Vec::new()).and_then(|()| client.update(now)).is_ok();
        if alive {
            draw(&client, now);
        } else {
            assert!(client.own_position(now).into_iter().flatten().all(f32::is_finite));
        }
        alive
    };
    (0..TICKS).take_while(survives).count()
}

/// What a client is sent on each tick, if `meddle` is called before each.
fn record(mut zone: Zone, mut meddle: impl FnMut(usize, &mut Zone)) -> (KnownStage, Vec<Vec<u8>>) {
    let stage = KnownStage::new(zone.world().stage().clone());
    let (mut batch, mut stream) = (Batch::default(), Vec::new());
    let recorded = play(&stage, |at, sent| {
        zone.receive(LINK, &sent, zone.world().tick().into());
        meddle(at, &mut zone);
        zone.tick(&mut batch);
        stream.push_mut(batch.parts(LINK).flatten().copied().collect::<Vec<u8>>()).clone()
    });
    assert_eq!(recorded, TICKS);
    (stage, stream)
}

/// Seven units and the player use skills of every sort on each other, with a reload on the way.
fn skirmish() -> (KnownStage, Vec<Vec<u8>>) {
    let game = Game::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/skirmish").as_ref()).unwrap();
    let mut grid = game.zones()[0].grid.clone();
    grid.add_door(&[Cell { x: 30, z: 28 }], true).unwrap();
    let landmarks = Landmarks { door_names: vec!["gate".into()], ..Landmarks::default() };
    let stage = Stage::new(game.rules().clone(), grid, landmarks).unwrap();
    let mut zone = zone_of(World::new(stage.into(), 1));
    // Around the corner of four sectors.
    let mut enlist = |at: u8| {
        let (world, place) =
            (zone.world_mut(), Point::from_metres(29.0 + f64::from(at % 4), 30.0 + f64::from(at / 2)));
        let unit = world.spawn_player().unwrap();
        assert!(world.place(unit, place));
        unit
    };
    let units: Vec<_> = (0..8).map(&mut enlist).collect();
    zone.offer(units[0]);
    record(zone, |at, zone| {
        let stage = zone.world().stage().clone();
        if at == 45 {
            zone.reload(PackedStage::new(stage.clone()).unwrap());
        }
        for (number, &unit) in units.iter().enumerate().skip(1) {
            let target = units[(number + 3) % 8];
            let aim = Aim::Unit(target, zone.world().unit(target).unwrap().position());
            let walk = match (at + 32 - number) % 32 {
                0 => Some(Intent::Walk(Heading((at * 37) as u8))),
                16 => Some(Intent::Go(madang_sim::Way::new(
                    units.iter().skip(number).filter_map(|&other| Some(zone.world().unit(other)?.position())),
                ))),
                _ => None,
            };
            walk.into_iter()
                .chain(press(&stage, at + 4 * number, aim))
                .for_each(|intent| zone.order(unit, intent));
        }
    })
}

/// A message, and the tick that it came on.
#[derive(Clone)]
struct Message {
    tick: usize,
    id: u8,
    body: Vec<u8>,
}

impl Message {
    fn all_in(stream: &[Vec<u8>]) -> Vec<Self> {
        let mut messages = Vec::new();
        for (tick, bytes) in stream.iter().enumerate() {
            let keep = |id, body: &[u8]| {
                messages.push(Self { tick, id, body: body.to_vec() });
                Ok::<_, DecodeError>(())
            };
            Deframer::from_server().feed(bytes, keep).unwrap();
        }
        messages
    }

    fn decoded(&self) -> ToClient<'_> {
        ToClient::decode(self.id, &self.body).unwrap()
    }

    fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let (ToClient::Tick(records) | ToClient::Keyframe(_, records)) = self.decoded() else {
            return Records(&[]).flatten();
        };
        Records(records).flatten()
    }
}

/// Small numbers, and those at the ends of each width, as varints.
fn number() -> impl Strategy<Value = Vec<u8>> {
    let edge = (prop::sample::select(vec![7, 8, 15, 16, 31, 32, 41, 49, 63, 64]), 0..3u64)
        .prop_map(|(bits, less)| (u64::MAX >> (64 - bits)) - less);
    prop_oneof![2 => 0..4u64, 1 => 0..300u64, 3 => edge]
        .prop_map(|number| postcard::to_stdvec(&number).unwrap())
}

/// Puts `number` in place of one of the varints in `bytes`, so that the rest can still be read.
fn replace_number(bytes: &mut Vec<u8>, at: prop::sample::Index, number: &[u8]) {
    let mut fields: Vec<_> = bytes.split_inclusive(|&byte| byte < 0x80).collect();
    if !fields.is_empty() {
        *at.get_mut(&mut fields) = number;
    }
    *bytes = fields.concat();
}

/// Plays the skirmish many times, with numbers changed in one of the messages that `pick` takes.
fn change_numbers(cases: u32, pick: impl Fn(&Message) -> bool) {
    let (stage, stream) = skirmish();
    let messages = Message::all_in(&stream);
    let picked: Vec<_> = (0..messages.len()).filter(|&at| pick(&messages[at])).collect();
    let changes = prop::collection::vec((any::<prop::sample::Index>(), number()), 1..3);
    let survivors = std::cell::Cell::new(0);
    let result = runner(cases).run(&(prop::sample::select(picked), changes), |(which, changes)| {
        let mut messages = messages.clone();
        let change =
            |bytes: &mut Vec<u8>| changes.iter().for_each(|(at, number)| replace_number(bytes, *at, number));
        if let ToClient::StagePart { first: true, last: true, bytes } = messages[which].decoded() {
            let mut plain = miniz_oxide::inflate::decompress_to_vec(bytes).unwrap();
            change(&mut plain);
            messages[which].body.splice(2.., miniz_oxide::deflate::compress_to_vec(&plain, 0));
        } else {
            change(&mut messages[which].body);
        }
        let played = play(&stage, |at, _| {
            let due = messages.iter().filter(|message| message.tick == at);
            due.flat_map(|message| postcard::to_stdvec(&(message.id, &message.body)).unwrap()).collect()
        });
        survivors.update(|count| count + u32::from(played > messages[which].tick));
        Ok(())
    });
    result.unwrap();
    assert!((cases / 20..cases).contains(&survivors.get()), "{survivors:?} changes got past the checks");
}

fn change_bytes(cases: u32, (stage, stream): (KnownStage, Vec<Vec<u8>>)) {
    let changes = prop::collection::vec((prop_oneof![Just(0), 0..TICKS], any::<usize>(), any::<u8>()), 1..4);
    let result = runner(cases).run(&changes, |changes| {
        let mut stream = stream.clone();
        for (tick, at, byte) in changes {
            let at = at % stream[tick].len();
            stream[tick][at] = byte;
        }
        play(&stage, |at, _| std::mem::take(&mut stream[at]));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_real_stream_with_bytes_changed_never_makes_a_client_panic() {
    let mut zone = zone_of(world_on(Grid::open(100, 100).unwrap()));
    let mob: Vec<_> = (0..30).map(|at| spawn_in(zone.world_mut(), 35.0 + f64::from(at), 62.0)).collect();
    let recording = record(zone, |at, zone| {
        zone.order(mob[at % 30], Intent::Walk(Heading((at * 7) as u8)));
        zone.order(mob[at * 11 % 30], ATTACK);
    });
    change_bytes(3000, recording);
}

#[test]
fn the_skirmish_holds_all_that_skills_send() {
    let messages = Message::all_in(&skirmish().1);
    let records: Vec<_> = messages.iter().flat_map(Message::records).collect();
    macro_rules! assert_has {
        ($items:expr, $($pattern:pat),+) => {
            $(assert!($items.any(|item| matches!(item, $pattern)), "no {}", stringify!($pattern));)+
        };
    }
    assert_has!(messages.iter().map(Message::decoded), ToClient::Correction(_), ToClient::StagePart { .. });
    assert_has!(
        records.iter(),
        Record::Launch(..),
        Record::Veer(_, CarrierChange::Steer(_)),
        Record::Veer(_, CarrierChange::Course(..)),
        Record::Door(..),
        Record::Change(_, Change::Cast(_)),
        Record::Change(_, Change::Activity(_)),
        Record::Change(_, Change::Rush(_)),
        Record::Change(_, Change::Speed(_)),
        Record::Change(_, Change::Status(_)),
        Record::Change(_, Change::Healed(_)),
        Record::Change(_, Change::Hit { absorbed: 1.., .. }),
        Record::Change(_, Change::Hit { source: UnitId::NOBODY, .. })
    );
    assert!(records.contains(&Record::Lane(Lane::of_sector(1, 1).hidden().unwrap())));
}

#[test]
fn a_skirmish_with_bytes_changed_never_makes_a_client_panic() {
    change_bytes(1500, skirmish());
}

#[test]
fn changed_corrections_never_make_a_client_panic() {
    change_numbers(3000, |message| matches!(message.decoded(), ToClient::Correction(_)));
}

#[test]
fn changed_units_carriers_and_statuses_never_make_a_client_panic() {
    change_numbers(3000, |message| message.records().next().is_some());
}

#[test]
fn a_changed_stage_during_play_never_makes_a_client_panic() {
    change_numbers(1500, |message| matches!(message.decoded(), ToClient::StagePart { .. }));
}

#[test]
fn a_course_that_was_refused_leaves_nothing_behind_to_draw() {
    let (stage, stream) = skirmish();
    let launch = |message: &Message| {
        let mut lane = None;
        message.records().find_map(|record| match record {
            Record::Lane(opened) => lane.replace(opened).and(None),
            Record::Launch(slot, ..) => Some((message.tick, lane?, slot)),
            _ => None,
        })
    };
    let (tick, lane, slot) = Message::all_in(&stream).iter().find_map(launch).unwrap();
    let far = Length(i32::MAX);
    let (mut records, mut bytes) = (Vec::new(), Vec::new());
    Record::Lane(lane).encode(&mut records);
    Record::Veer(slot, CarrierChange::Course(Point { x: far, z: far }, Heading::EAST, far))
        .encode(&mut records);
    ToClient::Tick(&records).encode(&mut bytes);

    // This client sends no inputs, so it must hear no answers.
    let mut client = Client::new(Detail::Full, Some(stage));
    client.connect(Duration::ZERO);
    for message in
        Message::all_in(&stream[..=tick]).iter().filter(|own| !matches!(own.decoded(), ToClient::Ack(_)))
    {
        let framed = postcard::to_stdvec(&(message.id, &message.body)).unwrap();
        client.receive(Duration::ZERO, &framed, &mut Vec::new()).unwrap();
    }
    assert_eq!(client.receive(Duration::ZERO, &bytes, &mut Vec::new()), Err(DecodeError::Malformed.into()));
    draw(&client, Duration::ZERO);
}

#[test]
fn a_lost_surprise_is_noticed_within_a_second_and_mended_by_keyframes() {
    let mut zone = zone_of(world_on(Grid::open(20, 20).unwrap()));
    let mut client = Client::new(Detail::Full, Some(KnownStage::new(zone.world().stage().clone())));
    let walker = spawn_in(zone.world_mut(), 1.0, 1.0);
    let (mut batch, mut drifts) = (Batch::default(), Vec::new());
    client.connect(Duration::ZERO);
    for tick in 1..=60 {
        zone.receive(LINK, &std::mem::take(client.outgoing()), zone.world().tick().into());
        if tick == 30 {
            zone.order(walker, Intent::Walk(Heading::EAST));
        }
        zone.tick(&mut batch);
        let (mut bytes, mut events) = (Vec::new(), Vec::new());
        match tick {
            30 => ToClient::Tick(&[]).encode(&mut bytes),
            _ => bytes.extend(batch.parts(LINK).flatten()),
        }
        client.receive(millis(50 * tick), &bytes, &mut events).unwrap();
        client.update(millis(50 * tick)).unwrap();
        drifts.extend(events.contains(&Event::Drifted).then_some(tick));
    }
    assert!(matches!(drifts[..], [31..=50]), "{drifts:?}");
    assert_eq!(client.seen(walker).unwrap().view(), &zone.world().unit(walker).unwrap().view);
}
