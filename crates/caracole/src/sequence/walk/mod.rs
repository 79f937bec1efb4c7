//! Sequences read off one walk, or off a family of walks.

mod cycles;
mod ends;
mod steps;
mod unvisited;

use crate::error::bad_input;
use crate::expr::{Expr, Vocabulary};
use crate::rule::RuleSpec;
use crate::sequence::{List, Request, Sequence};
use crate::walk::{Family, Plan, Run};
use crate::{Error, Result, text};

const OF_ONE_WALK: [&str; 6] = ["labels", "x", "y", "coordinates", "retreats", "unvisited"];
const OF_A_SWEEP: [&str; 5] = ["cells", "moves", "last", "highest", "cycles"];

impl Sequence {
    /// The terms of a walk, or one term for each walk of a sweep.
    ///
    /// One walk has the sources `labels`, `x`, `y`, `coordinates`, `cells:EXPR`, `retreats` and `unvisited`.
    /// A sweep has `cells`, `moves`, `last`, `highest` and `walks:EXPR`, and `cycles`. A walk that is still
    /// moving gives -1 if the plan sets the limit or it is proved endless, and otherwise ends the list.
    ///
    /// ```
    /// use caracole::rule::RuleSpec;
    /// use caracole::sequence::{Request, Sequence};
    /// use caracole::walk::Plan;
    ///
    /// let knight = RuleSpec::from_words(&["knight"])?;
    /// let mut labels = Sequence::of_walk(&knight, &Plan::default(), &"labels".parse()?, &Request::terms(5))?;
    /// assert_eq!(labels.finish()?, [0, 9, 2, 5, 8]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn of_walk(spec: &RuleSpec, plan: &Plan, list: &List, request: &Request) -> Result<Self> {
        if request.size.is_some() {
            return Err(bad_input!("a walk takes no size; limit its moves or its terms instead"));
        }
        let needed = list.source_terms(request.terms);
        let options = &request.options;
        if !plan.sweep.is_empty() {
            list.refuse_selectors()?;
            let family = Family::new(spec, &plan.sweep)?;
            return match list.source() {
                ("cycles", None) => Self::new(cycles::Cycles::new(family, plan, options)?, list, request),
                _ => Self::new(ends::Ends::new(family, plan, list, request)?, list, request),
            };
        }
        let rule = spec.walk_rule()?;
        if list.source() == ("unvisited", None) {
            list.refuse_selectors()?;
            let run = Run::with_options(&rule, plan.limit(&rule), options)?;
            return Self::new(unvisited::Unvisited::new(run, request.terms.or(needed).is_some()), list, request);
        }
        let max_moves = plan.max_moves.unwrap_or(plan.limit(&rule).max(needed.unwrap_or(0)));
        let run = Run::with_options(&rule, max_moves, options)?;
        Self::new(steps::Steps::new(run, list, plan.max_moves.is_some())?, list, request)
    }
}

/// The expression that a source such as `cells:x+y` holds, or that a source such as `x+y` is.
fn formula(list: &List, keyword: &str, vocabulary: &Vocabulary) -> Result<Expr> {
    match list.source() {
        (name, Some(formula)) if name == keyword => Expr::parse(formula, vocabulary),
        (name, None) if !name.bytes().all(|letter| letter.is_ascii_alphabetic()) => Expr::parse(name, vocabulary),
        (name, None) => Expr::parse(name, vocabulary).map_err(|_| unknown_source(name)),
        (name, Some(_)) => Err(unknown_source(name)),
    }
}

fn unknown_source(name: &str) -> Error {
    let (one, sweep) = (OF_ONE_WALK.join(", "), OF_A_SWEEP.join(", "));
    let hint = format!("one walk has {one} and cells:EXPR; a sweep has {sweep} and walks:EXPR");
    let known = OF_ONE_WALK.into_iter().chain(OF_A_SWEEP);
    if known.clone().any(|known| known == name) {
        return bad_input!("the list `{name}` does not fit here: {hint}");
    }
    text::unknown("list", name, known, &hint)
}
