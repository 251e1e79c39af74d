//! The working in words: for a count, the formula with this N's numbers, or the walk; and for one
//! point, the rule's arithmetic there, and why it is reached or not.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::condition::Clause;
use super::count::{CountReason, Method};
use super::digit_sum::{DigitSumRule, Region};
use super::path::{Path, Route};
use super::plane::{BigPoint, Point, Rectangle};
use super::predicate::Meter;
use super::primes::{AXIS_MARGIN, PrimeTest};
use super::reach::{Finding, ReachReason};
use super::rule::{Kind, Rule};
use super::walk::{Order, Walk};
use crate::error::Result;
use crate::explanation::{Explanation, brief, counted};
use crate::monitor::Silent;
use crate::util::number::Integer;

/// The most caps on a digit sum that are listed before the last one.
const MAX_CAPS: usize = 5;

/// A region of up to this many points is walked, in a few milliseconds, to count it row by row.
const MAX_POINTS_BY_ROW: u64 = 1_000_000;

/// The most lines in a count by rows. If there are more rows, several share a line.
const MAX_BANDS: usize = 10;

/// The most tests of a condition that are listed. The last ones are kept, since they decide.
const MAX_CLAUSES: usize = 6;

/// The most characters of a test that are quoted.
const MAX_CLAUSE_CHARACTERS: usize = 40;

impl Walk {
    /// Says in which order the walk visits its points.
    pub fn explain_order(&self) -> Explanation {
        let order = match self.order {
            Order::Breadth => "breadth-first: it tries all the neighbours of each point in turn",
            Order::Depth => {
                "depth-first: it goes on from each new point at once, and backs up when it cannot"
            }
        };
        let mut text = Explanation::default();
        text.say(format_args!(
            "The monkey walks from {}, {order}. It tries them as x−1, x+1, y−1, y+1, and enters \
             those that are new and allowed.",
            place(&self.exact_start())
        ));
        text
    }
}

