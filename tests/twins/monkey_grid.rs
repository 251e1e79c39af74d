use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use puzl::monkey_grid::{
    CountReason, Counter, Order, Point, Reach, ReachReason, Rule, RuleValue, Walk, plain,
};
use puzl::util::random::Random;
use puzl::{Integer, Silent};

use crate::{around_zero, pick};

/// Conditions whose regions are finite: dense, thin, full of holes, and with 64-bit values.
const CONDITIONS: [&str; 9] = [
    "abs(x) + abs(y) < 2 * n and (x * y + x) % 5 != 1",
    "x * x + 2 * y * y <= 9 * n * n",
    "digitsum(x, 3) + digitsum(y, 3) <= n % 10",
    "0 <= x - y <= 1 and abs(x) < 40 * n",
    "max(abs(x), abs(y)) < 3 * n and (x * 7919 + y * 104729) ^ 2 % 1009 < 660",
    "max(abs(x), abs(y)) < 3 * n and (max(abs(x), abs(y)) % 2 == 0 or x == 0)",
    "abs(x) < 2 * n and abs(y) < 3 * n and (y == 0 or x % y != 1)",
    "abs(x) + abs(y) < 2 * n and not (prime(x + y) and gcd(x, y) == 1 and x % 4)",
    "(x * 10^30) / 10^29 + y < 300 and abs(x) + abs(y) < 2 * n",
];

/// A walk over a finite region, from near the origin or a corner of a tile.
fn random_walk(random: &mut Random) -> Walk {
    let n = random.below(70);
    let rule = match random.below(10) {
        0 => Rule::circle(n),
        1 => Rule::square(n),
        2 => Rule::either_prime(Some((2 * n).into())),
        3 => Rule::coprime(Some((2 * n).into())),
        4 => Rule::digit_sum(n % 16),
        5 => Ok(Rule::from_fn(move |Point { x, y }| (x ^ y).unsigned_abs() + x.unsigned_abs() < n)),
        _ => Rule::condition(pick(random, &CONDITIONS), Some(n.into())),
    };
    let mut walk = Walk::new(rule.unwrap());
    let centre = pick(random, &[0, 0, 0, 64, -100]);
    walk.start = Point { x: centre + around_zero(random, 3), y: around_zero(random, 3) };
    walk.order = pick(random, &[Order::Depth, Order::Breadth]);
    walk
}

/// A digit-sum walk in a random base, from a start whose digits are mostly small.
fn random_digit_walk(random: &mut Random) -> (Walk, u64) {
    let base = pick(random, &[2, 3, 4, 5, 7, 10, 10, 16, 36]);
    let mut coordinate = || {
        let places = random.below(6);
        let mut digit = || pick(random, &[0, 0, 0, 1, 1, 2, base - 1]) % base;
        (0..places).fold(0, |value, _| value * base + digit()) * pick(random, &[1, -1])
    };
    let start = Point { x: coordinate(), y: coordinate() };
    // The largest N gets a little past one power of the base, or a few of a small base.
    let n = random.below((base as u64 - 1) * u64::from(36i64.ilog(base)) + 3);
    let mut walk = Walk::new(Rule::digit_sum_in_base(n, base as u32).unwrap());
    walk.start = start;
    (walk, n)
}

fn allows(rule: &Rule, point: Point) -> bool {
    let mut probe = Walk::new(rule.clone());
    probe.start = point;
    probe.steps = Some(1);
    plain::count(&probe).unwrap() == 1
}

/// The fewest steps to each point of the region of `walk`.
fn distances(walk: &Walk) -> HashMap<Point, u64> {
    let mut unreached: HashSet<Point> = plain::points(walk).unwrap().into_iter().collect();
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(walk.start, 0)]);
    while let Some((point @ Point { x, y }, distance)) = queue.pop_front() {
        if unreached.remove(&point) {
            distances.insert(point, distance);
            let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            queue.extend(neighbours.map(|(x, y)| (Point { x, y }, distance + 1)));
        }
    }
    distances
}

fn small(value: &Integer) -> i64 {
    value.to_i128().unwrap().try_into().unwrap()
}

