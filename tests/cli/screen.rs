//! The full-screen game, through a pseudo-terminal.

use vt100::Color;

use crate::terminal::Terminal;

const FIELD: &str = "printf '....\\n..*.\\n...*\\n' > f";
const UP_LEFT: &str = "\x1b[A\x1b[D\x1b[D";

fn start(environment: &str) -> Terminal {
    let mut terminal = Terminal::run(&format!(
        "{FIELD}; {environment} bash -c 'echo $$ > pid; exec puzl minesweeper play f'"
    ));
    terminal.shows("│ ■ ■[■]■ │").shows("q quit");
    terminal
}

#[test]
fn a_game_is_won_by_keys() {
    let mut game = start("");
    game.press("f").shows("Mines 1").press(UP_LEFT).press(" ").shows("│[·]1 ■ ■ │\n│ · 1 F ■ │");
    assert_eq!(game.screen().cell(2, 4).unwrap().fgcolor(), Color::Idx(12), "a 1 is blue");
    game.press("ljc")
        .shows("│ · 1 2 ■ │")
        .press("kl\r")
        .shows("You won")
        .shows("│ · 1 F 2 │\n│ · 1 2 F │");
    game.press("q").ends(0);
}

#[test]
fn a_game_is_won_by_mouse() {
    let mut game = start("");
    game.click(0, 2, 2)
        .click(2, 6, 3)
        .click(1, 4, 3)
        .shows("│ · 1 2 ■ │")
        .click(0, 6, 2)
        .shows("You won");
    game.press("q").ends(0);
}

#[test]
fn a_loss_shows_mines_and_wrong_flags_without_colour_and_can_be_undone() {
    let mut game = start("NO_COLOR=1");
    game.click(0, 2, 2)
        .click(2, 6, 2)
        .click(0, 6, 3)
        .shows("You lost")
        .shows("│ · 1 X ■ │\n│ · 1[@]■ │\n│ · 1 ■ * │");
    assert!(!game.has_colour());
    game.press("u").shows("│ · 1 F ■ │\n│ · 1[■]■ │\n│ · 1 ■ ■ │").press(" ").shows("You lost");
    game.press("r").shows("Mines 2").shows("│ ■ ■[■]■ │").press("q").ends(0);
}

#[test]
fn hints_and_chances_ignore_the_flags() {
    let mut game = start("");
    game.click(0, 2, 2).click(2, 6, 2).press("t").shows("Hint: 2,2 is safe");
    game.press("p").shows("│  ·  1  S 33 │\n│  ·  1  M 33 │").press("l").shows("Here: 33.333%");
    game.press("p").shows("│ · 1 F ■ │").press("q").ends(0);
}

#[test]
fn the_clock_ticks_by_itself() {
    start("").click(0, 2, 2).shows("Time 1").shows("Time 2").press("q").ends(0);
}

#[test]
fn the_help_lists_the_keys_that_the_manual_does() {
    let mut game = start("");
    let help = game.press("?").shows("wheel").screen().contents();
    let manual = std::fs::read_to_string(format!("{}/docs/play.md", crate::shell::ROOT)).unwrap();
    for line in help.lines().skip(1) {
        assert!(manual.contains(line.trim_end()), "docs/play.md lacks: {line}");
    }
    game.press("?").shows("│ ■ ■[■]■ │").press("q").ends(0);
}

#[test]
fn a_large_board_scrolls_and_follows_the_window() {
    let mut game =
        Terminal::run("puzl minesweeper play --width 1000 --height 1000 --mines 1 --seed 1");
    game.shows("At 500,500")
        .shows("▲")
        .shows("▶")
        .press(&"L".repeat(50))
        .shows("At 999,500")
        .shows("■[■]│");
    game.resize(23, 9).shows("┌──────────▲──────────┐").press(" ").shows("You won");
    game.press("n").shows("Mines 1").resize(80, 24).shows("Seed 2").press("q").ends(0);
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    start("").press("\x03").ends(130);
    let mut game = start("");
    game.shell.run("kill -TERM $(cat pid)").prints("");
    game.ends(143);
}
