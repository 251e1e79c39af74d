//! Reading and writing minefields.
//!
//! The entry points are [`FieldReader`], which gives each row to a [`Visitor`], and
//! [`FieldWriter`].
//!
//! | file | job |
//! |---|---|
//! | `syntax` | tells rows from titles and comments |
//! | `detect`, `size_form`, `evidence`, `symbols` | find the [`Dialect`] from the first MiB |
//! | `doubt` | says what was assumed in that |
//! | `reader` | chooses one of the readers below |
//! | `unsized_fields`, `sized_fields` | gather lines into fields, without and with size lines |
//! | `json`, `json_text` | read arrays of rows |
//! | `row` | reads the cells of one row |
//! | `writer` | writes every format |

mod detect;
mod dialect;
mod doubt;
mod evidence;
mod json;
mod json_text;
mod reader;
mod row;
mod size_form;
mod sized_fields;
mod symbols;
mod syntax;
mod unsized_fields;
mod visitor;
mod writer;

pub(crate) use dialect::Dialect;
pub(crate) use reader::FieldReader;
pub(crate) use symbols::SymbolBytes;
pub use visitor::FieldInfo;
pub(crate) use visitor::Visitor;
pub use writer::FieldWriter;
