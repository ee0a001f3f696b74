//! Masks the prose of a document before it is skimmed, since the parser's cost is mostly per line and per inline mark.
//!
//! A masked paragraph is one line of `x` with its links left standing. It is as long as before, so every span still fits.

use memchr::{memchr, memchr_iter, memchr3};

use crate::base::Span;

const FILLER: &str = match str::from_utf8(&[b'x'; 1024]) {
    Ok(filler) => filler,
    Err(_) => unreachable!(),
};

/// A source with the same blocks, headings, links and HTML.
pub fn masked(source: &str) -> String {
    let bytes = source.as_bytes();
    let mut masked = String::with_capacity(source.len());
    // A CR alone ends a line too.
    let has_lone_cr = memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    for mask in if has_lone_cr { Vec::new() } else { masks(bytes) } {
        masked.push_str(&source[masked.len()..mask.start]);
        while masked.len() < mask.end {
            masked.push_str(&FILLER[..FILLER.len().min(mask.end - masked.len())]);
        }
    }
    masked.push_str(&source[masked.len()..]);
    masked
}

fn masks(source: &[u8]) -> Vec<Span> {
    let mut masker = Masker { source, masks: Vec::with_capacity(64), ..Masker::default() };
    let mut start = 0;
    while let Some(length) = line_length(&source[start..]) {
        masker.add_line(start, &source[start..start + length]);
        start += length + 1;
    }
    if start == source.len() {
        masker.end_stretch();
    }
    masker.masks.truncate(masker.first_part);
    masker.masks
}

fn line_length(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"\n") { Some(0) } else { memchr(b'\n', text) }
}

/// Works on a stretch of lines at a time. No paragraph runs from one stretch into the next, so no inline mark does.
#[derive(Default)]
struct Masker<'a> {
    source: &'a [u8],
    masks: Vec<Span>,
    /// The masks from this one on are the open stretch's parts: the words of a line, or of several that are surely in
    /// one block.
    first_part: usize,
    /// The column that the last part starts in.
    column: usize,
    /// Whether a line of the stretch is no prose. It may make a heading or a table of the others.
    has_other_line: bool,
    /// Whether an HTML block may be open, which any `>` may end.
    may_be_in_html: bool,
    /// No `[`, `<` or `>` stands between the open stretch and this offset.
    next_sign: usize,
}

impl Masker<'_> {
    fn add_line(&mut self, start: usize, line: &[u8]) {
        // Most lines only carry on a paragraph.
        if let [b'a'..=b'z' | b'A'..=b'Z', .., b'!'..=b'~'] = line
            && self.column == 0
            && let [.., last] = &mut self.masks[self.first_part..]
        {
            last.end = start + line.len();
            return;
        }
        let text = without_spaces(line);
        let indent = line.len() - text.len();
        let words = match text {
            [] | b"\r" => return self.end_stretch(),
            [b'#', ..] if indent == 0 && is_heading(text) => return self.end_stretch(),
            [b'-' | b'*' | b'+', b' ', rest @ ..] => without_spaces(rest),
            [b'0'..=b'9', ..] => match after_digits(text) {
                [b'.' | b')', b' ', rest @ ..] => without_spaces(rest),
                _ => text,
            },
            _ => text,
        };
        let column = line.len() - words.len();
        let words = words.trim_ascii_end();
        if !is_prose(words) {
            self.has_other_line = true;
            self.may_be_in_html |= line.contains(&b'<');
            return;
        }
        // A number, or a bullet that is indented further, may be a part of the paragraph above.
        if column > indent && indent < 4 && !text[0].is_ascii_digit() {
            self.end_stretch();
        }
        let end = start + column + words.len();
        match self.masks[self.first_part..].last_mut() {
            Some(last) if column == indent && column >= self.column => last.end = end,
            _ => {
                self.masks.push(start + column..end);
                self.column = column;
            }
        }
    }

    fn end_stretch(&mut self) {
        let parts = &self.masks[self.first_part..];
        if let Some((first, last)) = parts.first().zip(parts.last())
            && (self.has_other_line || last.end > self.next_sign && !self.spare_links(first.start..last.end))
        {
            self.masks.truncate(self.first_part);
        }
        (self.first_part, self.has_other_line) = (self.masks.len(), false);
    }

    /// Takes the links out of the masks of the open `stretch`. Returns whether what is left may be masked.
    fn spare_links(&mut self, stretch: Span) -> bool {
        let rest = &self.source[stretch.start..];
        self.next_sign = stretch.start + memchr3(b'[', b'<', b'>', rest).unwrap_or(rest.len());
        self.next_sign >= stretch.end
            || self.masks.split_off(self.first_part).into_iter().all(|part| self.mask_around_links(part).is_some())
    }

    /// `None` where only the parser can tell what in `part` is a link, HTML or code.
    fn mask_around_links(&mut self, part: Span) -> Option<()> {
        let (mut rest, mut from) = (&self.source[part.clone()], part.start);
        if rest.contains(&b'\\') || self.may_be_in_html && rest.contains(&b'>') {
            return None;
        }
        while let Some(at) = memchr3(b'`', b'[', b'<', rest) {
            let (before, sign) = rest.split_at(at);
            rest = if sign[0] == b'`' { after_code(sign)? } else { after_link(sign)? };
            if sign[0] == b'[' {
                self.masks.push(from..part.end - sign.len() - usize::from(before.ends_with(b"!")));
                from = part.end - rest.len();
            }
        }
        self.masks.push(from..part.end);
        Some(())
    }
}

