//! The leaps of a piece, as they fall on tiles.

use super::grain::{AREA, Grain, SHIFT, SIDE};
use crate::board::{Board, Cell, Offset};

#[derive(Default)]
pub(super) struct Stencil {
    pub leaps: Vec<Offset>,
    /// By grain.
    imprints: [Imprint; 4],
}

/// The leaps on tiles of one grain.
#[derive(Default)]
pub(super) struct Imprint {
    /// As steps through the words of one tile, four at a time. Spare steps are 0, and mark the piece's own cell.
    pub inside: Vec<[u16; 4]>,
    /// For each strand of a tile, the cells from which some leap leaves it.
    pub rim: [u32; SIDE as usize],
    /// For each word of a tile and each leap, which of the tiles round it the leap lands in, and on which word. It is
    /// left empty if it would be large, or if a leap can pass those tiles.
    pub landings: Vec<(u8, u16)>,
    /// Leaps that land near each other on one strand: the first, and a bit for each by its steps from the first.
    pub combs: Vec<(Offset, u32)>,
}

impl Stencil {
    pub(super) fn new(leaps: &[Offset], board: &Board) -> Self {
        let is_needed = |grain: Grain| !leaps.is_empty() && grain.occurs_on(board);
        let imprint = |grain| if is_needed(grain) { Imprint::new(leaps, grain) } else { Imprint::default() };
        Self { leaps: leaps.to_vec(), imprints: Grain::ALL.map(imprint) }
    }

    #[inline(always)]
    pub(super) fn on(&self, grain: Grain) -> &Imprint {
        &self.imprints[grain as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        self.imprints.iter().map(|imprint| size_of_val(&imprint.landings[..])).sum()
    }
}

impl Imprint {
    fn new(leaps: &[Offset], grain: Grain) -> Self {
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0) as i64;
        let step = |leap: &Offset| {
            let (strands, along) = grain.split(*leap);
            (strands * SIDE + along) as u16
        };
        let landing = |to: Cell| (((to.y >> SHIFT) * 3 + (to.x >> SHIFT) + 4) as u8, grain.word_of(to) as u16);
        let mut imprint = Self {
            inside: leaps.chunks(4).map(|four| std::array::from_fn(|at| four.get(at).map_or(0, step))).collect(),
            ..Self::default()
        };
        for word in 0..AREA {
            let cell = Cell::ORIGIN + grain.offset_of(word);
            let is_rim = cell.x.min(cell.y) < reach || cell.x.max(cell.y) >= SIDE - reach;
            imprint.rim[word / SIDE as usize] |= u32::from(is_rim) << (word % SIDE as usize);
            if reach <= SIDE && leaps.len() <= 32 {
                imprint.landings.extend(leaps.iter().map(|&leap| landing(cell + leap)));
            }
        }
        let mut leaps = leaps.to_vec();
        leaps.sort_unstable_by_key(|&leap| grain.split(leap));
        for leap in leaps {
            let (strand, along) = grain.split(leap);
            match imprint.combs.last_mut().map(|(first, teeth)| (grain.split(*first), teeth)) {
                Some((first, teeth)) if first.0 == strand && along - first.1 < 32 => *teeth |= 1 << (along - first.1),
                _ => imprint.combs.push((leap, 1)),
            }
        }
        imprint
    }
}
