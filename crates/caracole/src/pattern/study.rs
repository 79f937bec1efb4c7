//! All that can be asked about a rule's pattern, as one job: classify it, and if asked compare and prove it.

use serde::Serialize;

use super::{Agreement, Classification, Comparison, Report, Settings};
use crate::job::{Budget, Job, Progress};
use crate::place::{Options, Sink, Size};
use crate::proof::{self, Attempt, Effort, Summary, Theorem};
use crate::rule::PlacementRule;
use crate::{Result, Status};

/// What a [`Study`] is to find out.
#[derive(Clone, Debug, Default)]
pub struct Questions {
    /// What the classifier looks for.
    pub settings: Settings,
    /// Whether to compare the other turn orders.
    pub orders: bool,
    /// How hard to look for a proof, if at all.
    pub proof: Option<Effort>,
}

/// What a [`Study`] found. It serialises as `caracole classify --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The pattern. A proof has set its verdict and its words.
    #[serde(flatten)]
    pub report: Report,
    /// The other turn orders, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<Vec<Agreement>>,
    /// What came of the search, if one was asked for.
    #[serde(flatten)]
    pub proof: Option<Proof>,
}

/// A theorem, or why there is none.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "WrittenProof")]
pub struct Proof(pub Result<Theorem, String>);

#[derive(Serialize)]
struct WrittenProof {
    proved: bool,
    proof: Option<Summary>,
    proof_description: String,
}

impl From<Proof> for WrittenProof {
    fn from(Proof(found): Proof) -> Self {
        Self {
            proved: found.is_ok(),
            proof: found.as_ref().ok().map(Theorem::summary),
            proof_description: found.map_or_else(|reason| reason, |theorem| theorem.headline()),
        }
    }
}

/// Classifies a rule, then compares its turn orders and searches for a proof if asked to.
pub struct Study {
    rule: PlacementRule,
    questions: Questions,
    options: Options,
    stage: Stage,
    findings: Option<Findings>,
}

enum Stage {
    /// Where the radius is known beforehand, the other orders are played beside the rule's own run.
    Classifying(Box<Classification>, Option<Comparison>),
    Comparing(Comparison),
    Proving(Attempt),
    Done,
}

impl Study {
    /// Prepares a study, or refuses one that cannot be classified. A rule that proofs do not cover gets the reason.
    pub fn new(rule: &PlacementRule, size: Size, questions: &Questions, options: &Options) -> Result<Self> {
        let classification = Classification::with_options(rule, size, &questions.settings, options)?;
        let is_beside = questions.orders && matches!(size, Size::Radius(_));
        let comparison = is_beside.then(|| Comparison::with_options(rule, size, options)).transpose()?;
        let stage = Stage::Classifying(classification.into(), comparison);
        Ok(Self { rule: rule.clone(), questions: questions.clone(), options: options.clone(), stage, findings: None })
    }

    /// Works for a budget, and gives the rule's lines to a sink too, such as a picture.
    pub fn advance_with(&mut self, budget: Budget, sink: &mut dyn Sink) -> Result<Status> {
        match (&mut self.stage, &mut self.findings) {
            (Stage::Classifying(classification, comparison), findings) => {
                let mut play = |work, rings: &mut dyn Sink| classification.advance_with(work, &mut (&mut *sink, rings));
                let compared = comparison.as_mut().map(|job| job.advance_beside(budget.work, &mut play)).transpose()?;
                if compared == Some(Status::Running) || play(budget.work, &mut ())? == Status::Running {
                    return Ok(Status::Running);
                }
                let orders = comparison.as_mut().map(Job::output).transpose()?;
                *findings = Some(Findings { report: classification.output()?, orders, proof: None });
            }
            (Stage::Comparing(comparison), Some(findings)) => match comparison.advance(budget)? {
                Status::Running => return Ok(Status::Running),
                Status::Done => findings.orders = Some(comparison.output()?),
            },
            (Stage::Proving(attempt), Some(findings)) => match attempt.advance(budget)? {
                Status::Running => return Ok(Status::Running),
                Status::Done => {
                    let found = attempt.output()?.inspect(|theorem| findings.report.heed(theorem));
                    findings.proof = Some(Proof(found.map_err(|unproved| unproved.to_string())));
                }
            },
            _ => return Ok(Status::Done),
        }
        // The finished stage gives its memory back before the next asks for any.
        self.stage = Stage::Done;
        self.stage = self.next_stage()?;
        Ok(if matches!(self.stage, Stage::Done) { Status::Done } else { Status::Running })
    }

    fn next_stage(&mut self) -> Result<Stage> {
        let Self { rule, questions, options, findings: Some(findings), .. } = self else { return Ok(Stage::Done) };
        if questions.orders && findings.orders.is_none() {
            return Comparison::with_options(rule, Size::Radius(findings.report.radius), options).map(Stage::Comparing);
        }
        let Some(effort) = questions.proof.filter(|_| findings.proof.is_none()) else { return Ok(Stage::Done) };
        if let Err(reason) = proof::supports(rule) {
            findings.proof = Some(Proof(Err(reason.to_string())));
            return Ok(Stage::Done);
        }
        Attempt::new(rule, effort, options).map(Stage::Proving)
    }
}

impl Job for Study {
    type Output = Findings;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.advance_with(budget, &mut ())
    }

    fn progress(&self) -> Progress {
        match &self.stage {
            Stage::Classifying(classification, _) => classification.progress(),
            Stage::Comparing(comparison) => comparison.progress(),
            Stage::Proving(attempt) => attempt.progress(),
            Stage::Done => Progress::new(1, 1, "studies"),
        }
    }

    fn output(&mut self) -> Result<Findings> {
        Ok(self.findings.take().expect("it is done"))
    }
}
