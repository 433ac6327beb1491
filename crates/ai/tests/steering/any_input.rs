use super::*;

/// Random values, half of them drawn from the awkward ones.
struct Dice {
    rng: Rng,
    awkward: &'static [f32],
}

impl Dice {
    fn number(&mut self) -> f32 {
        let plain = self.rng.f32() * 20.0 - 10.0;
        if self.rng.bool() { plain } else { *self.rng.choice(self.awkward).unwrap() }
    }

    fn vector(&mut self) -> Vec2 {
        vec2(self.number(), self.number())
    }

    fn agent(&mut self) -> Agent {
        let [orientation, rotation, radius] = [(); 3].map(|()| self.number());
        Agent { position: self.vector(), velocity: self.vector(), orientation, rotation, radius }
    }

    fn steerer(&mut self) -> Steerer {
        let [turn_rate, acceleration, turn_acceleration] =
            [(); 3].map(|()| self.rng.bool().then(|| self.number()));
        let turn_rate = turn_rate.unwrap_or(f32::INFINITY);
        let limits = Limits { speed: self.number(), turn_rate, acceleration, turn_acceleration };
        Steerer { agent: self.agent(), limits, dt: self.number() }
    }

    /// What each behaviour and blend wants. Checks what else they give.
    fn wishes(&mut self, s: &Steerer) -> Vec<Wish> {
        let (point, other, [a, b]) = (self.vector(), self.agent(), [self.number(), self.number()]);
        let others = &[other, self.agent(), s.agent][..self.rng.usize(..=3)];
        let (mut drift, mut progress) = (self.number(), self.number());
        let mut wishes = vec![
            s.seek(point),
            s.flee(point, a),
            s.arrive(point, a),
            s.align(a),
            s.face(point),
            s.pursue(&other, a),
            s.evade(&other, a, b),
            s.wander(&mut drift, a, b),
            s.follow_path(|along| point * along.clamp(0.0, 1.0), &mut progress, a),
            s.separate(others, a),
            s.cohere(others, a),
            s.match_velocity(others, a),
            s.avoid_walls(point, a, |_, _| self.rng.bool()),
            s.avoid_units(point, others, a),
        ];
        wishes.push(blend_by_weight(wishes.iter().map(|&wish| (wish, self.number()))));
        assert!(drift.is_finite() && progress.is_finite());
        assert!(detour(&s.agent, point, others, |_, _| true).is_none_or(Vec2::is_finite));
        wishes
    }
}

#[test]
fn everything_stays_finite() {
    for seed in 0..20_000 {
        let awkward = &[0.0, 0.0, 0.0, 1.0, 1e-42, 1e-20, 1e20, f32::MAX, f32::MIN];
        let mut dice = Dice { rng: Rng::with_seed(seed), awkward };
        let steerer = dice.steerer();
        for wish in dice.wishes(&steerer) {
            let next = steerer.step(wish);
            let vectors = [wish.velocity.unwrap_or_default(), next.position, next.velocity];
            let angles = [wish.rotation.unwrap_or_default(), next.orientation, next.rotation];
            assert!(vectors.iter().all(|vector| vector.is_finite()), "seed {seed}: {next:?}");
            assert!(angles.iter().all(|angle| angle.is_finite()), "seed {seed}: {next:?}");
        }
    }
}

#[test]
fn limits_are_kept() {
    for seed in 0..5000 {
        let mut dice = Dice { rng: Rng::with_seed(seed), awkward: &[0.0, 1.0, 5.0] };
        let mut steerer = Steerer { dt: [0.05, 0.2][seed as usize % 2], ..dice.steerer() };
        (steerer.agent.velocity, steerer.agent.rotation) = (Vec2::ZERO, 0.0);
        let Steerer { limits, dt, .. } = steerer;
        let keeps = |value: f32, limit: Option<f32>| limit.is_none_or(|most| value <= most.max(0.0) + 1e-2);
        for wish in dice.wishes(&steerer) {
            let (last, next) = (steerer.agent, steerer.step(wish));
            let [looked, looks] = [last, next].map(|agent| Vec2::from_angle(agent.orientation));
            let turned = looked.perp_dot(looks).atan2(looked.dot(looks)).abs();
            // A walker may shed spin at once, but never gain it so.
            let spin_gained = next.rotation.abs() - last.rotation.abs();
            assert!(keeps(next.velocity.length(), Some(limits.speed)), "seed {seed}");
            assert!(keeps(next.velocity.distance(last.velocity) / dt, limits.acceleration), "seed {seed}");
            assert!(keeps(turned / dt, Some(limits.turn_rate)), "seed {seed}");
            assert!(keeps(spin_gained / dt, limits.turn_acceleration), "seed {seed}");
            assert_near(next.velocity, looks * next.velocity.length());
            steerer.agent = next;
        }
    }
}
