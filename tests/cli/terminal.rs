//! Running a script in a pseudo-terminal, and reading the screen as a person would.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::time::{Duration, Instant};

use ptyprocess::PtyProcess;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{LocalModes, tcgetattr, tcgetpgrp};

use crate::shell::Shell;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The longest wait for output before a condition is looked at again.
const OUTPUT_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

/// A script on a terminal of its own. Dropping it ends whatever the script has started.
pub struct Terminal {
    pub shell: Shell,
    /// Before `process`, whose own drop would ask politely, and wait.
    jobs: Jobs,
    process: PtyProcess,
    /// Our end of the terminal: what is written to it is typed, and what is read is shown.
    master: File,
    parser: vt100::Parser,
}

/// The process groups that have had the terminal. They are killed when this is dropped.
struct Jobs(Vec<Pid>);

impl Terminal {
    /// Runs `script` at 80×24. After it the shell prints `status N`, and `restored` if the
    /// terminal's settings are what they were. It then waits, to keep the terminal open.
    pub fn run(script: &str) -> Self {
        let shell = Shell::new();
        let script = format!(
            "stty rows 24 cols 80; before=$(stty -g); trap : INT; {script}
             echo \"status $? $([ \"$before\" = \"$(stty -g)\" ] && echo restored).\"
             while read -r; do :; done"
        );
        let process = PtyProcess::spawn(shell.command(&script)).unwrap();
        Self {
            shell,
            master: process.get_raw_handle().unwrap(),
            jobs: Jobs(Vec::from_iter(Pid::from_raw(process.pid().as_raw()))),
            process,
            parser: vt100::Parser::new(positive(24), positive(80), 0),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks button 0 (left), 1 (middle) or 2 (right) at a column and row, counted from 0.
    pub fn click(&mut self, button: u8, column: usize, row: usize) -> &mut Self {
        let place = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.press(&format!("{place}M{place}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(positive(rows), positive(columns));
        self.process.set_window_size(columns, rows).unwrap();
        self
    }

    /// Waits until `condition` holds. `wanted` says what that is, should it never do so.
    #[track_caller]
    pub fn waits_for(&mut self, wanted: &str, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !condition(self) {
            let is_open = self.read_output();
            assert!(
                is_open && Instant::now() < deadline,
                "waited in vain for\n{wanted}\nThe screen shows:\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.waits_for(text, |terminal| terminal.screen().contents().contains(text))
    }

    /// Waits for the script to end with `status`, and asserts that the terminal is as it was.
    #[track_caller]
    pub fn ends(&mut self, status: i32) {
        assert!(self.shows(&format!("status {status} restored.")).is_given_back());
    }

    /// Whether the terminal is as a shell expects it.
    pub fn is_given_back(&self) -> bool {
        let screen = self.screen();
        tcgetattr(&self.master).unwrap().local_modes.contains(LocalModes::ICANON)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Closes the terminal, as closing its window does, and waits for the script to write `file`.
    #[track_caller]
    pub fn close_and_read(self, file: &str) -> String {
        let Self { shell, process, master, jobs: _jobs, .. } = self;
        drop((master, process));
        let deadline = Instant::now() + PATIENCE;
        loop {
            match std::fs::read_to_string(shell.path(file)) {
                Ok(text) if text.ends_with('\n') => return text,
                _ => assert!(Instant::now() < deadline, "{file} was never written"),
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Whether any cell of the screen has a colour.
    pub fn has_colour(&self) -> bool {
        let (rows, columns) = self.screen().size();
        let mut cells = (0..rows.get()).flat_map(|row| {
            (0..columns.get()).filter_map(move |column| self.screen().cell(row, column))
        });
        cells.any(|cell| (cell.fgcolor(), cell.bgcolor()) != Default::default())
    }

    /// Shows any output that comes within a short wait. False if no process has the terminal open.
    fn read_output(&mut self) -> bool {
        let foreground = tcgetpgrp(&self.master).ok();
        self.jobs.0.extend(foreground.filter(|group| !self.jobs.0.contains(group)));
        if poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&OUTPUT_WAIT)) != Ok(1) {
            return true;
        }
        let mut buffer = [0; 4096];
        let count = self.master.read(&mut buffer).unwrap_or(0);
        self.parser.process(&buffer[..count]);
        count > 0
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for &group in &self.0 {
            // A group that has ended already is no error.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

fn positive(size: u16) -> NonZero<u16> {
    NonZero::new(size).unwrap()
}
