//! Seeded damage to good inputs: no parser may panic.

mod targets;

use puzl::Random;

/// What damage is made of, between the bars.
const PIECES: &str = "\n|\r|\r\n| |\t|,|;|.|#|# a remark|```|\"|-|+|^|**|e|0|1|9|000|0x|_|(|)|/|%|<|x|*|H|F|old|[|]|:|\u{FE0F}|\0|\u{FEFF}|\u{A0}|\u{202F}|é|猿|−|18446744073709551616";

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
fn fields() {
    let files = [
        include_str!("../../inputs/field-example.txt"),
        include_str!("../../inputs/field-garden.txt"),
        include_str!("../../inputs/fields-uva.txt"),
        include_str!("../../inputs/field-sized.txt"),
        include_str!("../../inputs/field-cells.json"),
        include_str!("../../inputs/fields-tatham.txt"),
    ];
    let others = [
        "#..\n..#\n",
        "x,,\n,,x\n",
        "2\n1 0\n0 1\n",
        "[\"💣·\", \"··\"]\n[[0,1]]",
        "5x5:3,4,m1400080",
    ];
    damage(targets::fields, &[&files[..], &others].concat());
}

#[test]
fn legends() {
    damage(
        targets::legends,
        &[
            "mine=%,empty=space\n% %\n  %\n",
            "mine=comma\n2\n,.\n..\n",
            "zero=space\n3 6\n.2 2..\n.2 2..\n11 111\n",
            "hidden=x,zero=space\n x 2   1\n 1 1\n",
        ],
    );
}

#[test]
fn positions() {
    damage(
        targets::positions,
        &[
            include_str!("../../inputs/position-small.mine"),
            include_str!("../../inputs/position-copied.txt"),
            "3 3 1\n01x\n01x\n01x\n6x1x2\n.1 1..\n2x1:0,0,u4",
            "1 ? ?\n? ? 2\n",
            "2x1x1\n1H\n1M\nopen 0,0\nwon",
        ],
    );
}

#[test]
fn moves() {
    damage(targets::moves, &["open 3,4  # 5% risk\nflag (1, 2)\nchord 0,0\nhint\n"]);
}
