//! The flags of `puzl monkey-grid`, and the walk that they describe.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use puzl::monkey_grid::{Order, Rule, Walk};
use puzl::{Error, Integer};

use super::drawing::Drawing;
use crate::cli::io::{Batch, Operand, stderr};
use crate::cli::values;

const DEFAULT_BASE: u32 = 10;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-grid 19 25 1000
  puzl monkey-grid 50 --start 10^6,10^6 --explain
  puzl monkey-grid --at -5,-7 --path
  puzl monkey-grid 30 --where 'abs(x*y) <= n and max(abs(x), abs(y)) < 40' --show
  puzl monkey-grid --gradient --image monkey.png
  puzl monkey-grid --rule squiggle --seed 1 --scale 2 --animate squiggle.gif";

/// Count the points that a monkey can reach on an endless grid
///
/// The monkey starts at 0,0 and steps left, right, up or down onto the points that a rule allows.
/// The count includes the start, and is printed once for each N.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The rule's N, or a file of them; `-` is standard input [default: by the rule]
    #[arg(value_name = "N|FILE")]
    pub(super) operands: Vec<Operand>,

    /// Which points are allowed, with the default N in brackets
    #[arg(long, value_enum, default_value_t = RuleName::DigitSum)]
    rule: RuleName,

    /// The base of the digits under the digit-sum rule, from 2 to 36 [default: 10]
    #[arg(long, value_name = "B", value_parser = values::between::<u32>(2, 36))]
    base: Option<u32>,

    /// Your own rule over x, y and n
    ///
    /// It may use + - * / % ^, comparisons, and, or, not, brackets, and the functions abs, min,
    /// max, gcd, prime, digitsum(v) and digitsum(v, base). / and % round down.
    #[arg(long = "where", value_name = "EXPR", conflicts_with = "rule")]
    #[arg(allow_hyphen_values = true)]
    condition: Option<String>,

    /// Start here instead of at 0,0
    #[arg(long, value_name = "X,Y", value_parser = Integer::parse_pair, allow_hyphen_values = true)]
    pub(super) start: Option<(Integer, Integer)>,

    /// The order of visits [default: depth; breadth for a prime rule without N]
    #[arg(long, value_enum)]
    order: Option<OrderName>,

    /// Stop after S points [default: 32768 for squiggle and a prime rule without N]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    steps: Option<u64>,

    /// Print `x y` for each point in visit order, in place of the count
    #[arg(long)]
    pub(super) points: bool,

    /// Print `reachable` for this point, or with status 1 `unreachable` or `blocked`
    #[arg(long, value_name = "X,Y", value_parser = Integer::parse_pair, allow_hyphen_values = true)]
    #[arg(conflicts_with = "points")]
    pub(super) at: Option<(Integer, Integer)>,

    /// With --at, first print a shortest way there, and draw it on any picture
    #[arg(long, requires = "at")]
    pub(super) path: bool,

    /// Say how the answer was found, in lines that start with `#`
    #[arg(long)]
    pub(super) explain: bool,

    /// Repeat a squiggle [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    pub(super) seed: Option<u64>,

    #[command(flatten)]
    pub(super) batch: Batch,

    #[command(flatten)]
    pub(super) drawing: Drawing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RuleName {
    /// The digits of |x| and |y| add up to at most N (19)
    DigitSum,
    /// x² + y² ≤ N² (50)
    Circle,
    /// |x| ≤ N and |y| ≤ N (50)
    Square,
    /// |x| or |y| is prime or ≤ 2, in the square N (unbounded)
    EitherPrime,
    /// gcd(x, y) = 1 or |x| or |y| ≤ 2, in the square N (unbounded)
    Coprime,
    /// One attempt to enter in N is refused, at random (2)
    Squiggle,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// As recursion would go, trying x−1, x+1, y−1, y+1
    Depth,
    /// With a queue
    Breadth,
}

impl Args {
    /// Refuses flags that do not go together, and notes those that will not do what they seem to.
    /// It also draws a squiggle's seed, once, so that every N has the same.
    pub(super) fn settle(&mut self) -> Result<()> {
        ensure!(
            self.base.is_none() || self.base().is_some(),
            "--base is for the digit-sum rule; in --where, write digitsum(x, B)"
        );
        ensure!(
            self.at.is_none() || self.path || !self.drawing.is_wanted(),
            "--at draws no picture by itself; add --path to draw the way there"
        );
        self.drawing.check(self.points || self.path || self.explain, &self.operands)?;
        if self.rule == RuleName::Squiggle {
            self.seed = Some(values::seed_or_draw(self.seed));
        } else if self.seed.take().is_some() {
            stderr::note("--seed changes nothing here: only a squiggle is drawn at random");
        }
        Ok(())
    }

    /// The base of the digits, if the rule is the digit sum.
    pub(super) fn base(&self) -> Option<u32> {
        let is_digit_sum = self.rule == RuleName::DigitSum && self.condition.is_none();
        is_digit_sum.then(|| self.base.unwrap_or(DEFAULT_BASE))
    }

    pub(super) fn default_n(&self) -> Option<Integer> {
        match self.rule {
            _ if self.condition.is_some() => None,
            RuleName::DigitSum => Some(19.into()),
            RuleName::Circle | RuleName::Square => Some(50.into()),
            RuleName::EitherPrime | RuleName::Coprime => None,
            RuleName::Squiggle => Some(2.into()),
        }
    }

    /// The rule as it would be typed.
    pub(super) fn rule_name(&self) -> String {
        let built_in =
            || self.rule.to_possible_value().expect("no rule is hidden").get_name().into();
        self.condition.clone().unwrap_or_else(built_in)
    }

    pub(super) fn walk(&self, n: Option<Integer>) -> Result<Walk, Error> {
        let given = n.clone().unwrap_or_default();
        let mut walk = Walk::new(match (&self.condition, self.rule) {
            (Some(text), _) => Rule::condition(text, n),
            (None, RuleName::DigitSum) => {
                Rule::digit_sum_in_base(given, self.base.unwrap_or(DEFAULT_BASE))
            }
            (None, RuleName::Circle) => Rule::circle(given),
            (None, RuleName::Square) => Rule::square(given),
            (None, RuleName::EitherPrime) => Rule::either_prime(n),
            (None, RuleName::Coprime) => Rule::coprime(n),
            (None, RuleName::Squiggle) => Rule::squiggle(given, self.seed.unwrap_or_default()),
        }?);
        if let Some((x, y)) = &self.start {
            walk.start_at(x, y);
        }
        walk.order = match self.order {
            // The order shapes a squiggle, and `--at` asks about the one that a search draws.
            _ if self.at.is_some() && self.rule == RuleName::Squiggle => Order::Breadth,
            Some(OrderName::Depth) => Order::Depth,
            Some(OrderName::Breadth) => Order::Breadth,
            None => walk.order,
        };
        walk.steps = self.steps.or(walk.steps);
        Ok(walk)
    }
}
