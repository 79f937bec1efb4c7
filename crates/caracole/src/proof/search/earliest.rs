//! Follows a pattern inward, to the first ring that has it. This second run also confirms the base case.

use crate::board::Span;
use crate::place::{Line, Options, Run, Sink, Size};
use crate::proof::Certificate;
use crate::proof::certificate::Segment;
use crate::proof::check::Layout;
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
    pub(super) fn new(found: &Certificate, options: &Options) -> Result<Self> {
        let ring = innermost_ring(found);
        let layout = Layout::new(&moved(found, ring)).map_err(|reason| Error::Failed(reason.into()))?;
        let run = Run::with_options(&found.game.plain, Size::Radius(found.ring + 2 * found.game.depth - 1), options)?;
        Ok(Self { run, comparison: Comparison { layout, canvas: Canvas::default(), side: 0, earliest: ring } })
    }

    pub(super) fn advance(&mut self, budget: u64) -> Result<Status> {
        self.run.advance(budget, &mut self.comparison)
    }

    /// The least ring from which the real board has the pattern.
    pub(super) fn ring(&self) -> u64 {
        self.comparison.earliest
    }

    /// The same claim from its earliest ring. `None` if the real board does not bear out the base case.
    pub(super) fn conclude(&self, found: &Certificate, layout: &Layout) -> Option<Certificate> {
        let (real, ring) = (self.run.counts(), self.ring());
        let end = i128::from(real.radius) + 1;
        let real = || real.armies.iter().map(|&count| i128::from(count));
        if self.ring() > found.ring || !real().eq(layout.counts_inside(end)) {
            return None;
        }
        let [to_end, to_ring] = [end, ring.into()].map(|ring| self.comparison.layout.counts_inside(ring));
        let counts = real().enumerate().map(|(army, count)| (count - to_end[army] + to_ring[army]) as u64).collect();
        Some(Certificate { counts, ..moved(found, ring) })
    }
}

impl Sink for Comparison {
    fn line(&mut self, line: &Line<'_>) {
        let (span, side) = (*line.span(), self.side);
        self.side = (side + 1) % self.layout.sides.count();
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
    let sides = certificate.game.sides.count() as u64;
    let last_impossible = |(number, line): (u64, &Vec<Segment>)| {
        let periods_back = line.iter().filter_map(|segment| segment.repeats.checked_div(segment.growth)).min()?;
        (certificate.ring + number / sides).checked_sub((u64::from(periods_back) + 1) * period)
    };
    (0..).zip(certificate.lines.iter()).filter_map(last_impossible).max().unwrap_or(0) + 1
}

/// The same formulas, counted from another ring, which lies no further in than the innermost. It has no counts.
fn moved(certificate: &Certificate, ring: u64) -> Certificate {
    let (period, offset) = (certificate.period() as i64, ring as i64 - certificate.ring as i64);
    let sides = certificate.game.sides.count();
    let ring_at = |offset: i64| {
        let (t, phase) = (offset.div_euclid(period), offset.rem_euclid(period) as usize);
        certificate.lines[sides * phase..][..sides].iter().map(move |line| {
            let later = |segment: &Segment| Segment {
                repeats: (i64::from(segment.repeats) + t * i64::from(segment.growth)) as u32,
                ..segment.clone()
            };
            line.iter().map(later).collect()
        })
    };
    let lines = (offset..offset + period).flat_map(ring_at).collect();
    Certificate { game: certificate.game.clone(), ring, counts: vec![0; certificate.counts.len()], lines }
}
