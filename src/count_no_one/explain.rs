//! The working of a count or of an N-th number: what each digit contributes, as a table that adds up.

use dashu_int::ops::Abs;
use dashu_int::{IBig, UBig};

use super::digits::Digits;
use super::sequence::Sequence;
use crate::error::Result;
use crate::explanation::{Explanation, brief};
use crate::util::number::Integer;

/// The rows of digits that fit a screen, in all tables of one explanation together.
const MAX_DIGIT_ROWS: usize = 22;

/// A range may need a table for its negative part, its positive part, and what is left out.
const MAX_TABLES: usize = 3;

/// The most digits that may follow a place for its contribution to be worked out. Past it, the
/// contribution stays a power, which is shorter and can still be checked.
const MAX_WORKED_OUT_DIGITS: f64 = 23.0;

/// A row of a table: a digit, a remark, and an amount.
type Row = [String; 3];
const WORD_COLUMNS: usize = 2;

impl Sequence {
    /// Why the [`count`](Self::count) up to `n` is what it is.
    ///
    /// ```
    /// use puzl::count_no_one::{Digits, Sequence};
    ///
    /// let explanation = Sequence::new(Digits::without("1", 10)?).explain_count(&2025.into())?;
    /// assert!(explanation.to_string().contains("1 × 9^3 = 729"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn explain_count(&self, n: &Integer) -> Result<Explanation> {
        self.check_end(n)?;
        let (digits, start) = (&self.digits, self.start.clone().unwrap_or(1.into()));
        let range = format!("{} to {}", brief(&start), brief(n));
        let mut text = introduction(digits);
        if *n < start || digits.len() == 0 {
            text.say(format_args!("The range from {range} has no allowed number."));
            return Ok(text);
        }
        // The range is put together from counts that start at 1.
        let nearest_to_zero = IBig::ZERO.clamp(start.big().clone(), n.big().clone());
        let counts_zero = nearest_to_zero.is_zero() && digits.allows(0);
        let ends = [
            Integer::from_big(-start.big()),
            n.clone(),
            Integer::from_big(nearest_to_zero.abs() - 1),
        ];
        let [negative, positive, left_out] = ends.map(|end| Breakdown::of(digits, end));
        let parts: Vec<_> = [&negative, &positive, &left_out].into_iter().flatten().collect();
        if parts.is_empty() {
            let what = if counts_zero { "only 0, which is allowed" } else { "no allowed number" };
            text.say(format_args!("The range from {range} has {what}."));
            return Ok(text);
        }
        text.say(method(digits));
        if negative.is_some() {
            text.say(
                "A minus sign is no digit, so negative numbers count as their mirror images do.",
            );
        }
        let max_rows = if parts.len() == 1 { MAX_DIGIT_ROWS } else { MAX_DIGIT_ROWS / MAX_TABLES };
        parts.iter().for_each(|part| part.count_table(max_rows, &mut text));
        if start != 1.into() {
            let term = |part: Option<Breakdown<'_>>, what| Some(format!("{} {what}", part?.count));
            let zero = counts_zero.then(|| "1 for zero".to_owned());
            let terms = [term(negative, "negative"), zero, term(positive, "positive")];
            let sum = terms.into_iter().flatten().collect::<Vec<_>>().join(" + ");
            let less = term(left_out, "outside the range").map(|less| format!(" − {less}"));
            let count = brief(self.count(n)?);
            text.say(format_args!("From {range}: {sum}{} = {count}.", less.unwrap_or_default()));
        }
        Ok(text)
    }

    /// Why the [`nth`](Self::nth) number is what it is, or why there is none.
    pub fn explain_nth(&self, n: &Integer) -> Result<Explanation> {
        let mut text = introduction(&self.digits);
        let Some(number) = self.nth(n)? else {
            text.say(match n.to_u64() {
                Some(0) => "Places are counted from 1, so there is no number at place 0.",
                _ => "No number above 0 can be written, so the numbers run out before that place.",
            });
            return Ok(text);
        };
        let mirror_image = number.is_negative().then(|| Integer::from_big(-number.big()));
        let breakdown = Breakdown::of(&self.digits, mirror_image.unwrap_or(number.clone()));
        let place = breakdown.as_ref().map(|breakdown| breakdown.count.as_str());
        if let Some(sentence) = self.place_among_positives(&brief(n), &number, place) {
            text.say(sentence);
        }
        let Some(breakdown) = breakdown else { return Ok(text) };
        breakdown.ranks_table(&mut text);
        let sign = if number.is_negative() { ", with a minus sign," } else { "" };
        let decimal = match self.digits.base {
            10 if !number.is_negative() => String::new(),
            10 => format!(", which{sign} is {}", brief(number)),
            base => format!(" in base {base}, which{sign} is {} in decimal", brief(number)),
        };
        text.say(format_args!("The digits spell {}{decimal}.", brief(breakdown.digits)));
        Ok(text)
    }

    /// Says why the `n`-th `number`, or its mirror image, has this `place` among the positive ones.
    /// Only 0 has none. There is nothing to say if the start is 1.
    fn place_among_positives(
        &self,
        n: &str,
        number: &Integer,
        place: Option<&str>,
    ) -> Option<String> {
        let start = self.start.as_ref().filter(|&start| *start != 1.into())?;
        let is_above_one = *start > 1.into();
        let (start, allows_zero) = (brief(start), self.digits.allows(0));
        let negatives = brief(Integer::from_big(-&self.index_before));
        Some(match place {
            None => format!(
                "Allowed negative numbers from {start} on: {negatives}. The one after those is 0."
            ),
            Some(place) if number.is_negative() => format!(
                "Allowed numbers from {start} to -1: {negatives}. They mirror the positive ones in \
                 reverse order, so we want positive number {negatives} + 1 − {n} = {place}."
            ),
            Some(place) if is_above_one => {
                let skipped = brief(Integer::from_big(&self.index_before - u8::from(allows_zero)));
                format!(
                    "Allowed positive numbers below {start}: {skipped}. So we want positive number \
                     {n} + {skipped} = {place}."
                )
            }
            Some(place) => {
                let (zero, less_one) =
                    if allows_zero { (", and then 0", " − 1") } else { ("", "") };
                format!(
                    "Allowed negative numbers from {start} on: {negatives}{zero}. So we want positive \
                     number {n} − {negatives}{less_one} = {place}."
                )
            }
        })
    }
}

