//! A span of a named file.

use std::sync::Arc;

use super::span::Span;
use super::text::{Position, Text, without_bom};

/// A span of a named file, holding the text so that any format can quote it.
#[derive(Debug, Clone)]
pub struct Place {
    pub path: String,
    pub text: Arc<Text>,
    pub span: Span,
}

impl Place {
    /// Clamps the span to whole characters, which the renderer depends on.
    pub fn new(path: &str, text: &Arc<Text>, span: Span) -> Place {
        let start = text.floor_char_boundary(span.start.max(text.start()));
        let end = text.ceil_char_boundary(span.end).max(start);
        Place { path: path.to_owned(), text: Arc::clone(text), span: start..end }
    }

    /// A file that has no text to show, such as a deleted one.
    pub fn file(path: &str) -> Place {
        Place::new(path, &Text::new(""), 0..0)
    }

    /// The same place in the text of its whole file.
    pub fn in_file(&self) -> Place {
        Place::new(&self.path, self.text.file(), self.text.in_file(&self.span))
    }

    pub fn quoted(&self) -> &str {
        &self.text[self.span.clone()]
    }

    /// The span's line, or on a long line the part around the span. This tells alike findings apart when their lines move.
    pub fn surroundings(&self) -> &str {
        let (text, at) = (&self.text, self.text.floor_char_boundary(self.span.start));
        let (from, to) = (text.ceil_char_boundary(at.saturating_sub(100)), text.floor_char_boundary(at + 100));
        let start = text[from..at].rfind('\n').map_or(from, |offset| from + offset + 1);
        let end = text[at..to].find('\n').map_or(to, |offset| at + offset);
        without_bom(&text[start..end]).trim()
    }

    pub fn start(&self) -> Position {
        self.text.position(self.span.start)
    }

    pub fn end(&self) -> Position {
        self.text.position(self.span.end)
    }
}
