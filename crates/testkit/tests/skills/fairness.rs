//! Ping changes no one's rate or aim, and lying gains nothing.

use crate::*;
use madang_client::Event;
use madang_protocol::{Input, ToServer};
use madang_rules::{Moment, Ticks};
use madang_sim::{Pace, Way};

const DART: &str = r#"effects = { missile = "dart", range = "30m", speed = "15m/s", on_hit = { damage = 1 } }
aim = "direction""#;

#[test]
fn casting_as_fast_as_it_may_gives_the_same_count_at_20_and_at_200_ms() {
    let skills = [
        ("cooldown = '350ms'", 58),
        ("wind_up = '200ms'\nrecovery = '100ms'", 67),
        ("cooldown = '1s'\ncharges = 3", 22),
        ("cost.energy = 65", 7),
        (
            "cooldown = '1s'\ncooldown_starts = 'end'\nrecovery = '250ms'\ncombo = { window = '350ms', recovery = '250ms', effects.heal = 1 }",
            28,
        ),
    ];
    for (limit, expected) in skills {
        // One player hammers the key, and the other presses the moment that its client says that it may.
        for (latency, hammers) in [(NEAR, true), (FAR, true), (NEAR, false), (FAR, false)] {
            let mut yard = Yard::new(&[("skills/jab", &format!("{limit}\neffects.heal = 1"))]);
            let (seat, jab) = (yard.rig.join(latency), yard.skill("jab"));
            let (mut first, mut counted) = (None, None);
            yard.run_with(21_000, |yard| {
                let (player, now) = (&yard.rig[seat], yard.rig.zone.world().tick());
                let (tick, unit) = player.client.predicted(player.now()).unwrap();
                let may = unit.can_cast(yard.rig.zone.world().stage(), (player.unit(), tick), jab).is_ok();
                if hammers || may {
                    yard.press(seat, "jab", Aim::Ahead);
                }
                first = first.or((yard.casts() > 0).then_some(now));
                counted =
                    counted.or(first.filter(|&first| now.since(first) == Ticks(399)).map(|_| yard.casts()));
            });
            let (counted, name) =
                (counted.unwrap(), format!("{limit:?} at {latency:?}, hammering: {hammers}"));
            assert_eq!(counted, expected, "{name}");
            assert_eq!(yard.rig[seat].count(&Event::Corrected), 0, "{name}");
        }
    }
}

#[test]
fn pressing_again_does_not_cost_a_combo_the_press_that_came_in_time() {
    let mut yard = Yard::new(&[(
        "skills/jab",
        "cooldown = '9s'\nrecovery = '250ms'\neffects.heal = 1\ncombo = { window = '100ms', effects.heal = 1 }",
    )]);
    let seat = yard.rig.join(FAR);
    yard.run_with(2000, |yard| yard.press(seat, "jab", Aim::Ahead));
    assert_eq!(yard.casts(), 2);
}

const MOVES: [(&str, &str); 7] = [
    (
        "skills/roll",
        "aim = 'direction'\ncooldown = '600ms'\ncharges = 2\neffects = { dash = '4m', then = { buff = 'winded' } }",
    ),
    (
        "skills/blink",
        "aim = 'point'\ncooldown = '2s'\ncost.energy = 30\nwind_up = '150ms'\nmoving = 0\neffects = { teleport = 'here' }",
    ),
    (
        "skills/lunge",
        "aim = 'unit'\nrange = '30m'\ncooldown = '3s'\neffects = { dash = 'distance(caster, here) - 1m' }",
    ),
    ("skills/sprint", "toggle = 'sprinting'"),
    (
        "skills/focus",
        "channel = '1s'\nevery = '250ms'\nmoving = '40%'\non_tick = { buff = 'winded', delay = '100ms' }",
    ),
    ("buffs/winded", "duration = '700ms'\nmax_stacks = 3\nslow = '20% * stacks'"),
    (
        "buffs/sprinting",
        "modifiers = { stat = 'speed', percent = '50%' }\nevery = '500ms'\nupkeep.energy = 25",
    ),
];

