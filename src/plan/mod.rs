//! Global and local plans, and dangerous moves.
