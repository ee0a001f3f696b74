//! Notices files that cannot be a document.

use memchr::memmem;

use crate::base::{Decoded, Span, Text};
use crate::markup::{BlockKind, Body};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    Binary,
    TooLarge,
    /// Its lines end in a CR alone, so that git and this program see one long line.
    CarriageReturns,
    Conflict(Span),
}

/// What can be told without reading the markup.
pub fn in_text(decoded: &Decoded) -> Option<Unreadable> {
    let content = decoded.text[decoded.text.start()..].trim();
    if decoded.is_binary() {
        Some(Unreadable::Binary)
    } else if content.is_empty() {
        Some(Unreadable::Empty)
    } else if !content.contains('\n') && content.contains('\r') {
        Some(Unreadable::CarriageReturns)
    } else {
        None
    }
}

/// A git conflict that opens outside code.
pub fn conflict(text: &Text, body: &Body) -> Option<Unreadable> {
    // Most records have no `<` at all, and this search needs no setting up.
    memchr::memchr(b'<', text.as_bytes())?;
    let in_code = |at: usize| body.block_at(at).is_some_and(|block| block.kind == BlockKind::Code);
    let opening = lines_opening_with(text, "<<<<<<< ").find(|&at| !in_code(at))?;
    let is_closed = lines_opening_with(text, ">>>>>>> ").any(|at| at > opening);
    is_closed.then(|| Unreadable::Conflict(text.line_at(opening)))
}

fn lines_opening_with<'a>(text: &'a Text, marker: &'static str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), marker).filter(|&at| at == text.start() || text[..at].ends_with('\n'))
}