#[test]
fn dashes_teleports_and_slows_need_no_correction_until_someone_interferes() {
    let chill = [(
        "skills/chill",
        "effects = { select = 'enemies', radius = '32m', then = { buff = 'winded', duration = '2s' } }",
    )];
    let mut yard = Yard::new(&[&MOVES[..], &chill].concat());
    let (ann, bob, post) =
        (yard.rig.join_at(FAR, 96.0, 96.0), yard.rig.join_at(NEAR, 90.0, 90.0), yard.post(100.0, 100.0));
    yard.run(1000);
    yard.rig[ann].events.clear();
    yard.rig[ann].tape = Some(Vec::new());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let home = Point::from_metres(90.0 + 12.0 * random.f64(), 90.0 + 12.0 * random.f64());
        let way = Heading::between(yard.rig.unit(ann).position(), home).unwrap_or_default();
        match ["roll", "blink", "lunge", "sprint", "focus"].get(random.usize(..8)) {
            Some(&"lunge") => yard.press(ann, "lunge", Aim::Unit(post, Point::default())),
            Some(skill) => yard.press(ann, skill, Aim::At(home)),
            None => yard.rig[ann].client.intend(Intent::Walk(way)),
        }
        yard.run(random.u64(5..300));
    }
    assert!(yard.casts() > 100, "{}", yard.casts());
    assert_eq!(yard.rig[ann].count(&Event::Corrected), 0);
    let tape = yard.rig[ann].tape.replace(Vec::new()).unwrap();
    assert!(!transcript(&tape).iter().any(|line| line.starts_with("Correction")), "none is even sent");

    // Another's slow is one correction when it comes, and none when it ends.
    yard.rig[ann].client.intend(Intent::Walk(Heading::EAST));
    yard.run(3000);
    yard.rig[ann].client.intend(Intent::Walk(Heading::WEST));
    yard.press(bob, "chill", Aim::Ahead);
    yard.run(4000);
    assert_eq!(yard.rig[ann].count(&Event::Corrected), 1);
}

#[test]
fn a_hold_is_as_long_as_the_players_own_clock_showed() {
    for latency in [NEAR, Latency::millis(150, 20), FAR] {
        let mut yard = Yard::new(&[("skills/draw", "hold = '2s'\neffects = { damage = 'held / 10ms' }")]);
        let (seat, draw) = (yard.rig.join(latency), yard.skill("draw"));
        yard.run(1000);
        for held in [1395, 1410, 1590, 1605] {
            let before = yard.health(yard.rig[seat].unit());
            let shown = |yard: &Yard| yard.rig[seat].client.stamp(yard.rig[seat].now()).unwrap();
            let pressed = shown(&yard);
            yard.press(seat, "draw", Aim::Ahead);
            yard.run(held);
            let held = yard.game.rules().tick_rate.duration(shown(&yard) - pressed).as_millis();
            yard.rig[seat].client.intend(Intent::Release(draw));
            yard.run(1000);
            let judged = (before - yard.health(yard.rig[seat].unit())).as_f64() * 10.0;
            assert!((judged - held as f64).abs() < 2.0, "{held} ms counted as {judged} at {latency:?}");
        }
    }
}

/// A beam along a unit's own width, shot across the way of a runner.
const BEAM: &str = "aim = 'direction'\neffects = { select = 'enemies', length = '20m', width = '2cm', then = { damage = 1 } }";

#[test]
fn an_aimed_hit_lands_where_the_player_saw_its_target() {
    for (latency, rewind, hits) in
        [(NEAR, true, 5), (Latency::millis(150, 5), true, 5), (Latency::millis(150, 5), false, 0)]
    {
        let mut yard = Yard::new(&[("skills/beam", &format!("rewind = {rewind}\n{BEAM}"))]);
        let (ann, runner) = (yard.rig.join_at(latency, 100.0, 100.0), yard.post(80.0, 108.0));
        yard.run(20_000);
        yard.rig.zone.order(runner, Intent::Walk(Heading::EAST));
        yard.run(2500);
        for _ in 0..5 {
            let player = &yard.rig[ann];
            let [x, z] =
                player.client.seen(runner).unwrap().position(player.client.viewed(player.now()).unwrap());
            yard.press(ann, "beam", Aim::At(Point::from_metres(x.into(), z.into())));
            yard.run(515);
        }
        yard.run(500);
        assert_eq!(yard.health(runner), Fixed::whole(1000 - hits), "at {latency:?}");
    }
}

/// A player whose client is silent, and for whom a test writes the inputs.
struct Liar {
    seat: Seat,
    sequence: u64,
}

impl Liar {
    fn join(yard: &mut Yard, x: f64, z: f64) -> Self {
        yard.run(2000); // So that there is a past to claim.
        let seat = yard.rig.connect(Latency::millis(0, 0));
        yard.rig[seat].tape = Some(Vec::new());
        while yard.rig[seat].client.unit().is_none() {
            yard.rig.step();
            yard.rig[seat].writing = yard.rig[seat].client.stage().is_none()
                || yard.rig[seat].client.outgoing().first() == Some(&0);
        }
        (yard.rig[seat].writing, yard.rig[seat].reading) = (false, false);
        let unit = yard.rig[seat].unit();
        assert!(yard.rig.zone.world_mut().place(unit, Point::from_metres(x, z)));
        Self { seat, sequence: 0 }
    }

