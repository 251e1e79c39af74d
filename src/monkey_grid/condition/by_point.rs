//! A condition compiled to nested closures over `i64`, for testing one point at a time.
//!
//! Each closure knows its operator, and reads `x`, `y` and constants directly, so what is left at
//! run time is one indirect call for each operator. That is several times as fast as evaluating the
//! tree. The tree is evaluated only at points where the closures return `None`.

use super::function::Function::{self, Abs, DigitSum, Gcd, Infix, Max, Min, Square};
use super::tree::{NodeId, NodeKind, Tree};
use crate::monkey_grid::meter::Meter;
use crate::monkey_grid::plane::Point;
use crate::util::expr::Operator::{
    Add, And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply, NotEqual, Or, Remainder,
    Subtract,
};

/// Returns the value at a point, or `None` if there is none or it does not fit in an `i64`.
pub type Compiled = Box<dyn Fn(Point, &Meter) -> Option<i64>>;

/// Compiles the node `id`.
pub fn compile(tree: &Tree, id: NodeId) -> Compiled {
    Operand::new(tree, id).into_closure()
}

fn compile_call(function: Function, arguments: Arguments) -> Compiled {
    match function {
        Infix(And) => arguments.short_circuit_on(false),
        Infix(Or) => arguments.short_circuit_on(true),
        Infix(Less) => arguments.pass_to(|a, b, _| Some((a < b).into())),
        Infix(LessOrEqual) => arguments.pass_to(|a, b, _| Some((a <= b).into())),
        Infix(Equal) => arguments.pass_to(|a, b, _| Some((a == b).into())),
        Infix(NotEqual) => arguments.pass_to(|a, b, _| Some((a != b).into())),
        Infix(GreaterOrEqual) => arguments.pass_to(|a, b, _| Some((a >= b).into())),
        Infix(Greater) => arguments.pass_to(|a, b, _| Some((a > b).into())),
        Infix(Add) => arguments.pass_to(|a, b, _| a.checked_add(b)),
        Infix(Subtract) => arguments.pass_to(|a, b, _| a.checked_sub(b)),
        Infix(Multiply) => arguments.pass_to(|a, b, _| a.checked_mul(b)),
        Square => arguments.pass_to(|a, _, _| a.checked_mul(a)),
        Abs => arguments.pass_to(|a, _, _| a.checked_abs()),
        Min => arguments.pass_to(|a, b, _| Some(a.min(b))),
        Max => arguments.pass_to(|a, b, _| Some(a.max(b))),
        // Each of these closures names its function instead of capturing `function`. The compiler
        // can then inline `apply` and keep only that function's arm.
        Infix(Remainder) => {
            arguments.pass_to(|a, b, meter| Infix(Remainder).apply_i64(a, b, meter))
        }
        DigitSum => arguments.pass_to(|a, b, meter| DigitSum.apply_i64(a, b, meter)),
        Gcd => arguments.pass_to(|a, b, meter| Gcd.apply_i64(a, b, meter)),
        _ => arguments.pass_to(move |a, b, meter| function.apply_i64(a, b, meter)),
    }
}

/// The arguments of a call that is being compiled.
struct Arguments {
    a: Operand,
    b: Operand,
}

/// A compiled node. As an argument, the first three kinds can be read without a call.
enum Operand {
    X,
    Y,
    Constant(i64),
    Other(Compiled),
}

impl Arguments {
    /// Compiles a call of `function`. Each common pair of argument kinds, such as `x` and a
    /// constant, gets a closure of its own.
    fn pass_to(self, function: impl Fn(i64, i64, &Meter) -> Option<i64> + 'static) -> Compiled {
        match (self.a, self.b) {
            (Operand::X, Operand::Constant(b)) => {
                Box::new(move |point, meter| function(point.x, b, meter))
            }
            (Operand::Y, Operand::Constant(b)) => {
                Box::new(move |point, meter| function(point.y, b, meter))
            }
            (a, Operand::Constant(b)) => {
                let a = a.into_closure();
                Box::new(move |point, meter| function(a(point, meter)?, b, meter))
            }
            (Operand::Constant(a), b) => {
                let b = b.into_closure();
                Box::new(move |point, meter| function(a, b(point, meter)?, meter))
            }
            (Operand::X, b) => {
                let b = b.into_closure();
                Box::new(move |point, meter| function(point.x, b(point, meter)?, meter))
            }
            (a, b) => {
                let a = a.into_closure();
                let b = b.into_closure();
                Box::new(move |point, meter| function(a(point, meter)?, b(point, meter)?, meter))
            }
        }
    }

    /// Compiles an `and` or an `or`, which skips its right side if the left side is `deciding`:
    /// false for `and`, and true for `or`.
    fn short_circuit_on(self, deciding: bool) -> Compiled {
        let a = self.a.into_closure();
        let b = self.b.into_closure();
        Box::new(move |point, meter| {
            let left = a(point, meter)? != 0;
            let truth = if left == deciding { left } else { b(point, meter)? != 0 };
            Some(truth.into())
        })
    }
}

impl Operand {
    fn new(tree: &Tree, id: NodeId) -> Self {
        match tree[id].kind {
            NodeKind::X => Self::X,
            NodeKind::Y => Self::Y,
            NodeKind::Constant(value) => match value.try_into() {
                Ok(small) => Self::Constant(small),
                Err(_) => Self::Other(Box::new(|_, _| None)),
            },
            NodeKind::Call(function, a, b) => {
                let arguments = Arguments { a: Self::new(tree, a), b: Self::new(tree, b) };
                Self::Other(compile_call(function, arguments))
            }
        }
    }

    fn into_closure(self) -> Compiled {
        match self {
            Self::X => Box::new(|point, _| Some(point.x)),
            Self::Y => Box::new(|point, _| Some(point.y)),
            Self::Constant(value) => Box::new(move |_, _| Some(value)),
            Self::Other(compiled) => compiled,
        }
    }
}
