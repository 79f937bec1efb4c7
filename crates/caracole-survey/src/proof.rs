//! A survey keeps only the ring and period of each proof. The search has no clock, so it finds the same proof again.

use caracole::place::Options;
use caracole::proof::{Attempt, Effort, Theorem};
use caracole::rule::PlacementRule;
use caracole::{Result, Script};

use crate::Survey;

impl Survey {
    /// The job that finds the theorem of a proved row again. `rule` is the row's number, or its rule.
    pub fn theorem(&self, rule: &str, options: &Options) -> Result<Script<'static, Theorem>> {
        let row = match rule.trim().parse() {
            Ok(number) => self.row_where("number", rusqlite::types::Value::Integer(number))?,
            Err(_) => self.row_where("rule", rule.parse::<PlacementRule>()?.name().into())?,
        };
        let Some(row) = row else {
            return Err(bad_input!("the survey has no rule {}; give the number or the name of a row", rule.trim()));
        };
        let Some(limit) = row.proof_limit.filter(|_| row.proof_ring.is_some()) else {
            return Err(failed!("the survey has no proof of {}; deepen it, and ask for proofs", row.rule));
        };
        let attempt = Attempt::new(&row.rule.parse()?, Effort::to_ring(limit), options)?;
        Ok(Script::new(|pace| async move { pace.run(attempt).await?.map_err(|unproved| unproved.error()) }))
    }
}
