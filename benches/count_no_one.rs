//! count-no-one beside brute force, beside the radix conversions that it cannot avoid, and each of
//! its modes and flags beside the others.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/count_no_one.rs"]
mod plain;

use std::hint::black_box;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use dashu_int::UBig;
use puzl::count_no_one::{Digits, Sequence};
use puzl::{Integer, Numbers, Random};

/// How many numbers each case of a sweep works on.
const SWEEP_NUMBERS: usize = 100_000;

fn no_one() -> Digits {
    Digits::without("1", 10).unwrap()
}

/// A number without the digit 1, and its count in base 9. Such a number is the hardest kind, since
/// every digit of it matters.
fn allowed_number(random: &mut Random, length: usize) -> (String, String) {
    let mut number = String::from("2");
    let mut count_in_base_9 = String::from("1");
    for _ in 1..length {
        let rank = random.index(9);
        number.push(b"023456789"[rank].into());
        count_in_base_9.push(b"012345678"[rank].into());
    }
    (number, count_in_base_9)
}

/// The conversions that a count cannot avoid, as dashu does them on one core.
fn base_9_to_decimal(digits: &str) -> String {
    UBig::from_str_radix(digits, 9).unwrap().to_string()
}

/// Numbers of this `length` for a sweep, and the count for each.
fn numbers_and_counts(length: usize) -> (Vec<String>, Vec<String>) {
    let mut random = Random::new(1);
    let numbers = (0..SWEEP_NUMBERS).map(|_| allowed_number(&mut random, length));
    numbers.map(|(number, count)| (number, base_9_to_decimal(&count))).unzip()
}

fn parse_all(texts: &[String]) -> Vec<Integer> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn beside_brute_force(criterion: &mut Criterion) {
    let sequence = Sequence::new(no_one());
    let mut group = group(criterion, "up-to-1e7");
    case(&mut group, "digits", &Some(4_782_968), || sequence.count_u64(black_box(10_000_000)));
    case(&mut group, "plain", &4_782_968, || plain::filter(&no_one(), 1..=10_000_000).count());
}

fn one_long_number(criterion: &mut Criterion) {
    let mut random = Random::new(1);
    let sequence = Sequence::new(no_one());
    for length in [100_000, 1_000_000] {
        let (n, count_in_base_9) = allowed_number(&mut random, length);
        let count = base_9_to_decimal(&count_in_base_9);
        let mut group = group(criterion, &format!("{length}-digits"));
        case(&mut group, "count", &count, || {
            sequence.count(&n.parse().unwrap()).unwrap().to_string()
        });
        case(&mut group, "nth", &n, || {
            sequence.nth(&count.parse().unwrap()).unwrap().unwrap().to_string()
        });
        case(&mut group, "conversions", &count, || base_9_to_decimal(&count_in_base_9));
    }
}

/// The lengths are on both sides of what fits in a `u64` and in a `u128`.
fn library_sweep(criterion: &mut Criterion) {
    let sequence = Sequence::new(no_one());
    for length in [7, 16, 30, 45] {
        let (numbers, counts) = numbers_and_counts(length);
        let numbers = parse_all(&numbers);
        let counts = parse_all(&counts);
        let mut group = group(criterion, &format!("library/{length}-digits"));
        case(&mut group, "count", &counts, || {
            numbers.iter().map(|n| sequence.count(n).unwrap()).collect()
        });
        case(&mut group, "nth", &numbers, || {
            counts.iter().map(|n| sequence.nth(n).unwrap().unwrap()).collect()
        });
    }
}

/// Only bare digits take the fast reader. Every other line is searched for labels, comments and
/// ambiguous marks.
fn reading_sweep(criterion: &mut Criterion) {
    type Spelling = fn(u64) -> String;
    let spellings: [(&str, Spelling); 6] = [
        ("bare", |millions| format!("{millions}000000\n")),
        ("commented", |millions| format!("{millions}000000 # a remark\n")),
        ("on-one-line", |millions| format!("{millions}000000 ")),
        ("thousands", |millions| format!("{millions},000,000\n")),
        ("scientific", |millions| format!("{millions}e6\n")),
        ("hexadecimal", |millions| format!("{:#x}\n", millions * 1_000_000)),
    ];
    let millions = (1..1_000).cycle().take(SWEEP_NUMBERS);
    let expected: u64 = millions.clone().sum::<u64>() * 1_000_000;
    let mut group = group(criterion, "reading");
    for (name, spelling) in spellings {
        let text: String = millions.clone().map(spelling).collect();
        case(&mut group, name, &expected, || {
            let mut sum = 0;
            let add = |n: &Integer| {
                sum += n.to_u64().unwrap();
                Ok(())
            };
            Numbers::from_reader(text.as_bytes()).for_each(add).unwrap();
            sum
        });
    }
}

