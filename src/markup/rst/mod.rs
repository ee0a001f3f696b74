//! reStructuredText, of which the title is read.

use super::{Body, Read};
use crate::base::Span;
use crate::base::text::lines_from;

/// How far down a title may stand.
const MAX_LINES: usize = 40;

pub const SYNTAX: &dyn super::Syntax = &super::markdown::Markdown;
pub const IS_READ_IN_FULL: bool = false;

pub struct RestructuredText;

impl Read for RestructuredText {
    fn parse(&self, text: &str, within: Span) -> Body {
        let mut above = within.start..within.start;
        for (at, line) in lines_from(&text[..within.end], within.start).take(MAX_LINES) {
            if is_underline(line) && text[above.clone()].contains(char::is_alphanumeric) {
                return Body::of_title(text, above);
            }
            above = at..at + line.len();
        }
        Body::default()
    }
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && ['=', '#', '*', '~', '^'].iter().any(|&mark| line.chars().all(|c| c == mark))
}
