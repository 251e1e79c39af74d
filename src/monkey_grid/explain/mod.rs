//! Explanations: why an answer is what it is, in words and with the numbers of the question.
//!
//! | Module | Explains |
//! |---|---|
//! | [`count`] | A count: its formula, or how the region was explored |
//! | [`reach`] | Why one point is reached or not |
//! | [`rule`] | Why the rule allows or refuses one point, which both of those need |

mod count;
mod reach;
mod rule;

use super::count::Counter;
use super::walk::{Order, Walk};
use crate::error::Result;
use crate::explanation::Explanation;
use crate::monitor::Silent;

impl Walk {
    /// Counts the region, and explains how.
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, Walk};
    ///
    /// let explanation = Walk::new(Rule::digit_sum(19)?).explain_count()?;
    /// assert!(explanation.to_string().contains("4 × 25920 − 4 × 299 + 1"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn explain_count(&self) -> Result<Explanation> {
        let (_, reason) = Counter::new().count(self, &Silent)?;
        reason.explain()
    }

    /// Says in which order the walk visits its points.
    #[must_use]
    pub fn explain_order(&self) -> Explanation {
        let order = match self.order {
            Order::Breadth => "breadth-first: it tries all the neighbours of each point in turn",
            Order::Depth => "depth-first: it goes on from each new point, and backs up if stuck",
        };
        let mut text = Explanation::default();
        text.say(format!(
            "The monkey walks from {}, {order}. It tries neighbours in the order x−1, x+1, y−1, \
             y+1, and enters those that are new and allowed.",
            self.exact_start()
        ));
        text
    }
}
