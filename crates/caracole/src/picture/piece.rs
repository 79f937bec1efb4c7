//! Pictures of piece.
