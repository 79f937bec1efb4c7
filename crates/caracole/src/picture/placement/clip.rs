//! Where a line crosses a rectangle.

use std::ops::Range;

use crate::board::{Rect, Span};

/// The positions of a span that lie in a rectangle.
pub(super) fn clip(span: &Span, rect: Rect) -> Range<usize> {
    let (mut from, mut to) = (0, span.len as i64);
    let axes =
        [(span.start.x, span.step.dx, rect.min.x, rect.max.x), (span.start.y, span.step.dy, rect.min.y, rect.max.y)];
    for (start, step, least, most) in axes {
        let (near, far) = if step < 0 { (start - most, start - least) } else { (least - start, most - start) };
        match step.abs() {
            0 if near > 0 || far < 0 => return 0..0,
            0 => {}
            1 => (from, to) = (from.max(near), to.min(far + 1)),
            step => (from, to) = (from.max(-(-near).div_euclid(step)), to.min(far.div_euclid(step) + 1)),
        }
    }
    if from < to { from as usize..to as usize } else { 0..0 }
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
