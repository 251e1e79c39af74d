//! One pass over a field: playing it by logic, and moving mines wherever that gets stuck.

use super::picker::{Effort, Picker};
use crate::minesweeper::logic::Player;
use crate::minesweeper::solve::{Fact, Knowledge, Place};
use crate::minesweeper::{Field, Game, State};
use crate::util::grid::Cell;

/// Pockets are filled only if there are this many known mines for each of their cells. Otherwise
/// logic was stopped early, and most of the field is yet to be played.
const MINES_PER_POCKET: usize = 20;

/// A field after a pass.
pub(super) enum Pass {
    /// Logic cleared it as it was.
    Clean(Field),
    /// Mines had to be moved, so it needs another pass.
    Repaired(Field),
}

/// Plays `field` from `start`, and repairs it on the way.
pub(super) fn pass<P: Picker>(field: Field, start: Cell, effort: &mut Effort) -> Pass {
    let mut player = Player::new(Game::new(field));
    let mut picker = P::default();
    effort.spend(player.knowledge.place_count());
    player.knowledge.settle(player.knowledge.place(start), Fact::Safe);
    player.open_plainly_safe_cells();
    if is_cleared(&player) {
        return Pass::Clean(player.game.into_field());
    }
    while !is_cleared(&player) {
        if effort.is_spent() || make_a_clue_decisive(&mut player, &mut picker, effort).is_none() {
            let mut field = player.game.into_field();
            if !(P::FILLS_POCKETS && fill_pockets(&mut field, &player.knowledge, effort)) {
                move_a_blocking_mine(&mut field, &player.knowledge, start, effort);
            }
            return Pass::Repaired(field);
        }
        player.open_plainly_safe_cells();
    }
    Pass::Repaired(player.game.into_field())
}

/// Whether the game is won, or as good as won since every mine is known.
fn is_cleared(player: &Player) -> bool {
    player.game.state() == State::Won || player.knowledge.mines_left() == Some(0)
}

/// Makes the unknown cells of one clue all safe or all mines, whichever moves fewer mines, by
/// swapping with other unknown cells. Gives `None` if there is no such clue or too few such cells.
fn make_a_clue_decisive(
    player: &mut Player,
    picker: &mut impl Picker,
    effort: &mut Effort,
) -> Option<()> {
    let Player { game, knowledge } = player;
    let clue = picker.clue(knowledge, effort)?;
    let (mines, safe): (Vec<Place>, Vec<Place>) = knowledge
        .unknown_around(clue)
        .partition(|&place| game.field().is_mine(knowledge.cell(place)));
    let mines_elsewhere = knowledge.mines_left()? - mines.len();
    let safe_elsewhere = knowledge.unknown_count() - mines_elsewhere - mines.len() - safe.len();
    let moves_mines_out = match (mines.len() <= safe_elsewhere, safe.len() <= mines_elsewhere) {
        // The draw of 0 or 1 settles a tie.
        (true, true) => mines.len() + effort.random.index(2) <= safe.len(),
        (true, false) => true,
        (false, true) => false,
        (false, false) => return None,
    };
    let around_clue = knowledge.around(clue);
    for place in if moves_mines_out { mines } else { safe } {
        let can_swap = |other: Place| {
            !around_clue.contains(&other)
                && game.field().is_mine(knowledge.cell(other)) != moves_mines_out
        };
        let other = picker.unknown_cell(knowledge, can_swap, effort)?;
        let (from, to) = if moves_mines_out { (place, other) } else { (other, place) };
        game.move_mine(knowledge.cell(from), knowledge.cell(to));
        knowledge.change_clues_around(from, -1);
        knowledge.change_clues_around(to, 1);
    }
    Some(())
}

/// Where only a few safe cells are left, walled in by mines or with nothing to swap with, fills
/// them all with mines from the cleared part of the field. Tells whether it did.
fn fill_pockets(field: &mut Field, knowledge: &Knowledge, effort: &mut Effort) -> bool {
    let cells = || knowledge.size().cells();
    let fact = |cell| knowledge.fact(knowledge.place(cell));
    let pockets: Vec<Cell> =
        cells().filter(|&cell| fact(cell) == Fact::Unknown && !field.is_mine(cell)).collect();
    let mut known_mines: Vec<Cell> = cells().filter(|&cell| fact(cell) == Fact::Mine).collect();
    if pockets.len() * MINES_PER_POCKET > known_mines.len() {
        return false;
    }
    for pocket in pockets {
        field.move_mine(known_mines.swap_remove(effort.random.index(known_mines.len())), pocket);
    }
    true
}

/// The last resort, where the unknown cells are too few to swap among, or are walled in by mines:
/// moves one mine that is among or beside them to any safe cell away from the start.
fn move_a_blocking_mine(
    field: &mut Field,
    knowledge: &Knowledge,
    start: Cell,
    effort: &mut Effort,
) {
    let is_mine = |place| field.is_mine(knowledge.cell(place));
    let is_blocking = |place| {
        is_mine(place) && knowledge.is_frontier(place) && knowledge.unknown_around(place).len() > 0
    };
    let is_free = |place| {
        let Cell { x, y } = knowledge.cell(place);
        !is_mine(place) && (x.abs_diff(start.x) > 1 || y.abs_diff(start.y) > 1)
    };
    let from = effort.pick_on_board(knowledge, is_blocking);
    let to = effort.pick_on_board(knowledge, is_free);
    if let (Some(from), Some(to)) = (from, to) {
        field.move_mine(knowledge.cell(from), knowledge.cell(to));
    }
}
