use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde_json::json;

use crate::shell::{Shell, sh};

#[test]
fn counts_are_the_published_ones() {
    sh("puzl monkey-grid").prints("102485").quietly();
    sh("puzl monkey-grid 0 10 25 35 85").prints("1/1121/1033841/117109345/24182386767083345285");
    sh("puzl monkey-grid 172").prints("402293850591934433663840213469357987493");
    sh("puzl monkey-grid 25 --start 1000,1000").prints("148848");
    sh("puzl monkey-grid --rule circle 50 1e6").prints("7845/3141592649625");
    sh("puzl monkey-grid --rule square 50 1e12").prints("10201/4000000000004000000000001");
    sh("puzl monkey-grid --rule either-prime 100").prints("18497");
    sh("puzl monkey-grid --rule coprime 100 200").prints("24161/96137");
}

#[test]
fn points_come_in_the_order_of_recursion_or_of_a_queue() {
    sh("puzl monkey-grid --steps 2^13 --points | tail -1").prints("95 0");
    sh("puzl monkey-grid --order breadth --steps 512 --points | tail -1").prints("-1 15");
    sh("puzl monkey-grid --order breadth 1 --points").prints("0 0/-1 0/1 0/0 -1/0 1").quietly();
}

#[test]
fn steps_cut_a_walk_short_and_say_so() {
    sh("puzl monkey-grid --rule coprime").prints("32768").says("goes on");
    sh("puzl monkey-grid 1 --steps 5").prints("5").quietly();
    sh("puzl monkey-grid 1e12 --steps 1e15").prints("1000000000000000").says("goes on");
    sh("puzl monkey-grid --where '1 / (x + 2) < 9' --steps 2").prints("2");
    let expected = json!({ "rule": "digit-sum", "n": "1", "answer": "4", "complete": false });
    assert_eq!(sh("puzl monkey-grid 1 --steps 4 --json").json(), expected);
}

#[test]
fn a_point_is_reachable_unreachable_or_blocked() {
    sh("puzl monkey-grid 1000 --at 10^100,-10^50").prints("reachable");
    sh("puzl monkey-grid 1000 --at 10^2000,0").ends(1, "unreachable");
    sh("puzl monkey-grid --at 59,79").ends(1, "blocked");
    sh("puzl monkey-grid --rule circle 5e40 --at 3e40,4e40").prints("reachable");
    sh("puzl monkey-grid --rule coprime --at 5,1").prints("reachable");
    sh("puzl monkey-grid --rule coprime --at 5000,1").fails("--steps");
}

#[test]
fn what_is_assumed_is_noted() {
    sh("echo 5 | puzl monkey-grid").prints("102485").says("N = 19").says("`-`");
    sh("puzl monkey-grid --start 59,79").prints("0").says("refuses the start");
    sh("puzl monkey-grid --rule squiggle 1").prints("1").says("--seed");
}

#[test]
fn a_rule_of_ones_own_is_exact_or_an_error() {
    sh("puzl monkey-grid --where 'max(abs(x),abs(y)) <= 30 && (x % 3 != 2 || y / 4 == -1)'")
        .prints("2581");
    sh("puzl monkey-grid 10^15 --where '-2 < x < 2 and y == 0 and n * n > x'").prints("3");
    sh("puzl monkey-grid --where 'x + < 3'").fails("column 5");
    sh("puzl monkey-grid --where '10 / x > 1'").fails("division by zero at the point 0,0");
    sh("puzl monkey-grid --where 'x < n'").fails("`n` needs a value");
    sh("puzl monkey-grid --rule circle -5").fails("negative");
    sh("puzl monkey-grid 1 2 --image a.png").fails("one input");
    sh("puzl monkey-grid 1 --image - --points").fails("one place");
}

/// The width and the RGB pixels of a PNG file.
pub fn png_pixels(path: &Path) -> (usize, Vec<u8>) {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

/// The number of frames in a GIF file, and the RGB pixels that show after the last.
pub fn gif_pixels(path: &Path) -> (usize, Vec<u8>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut frames, mut screen) = (0, vec![[1; 3]; width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, span] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + at / span) * width + left + at % span].copy_from_slice(&pixel[..3]);
        }
        frames += 1;
    }
    (frames, screen.concat())
}

#[test]
fn a_picture_spans_every_point_tested() {
    let shell = Shell::new();
    shell.run("puzl monkey-grid --where 'x == 0 and 0 <= y < 2' --image a.png --gradient; puzl monkey-grid --where 'x == 0 and 0 <= y < 2' --image b.png").prints("2/2");
    let ([w, k, r], first) = ([[255; 3], [0; 3], [255, 0, 0]], [128, 0, 127]);
    assert_eq!(
        png_pixels(&shell.path("a.png")),
        (3, [k, k, k, k, first, k, k, r, k, k, k, k].concat())
    );
    assert_eq!(
        png_pixels(&shell.path("b.png")),
        (3, [w, k, w, k, r, k, k, r, k, w, k, w].concat())
    );
    shell.run("puzl monkey-grid 1 --show").prints("  ▄  / ▀█▀ /     /5");
}

#[test]
fn an_animation_ends_on_the_picture() {
    for (walk, frames) in
        [("10", 7), ("1", 9), ("--rule squiggle --seed 1 --steps 900", 1), ("--start 59,79", 2)]
    {
        let shell = Shell::new();
        let run = shell.run(&format!(
            "puzl monkey-grid {walk} --scale 3 --image a.png --animate a.gif --frames {frames}"
        ));
        assert_eq!(run.status, Some(0), "{}", run.err);
        assert!(
            gif_pixels(&shell.path("a.gif")) == (frames, png_pixels(&shell.path("a.png")).1),
            "{walk}"
        );
    }
}
