//! Each way to count beside the plainer one that it replaces.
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

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::Silent;
use puzl::monkey_grid::{Count, Counter, Order, Rule, Walk};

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
        if x.abs().max(y.abs()) <= reach
            && !std::mem::replace(&mut is_seen[((y + reach) * side + x + reach) as usize], true)
            && allows(x.abs(), y.abs())
        {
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
        let mut built_in = Walk::new(Rule::digit_sum(25).unwrap());
        let mut own = condition(DIGIT_SUM, 25);
        (built_in.order, own.order) = (order, order);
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
fn many_limits(criterion: &mut Criterion) {
    let mut group = group(criterion, "limits-to-500");
    let walks: Vec<_> = (0..=500).map(|n| Walk::new(Rule::digit_sum(n).unwrap())).collect();
    let expected: Vec<_> = (0..=500).map(digit_sum_count).collect();
    case(&mut group, "one-table", &expected, || {
        let mut counter = Counter::new();
        walks.iter().map(|walk| last_digits(&counter.count(walk, &Silent).unwrap().0)).collect()
    });
}

criterion_group!(benches, walks, floods, counts, many_limits);
criterion_main!(benches);
