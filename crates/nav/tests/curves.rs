//! Curves against the textbook, and walking them at constant speed.

use fastrand::Rng;
use madang_nav::{Bezier, Curve, DEGREE_MAX, Rail, Route, Spline, Track};
use madang_rules::{Length, Point};

fn points<const N: usize>(count: usize, random: &mut Rng) -> Vec<[f64; N]> {
    (0..count).map(|_| std::array::from_fn(|_| 100.0 * random.f64())).collect()
}

fn gap<const N: usize>(one: [f64; N], other: [f64; N]) -> f64 {
    (0..N).map(|axis| (one[axis] - other[axis]).powi(2)).sum::<f64>().sqrt()
}

fn de_casteljau<const N: usize>(controls: &[[f64; N]], t: f64) -> [f64; N] {
    if let [only] = controls {
        return *only;
    }
    let between =
        |pair: &[[f64; N]]| std::array::from_fn(|axis| pair[0][axis] + t * (pair[1][axis] - pair[0][axis]));
    de_casteljau(&controls.windows(2).map(between).collect::<Vec<_>>(), t)
}

fn bernstein(controls: &[[f64; 3]], t: f64) -> [f64; 3] {
    let degree = controls.len() as i32 - 1;
    let choose = |k: i32| (0..k).map(|i| f64::from(degree - i) / f64::from(i + 1)).product::<f64>();
    let weight = |k: i32| choose(k) * t.powi(k) * (1.0 - t).powi(degree - k);
    std::array::from_fn(|axis| (0..).zip(controls).map(|(k, control)| weight(k) * control[axis]).sum())
}

fn track(points: &[[f64; 2]], closed: bool, curve: Curve) -> Track {
    let points = points.iter().map(|&[x, z]| Point::from_metres(x, z)).collect();
    Track::of_route(&Route { name: String::new(), points, closed, curve })
}

#[test]
fn a_curve_of_any_degree_agrees_with_de_casteljau_and_with_bernstein() {
    let mut random = Rng::with_seed(1);
    for degree in 0..=DEGREE_MAX {
        let controls = points::<3>(degree + 1, &mut random);
        let curve = Bezier::new(controls.clone()).unwrap();
        assert_eq!([curve.at(0.0), curve.at(1.0)], [controls[0], controls[degree]]);
        let (before, after) = curve.split(0.25);
        for t in (0..20).map(|_| random.f64()) {
            assert!(gap(curve.at(t), de_casteljau(&controls, t)) < 1e-11, "degree {degree}");
            assert!(gap(curve.at(t), bernstein(&controls, t)) < 1e-10, "degree {degree}");
            assert!(
                gap(before.at(t), curve.at(0.25 * t)) + gap(after.at(t), curve.at(0.25 + 0.75 * t)) < 1e-10
            );
        }
    }
    assert_eq!([0, DEGREE_MAX + 2].map(|count| Bezier::new(vec![[0.0]; count])), [None, None]);
}

#[test]
fn a_smooth_spline_passes_through_its_points_with_no_corner() {
    let knots = points::<3>(9, &mut Rng::with_seed(2));
    for closed in [false, true] {
        let spline = Spline::through(&knots, closed).unwrap();
        let pieces = spline.pieces();
        assert_eq!(pieces.len(), 8 + usize::from(closed));
        assert!((0..9).all(|at| spline.at(at as f64) == knots[at]));
        for (one, next) in pieces.iter().zip(pieces[1..].iter().chain(pieces.first().filter(|_| closed))) {
            let [before, knot, after] = [one.controls()[2], next.controls()[0], next.controls()[1]];
            assert!(gap(before, knot) + gap(knot, after) - gap(before, after) < 1e-9);
        }
    }
    let apart = [[[0.0], [1.0]], [[2.0], [3.0]]].map(|ends| Bezier::new(ends).unwrap());
    assert_eq!(Spline::new(apart), None);
}

