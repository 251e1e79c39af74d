//! The walk on tiles beside a hash set's, a rule of one's own beside the built-in one, and counts.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::Silent;
use puzl::monkey_grid::{Order, Rule, Walk, plain};

fn walks(criterion: &mut Criterion) {
    const POINTS: u64 = 1_033_841;
    for (name, order) in [("depth", Order::Depth), ("breadth", Order::Breadth)] {
        let mut group = group(criterion, &format!("walk-25-{name}"));
        let mut built_in = Walk::new(Rule::digit_sum(25).unwrap());
        let mut own =
            Walk::new(Rule::condition("digitsum(x) + digitsum(y) <= n", Some(25.into())).unwrap());
        (built_in.order, own.order) = (order, order);
        case(&mut group, "tiles", &POINTS, || built_in.visit(&mut (), &Silent).unwrap().points);
        case(&mut group, "where", &POINTS, || own.visit(&mut (), &Silent).unwrap().points);
        case(&mut group, "plain", &POINTS, || plain::count(&built_in).unwrap());
    }
}

fn counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "count");
    let cases = [
        ("digit-sum-25", Rule::digit_sum(25), "1033841"),
        ("digit-sum-1000", Rule::digit_sum(1_000), "43577170509234892481"),
        ("digit-sum-5000", Rule::digit_sum(5_000), "28820362721475546429"),
        ("digit-sum-10000", Rule::digit_sum(10_000), "82690175838071928993"),
        ("circle-1e9", Rule::circle(1_000_000_000), "3141592653589764829"),
    ];
    for (name, rule, last_digits) in cases {
        let walk = Walk::new(rule.unwrap());
        case(&mut group, name, &true, || {
            walk.count(&Silent).unwrap().points.to_string().ends_with(last_digits)
        });
    }
}

criterion_group!(benches, walks, counts);
criterion_main!(benches);
