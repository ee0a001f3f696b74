//! Notices files that cannot be a document.

use super::conflict;
use crate::base::{Decoded, Span, Text};
use crate::markup::Body;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    Binary,
    TooLarge,
    /// What Git LFS stores in place of a file.
    LfsPointer,
    /// Its lines end in a CR alone, so that git and this program see one long line.
    CarriageReturns,
    /// The first line of a merge conflict.
    Conflict(Span),
    /// A line that is left of a merge conflict.
    Marker(Span),
}

/// What can be told without reading the markup.
pub fn in_text(decoded: &Decoded) -> Option<Unreadable> {
    let content = decoded.text[decoded.text.start()..].trim();
    if decoded.is_binary() {
        Some(Unreadable::Binary)
    } else if content.is_empty() {
        Some(Unreadable::Empty)
    } else if is_lfs_pointer(content) {
        Some(Unreadable::LfsPointer)
    } else if !content.contains('\n') && content.contains('\r') {
        Some(Unreadable::CarriageReturns)
    } else {
        None
    }
}

fn is_lfs_pointer(content: &str) -> bool {
    content.starts_with("version https://git-lfs.github.com/spec/")
        && content.lines().any(|line| line.starts_with("oid "))
}

/// A git conflict outside code, or what is left of one.
pub fn conflict(text: &Text, body: &Body) -> Option<Unreadable> {
    if !conflict::is_possible(text) {
        return None;
    }
    match conflict::outside_code(text, body).first() {
        Some(first) => Some(Unreadable::Conflict(text.line_at(first.span.start))),
        None => conflict::lone_marker(text, body).map(Unreadable::Marker),
    }
}
