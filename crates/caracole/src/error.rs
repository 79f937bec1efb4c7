/// What went wrong. Every message names the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or asks for more than a stated limit allows.
    #[error("{0}")]
    Input(String),
    /// The input was fine, but the job could not be finished.
    #[error("{0}")]
    Failed(String),
    /// A reader or writer that the caller supplied failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error::Input`] from a format string.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}
pub(crate) use bad_input;
