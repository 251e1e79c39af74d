//! The terminal: taking it over, passing on its events, and giving it back on every way out.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::keys::{self, Action};
use super::session::Session;
use super::table::Table;
use crate::cli::Verdict;
use crate::cli::io::signals::{self, Guard};
use crate::cli::io::stdout::Output;

/// How often to look whether advice is ready.
const GLANCE: Duration = Duration::from_millis(15);

/// Why the terminal is given back.
enum Exit {
    Quit,
    /// Ctrl-C or Ctrl-Z, which in raw mode arrive as keys.
    Interrupt,
    Suspend,
}

pub fn play(table: Table, out: &Output) -> Result<Verdict> {
    signals::undo_before_panic_message();
    let mut session = Session::new(table, out.window());
    loop {
        let exit = Screen::enter(out.style.has_colour())?.run(&mut session, out)?;
        match exit {
            Exit::Quit => return Ok(Verdict::Yes),
            Exit::Interrupt => {
                #[cfg(unix)]
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT)?;
                return Ok(Verdict::No);
            }
            Exit::Suspend => {
                #[cfg(unix)]
                signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                session.resize(out.window());
            }
        }
    }
}

struct Screen {
    restore: Guard,
    colour: bool,
    /// What is on it, so that only lines that change are sent.
    lines: Vec<String>,
}

impl Screen {
    fn enter(colour: bool) -> io::Result<Self> {
        let ((), restore) = Guard::new(|| {
            terminal::enable_raw_mode()?;
            Ok(((), || {
                let _ = execute!(
                    io::stdout(),
                    DisableMouseCapture,
                    EnableLineWrap,
                    Show,
                    LeaveAlternateScreen
                );
                let _ = terminal::disable_raw_mode();
            }))
        })?;
        restore.while_in_force(|| {
            execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap, EnableMouseCapture)
        })?;
        Ok(Self { restore, colour, lines: vec![] })
    }

    fn run(mut self, session: &mut Session, out: &Output) -> io::Result<Exit> {
        loop {
            session.tick();
            let next_second =
                Duration::from_millis(1000 - u64::from(session.clock().subsec_millis()));
            // An easy position is solved within a glance, and then "Thinking" never flickers by.
            if session.is_thinking() && !event::poll(GLANCE)? {
                session.tick();
            }
            self.show(super::draw::frame(session, self.colour))?;
            if !event::poll(if session.is_thinking() { GLANCE } else { next_second })? {
                continue;
            }
            match event::read()? {
                Event::Key(key) if !key.is_release() => {
                    if let Some(exit) = self.press(key, session) {
                        return Ok(exit);
                    }
                }
                Event::Mouse(mouse) => point(mouse, session),
                Event::Resize(..) => {
                    session.resize(out.window());
                    self.lines.clear();
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, key: KeyEvent, session: &mut Session) -> Option<Exit> {
        match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
            (true, KeyCode::Char('c')) => return Some(Exit::Interrupt),
            (true, KeyCode::Char('z')) => return Some(Exit::Suspend),
            (true, KeyCode::Char('l')) => self.lines.clear(),
            (true, _) => {}
            (false, code) => return (!session.act(keys::action(code)?)).then_some(Exit::Quit),
        }
        None
    }

    fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes = vec![];
        if lines.len() != self.lines.len() {
            self.lines.clear();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (row, line) in
            lines.iter().enumerate().filter(|&(row, line)| self.lines.get(row) != Some(line))
        {
            queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine))?;
            bytes.extend(line.bytes());
        }
        self.lines = lines;
        self.restore
            .while_in_force(|| io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()))
    }
}

fn point(mouse: MouseEvent, session: &mut Session) {
    let mut click = |action| session.click(mouse.column.into(), mouse.row.into(), action);
    let (columns, rows) = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => return click(Action::Open),
        MouseEventKind::Down(MouseButton::Right) => return click(Action::Flag),
        MouseEventKind::Down(MouseButton::Middle) => return click(Action::Chord),
        MouseEventKind::ScrollUp => (0, -3),
        MouseEventKind::ScrollDown => (0, 3),
        MouseEventKind::ScrollLeft => (-3, 0),
        MouseEventKind::ScrollRight => (3, 0),
        _ => return,
    };
    session.act(Action::Go(columns, rows));
}
