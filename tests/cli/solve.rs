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
        "complete": true, "safe": [], "mines": [[1, 0]], "best": [2, 0], "answer": "open 2,0  # 50.0% risk",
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
