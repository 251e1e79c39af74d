//! Signals and job control: around the full-screen game, and while a file is written.

use crate::shell::sh;
use crate::terminal::Terminal;

/// The game, which leaves its process ID in the file `pid`.
const GAME: &str = "bash -c 'echo $$ > pid; exec puzl minesweeper play --seed 1'";

/// What follows a job that stops: say so, and bring it back after a line is typed.
const THEN_FG: &str = "echo at the prompt; read -r; fg";

fn start(script: &str) -> Terminal {
    let mut terminal = Terminal::run(script);
    terminal.shows("q quit");
    terminal
}

fn send(signal: &str, terminal: &Terminal) {
    terminal.shell.run(&format!("kill -{signal} $(cat pid)")).prints("");
}

/// Types the line that `THEN_FG` waits for. Keys must then work without Enter again.
#[track_caller]
fn assert_goes_on_after_fg(game: &mut Terminal) {
    game.press("\n").shows("q quit").press("l").shows("At 5,4").press("q");
}

#[test]
fn the_terminal_is_given_back_before_a_signal_ends_the_game() {
    start(GAME).press("\x03").ends(130);
    for (signal, status) in [("TERM", 143), ("HUP", 129), ("ALRM", 142)] {
        let mut game = start(GAME);
        send(signal, &game);
        game.ends(status);
    }
}

#[test]
fn ctrl_c_ends_a_script_around_the_game() {
    start(&format!("(while true; do {GAME}; done)")).press("\x03").ends(130);
}

#[test]
fn ctrl_c_does_nothing_where_it_is_ignored() {
    let mut game = start(&format!("trap '' INT; {GAME}"));
    game.press("\x03l").shows("At 5,4").press("q").ends(0);
}

#[test]
fn ctrl_z_stops_a_script_around_the_game() {
    let mut game = start(&format!("set -m; ({GAME}; exit 7); {THEN_FG}"));
    assert!(game.press("\x1a").shows("at the prompt").is_given_back());
    // The prompt only shows that the script has stopped. An `fg` that is quicker than any person's
    // could come before the game stops, and leave it stopped.
    game.waits_for("the game to stop", |game| {
        game.shell.run("ps -o stat= -p $(cat pid)").out.trim().starts_with('T')
    });
    assert_goes_on_after_fg(&mut game);
    game.ends(7);
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() {
    start(GAME).press("\x1al").shows("At 5,4").press("q").ends(0);
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back() {
    let mut game = start(&format!("set -m; {GAME}; {THEN_FG}"));
    send("TSTP", &game);
    assert!(game.shows("at the prompt").is_given_back());
    assert_goes_on_after_fg(&mut game);
    game.ends(0);
}

#[test]
fn raw_mode_is_back_after_a_stop_that_cannot_be_caught() {
    let mut game = start(&format!("set -m; {GAME}; stty \"$before\"; printf '\\e[2J'; {THEN_FG}"));
    send("STOP", &game);
    assert_goes_on_after_fg(game.shows("at the prompt"));
    game.ends(0);
}

#[test]
fn a_game_in_the_background_leaves_the_terminal_alone_and_can_be_killed() {
    let mut game = start(&format!("set -m; {GAME}; bg; sleep 0.3; {THEN_FG}"));
    assert!(game.press("\x1a").shows("at the prompt").is_given_back());
    assert_goes_on_after_fg(&mut game);
    game.ends(0);

    let kill = "kill %1; while kill -0 $(cat pid) 2> /dev/null; do sleep 0.05; done";
    start(&format!("set -m; {GAME}; {kill}")).press("\x1a").ends(0);
}

#[test]
fn the_game_ends_with_its_terminal_even_if_the_hang_up_is_ignored() {
    let game = start(&format!("(trap '' HUP; {GAME} 2> error; echo $? $(cat error) > end)"));
    let end = game.close_and_read("end");
    assert!(end.starts_with("2 error: "), "{end}");
}

#[test]
fn an_ignored_signal_stays_ignored_while_a_file_is_written() {
    for signal in ["INT", "QUIT", "TERM", "HUP"] {
        // The field is more than a pipe holds, so puzl is at work on it when the signal comes.
        let script = format!(
            "mkfifo pipe; trap '' {signal}; puzl minesweeper pipe -o out & exec 3> pipe
             puzl minesweeper generate --width 100 --height 20000 --seed 1 >&3
             kill -{signal} $!; sleep 0.2; exec 3>&-; wait $!; echo $?; wc -l < out | xargs"
        );
        sh(&script).prints("0/20000");
    }
}
