//! Pictures of values.
