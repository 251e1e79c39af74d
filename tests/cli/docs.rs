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

/// The help of `command` and of every subcommand under it.
fn helps(command: &str) -> Vec<String> {
    let help = sh(&format!("{command} --help")).out;
    let names = section(&help, "Commands:").filter(|line| !line.starts_with("   "));
    let names = names.map(|line| line.split_whitespace().next().unwrap());
    let below =
        names.filter(|name| *name != "help").flat_map(|name| helps(&format!("{command} {name}")));
    below.chain([help.clone()]).collect()
}

fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines()
        .skip_while(move |line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
}

#[test]
fn every_help_is_short_and_leads_with_examples_that_run() {
    for help in helps("puzl") {
        assert!(help.lines().count() <= 64, "{help}");
        assert!(help.find("Examples:").unwrap() < help.find("Options:").unwrap(), "{help}");
        for example in section(&help, "Examples:") {
            let run = sh(example);
            let is_unfinished_game = run.status == Some(1) && run.out.ends_with("unfinished\n");
            assert!(run.status == Some(0) || is_unfinished_game, "$ {example}\n{}", run.err);
        }
    }
}
