//! Turns a file's bytes into text, and notices files that cannot be a document.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::memmem;

use crate::base::{Span, Text};
use crate::markup::{BlockKind, Body};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    Binary,
    TooLarge,
    Conflict(Span),
}

/// The text, its encoding if that is not UTF-8, and what makes it unreadable.
pub fn decode(bytes: Vec<u8>) -> (Arc<Text>, Option<&'static str>, Option<Unreadable>) {
    let (mut text, mut encoding) = match utf16(&bytes) {
        Some(encoding) => (encoding.decode(&bytes).0.into_owned(), Some("UTF-16")),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(invalid) => (WINDOWS_1252.decode(invalid.as_bytes()).0.into_owned(), Some("Windows-1252")),
        },
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return (Text::new(""), None, Some(Unreadable::Binary));
    }
    if !text.contains('\n') && text.contains('\r') {
        text = text.replace('\r', "\n");
        encoding = encoding.or(Some("text with CR line ends"));
    }
    let text = Text::new(text);
    let empty = text[text.start()..].trim().is_empty().then_some(Unreadable::Empty);
    (text, encoding, empty)
}

/// UTF-16 by its BOM, or by an opening that is ASCII with a zero beside each character.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|encoding| *encoding != UTF_8);
    marked.or(match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    })
}

/// The opening marker of a git conflict that stands outside code.
pub fn conflict_marker(text: &Text, body: &Body) -> Option<Span> {
    let in_code = |at: usize| body.block_at(at).is_some_and(|block| block.kind == BlockKind::Code);
    let markers = |marker: &'static str| {
        let opens_line = |at: &usize| *at == text.start() || text[..*at].ends_with('\n');
        memmem::find_iter(text.as_bytes(), marker).filter(opens_line)
    };
    memchr::memchr(b'<', text.as_bytes())?;
    let opening = markers("<<<<<<< ").find(|&at| !in_code(at))?;
    markers(">>>>>>> ").any(|at| at > opening).then(|| text.line_at(opening))
}
