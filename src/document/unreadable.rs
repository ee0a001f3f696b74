//! Notices files that cannot be a document.

use super::conflict;
use crate::base::{Decoded, Span, Text, first_nul};
use crate::markup::Body;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    Binary,
    /// A NUL byte in what is otherwise text. Git takes the file for binary, and shows no diff of it.
    Nul(Span),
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

/// Why a file cannot be a document, as far as its text shows without being parsed.
pub fn in_text(decoded: &Decoded) -> Option<Unreadable> {
    let content = decoded.text[decoded.text.start()..].trim();
    if let Some(at) = first_nul(decoded.text.as_bytes()) {
        let is_text = decoded.foreign_encoding.is_none() && content.matches('\0').count() * 8 < content.len();
        Some(if is_text { Unreadable::Nul(at..at + 1) } else { Unreadable::Binary })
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
    match conflict::outside_code(text, body).first() {
        Some(first) => Some(Unreadable::Conflict(text.line_at(first.span.start))),
        None => conflict::lone_marker(text, body).map(Unreadable::Marker),
    }
}
