//! Finds the paths that a record names. Few runs ask, so nothing of this is kept with the record.

use super::citation::repository;
use crate::base::{Span, SpanSet, paths, words};
use crate::config::Glob;
use crate::document::Document;
use crate::document::vocabulary::SCOPE_LABELS;
use crate::log::Record;
use crate::markup::{FieldForm, Shape};

/// Nothing longer is taken for a path.
const MAX_PATH_BYTES: usize = 512;

/// A word of a record that has the form of a path or a glob.
pub struct Mention<'a> {
    pub record: &'a Record,
    /// Without any line number or fragment after it.
    pub span: Span,
    /// Whether it is in the label of a link.
    pub is_label: bool,
}

/// One thing that a mention may mean.
pub struct Reading<'a> {
    /// The folder that it is read from.
    pub from: &'a str,
    /// From the root. It may be a glob.
    pub path: String,
}

impl<'a> Mention<'a> {
    pub fn written(&self) -> &'a str {
        &self.record.document.text[self.span.clone()]
    }

    /// What it means from the root and from the record's folder, the likelier first.
    pub fn readings(&self) -> Vec<Reading<'a>> {
        let (written, folder) = (self.written(), paths::parent(&self.record.path));
        let bases: &[&str] = if written.starts_with('/') || folder.is_empty() {
            &[""]
        } else if written.starts_with("./") || written.starts_with("../") {
            &[folder, ""]
        } else {
            &["", folder]
        };
        let mut readings = Vec::new();
        for &from in bases {
            if let Some(path) = paths::resolve(from, written).filter(|path| !path.is_empty()) {
                readings.push(Reading { from, path });
            }
        }
        readings
    }
}

impl Reading<'_> {
    /// For a glob, the folder that holds all that it can match. Brackets alone make no glob: `app/[id]` is a folder.
    pub fn glob_folder(&self) -> Option<&str> {
        let wildcard = self.path.find(['*', '?', '{'])?;
        Some(paths::parent(&self.path[..wildcard]))
    }

    /// The path, or of a glob the folder before its first wildcard.
    pub fn fixed_part(&self) -> &str {
        self.glob_folder().unwrap_or(&self.path)
    }

    /// Compiling is slow, so ask [`Reading::glob_folder`] first.
    pub fn glob(&self) -> Option<Glob> {
        Glob::new(&self.path).ok()
    }
}

/// Each word with the form of a path, wherever it stands, in order. The record is not parsed for this.
pub fn candidates(record: &Record) -> Vec<Mention<'_>> {
    let text: &str = &record.document.text;
    let mut found = Vec::new();
    let mut done = 0;
    for at in memchr::memchr2_iter(b'/', b'.', text.as_bytes()) {
        let ends_a_sentence = text.as_bytes()[at] == b'.' && !text[at + 1..].starts_with(is_in_word);
        if at < done || ends_a_sentence {
            continue;
        }
        let start = text[..at].trim_end_matches(is_in_word).len();
        done = text.len() - text[at..].trim_start_matches(is_in_word).len();
        if done - start > MAX_PATH_BYTES || repository::prefix(&text[..start]).is_some() {
            continue;
        }
        for item in list_items(text, start..done) {
            let span = without_punctuation(text, item);
            if is_path(&text[span.clone()]) {
                found.push(Mention { record, span, is_label: false });
            }
        }
    }
    found
}

/// Those of one record's candidates that stand in a code span or a metadata value.
pub fn confirm(mut mentions: Vec<Mention<'_>>) -> Vec<Mention<'_>> {
    let Some(first) = mentions.first() else { return mentions };
    let document = &first.record.document;
    if !document.is_read_in_full() {
        return Vec::new();
    }
    let (code, values) =
        (SpanSet::from_iter(code_spans(document)), SpanSet::from_iter(value_spans(document, |_| true)));
    let links = document.link_spans();
    mentions.retain_mut(|mention| {
        let at = mention.span.start;
        mention.is_label = links.contains(at);
        code.contains(at) || values.contains(at) && !mention.is_label
    });
    mentions
}

/// Placeholders and variables count, so that the tail of `<name>/src` or `$HOME/src` is not taken for a path.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "/.-_+@*?,[](){}<>$~%\\".contains(c)
}