#[test]
fn a_rail_is_where_a_fine_walk_along_the_curve_is_after_the_same_distance() {
    let mut random = Rng::with_seed(3);
    for degree in [1, 2, 3, 7, 20] {
        let controls = points::<3>(degree + 1, &mut random);
        let rail = Rail::new(&Bezier::new(controls.clone()).unwrap().into(), 1e-5);
        let (mut last, mut walked) = (controls[0], 0.0);
        for point in (1..=20_000).map(|step| de_casteljau(&controls, f64::from(step) / 20_000.0)) {
            (last, walked) = (point, walked + gap(last, point));
            assert!(gap(rail.at(walked), point) < 1e-4, "degree {degree}");
        }
        assert!((rail.length() - walked).abs() < 1e-4);
    }
}

#[test]
fn a_straight_track_has_its_own_corners_and_wraps_only_if_it_is_closed() {
    let (triangle, at) = ([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]], Point::from_metres);
    let [open, closed] = [false, true].map(|closed| track(&triangle, closed, Curve::Straight));
    let corners = [(0, at(0.0, 0.0)), (3, at(3.0, 0.0)), (7, at(3.0, 4.0)), (12, at(0.0, 0.0))];
    let corners = corners.map(|(along, point)| (Length::metres(along), point));
    assert_eq!((open.corners(), closed.corners()), (&corners[..3], &corners[..]));
    assert_eq!(
        [-1, 5, 13].map(|along| open.at(Length::metres(along))),
        [at(0.0, 0.0), at(3.0, 2.0), at(3.0, 4.0)]
    );
    assert_eq!(
        [-7, 5, 13].map(|along| closed.at(Length::metres(along))),
        [at(3.0, 2.0), at(3.0, 2.0), at(1.0, 0.0)]
    );
    assert_eq!(open.nearest(at(9.0, 1.0)), Length::metres(4));
}

#[test]
fn a_curved_track_is_walked_at_constant_speed_and_stays_near_its_corners() {
    let ring = [[10.0, 10.0], [14.0, 8.0], [70.0, 20.0], [60.0, 70.0], [15.0, 50.0]];
    let stride = Length(256);
    for (curve, closed) in
        [(Curve::Smooth, false), (Curve::Smooth, true), (Curve::Bezier, false), (Curve::Bezier, true)]
    {
        let track = track(&ring, closed, curve);
        let outline = Vec::from_iter(track.corners().iter().map(|(_, at)| at.as_metres().map(f64::from)));
        let rough = self::track(&outline, false, Curve::Straight);
        assert!(track.corners().iter().all(|&(along, at)| track.at(along).distance(at) <= Length(1)));
        assert!(outline.len() < 80 && track.corners().last().unwrap().0 == track.length());
        for along in (stride.0..track.length().0).step_by(97).map(Length) {
            let here = track.at(along);
            assert!((here.distance(track.at(along - stride)) - stride).0.abs() <= 2, "{curve:?}");
            assert!((track.nearest(here) - along).0.abs() <= 2, "{curve:?}");
            assert!(rough.at(rough.nearest(here)).distance(here) <= Length::from_metres(0.101));
        }
    }
}

#[test]
fn repeated_points_make_a_track_all_the_same() {
    for curve in [Curve::Straight, Curve::Smooth, Curve::Bezier] {
        for closed in [false, true] {
            let (spot, here) = (track(&[[1.0, 1.0]; 3], closed, curve), Point::from_metres(1.0, 1.0));
            assert_eq!((spot.length(), spot.at(Length(5)), spot.nearest(here)), (Length(0), here, Length(0)));
            let back = track(&[[1.0, 1.0], [5.0, 1.0], [5.0, 1.0], [1.0, 1.0]], closed, curve);
            assert!(back.at(Length::METRE).distance(Point::from_metres(2.0, 1.0)) <= Length(1));
        }
    }
}
