//! Whether the monkey gets to one given point, the *goal*; why; and by which way.
//!
//! `Walk::explain_reach` in [`answer`] decides, by formula or by [`search`], and gives a
//! [`ReachReason`]. `Walk::reach` and `Walk::shortest_path` build on it. `Rule::value_at` in
//! [`rule_value`] shows the rule's own arithmetic at a point.

mod answer;
mod path;
mod reason;
mod rule_value;
mod search;

pub use path::Path;
pub use reason::{Enclosure, Reach, ReachReason};
pub use rule_value::RuleValue;
