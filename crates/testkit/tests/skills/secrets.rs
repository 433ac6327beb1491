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
fn triggers_that_set_each_other_off_come_to_an_end() {
    let mut yard = Yard::new(&[
        ("skills/thorns", "passive = 'thorns'"),
        ("skills/poke", "aim = 'unit'\neffects.damage = 0.001"),
        ("skills/echo", "effects.buff = 'echo'"),
        ("skills/breed", "effects = { summon = 'rabbit', limit = 1000, duration = '1s' }"),
        (
            "buffs/thorns",
            "triggers = { on = 'hurt', then = { repeat = 1000, then = { on = 'other', damage = 0.001 } } }",
        ),
        (
            "buffs/echo",
            "duration = '100ms'\ntriggers = { on = 'expire', then = [{ buff = 'echo' }, { delay = '100ms', buff = 'echo' }] }",
        ),
        ("units/rabbit", "triggers = { on = 'cast', then.heal = 1 }\nbuffs = 'fertile'"),
        (
            "buffs/fertile",
            "every = '200ms'\ntriggers = { on = 'tick', then = { summon = 'rabbit', limit = 1000, duration = '1s' } }",
        ),
    ]);
    let (ann, bob) = (yard.rig.join_at(NEAR, 100.0, 100.0), yard.rig.join_at(NEAR, 102.0, 100.0));
    let bobs = yard.rig[bob].unit();
    for skill in ["poke", "echo", "breed"] {
        yard.log.clear();
        yard.press(ann, skill, Aim::Unit(bobs, Point::default()));
        yard.run(15_000);
        assert!(yard.log.iter().any(|happening| matches!(happening, Happening::Curbed { .. })), "{skill}");
        yard.log.clear();
        yard.run(2000);
        assert_eq!(yard.log, [], "{skill}");
    }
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
