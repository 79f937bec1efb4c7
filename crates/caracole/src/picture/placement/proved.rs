//! Takes a picture's cells from a theorem instead of a run.

use super::Player;
use super::plan::Plan;
use crate::Status;
use crate::board::{Cell, Rect};
use crate::error::bad_input;
use crate::picture::{Colour, Palette};
use crate::place::{Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::source::Framed;

/// Up to this many cells a pixel, each cell is drawn. Beyond it the theorem's shares are.
pub(super) const EXACT_PITCH: u64 = 48;

/// [`Player::play`], or the same lines from the player's theorem if it has one.
pub(super) fn play<P: Player>(
    (rule, size): (&PlacementRule, Size),
    player: &mut P,
    region: Option<Rect>,
    sink: &mut dyn Sink,
) -> Result<(), P::Error> {
    let Some((theorem, options)) = player.theorem() else { return player.play(size, region, sink) };
    let Some(radius) = size.radius(rule.board()) else {
        return Err(bad_input!("a proof cannot show the board after some rounds; give a radius or cells").into());
    };
    let mut crop = theorem.crop(region.unwrap_or_else(|| rule.board().bounds(radius)), options)?;
    let mut framed = Framed::new(rule, radius, size, sink);
    while crop.advance(Run::SLICE, &mut framed)? == Status::Running {
        player.waiting()?;
    }
    Ok(())
}

/// The average colours of squares of cells that are no larger than the pixels.
pub(super) struct Shares {
    /// By rows, from the least y.
    colours: Vec<Vec<Colour>>,
    rect: Rect,
    pitch: u64,
    /// The outermost ring of the result.
    radius: u64,
}

impl Shares {
    /// `None` if the player has no theorem, or the cells are few enough to draw each.
    pub(super) fn new<P: Player>(
        plan: &Plan,
        (rect, radius): (Rect, u64),
        palette: &Palette,
        player: &mut P,
    ) -> Result<Option<Self>, P::Error> {
        let pitch = plan.rect.width() / u64::from(plan.size.0);
        let Some((theorem, options)) = player.theorem().filter(|_| pitch > EXACT_PITCH) else { return Ok(None) };
        let mut overview = theorem.overview(rect, pitch, options)?;
        while overview.advance(Run::SLICE)? == Status::Running {
            player.waiting()?;
        }
        let row = |row| (0..overview.columns()).map(|column| palette.mix(overview.shares(column, row))).collect();
        Ok(Some(Self { colours: (0..overview.rows()).map(row).collect(), rect, pitch, radius }))
    }

    /// Each pixel takes the square that holds its middle cell. Proofs are of the square spiral, which is drawn upwards.
    pub(super) fn row(&self, plan: &Plan, y: u32, rgba: &mut [u8]) {
        let middle = |pixel: u32, pixels: u32, cells: u64| {
            (u128::from(2 * pixel + 1) * u128::from(cells) / u128::from(2 * pixels)) as i64
        };
        let y = plan.rect.max.y - middle(y, plan.size.1, plan.rect.height());
        let row = &self.colours[(y.abs_diff(self.rect.min.y) / self.pitch) as usize];
        for (x, pixel) in (0..).zip(rgba.as_chunks_mut().0) {
            let across = middle(x, plan.size.0, plan.rect.width());
            let inside = Cell::new(plan.rect.min.x + across, y).chebyshev() <= self.radius;
            *pixel = if inside { row[(across as u64 / self.pitch) as usize] } else { Colour::CLEAR }.0;
        }
    }
}
