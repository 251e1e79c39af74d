//! Files are replaced whole or not at all.

use crate::shell::sh;

const LARGE: &str = "puzl minesweeper generate --width 100 --height 20000 --seed 1";
const SURVIVORS: &str = "echo $?; cat old; ls -A";

#[test]
fn an_error_leaves_the_old_file_and_no_other() {
    sh(&format!("echo kept > old; ({LARGE}; echo x) | puzl minesweeper -o old; {SURVIVORS}"))
        .prints("2/kept/inputs/old")
        .says("line 20001");
    sh(&format!(
        "echo kept > old; puzl monkey-grid --where '1/(x+9) < 9' --image old; {SURVIVORS}"
    ))
    .prints("2/kept/inputs/old");
}

#[test]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    sh(&format!("echo kept > old; (ulimit -f 64; {LARGE} -o old); {SURVIVORS}"))
        .prints("2/kept/inputs/old")
        .says("cannot write old");
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let script = format!(
            "echo kept > old; mkfifo pipe; set -m; puzl minesweeper pipe -o old & exec 3> pipe; {LARGE} >&3
             ls .puzl-* | wc -l | xargs; rm pipe; kill -{signal} $!; while kill -0 $! 2>/dev/null; do sleep 0.05; done
             trap : INT; wait $!; {SURVIVORS}"
        );
        sh(&script).prints(&format!("1/{status}/kept/inputs/old"));
    }
}

#[test]
fn the_input_may_be_the_output() {
    sh("echo 'x *' > a; puzl minesweeper a -o a; cat a").prints("x 1");
}

#[test]
fn permissions_and_links_stay() {
    let mode = "ls -l a | cut -c1-10";
    sh(&format!("umask 027; echo x | puzl minesweeper -o a; {mode}")).prints("-rw-r-----");
    sh(&format!(
        "touch a; chmod 604 a; ln -s a link; echo x | puzl minesweeper -o link; cat a; {mode}"
    ))
    .prints("x/-rw----r--");
}

#[test]
fn the_owner_and_the_group_stay() {
    // Root gives the file to another user. Anyone else can only change its group.
    let give_away = "chown 1:2 a 2>/dev/null || chgrp $(id -G | awk '{print $NF}') a";
    let owners = "ls -ln a | awk '{print $3, $4}'";
    sh(&format!("touch a; {give_away}; {owners} > before; echo x | puzl minesweeper -o a; {owners} | cmp - before; cat a"))
        .prints("x");
}

#[test]
fn standard_output_and_pipes_are_written_in_place() {
    sh("echo first > a; echo 'x *' | puzl minesweeper -o /dev/stdout >> a; cat a")
        .prints("first/x 1");
    sh("mkfifo pipe; echo 'x *' | puzl minesweeper -o pipe & cat pipe").prints("x 1");
    sh("puzl monkey-grid 3 --image /dev/stdout > a; puzl monkey-grid 3 --image b; cmp a b")
        .prints("25");
}

#[test]
fn empty_input_replaces_no_file() {
    for input in ["true", "echo"] {
        sh(&format!("echo kept > old; {input} | puzl minesweeper -o old; {SURVIVORS}"))
            .prints("2/kept/inputs/old");
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    for outputs in [
        "--image new --animate ./new",
        "--image new --animate here/new",
        "--image new --animate to-new",
        "--image old --animate hard",
        "--image - --animate /dev/stdout",
        "--image old >> old",
        "--image - --explain",
    ] {
        let links = "echo kept > old; ln old hard; ln -s . here; ln -s new to-new";
        sh(&format!("{links}; puzl monkey-grid 5 {outputs}; echo $?; cat old; test ! -e new"))
            .prints("2/kept")
            .says("two outputs");
    }
}

#[test]
fn a_closed_pipe_loses_no_picture() {
    sh("exec 3> >(:); wait $!; puzl monkey-grid --image - --animate a.gif >&3; head -c 3 a.gif")
        .prints("GIF");
}

#[test]
fn a_picture_never_replaces_the_file_of_its_n() {
    for arguments in ["n --image n", "link --animate ./n", "- --image n < n"] {
        sh(&format!("echo 5 > n; ln -s n link; puzl monkey-grid {arguments}; echo $?; cat n"))
            .prints("2/5")
            .says("also an output");
    }
}

#[test]
fn no_subcommand_reads_what_it_prints() {
    for command in [
        "count-no-one n",
        "count-no-one < n",
        "monkey-grid n",
        "monkey-business n",
        "minesweeper n",
        "minesweeper solve --each < n",
        "minesweeper play n",
        "minesweeper play < n",
    ] {
        sh(&format!("ulimit -f 64; echo 25 > n; puzl {command} >> n; echo $?; cat n"))
            .prints("2/25")
            .says("also an output");
    }
    sh("ulimit -f 64; echo 1x > n; puzl count-no-one --keep-going n 2>> n; echo $?; wc -l < n | xargs")
        .prints("2/2");
}

#[test]
#[ignore = "needs setfacl"]
fn a_file_keeps_its_access_control_list_and_gains_none() {
    for setting in ["setfacl -m u:1:rw,g::- d/a", "setfacl -d -m u:1:rw d"] {
        sh(&format!(
            "mkdir d; touch d/a; chmod 640 d/a; {setting}; getfacl d/a > before
             echo x | puzl minesweeper -o d/a; getfacl d/a | diff before - && cat d/a"
        ))
        .prints("x");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_keeps_its_extended_attributes() {
    let shell = crate::shell::Shell::new();
    shell.run("echo old > a").quietly();
    xattr::set(shell.path("a"), "user.origin", b"week 126").unwrap();
    shell.run("echo 'x *' | puzl minesweeper -o a; cat a").prints("x 1");
    assert_eq!(xattr::get(shell.path("a"), "user.origin").unwrap().unwrap(), b"week 126");
}

#[test]
fn a_directory_is_named_as_one() {
    for command in ["count-no-one", "monkey-business", "minesweeper", "minesweeper solve"] {
        sh(&format!("puzl {command} inputs")).fails("inputs: this is a directory");
    }
    sh("mkdir d; echo x | puzl minesweeper -o d").fails("cannot write d: it is a directory");
}

#[test]
fn text_is_never_written_under_the_name_of_a_picture() {
    for command in ["minesweeper generate", "monkey-business generate", "minesweeper"] {
        sh(&format!("echo x | puzl {command} -o board.PNG; echo $?; ls"))
            .prints("2/inputs")
            .says("does not end in .png");
    }
}

#[test]
#[cfg(feature = "screenshots")]
fn a_picture_where_text_is_wanted_points_to_solve() {
    let commands =
        ["count-no-one", "monkey-grid", "monkey-business", "minesweeper", "minesweeper grade"];
    for command in commands {
        for input in ["a.png", "- < a.png"] {
            sh(&format!("puzl monkey-grid 3 --image a.png > /dev/null; puzl {command} {input}"))
                .fails("only `puzl minesweeper solve` reads pictures");
        }
    }
}
