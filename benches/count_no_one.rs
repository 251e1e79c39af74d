//! The pass over digits beside brute force, and beside the radix conversions that it cannot avoid.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/count_no_one.rs"]
mod plain;

use std::hint::black_box;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use dashu_int::UBig;
use puzl::count_no_one::{Digits, Sequence};
use puzl::{Integer, Numbers, Random, Silent};

fn no_one() -> Digits {
    Digits::without("1", 10).unwrap()
}

fn small(criterion: &mut Criterion) {
    let (mut group, sequence) = (group(criterion, "up-to-1e7"), Sequence::new(no_one()));
    case(&mut group, "digits", &Some(4_782_968), || sequence.count_u64(black_box(10_000_000)));
    case(&mut group, "plain", &4_782_968, || plain::filter(&no_one(), 1..=10_000_000).count());
}

/// The hardest N has no digit 1, so that every digit of it matters. `conversions` are the
/// big-integer library's own, on one core: the plain twin of ours.
fn long(criterion: &mut Criterion) {
    let (mut random, sequence) = (Random::new(1), Sequence::new(no_one()));
    for length in [100_000, 1_000_000] {
        let ranks: Vec<usize> = (0..length).map(|_| random.index(9)).collect();
        let [n, in_base_9] = [b"023456789", b"012345678"]
            .map(|symbols| ranks.iter().map(|&rank| char::from(symbols[rank])).collect::<String>());
        let conversions = || UBig::from_str_radix(&in_base_9, 9).unwrap().to_string();
        let (mut group, expected) = (group(criterion, &format!("{length}-digits")), conversions());
        case(&mut group, "count", &expected, || {
            sequence.count(&n.parse().unwrap()).unwrap().to_string()
        });
        case(&mut group, "conversions", &expected, conversions);
    }
}

/// Indentation keeps a line from the fast reader.
fn stream(criterion: &mut Criterion) {
    let (mut group, sequence) = (group(criterion, "million-lines"), Sequence::new(no_one()));
    let expected: u64 =
        plain::filter(&no_one(), 1..=1_000_000).map(|number| 1_000_001 - number as u64).sum();
    for (name, indent) in [("bare", ""), ("plain", " ")] {
        let text: String = (1..=1_000_000).map(|number| format!("{indent}{number}\n")).collect();
        case(&mut group, name, &expected, || {
            let mut sum = 0;
            let add = |n: &Integer| {
                sum += sequence.count_u64(n.to_u64().unwrap()).unwrap();
                Ok(())
            };
            Numbers::new(text.as_bytes(), &Silent).for_each(add).unwrap();
            sum
        });
    }
}

criterion_group!(benches, small, long, stream);
criterion_main!(benches);
