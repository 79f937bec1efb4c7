//! Proofs that a pattern lasts for ever.
