//! New rules reach a running zone and its clients.

use crate::*;
use madang_client::Event;
use madang_zone::PackedStage;

fn edit(yard: &mut Yard, name: &str, text: &str) {
    write(&yard.folder, name, text);
    yard.game = yard.game.reload().unwrap_or_else(|mistakes| panic!("{mistakes}"));
    yard.rig.zone.reload(PackedStage::new(yard.game.stage(&yard.game.zones()[0]).unwrap()).unwrap());
}

#[test]
fn a_reload_changes_the_rules_and_keeps_the_players_with_what_they_have() {
    let mut yard = Yard::new(&[
        ("skills/jab", "effects.damage = 10"),
        ("skills/ward", "cooldown = '1min'\neffects.buff = 'warded'"),
        ("skills/tough", "passive = 'tough'"),
        ("buffs/warded", "duration = '1min'"),
        ("buffs/tough", "modifiers = { stat = 'max_health', add = 500 }"),
    ]);
    let (ann, bob) = (yard.rig.join_at(NEAR, 100.0, 100.0), yard.rig.join_at(FAR, 102.0, 100.0));
    let (anns, ward) = (yard.rig[ann].unit(), yard.skill("ward"));
    yard.press(ann, "jab", Aim::Ahead);
    yard.press(ann, "ward", Aim::Ahead);
    yard.run(500);
    let ready = yard.rig.unit(ann).skill(ward).unwrap().ready_at();

    yard.rig.stall(bob, millis(3000)); // So that it is paused for some of them.
    yard.rig.connect(FAR);
    edit(&mut yard, "skills/aardvark", "effects.heal = 1");
    edit(&mut yard, "skills/jab", "effects.damage = 100");
    yard.run(2500);
    edit(&mut yard, "buffs/tough", "modifiers = { stat = 'max_health', add = 700 }");
    edit(
        &mut yard,
        "game",
        &GAME.replace("200m", "101m").replace("energy = {}", "energy = {}, rage = { public = true }"),
    );
    yard.run(100);
    assert_eq!(yard.rig[ann].client.stage().unwrap().stage().grid().width(), 101, "within a tick and a half");
    yard.press(ann, "jab", Aim::Ahead);
    yard.run(3000);

    let unit = yard.rig.unit(ann);
    assert_eq!((yard.health(anns), unit.view.vital().max), (Fixed::whole(1390), 1700));
    assert_eq!(
        (yard.skill("ward"), unit.skill(ward).unwrap().ready_at(), unit.buffs().len()),
        (ward, ready, 2)
    );
    assert!(yard.rig.unit(bob).position().x.as_metres() < 101.0, "it was moved onto the smaller map");
    assert!(yard.rig[ann].count(&Event::Reloaded) == 2 && yard.rig[bob].count(&Event::Reloaded) == 2);
    assert!(
        yard.rig
            .seats()
            .all(|seat| yard.rig[seat].client.is_playing() && yard.rig[seat].client.seen(anns).is_some())
    );
}

#[test]
fn a_reload_lets_units_out_of_areas_and_lets_their_own_buffs_act_on_each_other() {
    let mut yard = Yard::new(&[
        ("skills/cheer", "passive = 'cheer'"),
        (
            "skills/mire",
            "effects = { area = 'mire', radius = '9m', duration = '1min', on_enter.buff = 'mired', on_exit.remove = 'mired' }",
        ),
        (
            "buffs/cheer",
            "triggers = { on = 'apply', then = { select = 'others', radius = '9m', then.heal = 1 } }",
        ),
        ("buffs/mired", "slow = '50%'"),
    ]);
    let (ann, bob) = (yard.rig.join_at(NEAR, 100.0, 100.0), yard.rig.join_at(NEAR, 102.0, 100.0));
    yard.press(ann, "mire", Aim::Ahead);
    yard.run(500);
    assert_eq!(yard.rig.unit(bob).buffs().len(), 2);
    edit(&mut yard, "game", &GAME.replace("energy = {}", "energy = {}, rage = {}"));
    yard.run(500);
    assert_eq!(yard.rig.unit(bob).buffs().len(), 1);
}
