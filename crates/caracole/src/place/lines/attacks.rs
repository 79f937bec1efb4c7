//! What closes the cells of one line, as far as that comes from lines that armies have left.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::row::{BLOCK, Row, Summary, count_block, first_cells};
use crate::bits::{below, ones};

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block([u64; 8]);

/// A *plane* for each army, of the cells that it attacks; and a last one, of the cells that any army holds.
/// The words of a solid block are not written.
#[derive(Debug)]
pub(super) struct Attacks {
    planes: usize,
    /// How many blocks each plane has.
    pub room: usize,
    /// By block, then plane.
    blocks: Box<[Block]>,
    /// By group, then plane.
    summaries: Box<[Summary]>,
}

impl Attacks {
    pub(super) fn blank(armies: usize, room: usize) -> Self {
        let planes = armies + 1;
        let summaries = vec![Summary::default(); planes * room.div_ceil(64)].into();
        Self { planes, room, blocks: vec![Block([0; 8]); planes * room].into(), summaries }
    }

    pub(super) fn bytes(armies: usize, room: usize) -> u64 {
        ((armies + 1) * (room * size_of::<Block>() + room.div_ceil(64) * size_of::<Summary>())) as u64
    }

    /// The plane of the cells that are held.
    #[inline(always)]
    pub(super) fn held(&self) -> usize {
        self.planes - 1
    }

    /// Sets some of the 64 cells from a position on. They must be cells of the line.
    #[inline(always)]
    pub(super) fn set_from(&mut self, plane: usize, position: i64, bits: u64) {
        let bits = u128::from(bits) << (position & 63);
        for (word, bits) in [(position >> 6, bits as u64), ((position >> 6) + 1, (bits >> 64) as u64)] {
            if bits != 0 {
                let block = word as usize / 8;
                self.blocks[block * self.planes + plane].0[word as usize % 8] |= bits;
                self.summaries[block / 64 * self.planes + plane].marked |= 1 << (block % 64);
            }
        }
    }

    /// Sets cells in one group of a plane. `hits` gives those of a block, and is asked only where `known` leaves doubt.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        plane: usize,
        group: usize,
        known: Summary,
        hits: impl Fn(usize) -> u64x8<S>,
    ) {
        let planes = self.planes;
        let Some(summary) = self.summaries.get_mut(group * planes + plane) else { return };
        summary.solid |= known.solid;
        let mixed = known.marked & !summary.solid & below((self.room - 64 * group) as i64);
        summary.marked |= mixed;
        let blocks = &mut self.blocks[..];
        for block in ones(mixed).map(|block| 64 * group + block) {
            let Block(words) = &mut blocks[block * planes + plane];
            (u64x8::from_slice(simd, words) | hits(block)).store_slice(words);
        }
    }

    /// Sets the cells of `row` that no army holds and none of `attackers` attacks, from block `first` to position
    /// `len`, and counts them. Earlier blocks stay as they are, and later cells are cleared.
    #[inline(always)]
    pub(super) fn complement<S: Simd>(&self, simd: S, attackers: u64, row: &mut Row, first: usize, len: i64) -> u64 {
        let (planes, held, blocks) = (self.planes, self.held(), &self.blocks[..]);
        let (cells, summaries) = row.blocks_mut();
        let last = (len / BLOCK) as usize;
        let (mut total, mut any_solid) = (0, 0);
        for (group, summary) in summaries.iter_mut().enumerate().skip(first / 64) {
            let kept = below(first as i64 - 64 * group as i64);
            let whole = below(last as i64 - 64 * group as i64) & !kept;
            let inside = below(last as i64 + 1 - 64 * group as i64) & !kept;
            let known = &self.summaries[group * planes..][..planes];
            let mut closed = known[held];
            let mut sources = 0_u64;
            for attacker in ones(attackers) {
                closed.marked |= known[attacker].marked;
                closed.solid |= known[attacker].solid;
                sources |= u64::from(known[attacker].marked != 0) << attacker;
            }
            let solid = whole & !closed.marked & !closed.solid;
            let mixed = inside & !solid & !closed.solid;
            let before = *summary;
            for bit in ones(solid & !before.solid | before.marked & !solid & !mixed & !kept) {
                u64x8::splat(simd, (solid >> bit & 1).wrapping_neg()).store_slice(&mut cells[64 * group + bit]);
            }
            total += u64::from(solid.count_ones()) * BLOCK as u64;
            let mut after = Summary { marked: solid | before.marked & kept, solid: solid | before.solid & kept };
            for bit in ones(mixed) {
                let block = 64 * group + bit;
                let known = &blocks[block * planes..][..planes];
                let mut closed = u64x8::from_slice(simd, &known[held].0);
                for source in ones(sources) {
                    closed |= u64x8::from_slice(simd, &known[source].0);
                }
                let open = if block == last { first_cells(simd, len % BLOCK) & !closed } else { !closed };
                open.store_slice(&mut cells[block]);
                let count = count_block(open);
                total += count;
                after.marked |= u64::from(count != 0) << bit;
                after.solid |= (count / BLOCK as u64) << bit;
            }
            *summary = after;
            any_solid |= after.solid;
        }
        row.may_be_solid = any_solid != 0;
        total
    }

    /// Makes it blank, writing only what was marked.
    #[inline(always)]
    pub(super) fn clear<S: Simd>(&mut self, simd: S) {
        let (planes, blocks) = (self.planes, &mut self.blocks[..]);
        for group in 0..self.room.div_ceil(64) {
            for (plane, summary) in self.summaries[group * planes..][..planes].iter_mut().enumerate() {
                for bit in ones(std::mem::take(summary).marked) {
                    u64x8::splat(simd, 0).store_slice(&mut blocks[(64 * group + bit) * planes + plane].0);
                }
            }
        }
    }
}
