//! Tells quickly whether a span touches any of many.

use crate::base::Span;
use crate::document::Document;

/// Spans in order, of which none overlaps another.
pub struct Cover(Vec<Span>);

impl Cover {
    pub fn new(spans: impl Iterator<Item = Span>) -> Cover {
        let mut spans: Vec<Span> = spans.collect();
        spans.sort_by_key(|span| span.start);
        let mut joined: Vec<Span> = Vec::new();
        for span in spans {
            match joined.last_mut() {
                Some(last) if span.start < last.end => last.end = last.end.max(span.end),
                _ => joined.push(span),
            }
        }
        Cover(joined)
    }

    /// A document's links, with the destinations that are defined apart from them.
    pub fn of_links(document: &Document) -> Cover {
        Cover::new(document.body.links.iter().flat_map(|link| [link.span.clone(), link.destination_span.clone()]))
    }

    pub fn overlaps(&self, span: &Span) -> bool {
        let first = self.0.partition_point(|own| own.end <= span.start);
        self.0.get(first).is_some_and(|own| own.start < span.end)
    }

    pub fn contains(&self, at: usize) -> bool {
        self.overlaps(&(at..at + 1))
    }
}
