//! The examples in the README, the manual and `--help` do what they say.

use std::path::Path;

use crate::monkey_grid::{gif_pixels, png_pixels};
use crate::shell::{ROOT, Shell, sh};

/// The commands in the `console` blocks of a page, each with the output that is shown for it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .map(|example| example.split_once('\n').unwrap_or((example, "")))
        .collect()
}

fn pages() -> Vec<String> {
    let docs =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_example_prints_what_is_shown() {
    let pages = pages();
    let examples: Vec<_> = pages.iter().flat_map(|page| examples(page)).collect();
    assert!(examples.len() > 20);
    for (command, shown) in examples {
        let lines =
            |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        assert_eq!(lines(&sh(&format!("exec 2>&1; {command}")).out), lines(shown), "$ {command}");
    }
}

#[test]
fn every_picture_of_the_gallery_is_made_by_its_command() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/gallery.md")).unwrap();
    let commands: Vec<_> =
        page.split('`').filter(|code| code.starts_with("puzl monkey-grid")).collect();
    assert_eq!(commands.len(), page.matches("](images/").count());
    for command in commands {
        let (shell, name) = (Shell::new(), command.rsplit(' ').next().unwrap());
        assert_eq!(shell.run(command).status, Some(0), "{command}");
        let pixels = if name.ends_with(".gif") { gif_pixels } else { png_pixels };
        assert!(
            pixels(&shell.path(name)) == pixels(&Path::new(ROOT).join("docs/images").join(name)),
            "{command}"
        );
    }
}

#[test]
fn every_help_ends_with_examples_that_run() {
    let puzzles = [
        "",
        "monkey-grid",
        "monkey-business",
        "monkey-business generate",
        "count-no-one",
        "minesweeper",
        "completions",
        "man",
    ];
    let games = ["generate", "solve", "simulate", "play"].map(|name| format!("minesweeper {name}"));
    for command in puzzles.into_iter().chain(games.iter().map(String::as_str)) {
        let help = sh(&format!("puzl {command} --help")).out;
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            let run = sh(example);
            let is_unfinished_game = run.status == Some(1) && run.out.ends_with("unfinished\n");
            assert!(run.status == Some(0) || is_unfinished_game, "$ {example}\n{}", run.err);
        }
    }
}
