//! Units at rest, which no tick looks at.

use crate::*;

fn stirs(yard: &Yard, unit: UnitId) -> bool {
    yard.rig.zone.world().stirring().any(|(id, _)| id == unit)
}

#[test]
fn a_unit_rests_until_it_is_struck_and_while_it_waits_to_respawn() {
    let mut yard = Yard::new(&[
        ("units/post", "stats.max_health = 10\nrespawn = '5s'"),
        ("skills/zap", "aim = 'unit'\ntargets = 'others'\nrange = '9m'\neffects.damage = 10"),
    ]);
    let (post, seat) = (yard.post(105.0, 100.0), yard.rig.join_at(FAR, 100.0, 100.0));
    yard.run(2000);
    assert!(!stirs(&yard, post));
    yard.press(seat, "zap", Aim::Unit(post, Point::default()));
    yard.run(500);
    assert!(stirs(&yard, post));
    yard.run(4400);
    assert!(!stirs(&yard, post) && yard.health(post) == Fixed::ZERO);
    yard.run(600);
    assert_eq!(yard.rig[seat].client.seen(post).unwrap().view().vital().now, 10);
}

#[test]
fn a_buff_on_a_unit_at_rest_keeps_its_gone_casters_stats() {
    let mut yard = Yard::new(&[
        ("buffs/fuse", "duration = '10s'\ntriggers = { on = 'expire', then.damage = 'caster.max_energy' }"),
        ("skills/light", "aim = 'unit'\ntargets = 'others'\nrange = '9m'\neffects.buff = 'fuse'"),
    ]);
    let (post, seat) = (yard.post(105.0, 100.0), yard.rig.join_at(NEAR, 100.0, 100.0));
    yard.press(seat, "light", Aim::Unit(post, Point::default()));
    yard.run(500);
    let caster = yard.rig[seat].unit();
    yard.rig.zone.despawn(caster);
    yard.run(9000);
    assert!(!stirs(&yard, post));
    yard.run(1000);
    assert_eq!(yard.health(post), Fixed::whole(900));
}

#[test]
fn those_who_came_to_rest_unseen_or_before_the_zone_opened_are_seen_as_they_are() {
    let mut yard = Yard::new(&[]);
    let (still, walker) = (yard.post(20.0, 20.0), yard.post(25.0, 20.0));
    yard.run(2000);
    yard.rig = Rig::new(yard.rig.zone.world().clone(), 10, 1);
    let seat = yard.rig.join_at(NEAR, 180.0, 180.0);
    yard.rig.zone.order(walker, Intent::Walk(Heading::EAST));
    yard.run(2000);
    yard.rig.zone.order(walker, Intent::Stop);
    yard.run(2000);
    let own = yard.rig[seat].unit();
    assert!(yard.rig.zone.world_mut().place(own, Point::from_metres(20.0, 25.0)));
    yard.run(2000); // The rig compares every view with the truth.
    assert!([still, walker].iter().all(|&unit| yard.rig[seat].client.seen(unit).is_some()));
}
