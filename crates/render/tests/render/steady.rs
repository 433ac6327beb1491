//! What a frame costs once nothing new appears.

use crate::*;

/// Armed knights in view of two cameras, among lights and effects and below widgets.
fn fill(studio: &mut Studio, count: usize) -> Vec<ObjectId> {
    let [knight, sword] =
        ["knight.glb", "sword.obj"].map(|name| studio.renderer.model(name, || Ok(arena(name))).unwrap());
    let read = || EffectFile::read(&Path::new(ROOT).join("games/arena/effects/fireball.toml"));
    let fire = studio.renderer.effect("fireball", read, |_| unreachable!()).unwrap();
    studio.look.bloom = 0.3;
    studio.aim([0.0, 60.0, 60.0], [0.0; 3], Camera::flat(60.0));
    studio.add(Transform::IDENTITY.looking_at([1.0, -2.0, 0.0]), Light::sun(1.0));
    let mut canvas = Canvas::default();
    canvas.panel(Place::shares(Anchor::Top, [1.0, 0.1]), RED, 0.5, None);
    let inset = Layout::new("inset", Place::shares(Anchor::Left, [0.5; 2]), View::new([studio.camera]));
    studio.display.layers.push(Layer::new("hud", [inset, Layout::new("bar", Place::default(), canvas)]));
    let add = |index: usize| {
        let hero = studio
            .add(Transform::at([(index % 40) as f32 - 20.0, 0.0, (index / 40) as f32]), Figure::new(&knight));
        let blade = studio.add(Transform::IDENTITY, Figure::new(&sword));
        studio.hold(hero, "weapon", blade).unwrap();
        if index < 5 {
            let flame = studio.add(Transform::IDENTITY, &fire);
            studio.hold(hero, "head", flame).unwrap();
            studio.add_to(hero, Transform::IDENTITY, Light::point(1.0, 3.0).only([hero]));
            studio.figure(hero).set_outline(Some(RED));
        }
        hero
    };
    (0..count).map(add).collect()
}

/// Moves everyone and changes some clips. Returns the frame, and the allocations before wgpu was called and after.
fn frame(studio: &mut Studio, crowd: &[ObjectId], number: usize) -> (Stats, [u64; 2]) {
    let Studio { renderer, scene, display, .. } = studio;
    let (mut prepared, mut stats, mut parts) = (None, Stats::default(), Some((renderer, display, scene)));
    let own = allocation_counter::measure(|| {
        let (renderer, display, scene) = parts.take().unwrap();
        for (index, &hero) in crowd.iter().enumerate() {
            scene[hero].transform.translation.x += 0.01;
            if index % 4 == number % 4 {
                let figure = scene[hero].figure_mut().unwrap();
                figure.play(Play::new(number % 3).fade(0.1));
                figure.play_layer(5, Play::new(2).once());
            }
        }
        scene.advance(1.0 / 30.0);
        prepared = Some(renderer.prepare(display, scene.as_mut()));
    });
    let submitting = allocation_counter::measure(|| stats = prepared.take().unwrap().submit().unwrap());
    (stats, [own.count_total, submitting.count_total])
}

#[test]
fn a_steady_frame_makes_nothing_and_its_calls_do_not_grow_with_the_crowd() {
    let [few, many] = [10, 1000].map(|count| {
        let mut studio = Studio::open()?;
        let crowd = fill(&mut studio, count);
        (0..8).for_each(|number| _ = frame(&mut studio, &crowd, number));
        let (live, mut last) = (studio.renderer.live_buffers(), None);
        for number in 8..20 {
            let (stats, [own, submitting]) = frame(&mut studio, &crowd, number);
            assert_eq!((own, stats.made, stats.figures), (0, 0, 4 * count), "frame {number}");
            // wgpu's staging memory may still gain a piece while three frames are under way.
            assert!(
                live > 0 && studio.renderer.live_buffers() <= live + 1,
                "{live} became {}",
                studio.renderer.live_buffers()
            );
            last = Some((stats.draw_calls, submitting));
        }
        last
    });
    let Some(((calls, allocations), (more_calls, more_allocations))) = few.zip(many) else { return };
    assert_eq!(calls, more_calls);
    assert!(
        more_allocations < allocations + allocations / 4,
        "wgpu made {allocations} and {more_allocations}"
    );
}