/// Holds the count of `walk`, and its answers about some points, against the plain walk.
fn check_against_plain(
    walk: &Walk,
    counter: &mut Counter,
    random: &mut Random,
) -> Vec<ReachReason> {
    let distances = distances(walk);
    let (count, _) = counter.count(walk, &Silent).unwrap();
    assert_eq!((count.points, count.complete), (distances.len().into(), true), "{walk:?}");
    let mut reasons = vec![];
    for _ in 0..8 {
        let centre = pick(random, &[walk.start, walk.start, Point::default()]);
        let reach = pick(random, &[3, 20, 130]);
        let x = centre.x + around_zero(random, reach);
        let goal = Point { x, y: centre.y + around_zero(random, reach / 3) };
        let reason = walk.explain_reach(&goal.x.into(), &goal.y.into(), &Silent).unwrap();
        let expected = match distances.get(&goal) {
            Some(_) => Reach::Reachable,
            None if allows(&walk.rule, goal) => Reach::Unreachable,
            None => Reach::Blocked,
        };
        assert_eq!(reason.reach(), expected, "{walk:?} at {goal}");
        if let Some(distance) = reason.distance() {
            assert_eq!(distance, distances[&goal].into(), "{walk:?} at {goal}");
        }
        check_path(walk, goal, &distances);
        check_separation(walk, goal, &reason, &distances);
        reasons.push(reason);
    }
    reasons
}

/// Checks that the path to `goal` is a path through the region, and a shortest one.
fn check_path(walk: &Walk, goal: Point, distances: &HashMap<Point, u64>) {
    let path = walk.shortest_path(&goal.x.into(), &goal.y.into(), &Silent).unwrap();
    assert_eq!(path.as_ref().map(|path| path.distance()), distances.get(&goal).map(|&d| d.into()));
    let Some(path) = path else { return };
    let points: Vec<_> = path.points().map(|(x, y)| Point { x: small(&x), y: small(&y) }).collect();
    assert_eq!(points.last(), Some(&goal), "{walk:?}");
    for (steps, point) in points.iter().enumerate() {
        assert_eq!(distances.get(point), Some(&(steps as u64)), "{walk:?} to {goal} by {point}");
    }
    let is_step =
        |pair: &[Point]| pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) == 1;
    assert!(points.windows(2).all(is_step), "{walk:?} to {goal}");
}

/// Checks what a `reason` says lies between the start and an unreachable `goal`.
fn check_separation(walk: &Walk, goal: Point, reason: &ReachReason, region: &HashMap<Point, u64>) {
    if let ReachReason::NotFound { searched, nearest_refused, .. } = reason {
        let gap = |point: &Point| point.x.abs_diff(goal.x) + point.y.abs_diff(goal.y);
        assert!(!allows(&walk.rule, *nearest_refused) && *searched == region.len() as u64);
        assert_eq!(Some(gap(nearest_refused) + 1), region.keys().map(gap).min());
    }
    let ReachReason::Enclosed(enclosure) = reason else { return };
    let (left, right) = (small(&enclosure.columns.0), small(&enclosure.columns.1));
    let (top, bottom) = (small(&enclosure.rows.0), small(&enclosure.rows.1));
    let holds = |Point { x, y }| left < x && x < right && top < y && y < bottom;
    assert_eq!((holds(goal), holds(walk.start)), (enclosure.holds_goal, !enclosure.holds_goal));
    let uprights = (top + 1..bottom).take(300).flat_map(|y| [(left, y), (right, y)]);
    for (x, y) in uprights.chain((left + 1..right).take(300).flat_map(|x| [(x, top), (x, bottom)]))
    {
        let value = walk.rule.value_at(&x.into(), &y.into()).unwrap();
        assert!(matches!(value, RuleValue::DigitSums(a, b) if a + b >= enclosure.least_sum));
        assert!(!allows(&walk.rule, Point { x, y }), "{walk:?} at {x},{y}");
    }
}

#[test]
fn a_walk_visits_the_points_in_the_plain_order() {
    let mut random = Random::new(1);
    for round in 0..200 {
        let mut walk = random_walk(&mut random);
        if round % 4 == 0 {
            walk.rule = Rule::squiggle(1 + random.below(4), round).unwrap();
        }
        walk.steps = (round % 2 == 0).then(|| random.below(5_000));
        let mut points = vec![];
        let ending = walk.visit(&Silent, |point| {
            points.push(point);
            ControlFlow::<()>::Continue(())
        });
        let count = ending.unwrap().continue_value().unwrap();
        assert!(points == plain::points(&walk).unwrap(), "{walk:?}");
        assert_eq!(count, walk.count(&Silent).unwrap(), "{walk:?}");
        walk.steps = Some(points.len() as u64 + 1);
        assert_eq!(count.complete, plain::count(&walk).unwrap() == points.len() as u64, "{walk:?}");
    }
}

