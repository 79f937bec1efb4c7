//! The engine for riders and long leaps.
