//! What keeps one connection, or too much work, from costing everyone.

use crate::*;
use madang::bots::Swarm;
use madang::protocol::{Reason, ToServer};
use madang::rules::{Heading, MessageKind, UnitKind};
use madang::sim::Intent;
use madang::zone::LinkId;
use std::net::TcpStream;

#[test]
fn rubbish_and_floods_cost_only_their_senders() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0); 4]);
        let mut stranger = TcpStream::connect(table.server.address()).unwrap();
        stranger.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
        table.players[1].client.outgoing().extend([0x70, 0]);
        table.players[2].client.outgoing().extend([0x40, 0xFF, 0x7F]);
        (0..100_000).for_each(|_| ToServer::Resync.encode(table.players[3].client.outgoing()));
        table.run_until(|table| {
            table.drops.len() == 4 && table.players[1..].iter().all(|player| player.ended.is_some())
        });
        for (player, reason) in
            table.players[1..].iter().zip([Reason::UnknownMessage, Reason::Oversized, Reason::Flood])
        {
            assert_eq!(player.ended, Some(Ended::Goodbye(reason, reason.to_string())));
        }
        assert!(table.drops.iter().any(|reason| reason.contains("does not speak TLS")));
        table.run_until(|table| table.players[0].client.units().len() == 1);
        assert!(undisturbed(&table.players[..1]));
    });
}

#[test]
fn private_messages_that_are_never_read_drop_the_client_before_they_fill_memory() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0); 2]);
        (table.players[1].reading, table.players[1].writing) = (false, false);
        let (unit, mut bytes) = (table.players[1].unit(), 0);
        let mut last = table.server.with_zone(|zone| zone.world().tick());
        table.run_until(|table| {
            // Once a tick, which keeps each tick's share within its own bound.
            let told;
            (last, told) = table.server.with_zone(move |zone| {
                let count = if zone.world().tick() > last { 100_000 } else { 0 };
                (zone.world().tick(), (0..count).filter(|_| zone.tell(unit, MessageKind(0), &[0])).count())
            });
            bytes += 3 * told;
            !table.drops.is_empty()
        });
        assert!((4 << 20..10 << 20).contains(&bytes), "{bytes}");
        assert!(table.drops == [Reason::TooSlow.to_string()] && undisturbed(&table.players[..1]));
    });
}

#[test]
fn a_zone_that_is_behind_sends_two_ticks_as_one_says_so_and_recovers() {
    for may_halve in [true, false] {
        let mut table = Table::new(ServerConfig { may_halve, ..ServerConfig::default() });
        table.join([(40.0, 40.0)]);
        table.server.with_zone(|zone| {
            let walker =
                zone.world_mut().spawn(UnitKind(0), Point::from_metres(41.0, 41.0), Heading::EAST).unwrap();
            zone.order(walker, Intent::Walk(Heading::EAST));
        });
        let mut run_until = |work: u64, wanted: &dyn Fn(&Notice) -> bool| {
            let notices = (0..3000).map_while(|_| {
                table.server.with_zone(move |_| std::thread::sleep(Duration::from_millis(work)));
                table.players[0].frame();
                Some(table.server.notices().try_iter().collect::<Vec<_>>())
            });
            notices
                .flatten()
                .find(|notice| !matches!(notice, Notice::Figures(_)))
                .is_some_and(|notice| wanted(&notice))
        };
        if may_halve {
            assert!(run_until(70, &|notice| *notice == Notice::Halving(true)));
            assert!(run_until(0, &|notice| *notice == Notice::Halving(false)));
        } else {
            assert!(run_until(100, &|notice| matches!(notice, Notice::Slowed(_))));
        }
        assert!(undisturbed(&table.players));
    }
}

#[test]
fn a_bot_whose_link_is_ended_counts_the_drop_and_resumes() {
    let table = Table::new(ServerConfig::default());
    let game = Game::load(CROWD.as_ref()).unwrap();
    let mut swarm =
        Swarm::new(madang_server::bots::swarm_config(&game, table.server.invite().clone(), 1).unwrap())
            .unwrap();
    while swarm.is_joining() {
        swarm.sweep();
    }
    table.server.with_zone(|zone| zone.close(LinkId { index: 0, generation: 1 }, Reason::Silent));
    assert!((0..200).any(|_| {
        swarm.sweep();
        swarm.report().resumed == 1
    }));
    assert_eq!(swarm.report().drop_reasons, [(Reason::Silent.to_string(), 1)].into());
    assert!(!swarm.report().is_clean(1) && table.server.with_zone(|zone| zone.world().units().count()) == 1);
}

#[test]
fn stopping_says_goodbye_to_everyone() {
    on_every_setup(|mut table| {
        table.join([(40.0, 40.0); 5]);
        let Table { server, mut players, .. } = table;
        drop(server);
        for player in &mut players {
            player.frame();
            assert!(
                matches!(player.ended, Some(Ended::Goodbye(Reason::ShuttingDown, _))),
                "{:?}",
                player.ended
            );
        }
    });
}
