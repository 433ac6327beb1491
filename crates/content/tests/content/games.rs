//! Whole games: the samples, their names and ids, and the many ways in which their files are saved.

use crate::ROOT;
use crate::folder::*;
use madang_content::Game;
use madang_rules::*;
use std::path::Path;

#[test]
fn the_crowds_attack_is_an_ordinary_skill() {
    let game =
        Game::load(&Path::new(ROOT).join("games/crowd")).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let rules = game.rules();
    let fighter = &rules.units[rules.game.player[0]];
    let max_health = rules.stats_of(rules.vital()).max;
    assert_eq!(fighter.stats.0, [(StatId::SPEED, Constant::whole(5)), (max_health, Constant::whole(100))]);
    assert_eq!(fighter.triggers[0].on, Occasion::KillingBlow);
    let strike = &rules.skills[fighter.skills[0].skill];
    assert_eq!(
        (strike.cooldown.at_rank(1), strike.first.recovery.at_rank(1)),
        (Some(fixed(0.5)), Some(fixed(0.3)))
    );
    let Action::Select(select) = &rules.block(strike.first.effects).next().unwrap().action else { panic!() };
    assert_eq!((select.filter.select, select.filter.sight), (Relation::Others, false));
    assert_eq!((&select.shape.radius, &select.count), (&fixed(2.75).into(), &Some(Formula::whole(1))));
    assert_eq!(game.zones().iter().map(|zone| &zone.name).collect::<Vec<_>>(), ["spread", "brawl", "ruins"]);
    assert_eq!(rules.game.messages[id(rules, "cheer")].max_bytes.count(), 1);
}
