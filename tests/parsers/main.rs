//! Seeded damage to good inputs: no parser may panic.

mod targets;

use puzl::util::random::Random;

/// What damage is made of, between the bars.
const PIECES: &str = "\n|\r|\r\n| |\t|,|;|.|#|# a remark|```|\"|-|+|^|**|e|0|1|9|000|0x|_|(|)|/|%|<|x|*|H|F|old|\0|\u{FEFF}|\u{A0}|\u{202F}|é|猿|−|18446744073709551616";

fn damage(target: fn(&[u8]), samples: &[&str]) {
    let (mut random, pieces) = (Random::new(1), PIECES.split('|').collect::<Vec<_>>());
    for _ in 0..4_000 {
        let mut bytes = samples[random.index(samples.len())].as_bytes().to_vec();
        for _ in 0..=random.below(4) {
            let start = random.index(bytes.len() + 1);
            let end = bytes.len().min(start + [0, 0, 1, 2, 30][random.index(5)]);
            let piece = match random.below(8) {
                0 => vec![random.bits() as u8],
                1 => vec![],
                2 => bytes[random.index(start + 1)..start].to_vec(),
                _ => pieces[random.index(pieces.len())].into(),
            };
            bytes.splice(start..end, piece);
        }
        assert!(
            std::panic::catch_unwind(|| target(&bytes)).is_ok(),
            "on b\"{}\"",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn integers() {
    damage(
        targets::integers,
        &["N\n1,000,000 1.000.000\n15\n25\n", "2.5E+3 -10^20 0xff 1_000 15.0"],
    );
}

#[test]
fn expressions() {
    damage(
        targets::expressions,
        &["x^2 + y^2 <= n^2 and not prime(x)", "0 < gcd(x, y, 6) % -4 < 2.5e1 / (y - 1)"],
    );
}

#[test]
fn notes() {
    damage(targets::notes, &[include_str!("../../inputs/notes-example.txt")]);
}

#[test]
fn layouts() {
    let files = [
        include_str!("../../inputs/field-example.txt"),
        include_str!("../../inputs/field-garden.txt"),
        include_str!("../../inputs/fields-uva.txt"),
    ];
    damage(targets::layouts, &[&files[..], &["#..\n..#\n", "x,,\n,,x\n"]].concat());
}

#[test]
fn positions() {
    damage(
        targets::positions,
        &[
            include_str!("../../inputs/position-small.mine"),
            "1 ? ?\n? ? 2\n",
            "2x1x1\n1H\n1M\nopen 0,0\nwon",
        ],
    );
}

#[test]
fn moves() {
    damage(targets::moves, &["open 3,4  # 5% risk\nflag (1, 2)\nchord 0,0\nhint\n"]);
}
