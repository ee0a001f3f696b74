//! The header, attribute entries, and what a reference to an attribute stands for.

use compact_str::CompactString;
use foldhash::HashMap;

use super::line::{self, AdocLine, BLANKS, BlockContent, Directive};
use super::links::section_id;
use super::read::AdocReader;
use crate::base::{Span, span, words};
use crate::markup::passage::Role;

const MAX_NAME_BYTES: usize = 80;
/// However short a document is, its references may stand for this many bytes.
const MIN_BUDGET: usize = 1 << 16;
/// What sites and teams put before the name of a field.
const PREFIXES: [&str; 3] = ["page-", "adr-", "adr_"];
/// The label of a revision's date, which dates a record only where nothing else does.
const REVISED: &str = "updated";

#[rustfmt::skip]
const BUILT_IN: [(&str, &str); 24] = [
    ("empty", ""), ("blank", ""), ("sp", " "), ("nbsp", "\u{a0}"), ("zwsp", "\u{200b}"), ("apos", "'"), ("quot", "\""),
    ("deg", "°"), ("plus", "+"), ("vbar", "|"), ("amp", "&"), ("lt", "<"), ("gt", ">"), ("startsb", "["), ("endsb", "]"),
    ("caret", "^"), ("asterisk", "*"), ("tilde", "~"), ("backslash", "\\"), ("backtick", "`"), ("two-colons", "::"),
    ("two-semicolons", ";;"), ("cpp", "C++"), ("pp", "++"),
];

#[derive(Default)]
pub struct Attributes {
    /// Each attribute's value, by its name in lower case. `None` for one whose value depends on how the document is built.
    values: HashMap<CompactString, Option<CompactString>>,
    /// The words of each value that has markup of its own.
    words: HashMap<CompactString, String>,
    /// How many more bytes references may stand for.
    budget: usize,
    /// How many `ifdef` directives are open.
    conditions: usize,
}

fn is_name(name: &str) -> bool {
    name.starts_with(line::is_word) && name.chars().all(|c| line::is_word(c) || c == '-')
}

/// The name and the value in `:name: value`.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix(':')?.split_once(':')?;
    let is_entry =
        name.trim_start_matches('!').starts_with(line::is_word) && (rest.is_empty() || rest.starts_with(BLANKS));
    is_entry.then(|| (name, rest.trim_start()))
}

/// The name in the `{name}` that `source` opens with.
pub fn reference(source: &str) -> Option<&str> {
    let rest = source.strip_prefix('{')?;
    let length = rest.bytes().take(MAX_NAME_BYTES).position(|byte| byte == b'}' || byte == b'{')?;
    let name = &rest[..length];
    (is_name(name) && rest[length..].starts_with('}')).then_some(name)
}

/// `status` in `page-status`.
pub fn without_prefix(name: &str) -> &str {
    PREFIXES.iter().fold(name, |name, prefix| words::strip_prefix_ignore_case(name, prefix).unwrap_or(name))
}

fn key(name: &str) -> CompactString {
    CompactString::from_str_to_lowercase(name)
}

impl Attributes {
    pub fn new(document_length: usize) -> Attributes {
        Attributes { budget: document_length.max(MIN_BUDGET), ..Attributes::default() }
    }

    pub fn is_mentioned(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub fn value(&mut self, name: &str) -> Option<CompactString> {
        let value = match self.values.get(&key(name)) {
            Some(value) => value.as_deref()?,
            None => BUILT_IN.iter().find(|(known, _)| *known == name)?.1,
        };
        self.budget = self.budget.checked_sub(value.len())?;
        Some(value.into())
    }

    /// What a reference to `name` shows in prose.
    pub fn shown(&mut self, name: &str) -> Option<CompactString> {
        let value = self.value(name)?;
        Some(self.words.get(&key(name)).map_or(value, CompactString::from))
    }

    /// `source` with each known reference replaced.
    pub fn expand(&mut self, source: &str) -> String {
        let mut expanded = String::with_capacity(source.len());
        let mut rest = source;
        while let Some(at) = rest.find('{') {
            expanded.push_str(&rest[..at]);
            let known = reference(&rest[at..]).and_then(|name| Some((name.len() + 2, self.value(name)?)));
            let (length, value) = known.unwrap_or((1, "{".into()));
            expanded.push_str(&value);
            rest = &rest[at + length..];
        }
        expanded + rest
    }

    fn set(&mut self, name: &str, value: &str, words: &str) {
        if value.ends_with(']') || value.contains('\n') {
            self.words.insert(key(name), words.to_owned());
        } else if !self.words.is_empty() {
            self.words.remove(&key(name));
        }
        if name.starts_with('!') || name.ends_with('!') {
            self.values.remove(&key(name.trim_matches('!')));
        } else if self.conditions > 0 {
            self.values.insert(key(name), None);
        } else {
            let value = self.expand(value).into();
            self.values.insert(key(name), Some(value));
        }
    }
}

impl<'a> AdocReader<'a> {
    /// Reads the lines straight under the title, and returns where to go on.
    pub fn header(&mut self, level: usize, mut at: usize, end: usize) -> usize {
        let mut plain_lines = 0;
        while let Some(line) = AdocLine::at(self.text, at, end) {
            if let Some(next) = self.unshown_line(line, end) {
                at = next;
                continue;
            }
            if line::delimiter(line.text) == Some(BlockContent::Comment)
                && let Some(last) = line::closing(self.text, line, end)
            {
                self.out.body.comments.push(line.start..last.end());
                at = last.next;
                continue;
            }
            match plain_lines {
                0 if level == 1 && is_author(line.text) => {
                    self.native_field("author", line.start..line.start, line.span())
                }
                1 if is_revision(line.text) => self.revision(line),
                _ => break,
            }
            plain_lines += 1;
            at = line.next;
        }
        at
    }

