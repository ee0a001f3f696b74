//! The words of a passage: styles, passthroughs, references and line ends.

use super::attributes;
use super::line::{self, AdocLine, BLANKS, is_word};
use super::read::AdocReader;
use crate::base::Span;
use crate::markup::build::Look;

/// Marks that lie inside this many others are text.
const MAX_DEPTH: usize = 8;
/// The longest `[.role]` or `[[id]]` that is looked for.
const MAX_SHORT_BYTES: usize = 120;
const MAX_ENTITY_BYTES: usize = 10;
const MARKS: &[u8; 5] = b"*_`#+";

/// The bytes at which something other than plain text may stand.
const IS_SPECIAL: [bool; 256] = {
    let (mut table, special) = ([false; 256], b"*_`#+{<[:\\\n&");
    let mut at = 0;
    while at < special.len() {
        table[special[at] as usize] = true;
        at += 1;
    }
    table
};

/// One pass over a stretch of a passage that has one look.
pub struct InlineScan {
    pub span: Span,
    pub look: Look,
    /// The source before this has been added to the passage.
    pub done: usize,
    pub failed: FailedSearches,
    depth: usize,
}

/// The searches that found nothing. None is made again, which keeps the cost linear.
#[derive(Default)]
pub struct FailedSearches {
    /// For each of `MARKS`, by how many of it stand together.
    marks: [[bool; 3]; MARKS.len()],
    pub bracket: bool,
    pub angles: bool,
    /// No macro starts before this.
    pub target_until: usize,
}

impl InlineScan {
    /// The look of something inside this stretch whose source, marks included, is `outer`.
    pub fn look_within(&self, outer: Span) -> Look {
        Look { outer: self.look.outer.clone().or(Some(outer)), ..self.look.clone() }
    }
}

/// The length of `source` before `wanted`, if that is near and on the same line.
fn short_length(source: &str, wanted: u8) -> Option<usize> {
    let at = source.bytes().take(MAX_SHORT_BYTES).position(|byte| byte == wanted || byte == b'\n')?;
    (source.as_bytes()[at] == wanted).then_some(at)
}

