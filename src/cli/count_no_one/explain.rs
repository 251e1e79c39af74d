//! The words of `count-no-one --explain`. The numbers in them come from the library.

use puzl::count_no_one::{Breakdown, Digits, LazyInteger, NthExplanation, Sequence};
use puzl::{Error, Integer};

use puzl::explanation::{Explanation, brief};

/// The rows of digits that fit a screen, in all tables of one explanation together.
const MAX_DIGIT_ROWS: usize = 22;

/// A range may need a table for its negative part, its positive part, and what is left out.
const MAX_TABLES: usize = 3;

/// The most digits that may follow a place for its contribution to be worked out. Past it, the
/// contribution stays a power, which is shorter and can still be checked.
const MAX_WORKED_OUT_DIGITS: f64 = 23.0;

/// What the explanations of one run have in common.
pub struct Wording {
    /// The allowed digits, in rising order.
    allowed: String,
    base: u32,
    start: Integer,
}

impl Wording {
    pub fn new(digits: &Digits, start: Option<&Integer>) -> Self {
        let start = start.cloned().unwrap_or(1.into());
        Self { allowed: digits.allowed(), base: digits.base(), start }
    }

    /// Why the count up to `n` is what it is.
    pub fn count(&self, sequence: &Sequence, n: &LazyInteger) -> Result<Explanation, Error> {
        let reasons = sequence.explain_count(n)?;
        let mut text = self.introduction();
        let range = format!("{} to {}", brief(&self.start), brief(n));
        let parts = [&reasons.negative, &reasons.positive, &reasons.left_out];
        let parts: Vec<&Breakdown> = parts.into_iter().flatten().collect();
        if parts.is_empty() || self.allowed.is_empty() {
            let what =
                if reasons.counts_zero { "only 0, which is allowed" } else { "no allowed number" };
            text.say(format_args!("The range from {range} has {what}."));
            return Ok(text);
        }
        text.say(self.method());
        if reasons.negative.is_some() {
            text.say(
                "A minus sign is no digit, so negative numbers count as their mirror images do.",
            );
        }
        let max_rows = if parts.len() == 1 { MAX_DIGIT_ROWS } else { MAX_DIGIT_ROWS / MAX_TABLES };
        parts.iter().for_each(|part| self.count_table(part, max_rows, &mut text));
        if self.start != 1.into() {
            let term = |part: &Option<Breakdown>, what: &str| {
                part.as_ref().map(|part| format!("{} {what}", brief(part.count())))
            };
            let zero = reasons.counts_zero.then(|| "1 for zero".to_owned());
            let terms =
                [term(&reasons.negative, "negative"), zero, term(&reasons.positive, "positive")];
            let sum = terms.into_iter().flatten().collect::<Vec<_>>().join(" + ");
            let less =
                term(&reasons.left_out, "outside the range").map(|less| format!(" − {less}"));
            let count = brief(sequence.count_lazy(n)?);
            text.say(format_args!("From {range}: {sum}{} = {count}.", less.unwrap_or_default()));
        }
        Ok(text)
    }

    /// Why the `n`-th number is what it is.
    pub fn nth(&self, sequence: &Sequence, n: &LazyInteger) -> Result<Explanation, Error> {
        let mut text = self.introduction();
        let Some(reasons) = sequence.explain_nth(n)? else {
            text.say(match n.to_u64() {
                Some(0) => "Places are counted from 1, so there is no number at place 0.",
                _ => "No number above 0 can be written, so the numbers run out before that place.",
            });
            return Ok(text);
        };
        self.place_among_positives(&reasons, &brief(n), &mut text);
        let Some(breakdown) = &reasons.breakdown else { return Ok(text) };
        let place = brief(breakdown.count());
        if self.allowed.len() == 1 {
            text.say(format_args!(
                "There is one number of each length, so number {place} has that many digits."
            ));
        } else {
            self.ranks_table(breakdown, &mut text);
        }
        let sign = if reasons.is_negative { ", with a minus sign," } else { "" };
        let decimal = match self.base {
            10 if !reasons.is_negative => String::new(),
            10 => format!(", which{sign} is {}", brief(&reasons.number)),
            base => {
                format!(" in base {base}, which{sign} is {} in decimal", brief(&reasons.number))
            }
        };
        text.say(format_args!("The digits spell {}{decimal}.", brief(breakdown.digits())));
        Ok(text)
    }

