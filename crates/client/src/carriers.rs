//! Missiles and areas, ahead of the server.

use madang_nav::{Cell, Doors};
use madang_rules::Action;
use madang_sim::{CarrierId, CarrierView, Stage};

/// Makes one tick, and drops what a client can tell has ended.
pub(crate) fn advance(carriers: &mut Vec<(Option<CarrierId>, CarrierView)>, stage: &Stage, doors: &Doors) {
    let (rules, grid) = (stage.rules(), stage.grid());
    let mut barriers = Vec::new();
    for (_, area) in carriers.iter_mut().filter(|(_, view)| !view.is_missile(rules)) {
        area.advance(stage);
        barriers.extend(
            matches!(&rules.effect(area.effect).action, Action::Area(def) if def.crossing.is_some())
                .then_some(*area),
        );
    }
    carriers.retain_mut(|(_, view)| {
        let mut is_stopped = false;
        if let Action::Missile(def) = &rules.effect(view.effect).action {
            let before = *view;
            view.advance(stage);
            let level = grid.height_at(Cell::containing(before.position));
            is_stopped = def.walls && grid.ray(before.position, view.position, level, doors).is_some()
                || barriers
                    .iter()
                    .any(|area| area.destroys(&before, rules) && before.meets(view.position, area).is_some());
        }
        !is_stopped && view.left > 0 && grid.contains(view.position)
    });
}