impl CountReason {
    /// The working, in at most a screen of lines.
    ///
    /// ```
    /// use puzl::monkey_grid::{Counter, Rule, Walk};
    ///
    /// let (_, reason) = Counter::new().count(&Walk::new(Rule::digit_sum(19)?), &puzl::Silent)?;
    /// assert!(reason.explain()?.to_string().contains("4 × 25920 − 4 × 299 + 1"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn explain(&self) -> Result<Explanation> {
        let mut text = Explanation::default();
        let n = n_of(&self.walk.rule);
        let total = brief(&self.count.points);
        let points = counted(&self.count.points, "point");
        match &self.method {
            Method::RefusedStart => refused_start(&mut text, &self.walk)?,
            Method::DigitSum { region, offset_rule, quadrant } => {
                digit_sum_quadrant(&mut text, &n, region, *offset_rule, quadrant);
                mirror_images(&mut text, region, *offset_rule, quadrant, &total);
            }
            Method::Circle { quadrant } => {
                text.say(format_args!(
                    "Every point of the circle is reached. Column x has the points from y = 0 to \
                     √({n}² − x²), rounded down, and over 0 < x ≤ {n} those come to {quadrant}."
                ));
                text.say("Four quarter turns of that cover all but the origin:");
                text.row(format_args!("  4 × {quadrant} + 1 = {total}"));
            }
            Method::Square { side } => {
                text.say(format_args!("Every point of the square is reached. Its side is 2 × {n} + 1:"));
                text.row(format_args!("  {0} × {0} = {total}", number(side)));
            }
            Method::Flooded { extent: Rectangle { low, high } } => {
                text.say(format_args!(
                    "This rule has no formula, so the monkey spreads from {} to every allowed \
                     neighbour until none is left. It reaches {points}, with x from {} to {} and y \
                     from {} to {}.",
                    self.walk.start, low.x, high.x, low.y, high.y
                ));
                self.list_rows(&mut text)?;
            }
            Method::Walked => {
                text = self.walk.explain_order();
                let ending = if self.count.complete { "none is left" } else { "its steps are used up" };
                text.say(format_args!("After {points}, {ending}."));
                self.list_rows(&mut text)?;
            }
            Method::MoreThanSteps => text.say(format_args!(
                "The region has more than {points}, so the walk stops with that many, in either order."
            )),
        }
        Ok(text)
    }

    /// Lists the points of a small region by their rows.
    fn list_rows(&self, text: &mut Explanation) -> Result<()> {
        if self.count.points > MAX_POINTS_BY_ROW.into() {
            return Ok(());
        }
        let mut rows = BTreeMap::<i64, u64>::new();
        let _ = self.walk.visit(&Silent, |Point { y, .. }| {
            *rows.entry(y).or_default() += 1;
            ControlFlow::<()>::Continue(())
        })?;
        let rows = Vec::from_iter(rows);
        for band in rows.chunks(rows.len().div_ceil(MAX_BANDS).max(1)) {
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
}

impl ReachReason {
    /// The rule's arithmetic at the point, and why it is reached or not.
    /// [`Walk::explain_reach`] has an example.
    pub fn explain(&self) -> Result<Explanation> {
        let mut text = Explanation::default();
        let rule = &self.walk.rule;
        let start = place(&self.walk.exact_start());
        let steps = |path: &Path| counted(path.distance(), "step");
        rule_at(&mut text, rule, &self.goal)?;
        match &self.finding {
            Finding::RefusedGoal => {}
            Finding::RefusedStart => refused_start(&mut text, &self.walk)?,
            Finding::Direct(path) => direct_way(&mut text, path),
            Finding::SameRegion { corner, path, .. } => {
                text.say(format_args!(
                    "Both it and the start, {start}, have a way to {}: bring the digits down one by \
                     one, the lowest place first. So each has a way to the other.",
                    place(corner)
                ));
                match path.as_ref().map(steps) {
                    Some(steps) => text.say(format_args!(
                        "A breadth-first search finds a shortest one, of {steps}."
                    )),
                    None => text.say("No formula gives the shortest one; it takes a search."),
                }
            }
            Finding::Enclosed { rule: digit_rule, region, holds_goal } => {
                let (goal, start) = (place(&self.goal), format!("the start, {start},"));
                let (inside, outside) = if *holds_goal { (goal, start) } else { (start, goal) };
                text.say(format_args!(
                    "But {inside} is inside this rectangle, and {outside} is outside:"
                ));
                enclosure(&mut text, *digit_rule, region, &n_of(rule));
            }
            Finding::Found { path, searched } => text.say(format_args!(
                "A breadth-first search from {start} enters the nearest points first. It comes to \
                 this one as number {searched}, {} from the start.",
                steps(path)
            )),
            Finding::NotFound { searched, nearest_refused } => {
                text.say(format_args!(
                    "But a search from {start} ends after {}, with refused points all around. The \
                     nearest of those is {nearest_refused}.",
                    counted(searched, "point")
                ));
                if rule.is_random() {
                    text.say(format_args!(
                        "The rule refuses {nearest_refused}: each attempt to enter it was unlucky."
                    ));
                } else {
                    rule_at(&mut text, rule, &(*nearest_refused).into())?;
                }
            }
        }
        Ok(text)
    }
}

/// Says which points of its quadrant a digit-sum region has, and how many they are.
fn digit_sum_quadrant(
    text: &mut Explanation,
    n: &str,
    region: &Region,
    offset_rule: DigitSumRule,
    quadrant: &UBig,
) {
    let (base, top_digit) = (in_base(offset_rule), offset_rule.top_digit());
    let (x, y) = if region.corner_sum == 0 { ("x", "y") } else { ("u", "v") };
    if let sum @ 1.. = region.corner_sum {
        text.say(format_args!(
            "The start is cut off from the origin. Its region spreads away from the axes from the \
             corner {}, whose digits{base} add up to {sum}. That leaves {n} − {sum} = {} for the \
             digits of the offsets u and v from the corner.",
            place(&region.corner),
            offset_rule.n
        ));
    }
    let half_axis = Integer::from_big(offset_rule.half_axis());
    text.say(format_args!(
        "On the line {y} = 0 the first refused point is {x} = {}, whose digits{base} add up to {}. \
         So a half axis has {}.",
        brief(&half_axis),
        offset_rule.n + 1,
        counted(&half_axis, "point")
    ));
    text.say(format_args!(
        "To raise a digit, the monkey must pass a number with {top_digit} in every lower place. So \
         it reaches a point exactly when the digits of {x} and {y} add up to at most"
    ));
    let width = offset_rule.n.to_string().len();
    let caps = (0..).map(|dropped| offset_rule.cap(dropped)).take_while(|&cap| cap > 0).chain([0]);
    for (dropped, cap) in caps.enumerate() {
        match dropped {
            0 => text.row(format_args!("  {cap:>width$} in all")),
            1 => text.row(format_args!("  {cap:>width$} without the last digit of each")),
            _ if dropped < MAX_CAPS || cap == 0 => {
                text.row(format_args!("  {cap:>width$} without the last {dropped} digits of each"))
            }
            MAX_CAPS => text
                .row(format_args!("  {:>width$} and {top_digit} less for each further digit", "…")),
            _ => {}
        }
    }
    text.say(format_args!("The quadrant {x} ≥ 0, {y} ≥ 0 has {} of those.", number(quadrant)));
}

/// Says how a digit-sum region is made from its quadrant.
fn mirror_images(
    text: &mut Explanation,
    region: &Region,
    offset_rule: DigitSumRule,
    quadrant: &UBig,
    total: &str,
) {
    let (quadrant, half_axis) = (number(quadrant), number(&offset_rule.half_axis()));
    match region.mirrors() {
        0 => return text.say("The corner is on neither axis, so that is the whole region."),
        1 => {
            text.say("The corner is on an axis, so a mirror image shares one half axis with it:");
            text.row(format_args!("  2 × {quadrant} − {half_axis}"));
        }
        _ => {
            text.say("Its four mirror images share four half axes and the origin:");
            text.row(format_args!("  4 × {quadrant} − 4 × {half_axis} + 1"));
        }
    }
    text.row(format_args!("  = {total}"));
}

fn direct_way(text: &mut Explanation, path: &Path) {
    let Path { start, route: Route::Direct { via, goal, digit_rule } } = path else { return };
    if start == goal {
        return text.say("That is the start, so it takes no steps.");
    }
    let by_way_of = if via == start || via == goal {
        String::new()
    } else {
        format!(", by way of {},", place(via))
    };
    let method = match digit_rule {
        Some(_) => {
            "Away from the axes it sets one digit of x and of y at a time, the highest place \
             first, and toward them it does the reverse. No point on the way is refused."
        }
        None => "It takes the steps toward the axes first, and so stays inside.",
    };
    text.say(format_args!(
        "The monkey gets there from {}{by_way_of} without turning back. {method}",
        place(start)
    ));
    let BigPoint { x, y } = start.offset_to(goal);
    let (across, down) = (number(&x.unsigned_abs()), number(&y.unsigned_abs()));
    text.say(format_args!(
        "So it is {across} + {down} = {} away.",
        counted(path.distance(), "step")
    ));
}

/// Gives the refused lines that close the block around `region`.
fn enclosure(text: &mut Explanation, rule: DigitSumRule, region: &Region, n: &str) {
    let block_digits = region.block_digits.expect("only one region has no closed block");
    for (name, corner) in [("x", &region.corner.x), ("y", &region.corner.y)] {
        let (low, high) = rule.closing_lines(corner, block_digits);
        text.row(format_args!("  {name} from {} to {}", number(&low), number(&high)));
    }
    // On each line one coordinate ends in top digits, and its leading part is at most 1 less.
    let least_sum = region.corner_sum - 1 + rule.top_digit() * block_digits as u64;
    text.say(format_args!(
        "All along its sides the digits{} add up to at least {least_sum}, which is more than {n}, \
         so there is no way across.",
        in_base(rule)
    ));
}

fn refused_start(text: &mut Explanation, walk: &Walk) -> Result<()> {
    rule_at(text, &walk.rule, &walk.exact_start())?;
    text.say("That is the start, so the monkey reaches nothing.");
    Ok(())
}

/// Says that `rule` allows or refuses `point`, and shows its arithmetic there.
fn rule_at(text: &mut Explanation, rule: &Rule, point: &BigPoint) -> Result<()> {
    let (verb, relation) =
        if rule.allows(point)? { ("allows", "at most") } else { ("refuses", "more than") };
    let verdict = format!("The rule {verb} {}", place(point));
    let comparison = format!("which is {relation} {}", n_of(rule));
    let by_extent =
        || format!("the larger of |x| and |y| is {}, {comparison}", number(&point.extent()));
    let grounds = match &rule.0 {
        &Kind::DigitSum(rule, _) => {
            let (x, y) = (rule.digit_sum(&point.x), rule.digit_sum(&point.y));
            format!("its digits{} add up to {x} + {y} = {}, {comparison}", in_base(rule), x + y)
        }
        Kind::Circle(n) => {
            let sum = number(&(point.x.sqr() + point.y.sqr()));
            format!("x² + y² is {sum}, {comparison}² = {}", number(&n.sqr()))
        }
        Kind::Square(_) => by_extent(),
        Kind::Primes(_, Some(n)) if point.extent() > *n => by_extent(),
        Kind::Primes(test, _) => prime_grounds(*test, point.walkable()?),
        Kind::Squiggle { odds, .. } => {
            format!("a squiggle refuses only by chance, 1 attempt in {odds}")
        }
        Kind::Closure(_) => "its function says so".to_owned(),
        Kind::Condition(condition) => {
            text.say(format_args!("{verdict}, where:"));
            list_clauses(text, &condition.clauses_at(point.walkable()?)?);
            return Ok(());
        }
    };
    text.say(format_args!("{verdict}: {grounds}."));
    Ok(())
}

fn prime_grounds(test: PrimeTest, point: Point) -> String {
    let (x, y) = point.magnitudes();
    let meter = Meter::default();
    match (test, meter.gcd(x, y)) {
        _ if x.min(y) <= AXIS_MARGIN => "|x| or |y| is at most 2".into(),
        (PrimeTest::EitherPrime, _) if meter.is_prime(x) => "|x| is prime".into(),
        (PrimeTest::EitherPrime, _) if meter.is_prime(y) => "|y| is prime".into(),
        (PrimeTest::EitherPrime, _) => "neither |x| nor |y| is prime, and both are above 2".into(),
        (PrimeTest::Coprime, 1) => "x and y have no common factor".into(),
        (PrimeTest::Coprime, gcd) => {
            format!("x and y have the factor {gcd}, and both are beyond ±2")
        }
    }
}

fn list_clauses(text: &mut Explanation, clauses: &[Clause<'_>]) {
    let left_out = clauses.len().saturating_sub(MAX_CLAUSES);
    if left_out > 0 {
        text.row(format_args!("  after {} that did not decide,", counted(left_out, "test")));
    }
    for clause in &clauses[left_out..] {
        let mut quoted: String = clause.text.chars().take(MAX_CLAUSE_CHARACTERS).collect();
        if quoted.len() < clause.text.len() {
            quoted.push('…');
        }
        let truth = clause.value != 0;
        let outcome = match clause.sides {
            Some((left, right)) => {
                format!("{truth}: it compares {} with {}", brief(left), brief(right))
            }
            None => format!("{}, which is {truth}", brief(clause.value)),
        };
        text.row(format_args!("  {} is {outcome}", quoted.replace(char::is_control, " ")));
    }
}

/// The N that `rule` compares with, if it has one.
fn n_of(rule: &Rule) -> String {
    match &rule.0 {
        Kind::DigitSum(_, n) | Kind::Circle(n) | Kind::Square(n) | Kind::Primes(_, Some(n)) => {
            number(n)
        }
        _ => String::new(),
    }
}

/// " in base 2", or nothing for decimal digits.
fn in_base(rule: DigitSumRule) -> String {
    if rule.base == 10 { String::new() } else { format!(" in base {}", rule.base) }
}

/// `X,Y`, with long coordinates shortened.
fn place(point: &BigPoint) -> String {
    format!("{},{}", number(&point.x), number(&point.y))
}

/// A big number, shortened if it is long. `Integer` is the quicker at finding its digits.
fn number(value: &(impl Into<IBig> + Clone)) -> String {
    brief(Integer::from_big(value.clone()))
}