    fn introduction(&self) -> Explanation {
        let base = if self.base == 10 { String::new() } else { format!(" of base {}", self.base) };
        let digits = self.allowed.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let mut text = Explanation::default();
        text.say(match self.allowed.len() {
            0 => format!("No digit{base} is allowed."),
            1 => format!("Only 1 digit{base} is allowed: {digits}."),
            count => format!("{count} digits{base} are allowed: {digits}."),
        });
        text
    }

    fn allows_zero(&self) -> bool {
        self.allowed.starts_with('0')
    }

    fn method(&self) -> String {
        let (which, padding) = match self.allows_zero() {
            true => ("A number below N", " Shorter numbers are written with zeros in front."),
            false => ("A smaller number of N's length", ""),
        };
        format!(
            "{which} starts as N does, then has a smaller digit, and then any allowed digits. So \
             each digit of N counts the allowed digits below it, times {} for each digit after \
             it.{padding}",
            self.allowed.len()
        )
    }

    /// Adds the table that counts from 1 to the number of `breakdown`.
    fn count_table(&self, breakdown: &Breakdown, max_rows: usize, text: &mut Explanation) {
        let (number, digits) = (brief(breakdown.number()), breakdown.digits());
        text.say(match self.base {
            10 => format!("From 1 to N = {number}:"),
            base => format!("From 1 to N = {number}, which is {} in base {base}:", brief(digits)),
        });
        let mut rows = vec![row("digit", "smaller allowed digits", "numbers")];
        rows.extend(digit_rows(breakdown, max_rows, |place, rank| {
            let smaller = if rank == 0 { "none".to_owned() } else { runs(&self.allowed[..rank]) };
            row(&digits[place..=place], smaller, self.contribution(breakdown, place))
        }));
        let counted = breakdown.ranks().len();
        let banned = &digits[counted - 1..counted];
        rows.push(match digits.len() - counted {
            _ if breakdown.is_allowed() => row("", "N itself", "1"),
            0 => row("", format!("N itself has the banned {banned}"), "0"),
            _ => row("rest", format!("none, after the banned {banned}"), "0"),
        });
        if self.allows_zero() {
            rows.push(row("", "all zeros, which is below 1", "−1"));
        } else if digits.len() > 1 {
            rows.push(row("", "shorter numbers", self.shorter_numbers(breakdown)));
        }
        rows.push(row("", "sum", brief(breakdown.count())));
        text.table(&rows, WORD_COLUMNS);
    }

    /// Says which of the positive numbers is wanted, if the start is not 1.
    fn place_among_positives(&self, reasons: &NthExplanation, n: &str, text: &mut Explanation) {
        let start = brief(&self.start);
        let negatives = brief(&reasons.negatives);
        let place = reasons.breakdown.as_ref().map(|breakdown| brief(breakdown.count()));
        let Some(place) = place else {
            return text.say(format_args!(
                "Allowed negative numbers from {start} on: {negatives}. The one after those is 0."
            ));
        };
        if reasons.is_negative {
            text.say(format_args!(
                "Allowed numbers from {start} to -1: {negatives}. They mirror the positive ones in \
                 reverse order, so we want positive number {negatives} + 1 − {n} = {place}."
            ));
        } else if self.start > 1.into() {
            let skipped = brief(&reasons.positives_skipped);
            text.say(format_args!(
                "Allowed positive numbers below {start}: {skipped}. So we want positive number \
                 {n} + {skipped} = {place}."
            ));
        } else if self.start < 1.into() {
            let (zero, less_one) =
                if reasons.counts_zero { (", and then 0", " − 1") } else { ("", "") };
            text.say(format_args!(
                "Allowed negative numbers from {start} on: {negatives}{zero}. So we want positive \
                 number {n} − {negatives}{less_one} = {place}."
            ));
        }
    }

