//! The third stage: from a table of symbols to what they mean.
//!
//! A table has only a few different symbols, so every legend is tested against that set, and the
//! cells are looked at only where clues must be checked. This is where fields and positions differ.
//!
//! | File | Job |
//! |---|---|
//! | `known` | The legends of other programs. A new one goes here. |
//! | `index` | The same legends, arranged for looking up a symbol |
//! | `vocabulary` | Finds the legends that know a set of symbols |
//! | `clues` | Checks clues against their neighbours |

mod clues;
mod index;
mod known;
mod vocabulary;

pub use clues::ClueCheck;
pub use vocabulary::{Kind, Vocabulary, is_known_symbol};

use super::cells::{Extent, Table};
use super::legend::{Legend, Role, name_of};
use crate::util::grid::{Cell, Grid};
use crate::util::text::quote;

/// An error lists at most this many symbols.
const LISTED_SYMBOLS: usize = 16;

/// The boards of a table, with a role for each of its symbols.
#[derive(Clone, Copy)]
pub struct Boards<'a> {
    pub table: &'a Table,
    pub roles: &'a [Role],
}

/// What [`assign`] needs to know of how a table was written.
#[derive(Clone, Copy)]
pub struct Written {
    /// What `*` is in a field that has no other symbol.
    pub lone_star: Role,
    /// Whether the last board goes on below the table, so that its last row cannot be checked yet.
    pub is_unfinished: bool,
}

/// Why no legend fits a table. It names the first wrong cell under the legend that fits best.
pub struct Mismatch {
    /// The cell, with its row counted through all boards of the table.
    pub place: Cell,
    pub cause: String,
    /// The share of the table's cells that are wrong by that legend, in millionths.
    pub wrong_share: usize,
}

/// The cells that are wrong by one legend.
struct Faults {
    count: usize,
    /// The first of them, as in [`Mismatch::place`].
    place: Cell,
    cause: String,
}

/// Every different way to give roles to the symbols of `table`. There is at least one.
pub fn assign(
    table: &Table,
    vocabulary: Vocabulary,
    written: Written,
) -> Result<Vec<Vec<Role>>, Mismatch> {
    let is_lone_star =
        vocabulary.kind == Kind::Field && table.symbols() == ["*"] && vocabulary.given.is_empty();
    if is_lone_star {
        return Ok(vec![vec![written.lone_star]]);
    }
    let mut fitting: Vec<Vec<Role>> = vec![];
    let mut faults = vec![];
    for roles in vocabulary.fits(table.symbols()) {
        let boards = Boards { table, roles: &roles };
        if fitting.iter().any(|other| boards.have_same_roles(other, vocabulary.kind)) {
            continue;
        }
        match boards.wrong_clues(vocabulary, written) {
            Some(wrong) => faults.push(wrong),
            None => fitting.push(roles),
        }
    }
    if fitting.is_empty() { Err(mismatch(table, vocabulary, faults)) } else { Ok(fitting) }
}

/// The words that end every error about a symbol.
pub fn no_legend_fits(symbols: &[String]) -> String {
    let listed = symbols.iter().take(LISTED_SYMBOLS).map(|symbol| quote(name_of(symbol)));
    format!("no legend fits the symbols {}", listed.collect::<Vec<_>>().join(" "))
}

pub fn unknown_symbol(symbol: &str) -> String {
    format!("found {}", quote(name_of(symbol)))
}

pub fn wrong_clue(cell: Cell) -> String {
    format!("the cell {cell} is not a clue that fits its neighbours")
}

