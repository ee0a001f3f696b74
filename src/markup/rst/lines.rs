//! Lines with their indentation, and the markers that open them.

use crate::base::Span;

const TAB_WIDTH: usize = 8;
const BULLETS: [char; 6] = ['-', '*', '+', '•', '‣', '⁃'];

/// What is left of a line once its indentation, the markers of the blocks around it and its trailing space are gone.
#[derive(Clone, Copy)]
pub struct RstLine<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The column at which `text` starts, from 0.
    pub indent: usize,
}

impl<'a> RstLine<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// What follows the line's first `length` bytes and the space after them.
    pub fn after(&self, length: usize) -> RstLine<'a> {
        let text = self.text[length..].trim_start_matches([' ', '\t']);
        let skipped = &self.text[..self.text.len() - text.len()];
        RstLine { text, start: self.start + skipped.len(), indent: skipped.chars().fold(self.indent, next_column) }
    }

    /// The line's first `length` bytes.
    pub fn cut(&self, length: usize) -> RstLine<'a> {
        RstLine { text: self.text[..length].trim_end(), ..*self }
    }
}

pub fn split(text: &str, within: Span) -> Vec<RstLine<'_>> {
    let bytes = &text.as_bytes()[within.clone()];
    let mut lines = Vec::with_capacity(bytes.len() / 32 + 1);
    let mut start = within.start;
    for length in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
        let end = within.start + length;
        lines.push(RstLine { text: text[start..end].trim_end(), start, indent: 0 }.after(0));
        start = end + 1;
    }
    lines
}

/// The column after `c`, which stands at `column`. East Asian letters and emoji take two, and accents none.
pub fn next_column(column: usize, c: char) -> usize {
    match u32::from(c) {
        0x09 => (column / TAB_WIDTH + 1) * TAB_WIDTH,
        0..0x300 => column + 1,
        0x300..=0x36f => column,
        0x1100..=0x115f | 0x2705 | 0x274c | 0x2b50 | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => column + 2,
        0xff01..=0xff60 | 0x1f300..=0x1faff | 0x20000..=0x3fffd => column + 2,
        _ => column + 1,
    }
}

pub fn width(text: &str) -> usize {
    text.chars().fold(0, next_column)
}

/// How many lines the first one holds, itself included: those that are indented beyond `indent`.
pub fn extent(lines: &[RstLine], indent: usize) -> usize {
    let mut length = 1;
    for (at, line) in lines.iter().enumerate().skip(1) {
        if line.is_blank() {
            continue;
        }
        if line.indent <= indent {
            break;
        }
        length = at + 1;
    }
    length
}

pub fn until_blank(lines: &[RstLine]) -> usize {
    lines.iter().position(RstLine::is_blank).unwrap_or(lines.len())
}

pub fn leading_blanks(lines: &[RstLine]) -> usize {
    lines.iter().take_while(|line| line.is_blank()).count()
}

pub fn least_indent(lines: &[RstLine]) -> Option<usize> {
    lines.iter().filter(|line| !line.is_blank()).map(|line| line.indent).min()
}

/// The span from the first word of `lines` to the last. Where there is none, the place of the first line.
pub fn span_of(lines: &[RstLine]) -> Span {
    let mut filled = lines.iter().filter(|line| !line.is_blank());
    let Some(first) = filled.next() else { return lines.first().map_or(0..0, RstLine::span) };
    first.start..filled.next_back().unwrap_or(first).end()
}

/// Drops a marker from the first line, and aligns the rest of that line with those below.
pub fn drop_marker(lines: &mut [RstLine], length: usize) {
    lines[0] = lines[0].after(length);
    if let Some(indent) = least_indent(&lines[1..]) {
        lines[0].indent = indent;
    }
}

/// Drops the marker of a list's item. Lines that are indented beyond its text stay so.
pub fn drop_item_marker(lines: &mut [RstLine], length: usize) {
    lines[0] = lines[0].after(length);
    if let Some(indent) = least_indent(&lines[1..]) {
        lines[0].indent = lines[0].indent.min(indent);
    }
}

fn ends_marker(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with([' ', '\t'])
}

pub fn opens_with(text: &str, marker: &str) -> bool {
    text.strip_prefix(marker).is_some_and(ends_marker)
}

/// The length of the bullet that `text` opens with.
pub fn bullet(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(BULLETS)?;
    ends_marker(rest).then_some(text.len() - rest.len())
}

/// The length of an opening `1.`, `#.`, `a)` or `(iv)`.
pub fn enumerator(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('(').unwrap_or(text);
    let length = inner.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let (count, rest) = inner.split_at(length);
    let rest = if inner.len() < text.len() { rest.strip_prefix(')') } else { rest.strip_prefix(['.', ')']) }?;
    let is_made_of = |signs: &str| length > 1 && count.chars().all(|c| signs.contains(c));
    let counts = length == 1 || ["0123456789", "ivx", "IVX"].into_iter().any(is_made_of);
    (counts && ends_marker(rest)).then_some(text.len() - rest.len())
}

/// The name in `:name: value`. A role, as in `` :doc:`a` ``, is none.
pub fn field_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(':').filter(|rest| !rest.starts_with([' ', '\t', ':']))?;
    for (at, _) in rest.match_indices(':') {
        let (name, after) = (&rest[..at], &rest[at + 1..]);
        if after.starts_with('`') {
            return None;
        }
        if ends_marker(after) && !name.ends_with([' ', '\\']) {
            return Some(name);
        }
    }
    None
}
