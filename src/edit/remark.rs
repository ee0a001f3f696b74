//! The remark on a proposal's status, as in `Proposed — waiting for the board`, which ends with the proposal.

use super::field::whole;
use crate::base::{Span, Splice, phrasing, span};
use crate::document::{Document, Status, date};
use crate::markup::FieldForm;

pub struct Remark {
    /// The remark as it is written, on one line.
    pub text: String,
    /// The edit that takes the remark out. `None` where the remark stays, because it holds a link or cannot be cut out
    /// cleanly.
    pub removal: Option<Splice>,
}

impl Remark {
    /// The clause that follows the state's word. A date or a relation there is no remark. Where a date goes with the
    /// remark, `today` takes its place, since it may be the only one that the record has.
    pub fn on(document: &Document, status: &Status, today: Option<&str>) -> Option<Remark> {
        let rest = rest_of(document, status);
        let span = rest.start..rest.start + clause(document.text.get(rest.clone())?).len();
        let source = &document.text[span.clone()];
        let day = date::find_iso(source);
        let undated = day.map_or(source.to_owned(), |day| source.replace(day, "").replace(" on ", " "));
        let states_relation = document.relations.iter().any(|relation| span.contains(&relation.span.start));
        if states_relation || !undated.contains(char::is_alphanumeric) {
            return None;
        }
        let text = phrasing::one_line(source.trim_start_matches(is_joining));
        let has_link = document.body.links.iter().any(|link| span::overlap(&link.span, &span));
        let is_plain =
            status.text.contains(source) || document.plain(&whole_line(document, status, &rest)).contains(&text);
        let ends_the_line = span.end == rest.end && status.form != FieldForm::Frontmatter;
        if has_link || !(is_plain || ends_the_line) {
            return Some(Remark { text, removal: None });
        }
        let left = day.map_or(String::new(), |day| beside_state(source, today.unwrap_or(day)));
        // The command that decides the proposal prints the remark.
        Some(Remark { removal: Some(Splice::new(span, left).replacing(&text)), text })
    }
}

/// What follows the state's word, with the lines that it wraps onto.
fn rest_of(document: &Document, status: &Status) -> Span {
    let text = &document.text;
    if status.form == FieldForm::Frontmatter {
        let rest = text.get(status.word_span.end..status.span.end).unwrap_or("");
        let quote = text[..status.word_span.start].chars().next_back().filter(|c| matches!(c, '"' | '\''));
        let unquoted = quote.and_then(|quote| rest.strip_suffix(quote)).unwrap_or(rest);
        return status.word_span.end..status.word_span.end + unquoted.len();
    }
    let (word, line) = (whole(document, &status.word_span), whole(document, &status.span));
    // One emphasis may hold both the word and the remark.
    if word.end == status.word_span.end && word.start > line.start || word.end >= line.end {
        return status.word_span.end..status.span.end;
    }
    let mut end = line.end;
    loop {
        let next = text.whole_lines(&(end.saturating_sub(1)..end)).end;
        let is_field = |line: &Span| document.fields.iter().any(|field| line.contains(&field.label_span.start));
        if next >= status.extent.end || !text[next..].starts_with(char::is_lowercase) || is_field(&text.line_at(next)) {
            return word.end..end;
        }
        end = text.line_at(next).end;
    }
}

fn whole_line(document: &Document, status: &Status, rest: &Span) -> Span {
    let line = whole(document, &status.span);
    line.start..line.end.max(rest.end)
}

/// `rest` up to its first full stop, semicolon or bar outside brackets, or through the brackets that it opens with.
fn clause(rest: &str) -> &str {
    let is_bracketed = rest.trim_start().starts_with('(');
    let mut depth = 0_usize;
    for (at, c) in rest.char_indices() {
        let is_last_of_word = rest[at + c.len_utf8()..].chars().next().is_none_or(char::is_whitespace);
        match c {
            '(' => depth += 1,
            ')' if depth == 1 && is_bracketed => return &rest[..=at],
            ')' => depth = depth.saturating_sub(1),
            ';' | '|' | '·' | '。' if depth == 0 => return rest[..at].trim_end(),
            '.' if depth == 0 && is_last_of_word && ends_sentence(&rest[at + 1..]) => return &rest[..at],
            _ => {}
        }
    }
    rest.trim_end()
}

/// Whether a dot ends its sentence, which the dot of "e.g." does not.
fn ends_sentence(after_dot: &str) -> bool {
    !after_dot.trim_start().starts_with(char::is_lowercase)
}

fn is_joining(c: char) -> bool {
    c.is_whitespace() || "—–-:,".contains(c)
}

/// `day` after the dash or comma that `remark` opens with, or else in brackets.
fn beside_state(remark: &str, day: &str) -> String {
    let joint = &remark[..remark.len() - remark.trim_start_matches(is_joining).len()];
    if joint.trim().is_empty() { format!(" ({day})") } else { format!("{joint}{day}") }
}
