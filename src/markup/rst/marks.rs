//! Finds inline markup. It never nests, and its marks count only at the edges of words.

use crate::base::Span;

/// No role has a longer name, and the search for one stops here.
const MAX_ROLE: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MarkKind {
    Emphasis,
    Strong,
    Literal,
    /// `` :name:`text` ``, with the place of its name. The name may be left out.
    Role(Span),
    /// `name_` or `` `a phrase`_ ``.
    Reference,
    /// The same with two underscores.
    Anonymous,
    /// `` _`a phrase` ``.
    Target,
    /// `[1]_`.
    Footnote,
}

pub struct Marked {
    pub kind: MarkKind,
    pub outer: Span,
    pub inner: Span,
}

/// Gives the marked stretches of a text in order.
pub struct Marks<'a> {
    text: &'a str,
    at: usize,
    /// The end of the last stretch.
    done: usize,
    /// Marks that were sought to the end in vain, and are not sought again.
    unclosed: Vec<&'static str>,
}

impl Iterator for Marks<'_> {
    type Item = Marked;

    fn next(&mut self) -> Option<Marked> {
        loop {
            let at = self.at + memchr::memchr3(b'*', b'`', b'_', self.text.as_bytes().get(self.at..)?)?;
            self.at = at + 1;
            if let Some(marked) = self.marked_at(at) {
                (self.at, self.done) = (marked.outer.end, marked.outer.end);
                return Some(marked);
            }
        }
    }
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a str) -> Marks<'a> {
        Marks { text, at: 0, done: 0, unclosed: Vec::new() }
    }

    fn marked_at(&mut self, at: usize) -> Option<Marked> {
        match self.text.as_bytes()[at..] {
            [b'*', b'*', ..] => self.pair(MarkKind::Strong, at..at + 2, "**"),
            [b'*', ..] => self.pair(MarkKind::Emphasis, at..at + 1, "*"),
            [b'`', b'`', ..] => self.pair(MarkKind::Literal, at..at + 2, "``"),
            [b'`', ..] => self.interpreted(at),
            [b'_', b'`', ..] => self.pair(MarkKind::Target, at..at + 2, "`"),
            _ => self.named(at),
        }
    }

    fn pair(&mut self, kind: MarkKind, opening: Span, closing: &'static str) -> Option<Marked> {
        if !self.opens(&opening) || self.unclosed.contains(&closing) {
            return None;
        }
        let mut from = opening.end;
        while let Some(offset) = memchr::memchr(closing.as_bytes()[0], &self.text.as_bytes()[from..]) {
            let at = from + offset;
            if at > opening.end && self.closes(at, closing) {
                return Some(Marked { kind, outer: opening.start..at + closing.len(), inner: opening.end..at });
            }
            from = at + 1;
        }
        self.unclosed.push(closing);
        None
    }

    fn opens(&self, opening: &Span) -> bool {
        let before = self.text[..opening.start].chars().next_back();
        let Some(after) = self.text[opening.end..].chars().next() else { return false };
        // A mark between quotes or brackets, as in `"*"`, is only mentioned.
        let is_mentioned = ["''", "\"\"", "<>", "()", "[]", "{}"]
            .iter()
            .any(|pair| before.is_some_and(|before| pair.starts_with(before)) && pair.ends_with(after));
        !after.is_whitespace() && !is_mentioned && before.is_none_or(may_precede)
    }

    fn closes(&self, at: usize, closing: &str) -> bool {
        let before = &self.text[..at];
        let Some(mut after) = self.text[at..].strip_prefix(closing) else { return false };
        if closing == "`" {
            after = &after[underscores(after)..];
        }
        let is_escaped = closing != "``" && (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
        !is_escaped && !before.ends_with(char::is_whitespace) && after.chars().next().is_none_or(may_follow)
    }

    fn interpreted(&mut self, at: usize) -> Option<Marked> {
        let start = self.role_start(at).unwrap_or(at);
        let name = if start < at { start + 1..at - 1 } else { at..at };
        let mut marked = self.pair(MarkKind::Role(name), start..at + 1, "`")?;
        let count = underscores(&self.text[marked.outer.end..]);
        if count > 0 {
            marked.kind = reference(count);
            marked.outer.end += count;
        }
        Some(marked)
    }

    /// Where the `:name:` that ends at `end` starts.
    fn role_start(&self, end: usize) -> Option<usize> {
        let before = self.text[self.done..end].strip_suffix(':')?;
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b":-_+.".contains(byte);
        let length = before.bytes().rev().take(MAX_ROLE).take_while(is_in_name).count();
        let start = end - 1 - length;
        let mut colons = self.text[start..end - 1].match_indices(':').map(|(at, _)| start + at);
        colons.find(|at| self.text[..*at].chars().next_back().is_none_or(may_precede))
    }

    /// The reference whose first underscore is at `end`.
    fn named(&self, end: usize) -> Option<Marked> {
        let count = underscores(&self.text[end..]);
        if !self.text[end + count..].chars().next().is_none_or(may_follow) {
            return None;
        }
        let before = &self.text[self.done..end];
        if before.ends_with('|') {
            return self.substitution(end, count);
        }
        let (kind, length) = match before.strip_suffix(']') {
            Some(label) => {
                let opening = label.trim_end_matches(|c: char| c.is_alphanumeric() || "#*-.".contains(c));
                (MarkKind::Footnote, before.len() - opening.strip_suffix('[')?.len())
            }
            None => (reference(count), name_length(before)),
        };
        let start = end - length;
        let is_whole = length > 0 && self.text[..start].chars().next_back().is_none_or(may_precede);
        is_whole.then_some(Marked { kind, outer: start..end + count, inner: start..end })
    }

    /// `|name|_`, which links whatever stands for the name.
    fn substitution(&self, end: usize, count: usize) -> Option<Marked> {
        let start = self.done + self.text[self.done..end - 1].rfind('|')?;
        let marked = Marked { kind: reference(count), outer: start..end + count, inner: start + 1..end - 1 };
        (!marked.inner.is_empty() && self.opens(&(start..start + 1))).then_some(marked)
    }
}

fn reference(underscores: usize) -> MarkKind {
    if underscores == 1 { MarkKind::Reference } else { MarkKind::Anonymous }
}

fn underscores(text: &str) -> usize {
    text.bytes().take(2).take_while(|byte| *byte == b'_').count()
}

/// The length of the name that `text` ends with: words that are joined by single signs.
fn name_length(text: &str) -> usize {
    let mut start = text.len();
    for (at, c) in text.char_indices().rev() {
        if c.is_alphanumeric() {
            start = at;
        } else if !"-_.+:".contains(c) || at + 1 != start || start == text.len() {
            break;
        }
    }
    text.len() - start
}

pub fn may_precede(c: char) -> bool {
    c.is_whitespace() || "-:/'\"<([{".contains(c) || is_foreign_sign(c)
}

pub fn may_follow(c: char) -> bool {
    c.is_whitespace() || "-.,:;!?\\/'\")]}>".contains(c) || is_foreign_sign(c)
}

fn is_foreign_sign(c: char) -> bool {
    !c.is_ascii() && !c.is_alphanumeric()
}
