//! What all subcommands share: input, output and status.

use crate::shell::{Shell, sh};
use crate::terminal::Terminal;

/// Each reader, with a clean input.
const READERS: [(&str, &str); 6] = [
    ("monkey-grid", "numbers.txt"),
    ("monkey-business", "notes-example.txt"),
    ("count-no-one", "numbers.txt"),
    ("minesweeper", "field-example.txt"),
    ("minesweeper", "fields-uva.txt"),
    ("minesweeper solve", "position-small.mine"),
];

fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    vec![
        windows.clone().into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        format!("\u{FEFF}{clean}").into(),
        format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"# donn\xE9es d\x92essai\n", clean.as_bytes()].concat(),
        clean.to_uppercase().into(),
        clean.replace(' ', "\u{A0}").into(),
        clean.replace(' ', "\t").into(),
        clean.replace('\n', "\n\n").into(),
        clean.replace('\n', "  # a remark\n").into(),
        format!("```text\n{clean}```\n").into(),
        format!("Example 1\n\nInput:\n{clean}\nOutput:\n    7\n    which is why\n").into(),
        format!("Input: {clean}Output: 7").into(),
        format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("The input:\n\n    {}\n", clean.replace('\n', " \n    ")).into(),
    ]
}

#[test]
fn every_saved_form_gives_the_clean_answer() {
    let shell = Shell::new();
    for (command, input) in READERS {
        let clean = shell.run(&format!("puzl {command} inputs/{input}"));
        assert!(clean.status == Some(0) && !clean.out.is_empty(), "{command}: {}", clean.err);
        for form in saved_forms(&std::fs::read_to_string(shell.path("inputs").join(input)).unwrap())
        {
            std::fs::write(shell.path("saved"), &form).unwrap();
            let saved = shell.run(&format!("puzl {command} - < saved"));
            // A mine keeps its letter case.
            let answer = saved.out.replace('X', "x");
            assert_eq!(answer, clean.out, "{command}: {}\n{}", saved.err, form.escape_ascii());
        }
    }
}

#[test]
fn a_huge_line_that_is_no_text_is_refused_in_little_memory() {
    for (command, _) in READERS {
        let bytes = "head -c 100000000 /dev/zero | LC_ALL=C tr '\\0' '\\377'";
        sh(&format!("ulimit -d 524288; {bytes} | puzl {command} -")).fails("bytes in a line");
    }
}

#[test]
fn a_list_is_offered_only_where_one_is_taken() {
    sh("puzl count-no-one 1,20,1000").fails("the list `1, 20, 1000`");
    sh("puzl count-no-one 1, 20, 1000").prints("0/9/728");
    sh("puzl count-no-one --from 1,20,1000 5").fails("only one is taken here");
}