fn without_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| **byte == b' ').count()..]
}

fn after_digits(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| byte.is_ascii_digit()).count()..]
}

fn is_heading(line: &[u8]) -> bool {
    let level = line.iter().take_while(|byte| **byte == b'#').count();
    level <= 6 && line.get(level) == Some(&b' ')
}

/// Whether the words of a line open no block. A bracket may open a link's definition, which [`after_link`] refuses.
fn is_prose(words: &[u8]) -> bool {
    let opens_no_block = match words {
        [b'a'..=b'z' | b'A'..=b'Z' | b'(' | b'[' | b'"' | 0x80.., ..] => true,
        [b'0'..=b'9', ..] => !matches!(after_digits(words), [b'.' | b')', ..]),
        [b'`', rest @ ..] => !rest.starts_with(b"``"),
        [b'*', b'*', next, ..] | [b'*' | b'_', next, ..] => next.is_ascii_alphanumeric() || b"`[".contains(next),
        _ => false,
    };
    opens_no_block && words.last().is_some_and(|last| !last.is_ascii_control())
}

/// What follows the code that `text` opens with, if it stands between single backticks.
fn after_code(text: &[u8]) -> Option<&[u8]> {
    let length = text[1..].iter().position(|byte| *byte == b'`').filter(|length| *length > 0)?;
    Some(&text[length + 2..]).filter(|rest| !rest.starts_with(b"`"))
}

/// What follows the `[label](destination)` that `text` opens with, if nothing in it could reach further.
fn after_link(text: &[u8]) -> Option<&[u8]> {
    let mut rest = text.strip_prefix(b"[")?;
    loop {
        rest = &rest[memchr3(b'`', b']', b'[', rest).filter(|at| !rest[..*at].contains(&b'<'))?..];
        if !rest.starts_with(b"`") {
            break;
        }
        rest = after_code(rest)?;
    }
    let destination = rest.strip_prefix(b"](")?;
    let end = destination.iter().position(|byte| matches!(byte, 0..=b' ' | b'(' | b')' | b'`' | b'<' | b'['))?;
    destination[end..].strip_prefix(b")")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::Markdown;
    use super::masked;
    use crate::markup::{Body, Read};

    const LEADS: [&str; 16] =
        ["", "", "", "", "", "", " ", "  ", "    ", "\t", "- ", "  * ", "     - ", "1. ", "2) ", "> "];
    #[rustfmt::skip]
    const PIECES: [&str; 56] = [
        "Plain words.", "Plain words.", "more ", "é", " ", "  ", "\\", "\r", "`", "``", "`b\n  c`", "`[c](d)`", "*", "**e", "_", "~~", "&amp;",
        "[a](b.md)", "[a](b.md)", "[`a`](b.md)", "!", "[", "]", "](", "(", ")", "\"", "[^note]", "[^note]: x", "[label]", "[label]: z.md",
        "[a]:", " | ", "-|-", "|-|", "===", "---", "***", "```", "~~~", "-", "1.", "12 ", "# ", "## ", "#7", "<!--", "-->", "<pre>",
        "</pre>", "<div>", "<b", "\u{b}", "\u{c}", "[ ] ", "\0",
    ];

    fn line() -> impl Strategy<Value = String> {
        let pieces = prop::collection::vec(select(&PIECES[..]), 0..4);
        (select(&LEADS[..]), "(A )?", pieces).prop_map(|(lead, word, pieces)| [lead, &word, &pieces.concat()].concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::testing::seeded() })]

        #[test]
        fn the_body_is_the_same_once_it_is_unmasked(lines in prop::collection::vec(line(), 0..7)) {
            let text = lines.join("\n") + "\n";
            let mut skimmed = Markdown.skim(&text, 0..text.len());
            skimmed.passages.iter_mut().for_each(|passage| passage.unmask(&Markdown, &text));
            let without_literals = |body: Body| format!("{:?}", Body { literals: Vec::new(), ..body });
            prop_assert_eq!(without_literals(skimmed), without_literals(Markdown.parse(&text, 0..text.len())));
        }
    }

    #[test]
    fn only_prose_is_masked() {
        let source = "# A\n*One*\ntwo\n\n- `[a]`\n  b [c](d) e\n\nSetext\n---\n";
        assert_eq!(masked(source), "# A\nxxxxxxxxx\n\n- xxxxxxxxxx[c](d)xx\n\nSetext\n---\n");
    }
}