    /// Adds the table that turns a place into digits.
    fn ranks_table(&self, breakdown: &Breakdown, text: &mut Explanation) {
        let (k, digits) = (self.allowed.len(), breakdown.digits());
        let place = brief(breakdown.count());
        text.say(format_args!(
            "Give them the ranks 0 to {}. Written as ranks, the allowed numbers{} count up in base {k}.",
            k - 1,
            if self.allows_zero() { "" } else { " of each length start from 0 and" },
        ));
        text.say(match self.allows_zero() {
            true => format!("So write {place} in base {k}, and take the digit of each rank:"),
            false => format!(
                "So take the shorter numbers and 1 more from {place}, write the rest in base {k}, \
                 and take the digit of each rank:"
            ),
        });
        let mut rows = vec![row("digit", "rank", "share of the place")];
        rows.extend(digit_rows(breakdown, MAX_DIGIT_ROWS, |place, rank| {
            row(&digits[place..=place], rank, self.contribution(breakdown, place))
        }));
        if !self.allows_zero() {
            rows.push(row("", "shorter numbers", self.shorter_numbers(breakdown)));
            rows.push(row("", "the number itself", "1"));
        }
        rows.push(row("", "sum", place));
        text.table(&rows, WORD_COLUMNS);
    }

    /// What the digit at `place` contributes, such as `2 × 9^3 = 1458`.
    fn contribution(&self, breakdown: &Breakdown, place: usize) -> String {
        let (rank, k) = (breakdown.ranks()[place], self.allowed.len());
        match breakdown.digits().len() - 1 - place {
            _ if rank == 0 => "0".to_owned(),
            0 => rank.to_string(),
            after if self.is_short_power(after) => {
                format!("{rank} × {k}^{after} = {}", breakdown.contribution(place))
            }
            after => format!("{rank} × {k}^{after}"),
        }
    }

    /// The count of numbers shorter than N where 0 is banned, such as `9 + 9^2 = 90`.
    fn shorter_numbers(&self, breakdown: &Breakdown) -> String {
        let k = self.allowed.len();
        let longest = breakdown.digits().len() - 1;
        let sum = match longest {
            0 | 1 => return breakdown.adjustment().to_string(),
            2 => format!("{k} + {k}^2"),
            _ => format!("{k} + … + {k}^{longest}"),
        };
        if self.is_short_power(longest) {
            format!("{sum} = {}", breakdown.adjustment())
        } else {
            sum
        }
    }

    fn is_short_power(&self, exponent: usize) -> bool {
        exponent as f64 * (self.allowed.len() as f64).log10() <= MAX_WORKED_OUT_DIGITS
    }
}

/// A row of a table: a digit, a remark, and an amount.
type Row = [String; 3];
const WORD_COLUMNS: usize = 2;

fn row(digit: &str, remark: impl ToString, amount: impl ToString) -> Row {
    [digit.to_owned(), remark.to_string(), amount.to_string()]
}

/// A row for each digit that counts, made from its place and rank. Of more than `max_rows` digits,
/// only the first and last few get one: a third of `max_rows` at each end.
fn digit_rows(
    breakdown: &Breakdown,
    max_rows: usize,
    make: impl Fn(usize, usize) -> Row,
) -> Vec<Row> {
    let ranks = breakdown.ranks();
    let make = |place: usize| make(place, ranks[place].into());
    if ranks.len() <= max_rows {
        return (0..ranks.len()).map(make).collect();
    }
    let each_end = max_rows / 3;
    let middle = row("…", format!("{} more digits, likewise", ranks.len() - 2 * each_end), "…");
    let last = (ranks.len() - each_end..ranks.len()).map(make);
    (0..each_end).map(make).chain([middle]).chain(last).collect()
}

/// Rising `digits` with long runs shortened: `0234567` becomes `0, 2 to 7`.
fn runs(digits: &str) -> String {
    let value = |digit: &char| digit.to_digit(36);
    let digits: Vec<char> = digits.chars().collect();
    let runs = digits.chunk_by(|a, b| value(a).map(|value| value + 1) == value(b));
    let words = runs.flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(char::to_string).collect(),
    });
    words.collect::<Vec<_>>().join(", ")
}