impl Boards<'_> {
    /// The role of each cell of one of the boards.
    pub fn grid(self, board: &Extent) -> Grid<Role> {
        let roles = self.table.cells(board).iter().map(|&symbol| self.roles[usize::from(symbol)]);
        Grid::from_vec(board.size, roles.collect())
    }

    /// The legend by which they are read.
    pub fn legend(self) -> Legend {
        Legend::of(self.table.symbols(), self.roles)
    }

    /// Whether they could be real boards: fields have both a mine and a cell without one, and in a
    /// position each clue can be met by its own neighbours.
    pub fn could_be_real(self, kind: Kind) -> bool {
        match kind {
            Kind::Field => {
                self.roles.contains(&Role::Mine)
                    == self.roles.iter().any(|&role| role != Role::Mine)
            }
            Kind::Position => {
                self.table.boards().iter().all(|board| can_meet_clues(&self.grid(board)))
            }
        }
    }

    /// Whether the `other` boards are the same, however they are written.
    pub fn agree_with(self, other: Boards, kind: Kind) -> bool {
        let outline = |board: &Extent| (board.size, board.mines);
        let outlines = self.table.boards().iter().map(outline);
        let is_same_cell = |(&own, &theirs): (&u8, &u8)| {
            is_same(self.roles[usize::from(own)], other.roles[usize::from(theirs)], kind)
        };
        outlines.eq(other.table.boards().iter().map(outline))
            && self.table.all_cells().iter().zip(other.table.all_cells()).all(is_same_cell)
    }

    fn have_same_roles(self, other: &[Role], kind: Kind) -> bool {
        self.roles.iter().zip(other).all(|(&own, &other)| is_same(own, other, kind))
    }

    /// The clues that show that these are not the right roles. In a field, every clue must be right.
    /// In a position, a symbol that is only presumed to be a zero must touch nothing that a zero would
    /// have opened.
    fn wrong_clues(self, vocabulary: Vocabulary, written: Written) -> Option<Faults> {
        let needs_check = |(symbol, role): (&String, &Role)| match (vocabulary.kind, role) {
            (Kind::Field, Role::Clue(_)) => true,
            (Kind::Position, Role::Clue(0)) => {
                symbol == " " || (symbol != "0" && vocabulary.given.role(symbol).is_none())
            }
            _ => false,
        };
        if !self.table.symbols().iter().zip(self.roles).any(needs_check) {
            return None;
        }
        let mut check = ClueCheck::new(vocabulary.kind, self.roles);
        let mut faults: Option<Faults> = None;
        let boards = self.table.boards();
        for (index, board) in boards.iter().enumerate() {
            let mut rows = self.table.rows(board);
            check.push(rows.next().unwrap_or_default());
            let goes_on = written.is_unfinished && index + 1 == boards.len();
            for y in 0..board.size.height {
                let wrong = match rows.next() {
                    Some(row_below) => check.push(row_below),
                    None if goes_on => None,
                    None => check.finish(),
                };
                let Some(wrong) = wrong else { continue };
                let first = || Faults {
                    count: 0,
                    place: Cell::new(wrong.first_column, board.first_row + y),
                    cause: wrong_clue(Cell::new(wrong.first_column, y)),
                };
                faults.get_or_insert_with(first).count += wrong.count;
            }
        }
        faults
    }
}

/// Whether two roles make the same board. In a field, a cell with a clue is an empty cell.
fn is_same(one: Role, other: Role, kind: Kind) -> bool {
    match kind {
        Kind::Field => (one == Role::Mine) == (other == Role::Mine),
        Kind::Position => one == other,
    }
}

fn can_meet_clues(position: &Grid<Role>) -> bool {
    position.iter().all(|(cell, &role)| {
        let Role::Clue(clue) = role else { return true };
        let count =
            |role| position.size().neighbours(cell).filter(|&near| position[near] == role).count();
        let flags = count(Role::Flag);
        (flags..=flags + count(Role::Hidden)).contains(&usize::from(clue))
    })
}

/// The mismatch under the legend that has the fewest wrong cells. A cell is wrong if it is one of
/// the clues in `faults`, or if the legend does not know its symbol. So the error names a stray
/// letter even if that letter is the first symbol of the table.
fn mismatch(table: &Table, vocabulary: Vocabulary, mut faults: Vec<Faults>) -> Mismatch {
    let symbols = table.symbols();
    let mut counts = vec![0; symbols.len()];
    for &symbol in table.all_cells() {
        counts[usize::from(symbol)] += 1;
    }
    let cells_of =
        |unknown: &Vec<usize>| unknown.iter().map(|&symbol| counts[symbol]).sum::<usize>();
    let unknown_sets = vocabulary.unknown_symbols(symbols, &counts);
    let nearest = unknown_sets
        .into_iter()
        .filter(|set| !set.is_empty())
        .min_by_key(cells_of)
        .unwrap_or(vec![0]);
    // Symbols are numbered in the order in which they first occur.
    let first = nearest.iter().copied().min().unwrap_or(0);
    faults.push(Faults {
        count: cells_of(&nearest),
        place: first_place(table, first),
        cause: unknown_symbol(&symbols[first]),
    });

    let Faults { count, place, cause } =
        faults.into_iter().min_by_key(|faults| faults.count).expect("one was added");
    Mismatch {
        place,
        cause: format!("{cause}, and {}", no_legend_fits(symbols)),
        wrong_share: (count as u64 * 1_000_000 / table.all_cells().len() as u64) as usize,
    }
}

/// The first cell that has this `symbol`, as in [`Mismatch::place`].
fn first_place(table: &Table, symbol: usize) -> Cell {
    let rows = table.boards().iter().flat_map(|board| table.rows(board));
    let column = |row: &[u8]| row.iter().position(|&own| usize::from(own) == symbol);
    rows.enumerate().find_map(|(y, row)| Some(Cell::new(column(row)?, y))).unwrap_or_default()
}
