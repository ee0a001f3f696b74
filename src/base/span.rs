//! Byte ranges in a file's text.

use std::ops::Range;

/// Byte offsets into a text.
pub type Span = Range<usize>;

/// A [`Span`] in half the room, for what a record has dozens of.
#[derive(Debug, Clone, Copy)]
pub struct Bounds([u32; 2]);

impl From<Span> for Bounds {
    fn from(span: Span) -> Bounds {
        Bounds([span.start, span.end].map(|at| u32::try_from(at).unwrap_or(u32::MAX)))
    }
}

impl From<Bounds> for Span {
    fn from(Bounds([start, end]): Bounds) -> Span {
        start as usize..end as usize
    }
}

/// `span` without the white space at its ends.
pub fn trim(text: &str, span: Span) -> Span {
    let slice = &text[span.clone()];
    let start = span.end - slice.trim_start().len();
    start..start + slice.trim().len()
}
