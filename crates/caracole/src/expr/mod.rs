//! Integer expressions that users write.
