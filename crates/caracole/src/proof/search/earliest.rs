//! Follows a pattern inward, to the first ring that has it. This second run also confirms the base case.

use crate::board::Span;
use crate::place::{Line, Options, Run, Sink, Size};
use crate::proof::Certificate;
use crate::proof::certificate::Segment;
use crate::proof::check::{Layout, pieces_in};
use crate::proof::paint::Canvas;
use crate::{Error, Result, Status};

pub(super) struct Earliest {
    run: Run,
    comparison: Comparison,
}

/// Notes the last line of the real board that differs from the pattern.
struct Comparison {
    /// The pattern from as far in as its formulas make sense, with no counts.
    layout: Layout,
    canvas: Canvas,
    side: usize,
    /// The rings from this one to the latest have the pattern.
    earliest: u64,
}

impl Earliest {
    pub fn new(found: &Certificate, options: &Options) -> Result<Self> {
        let ring = innermost_ring(found);
        let extended = Certificate { ring, counts: vec![0; found.counts.len()], ..moved_in(found, ring) };
        let layout = Layout::new(&extended).map_err(Error::Failed)?;
        let run = Run::with_options(&found.rule, Size::Radius(found.ring + 2 * found.rule.reach() - 1), options)?;
        Ok(Self { run, comparison: Comparison { layout, canvas: Canvas::default(), side: 0, earliest: ring } })
    }

    pub fn advance(&mut self, budget: u64) -> Result<Status> {
        self.run.advance(budget, &mut self.comparison)
    }

    /// The same claim from its earliest ring, or `None` if the real board does not bear out its base case.
    pub fn conclude(&self, found: &Certificate, layout: &Layout) -> Option<Certificate> {
        let real = self.run.counts();
        let claimed = layout.counts_inside(i128::from(real.radius) + 1);
        let counts_agree = claimed.into_iter().eq(real.armies.iter().map(|&count| i128::from(count)));
        (counts_agree && self.comparison.earliest <= found.ring).then(|| moved_in(found, self.comparison.earliest))
    }
}

impl Sink for Comparison {
    fn line(&mut self, line: &Line<'_>) {
        let (span, side) = (*line.span(), self.side);
        self.side = (side + 1) % 4;
        if span.ring >= self.earliest {
            self.canvas.paint(&self.layout, span.ring.into(), side, 0..span.len as i128);
            let claimed = self.canvas.line(span);
            if (0..line.armies()).any(|army| line.plane(army) != claimed.plane(army)) {
                self.earliest = span.ring + 1;
            }
        }
    }

    fn wants(&self, span: &Span) -> bool {
        i128::from(span.ring) >= self.layout.ring
    }
}

/// The least ring from which no segment would repeat a negative number of times.
fn innermost_ring(certificate: &Certificate) -> u64 {
    let period = certificate.period();
    let last_impossible = |(number, line): (u64, &Vec<Segment>)| {
        let periods_back = line.iter().filter_map(|segment| segment.repeats.checked_div(segment.growth)).min()?;
        (certificate.ring + number / 4).checked_sub((u64::from(periods_back) + 1) * period)
    };
    (0..).zip(&certificate.lines).filter_map(last_impossible).max().unwrap_or(0) + 1
}

/// The same formulas, counted from a ring that lies no further in than the innermost.
fn moved_in(certificate: &Certificate, ring: u64) -> Certificate {
    let period = certificate.period();
    let (mut counts, mut lines) = (certificate.counts.clone(), Vec::new());
    for ring in ring..ring + period {
        let back = certificate.ring.saturating_sub(ring).div_ceil(period);
        let phase = (ring + back * period - certificate.ring) as usize;
        for line in &certificate.lines[4 * phase..][..4] {
            let earlier = |segment: &Segment| Segment {
                repeats: segment.repeats - back as u32 * segment.growth,
                ..segment.clone()
            };
            let line: Vec<Segment> = line.iter().map(earlier).collect();
            for segment in &line {
                let words =
                    back * u64::from(segment.repeats) + back * back.saturating_sub(1) / 2 * u64::from(segment.growth);
                for (army, count) in counts.iter_mut().enumerate() {
                    // Only a pattern that does not reach this far in can run out of pieces.
                    *count = count.saturating_sub(words * pieces_in(&segment.word, army) as u64);
                }
            }
            lines.push(line);
        }
    }
    Certificate { rule: certificate.rule.clone(), ring, counts, lines }
}
