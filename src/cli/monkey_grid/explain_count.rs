//! The words of `--explain` for a count: the formula with this N's numbers, or the walk.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use puzl::monkey_grid::{Count, CountReason, DigitSumCount, Order, Point};
use puzl::{Error, Integer, Silent};

use super::explain_point;
use super::question::{Question, point_in_words, points_in_words};
use puzl::explanation::{Explanation, brief, counted};

/// The most caps on a digit sum that are listed before the last one.
const MAX_CAPS: usize = 5;

/// A region of up to this many points is walked, in a few milliseconds, to count it row by row.
const MAX_POINTS_BY_ROW: u64 = 1_000_000;

/// The most lines in a count by rows. If there are more rows, several share a line.
const MAX_BANDS: u64 = 10;

pub fn count(
    question: &Question<'_>,
    count: &Count,
    reason: &CountReason,
) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    let n = question.n_in_words();
    let total = brief(&count.points);
    match reason {
        CountReason::RefusedStart => explain_point::refused_start(&mut text, question)?,
        CountReason::DigitSum(working) => digit_sum(&mut text, question, working, &total),
        CountReason::Circle { quadrant, .. } => {
            let quadrant = brief(quadrant);
            text.say(format_args!(
                "Every point of the circle is reached. Column x has the points from y = 0 to \
                 √({n}² − x²), rounded down, and over 0 < x ≤ {n} those come to {quadrant}."
            ));
            text.say("Four quarter turns of that cover all but the origin:");
            text.row(format_args!("  4 × {quadrant} + 1 = {total}"));
        }
        CountReason::Square { side, .. } => {
            let side = brief(side);
            text.say(format_args!(
                "Every point of the square is reached. Its side is 2 × {n} + 1:"
            ));
            text.row(format_args!("  {side} × {side} = {total}"));
        }
        CountReason::Flooded { low, high, .. } => {
            text.say(format_args!(
                "This rule has no formula, so the monkey spreads from {} to every allowed \
                 neighbour until none is left. It reaches {}, with x from {} to {} and y from {} \
                 to {}.",
                question.start_in_words(),
                points_in_words(&count.points),
                low.x,
                high.x,
                low.y,
                high.y
            ));
            by_rows(&mut text, question, count)?;
        }
        CountReason::MoreThanSteps => text.say(format_args!(
            "The region has more than {}, so the walk stops with that many, in either order.",
            points_in_words(&count.points)
        )),
        _ => {
            text = visit_order(question);
            let ending = if count.complete { "none is left" } else { "its steps are used up" };
            text.say(format_args!("After {}, {ending}.", points_in_words(&count.points)));
            by_rows(&mut text, question, count)?;
        }
    }
    Ok(text)
}

/// Says in which order the walk visits its points.
pub fn visit_order(question: &Question<'_>) -> Explanation {
    let order = match question.walk.order {
        Order::Breadth => "breadth-first: it tries all the neighbours of each point in turn",
        _ => "depth-first: it goes on from each new point at once, and backs up when it cannot",
    };
    let mut text = Explanation::default();
    text.say(format_args!(
        "The monkey walks from {}, {order}. It tries them as x−1, x+1, y−1, y+1, and enters those \
         that are new and allowed.",
        question.start_in_words()
    ));
    text
}

fn digit_sum(
    text: &mut Explanation,
    question: &Question<'_>,
    working: &DigitSumCount,
    total: &str,
) {
    let caps = working.caps();
    let zero = Integer::default();
    let on_axes = (working.corner.0 == zero, working.corner.1 == zero);
    let base = question.base_in_words();
    let half_axis = brief(&working.half_axis);
    let quadrant = brief(&working.quadrant);
    let (x, y) = if on_axes == (true, true) {
        ("x", "y")
    } else {
        text.say(format_args!(
            "The start is cut off from the origin. Its region spreads away from the axes from the \
             corner {}, whose digits{base} add up to {}. That leaves {} − {1} = {} for the digits \
             of the offsets u and v from the corner.",
            point_in_words(&working.corner),
            working.corner_sum,
            question.n_in_words(),
            caps[0]
        ));
        ("u", "v")
    };
    text.say(format_args!(
        "On the line {y} = 0 the first refused point is {x} = {half_axis}, whose digits{base} add \
         up to {}. So a half axis has {}.",
        caps[0] + 1,
        points_in_words(&working.half_axis)
    ));
    list_caps(text, &caps, question.args.base().unwrap_or_default(), &format!("{x} and {y}"));
    text.say(format_args!("The quadrant {x} ≥ 0, {y} ≥ 0 has {quadrant} of those."));
    match on_axes {
        (true, true) => {
            text.say("Its four mirror images share four half axes and the origin:");
            text.row(format_args!("  4 × {quadrant} − 4 × {half_axis} + 1"));
            text.row(format_args!("  = {total}"));
        }
        (false, false) => text.say("The corner is on neither axis, so that is the whole region."),
        _ => {
            text.say("The corner is on an axis, so a mirror image shares one half axis with it:");
            text.row(format_args!("  2 × {quadrant} − {half_axis}"));
            text.row(format_args!("  = {total}"));
        }
    }
}

/// Lists what the digits of the two `coordinates` may add up to, as their last digits are dropped.
fn list_caps(text: &mut Explanation, caps: &[u64], base: u32, coordinates: &str) {
    text.say(format_args!(
        "To raise a digit, the monkey must pass a number with {} in every lower place. So it \
         reaches a point exactly when the digits of {coordinates} add up to at most",
        base - 1
    ));
    let width = caps[0].to_string().len();
    for (dropped, cap) in caps.iter().enumerate() {
        let which = match dropped {
            0 => "in all".to_owned(),
            1 => "without the last digit of each".to_owned(),
            _ => format!("without the last {dropped} digits of each"),
        };
        if dropped < MAX_CAPS || dropped + 1 == caps.len() {
            text.row(format_args!("  {cap:>width$} {which}"));
        } else if dropped == MAX_CAPS {
            text.row(format_args!(
                "  {:>width$} and {} less for each further digit",
                "…",
                base - 1
            ));
        }
    }
}

/// Lists the points of a small region by their rows.
fn by_rows(text: &mut Explanation, question: &Question<'_>, count: &Count) -> Result<(), Error> {
    if count.points > MAX_POINTS_BY_ROW.into() {
        return Ok(());
    }
    let mut rows = BTreeMap::<i64, u64>::new();
    let _ = question.walk.visit(&Silent, |Point { y, .. }| {
        *rows.entry(y).or_default() += 1;
        ControlFlow::<()>::Continue(())
    })?;
    let rows = Vec::from_iter(rows);
    let rows_per_band = (rows.len() as u64).div_ceil(MAX_BANDS).max(1);
    for band in rows.chunks(rows_per_band as usize) {
        let points = counted(band.iter().map(|(_, points)| points).sum::<u64>(), "point");
        match band {
            [(first, _), .., (last, _)] => {
                text.row(format_args!("  y = {first} to {last}: {points}"))
            }
            _ => text.row(format_args!("  y = {}: {points}", band[0].0)),
        }
    }
    Ok(())
}
