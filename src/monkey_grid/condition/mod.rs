//! A rule of the user's own: an expression over `x`, `y` and `n`.
//!
//! Its meaning is what [`exact`] computes, in 128 bits. A walk runs the [`compiled`] twin, in 64,
//! and asks the exact one only about a point where that gives up.

mod compiled;
mod exact;

use std::ops::Range;

use dashu_int::IBig;

use super::Point;
use super::gate::Gate;
use crate::error::{ParseError, Result};
use crate::util::expr::{self, Expr, Operator, Term};
use crate::util::text::Fault;
use crate::util::text::{Line, quote};

/// An expression whose names are all known and whose calls all have the right arguments.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    text: String,
    root: Node,
}

#[derive(Debug, Clone)]
struct Node {
    span: Range<usize>,
    value: Value,
}

#[derive(Debug, Clone)]
enum Value {
    X,
    Y,
    Constant(i128),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<Node>, Box<Node>),
}

#[derive(Debug, Clone, Copy)]
enum Unary {
    Negate,
    Not,
    Abs,
    Prime,
    DigitSum,
}

#[derive(Debug, Clone, Copy)]
enum Binary {
    Operator(Operator),
    Min,
    Max,
    Gcd,
}

impl Condition {
    pub(super) fn parse(text: &str, n: Option<&IBig>) -> Result<Self, ParseError> {
        // A condition may be laid out over lines; blanks in their place keep the columns true.
        let text = text.replace(['\n', '\r', '\t'], " ");
        let root = Line::alone(&text).parse(&text, |text| resolve(&expr::parse(text)?, n))?;
        Ok(Self { text, root })
    }

    /// The work of one evaluation, in terms.
    pub(super) fn cost(&self) -> u64 {
        self.root.size()
    }

    pub(super) fn compile(&self) -> impl Gate {
        Compiled { condition: self, quick: compiled::compile(&self.root) }
    }

    #[cold]
    fn exact(&self, point: Point) -> Result<bool> {
        let value = exact::evaluate(&self.root, point).map_err(|fault| {
            let cause = format!("{} at the point {point}", fault.cause);
            Line::alone(&self.text).locate(&self.text, Fault::new(fault.span, cause))
        })?;
        Ok(value != 0)
    }
}

struct Compiled<'a> {
    condition: &'a Condition,
    quick: compiled::Function,
}

impl Gate for Compiled<'_> {
    #[inline]
    fn admits(&mut self, point: Point) -> Result<bool> {
        match (self.quick)(point) {
            Some(value) => Ok(value != 0),
            None => self.condition.exact(point),
        }
    }
}

impl Node {
    fn size(&self) -> u64 {
        match &self.value {
            Value::X | Value::Y | Value::Constant(_) => 1,
            Value::Unary(_, inner) => 1 + inner.size(),
            Value::Binary(_, left, right) => 1 + left.size() + right.size(),
        }
    }
}

fn resolve(expr: &Expr, n: Option<&IBig>) -> Result<Node, Fault> {
    let fault = |cause: &str| Fault::new(expr.span.clone(), cause);
    let constant =
        |number| i128::try_from(number).map(Value::Constant).map_err(|_| fault(exact::OVERFLOW));
    let boxed = |inner| resolve(inner, n).map(Box::new);
    let value = match &expr.term {
        Term::Number(number) => constant(number)?,
        Term::Name(name) => match name.as_str() {
            "x" => Value::X,
            "y" => Value::Y,
            "n" => constant(n.ok_or_else(|| fault("`n` needs a value: give N as an argument"))?)?,
            "true" | "false" => Value::Constant((name == "true").into()),
            _ => return Err(fault(&format!("found {}, expected `x`, `y` or `n`", quote(name)))),
        },
        Term::Call(name, arguments) => {
            let arguments =
                arguments.iter().map(|argument| resolve(argument, n)).collect::<Result<_, _>>()?;
            call(name, arguments, &expr.span).map_err(|cause| fault(&cause))?
        }
        Term::Negate(inner) => Value::Unary(Unary::Negate, boxed(inner)?),
        Term::Not(inner) => Value::Unary(Unary::Not, boxed(inner)?),
        Term::Binary(operator, left, right) => {
            Value::Binary(Binary::Operator(*operator), boxed(left)?, boxed(right)?)
        }
    };
    Ok(Node { span: expr.span.clone(), value })
}

