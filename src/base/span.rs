//! Byte ranges in a file's text.

use std::collections::BTreeMap;
use std::ops::Range;

/// How far a word is read to each side of a span, in characters.
const MAX_WIDENING: usize = 300;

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
    let rest = text[span.clone()].trim_start();
    let start = span.end - rest.len();
    start..start + rest.trim_end().len()
}

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// `span` with the characters around it that `belongs` accepts.
pub fn widen(text: &str, span: &Span, belongs: fn(char) -> bool) -> Span {
    let before = text[..span.start].chars().rev().take(MAX_WIDENING).take_while(|c| belongs(*c));
    let after = text[span.end..].chars().take(MAX_WIDENING).take_while(|c| belongs(*c));
    span.start - before.map(char::len_utf8).sum::<usize>()..span.end + after.map(char::len_utf8).sum::<usize>()
}

/// Many spans, to be asked quickly whether they hold an offset or touch another span.
#[derive(Default)]
pub struct SpanSet {
    /// The end for each start. No two overlap.
    ends: BTreeMap<usize, usize>,
}

impl SpanSet {
    pub fn insert(&mut self, mut span: Span) {
        while let Some(known) = self.last_overlapping(&span) {
            self.ends.remove(&known.start);
            span = span.start.min(known.start)..span.end.max(known.end);
        }
        if !span.is_empty() {
            self.ends.insert(span.start, span.end);
        }
    }

    pub fn overlaps(&self, span: &Span) -> bool {
        self.last_overlapping(span).is_some()
    }

    pub fn contains(&self, at: usize) -> bool {
        self.overlaps(&(at..at + 1))
    }

    fn last_overlapping(&self, span: &Span) -> Option<Span> {
        let (&start, &end) = self.ends.range(..span.end).next_back()?;
        (end > span.start).then_some(start..end)
    }
}

impl FromIterator<Span> for SpanSet {
    fn from_iter<Spans: IntoIterator<Item = Span>>(spans: Spans) -> SpanSet {
        let mut set = SpanSet::default();
        spans.into_iter().for_each(|span| set.insert(span));
        set
    }
}
