//! The stories of `madang-testkit`'s cases, wherever sockets play a part in them.

use crate::*;
use madang::protocol::Reason;
use madang::rules::{Heading, MessageKind};
use madang::sim::Intent;

fn x(unit: &Unit) -> f32 {
    unit.view.motion.position.x.as_metres()
}

#[test]
fn one_who_was_paused_while_another_left_and_returned_sees_exactly_one_of_them_moving() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0), (95.0, 40.0)]);
        (table.players[0].reading, table.players[0].writing) = (false, false);
        table.players[1].client.intend(Intent::Walk(Heading::EAST));
        table.run_until(|table| x(&table.truth(1)) > 103.0);
        table.players[1].client.intend(Intent::Walk(Heading::WEST));
        table.run_until(|table| x(&table.truth(1)) < 95.0);
        (table.players[0].reading, table.players[0].writing) = (true, true);
        let b = table.players[1].unit();
        table.run_until(|table| {
            table.players[0].client.seen(b).is_some_and(|seen| seen.view().motion.heading == Heading::WEST)
        });
        let a = &table.players[0];
        assert!(a.events.contains(&Event::Skipped) && a.client.seen(b).unwrap().view().motion.walking);
        assert_eq!(a.client.units().len(), 2);
    });
}

#[test]
fn a_stall_of_500_ms_drops_none_of_20_runners_and_a_fast_clock_gains_no_ground() {
    on_every_setup(|mut table| {
        table.join((0..20).map(|row| (10.0, 10.0 + f64::from(row))));
        table.players[0].clock_speed = 1.3;
        table.players.iter_mut().for_each(|player| player.client.intend(Intent::Walk(Heading::EAST)));
        let units: Vec<_> = table.players.iter().map(Player::unit).collect();
        let survey = |table: &Table| {
            let units = units.clone();
            table.server.with_zone(move |zone| {
                let places = units.iter().map(|&unit| x(zone.world().unit(unit).unwrap()));
                (zone.world().tick(), places.collect::<Vec<_>>())
            })
        };
        table.run_until(|table| survey(table).1.iter().all(|&x| x > 10.0));
        let (first, before) = survey(&table);
        table.server.with_zone(|_| std::thread::sleep(Duration::from_millis(500)));
        table.run(Duration::from_secs(3));
        let (last, after) = survey(&table);
        assert!(
            before
                .iter()
                .zip(after)
                .all(|(before, after)| after - before == last.since(first).0 as f32 / 4.0)
        );
        assert!(undisturbed(&table.players) && table.drops.is_empty());
    });
}

#[test]
fn after_a_silent_cut_the_first_try_resumes_the_same_character() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0)]);
        let player = &mut table.players[0];
        let unit = player.unit();
        // The old socket stays open and says nothing, which is all that a server sees of a cut.
        let _cut =
            std::mem::replace(&mut player.link, Dialer::new(table.server.invite()).unwrap().dial().unwrap());
        std::thread::sleep(Duration::from_millis(100));
        player.client.connect(player.now());
        table.run_until(|table| table.players[0].client.is_playing());
        assert_eq!((table.players[0].unit(), table.players[0].client.units().len()), (unit, 1));
        assert_eq!(table.drops, [Reason::Replaced.to_string()]);
    });
}

#[test]
fn one_of_50_that_stops_reading_is_dropped_with_a_reason_and_the_others_notice_nothing() {
    on_every_setup(|mut table| {
        table.join((0..50).map(|at| (100.0 + f64::from(at), 100.0)));
        table.players[0].reading = false;
        let mut random = fastrand::Rng::with_seed(1);
        table.run_until(|table| {
            table.players[random.usize(..50)].client.intend(Intent::Walk(Heading(random.u8(..))));
            !table.drops.is_empty()
        });
        table.players[0].reading = true;
        table.run_until(|table| table.players[0].ended.is_some());
        assert!(matches!(table.players[0].ended, Some(Ended::Goodbye(Reason::TooSlow, _))));
        assert!(undisturbed(&table.players[1..]) && table.drops.len() == 1);
    });
}

#[test]
fn two_thousand_events_of_one_tick_arrive_in_order() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0)]);
        let (unit, kind, numbers) =
            (table.players[0].unit(), MessageKind(0), || (0..2000).map(|at| (at % 251) as u8));
        table.players[0].events.clear();
        assert!(table.server.with_zone(move |zone| numbers().all(|number| zone.tell(unit, kind, &[number]))));
        let told = |table: &Table| -> Vec<u8> {
            let events = table.players[0].events.iter();
            events
                .filter_map(
                    |event| if let Event::Message { payload, .. } = event { Some(payload[0]) } else { None },
                )
                .collect()
        };
        table.run_until(|table| told(table).len() >= 2000);
        assert!(numbers().eq(told(&table)) && undisturbed(&table.players));
    });
}
