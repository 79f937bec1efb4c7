//! Picture options that several commands share.
