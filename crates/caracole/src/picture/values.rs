//! Pictures of values.

use super::{Colour, Mark, Plot, Series};

impl Plot {
    /// The terms of a sequence against their indices, the first of which is `offset`.
    pub fn of_terms(title: impl Into<String>, terms: &[i128], offset: i64, colour: Colour) -> Self {
        let points = terms.iter().enumerate().map(|(at, &term)| (offset as f64 + at as f64, term as f64));
        let mut plot = Self::new(title, "n", "a(n)");
        plot.series.push(Series::new("", colour, Mark::Points, points.collect()));
        plot
    }
}
