//! Reading a screenshot, beside merely decoding it.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/screenshots/draw.rs"]
mod draw;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/screenshots/games.rs"]
mod games;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use draw::{Scene, Skin};
use image::imageops;
use puzl::minesweeper::{Cut, Position};
use puzl::{Random, Size};

fn screenshots(criterion: &mut Criterion) {
    let mut random = Random::new(1);
    let rows = games::rows(&games::half_played(Size { width: 30, height: 16 }, 99, &mut random));
    let mut group = group(criterion, "screenshot");
    for (name, width, height, pitch) in [("full-hd", 1920, 1080, 32.0), ("4k", 3840, 2160, 48.0)] {
        let mut screen = draw::desktop(width, height, &mut random);
        let expert = Scene::new(&rows, Skin::Classic, pitch).with_counter(50).draw();
        imageops::replace(&mut screen, &expert, 500, 300);
        for (format, file) in [("png", draw::png(&screen)), ("jpeg", draw::jpeg(&screen, 85))] {
            case(&mut group, &format!("{name}-{format}"), &(rows.clone(), Some(99)), || {
                let position = Position::from_screenshot(&file[..], Cut::NONE).unwrap();
                (games::rows(&position), position.mines())
            });
            case(&mut group, &format!("{name}-{format}-only-decoded"), &width, || {
                image::load_from_memory(&file).unwrap().width()
            });
        }
    }
}

criterion_group!(benches, screenshots);
criterion_main!(benches);
