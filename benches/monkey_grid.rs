//! Each fast way to count beside the plainer one that it replaces, and a sweep of every question
//! under every rule. `benches/commands` times the same questions from the command line.
//!
//! No expected value comes from puzl: each is worked out here by a loop that shares no code with
//! it.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/monkey_grid.rs"]
mod plain;

use std::ops::ControlFlow;
use std::time::Duration;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::monkey_grid::{Count, Counter, Order, PictureOptions, Point, Rule, Walk};
use puzl::{Silent, Size};

/// Long counts are checked by their last 15 digits.
const MODULUS: u64 = 10u64.pow(15);

const DIGIT_SUM: &str = "digitsum(x) + digitsum(y) <= n";

fn condition(text: &str, n: u64) -> Walk {
    Walk::new(Rule::condition(text, Some(n.into())).unwrap())
}

fn walked(walk: &Walk) -> u64 {
    let ending = walk.visit(&Silent, |_| ControlFlow::<()>::Continue(())).unwrap();
    ending.continue_value().unwrap().points.to_u64().unwrap()
}

fn counted(walk: &Walk) -> u64 {
    last_digits(&walk.count(&Silent).unwrap())
}

fn last_digits(count: &Count) -> u64 {
    let digits = count.points.to_string();
    digits[digits.len().saturating_sub(MODULUS.ilog10() as usize)..].parse().unwrap()
}

/// The last digits of a quadrant, from the number of leading parts with each digit sum.
fn digit_sum_quadrant(n: usize) -> u64 {
    let mut by_sum = vec![1];
    for dropped in (0..=n / 9).rev() {
        by_sum.resize(if dropped == 0 { n + 1 } else { n + 2 - 9 * dropped }, 0);
        for _coordinate in 0..2 {
            let with_digit = |sum| by_sum[..=sum].iter().rev().take(10).sum::<u64>() % MODULUS;
            by_sum = (0..by_sum.len()).map(with_digit).collect();
        }
    }
    by_sum.iter().fold(0, |total, ways| (total + ways) % MODULUS)
}

/// The last digits of the whole digit-sum count.
fn digit_sum_count(n: usize) -> u64 {
    let quadrant = digit_sum_quadrant(n);
    let half_axis =
        (0..(n + 1) / 9).fold((n as u64 + 1) % 9, |value, _| (10 * value + 9) % MODULUS);
    (4 * (quadrant + MODULUS - half_axis) + 1) % MODULUS
}

/// The number of points in a circle, from the columns of one eighth of it.
fn circle_count(radius: u64) -> u64 {
    let diagonal = (radius * radius / 2).isqrt();
    let mut height = radius;
    let mut eighth = 0;
    for x in 1..=diagonal {
        while x * x + height * height > radius * radius {
            height -= 1;
        }
        eighth += height;
    }
    4 * (2 * eighth - diagonal * diagonal + radius) + 1
}