/// The same sweep through the real command. Each case is checked by its last answer.
#[cfg(feature = "cli")]
mod command {
    use std::io::Write;
    use std::process::Command;

    use criterion::Criterion;
    use puzl::Integer;
    use puzl::count_no_one::{Digits, Sequence};

    use crate::common::{case, group};
    use crate::{no_one, numbers_and_counts};

    pub fn sweep(criterion: &mut Criterion) {
        for length in [7, 16, 30, 45] {
            many_numbers(criterion, length);
        }
        lists(criterion);
    }

    fn many_numbers(criterion: &mut Criterion, length: usize) {
        let (numbers, counts) = numbers_and_counts(length);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all((numbers.join("\n") + "\n").as_bytes()).unwrap();
        let path = file.path().to_str().unwrap();

        let n: Integer = numbers.last().unwrap().parse().unwrap();
        let count = counts.last().unwrap();
        let count_in = |sequence: Sequence| sequence.count(&n).unwrap().to_string();
        let count_with =
            |digits: Result<Digits, puzl::Error>| count_in(Sequence::new(digits.unwrap()));
        let nth = Sequence::new(no_one()).nth(&n).unwrap().unwrap().to_string();
        let far_start = "-1e30".parse().unwrap();
        let cases = [
            ("count", "", count.clone()),
            ("json", "--json", count.clone()),
            ("with-filename", "--with-filename", format!("{path}:{count}")),
            ("keep-going", "--keep-going", count.clone()),
            ("without-0", "--without 0", count_with(Digits::without("0", 10))),
            ("only", "--only 2357", count_with(Digits::only("2357", 10))),
            ("base-7", "--base 7", count_with(Digits::without("1", 7))),
            ("from", "--from -1e30", count_in(Sequence::starting_at(no_one(), &far_start))),
            ("nth", "--nth", nth.clone()),
            ("nth-json", "--nth --json", nth),
            // This prints about a hundred times as many bytes as the others.
            ("explain", "--explain", count.clone()),
        ];
        let mut group = group(criterion, &format!("command/{length}-digits"));
        for (name, flags, expected) in cases {
            let arguments: Vec<&str> = flags.split_whitespace().chain([path]).collect();
            case(&mut group, name, &expected, || last_answer(&arguments));
        }
    }

    /// Each list has about half a million numbers. In JSON, that is five times as many bytes.
    fn lists(criterion: &mut Criterion) {
        let mut group = group(criterion, "command/list");
        for (name, arguments, expected) in [
            ("plain", "--list 999999", "999999"),
            ("json", "--list --json 999999", "999999"),
            ("nth", "--list --nth 531440", "999999"),
            ("negative", "--list --from -999999 0", "0"),
            ("base-16", "--list --base 16 0xaffff", "720895"),
        ] {
            let arguments: Vec<&str> = arguments.split(' ').collect();
            case(&mut group, name, &expected.to_owned(), || last_answer(&arguments));
        }
    }

    fn last_answer(arguments: &[&str]) -> String {
        let mut puzl = Command::new(env!("CARGO_BIN_EXE_puzl"));
        let output = puzl.arg("count-no-one").args(arguments).output().unwrap();
        let last_line = output.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        let last_line = str::from_utf8(last_line.unwrap()).unwrap();
        if arguments.contains(&"--json") {
            let object: serde_json::Value = serde_json::from_str(last_line).unwrap();
            return object["answer"].as_str().unwrap().to_owned();
        }
        last_line.to_owned()
    }
}

#[cfg(feature = "cli")]
criterion_group!(commands, command::sweep);
criterion_group!(library, beside_brute_force, one_long_number, library_sweep, reading_sweep);

#[cfg(feature = "cli")]
criterion_main!(library, commands);
#[cfg(not(feature = "cli"))]
criterion_main!(library);
