//! Pictures of route.