/// The number of points connected to the origin where `allows` holds, within the square `reach`.
fn flood_fill(reach: i64, allows: impl Fn(i64, i64) -> bool) -> u64 {
    let side = 2 * reach + 1;
    let mut is_seen = vec![false; (side * side) as usize];
    let mut stack = vec![(0i64, 0i64)];
    let mut count = 0;
    while let Some((x, y)) = stack.pop() {
        if x.abs().max(y.abs()) > reach {
            continue;
        }
        let index = ((y + reach) * side + x + reach) as usize;
        let was_seen = std::mem::replace(&mut is_seen[index], true);
        if !was_seen && allows(x.abs(), y.abs()) {
            count += 1;
            stack.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    count
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn is_prime(number: i64) -> bool {
    number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0)
}

/// The walk over tiles of bits beside one over a hash set, and a condition beside the built-in
/// rule.
fn walks(criterion: &mut Criterion) {
    let points = digit_sum_count(25);
    for (name, order) in [("depth", Order::Depth), ("breadth", Order::Breadth)] {
        let mut group = group(criterion, &format!("walk-25-{name}"));
        let built_in = Walk::new(Rule::digit_sum(25).unwrap()).with_order(order);
        let own = condition(DIGIT_SUM, 25).with_order(order);
        case(&mut group, "tiles", &points, || walked(&built_in));
        case(&mut group, "where", &points, || walked(&own));
        let rule = |point| Ok(plain::digit_sum(point, 10) <= 25);
        case(&mut group, "plain", &points, || plain::points(&built_in, rule).unwrap().len() as u64);
    }
}

/// Counting by tiles beside the walk, on dense regions and on thin ones.
fn floods(criterion: &mut Criterion) {
    const N: i64 = 1_000;
    let bound = Some(N.into());
    let ellipse = flood_fill(N, |x, y| x * x + 2 * y * y <= N * N);
    let either_prime = flood_fill(N, |x, y| x.min(y) <= 2 || is_prime(x) || is_prime(y));
    let coprime = flood_fill(N, |x, y| x.min(y) <= 2 || gcd(x, y) == 1);
    let rings = flood_fill(N, |x, y| x.max(y) % 2 == 0 || x == 0);
    let rings_text = "max(abs(x), abs(y)) <= n and (max(abs(x), abs(y)) % 2 == 0 or x == 0)";
    for (name, walk, points) in [
        ("digit-sum", condition(DIGIT_SUM, 27), digit_sum_count(27)),
        ("ellipse", condition("x * x + 2 * y * y <= n * n", N as u64), ellipse),
        ("either-prime", Walk::new(Rule::either_prime(bound.clone()).unwrap()), either_prime),
        ("coprime", Walk::new(Rule::coprime(bound).unwrap()), coprime),
        ("rings", condition(rings_text, N as u64), rings),
        ("diagonal", condition("0 <= x - y <= 1 and abs(x) <= n", 250_000), 2 * 500_001),
    ] {
        let mut group = group(criterion, &format!("flood-{name}"));
        case(&mut group, "tiles", &points, || counted(&walk));
        case(&mut group, "walk", &points, || walked(&walk));
    }
}

fn counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "count");
    for n in [25, 1_000, 5_000, 10_000] {
        let walk = Walk::new(Rule::digit_sum(n).unwrap());
        case(&mut group, &format!("digit-sum-{n}"), &digit_sum_count(n), || counted(&walk));
    }
    let circle = Walk::new(Rule::circle(1_000_000_000).unwrap());
    case(&mut group, "circle-1e9", &(circle_count(1_000_000_000) % MODULUS), || counted(&circle));
}

/// Every N up to 500 from one table.
fn many_counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "counts-to-500");
    let walks: Vec<_> = (0..=500).map(|n| Walk::new(Rule::digit_sum(n).unwrap())).collect();
    let expected: Vec<_> = (0..=500).map(digit_sum_count).collect();
    case(&mut group, "one-table", &expected, || {
        let mut counter = Counter::new();
        walks.iter().map(|walk| last_digits(&counter.count(walk, &Silent).unwrap().0)).collect()
    });
}

/// One rule of the sweep. Its region has this many `points`, and holds the x axis as far as `goal`.
struct Subject {
    name: &'static str,
    walk: Walk,
    points: u64,
    goal: i64,
}

/// Every rule that is not random, with regions that go about `n` points from the origin.
fn subjects(n: i64, digit_sum: u64) -> Vec<Subject> {
    let subject = |name, rule: Result<Rule, puzl::Error>, points| Subject {
        name,
        walk: Walk::new(rule.unwrap()),
        points,
        goal: n,
    };
    let in_diamond = move |x: i64, y: i64| x.abs() + y.abs() <= n;
    let diamond = flood_fill(n, in_diamond);
    let either_prime = flood_fill(n, |x, y| x.min(y) <= 2 || is_prime(x) || is_prime(y));
    let coprime = flood_fill(n, |x, y| x.min(y) <= 2 || gcd(x, y) == 1);
    let coprime_text = "max(abs(x), abs(y)) <= n and (min(abs(x), abs(y)) <= 2 or gcd(x, y) == 1)";
    vec![
        subject("digit-sum", Rule::digit_sum(digit_sum), digit_sum_count(digit_sum as usize)),
        subject("circle", Rule::circle(n), circle_count(n as u64)),
        subject("square", Rule::square(n), (2 * n as u64 + 1).pow(2)),
        subject("either-prime", Rule::either_prime(Some(n.into())), either_prime),
        subject("coprime", Rule::coprime(Some(n.into())), coprime),
        subject("where", Rule::condition("abs(x) + abs(y) <= n", Some(n.into())), diamond),
        subject("where-gcd", Rule::condition(coprime_text, Some(n.into())), coprime),
        subject("closure", Ok(Rule::from_fn(move |Point { x, y }| in_diamond(x, y))), diamond),
    ]
}

