//! The full-screen game. Its entry point is [`play`].
//!
//! An event from the [`terminal`] becomes an action by the table in [`keys`]. The [`session`]
//! applies it to the current [`attempt`], with no input or output, and asks the [`adviser`] for
//! any hint. Then [`draw`] turns the session into lines: the cells that are in the [`viewport`],
//! and under them the [`status`].

mod adviser;
mod attempt;
mod draw;
mod job_control;
mod keys;
mod session;
mod status;
mod terminal;
mod viewport;

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use self::job_control::JobControl;
use self::keys::Action;
use self::session::{Flow, Session};
use self::terminal::Terminal;
use super::setup::Setup;
use crate::cli::io::signals;
use crate::cli::io::stdout::Output;

/// The longest wait for an event, after which the clock and the signals are looked at.
const IDLE_WAIT: Duration = Duration::from_millis(100);

/// The wait while the adviser is at work. It is about one frame of a display.
const THINKING_WAIT: Duration = Duration::from_millis(15);

/// The cells that one step of the mouse wheel moves the cursor.
const WHEEL_STEP: isize = 3;

/// Why the terminal is given back.
enum Exit {
    Quit,
    /// Ctrl-C, which in raw mode arrives as a key.
    InterruptKey,
    /// Ctrl-Z, likewise.
    SuspendKey,
    /// Another process has asked this one to stop, or has stopped and continued it.
    Signal,
}

/// Plays until the player quits. The terminal is given back for each suspension, and taken anew.
pub fn play(setup: Setup, out: &Output) -> Result<()> {
    signals::undo_before_panic_message();
    let mut session = Session::new(setup, out.window())?;
    let job_control = JobControl::new()?;
    loop {
        job_control.wait_for_foreground();
        let mut terminal = Terminal::take()?;
        let exit = run(&mut terminal, &mut session, &job_control, out)?;
        drop(terminal);
        match exit {
            Exit::Quit => return Ok(()),
            Exit::InterruptKey => job_control.interrupt_job()?,
            Exit::SuspendKey => job_control.suspend_job()?,
            Exit::Signal => job_control.stop_if_asked()?,
        }
    }
}

fn run(
    terminal: &mut Terminal,
    session: &mut Session,
    job_control: &JobControl,
    out: &Output,
) -> Result<Exit> {
    let mut window = out.window();
    session.resize(window);
    let mut drawn_second = None;
    while !job_control.has_signal() {
        let mut has_news = session.collect_advice();
        // An easy position is solved within one short wait, and "Thinking" then never flickers by.
        if session.is_thinking() && drawn_second.is_none() {
            std::thread::sleep(THINKING_WAIT);
            has_news |= session.collect_advice();
        }
        let second = Some(session.attempt.time().as_secs());
        if has_news || drawn_second != second {
            session.page_scroll = session.page_scroll.min(draw::page_overflow(session));
            terminal.show(draw::frame(session, out.colour))?;
            drawn_second = second;
        }
        let wait = if session.is_thinking() { THINKING_WAIT } else { IDLE_WAIT };
        let events = terminal.events(wait)?;
        // The size itself is watched, because a resize before the first wait sends no event.
        if window != out.window() {
            window = out.window();
            session.resize(window);
            terminal.forget_lines();
            drawn_second = None;
        }
        for event in events {
            drawn_second = None;
            match event {
                Event::Key(key) if !key.is_release() => {
                    if let Some(exit) = handle_key(key, session, terminal) {
                        return Ok(exit);
                    }
                }
                Event::Mouse(mouse) => handle_mouse(mouse, session),
                Event::Resize(..) => terminal.forget_lines(),
                _ => {}
            }
        }
    }
    Ok(Exit::Signal)
}

fn handle_key(key: KeyEvent, session: &mut Session, terminal: &mut Terminal) -> Option<Exit> {
    if !key.modifiers.contains(KeyModifiers::CONTROL) {
        return (session.act(keys::action(key.code)?) == Flow::Quit).then_some(Exit::Quit);
    }
    match key.code {
        KeyCode::Char('c') => return Some(Exit::InterruptKey),
        KeyCode::Char('z') => return Some(Exit::SuspendKey),
        KeyCode::Char('l') => terminal.forget_lines(),
        _ => {}
    }
    None
}

fn handle_mouse(mouse: MouseEvent, session: &mut Session) {
    let mut click = |action| session.click(mouse.column.into(), mouse.row.into(), action);
    let (columns, rows) = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => return click(Action::Open),
        MouseEventKind::Down(MouseButton::Right) => return click(Action::Flag),
        MouseEventKind::Down(MouseButton::Middle) => return click(Action::Chord),
        MouseEventKind::ScrollUp => (0, -WHEEL_STEP),
        MouseEventKind::ScrollDown => (0, WHEEL_STEP),
        MouseEventKind::ScrollLeft => (-WHEEL_STEP, 0),
        MouseEventKind::ScrollRight => (WHEEL_STEP, 0),
        _ => return,
    };
    session.act(Action::Go(columns, rows));
}
