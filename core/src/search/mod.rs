//! The tree search: iterative deepening over a principal-variation search, on any number of
//! threads that share one table.

mod abdada;
mod balance;
mod bias;
mod candidates;
mod deepen;
mod frame;
mod history;
mod limits;
mod memo;
mod node;
mod ordering;
mod picker;
mod policy;
mod prune;
mod pv;
mod quiesce;
mod report;
mod root;
mod searcher;
mod signals;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod value;
mod worker;

pub use bias::Bias;
pub use limits::{Clock, Limits};
pub use report::{Line, Report};
pub use searcher::{Searcher, Settings, SharedTable};
pub use signals::{Signals, StopHandle};
pub use style::{Insistence, Proposed, Style};

pub use crate::score::Score;
