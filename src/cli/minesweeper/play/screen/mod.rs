//! The full-screen game. Its entry point is [`play`].
//!
//! An event from the [`terminal`] becomes an action by the table in [`keys`]. The [`session`]
//! applies it to the current [`attempt`], with no input or output, and asks the [`adviser`] for
//! any hint. Then [`draw`] turns the session into lines: the cells that are in the [`viewport`],
//! and under them the status.

mod adviser;
mod attempt;
mod draw;
mod job_control;
mod keys;
mod session;
mod terminal;
mod viewport;

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use self::job_control::{Break, JobControl};
use self::keys::Action;
use self::session::Session;
use self::terminal::Terminal;
use super::setup::Setup;
use crate::cli::io::{Output, signals};

/// The longest wait for an event, after which the clock and the signals are looked at.
const IDLE_WAIT: Duration = Duration::from_millis(100);

/// The wait while the adviser is at work. It is about one frame of a display.
const THINKING_WAIT: Duration = Duration::from_millis(15);

/// The cells that one step of the mouse wheel moves the cursor.
const WHEEL_STEP: isize = 3;

/// Plays until the player quits. The terminal is given back for each suspension, and taken anew.
pub fn play(setup: Setup, out: &Output) -> Result<()> {
    signals::undo_before_panic_message();
    let mut session = Session::new(setup, out.window())?;
    let job_control = JobControl::new()?;
    while let Some(cause) = run(&mut session, &job_control, out)? {
        job_control.take_break(cause)?;
    }
    Ok(())
}

/// Holds the terminal until the player quits, or until there is cause for a break.
fn run(session: &mut Session, job_control: &JobControl, out: &Output) -> Result<Option<Break>> {
    let mut terminal = Terminal::take()?;
    let mut window = out.window();
    session.resize(window);
    let mut drawn_second = None;
    while !job_control.has_signal() {
        let mut has_news = session.collect_advice();
        // An easy position is solved within one short wait, and "Thinking" then never flickers by.
        if session.adviser.is_thinking() && drawn_second.is_none() {
            std::thread::sleep(THINKING_WAIT);
            has_news |= session.collect_advice();
        }
        let second = Some(session.attempt.time().as_secs());
        if has_news || drawn_second != second {
            session.page_scroll = session.page_scroll.min(draw::page_overflow(session));
            terminal.show(draw::frame(session, out.colour))?;
            drawn_second = second;
        }
        let wait = if session.adviser.is_thinking() { THINKING_WAIT } else { IDLE_WAIT };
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
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        KeyCode::Char('c') => return Ok(Some(Break::InterruptKey)),
                        KeyCode::Char('z') => return Ok(Some(Break::SuspendKey)),
                        KeyCode::Char('l') => terminal.forget_lines(),
                        _ => {}
                    }
                }
                Event::Key(key) => match keys::action(key.code) {
                    Some(Action::Quit) if session.page.is_none() => return Ok(None),
                    Some(action) => session.act(action),
                    None => {}
                },
                Event::Mouse(mouse) => handle_mouse(mouse, session),
                Event::Resize(..) => terminal.forget_lines(),
                _ => {}
            }
        }
    }
    Ok(Some(Break::Signal))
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
