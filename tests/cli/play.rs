//! The game in its line mode.

use crate::shell::{Run, sh};

fn play(moves: &str) -> Run {
    sh(&format!("printf '....\\n..*.\\n...*\\n' > f; printf '{moves}' | puzl minesweeper play f"))
}

#[track_caller]
fn assert_ends(run: &Run, status: i32, lines: &str) {
    assert!(
        run.status == Some(status) && run.out.replace('\n', "/").ends_with(lines),
        "{:?}\n{}{}",
        run.status,
        run.out,
        run.err
    );
}

#[test]
fn a_position_follows_each_move() {
    play("open 0,0\\n# a remark\\nFLAG 2, 1\\n")
        .ends(1, "4x3x2/01HH/01HH/01HH/4x3x2/01HH/01FH/01HH/unfinished")
        .quietly();
}

#[test]
fn a_game_ends_only_by_opening_cells() {
    assert_ends(
        &play("open 0,0\\nflag 2,1\\nchord 1,1\\nchord 2,0\\nopen 0,0\\n"),
        0,
        "0111/01F2/012H/won/",
    );
    assert_ends(&play("open 0,0\\nflag 2,0\\nchord 1,0\\n"), 1, "lost/");
    assert_ends(&play("flag 2,1\\nflag 3,2\\n"), 1, "HHFH/HHHF/unfinished/");
}

#[test]
fn a_bad_move_is_reported_and_the_game_goes_on() {
    let run = play("opne 1,1\\nopen 9,9\\nflag 2,1\\nopen 2,1\\nchord 0,0\\nopen 0,0\\n");
    assert_ends(&run, 1, "01HH/01FH/01HH/unfinished/");
    run.says("line 1").says("9,9 is outside").says("2,1 is flagged").says("cannot be chorded");
}

#[test]
fn a_hint_does_not_trust_flags() {
    assert_ends(
        &play("open 0,0\\nflag 2,0\\nhint\\n"),
        1,
        "01SH/01MH/01SH/open 2,2  # 0% risk/unfinished/",
    );
}

#[test]
fn solve_reads_a_game_and_the_game_takes_its_move() {
    let script = "puzl minesweeper generate --level beginner --no-guess --start 4,4 --seed 5 > f; echo -e 'open 4,4\\nhint' > moves
                  until puzl minesweeper play f < moves > game; do puzl minesweeper solve game | tail -1 | grep ' 0% risk' >> moves || exit; done
                  tail -1 game";
    sh(script).prints("won");
}

#[test]
fn the_first_click_is_safe_and_clear_where_there_is_room() {
    let first = |board: &str| {
        sh(&format!(
            "echo 'open 0,0' | puzl minesweeper play --width 3 --height 3 {board} --seed 1"
        ))
    };
    first("--mines 5").prints("3x3x5/02H/25H/HHH/won");
    first("--mines 8").prints("3x3x8/3HH/HHH/HHH/won");
    first("--mines 9").fails("at most 8");
}

#[test]
fn a_game_may_start_with_a_hint() {
    sh("echo hint | puzl minesweeper play --seed 1 | tail -2")
        .ends(1, "open 4,4  # 0% risk/unfinished");
    let solved = |moves: &str| {
        sh(&format!("printf '{moves}' | puzl minesweeper play --seed 1 | puzl minesweeper solve"))
            .out
    };
    assert!(
        solved("open 4,4").contains("risk") && solved("hint\\nopen 4,4#c") == solved("open 4,4")
    );
}

#[test]
fn a_seed_deals_the_board_that_generate_does() {
    for flags in ["--level expert --seed 3", "--level expert --seed 3 --no-guess"] {
        let moves = "printf 'open 5,5\\nopen 20,9\\nopen 9,12\\n'";
        let from_file = sh(&format!(
            "puzl minesweeper generate {flags} --start 5,5 > f; {moves} | puzl minesweeper play f"
        ))
        .out;
        assert!(
            from_file.contains('0')
                && from_file == sh(&format!("{moves} | puzl minesweeper play {flags}")).out,
            "{flags}"
        );
    }
}