fn introduction(digits: &Digits) -> Explanation {
    let base = if digits.base == 10 { String::new() } else { format!(" of base {}", digits.base) };
    let allowed = digits.allowed().chars().map(String::from).collect::<Vec<_>>().join(" ");
    let mut text = Explanation::default();
    text.say(match digits.len() {
        0 => format!("No digit{base} is allowed."),
        1 => format!("Only 1 digit{base} is allowed: {allowed}."),
        count => format!("{count} digits{base} are allowed: {allowed}."),
    });
    text
}

fn method(digits: &Digits) -> String {
    let (which, padding) = match digits.allows(0) {
        true => ("A number below N", " Shorter numbers are written with zeros in front."),
        false => ("A smaller number of N's length", ""),
    };
    format!(
        "{which} starts as N does, then has a smaller digit, and then any allowed digits. So \
             each digit of N counts the allowed digits below it, times {} for each digit after \
             it.{padding}",
        digits.len()
    )
}

/// How the allowed numbers from 1 to a positive N are counted, digit by digit.
struct Breakdown<'a> {
    allowed: &'a Digits,
    number: Integer,
    /// N's digits, in the base that digits are judged in.
    digits: String,
    /// The rank of each of those, up to the first that is banned.
    ranks: Vec<u8>,
    /// Whether N has only allowed digits.
    is_allowed: bool,
    /// The count, shortened if it is long.
    count: String,
}

impl<'a> Breakdown<'a> {
    /// The breakdown of `number`, unless that is 0 or less.
    fn of(allowed: &'a Digits, number: Integer) -> Option<Self> {
        if number.is_negative() || number.to_u64() == Some(0) {
            return None;
        }
        let digits = number.digits(allowed.base).into_owned();
        let (ranks, is_allowed) = allowed.ranks_of(digits.as_bytes());
        let count = brief(Integer::from_big(allowed.count(digits.as_bytes())));
        Some(Self { allowed, number, digits, ranks, is_allowed, count })
    }

