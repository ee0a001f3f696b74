//! Lines, and what each is, judging by that line alone.

use crate::base::Span;

pub const BLANKS: [char; 2] = [' ', '\t'];
const ADMONITIONS: [&str; 5] = ["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"];
const MAX_HEADING_LEVEL: usize = 6;
const MAX_ATTRIBUTE_LIST_BYTES: usize = 2000;

#[derive(Clone, Copy)]
pub struct AdocLine<'a> {
    pub start: usize,
    /// The line without its ending and trailing space.
    pub text: &'a str,
    /// Where the next line starts.
    pub next: usize,
}

/// What a delimited block holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockContent {
    Blocks,
    Quotation,
    Code,
    Passthrough,
    Comment,
    Table,
}

/// A line for the preprocessor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Directive {
    Include,
    If,
    EndIf,
}

/// The opening of a list item.
pub struct ListMarker<'a> {
    /// Items with the same style are of one list.
    pub style: &'a str,
    /// Where the item's text starts in the line. A description's text starts with its term.
    pub text_start: usize,
    /// Where a description's `::` is in the line.
    pub colons: Option<Span>,
}

impl<'a> AdocLine<'a> {
    /// The line that starts at `start`, if that is before `end`.
    pub fn at(text: &'a str, start: usize, end: usize) -> Option<AdocLine<'a>> {
        let rest = text.get(start..end).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |at| at + 1);
        Some(AdocLine { start, text: rest[..length].trim_ascii_end(), next: start + length })
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// The place of `tail`, with which the line ends.
    pub fn span_of_tail(&self, tail: &str) -> Span {
        self.end() - tail.len()..self.end()
    }
}

pub fn split(text: &str, mut within: Span) -> impl Iterator<Item = AdocLine<'_>> {
    std::iter::from_fn(move || AdocLine::at(text, within.start, within.end).inspect(|line| within.start = line.next))
}

/// The line that closes the block that `opening` opens.
pub fn closing<'a>(text: &'a str, opening: AdocLine, end: usize) -> Option<AdocLine<'a>> {
    let wanted = if opening.text.starts_with("```") { "```" } else { opening.text };
    split(text, opening.next..end).find(|line| line.text == wanted)
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with("//") && !line.starts_with("///")
}

pub fn is_break(line: &str) -> bool {
    matches!(line, "---" | "***" | "___" | "- - -" | "* * *" | "<<<") || (line.len() >= 3 && is_run_of(line, b'\''))
}

fn is_run_of(line: &str, mark: u8) -> bool {
    line.bytes().all(|byte| byte == mark)
}

/// What the block that this line opens holds, unless a style says otherwise.
pub fn delimiter(line: &str) -> Option<BlockContent> {
    let first = *line.as_bytes().first()?;
    let content = match first {
        b'-' if line == "--" => return Some(BlockContent::Blocks),
        b'`' => return (line.starts_with("```") && !line[3..].starts_with('`')).then_some(BlockContent::Code),
        b'|' if line.len() >= 4 && is_run_of(&line[1..], b'=') => return Some(BlockContent::Table),
        b',' | b':' if line.len() >= 4 && is_run_of(&line[1..], b'=') => return Some(BlockContent::Code),
        b'-' | b'.' => BlockContent::Code,
        b'=' | b'*' => BlockContent::Blocks,
        b'_' => BlockContent::Quotation,
        b'+' => BlockContent::Passthrough,
        b'/' => BlockContent::Comment,
        _ => return None,
    };
    (line.len() >= 4 && is_run_of(line, first)).then_some(content)
}

pub fn directive(line: &str) -> Option<Directive> {
    if !line.starts_with(['i', 'e']) || !line.ends_with(']') {
        return None;
    }
    match line.split_once("::")?.0 {
        "include" => Some(Directive::Include),
        "ifdef" | "ifndef" | "ifeval" => Some(Directive::If),
        "endif" => Some(Directive::EndIf),
        _ => None,
    }
}

