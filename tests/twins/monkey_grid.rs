use std::collections::HashSet;
use std::ops::ControlFlow;

use puzl::monkey_grid::{Order, Point, Reach, Rule, Visitor, Walk, plain};
use puzl::util::random::Random;
use puzl::{Error, Silent};

use crate::{around_zero, pick};

struct Recorder(Vec<Point>);

impl Visitor for Recorder {
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>, Error> {
        self.0.push(point);
        Ok(ControlFlow::Continue(()))
    }
}

/// A walk over a finite region, from near the origin or a corner of a tile.
fn random_walk(random: &mut Random) -> Walk {
    let n = random.below(70);
    let rule = match random.below(6) {
        0 => Rule::circle(n),
        1 => Rule::square(n),
        2 => Rule::either_prime(Some(n.into())),
        3 => Rule::coprime(Some(n.into())),
        4 => Rule::condition("abs(x) + abs(y) < 2 * n and (x * y + x) % 5 != 1", Some(n.into())),
        _ => Rule::digit_sum(n % 16),
    };
    let mut walk = Walk::new(rule.unwrap());
    let centre = pick(random, &[0, 0, 0, 64, -100]);
    walk.start = Point { x: centre + around_zero(random, 3), y: around_zero(random, 3) };
    walk.order = pick(random, &[Order::Depth, Order::Breadth]);
    walk
}

#[test]
fn tiles_visit_the_points_in_the_plain_order() {
    let mut random = Random::new(1);
    for round in 0..300 {
        let mut walk = random_walk(&mut random);
        if round % 4 == 0 {
            walk.rule = Rule::squiggle(1 + random.below(4), round).unwrap();
        }
        walk.steps = (round % 2 == 0).then(|| random.below(5_000));
        let mut recorder = Recorder(vec![]);
        let tally = walk.visit(&mut recorder, &Silent).unwrap();
        assert!(recorder.0 == plain::points(&walk).unwrap(), "{walk:?}");
        walk.steps = Some(tally.points + 1);
        assert_eq!(
            tally.complete,
            plain::points(&walk).unwrap().len() as u64 == tally.points,
            "{walk:?}"
        );
    }
}

#[test]
fn formulas_agree_with_the_plain_walk() {
    let mut random = Random::new(2);
    for _ in 0..200 {
        let walk = random_walk(&mut random);
        let reached: HashSet<Point> = plain::points(&walk).unwrap().into_iter().collect();
        assert_eq!(walk.count(&Silent).unwrap().points, reached.len().into(), "{walk:?}");
        for _ in 0..10 {
            let mut probe = walk.clone();
            probe.start =
                Point { x: around_zero(&mut random, 110), y: around_zero(&mut random, 30) };
            probe.steps = Some(1);
            let expected = match plain::points(&probe).unwrap()[..] {
                [] => Reach::Blocked,
                [point] if reached.contains(&point) => Reach::Reachable,
                _ => Reach::Unreachable,
            };
            let Point { x, y } = probe.start;
            assert_eq!(
                walk.reach(&x.into(), &y.into(), &Silent).unwrap(),
                expected,
                "{walk:?} at {x},{y}"
            );
        }
    }
}

#[test]
fn the_recurrence_agrees_with_the_tiles_over_four_powers_of_ten() {
    for n in 0..=28 {
        let walk = Walk::new(Rule::digit_sum(n).unwrap());
        assert_eq!(
            walk.count(&Silent).unwrap().points,
            walk.visit(&mut (), &Silent).unwrap().points.into(),
            "{n}"
        );
    }
}

#[test]
fn most_squiggles_are_long_because_a_refusal_is_not_final() {
    let is_long = |&seed: &u64| {
        plain::points(&Walk::new(Rule::squiggle(2, seed).unwrap())).unwrap().len() > 1_000
    };
    assert!((45..=75).contains(&(0..100).filter(is_long).count()));
}
