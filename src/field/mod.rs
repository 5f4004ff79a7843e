//! Kernels, the force field, hits and balance.