/// What stands between the brackets of `[source,rust]` or `[[id]]`.
pub fn block_attributes(line: &str) -> Option<&str> {
    let inner = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_anchor = inner.starts_with('[') && inner.find(']') == Some(inner.len() - 1);
    let is_list = inner.is_empty() || inner.starts_with(|c| is_word(c) || ".#%{,\"'".contains(c));
    ((is_anchor || is_list) && inner.len() <= MAX_ATTRIBUTE_LIST_BYTES).then_some(inner)
}

/// The value of `name` in `cols="1,2",options=header`.
pub fn named_value<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    for (at, _) in list.match_indices(name) {
        let Some(value) = list[at + name.len()..].trim_start().strip_prefix('=') else { continue };
        if list[..at].ends_with(is_word) {
            continue;
        }
        let value = value.trim_start();
        return match value.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next(),
            None => value.split(',').next(),
        };
    }
    None
}

/// The level of `== Words`, and the place of its words in the line.
pub fn heading(line: &str) -> Option<(usize, Span)> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '=' | '#'))?;
    let rest = line.trim_start_matches(mark);
    let level = line.len() - rest.len();
    let words = rest.trim_start_matches(BLANKS);
    if level > MAX_HEADING_LEVEL || words.len() == rest.len() || words.is_empty() {
        return None;
    }
    let start = line.len() - words.len();
    let unclosed = words.strip_suffix(&line[..level]).filter(|words| words.ends_with(BLANKS)).unwrap_or(words);
    Some((level, start..start + unclosed.trim_end().len()))
}

/// The level of a heading in the older form, which has a line of its own length under it.
pub fn underlined_level(line: &str, below: &str) -> Option<usize> {
    let mark = *below.as_bytes().first()?;
    let level = b"=-~^+".iter().position(|known| *known == mark)? + 1;
    let fits = is_run_of(below, mark) && line.chars().count().abs_diff(below.len()) < 2;
    (fits && !line.starts_with('.') && line.contains(char::is_alphanumeric)).then_some(level)
}

/// The words of `.Title`.
pub fn block_title(line: &str) -> Option<&str> {
    let title = line.strip_prefix('.')?;
    let words = title.strip_prefix('.').unwrap_or(title);
    words.starts_with(|c| !matches!(c, ' ' | '\t' | '.')).then_some(title)
}

pub fn is_admonition(style: &str) -> bool {
    ADMONITIONS.contains(&style)
}

/// The words of `NOTE: words`.
pub fn admonition(line: &str) -> Option<&str> {
    let rest = ADMONITIONS.iter().find_map(|label| line.strip_prefix(label))?.strip_prefix(':')?;
    rest.starts_with(BLANKS).then(|| rest.trim_start())
}

pub fn marker(line: &str) -> Option<ListMarker<'_>> {
    bullet(line).or_else(|| description(line))
}

fn bullet(line: &str) -> Option<ListMarker<'_>> {
    let (mark, words) = line.trim_start_matches(BLANKS).split_once(BLANKS)?;
    let style = match mark.as_bytes() {
        [b'-'] => mark,
        [first @ (b'*' | b'.'), ..] if is_run_of(mark, *first) => mark,
        [b'a'..=b'z', b'.'] => "a.",
        [b'A'..=b'Z', b'.'] => "A.",
        [digits @ .., b'.'] if digits.iter().all(u8::is_ascii_digit) => "1.",
        [b'<', b'0'..=b'9' | b'.', .., b'>'] => "<1>",
        _ if mark == "•" => mark,
        _ => return None,
    };
    Some(ListMarker { style, text_start: line.len() - words.trim_start().len(), colons: None })
}

fn description(line: &str) -> Option<ListMarker<'_>> {
    let text_start = line.len() - line.trim_start_matches(BLANKS).len();
    let bytes = line.as_bytes();
    for last in memchr::memchr2_iter(b':', b';', bytes) {
        let is_doubled = last > 0 && bytes[last - 1] == bytes[last];
        if !is_doubled || !matches!(bytes.get(last + 1), None | Some(b' ' | b'\t')) {
            continue;
        }
        let start = line[..last].trim_end_matches(char::from(bytes[last])).len();
        if start > text_start {
            return Some(ListMarker { style: &line[start..=last], text_start, colons: Some(start..last + 1) });
        }
    }
    None
}