#[test]
fn what_cannot_be_read_is_named() {
    for (command, _) in READERS {
        sh(&format!("puzl {command} missing.txt")).fails("missing.txt");
        sh(&format!("puzl {command} inputs")).fails("inputs");
        sh(&format!("echo 'Not Found' | puzl {command} -"))
            .fails("line 1, column 1: found `Not Found`");
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let run = sh("printf '15\\n7 2\\033O\\n' > n.txt; puzl count-no-one n.txt 25").ends(2, "8/6");
    let expected = "error: n.txt: line 2, column 3: found `2\\u{1b}O`, expected a number\n  | 7 2\\u{1b}O\n  |   ^^^^^^^^\n";
    assert_eq!(run.err, expected);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    sh("puzl count-no-one --list 1e100 | head -1").prints("2").quietly();
    sh("puzl monkey-grid 40 --points | head -1").prints("0 0").quietly();
    sh("puzl monkey-business --part 2 --rounds 1e18 --trace inputs/notes.txt 2>/dev/null | head -1").prints("Round 1");
    sh("puzl minesweeper generate --height 1e12 --percent 100 --seed 1 | puzl minesweeper --format spaced | head -c 3").prints("x x").quietly();
}

#[test]
fn a_closed_pipe_keeps_a_status_that_is_known() {
    // Standard output is a pipe whose reader has gone before puzl starts.
    let closed = "exec 3> >(:); wait $!; exec >&3";
    for (command, status) in [
        ("puzl monkey-grid --at 300,0 --explain", 1),
        ("puzl count-no-one --nth --only 0 --json 5", 1),
        ("printf '2x1x0\\n1H\\n' | puzl minesweeper solve --json", 1),
        ("echo '*.' > f; echo 'open 0,0' | puzl minesweeper play f", 1),
        ("puzl count-no-one --list --keep-going missing 1e9", 2),
        ("puzl count-no-one 5 missing", 2),
        ("puzl --no-such-flag 2>&1", 2),
        ("puzl count-no-one 5", 0),
    ] {
        sh(&format!("{closed}; {command}")).ends(status, "");
    }
}

/// Commands that start threads if they can.
const THREADED_COMMANDS: [&str; 4] = [
    "puzl count-no-one --nth 7^200000",
    "puzl monkey-business inputs/notes.txt --part 1 --rounds 300 --after 1,300",
    "puzl minesweeper simulate --games 10 --seed 1",
    "puzl minesweeper generate --seed 1 -o field.txt && cat field.txt",
];

/// Asserts that each threaded command prints what it usually does, after the shell's `restriction`.
fn assert_answers_stay_after(restriction: &str) {
    for command in THREADED_COMMANDS {
        let usual = sh(command);
        let restricted = sh(&format!("{restriction}; {command}"));
        assert_eq!(restricted.status, Some(0), "{command}: {}", restricted.err);
        assert!(restricted.out == usual.out, "{command}");
    }
}

#[test]
fn the_answers_stay_when_no_thread_can_start() {
    // No machine has room for such a stack. A limit on processes would not bind root.
    assert_answers_stay_after("export RUST_MIN_STACK=1000000000000000000");
}

#[test]
#[cfg(target_os = "linux")]
fn the_answers_stay_when_memory_is_too_short_for_every_thread() {
    for kilobytes in [150_000, 400_000] {
        assert_answers_stay_after(&format!("export RAYON_NUM_THREADS=32; ulimit -v {kilobytes}"));
    }
}

#[test]
fn a_full_disk_is_an_error() {
    if std::path::Path::new("/dev/full").exists() {
        sh("puzl count-no-one 15 > /dev/full").fails("No space");
    }
}

#[test]
fn a_terminal_gets_labels_and_is_never_waited_on() {
    Terminal::run("puzl monkey-business inputs/notes-example.txt")
        .shows("part 1: 10605\npart 2: 2713310158")
        .ends(0);
    Terminal::run("puzl monkey-business --rounds 1 --counts inputs/notes-example.txt")
        .shows("Monkey 0: 2 ████")
        .ends(0);
    for command in ["monkey-business", "count-no-one", "minesweeper", "minesweeper solve"] {
        Terminal::run(&format!("puzl {command}")).shows("usage: puzl").ends(2);
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    for (environment, has_colour) in
        [("", true), ("NO_COLOR=1", false), ("CLICOLOR=0", false), ("env -u TERM -u CI", false)]
    {
        for command in [
            "minesweeper inputs/field-example.txt",
            "monkey-grid 5 --show",
            "minesweeper solve --probabilities inputs/position-small.mine",
        ] {
            let mut terminal = Terminal::run(&format!("{environment} puzl {command}"));
            terminal.ends(0);
            assert_eq!(terminal.has_colour(), has_colour, "{environment} {command}");
        }
    }
}

#[test]
fn colour_can_be_forced_on_a_pipe_but_numbers_and_json_stay_bare() {
    let forced = |arguments| sh(&format!("CLICOLOR_FORCE=1 puzl {arguments}")).out.contains('\x1b');
    assert!(forced("minesweeper inputs/field-example.txt") && forced("monkey-grid 5 --show"));
    assert!(!forced("count-no-one 5") && !forced("minesweeper --json inputs/field-example.txt"));
}

#[test]
fn long_work_shows_progress_on_a_terminal() {
    Terminal::run("puzl minesweeper simulate --games 1e7 --seed 1")
        .shows("playing")
        .shows("%")
        .press("\x03")
        .ends(130);
}