    /// It claims to have acted `early` ticks ago, while seeing the world of `behind` ticks ago.
    fn send(&mut self, yard: &mut Yard, intent: Option<Intent>, early: u32, behind: u32) {
        let (now, mut bytes) = (yard.rig.zone.world().tick(), Vec::new());
        self.sequence += 1;
        let (stamp, viewed) = (Moment::from(now - Ticks(early)), now - Ticks(behind));
        ToServer::Input(Input { sequence: self.sequence, stamp, viewed, intent }).encode(&mut bytes);
        yard.rig.inject(self.seat, &bytes);
    }
}

#[test]
fn a_liar_gains_no_speed_by_ways_and_paces() {
    let mut yard = Yard::new(&[]);
    let (mut liar, mut random) = (Liar::join(&mut yard, 20.0, 100.0), fastrand::Rng::with_seed(1));
    let start = yard.rig.unit(liar.seat).position();
    let began = yard.rig.zone.world().tick();
    for tick in 0..200 {
        for early in [30, 0, 0] {
            let here = yard.rig.unit(liar.seat).position();
            let ahead = |metres: f64| here + Point::from_metres(metres, 0.0);
            let way = Way::new([0.3, 0.4, 0.5, 4000.0 * random.f64()].map(ahead));
            for intent in [Intent::Pace(Pace::nearest(9.0)), Intent::Go(way)] {
                liar.send(&mut yard, Some(intent), early.min(tick), 0);
            }
        }
        yard.run(50);
    }
    let metres = yard.rig.unit(liar.seat).position().distance(start).as_metres();
    assert!((45.0..=0.25 * yard.rig.zone.world().tick().since(began).0 as f32).contains(&metres), "{metres}");
}

#[test]
fn a_liar_gains_no_rate_and_no_speed() {
    let mut yard = Yard::new(&[
        ("skills/jab", "cooldown = '500ms'\neffects.heal = 1"),
        ("skills/flick", "while_casting = 'overlap'\neffects.heal = 1"),
    ]);
    let (mut liar, jab, flick) = (Liar::join(&mut yard, 20.0, 100.0), yard.skill("jab"), yard.skill("flick"));
    for tick in 0..200 {
        for early in [30, 0] {
            for intent in [
                Intent::Cast(jab, Aim::Ahead),
                Intent::Cast(flick, Aim::Ahead),
                Intent::Cancel,
                Intent::Walk(Heading::EAST),
            ] {
                liar.send(&mut yard, Some(intent), early.min(tick), 0);
            }
        }
        yard.run(50);
    }
    let casts = |wanted| {
        yard.log
            .iter()
            .filter(|happening| matches!(happening, Happening::Cast { skill, .. } if *skill == wanted))
            .count()
    };
    assert_eq!(yard.rig[liar.seat].closed, None);
    assert_eq!((casts(jab), casts(flick)), (20, 200), "one for each cooldown, and one a tick");
    assert_eq!(yard.rig.unit(liar.seat).position(), Point::from_metres(70.0, 100.0));
}

#[test]
fn a_liar_gains_no_range_and_no_hold() {
    let mut yard = Yard::new(&[
        ("skills/zap", "aim = 'unit'\nrange = '10m'\neffects = [{ damage = 1 }, { teleport = 'here' }]"),
        ("skills/blink", "aim = 'point'\nrange = '5m'\neffects = { teleport = 'here' }"),
        ("skills/draw", "hold = '2s'\neffects = { damage = 'held / 10ms' }"),
    ]);
    let (far, near) = (yard.post(110.5, 100.0), yard.post(100.0, 102.0));
    let (mut liar, at) = (Liar::join(&mut yard, 100.0, 100.0), Point::from_metres);
    let [zap, blink, draw] = ["zap", "blink", "draw"].map(|name| yard.skill(name));
    let mut press = |yard: &mut Yard, intent, early| {
        liar.send(yard, Some(intent), early, 0);
        yard.run(400);
        yard.rig.unit(liar.seat).position()
    };
    assert_eq!(press(&mut yard, Intent::Cast(zap, Aim::Unit(far, at(101.0, 100.0))), 0), at(100.0, 100.0));
    assert_eq!(yard.health(far), Fixed::whole(1000));
    assert_eq!(press(&mut yard, Intent::Cast(zap, Aim::Unit(near, at(100.0, 109.0))), 0), at(100.0, 102.0));
    assert_eq!(press(&mut yard, Intent::Cast(blink, Aim::At(at(190.0, 102.0))), 0), at(105.0, 102.0));
    press(&mut yard, Intent::Cast(draw, Aim::Ahead), 20);
    press(&mut yard, Intent::Release(draw), 0);
    assert_eq!(
        yard.health(yard.rig[liar.seat].unit()),
        Fixed::whole(1000 - 45),
        "400 ms, and one tick of doubt"
    );
}

