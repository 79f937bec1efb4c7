//! What the pattern of a placement is.

use caracole::pattern::{Comparison, Questions, Settings, Study};
use caracole::rule::RuleSpec;
use pyo3::prelude::*;

use crate::job::{Outcome, from_json, options, run, to_json};
use crate::proof::{Limits, Theorem, effort};
use crate::rule;

/// The findings as JSON, and the theorem if one was sought and found.
#[pyfunction]
pub fn classify(
    py: Python<'_>,
    spec: &str,
    size: (String, u64),
    method: [Option<u64>; 3],
    proof: Option<Limits>,
    memory: Option<u64>,
) -> Outcome<(String, Option<Theorem>)> {
    let rule = from_json::<RuleSpec>(spec)?.placement_rule()?;
    let [depth, scan_width, scan_repeats] = method;
    let mut settings = Settings::default();
    settings.depth = depth.unwrap_or(settings.depth);
    settings.scan_width = scan_width.unwrap_or(settings.scan_width);
    settings.scan_repeats = scan_repeats.unwrap_or(settings.scan_repeats);
    let questions = Questions { settings, orders: false, proof: proof.map(effort) };
    let findings = run(py, &mut Study::new(&rule, rule::size(size)?, &questions, &options(memory))?)?;
    Ok((to_json(&findings), findings.proof.and_then(|proof| proof.0.ok()).map(Theorem)))
}

#[pyfunction]
pub fn compare_orders(py: Python<'_>, spec: &str, size: (String, u64), memory: Option<u64>) -> Outcome<String> {
    let rule = from_json::<RuleSpec>(spec)?.placement_rule()?;
    Ok(to_json(&run(py, &mut Comparison::with_options(&rule, rule::size(size)?, &options(memory))?)?))
}
