//! Walks that look for a proof once they meet their limit.

use super::prove;
use crate::Script;
use crate::place::Options;
use crate::rule::WalkRule;
use crate::walk::{DEFAULT_MAX_MOVES, Family, Plan, Run, Sweep};

/// The search replays one in so many of the walk's moves, within these bounds, and so adds little to its time.
const SHARE_REPLAYED: u64 = 50;
const REPLAYED: (u64, u64) = (20_000, 4_000_000);

/// A walk that says whether it is never trapped. One without a limit stops at the default one if that is proved.
pub fn run(rule: &WalkRule, plan: &Plan, options: &Options) -> crate::Result<Run> {
    let limit = plan.limit(rule);
    let trial = if limit == u64::MAX { DEFAULT_MAX_MOVES } else { limit };
    Ok(Run::with_options(rule, limit, options)?.proving(trial, attempt(rule, trial, options)))
}

/// A sweep whose walks stop early if they are proved endless, unless the user's own limit settles their terms.
pub fn sweep(family: Family, plan: &Plan, options: &Options) -> Sweep {
    Sweep::planned(family, plan, options, |rule, plan, options| {
        let limit = plan.limit(rule);
        let run = Run::with_options(rule, limit, options)?;
        let trial = limit.min(DEFAULT_MAX_MOVES);
        Ok(if plan.trusts_limit(u64::MAX) && limit < u64::MAX {
            run
        } else {
            run.proving(trial, attempt(rule, trial, options))
        })
    })
}

/// The theorem's headline, if a short search finds one. A rule that is declined, or a lack of memory, is no proof.
fn attempt(rule: &WalkRule, moves: u64, options: &Options) -> Script<'static, Option<String>> {
    let rule = rule.clone();
    let options = options.clone();
    Script::new(|pace| async move {
        let Ok(search) = prove(&rule, (moves / SHARE_REPLAYED).clamp(REPLAYED.0, REPLAYED.1), &options) else {
            return Ok(None);
        };
        Ok(pace.run(search).await.ok().and_then(Result::ok).map(|theorem| theorem.headline()))
    })
}