#[test]
fn a_liar_gains_no_rewind_beyond_the_cap_or_beyond_its_usual_lag() {
    // The runner covers 25 cm a tick, so a thin beam finds it where it was on one tick and the two beside.
    let shoot = |usual: u32, claimed: u32, aimed_behind: i32| {
        let mut yard = Yard::new(&[("skills/beam", BEAM)]);
        let (mut liar, runner, beam) =
            (Liar::join(&mut yard, 100.0, 100.0), yard.post(90.1, 101.0), yard.skill("beam"));
        yard.rig.zone.order(runner, Intent::Walk(Heading::EAST));
        while yard.rig.zone.world().unit(runner).unwrap().position().x.0 < 100 * 1024 + aimed_behind * 256 {
            liar.send(&mut yard, None, 0, usual);
            let next = yard.rig.zone.world().tick().next();
            yard.rig.run_until(millis(100), |rig| rig.zone.world().tick() == next);
        }
        (0..20).for_each(|_| liar.send(&mut yard, None, 0, claimed));
        liar.send(&mut yard, Some(Intent::Cast(beam, Aim::Toward(Heading::SOUTH))), 0, claimed);
        yard.run(200);
        assert_eq!(yard.casts(), 1);
        yard.health(runner) < Fixed::whole(1000)
    };
    assert!(shoot(5, 5, 5) && !shoot(0, 0, 5), "an honest rewind works");
    assert!(!shoot(12, 12, 12) && !shoot(12, 12, 8) && shoot(12, 12, 6), "300 ms is six ticks");
    assert!(!shoot(0, 6, 6) && shoot(0, 6, 2), "one shot cannot claim more than the link has");
}

#[test]
fn an_own_missile_shows_at_once_and_once_and_costs_bytes_only_at_its_ends() {
    let mut yard = Yard::new(&[("skills/dart", DART)]);
    let (ann, bob) = (yard.rig.join_at(FAR, 97.0, 100.0), yard.rig.join_at(NEAR, 100.0, 110.0));
    yard.run(1000);
    yard.rig[bob].tape = Some(Vec::new());
    yard.press(ann, "dart", Aim::Toward(Heading::EAST));
    yard.rig.step();
    let mut flown = Vec::new();
    yard.run_with(1900, |yard| {
        let drawn = yard.rig[ann].client.predicted_carriers(yard.rig[ann].now());
        assert_eq!(drawn.len(), 1, "from the first frame on, with no gap and no twin");
        flown.push((drawn[0].0.is_some(), drawn[0].1.position.x.0));
    });
    assert!(!flown[0].0 && flown.last().unwrap().0, "the server's took over");
    assert!(flown.windows(2).all(|pair| [0, 768].contains(&(pair[1].1 - pair[0].1))), "and it never jumped");
    yard.run(1000);
    let told = transcript(&yard.rig[bob].tape.take().unwrap());
    let about_it: Vec<_> =
        told.iter().filter(|line| !line.starts_with("Change")).map(|line| &line[..5]).collect();
    assert_eq!(about_it, ["Launc", "Leave"], "{told:?}");
}

#[test]
fn a_predicted_missile_ends_at_a_wall_of_the_enemys_and_shows_no_hit() {
    let wall =
        "effects = { area = 'wall', length = '20cm', width = '6m', duration = '9s', crossing = 'enemies' }";
    let mut yard = Yard::new(&[("skills/dart", DART), ("skills/wall", &format!("aim = 'point'\n{wall}"))]);
    let (ann, bob) = (yard.rig.join_at(FAR, 100.0, 100.0), yard.rig.join_at(NEAR, 104.0, 100.0));
    yard.press(bob, "wall", Aim::At(Point::from_metres(102.0, 100.0)));
    yard.run(1000);
    yard.press(ann, "dart", Aim::Toward(Heading::EAST));
    let mut furthest = 0.0f32;
    yard.run_with(2000, |yard| {
        let drawn = yard.rig[ann].client.predicted_carriers(yard.rig[ann].now());
        let missiles = drawn.iter().filter(|(_, view)| view.is_missile(yard.game.rules()));
        furthest = missiles.fold(furthest, |furthest, (_, view)| furthest.max(view.position.x.as_metres()));
    });
    assert!((101.0..102.0).contains(&furthest), "{furthest}");
    assert!(!yard.rig[ann].events.iter().any(|event| matches!(event, Event::Hit { .. })));

    // Its maker's own pass.
    yard.press(bob, "dart", Aim::Toward(Heading::WEST));
    yard.run(1000);
    assert_eq!(yard.health(yard.rig[ann].unit()), Fixed::whole(999));
}
