//! The words of `--explain` for one point: the rule's value there, and why it is reached or not.

use puzl::monkey_grid::{Clause, Enclosure, Path, ReachReason, RuleValue};
use puzl::util::number::as_big;
use puzl::{Error, Integer};

use super::question::{Question, point_in_words, points_in_words};
use puzl::explanation::{Explanation, brief, counted};

/// The most tests of a condition that are listed. The last ones are kept, since they decide.
const MAX_CLAUSES: usize = 6;

/// The most characters of a test that are quoted.
const MAX_CLAUSE_CHARACTERS: usize = 40;

pub fn reach(
    question: &Question<'_>,
    goal: &(Integer, Integer),
    reason: &ReachReason,
    path: Option<&Path>,
) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    rule_at(&mut text, question, goal, *reason != ReachReason::RefusedGoal)?;
    let start = question.start_in_words();
    match reason {
        ReachReason::RefusedStart => refused_start(&mut text, question)?,
        ReachReason::Direct { distance, via, .. } => {
            direct(&mut text, question, goal, via, distance)
        }
        ReachReason::SameRegion { corner, .. } => {
            let corner = point_in_words(corner);
            text.say(format_args!(
                "Both it and the start, {start}, have a way to {corner}: bring the digits down one \
                 by one, the lowest place first. So each has a way to the other."
            ));
            match path {
                Some(path) => text.say(format_args!(
                    "A breadth-first search finds a shortest one, of {}.",
                    counted(path.distance(), "step")
                )),
                None => text.say("No formula gives the shortest one; --path searches for it."),
            }
        }
        ReachReason::Enclosed(enclosure) => enclosed(&mut text, question, goal, enclosure),
        ReachReason::Found { distance, searched, .. } => text.say(format_args!(
            "A breadth-first search from {start} enters the nearest points first. It comes to this \
             one as number {searched}, {} from the start.",
            counted(distance, "step")
        )),
        ReachReason::NotFound { searched, nearest_refused: nearest, .. } => {
            text.say(format_args!(
                "But a search from {start} ends after {}, with refused points all around. The \
                 nearest of those is {nearest}.",
                points_in_words(searched)
            ));
            rule_at(&mut text, question, &(nearest.x.into(), nearest.y.into()), false)?;
        }
        _ => {}
    }
    Ok(text)
}

pub fn refused_start(text: &mut Explanation, question: &Question<'_>) -> Result<(), Error> {
    rule_at(text, question, &question.start(), false)?;
    text.say("That is the start, so the monkey reaches nothing.");
    Ok(())
}

/// Says that the rule allows or refuses `point`, and shows its arithmetic there.
pub fn rule_at(
    text: &mut Explanation,
    question: &Question<'_>,
    point @ (x, y): &(Integer, Integer),
    is_allowed: bool,
) -> Result<(), Error> {
    let (verb, relation) =
        if is_allowed { ("allows", "at most") } else { ("refuses", "more than") };
    let verdict = format!("The rule {verb} {}", point_in_words(point));
    let n = question.n_in_words();
    let grounds = match question.walk.rule.value_at(x, y)? {
        RuleValue::DigitSums(of_x, of_y) => format!(
            "its digits{} add up to {of_x} + {of_y} = {}, which is {relation} {n}",
            question.base_in_words(),
            of_x + of_y
        ),
        RuleValue::Squares(sum, bound) => {
            format!("x² + y² is {}, which is {relation} {n}² = {}", brief(sum), brief(bound))
        }
        RuleValue::Extent(extent) => {
            format!("the larger of |x| and |y| is {}, which is {relation} {n}", brief(extent))
        }
        RuleValue::NearAxis => "|x| or |y| is at most 2".to_owned(),
        RuleValue::Primes(true, _) => "|x| is prime".to_owned(),
        RuleValue::Primes(_, true) => "|y| is prime".to_owned(),
        RuleValue::Primes(..) => "neither |x| nor |y| is prime, and both are above 2".to_owned(),
        RuleValue::Gcd(1) => "x and y have no common factor".to_owned(),
        RuleValue::Gcd(gcd) => format!("x and y have the factor {gcd}, and both are beyond ±2"),
        RuleValue::Clauses(clauses) => {
            text.say(format_args!("{verdict}, where:"));
            list_clauses(text, &clauses);
            return Ok(());
        }
        _ if is_allowed => format!("a squiggle refuses only by chance, 1 attempt in {n}"),
        _ => "each attempt to enter it was unlucky".to_owned(),
    };
    text.say(format_args!("{verdict}: {grounds}."));
    Ok(())
}

fn list_clauses(text: &mut Explanation, clauses: &[Clause]) {
    let left_out = clauses.len().saturating_sub(MAX_CLAUSES);
    if left_out > 0 {
        text.row(format_args!("  after {} that did not decide,", counted(left_out, "test")));
    }
    for clause in &clauses[left_out..] {
        let mut quoted: String = clause.text.chars().take(MAX_CLAUSE_CHARACTERS).collect();
        if quoted.len() < clause.text.len() {
            quoted.push('…');
        }
        let quoted = quoted.replace(char::is_control, " ");
        let truth = clause.value != 0;
        match clause.sides {
            Some((left, right)) => {
                let (left, right) = (brief(left), brief(right));
                text.row(format_args!("  {quoted} is {truth}: it compares {left} with {right}"));
            }
            None => {
                text.row(format_args!("  {quoted} is {}, which is {truth}", brief(clause.value)))
            }
        }
    }
}

fn direct(
    text: &mut Explanation,
    question: &Question<'_>,
    goal: &(Integer, Integer),
    via: &(Integer, Integer),
    distance: &Integer,
) {
    let start = question.start();
    if start == *goal {
        return text.say("That is the start, so it takes no steps.");
    }
    let gap = |a: &Integer, b: &Integer| brief(as_big(a.max(b)) - as_big(a.min(b)));
    let by_way_of = if *via == start || via == goal {
        String::new()
    } else {
        format!(", by way of {},", point_in_words(via))
    };
    let method = match question.args.base() {
        Some(_) => {
            "Away from the axes it sets one digit of x and of y at a time, the highest place \
             first, and toward them it does the reverse. No point on the way is refused."
        }
        None => "It takes the steps toward the axes first, and so stays inside.",
    };
    text.say(format_args!(
        "The monkey gets there from {}{by_way_of} without turning back. {method}",
        point_in_words(&start)
    ));
    text.say(format_args!(
        "So it is {} + {} = {} away.",
        gap(&start.0, &goal.0),
        gap(&start.1, &goal.1),
        counted(distance, "step")
    ));
}

fn enclosed(
    text: &mut Explanation,
    question: &Question<'_>,
    goal: &(Integer, Integer),
    enclosure: &Enclosure,
) {
    let Enclosure { columns: (left, right), rows: (top, bottom), least_sum, .. } = enclosure;
    let start = format!("the start, {},", question.start_in_words());
    let goal = point_in_words(goal);
    let (inside, outside) = if enclosure.holds_goal { (goal, start) } else { (start, goal) };
    text.say(format_args!("But {inside} is inside this rectangle, and {outside} is outside:"));
    text.row(format_args!("  x from {} to {}", brief(left), brief(right)));
    text.row(format_args!("  y from {} to {}", brief(top), brief(bottom)));
    text.say(format_args!(
        "All along its sides the digits{} add up to at least {least_sum}, which is more than {}, \
         so there is no way across.",
        question.base_in_words(),
        question.n_in_words()
    ));
}
