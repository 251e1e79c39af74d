//! The flags of `puzl monkey-grid`, and the walk that they describe.

use clap::ValueEnum;
use puzl::monkey_grid::{Order, Point, Rule, Walk};
use puzl::util::number;
use puzl::{Error, Integer, ParseError};

use super::drawing::Drawing;
use crate::cli::io::source::Operand;
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-grid 19 25 1000
  puzl monkey-grid --at -5,-7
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

    /// Which points are allowed
    #[arg(long, value_enum, default_value_t = RuleName::DigitSum)]
    rule: RuleName,

    /// Your own rule over x, y and n
    ///
    /// It may use + - * / % ^, comparisons, and, or, not, brackets, and the functions abs, min,
    /// max, gcd, prime and digitsum. Integers are exact; / and % round down.
    #[arg(
        long = "where",
        value_name = "EXPR",
        conflicts_with = "rule",
        allow_hyphen_values = true
    )]
    condition: Option<String>,

    /// Start here instead of at 0,0
    #[arg(long, value_name = "X,Y", value_parser = coordinates, allow_hyphen_values = true)]
    start: Option<(Integer, Integer)>,

    /// The order of visits [default: depth; breadth for a prime rule without N]
    #[arg(long, value_enum)]
    order: Option<OrderName>,

    /// Stop after S points [default: 32768 for squiggle and a prime rule without N]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    steps: Option<u64>,

    /// Print `x y` for each point in visit order, in place of the count
    #[arg(long)]
    pub(super) points: bool,

    /// Print whether this point is reachable, unreachable (status 1) or blocked (status 1)
    #[arg(long, value_name = "X,Y", value_parser = coordinates, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["points", "picture"])]
    pub(super) at: Option<(Integer, Integer)>,

    /// Repeat a squiggle [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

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
    /// |x| or |y| is prime or at most 2, within the square N (unbounded)
    EitherPrime,
    /// gcd(x, y) = 1, or |x| or |y| is at most 2, within the square N (unbounded)
    Coprime,
    /// Each attempt to enter a point is refused with probability 1/N (2)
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
    /// Draws a seed if one is needed, once, so that every N has the same.
    pub(super) fn settle_seed(&mut self) {
        if self.rule == RuleName::Squiggle {
            self.seed = Some(values::seed_or_draw(self.seed));
        }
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

    pub(super) fn rule_name(&self) -> &str {
        self.condition.as_deref().unwrap_or(match self.rule {
            RuleName::DigitSum => "digit-sum",
            RuleName::Circle => "circle",
            RuleName::Square => "square",
            RuleName::EitherPrime => "either-prime",
            RuleName::Coprime => "coprime",
            RuleName::Squiggle => "squiggle",
        })
    }

    pub(super) fn walk(&self, n: Option<Integer>) -> Result<Walk, Error> {
        let mut walk = Walk::new(match (&self.condition, self.rule) {
            (Some(text), _) => Rule::condition(text, n),
            (None, RuleName::DigitSum) => Rule::digit_sum(n.unwrap_or_default()),
            (None, RuleName::Circle) => Rule::circle(n.unwrap_or_default()),
            (None, RuleName::Square) => Rule::square(n.unwrap_or_default()),
            (None, RuleName::EitherPrime) => Rule::either_prime(n),
            (None, RuleName::Coprime) => Rule::coprime(n),
            (None, RuleName::Squiggle) => {
                Rule::squiggle(n.unwrap_or_default(), self.seed.unwrap_or_default())
            }
        }?);
        if let Some((x, y)) = &self.start {
            walk.start = Point::near(x, y)?;
        }
        walk.order = match self.order {
            Some(OrderName::Depth) => Order::Depth,
            Some(OrderName::Breadth) => Order::Breadth,
            None => walk.order,
        };
        walk.steps = self.steps.or(walk.steps);
        Ok(walk)
    }
}

fn coordinates(text: &str) -> Result<(Integer, Integer), ParseError> {
    values::parse(text, |text| {
        number::pair(text, |half| number::integer(half).map(Integer::from_big))
    })
}
