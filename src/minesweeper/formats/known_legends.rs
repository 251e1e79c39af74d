//! The symbols that are read without being told. To accept another program's, add them here.

use super::legend::Legend;
use super::legend::Role::{Flag, Hidden, Zero};

/// In a field, what is plainly a mine. Of several, the earliest here is the mine: among `x`, a `*`
/// is empty.
pub(super) const PLAIN_MINES: [char; 6] = ['x', '*', '#', 'B', 'M', '💣'];

/// In a field, what is plainly an empty cell.
pub(super) const PLAIN_EMPTIES: [char; 6] = ['.', '-', '_', '?', '·', 'E'];

/// In a position, the legends of programs that do not write the `.mine` format.
pub(super) const POSITION_LEGENDS: [Legend; 6] = [
    // The Copy command of Simon Tatham's Mines; Code Golf.
    Legend::NONE.with(Hidden, '?').with(Flag, '*').with(Zero, '-'),
    // Codewars.
    Legend::NONE.with(Hidden, '?').with(Flag, 'x'),
    // minesweepr.
    Legend::NONE.with(Hidden, 'x').with(Flag, '*').with(Zero, '.'),
    // Code Golf.
    Legend::NONE.with(Hidden, 'x').with(Flag, '!'),
    // ZeroJudge, and others with `M`.
    Legend::NONE.with(Hidden, '#').with(Flag, 'P').with(Zero, '_'),
    Legend::NONE.with(Hidden, '#').with(Flag, 'M').with(Zero, '_'),
];
