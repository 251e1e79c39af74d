//! The meaning of conditions, and the quick evaluators against the exact one.

use dashu_int::IBig;

use super::by_tile::ByTile;
use super::compiled::Compiled;
use super::exact;
use super::interval::Interval;
use super::tree::Node;
use crate::monkey_grid::arithmetic::Meter;
use crate::monkey_grid::point::{Point, Rectangle};
use crate::util::expr;
use crate::util::random::Random;
use crate::util::text::Fault;

fn parse(text: &str) -> Result<Node, Fault> {
    Node::resolve(&expr::parse(text)?, Some(&IBig::from(5)))
}

fn exactly(root: &Node, point: Point) -> Result<i128, Fault> {
    exact::evaluate(root, point, &Meter::default())
}

fn value(text: &str) -> Result<i128, String> {
    parse(text).and_then(|root| exactly(&root, Point { x: -7, y: 0 })).map_err(|fault| fault.cause)
}

#[test]
fn arithmetic_is_exact_and_rounds_down() {
    for (text, expected) in [
        ("x / 2", -4),
        ("x % 3", 2),
        ("7 / -2 * 10 + 7 % -2", -41),
        ("-2^2 + 0^0 + (-1)^(10^30 + 1)", -4),
        ("10^30 / 10^29 + n", 15),
        ("max(x, y, n) + min(x, y) + gcd(x, 21, 14) + abs(x)", 12),
        ("digitsum(-199) + prime(x) + prime(1)", 20),
        ("digitsum(x, 2) + 10 * digitsum(255, 16) + 1000 * digitsum(24, n)", 8303),
        ("y != 0 and 1 / y or not (y == 0 or 1 / y)", 0),
    ] {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn faults_are_named() {
    for (text, words) in [
        ("1 % y", "division by zero"),
        ("x ^ 99", "overflow"),
        ("1e99", "overflow"),
        ("2 ^ x", "negative"),
        ("z", "expected `x`"),
        ("abs(x, y)", "expected 1"),
        ("gcd(x)", "expected 2"),
        ("digitsum(x, 2, 3)", "expected 1 or 2"),
        ("digitsum(x, 1)", "base outside"),
        ("digitsum(x, 37)", "base outside"),
        ("sqrt(x)", "expected one of"),
    ] {
        assert!(value(text).unwrap_err().contains(words), "{text}");
    }
}

#[test]
fn costly_functions_are_charged_by_their_arguments() {
    let work = |text: &str| {
        let meter = Meter::default();
        Compiled::new(&parse(text).unwrap()).evaluate(Point::default(), &meter).unwrap();
        meter.total()
    };
    for (cheap, costly) in [
        ("prime(x + 2^61)", "prime(x + 2^61 - 1)"),
        ("gcd(x + 12, 18)", "gcd(x + 3^39, 5^27)"),
        ("gcd(x + 12, 18)", "gcd(x + 3^79, 5^54)"),
        ("digitsum(x + 5, 2)", "digitsum(x + 2^62, 2)"),
        ("digitsum(x + 5)", "digitsum(x + 10^37)"),
    ] {
        assert!(work(cheap) < 10 && work(costly) > 50, "{cheap}, {costly}");
    }
}

fn random_text(random: &mut Random, depth: u32) -> String {
    const LEAVES: [&str; 14] =
        ["x", "y", "x", "y", "x", "y", "0", "1", "2", "3", "7", "32767", "(2^31)", "(2^63 - 1)"];
    const UNARY: [&str; 5] = ["-", "not", "abs", "prime", "digitsum"];
    const CALLS: [&str; 4] = ["min", "max", "gcd", "digitsum"];
    const INFIX: [&str; 14] =
        ["+", "-", "*", "/", "%", "^", "<", "<=", "==", "!=", ">=", ">", "and", "or"];
    if depth == 0 {
        return LEAVES[random.index(LEAVES.len())].to_owned();
    }
    let right_depth = random.below(depth.into()) as u32;
    let (a, b) = (random_text(random, depth - 1), random_text(random, right_depth));
    match random.below(8) {
        0 => format!("({}({a}))", UNARY[random.index(UNARY.len())]),
        1 => format!("{}({a}, {b})", CALLS[random.index(CALLS.len())]),
        2 | 3 => format!("({b} {} {a})", INFIX[random.index(INFIX.len())]),
        _ => format!("({a} {} {b})", INFIX[random.index(INFIX.len())]),
    }
}

/// A point whose coordinates have at most 62, 32, 16, 8 or 3 bits.
fn random_point(random: &mut Random) -> Point {
    let mut coordinate = || random.bits() as i64 >> [2, 32, 48, 56, 56, 61][random.index(6)];
    Point { x: coordinate(), y: coordinate() }
}

#[test]
fn closures_agree_with_the_exact_evaluator() {
    let mut random = Random::new(1);
    for _ in 0..5_000 {
        let text = random_text(&mut random, 3);
        let root = parse(&text).unwrap();
        let compiled = Compiled::new(&root);
        for _ in 0..8 {
            let point = random_point(&mut random);
            let value = compiled.evaluate(point, &Meter::default());
            assert_eq!(value, exactly(&root, point), "{text} at {point}");
        }
    }
}

#[test]
fn bounds_and_tiles_agree_with_the_exact_evaluator_or_give_up() {
    let mut random = Random::new(2);
    let mut mixed_tiles = 0;
    for _ in 0..20_000 {
        let text = random_text(&mut random, 4);
        let root = parse(&text).unwrap();
        let corner = random_point(&mut random);
        let bounds = Interval::of(&root, Rectangle { low: corner, high: corner.shifted(63, 63) });
        let bits = ByTile::new(&root).evaluate(corner, &Meter::default());
        for _ in 0..16 {
            let mut offset = || [0, 63, random.index(64), random.index(64)][random.index(4)];
            let (column, row) = (offset(), offset());
            let point = corner.shifted(column as i64, row as i64);
            let value = exactly(&root, point).ok();
            if let Some(Interval { low, high }) = bounds {
                assert!(value.is_some_and(|v| low <= v && v <= high), "{text} at {point}");
            }
            if let Some(bits) = bits {
                let is_set = bits[row] >> column & 1 == 1;
                assert_eq!(Some(is_set), value.map(|value| value != 0), "{text} at {point}");
            }
        }
        mixed_tiles += u32::from(bits.is_some_and(|bits| bits != [0; 64] && bits != [!0; 64]));
    }
    assert!(mixed_tiles > 1_000, "too few tiles were worked out: {mixed_tiles}");
}
