//! Pictures of a classification: its sectors and scans over the board, the race, and the turn orders.

mod orders;
mod page;
mod scans;
mod sectors;

use super::{Mark, Metadata, Palette, Plot, Scene, Series};
use crate::Result;
use crate::pattern::{LeadPoint, Report};
use crate::place::Options;
use crate::rule::PlacementRule;

/// Draws what a [`Report`] found. Pictures of the board play the rule again.
///
/// ```
/// use caracole::picture::PatternPictures;
/// use caracole::place::Size;
///
/// let rule = "knight ferz".parse()?;
/// let report = caracole::pattern::classify(&rule, Size::Radius(100))?;
/// let scene = PatternPictures::new(&rule, &report).sectors().finish()?;
/// assert_eq!(scene.width(), 1200);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternPictures<'a> {
    rule: &'a PlacementRule,
    report: &'a Report,
    /// The armies' colours.
    pub palette: Palette,
    /// The width of the whole picture in pixels; 1,200 unless set.
    pub width: u32,
    /// How the rule is played again.
    pub options: Options,
}

impl<'a> PatternPictures<'a> {
    /// Pictures of a rule's report, in the usual colours.
    pub fn new(rule: &'a PlacementRule, report: &'a Report) -> Self {
        Self { rule, report, palette: Palette::default(), width: Plot::WIDTH, options: Options::default() }
    }

    /// Each army's greatest lead on each ring.
    pub fn lead(&self) -> Result<Scene> {
        self.plot("Which army is ahead", "greatest lead, in rounds", |point, army| point.peaks[army] as f64)
    }

    /// Each army's share of the cells within each ring.
    pub fn shares(&self) -> Result<Scene> {
        self.plot("Each army's share", "% of the cells within the ring", |point, army| point.shares[army] * 100.0)
    }

    fn plot(&self, title: &str, y: &str, value: impl Fn(&LeadPoint, usize) -> f64) -> Result<Scene> {
        let mut plot = Plot::new(format!("{title}: {}", self.title()), "ring", y);
        // The origin is all the first army's, which would flatten the rest of a plot.
        let points = self.report.lead.points.iter().filter(|point| point.ring > 0 || self.report.radius == 0);
        let names = self.palette.army_names(self.rule.armies());
        plot.series.extend((0..self.rule.armies()).map(|army| {
            let points = points.clone().map(|point| (point.ring as f64, value(point, army))).collect();
            Series::new(&names[army], self.palette.army(army), Mark::Line, points)
        }));
        let mut scene = plot.scene(self.width)?;
        scene.metadata = self.metadata();
        Ok(scene)
    }

    fn title(&self) -> String {
        super::caption::title(&self.rule.spec(), self.rule.board())
    }

    fn metadata(&self) -> Metadata {
        Metadata { description: format!("--radius {}", self.report.radius), ..Metadata::new(self.rule.name()) }
    }
}

fn pieces(rule: &PlacementRule) -> String {
    rule.cycles().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