/// Cuts at each comma, except those of a glob's `{a,b}`.
fn list_items(text: &str, word: Span) -> Vec<Span> {
    let mut items = Vec::new();
    let (mut start, mut is_in_braces) = (word.start, false);
    for at in word.clone() {
        match text.as_bytes()[at] {
            b'{' => is_in_braces = true,
            b'}' => is_in_braces = false,
            b',' if !is_in_braces => {
                items.push(start..at);
                start = at + 1;
            }
            _ => {}
        }
    }
    items.push(start..word.end);
    items
}

/// Leaves out a full stop, and the brackets that are around the word rather than part of it.
fn without_punctuation(text: &str, mut span: Span) -> Span {
    span.end = span.start + text[span.clone()].trim_end_matches(['.', '?']).len();
    for (open, close) in [('(', ')'), ('{', '}'), ('[', ']'), ('+', '+')] {
        let word = &text[span.clone()];
        let (opens, closes) = (word.starts_with(open), word.ends_with(close));
        if opens && closes && word.len() > 1 {
            span = span.start + 1..span.end - 1;
        } else if opens && !word.contains(close) {
            span.start += 1;
        } else if closes && !word.contains(open) {
            span.end -= 1;
        }
    }
    span
}

/// `billing` is a word, `/billing` a route, `//host/billing` the end of a URL, and `*.rs` a kind of file.
pub fn is_path(word: &str) -> bool {
    let inner = word.strip_prefix('/').unwrap_or(word);
    let has_form = inner.contains('/') || inner.contains('.') && !inner.contains(['*', '?', '{']);
    has_form && !inner.starts_with('/') && inner.contains(char::is_alphanumeric)
}

fn code_spans(document: &Document) -> Vec<Span> {
    let body = document.full_body();
    let passages = body.passages.iter().chain(body.fields.iter().map(|field| &field.value));
    passages.flat_map(|passage| &passage.runs).filter(|run| run.code).map(|run| run.source.clone()).collect()
}

/// The values of the fields in which a record says which code it is about.
pub fn scope_spans(document: &Document) -> Vec<Span> {
    let is_scope = |key: &str| SCOPE_LABELS.contains(&words::fold(key).as_str());
    let mut spans = value_spans(document, is_scope);
    // A list may follow the label, or the value may wrap.
    for field in document.fields.iter().filter(|field| field.form != FieldForm::Frontmatter && is_scope(&field.key)) {
        let labels = document.fields.iter().map(|other| other.label_span.start);
        let next = labels
            .chain(document.headings.iter().map(|heading| heading.span().start))
            .filter(|at| *at > field.span.end);
        let blocks = document.body.blocks.iter().skip_while(|block| block.span().end < field.span.end);
        let listed = blocks.enumerate().take_while(|(at, block)| *at == 0 || block.depth > 0).last();
        spans.extend(listed.map(|(_, last)| field.span.end..next.fold(last.span().end, usize::min)));
    }
    spans
}

fn value_spans(document: &Document, is_wanted: impl Fn(&str) -> bool) -> Vec<Span> {
    let in_body = document.fields.iter().filter(|field| field.form != FieldForm::Frontmatter && is_wanted(&field.key));
    let mut spans: Vec<Span> = in_body.map(|field| field.span.clone()).collect();
    let keys = document.valid_keys();
    let end_of_keys = document.frontmatter.as_ref().map_or(0, |frontmatter| frontmatter.end_of_keys);
    for (at, key) in keys.iter().enumerate().filter(|(_, key)| is_wanted(&key.name)) {
        let scalars: Option<Vec<Span>> = key.items.iter().map(|(_, span)| span.clone()).collect();
        match scalars {
            Some(scalars) if !scalars.is_empty() => spans.extend(scalars),
            _ if key.shape == Shape::Empty => {}
            // What is nested or folded has no spans of its own.
            _ => spans.push(key.span.end..keys.get(at + 1).map_or(end_of_keys, |next| next.span.start)),
        }
    }
    spans
}
