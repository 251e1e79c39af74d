//! Running scripts with `puzl` on the path, in a fresh folder that has the sample inputs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::low_level::signal_name;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Shell(TempDir);

/// What a script did.
pub struct Run {
    script: String,
    pub out: String,
    pub err: String,
    pub status: Option<i32>,
}

impl Shell {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(Path::new(ROOT).join("inputs"), folder.path().join("inputs"))
            .unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, script: &str) -> Command {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(stop_passing_on_ignored_signals);
        let binaries = Path::new(env!("CARGO_BIN_EXE_puzl")).parent().unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", script]).current_dir(self.0.path());
        bash.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        bash.env("TERM", "xterm-256color").env_remove("NO_COLOR").env_remove("COLUMNS");
        bash.env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        bash
    }

    pub fn run(&self, script: &str) -> Run {
        let output = self.command(script).stdin(Stdio::null()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            script: script.into(),
            out: text(&output.stdout),
            err: text(&output.stderr),
            status: output.status.code(),
        }
    }
}

/// Gives every script the default action for the signals that the tests send, however the tests
/// were started: `cargo test &` in a script ignores SIGINT and SIGQUIT, and `nohup` ignores SIGHUP.
///
/// A child inherits an ignored signal, and no shell can undo that. But it does not inherit a
/// handler, so each ignored signal gets one that does nothing.
fn stop_passing_on_ignored_signals() {
    let ignored = Command::new("bash").args(["-c", "trap -p"]).output().unwrap().stdout;
    let ignored = String::from_utf8(ignored).unwrap();
    for signal in [SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP] {
        if ignored.contains(signal_name(signal).unwrap()) {
            signal_hook::flag::register(signal, Arc::default()).unwrap();
        }
    }
}

pub fn sh(script: &str) -> Run {
    Shell::new().run(script)
}

impl Run {
    /// Asserts the status, and the standard output with `/` between its lines.
    #[track_caller]
    pub fn ends(self, status: i32, lines: &str) -> Self {
        let out = self.out.lines().collect::<Vec<_>>().join("/");
        assert_eq!(
            (self.status, out.as_str()),
            (Some(status), lines),
            "$ {}\n{}",
            self.script,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn prints(self, lines: &str) -> Self {
        self.ends(0, lines)
    }

    /// Asserts that standard error has these `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "$ {}\nshould say {words:?}:\n{}", self.script, self.err);
        self
    }

    #[track_caller]
    pub fn quietly(self) {
        assert_eq!(self.err, "", "$ {}", self.script);
    }

    /// Asserts an error with these `words`, and no answer.
    #[track_caller]
    pub fn fails(self, words: &str) -> Self {
        self.ends(2, "").says(words)
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("$ {}\n{error}: {}", self.script, self.out))
    }
}
