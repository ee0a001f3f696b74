//! Why a block of keys cannot be read, and where.

use crate::base::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub message: String,
    pub span: Span,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A tab or a no-break space stands for an ordinary one.
    OddSpace,
    ColonInValue,
    /// A plain value opens with a character that none may, such as `@`.
    ReservedCharacter,
    OpenBracket,
    RepeatedKey,
    OverLimit,
    NeverClosed,
    NotToml,
    Other,
}

/// serde_yaml tells its errors apart only by their words.
const SIGNS: [(&str, Cause); 4] = [
    ("mapping values", Cause::ColonInValue),
    ("cannot start any token", Cause::ReservedCharacter),
    ("limit", Cause::OverLimit),
    ("flow", Cause::OpenBracket),
];

impl Problem {
    pub(super) fn of(error: &serde_yaml::Error, text: &str, within: &Span) -> Problem {
        let last = within.start + text[within.clone()].trim_end().len();
        let offset = error.location().map_or(0, |place| place.index());
        let start = text.floor_char_boundary((within.start + offset).min(last));
        let length = text[start..last].find([':', ',', ']', '}', '\r', '\n']).unwrap_or(last - start);
        let span = start..start + length;
        let message = without_positions(error.to_string());
        if !message.contains("expected")
            && let Some(odd) = odd_space_near(text, start, within)
        {
            let message = format!("{odd}, where YAML needs ordinary spaces");
            return Problem { message, span, cause: Cause::OddSpace };
        }
        let cause = SIGNS.iter().find(|(sign, _)| message.contains(sign)).map_or(Cause::Other, |(_, cause)| *cause);
        Problem { message, span, cause }
    }
}

/// The parser's positions count from the start of the YAML, not of the file.
fn without_positions(mut message: String) -> String {
    while let Some(at) = message.find(" at line ").or_else(|| message.find(" at position ")) {
        let end = message[at..].find(',').map_or(message.len(), |length| at + length);
        message.replace_range(at..end, "");
    }
    message
}

/// Finds a tab or a no-break space on the line of `at` or the one above. Neither shows, and the parser names neither.
fn odd_space_near(text: &str, at: usize, within: &Span) -> Option<&'static str> {
    let lines_above = text[..at].trim_end_matches(|c| c != '\n').trim_end();
    let from = lines_above.rfind('\n').map_or(0, |at| at + 1).max(within.start);
    for line in text[from..].lines().take(2) {
        if line.contains(":\u{a0}") {
            return Some("a no-break space follows a colon");
        }
        if line.trim_start_matches(' ').starts_with('\t') {
            return Some("a tab is used to indent");
        }
    }
    None
}
