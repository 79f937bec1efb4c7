//! Pictures of board.
