//! The working in words: for a count, the formula with this N's numbers, or the walk; and for one
//! point, the rule's arithmetic there, and why it is reached or not.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;

use super::condition::Clause;
use super::count::{CountReason, Method};
use super::digit_sum::{DigitSumRule, Region};
use super::meter::Meter;
use super::path::{Path, Route};
use super::plane::{BigPoint, Point, Rectangle, brief_big};
use super::primes::{AXIS_MARGIN, PrimeTest};
use super::reach::{Finding, ReachReason};
use super::rule::{Kind, Rule};
use super::walk::{Order, Walk};
use crate::error::Result;
use crate::explanation::{Explanation, brief, counted};
use crate::monitor::Silent;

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
            Order::Depth => "depth-first: it goes on from each new point, and backs up if stuck",
        };
        let mut text = Explanation::default();
        text.say(format!(
            "The monkey walks from {}, {order}. It tries them as x−1, x+1, y−1, y+1, and enters \
             those that are new and allowed.",
            self.exact_start()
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
            Method::DigitSum(region, quadrant) => {
                digit_sum_quadrant(&mut text, &n, region, quadrant);
                mirror_images(&mut text, region, quadrant, &total);
            }
            Method::Circle(quadrant) => {
                text.say(format!(
                    "Every point of the circle is reached. Column x has the points from y = 0 to \
                     √({n}² − x²), rounded down, and over 0 < x ≤ {n} those come to {quadrant}."
                ));
                text.say("Four quarter turns of that cover all but the origin:");
                text.row(format!("  4 × {quadrant} + 1 = {total}"));
            }
            Method::Square(side) => {
                text.say(format!("Every point of the square is reached. Its side is 2 × {n} + 1:"));
                text.row(format!("  {0} × {0} = {total}", brief_big(side)));
            }
            Method::Flooded(Rectangle { low, high }) => {
                text.say(format!(
                    "This rule has no formula, so the monkey spreads from {} to every allowed \
                     neighbour until none is left. It reaches {points}, with x from {} to {} and y \
                     from {} to {}.",
                    self.walk.start, low.x, high.x, low.y, high.y
                ));
                self.list_rows(&mut text)?;
            }
            Method::Walked => {
                text = self.walk.explain_order();
                let end =
                    if self.count.complete { "none is left" } else { "its steps are used up" };
                text.say(format!("After {points}, {end}."));
                self.list_rows(&mut text)?;
            }
            Method::MoreThanSteps => text.say(format!(
                "The region has more than {points}, so the walk stops there, in either order."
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
            let last = if let [_, .., (y, _)] = band { format!(" to {y}") } else { String::new() };
            text.row(format!("  y = {}{last}: {points}", band[0].0));
        }
        Ok(())
    }
}

impl ReachReason {
    /// The rule's arithmetic at the point, and why it is reached or not.
    /// [`Walk::explain_reach`] has an example.
    pub fn explain(&self) -> Result<Explanation> {
        let mut text = Explanation::default();
        let walk = &self.walk;
        let (start, goal) = (walk.exact_start(), &self.goal.to_string());
        let n = n_of(&walk.rule);
        let the_start = format!("the start, {start},");
        let steps = self.distance().map(|distance| counted(distance, "step"));
        rule_at(&mut text, &walk.rule, &self.goal)?;
        match (&self.finding, &self.path) {
            (Finding::RefusedStart, _) => refused_start(&mut text, walk)?,
            (Finding::Direct, Some(path)) => direct_way(&mut text, path),
            (Finding::SameRegion(Region { corner, .. }), _) => {
                text.say(format!(
                    "Both it and {the_start} have a way to {corner}: bring the digits down one by \
                     one, the lowest place first. So each has a way to the other."
                ));
                text.say(match steps {
                    Some(steps) => format!("A search finds a shortest one, of {steps}."),
                    None => "No formula gives the shortest one; it takes a search.".into(),
                });
            }
            (Finding::GoalEnclosed(block), _) => enclosure(&mut text, block, &n, goal, &the_start),
            (Finding::StartEnclosed(block), _) => enclosure(&mut text, block, &n, &the_start, goal),
            (Finding::Found(searched), _) => text.say(format!(
                "A breadth-first search from {start} enters the nearest points first. It comes to \
                 this one as number {searched}, {} from the start.",
                steps.unwrap_or_default()
            )),
            (&Finding::NotFound(searched, nearest), _) => {
                text.say(format!(
                    "But a search from {start} ends after {}, with refused points all around. The \
                     nearest of those is {nearest}.",
                    counted(searched, "point")
                ));
                if walk.rule.is_random() {
                    text.say("Each attempt to enter it was unlucky.");
                } else {
                    rule_at(&mut text, &walk.rule, &nearest.into())?;
                }
            }
            _ => {}
        }
        Ok(text)
    }
}

/// Says which points of its quadrant a digit-sum region has.
fn digit_sum_quadrant(text: &mut Explanation, n: &str, region: &Region, quadrant: &UBig) {
    let Region { corner, corner_sum, offset_rule: rule, .. } = region;
    let base = in_base(*rule);
    let (x, y) = if *corner_sum == 0 { ("x", "y") } else { ("u", "v") };
    if *corner_sum > 0 {
        text.say(format!(
            "The start is cut off from the origin. Its region spreads away from the axes from the \
             corner {corner}, whose digits{base} add up to {corner_sum}. That leaves {n} − \
             {corner_sum} = {} for the digits of the offsets u and v from the corner.",
            rule.n
        ));
    }
    let half_axis = brief_big(&rule.half_axis());
    text.say(format!(
        "On the line {y} = 0 the first refused point is {x} = {half_axis}, whose digits{base} add \
         up to {}. So a half axis has {}.",
        rule.n + 1,
        counted(rule.half_axis(), "point")
    ));
    let top = rule.top_digit();
    text.say(format!(
        "To raise a digit, the monkey must pass a number with {top} in every lower place. So it \
         reaches a point exactly when the digits of {x} and {y} add up to at most"
    ));
    let width = rule.n.to_string().len();
    let caps = (0..).map(|dropped| rule.cap(dropped)).take_while(|&cap| cap > 0).chain([0]);
    for (dropped, cap) in caps.enumerate() {
        text.row(match (dropped, cap) {
            (0, _) => format!("  {cap:>width$} in all"),
            (1, _) => format!("  {cap:>width$} without the last digit of each"),
            (MAX_CAPS, 1..) => format!("  {:>width$} and {top} less for each further digit", "…"),
            (MAX_CAPS.., 1..) => continue,
            _ => format!("  {cap:>width$} without the last {dropped} digits of each"),
        });
    }
    text.say(format!("The quadrant {x} ≥ 0, {y} ≥ 0 has {} of those.", brief_big(quadrant)));
}

/// Says how a digit-sum region is made from its quadrant.
fn mirror_images(text: &mut Explanation, region: &Region, quadrant: &UBig, total: &str) {
    let (quadrant, half_axis) = (brief_big(quadrant), brief_big(&region.offset_rule.half_axis()));

    match region.mirrors {
        0 => return text.say("The corner is on neither axis, so that is the whole region."),
        1 => {
            text.say("The corner is on an axis, so a mirror image shares one half axis with it:");
            text.row(format!("  2 × {quadrant} − {half_axis}"));
        }
        _ => {
            text.say("Its four mirror images share four half axes and the origin:");
            text.row(format!("  4 × {quadrant} − 4 × {half_axis} + 1"));
        }
    }
    text.row(format!("  = {total}"));
}

fn direct_way(text: &mut Explanation, path: &Path) {
    let Path { start, route: Route::Direct { via, goal, rule } } = path else { return };
    if start == goal {
        return text.say("That is the start, so it takes no steps.");
    }
    let via = if via == start || via == goal { "".into() } else { format!(", by way of {via},") };
    let method = if rule.is_some() {
        "Away from the axes it sets one digit of x and of y at a time, the highest place first, \
         and toward them it does the reverse. No point on the way is refused."
    } else {
        "It takes the steps toward the axes first, and so stays inside."
    };
    text.say(format!("The monkey gets there from {start}{via} without turning back. {method}"));
    let BigPoint { x, y } = start.offset_to(goal);
    let [across, down] = [x, y].map(|offset| brief_big(&offset.unsigned_abs()));
    text.say(format!("So it is {across} + {down} = {} away.", counted(path.distance(), "step")));
}

/// Gives the refused lines that close the block around `region`.
fn enclosure(text: &mut Explanation, region: &Region, n: &str, inside: &str, outside: &str) {
    text.say(format!("But {inside} is inside this rectangle, and {outside} is outside:"));
    let rule = region.offset_rule;
    let block_digits = region.block_digits.expect("only one region has no closed block");
    for (name, corner) in [("x", &region.corner.x), ("y", &region.corner.y)] {
        let (low, high) = rule.closing_lines(corner, block_digits);
        text.row(format!("  {name} from {} to {}", brief_big(&low), brief_big(&high)));
    }
    // On each line one coordinate ends in top digits, and its leading part is at most 1 less.
    let least_sum = region.corner_sum - 1 + rule.top_digit() * block_digits as u64;
    text.say(format!(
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
    let is_allowed = rule.allows(point)?;
    let verdict = format!("The rule {} {point}", if is_allowed { "allows" } else { "refuses" });
    let relation = if is_allowed { "at most" } else { "more than" };
    let comparison = format!("which is {relation} {}", n_of(rule));
    let by_extent = format!("the larger of |x| and |y| is {}", brief_big(&point.extent()));
    let grounds = match &rule.0 {
        &Kind::DigitSum(rule, _) => {
            let (x, y) = (rule.digit_sum(&point.x), rule.digit_sum(&point.y));
            format!("its digits{} add up to {x} + {y} = {}, {comparison}", in_base(rule), x + y)
        }
        Kind::Circle(n) => {
            let sum = brief_big(&(point.x.sqr() + point.y.sqr()));
            format!("x² + y² is {sum}, {comparison}² = {}", brief_big(&n.sqr()))
        }
        Kind::Square(_) => format!("{by_extent}, {comparison}"),
        Kind::Primes(_, Some(n)) if point.extent() > *n => format!("{by_extent}, {comparison}"),
        Kind::Primes(test, _) => prime_grounds(*test, point.walkable()?),
        Kind::Squiggle { odds, .. } => format!("it refuses only by chance, 1 attempt in {odds}"),
        Kind::Closure(_) => "its function says so".to_owned(),
        Kind::Condition(condition) => {
            text.say(format!("{verdict}, where:"));
            list_clauses(text, &condition.clauses_at(point.walkable()?)?);
            return Ok(());
        }
    };
    text.say(format!("{verdict}: {grounds}."));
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
        (_, gcd) => format!("x and y have the factor {gcd}, and both are beyond ±2"),
    }
}

fn list_clauses(text: &mut Explanation, clauses: &[Clause<'_>]) {
    let left_out = clauses.len().saturating_sub(MAX_CLAUSES);
    if left_out > 0 {
        text.row(format!("  after {} that did not decide,", counted(left_out, "test")));
    }
    for clause in &clauses[left_out..] {
        let mut quoted: String = clause.text.chars().take(MAX_CLAUSE_CHARACTERS).collect();
        if quoted.len() < clause.text.len() {
            quoted.push('…');
        }
        let truth = clause.value != 0;
        let outcome = match clause.sides {
            Some((a, b)) => format!("{truth}: it compares {} with {}", brief(a), brief(b)),
            None => format!("{}, which is {truth}", brief(clause.value)),
        };
        text.row(format!("  {} is {outcome}", quoted.replace(char::is_control, " ")));
    }
}

/// The N that `rule` compares with, if it has one.
fn n_of(rule: &Rule) -> String {
    match &rule.0 {
        Kind::DigitSum(_, n) | Kind::Circle(n) | Kind::Square(n) => brief_big(n),
        Kind::Primes(_, Some(n)) => brief_big(n),
        _ => String::new(),
    }
}

/// " in base 2", or nothing for decimal digits.
fn in_base(rule: DigitSumRule) -> String {
    if rule.base == 10 { String::new() } else { format!(" in base {}", rule.base) }
}
