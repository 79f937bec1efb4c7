//! What a picture file says about itself.

/// The program that wrote a file.
pub(super) const SOFTWARE: &str = concat!("Caracole ", env!("CARGO_PKG_VERSION"));

/// Goes into a PNG's text chunks or an SVG's title and description.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metadata {
    /// The canonical name of the rule, or of whatever else is shown. It is the file's title.
    pub rule: String,
    /// The size, the crop, or anything else needed to draw it again.
    pub description: String,
    /// Pixels an inch, for printing.
    pub dpi: Option<f64>,
}

impl Metadata {
    /// Metadata that names a rule.
    pub fn new(rule: impl Into<String>) -> Self {
        Self { rule: rule.into(), ..Self::default() }
    }
}
