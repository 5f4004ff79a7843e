//! Work that is handed out, and whose results come back in order.

mod pool;

pub(crate) use pool::Workers;
