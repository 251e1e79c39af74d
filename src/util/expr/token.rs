//! Cutting an expression into tokens.

use std::ops::Range;

use super::tree::Operator;
use crate::util::text::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Number,
    Name,
    Operator(Operator),
    Not,
    Open,
    Close,
    Comma,
    End,
}

/// The token that starts at or after byte `from` of `text`, and where it stands.
pub(super) fn scan(text: &str, from: usize) -> Result<(Token, Range<usize>), Fault> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else { return Ok((Token::End, start..start)) };
    let (token, length) = match first {
        '0'..='9' => (Token::Number, number_length(rest)),
        _ if first.is_alphabetic() => {
            let length =
                rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            (keyword_or_name(&rest[..length]), length)
        }
        _ => match (rest.get(..2).and_then(two_character_operator), one_character_token(first)) {
            (Some(operator), _) => (Token::Operator(operator), 2),
            (None, Some(token)) => (token, first.len_utf8()),
            (None, None) => {
                let span = start..start + first.len_utf8();
                return Err(Fault::expected(text, span, "a number, a name or an operator"));
            }
        },
    };
    Ok((token, start..start + length))
}

/// A number takes in letters too, so that `2O` is one wrong number and not a number and a name.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => !is_hex && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

fn keyword_or_name(word: &str) -> Token {
    match word {
        _ if word.eq_ignore_ascii_case("and") => Token::Operator(Operator::And),
        _ if word.eq_ignore_ascii_case("or") => Token::Operator(Operator::Or),
        _ if word.eq_ignore_ascii_case("not") => Token::Not,
        _ => Token::Name,
    }
}

fn two_character_operator(signs: &str) -> Option<Operator> {
    Some(match signs {
        "||" => Operator::Or,
        "&&" => Operator::And,
        "<=" => Operator::LessOrEqual,
        "==" => Operator::Equal,
        "!=" => Operator::NotEqual,
        ">=" => Operator::GreaterOrEqual,
        "**" => Operator::Power,
        _ => return None,
    })
}

fn one_character_token(sign: char) -> Option<Token> {
    Some(Token::Operator(match sign {
        '(' => return Some(Token::Open),
        ')' => return Some(Token::Close),
        ',' => return Some(Token::Comma),
        '!' => return Some(Token::Not),
        '<' => Operator::Less,
        '≤' => Operator::LessOrEqual,
        '=' => Operator::Equal,
        '≠' => Operator::NotEqual,
        '≥' => Operator::GreaterOrEqual,
        '>' => Operator::Greater,
        '+' => Operator::Add,
        '-' | '−' => Operator::Subtract,
        '*' | '×' => Operator::Multiply,
        '/' | '÷' => Operator::Divide,
        '%' => Operator::Remainder,
        '^' => Operator::Power,
        _ => return None,
    }))
}
