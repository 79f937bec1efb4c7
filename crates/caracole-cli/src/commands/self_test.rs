//! `caracole self-test`.

use caracole::number::grouped;
use caracole::place::{Engine, Options, Size};
use caracole::rule::{Process, RuleSpec};
use caracole::sequence::catalogue::{self, Check, Entry, Verdict};
use caracole::sequence::{Claim, Recipe, Request, Sequence, Term};
use serde::Serialize;

use crate::args::MemoryArgs;
use crate::failure::{Failure, Outcome};
use crate::{progress, stdout};

/// Rules that between them reach every engine, each with a radius that the plain one manages in a moment.
const RULES: [(&str, u64); 16] = [
    ("rule:knight,knight", 700),
    ("rule:knight", 400),
    ("rule:knight,zebra", 400),
    ("rule:alfil,threeleaper", 400),
    ("rule:knight,knight,knight,knight,knight", 250),
    ("rule:knight,3.5,wazir:bars=011,001,100", 200),
    ("rule:fN,gold:board=diamond", 400),
    ("rule:knight,knight:board=hex", 300),
    ("rule:knight,antelope,ferz:board=shells", 500),
    ("rule:camel,king:board=antidiagonal", 600),
    ("rule:queen,queen", 150),
    ("rule:fR,nightrider,knight:board=half-rings", 60),
    ("rule:1.40,knight", 250),
    ("rule:knight:mex", 400),
    ("rule:amazon:mex", 30),
    ("rule:rook:mex:board=hex", 30),
];

/// How many terms of each walk entry the plain engine repeats, at most.
const WALK_TERMS: u64 = 5000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  caracole self-test\n  caracole self-test --full A343178")]
pub struct Args {
    /// Check only these entries
    #[arg(value_name = "A-NUMBER")]
    entries: Vec<String>,
    /// Check every published term and digest, however long that takes (hours, for some walks)
    #[arg(long)]
    full: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Default, Serialize)]
struct Report {
    passed: bool,
    entries: usize,
    terms: u64,
    digests: u64,
    /// The entries of which only `--full` checks everything.
    partly_checked: Vec<&'static str>,
    comparisons: u64,
    failures: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let chosen = args.entries.iter().map(|word| catalogue::entry(word)).collect::<caracole::Result<Vec<_>>>()?;
    let entries = if chosen.is_empty() { catalogue::entries().iter().collect() } else { chosen };
    let options = args.memory.options();
    let mut report = Report { entries: entries.len(), ..Report::default() };
    for entry in entries {
        report.recompute(entry, args.full, &options)?;
        let terms = entry.quick_terms(WALK_TERMS.min(entry.default_terms()));
        if entry.rule.process == Some(Process::Walk) && entry.length.is_some() && terms > 0 {
            report.compare(&entry.id, Request::terms(terms), &options, |request| entry.sequence(request))?;
        }
    }
    for &(name, radius) in RULES.iter().filter(|_| args.entries.is_empty()) {
        report.compare(name, Request::within(Size::Radius(radius)), &options, |request| every_cell(name, request))?;
    }
    report.passed = report.failures.is_empty();
    if args.json { stdout::json(&report) } else { report.print() }?;
    if report.passed { Ok(()) } else { Err(Failure::No) }
}

fn every_cell(name: &str, request: &Request) -> caracole::Result<Sequence> {
    Recipe::new(Some(Process::Place), &RuleSpec::from_words(&[name])?, "cells".parse()?).sequence(request)
}

impl Report {
    fn recompute(&mut self, entry: &'static Entry, full: bool, options: &Options) -> Outcome {
        let claims = entry.claims(!full);
        if claims != entry.claims(false) {
            self.partly_checked.push(&entry.id);
        }
        let mut most = 0;
        for claim in claims {
            let is_digest = matches!(claim, Claim::Digest { .. });
            match progress::run(&mut Check::new(entry, claim, options)?)? {
                Verdict::Agrees { terms } => {
                    most = terms.max(most);
                    self.digests += u64::from(is_digest);
                }
                verdict => self.failures.push(format!("{}: {verdict}", entry.id)),
            }
        }
        self.terms += most;
        Ok(())
    }

    fn compare(
        &mut self,
        name: &str,
        mut request: Request,
        options: &Options,
        open: impl Fn(&Request) -> caracole::Result<Sequence>,
    ) -> Outcome {
        request.options = options.clone();
        let mut terms_by = |engine| -> Outcome<Vec<Term>> {
            request.options.engine = engine;
            Ok(progress::run(&mut open(&request)?.collecting(size_of::<Term>() as u64))?.terms)
        };
        let (fast, plain) = (terms_by(Engine::Fast)?, terms_by(Engine::Plain)?);
        if fast != plain {
            let same = fast.iter().zip(&plain).take_while(|(fast, plain)| fast == plain).count();
            self.failures.push(format!("{name}: the fast and plain engines differ after {} terms", grouped(same)));
        }
        self.comparisons += 1;
        Ok(())
    }

    fn print(&self) -> Outcome {
        let rows = [
            (self.entries as u64, "OEIS entries recomputed"),
            (self.terms, "published terms agree"),
            (self.digests, "b-files agree by digest"),
            (self.partly_checked.len() as u64, "entries have more to check with --full"),
            (self.comparisons, "rules run on both the fast and the plain engine"),
        ];
        let rows =
            rows.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| vec![grouped(count), what.into()]);
        stdout::table(&rows.collect::<Vec<_>>(), &[0])?;
        self.failures.iter().try_for_each(|failure| stdout::say(format!("FAILED {failure}")))?;
        stdout::say(if self.passed { "passed" } else { "failed: do not publish terms from this build" })
    }
}
