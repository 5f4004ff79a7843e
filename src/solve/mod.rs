//! Proofs and tablebases.
