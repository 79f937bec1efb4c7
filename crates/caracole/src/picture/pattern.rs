//! Pictures of pattern.
