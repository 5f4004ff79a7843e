//! Fitting, SPSA and training.
