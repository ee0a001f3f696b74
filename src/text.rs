//! A file's text, places in it, and small string helpers.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

/// Byte offsets into a [`Text`].
pub type Span = Range<usize>;

/// A [`Span`] in half the room, for what a record has dozens of.
#[derive(Debug, Clone, Copy)]
pub struct Bounds([u32; 2]);

impl From<Span> for Bounds {
    fn from(span: Span) -> Bounds {
        Bounds([span.start, span.end].map(|at| u32::try_from(at).unwrap_or(u32::MAX)))
    }
}

impl From<Bounds> for Span {
    fn from(Bounds([start, end]): Bounds) -> Span {
        start as usize..end as usize
    }
}

pub const BOM: &str = "\u{feff}";

/// Characters are counted ahead in strides, so a column on a huge line costs no rescan.
const STRIDE: usize = 1024;

#[derive(Debug, Default)]
pub struct Text {
    body: String,
    index: OnceLock<Box<LineIndex>>,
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
        Arc::new(Text { body: body.into(), index: OnceLock::new() })
    }

    /// Where the content starts: after the BOM, if there is one.
    pub fn start(&self) -> usize {
        if self.starts_with(BOM) { BOM.len() } else { 0 }
    }

    pub fn position(&self, offset: usize) -> Position {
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

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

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

    pub fn quoted(&self) -> &str {
        &self.text[self.span.clone()]
    }

    /// Its line, or on a long line the part around it. This tells alike findings apart when their lines move.
    pub fn surroundings(&self) -> &str {
        let (at, line) = (self.span.start, self.text.line_at(self.span.start));
        let start = self.text.ceil_char_boundary(line.start.max(at.saturating_sub(100)));
        self.text[start..self.text.floor_char_boundary(line.end.min(at + 100)).max(start)].trim()
    }

    pub fn start(&self) -> Position {
        self.text.position(self.span.start)
    }

    pub fn end(&self) -> Position {
        self.text.position(self.span.end)
    }
}

/// Text that replaces a span of one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Splice {
    pub span: Span,
    pub text: String,
    pub tie: Tie,
}

/// What an insertion does where an earlier one is at the same place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    After,
    Before,
    /// It reshapes its surroundings, so a splice that touches it must be worked out anew.
    Alone,
}

impl Splice {
    pub fn new(span: Span, text: impl Into<String>) -> Splice {
        Splice { span, text: text.into(), tie: Tie::After }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Splice {
        Splice::new(at..at, text)
    }
}

/// Applies splices in order of position. A repeat, or one that overlaps an earlier one, is left out.
pub fn splice(text: &str, mut splices: Vec<Splice>) -> String {
    let goes_before: Vec<Splice> = splices.extract_if(.., |splice| splice.tie == Tie::Before).collect();
    splices.splice(0..0, goes_before.into_iter().rev());
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    splices.dedup();
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for splice in splices {
        if let (Some(kept), Some(_)) = (text.get(done..splice.span.start), text.get(splice.span.clone())) {
            result.push_str(kept);
            result.push_str(&splice.text);
            done = splice.span.end;
        }
    }
    result + &text[done..]
}

/// `span` without the white space at its ends.
pub fn trim_span(text: &str, span: Span) -> Span {
    let slice = &text[span.clone()];
    let start = span.end - slice.trim_start().len();
    start..start + slice.trim().len()
}

/// Each line of `text[from..]` with its offset, without its ending.
pub fn lines_from(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    text[from..].split_inclusive('\n').scan(from, |next, line| {
        let at = std::mem::replace(next, *next + line.len());
        Some((at, line.trim_end_matches(['\r', '\n'])))
    })
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Lower-case letters and digits only, so that `Depends-On` equals `dependsOn`.
pub fn fold(text: &str) -> CompactString {
    let mut buffer = [0; 64];
    if !text.is_ascii() || text.len() > buffer.len() {
        return text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    }
    // Keys and headings are short ASCII, and are folded by the dozen for each record.
    let mut length = 0;
    for byte in text.bytes() {
        buffer[length] = byte.to_ascii_lowercase();
        length += usize::from(byte.is_ascii_alphanumeric());
    }
    CompactString::new(str::from_utf8(&buffer[..length]).unwrap_or(""))
}

/// A title without case, punctuation and spacing. `C`, `C++` and `C#` stay apart.
pub fn title_key(title: &str) -> CompactString {
    if title.contains(['+', '#']) { fold(&title.replace("++", "pp").replace("C#", "csharp")) } else { fold(title) }
}

/// Lower-case words joined by hyphens, in any script.
pub fn slug(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    // Scripts such as Devanagari and Thai spell words with marks that are not letters.
    let in_word = |c: char| {
        c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{970}'..='\u{e4e}')
    };
    lower.split(|c| !in_word(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

pub fn capitalise(word: &str) -> String {
    let mut chars = word.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// The rest of `text` after `prefix`, ignoring ASCII case.
pub fn strip_prefix_ignore_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `word` is one edit or one swap away from `known`.
pub fn is_near_miss(word: &str, known: &str) -> bool {
    word.len().abs_diff(known.len()) <= 2 && strsim::osa_distance(word, known) == 1
}

/// The candidate that `word` most likely misspells.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let scored = candidates.into_iter().map(|candidate| (strsim::osa_distance(&word, candidate), candidate));
    scored
        .min()
        .filter(|(distance, candidate)| *distance <= (candidate.len() / 2).max(2))
        .map(|(_, candidate)| candidate)
}

/// The text with each run of white space made one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Someone's text made fit for a message: one line, and short.
pub fn excerpt(text: &str) -> String {
    const WIDTH: usize = 100;
    let head = &text[..text.floor_char_boundary(WIDTH * 8)];
    let line = printable(&one_line(head));
    match line.char_indices().nth(WIDTH) {
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line,
    }
}

/// Replaces characters that could drive a terminal or reorder what it shows.
pub fn printable(text: &str) -> String {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if hidden(c) { '\u{fffd}' } else { c }).collect()
}

/// `1 record`, `2 records`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `` `a`, `b` or `c` ``.
pub fn choices<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut quoted: Vec<String> = items.into_iter().map(|item| format!("`{}`", item.as_ref())).collect();
    match quoted.pop() {
        Some(last) if !quoted.is_empty() => format!("{} or {last}", quoted.join(", ")),
        last => last.unwrap_or_default(),
    }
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

    #[test]
    fn overlapping_splices_are_left_out() {
        let splices = vec![Splice::new(1..3, "X"), Splice::new(2..4, "Y"), Splice::insert(5, "!")];
        assert_eq!(splice("abcde", splices), "aXde!");
    }

    #[test]
    fn slugs_work_in_any_script() {
        assert_eq!(slug("Don't use C++!"), "dont-use-c");
        assert_eq!(slug("Выбор базы"), "выбор-базы");
        assert_eq!(slug("कैश जोड़ें"), "कैश-जोड़ें");
    }
}
