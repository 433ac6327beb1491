//! A hidden unit is absent from the bytes of those who cannot see it.

use crate::*;
use madang_client::Event;

const ROGUE: [(&str, &str); 5] = [
    ("skills/vanish", "toggle = 'unseen'"),
    (
        "skills/sting",
        "aim = 'unit'\nrange = '30m'\neffects = [{ damage = 5 }, { buff = 'venom' }, { knockback = '1m' }, { area = 'fumes', radius = '1m', duration = '9s', follow = 'caster', at = 'caster', on_tick.damage = 1 }]",
    ),
    (
        "skills/nova",
        "effects = { select = 'enemies', radius = '30m', then = [{ mark = 'victim' }, { damage = 1 }, { delay = '1s', damage = 1 }] }",
    ),
    ("buffs/unseen", "states = 'stealth'"),
    ("buffs/venom", "duration = '5s'\nevery = '1s'\ntriggers = { on = 'tick', then.damage = 1 }"),
];

#[test]
fn an_enemy_is_told_nothing_of_a_hidden_unit_that_walks_strikes_and_is_struck() {
    let mut yard = Yard::new(&ROGUE);
    let [rogue, enemy, ally] =
        [(92.0, 100.0), (100.0, 100.0), (90.0, 90.0)].map(|(x, z)| yard.rig.join_at(FAR, x, z));
    let (hidden, enemys) = (yard.rig[rogue].unit(), yard.rig[enemy].unit());
    yard.press(rogue, "vanish", Aim::Ahead);
    yard.run(1000);
    for seat in [enemy, ally] {
        yard.rig[seat].tape = Some(Vec::new());
    }
    yard.rig[rogue].client.intend(Intent::Walk(Heading::EAST)); // Across a sector's border.
    yard.press(rogue, "sting", Aim::Unit(enemys, Point::default()));
    yard.press(enemy, "nova", Aim::Ahead);
    yard.run(1500);
    let there = yard.rig.unit(rogue).position();
    yard.press(enemy, "sting", Aim::Unit(hidden, there));
    yard.run(1500);
    let before = yard.rig[enemy].tape.replace(Vec::new()).unwrap();
    yard.rig.reconnect(enemy); // For keyframes.
    yard.run(2000);

    assert_eq!(yard.health(hidden), Fixed::whole(998), "a shape touches it, and an aim does not");
    assert!(
        yard.rig[enemy]
            .events
            .iter()
            .any(|event| matches!(event, Event::Hit { source: None, amount: 5, .. }))
    );
    let mentions = |bytes: &[u8]| {
        let is_mention = |line: &&String| line.contains(&format!("{hidden:?}")) || line.starts_with("Launch");
        transcript(bytes).iter().filter(is_mention).count()
    };
    let [after, allys] = [enemy, ally].map(|seat| yard.rig[seat].tape.take().unwrap());
    assert!(
        transcript(&before).iter().any(|line| line.starts_with("Correction")),
        "it was told of its venom"
    );
    assert_eq!((mentions(&before), mentions(&after)), (0, 0));
    assert!(mentions(&allys) > 0 && yard.rig[ally].client.seen(hidden).is_some());

    yard.press(rogue, "vanish", Aim::Ahead);
    yard.run(1000);
    assert!(yard.rig[enemy].client.seen(hidden).is_some());
}

#[test]
fn viewers_are_told_of_an_overlapping_press_and_of_the_blow_that_makes_a_unit_hide() {
    let mut yard = Yard::new(&[
        (
            "skills/flick",
            "while_casting = 'overlap'\naim = 'unit'\neffects = [{ damage = 5 }, { buff = 'unseen' }]",
        ),
        ("buffs/unseen", "states = 'stealth'"),
    ]);
    let (ann, bob) = (yard.rig.join_at(FAR, 100.0, 100.0), yard.rig.join_at(FAR, 102.0, 100.0));
    let (anns, bobs, flick) = (yard.rig[ann].unit(), yard.rig[bob].unit(), yard.skill("flick"));
    yard.run(500);
    yard.press(ann, "flick", Aim::Unit(bobs, Point::default()));
    yard.run(1000);
    for seat in [ann, bob] {
        let hits = yard.rig[seat].events.iter().filter(|event| matches!(event, Event::Hit { amount: 5, .. }));
        assert_eq!((hits.count(), yard.rig[seat].count(&Event::Cast(anns, flick))), (1, 1));
    }
    assert!(yard.rig[ann].client.seen(bobs).is_none());
}

#[test]
fn a_delayed_effect_does_not_tell_its_caster_where_a_target_has_hidden() {
    let doom = "aim = 'unit'\neffects = { delay = '2s', at = 'target', then = { delay = '2s', select = 'enemies', radius = '1m', then.damage = 1 } }";
    let mut yard = Yard::new(&[ROGUE[0], ROGUE[3], ("skills/doom", doom)]);
    let (rogue, enemy) = (yard.rig.join_at(NEAR, 100.0, 100.0), yard.rig.join_at(NEAR, 102.0, 100.0));
    let hidden = yard.rig[rogue].unit();
    yard.run(500);
    yard.press(enemy, "doom", Aim::Unit(hidden, Point::default()));
    yard.run(500);
    yard.press(rogue, "vanish", Aim::Ahead);
    yard.run(500);
    yard.rig[enemy].tape = Some(Vec::new());
    let lair = Point::from_metres(111.0, 111.0);
    assert!(yard.rig.zone.world_mut().place(hidden, lair));
    yard.run(4000);
    assert_eq!(yard.health(hidden), Fixed::whole(999));
    assert!(!transcript(&yard.rig[enemy].tape.take().unwrap()).concat().contains(&format!("{lair:?}")));
}

#[test]
fn a_hidden_area_is_told_only_to_its_own_team() {
    let mut yard = Yard::new(&[(
        "skills/trap",
        "effects = { area = 'trap', radius = '1m', duration = '1min', hidden = true, on_enter.damage = 1 }",
    )]);
    let seats = [100.0, 105.0, 110.0].map(|x| yard.rig.join_at(NEAR, x, 100.0));
    yard.press(seats[0], "trap", Aim::Ahead);
    yard.run(500);
    assert_eq!(seats.map(|seat| yard.rig[seat].client.carriers().count()), [1, 0, 1]);
}