#[test]
fn counts_searches_and_paths_agree_with_the_plain_walk() {
    let mut random = Random::new(2);
    for _ in 0..150 {
        check_against_plain(&random_walk(&mut random), &mut Counter::new(), &mut random);
    }
}

#[test]
fn digit_sum_formulas_agree_with_the_plain_walk_from_any_start_in_any_base() {
    let mut random = Random::new(3);
    let mut counter = Counter::new();
    let (mut islands, mut enclosures, mut direct_ways) = (0, 0, 0);
    for _ in 0..600 {
        let (walk, n) = random_digit_walk(&mut random);
        for reason in check_against_plain(&walk, &mut counter, &mut random) {
            enclosures += u32::from(matches!(reason, ReachReason::Enclosed(_)));
            direct_ways += u32::from(matches!(reason, ReachReason::Direct { .. }));
        }
        let (_, CountReason::DigitSum(working)) = counter.count(&walk, &Silent).unwrap() else {
            continue;
        };
        let (x, y) = (small(&working.corner.0), small(&working.corner.1));
        let is_in_quadrant = |point: &&Point| (x != 0 || point.x >= 0) && (y != 0 || point.y >= 0);
        let points = plain::points(&walk).unwrap();
        let quadrant: Vec<_> = points.iter().filter(is_in_quadrant).collect();
        assert_eq!(working.quadrant, quadrant.len().into(), "{walk:?}");
        assert_eq!(working.half_axis, quadrant.iter().filter(|point| point.y == y).count().into());
        assert_eq!(working.caps()[0], n - working.corner_sum);
        islands += u32::from(working.corner_sum > 0);
    }
    assert!(islands.min(enclosures).min(direct_ways) > 40, "{islands} {enclosures} {direct_ways}");
}

#[test]
fn the_formula_agrees_with_the_flood_over_four_powers_of_ten() {
    for n in 0..=31 {
        let own = Rule::condition("digitsum(x) + digitsum(y) <= n", Some(n.into())).unwrap();
        let built_in = Rule::digit_sum(n).unwrap();
        let count = |rule| Walk::new(rule).count(&Silent).unwrap();
        assert_eq!(count(own), count(built_in), "{n}");
    }
}

#[test]
fn a_flood_that_returns_to_forgotten_tiles_counts_no_point_twice() {
    // Two rows of 300,000 points in the same tiles, joined only at their far end.
    let hairpin = "0 <= x < 300000 and (y == 0 or y == 2 or y == 1 and x == 299999)";
    let count = Walk::new(Rule::condition(hairpin, None).unwrap()).count(&Silent).unwrap();
    assert_eq!(count.points, 600_001.into());
}

#[test]
fn a_count_fails_where_the_walk_does_and_nowhere_else() {
    let mut random = Random::new(4);
    let mut failures = 0;
    for _ in 0..200 {
        let (a, b) = (around_zero(&mut random, 200), around_zero(&mut random, 200));
        let fault = match random.below(3) {
            0 => format!("0 / (x - {a})"),
            1 => format!("0 % (abs(x - {a}) + abs(y - {b}))"),
            _ => format!("0 * 2 ^ (x + y + {a})"),
        };
        let text = format!("abs(x) + abs(y) < 100 + {fault}");
        let mut walk = Walk::new(Rule::condition(&text, None).unwrap());
        walk.order = pick(&mut random, &[Order::Depth, Order::Breadth]);
        walk.steps = pick(&mut random, &[None, Some(1 << 30)]);
        let expected = plain::count(&walk).map(Integer::from).map_err(|error| error.to_string());
        let count =
            walk.count(&Silent).map(|count| count.points).map_err(|error| error.to_string());
        assert_eq!(count, expected, "{text}");
        failures += u32::from(expected.is_err());
    }
    assert!((50..150).contains(&failures), "{failures}");
}

#[test]
fn most_squiggles_are_long_because_a_refusal_is_not_final() {
    let is_long = |&seed: &u64| {
        plain::points(&Walk::new(Rule::squiggle(2, seed).unwrap())).unwrap().len() > 1_000
    };
    assert!((45..=75).contains(&(0..100).filter(is_long).count()));
}

/// A rule may hold a closure, and must not lose any of these traits to it.
const _: fn(Walk) -> Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe> = |walk| Box::new(walk);
