//! A file's text, with its lines and columns.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::span::Span;

pub const BOM: &str = "\u{feff}";

/// Characters are counted ahead in strides, so a column on a huge line costs no rescan.
const STRIDE: usize = 1024;

#[derive(Debug, Default)]
pub struct Text {
    body: String,
    index: OnceLock<Box<LineIndex>>,
    /// For a part of a file, the file's text and where the part starts in it.
    origin: Option<(Arc<Text>, usize)>,
}

#[derive(Debug)]
struct LineIndex {
    line_starts: Vec<usize>,
    chars_before_stride: Vec<usize>,
}

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Text {
    pub fn new(body: impl Into<String>) -> Arc<Text> {
        Arc::new(Text { body: body.into(), ..Text::default() })
    }

    /// Some whole lines of `file`, as a text of their own. Its offsets count from its own start, but its positions are
    /// the file's, so whatever reads or quotes it need not know that it is a part.
    pub fn part(file: &Arc<Text>, lines: Span) -> Arc<Text> {
        let origin = Some((Arc::clone(file), lines.start));
        Arc::new(Text { body: file[lines].to_owned(), origin, ..Text::default() })
    }

    pub fn is_part(&self) -> bool {
        self.origin.is_some()
    }

    /// The text of the whole file.
    pub fn file(self: &Arc<Text>) -> &Arc<Text> {
        self.origin.as_ref().map_or(self, |(file, _)| file)
    }

    /// Where one of its spans lies in the whole file.
    pub fn in_file(&self, span: &Span) -> Span {
        let start = self.origin.as_ref().map_or(0, |(_, start)| *start);
        start + span.start..start + span.end
    }

    /// Where the content starts: after the BOM, if there is one.
    pub fn start(&self) -> usize {
        content_start(self)
    }

    pub fn position(&self, offset: usize) -> Position {
        if let Some((file, start)) = &self.origin {
            return file.position(start + offset.min(self.len()));
        }
        let offset = offset.clamp(self.start(), self.len());
        let starts = &self.index().line_starts;
        let line = starts.partition_point(|&start| start <= offset);
        let column = self.chars_before(offset) - self.chars_before(starts[line - 1]) + 1;
        Position { line, column }
    }

    /// The line around `offset`, without its ending.
    pub fn line_at(&self, offset: usize) -> Span {
        let whole = self.whole_line_at(offset);
        whole.start..whole.start + self[whole].trim_end_matches(['\r', '\n']).len()
    }

    /// The lines that `span` touches, with their endings.
    pub fn whole_lines(&self, span: &Span) -> Span {
        self.whole_line_at(span.start).start..self.whole_line_at(span.end.saturating_sub(1).max(span.start)).end
    }

    /// The line ending that this text uses.
    pub fn newline(&self) -> &'static str {
        match self.find('\n') {
            Some(at) if self[..at].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    fn whole_line_at(&self, offset: usize) -> Span {
        let starts = &self.index().line_starts;
        let next = starts.partition_point(|&start| start <= offset).max(1);
        starts[next - 1]..starts.get(next).copied().unwrap_or(self.len())
    }

    fn chars_before(&self, offset: usize) -> usize {
        let stride = offset / STRIDE;
        self.index().chars_before_stride[stride] + count_chars(&self.as_bytes()[stride * STRIDE..offset])
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.as_bytes()).map(|at| at + 1);
            let totals = self.as_bytes().chunks(STRIDE).scan(0, |total, chunk| {
                *total += count_chars(chunk);
                Some(*total)
            });
            Box::new(LineIndex {
                line_starts: std::iter::once(self.start()).chain(breaks).collect(),
                chars_before_stride: std::iter::once(0).chain(totals).collect(),
            })
        })
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.body
    }
}

/// Where the content of a file's text starts: after the BOM, if there is one.
pub fn content_start(text: &str) -> usize {
    text.len() - without_bom(text).len()
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix(BOM).unwrap_or(text)
}

/// At most the first `bytes` of `text`, so that a long paragraph costs no more than a short one.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// FNV-1a, because the standard hasher may change between Rust releases.
pub fn stable_hash(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn count_chars(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() }
}

/// Each line of `text[from..]` with its offset, without its ending.
pub fn lines_from(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', &text.as_bytes()[from..]).map(move |at| from + at + 1);
    ends.chain([text.len()]).scan(from, |next, end| {
        let at = std::mem::replace(next, end);
        (at < end).then(|| (at, text[at..end].trim_end_matches(['\r', '\n'])))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_and_skip_the_bom() {
        let text = Text::new(format!("{BOM}é\r\n{}x", "ü".repeat(3000)));
        assert_eq!(text.position(0), Position { line: 1, column: 1 });
        assert_eq!(text.position(5), Position { line: 1, column: 2 });
        assert_eq!(text.position(text.len() - 1), Position { line: 2, column: 3001 });
        assert_eq!(&text[text.line_at(4)], "é");
    }
}
