//! Running a script in a pseudo-terminal, and reading the screen as a person would.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ptyprocess::PtyProcess;

use crate::shell::Shell;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub shell: Shell,
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Runs `script` at 80×24. After it the shell prints `status N`, and `restored` if the
    /// terminal's settings are what they were.
    pub fn run(script: &str) -> Self {
        let shell = Shell::new();
        let script = format!(
            "stty rows 24 cols 80; before=$(stty -g); trap : INT; {script}
             echo \"status $? $([ \"$before\" = \"$(stty -g)\" ] && echo restored).\"; sleep 600"
        );
        let process = PtyProcess::spawn(shell.command(&script)).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = process.get_raw_handle().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            shell,
            keyboard: process.get_raw_handle().unwrap(),
            process,
            output,
            parser: vt100::Parser::new(positive(24), positive(80), 0),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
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

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.screen().contents().contains(text) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!(
                    "the screen never showed\n{text}\nIt shows:\n{}",
                    self.screen().contents()
                ),
            }
        }
        self
    }

    /// Waits for the script to end with `status`, and asserts that the terminal is as it was.
    #[track_caller]
    pub fn ends(&mut self, status: i32) {
        let screen = self.shows(&format!("status {status} restored.")).screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }

    /// Whether any cell of the screen has a colour.
    pub fn has_colour(&self) -> bool {
        let (rows, columns) = self.screen().size();
        let mut cells = (0..rows.get()).flat_map(|row| {
            (0..columns.get()).filter_map(move |column| self.screen().cell(row, column))
        });
        cells.any(|cell| (cell.fgcolor(), cell.bgcolor()) != Default::default())
    }
}

fn positive(size: u16) -> NonZero<u16> {
    NonZero::new(size).unwrap()
}
