//! The explorer: its page, and the answers to its requests.

pub mod page;
