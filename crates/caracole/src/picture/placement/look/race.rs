//! Which army reached each place first, and by how much.
//!
//! An army passes a cell on the turn after its last piece before that cell. So counting pieces in label order tells
//! when each army came by.

use super::super::bits;
use super::map::Map;
use super::mesh::{Lattice, Mesh};
use crate::board::{Rect, Span};
use crate::number::grouped;
use crate::picture::caption::Sign;
use crate::picture::{Colour, Layout, Palette};
use crate::place::{Line, Sink};
use crate::rule::PlacementRule;
use crate::{Result, bad_input};

/// The [`Sink`] that times the armies at the points of a lattice. It needs every line.
#[derive(Clone, Debug)]
pub(super) struct Race {
    rule: PlacementRule,
    points: Lattice,
    mesh: Mesh,
    /// How many pieces of each army have gone by.
    pub placed: Vec<u64>,
    /// The first army at each point, and by how many rounds it beat the second.
    leads: Vec<Option<(u8, f32)>>,
    timed: usize,
}

impl Race {
    pub(super) const BYTES_A_POINT: u64 = 16;

    pub(super) fn check(rule: &PlacementRule) -> Result<()> {
        if rule.armies() < 2 {
            return Err(bad_input!("a lone army has no lead to show").at("look"));
        }
        if !rule.places_in_label_order() {
            let cause = "a lead is shown only if all armies pass the cells once, and in label order";
            return Err(bad_input!("{cause}").at("look"));
        }
        Ok(())
    }

    pub(super) fn new(rule: &PlacementRule, rect: Rect, side: u64) -> Self {
        let points = Lattice::new(rect, side);
        let mesh = Mesh::new(&[(points, 1)]);
        Self {
            rule: rule.clone(),
            points,
            mesh,
            placed: vec![0; rule.armies()],
            leads: vec![None; points.len()],
            timed: 0,
        }
    }

    pub(super) fn greatest_lead(&self) -> f32 {
        self.leads.iter().flatten().map(|&(_, lead)| lead).fold(1.0, f32::max)
    }

    /// The colour of the first army, as strong as `strength` says for its lead and the ring.
    pub(super) fn map(&self, palette: &Palette, layout: Layout, strength: impl Fn(f32, u64) -> f32) -> Map {
        let colour = |(at, lead): (usize, &Option<(u8, f32)>)| {
            let ring = || self.rule.board().ring(self.points.point(at % self.points.columns, at / self.points.columns));
            lead.map_or(Colour::CLEAR, |(army, lead)| {
                palette.empty.towards(palette.army(army.into()), strength(lead, ring()))
            })
        };
        Map { points: self.points, colours: self.leads.iter().enumerate().map(colour).collect(), layout }
    }

    /// A ramp for each army that is ever first by a round or more.
    pub(super) fn key(&self, palette: &Palette) -> Vec<(Sign, String)> {
        let mut most = vec![0.0_f32; self.rule.armies()];
        self.leads
            .iter()
            .flatten()
            .for_each(|&(army, lead)| most[usize::from(army)] = most[usize::from(army)].max(lead));
        let greatest = self.greatest_lead();
        let entry = |(army, (name, most)): (usize, (String, f32))| {
            let ramp = (0..=64_u8).map(|step| (f32::from(step) / 64.0 * most / greatest).sqrt());
            let ramp = ramp.map(|strength| palette.empty.towards(palette.army(army), strength)).collect();
            (most >= 1.0)
                .then(|| (Sign::Ramp(ramp, [format!("{name} first, by 0"), grouped(most as u64)]), "rounds".to_owned()))
        };
        palette.army_names(most.len()).into_iter().zip(most).enumerate().filter_map(entry).collect()
    }
}

impl Sink for Race {
    fn line(&mut self, line: &Line<'_>) {
        let (mut before, mut counted) = (self.placed.clone(), 0);
        let turns = self.rule.turns();
        for position in self.mesh.crossings(line.span()).into_iter().flatten().take_while(|&at| at < line.decided()) {
            let mut first_two = [(u64::MAX, 0); 2];
            for (army, pieces) in before.iter_mut().enumerate() {
                if line.count(army) > 0 {
                    *pieces += bits::weigh(Some(line.plane(army)), counted..position).0;
                }
                let passed = (turns.of(army, *pieces), army as u8);
                first_two = [first_two[0].min(passed), first_two[1].min(first_two[0].max(passed))];
            }
            counted = position;
            let point = self.mesh.closed(line.span().cell(position)).expect("a crossing is kept");
            let lead = (first_two[1].0 - first_two[0].0) as f32 / turns.round().len() as f32;
            self.leads[point.y as usize * self.points.columns + point.x as usize] = Some((first_two[0].1, lead));
            self.timed += 1;
        }
        self.placed.iter_mut().enumerate().for_each(|(army, placed)| *placed += line.count(army));
    }

    fn wants(&self, _: &Span) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        self.timed == self.leads.len()
    }
}