    /// `v1.0, 2024-05-01: remark`, of which each part may be left out.
    fn revision(&mut self, line: AdocLine) {
        let (facts, remark) = line.text.split_once(':').unwrap_or((line.text, ""));
        let date_start = match facts.find(',') {
            Some(comma) => comma + 1,
            None if facts.starts_with('v') => facts.len(),
            None => 0,
        };
        let date = span::trim(self.text, line.start + date_start..line.start + facts.len());
        if !date.is_empty() {
            self.native_field(REVISED, date.start..date.start, date);
        }
        if !remark.is_empty() {
            self.out.body.literals.push(line.span_of_tail(remark));
        }
    }

    /// If `line` is `:name: value`, reads it and the lines that continue it, and returns where to go on.
    pub fn attribute_entry(&mut self, line: AdocLine<'a>, end: usize) -> Option<usize> {
        let (full_name, value) = entry(line.text)?;
        let mut last = line;
        while last.text.ends_with(" \\")
            && let Some(next) = AdocLine::at(self.text, last.next, end).filter(|next| !next.text.is_empty())
        {
            last = next;
        }
        let value = line.span_of_tail(value).start..last.end();
        let name = without_prefix(full_name);
        let name_end = line.start + 1 + full_name.len();
        let label = if name.eq_ignore_ascii_case("revdate") { REVISED } else { name };
        self.native_field(label, name_end - name.len()..name_end, value.clone());
        let words = self.out.body.fields.last().map_or("", |field| &field.value.text);
        self.attributes.set(full_name, &self.text[value], words);
        Some(last.next)
    }

    fn native_field(&mut self, label: &str, label_span: Span, value: Span) {
        self.out.open(Role::Paragraph, value.clone());
        self.inline(value);
        self.out.close_field(label, label_span);
    }

    /// No condition is evaluated: the text of every branch is read.
    pub fn directive(&mut self, directive: Directive, line: AdocLine) {
        let inner = line.text.split_once('[').map_or("", |(_, rest)| &rest[..rest.len() - 1]);
        match directive {
            Directive::Include => {
                // A file of shared settings may say where the images are.
                if self.out.body.blocks.is_empty() {
                    self.attributes.values.entry("imagesdir".into()).or_insert(None);
                }
                self.include(line);
            }
            Directive::EndIf => self.attributes.conditions = self.attributes.conditions.saturating_sub(1),
            Directive::If if inner.is_empty() || line.text.starts_with("ifeval") => self.attributes.conditions += 1,
            Directive::If => {
                if let Some((name, _)) = entry(inner) {
                    self.attributes.values.insert(key(name), None);
                }
            }
        }
    }

    /// Notes the id of the last heading, where the document has its own way of making ids.
    pub fn note_custom_id(&mut self) {
        if !self.attributes.is_mentioned("idprefix") && !self.attributes.is_mentioned("idseparator") {
            return;
        }
        let [prefix, separator] =
            ["idprefix", "idseparator"].map(|name| self.attributes.value(name).unwrap_or("_".into()));
        if let Some(heading) = self.out.body.headlines.last() {
            self.out.body.anchors.push(section_id(&heading.text, &prefix, separator.chars().next()));
        }
    }

    /// Whether the reference at `span` only shows a field again, as in `Status: {status}`. It is given no words, so
    /// that the field is read, and edited, in the attribute alone.
    pub fn repeats_a_field(&self, name: &str, span: &Span) -> bool {
        let is_filler = |c: char| matches!(c, ' ' | '\t' | '*' | '_' | '`' | '+' | ':');
        let after = self.text[span.end..].trim_start_matches(is_filler);
        if !(after.is_empty() || after.starts_with(['\r', '\n', '|'])) || !self.attributes.is_mentioned(&key(name)) {
            return false;
        }
        let label = words::fold(without_prefix(name));
        let before = self.text[..span.start].trim_end_matches(|c| is_filler(c) || matches!(c, '|' | '\r' | '\n'));
        let word = words::fold(&before[before.trim_end_matches(char::is_alphabetic).len()..]);
        word == label || (label == "state" && word == "status") || (label == "revdate" && word == "date")
    }
}

/// Asciidoctor takes any line here for the author. One such as `Status: Accepted` was not meant so.
fn is_author(line: &str) -> bool {
    let name = line.split('<').next().unwrap_or("");
    name.starts_with(char::is_alphabetic) && !name.contains([':', '：'])
}

fn is_revision(line: &str) -> bool {
    let facts = line.split(':').next().unwrap_or("");
    facts.starts_with(char::is_alphanumeric) && facts.contains(|c: char| c.is_ascii_digit())
}