/// Every question under every rule, on a small region and on a large one. Within a group, compare
/// the counts and `reach` with `count`, and whatever needs each point with `depth-first`.
fn sweep(criterion: &mut Criterion) {
    for (size, n, digit_sum) in [("small", 12, 9), ("large", 298, 19)] {
        for Subject { name, walk, points, goal } in subjects(n, digit_sum) {
            let mut group = group(criterion, &format!("sweep-{size}-{name}"));
            group.warm_up_time(Duration::from_millis(20));
            group.measurement_time(Duration::from_millis(150));
            let half = walk.clone().with_steps(points / 2);
            let breadth_first = walk.clone().with_order(Order::Breadth);
            let picture = || walk.picture(PictureOptions::default()).unwrap();
            case(&mut group, "count", &points, || counted(&walk));
            case(&mut group, "count-with-steps", &(points / 2), || counted(&half));
            case(&mut group, "explain", &true, || {
                walk.explain_count().unwrap().to_string().contains(&points.to_string())
            });
            case(&mut group, "reach", &true, || walk.reaches((goal, 0)).unwrap());
            case(&mut group, "depth-first", &points, || walked(&walk));
            case(&mut group, "breadth-first", &points, || walked(&breadth_first));
            case(&mut group, "path", &(goal as usize + 1), || {
                walk.path_to((goal, 0)).unwrap().unwrap().points().count()
            });
            case(&mut group, "thumbnail", &points, || {
                let rows = picture().thumbnail(Size { width: 80, height: 44 }, &Silent).unwrap();
                rows.iter().flatten().map(|patch| patch.reached).sum()
            });
            case(&mut group, "png", &true, || picture().to_png().unwrap().starts_with(b"\x89PNG"));
            case(&mut group, "gif", &true, || picture().to_gif().unwrap().starts_with(b"GIF"));
        }
    }
}

/// A squiggle beside a walk of as many steps under a fixed rule.
fn squiggles(criterion: &mut Criterion) {
    const STEPS: u64 = 1_000_000;
    let mut group = group(criterion, "squiggle");
    // At these odds, the chance that the squiggle ends sooner is negligible.
    let squiggle = Walk::new(Rule::squiggle(100, 1).unwrap()).with_steps(STEPS);
    let square = Walk::new(Rule::square(STEPS).unwrap()).with_steps(STEPS);
    case(&mut group, "squiggle", &STEPS, || walked(&squiggle));
    case(&mut group, "square", &STEPS, || walked(&square));
}

/// A walled-in point as the goal, beside the same point as the start.
fn walled_in_points(criterion: &mut Criterion) {
    let mut group = group(criterion, "walled-in");
    // Each of its four neighbours has a common factor: 5, 11, 3 and 7.
    let walled_in = Point::new(21, 55);
    let from_origin = Walk::new(Rule::coprime(Some(1_000_000.into())).unwrap());
    let from_inside = from_origin.clone().with_start(walled_in);
    case(&mut group, "goal", &false, || from_origin.reaches(walled_in).unwrap());
    case(&mut group, "start", &false, || from_inside.reaches(Point::ORIGIN).unwrap());
}

criterion_group!(benches, walks, floods, counts, many_counts, sweep, squiggles, walled_in_points);
criterion_main!(benches);