fn call(name: &str, arguments: Vec<Node>, span: &Range<usize>) -> Result<Value, String> {
    let count = arguments.len();
    let unary = |function, mut arguments: Vec<Node>| match arguments.pop() {
        Some(only) if count == 1 => Ok(Value::Unary(function, only.into())),
        _ => Err(format!("found {count} arguments, expected 1 for `{name}`")),
    };
    let folded = |function, arguments: Vec<Node>| {
        let join = |a: Node, b: Node| Node {
            span: span.clone(),
            value: Value::Binary(function, a.into(), b.into()),
        };
        let node = arguments.into_iter().reduce(join).filter(|_| count > 1);
        node.map(|node| node.value)
            .ok_or(format!("found 1 argument, expected 2 or more for `{name}`"))
    };
    match name {
        "abs" => unary(Unary::Abs, arguments),
        "prime" => unary(Unary::Prime, arguments),
        "digitsum" => unary(Unary::DigitSum, arguments),
        "min" => folded(Binary::Min, arguments),
        "max" => folded(Binary::Max, arguments),
        "gcd" => folded(Binary::Gcd, arguments),
        _ => Err(format!(
            "found {}, expected one of abs, min, max, gcd, prime and digitsum",
            quote(name)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    fn value(text: &str) -> Result<i128, String> {
        let condition = Condition::parse(text, Some(&IBig::from(5))).map_err(|e| e.to_string())?;
        exact::evaluate(&condition.root, Point { x: -7, y: 0 }).map_err(|fault| fault.cause)
    }

    #[test]
    fn arithmetic_is_exact_and_rounds_down() {
        for (text, expected) in [
            ("x / 2", -4),
            ("x % 3", 2),
            ("7 / -2 * 10 + 7 % -2", -41),
            ("-2^2 + 0^0 + (-1)^(10^30 + 1)", -4),
            ("10^30 / 10^29 + n", 15),
            ("max(x, y, n) + min(x, y) + gcd(x, 21, 14) + abs(x)", 12),
            ("digitsum(-199) + prime(x) + prime(1)", 20),
            ("y != 0 and 1 / y or not (y == 0 or 1 / y)", 0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, words) in [
            ("1 % y", "division by zero"),
            ("x ^ 99", "overflow"),
            ("1e99", "overflow"),
            ("2 ^ x", "negative"),
            ("z", "expected `x`"),
            ("abs(x, y)", "expected 1"),
            ("gcd(x)", "expected 2"),
            ("sqrt(x)", "expected one of"),
        ] {
            assert!(value(text).unwrap_err().contains(words), "{text}");
        }
    }

    fn random_text(random: &mut Random, depth: u32) -> String {
        const LEAVES: [&str; 10] =
            ["x", "y", "x", "y", "0", "1", "2", "3", "4294967296", "9223372036854775807"];
        const UNARY: [&str; 5] = ["-", "not", "abs", "prime", "digitsum"];
        const INFIX: [&str; 14] =
            ["+", "-", "*", "/", "%", "^", "<", "<=", "==", "!=", ">=", ">", "and", "or"];
        let choice = if depth == 0 { 0 } else { random.below(8) };
        let (pick, mut inner) = (random.index(840), || random_text(random, depth - 1));
        match choice {
            0 => LEAVES[pick % 10].to_owned(),
            1 | 2 => format!("({}({}))", UNARY[pick % 5], inner()),
            3 => format!("{}({}, {})", ["min", "max", "gcd"][pick % 3], inner(), inner()),
            _ => format!("({} {} {})", inner(), INFIX[pick % 14], inner()),
        }
    }

    #[test]
    fn the_compiled_form_agrees_with_the_exact_one_or_gives_up() {
        let (mut random, mut answered) = (Random::new(1), 0);
        for _ in 0..5_000 {
            let text = random_text(&mut random, 3);
            let root = Condition::parse(&text, None).unwrap().root;
            let quick = compiled::compile(&root);
            for _ in 0..8 {
                let mut coordinate = || random.bits() as i64 >> [0, 32, 56, 61][random.index(4)];
                let point = Point { x: coordinate(), y: coordinate() };
                if let Some(value) = quick(point) {
                    assert_eq!(
                        exact::evaluate(&root, point),
                        Ok(value.into()),
                        "{text} at {point}"
                    );
                    answered += 1;
                }
            }
        }
        assert!(answered > 20_000, "it gave up too often: {answered}");
    }
}
