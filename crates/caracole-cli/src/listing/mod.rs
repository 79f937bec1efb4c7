//! Sequence options that several commands share.
