//! How a markup is read.

use super::Body;
use crate::base::Span;

pub trait Read {
    /// Reads `text[within]`. Spans in the result are offsets into `text`.
    fn parse(&self, text: &str, within: Span) -> Body;

    /// As [`Read::parse`], but quicker where few words are wanted. It may leave out literals, and a passage's words are
    /// complete only after [`Passage::unmask`](super::passage::Passage::unmask).
    fn skim(&self, text: &str, within: Span) -> Body {
        self.parse(text, within)
    }

    /// The words of some prose without its markup, on one line.
    fn plain(&self, source: &str) -> String {
        self.parse(source, 0..source.len()).into_prose()
    }

    /// What one of [`Body::comments`] says, without its marks or the space around it.
    fn comment_text<'a>(&self, comment: &'a str) -> &'a str;

    /// The length of the comment that `source` opens with, if it opens with one.
    fn comment_length(&self, source: &str) -> Option<usize>;

    /// The level of the heading that a line is, judging by that line alone.
    fn heading_level(&self, _line: &str) -> Option<usize> {
        None
    }

    /// Whether a line belongs to the heading under it, as an anchor does.
    fn leads_heading(&self, line: &str) -> bool;

    /// Whether text that is no heading opens as though it was meant to be one.
    fn is_false_heading(&self, _source: &str) -> bool {
        false
    }
}