    /// Adds the table that counts from 1 to N.
    fn count_table(&self, max_rows: usize, text: &mut Explanation) {
        let (number, digits) = (brief(&self.number), &self.digits);
        text.say(match self.allowed.base {
            10 => format!("From 1 to N = {number}:"),
            base => format!("From 1 to N = {number}, which is {} in base {base}:", brief(digits)),
        });
        let mut rows = vec![row("digit", "smaller allowed digits", "numbers")];
        rows.extend(self.digit_rows(max_rows, |rank| match rank {
            0 => "none".to_owned(),
            _ => runs(&self.allowed.allowed()[..rank.into()]),
        }));
        let counted = self.ranks.len();
        let banned = &digits[counted - 1..counted];
        rows.push(match digits.len() - counted {
            _ if self.is_allowed => row("", "N itself", "1"),
            0 => row("", format!("N itself has the banned {banned}"), "0"),
            _ => row("rest", format!("none, after the banned {banned}"), "0"),
        });
        if self.allowed.allows(0) {
            rows.push(row("", "all zeros, which is below 1", "−1"));
        } else if digits.len() > 1 {
            rows.push(row("", "shorter numbers", self.shorter_numbers()));
        }
        rows.push(row("", "sum", &self.count));
        text.table(&rows, WORD_COLUMNS);
    }

    /// Adds the table that turns N's place among the allowed numbers into its digits.
    fn ranks_table(&self, text: &mut Explanation) {
        let (k, place) = (self.allowed.len(), &self.count);
        if k == 1 {
            return text.say(format_args!(
                "There is one number of each length, so number {place} has that many digits."
            ));
        }
        let (order, steps) = match self.allowed.allows(0) {
            true => ("", format!("write {place}")),
            false => (
                " of each length start from 0 and",
                format!("take the shorter numbers and 1 more from {place}, write the rest"),
            ),
        };
        text.say(format_args!(
            "Give them the ranks 0 to {}. Written as ranks, the allowed numbers{order} count up in \
             base {k}.",
            k - 1,
        ));
        text.say(format_args!("So {steps} in base {k}, and take the digit of each rank:"));
        let mut rows = vec![row("digit", "rank", "share of the place")];
        rows.extend(self.digit_rows(MAX_DIGIT_ROWS, |rank| rank.to_string()));
        if !self.allowed.allows(0) {
            rows.push(row("", "shorter numbers", self.shorter_numbers()));
            rows.push(row("", "the number itself", "1"));
        }
        rows.push(row("", "sum", place));
        text.table(&rows, WORD_COLUMNS);
    }

    /// A row for each digit that counts, with a `remark` on its rank. Of more than `max_rows`
    /// digits, only the first and last few get one: a third of `max_rows` at each end.
    fn digit_rows(&self, max_rows: usize, remark: impl Fn(u8) -> String) -> Vec<Row> {
        let make = |place| {
            row(&self.digits[place..=place], remark(self.ranks[place]), self.contribution(place))
        };
        let count = self.ranks.len();
        if count <= max_rows {
            return (0..count).map(make).collect();
        }
        let each_end = max_rows / 3;
        let middle = row("…", format!("{} more digits, likewise", count - 2 * each_end), "…");
        (0..each_end).map(make).chain([middle]).chain((count - each_end..count).map(make)).collect()
    }

    /// What the digit at `place` contributes, such as `2 × 9^3 = 1458`.
    fn contribution(&self, place: usize) -> String {
        let (rank, k) = (self.ranks[place], self.allowed.len());
        match self.digits.len() - 1 - place {
            after if rank == 0 || after == 0 => rank.to_string(),
            after if self.is_short_power(after) => {
                format!("{rank} × {k}^{after} = {}", rank * UBig::from(k).pow(after))
            }
            after => format!("{rank} × {k}^{after}"),
        }
    }

    /// The count of numbers shorter than N where 0 is banned, such as `9 + 9^2 = 90`.
    fn shorter_numbers(&self) -> String {
        let (k, longest) = (self.allowed.len(), self.digits.len() - 1);
        let count = || self.allowed.count_shorter(self.digits.len());
        let sum = match longest {
            0 | 1 => return count().to_string(),
            2 => format!("{k} + {k}^2"),
            _ => format!("{k} + … + {k}^{longest}"),
        };
        if self.is_short_power(longest) { format!("{sum} = {}", count()) } else { sum }
    }

    fn is_short_power(&self, exponent: usize) -> bool {
        exponent as f64 * f64::from(self.allowed.len()).log10() <= MAX_WORKED_OUT_DIGITS
    }
}

fn row(digit: &str, remark: impl ToString, amount: impl ToString) -> Row {
    [digit.to_owned(), remark.to_string(), amount.to_string()]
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
