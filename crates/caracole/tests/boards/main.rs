//! Boards, pieces, rules and expressions.

mod custom;
mod expressions;
mod pieces;
mod rules;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_refused<T>(result: caracole::Result<T>, cause: &str) {
    match result {
        Err(caracole::Error::Input(message)) => {
            assert!(message.to_string().contains(cause), "expected {cause:?} in {message}")
        }
        _ => panic!("expected a refusal that says {cause:?}"),
    }
}
