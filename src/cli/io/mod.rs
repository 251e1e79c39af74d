//! The one way in which every subcommand takes input and gives output.

pub mod atomic_file;
pub mod signals;
pub mod source;
pub mod stderr;
pub mod stdout;