impl AdocReader<'_> {
    pub fn inline(&mut self, span: Span) {
        self.scan(span, Look::default(), 0);
    }

    pub fn nested(&mut self, outer: &InlineScan, span: Span, look: Look) {
        if outer.depth < MAX_DEPTH { self.scan(span, look, outer.depth + 1) } else { self.literally(span, &look) }
    }

    fn scan(&mut self, span: Span, look: Look, depth: usize) {
        let bytes = &self.text.as_bytes()[..span.end];
        let mut at = span.start;
        let mut scan = InlineScan { done: span.start, span, look, failed: FailedSearches::default(), depth };
        while let Some(skipped) = bytes[at..].iter().position(|byte| IS_SPECIAL[usize::from(*byte)]) {
            at += skipped;
            match bytes[at] {
                b'\n' => self.line_end(&mut scan, at),
                b'\\' => self.backslash(&mut scan, at),
                b'{' => self.reference(&mut scan, at),
                b'&' => self.entity(&mut scan, at),
                b'[' => self.bracket(&mut scan, at),
                b'<' => self.cross_reference(&mut scan, at),
                b':' => self.inline_macro(&mut scan, at),
                _ => self.marked(&mut scan, at, at),
            }
            at = scan.done.max(at + 1);
        }
        let rest = &self.text[scan.done..scan.span.end];
        let next_byte = self.text[scan.span.end..].trim_start_matches(BLANKS).bytes().next();
        let words = if matches!(next_byte, None | Some(b'\r' | b'\n')) { without_line_end(rest) } else { rest };
        self.literally(scan.done..scan.done + words.len(), &scan.look);
    }

    pub fn literally(&mut self, span: Span, look: &Look) {
        self.show(&self.text[span.clone()], span, look);
    }

    pub fn show(&mut self, words: &str, source: Span, look: &Look) {
        if let Some(link) = look.link {
            self.out.body.links[link].label.push_str(words);
        }
        self.out.words(words, source, look);
    }

    /// Adds the plain text before `span`, and passes over `span` itself.
    pub fn take(&mut self, scan: &mut InlineScan, span: Span) {
        self.literally(scan.done..span.start, &scan.look);
        scan.done = span.end;
    }

    fn line_end(&mut self, scan: &mut InlineScan, at: usize) {
        let end = scan.done + without_line_end(&self.text[scan.done..at]).len();
        let mut next = at + 1;
        while let Some(line) = AdocLine::at(self.text, next, scan.span.end) {
            if line::is_comment(line.text) {
                self.note_comment(line.span());
            } else if line::directive(line.text).is_none() {
                let words = line.text.trim_start_matches(BLANKS);
                let is_quoted = self.out.quote_depth > 0 && (words == ">" || words.starts_with("> "));
                next = line.span_of_tail(if is_quoted { words[1..].trim_start() } else { words }).start;
                break;
            }
            next = line.next;
        }
        self.take(scan, end..next);
        self.show("\n", at..at + 1, &scan.look);
    }

    /// Notes a comment once, though a table notes its comments before its cells are read.
    fn note_comment(&mut self, span: Span) {
        if self.out.body.comments.last().is_none_or(|last| last.start < span.start) {
            self.out.body.comments.push(span);
        }
    }

    /// A backslash goes only where it keeps something from being markup.
    fn backslash(&mut self, scan: &mut InlineScan, at: usize) {
        let rest = &self.text[at + 1..scan.span.end];
        let escaped = match rest.bytes().next() {
            Some(b'|') => 1,
            Some(b']') if scan.look.link.is_some() => 1,
            Some(b'{') if attributes::reference(rest).is_some() => 1,
            Some(b'<') if rest.starts_with("<<") => 2,
            Some(b'[') if rest.starts_with("[[") => 2,
            Some(mark) if MARKS.contains(&mark) => self.closing(scan, at + 1, 1).map_or(0, |closing| closing - at),
            _ => super::macros::opening_length(rest),
        };
        if escaped > 0 {
            self.take(scan, at..at + 1 + escaped);
            self.literally(at + 1..scan.done, &scan.look);
        }
    }

    fn reference(&mut self, scan: &mut InlineScan, at: usize) {
        let Some(name) = attributes::reference(&self.text[at..scan.span.end]) else { return };
        let span = at..at + name.len() + 2;
        if self.repeats_a_field(name, &span) {
            self.take(scan, span);
        } else if let Some(value) = self.attributes.shown(name) {
            if value.starts_with("http") && value.contains("://") {
                return self.url(scan, at);
            }
            self.take(scan, span.clone());
            self.show(&value, span, &scan.look);
        }
    }

    fn entity(&mut self, scan: &mut InlineScan, at: usize) {
        let rest = &self.text[at + 1..scan.span.end];
        let Some(length) = rest.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';') else { return };
        let Some(c) = character(&rest[..length]) else { return };
        let span = at..at + length + 2;
        self.take(scan, span.clone());
        self.show(c.encode_utf8(&mut [0; 4]), span, &scan.look);
    }

    /// `[[id]]`, or the `[.role]` of the styled words after it.
    fn bracket(&mut self, scan: &mut InlineScan, at: usize) {
        let rest = &self.text[at..scan.span.end];
        let Some(length) = short_length(rest, b']') else { return };
        let inner = rest[..length].trim_start_matches('[');
        let brackets = length - inner.len();
        if brackets == 1 {
            if !inner.is_empty() && rest.as_bytes().get(length + 1).is_some_and(|next| MARKS.contains(next)) {
                self.marked(scan, at, at + length + 1);
            }
            return;
        }
        let id = inner.split(',').next().unwrap_or("");
        let is_id = id.starts_with(|c: char| c.is_alphabetic() || c == '_') && !id.contains(BLANKS);
        if is_id && brackets <= 3 && rest[length..].starts_with(&"]]]"[..brackets]) {
            self.out.body.anchors.push(id.to_owned());
            self.take(scan, at..at + length + brackets);
        }
    }

    /// Styled words, or a passthrough, whose mark is at `at`. Any `[.role]` runs from `start` to there.
    fn marked(&mut self, scan: &mut InlineScan, start: usize, at: usize) {
        let rest = &self.text.as_bytes()[at..scan.span.end];
        let mark = rest[0];
        let most = rest.iter().take(if mark == b'+' { 3 } else { 2 }).take_while(|byte| **byte == mark).count();
        let follows_word = self.text[scan.span.start..start].ends_with(|c| is_word(c) || matches!(c, ';' | ':' | '}'));
        for width in (1 + usize::from(follows_word)..=most).rev() {
            let Some(closing) = self.closing(scan, at, width) else { continue };
            let (outer, inner) = (start..closing + width, at + width..closing);
            let role = &self.text[start..at];
            self.take(scan, outer.clone());
            if let Some(id) = role.strip_prefix("[#").and_then(|id| id.split(['.', ']']).next()) {
                self.out.body.anchors.push(id.to_owned());
            }
            let mut look = scan.look_within(outer.clone());
            look.strong |= mark == b'*';
            look.code |= mark == b'`';
            if role.contains("line-through") {
                self.out.body.literals.push(outer);
            } else if mark == b'+' {
                self.literally(inner, &scan.look);
            } else {
                self.nested(scan, inner, look);
            }
            return;
        }
    }

    /// Where the partner of the `width` marks at `at` starts. A single mark must stand at the edge of a word.
    fn closing(&self, scan: &mut InlineScan, at: usize, width: usize) -> Option<usize> {
        let source = &self.text[..scan.span.end];
        let bytes = source.as_bytes();
        let failed = &mut scan.failed.marks[MARKS.iter().position(|mark| *mark == bytes[at])?][width - 1];
        let first = *bytes.get(at + width)?;
        if *failed || (width == 1 && first.is_ascii_whitespace()) {
            return None;
        }
        let from = at + width + 1;
        for found in memchr::memchr_iter(bytes[at], &bytes[from..]).map(|found| from + found) {
            let closes = if width == 1 {
                !bytes[found - 1].is_ascii_whitespace() && !source[found + 1..].starts_with(is_word)
            } else {
                bytes[found..].starts_with(&bytes[at..at + width])
            };
            if closes {
                return Some(found);
            }
        }
        *failed = true;
        None
    }
}

/// `words` without the space, the ` +` that breaks a line, or the ` \` that continues one.
fn without_line_end(words: &str) -> &str {
    let words = words.trim_ascii_end();
    match words.strip_suffix(['+', '\\']) {
        Some(rest) if rest.ends_with(BLANKS) => rest.trim_ascii_end(),
        _ => words,
    }
}

/// What `&name;` stands for.
fn character(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "nbsp" => Some('\u{a0}'),
        _ => match name.strip_prefix("#x") {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
        },
    }
}
