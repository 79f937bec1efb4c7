//! The binary, used as its users use it.

mod board;
mod classify;
mod docs;
mod explore;
mod help;
mod list;
mod mex;
mod oeis;
mod outputs;
mod picture;
mod piece;
mod place;
mod proof;
mod rule;
mod scale;
mod submission;
mod support;
mod survey;
mod walk;
