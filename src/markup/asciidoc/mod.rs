//! AsciiDoc, of which the title is read.

use super::{Body, Read};
use crate::base::Span;
use crate::base::text::lines_from;

/// How far down a title may stand.
const MAX_LINES: usize = 40;

pub const SYNTAX: &dyn super::Syntax = &super::markdown::Markdown;
pub const IS_READ_IN_FULL: bool = false;

pub struct AsciiDoc;

impl Read for AsciiDoc {
    fn parse(&self, text: &str, within: Span) -> Body {
        let lines = lines_from(&text[..within.end], within.start).take(MAX_LINES);
        for (at, line) in lines {
            if let Some(title) = line.strip_prefix("= ") {
                let end = at + line.len();
                return Body::of_title(text, end - title.len()..end);
            }
        }
        // Older AsciiDoc underlines its title as reStructuredText does.
        super::rst::RestructuredText.parse(text, within)
    }
}
