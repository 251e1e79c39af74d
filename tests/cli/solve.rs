use serde_json::json;

use crate::shell::{Run, sh};

fn solve(text: &str, flags: &str) -> Run {
    sh(&format!("printf '{text}' | puzl minesweeper solve {flags}"))
}

#[test]
fn certain_cells_are_marked_and_the_total_decides() {
    solve("4x1x1\\n1HHH\\n", "").prints("1MSS/open 2,0  # 0% risk").quietly();
    solve("1 ? ? ?\\n", "--mines 2").prints("1MHH/open 2,0  # 50.0% risk");
    solve("#####\\n11211\\n", "").prints("SMSMS/11211/open 0,0  # 0% risk").says("--mines");
    solve("3x1x2\\nF2H\\n", "").prints("F2M");
}

#[test]
fn json_has_the_exact_chances() {
    let expected = json!({
        "safe": [], "mines": [[1, 0]], "best": [2, 0], "answer": "open 2,0  # 50.0% risk",
        "probabilities": [[null, 1.0, 0.5, 0.5]],
    });
    assert_eq!(solve("4x1x2\\n1HHH\\n", "--json").json(), expected);
    assert_eq!(
        solve("1HHH\\n", "--json").json()["probabilities"],
        json!([[null, 1.0, null, null]])
    );
}

#[test]
fn an_impossible_position_is_status_1_and_names_the_fault() {
    solve("3x1x2\\nH3H\\n", "").ends(1, "").says("clue at 1,0");
    solve("3x1x0\\nH2H\\n", "").ends(1, "").says("mine total of 0");
    solve("3x1x9\\nHHH\\n", "").ends(1, "").says("mine total of 9");
    solve("2x2x1\\nHH\\n12\\n", "").ends(1, "").says("clue at");
}

#[test]
fn a_malformed_position_is_an_error() {
    solve("3x2x1\\nH1H\\n", "").fails("row 2 of the 2");
    solve("3x1x1\\nH1H\\nHHH\\n", "").fails("line 3");
    solve("3x1x1\\nH1\\n", "").fails("ragged");
    solve("H9H\\n", "").fails("column 2");
    solve("#1.\\n", "").fails("as for the other hidden cells");
    solve("H1\\nHH\\n\\nH2\\nHH\\n", "").fails("blank line");
    solve("H,1,,1,H\\n", "").fails("an open blank as 0");
    solve("MSS\\n11H\\n", "").fails("line 1");
    solve("3x2x1\\n1HH\\n1HH\\nHHH\\nopen 1,0\\n", "").fails("line 4");
    solve("2x1\\n1H\\n", "").fails("`WxHxM`");
}

#[test]
fn simulation_repeats_with_its_seed() {
    let simulate =
        || sh("puzl minesweeper simulate --games 300 --level beginner --seed 1 --json").json();
    let score = simulate();
    assert_eq!(score, simulate());
    assert!(
        score["games"] == 300 && (255..295).contains(&score["wins"].as_u64().unwrap()),
        "{score}"
    );
    sh("puzl minesweeper simulate --games 4 --width 2 --height 2 --mines 3 --seed 1")
        .prints("4/4/100.00% (51.01% to 100.00%)");
}

#[test]
fn the_player_wins_about_as_often_as_it_should() {
    let wins = sh("puzl minesweeper simulate --games 1000 --first-click open --seed 1 --json")
        .json()["wins"]
        .as_u64()
        .unwrap();
    assert!((495..595).contains(&wins), "{wins}");
}
