//! Finds the paths that a record names. Few runs ask, so nothing of this is kept with the record.

use rayon::prelude::*;

use super::{Reference, Referent, Setting, project};
use crate::base::{Span, SpanSet, paths, words};
use crate::document::Document;
use crate::document::vocabulary::SCOPE_LABELS;
use crate::load::Side;
use crate::log::Record;
use crate::markup::{FieldForm, Shape};

/// Nothing longer is taken for a path.
const MAX_PATH_BYTES: usize = 512;

impl Side {
    /// The `wanted` paths of each record that `is_read`, in order.
    pub fn named_paths(
        &self,
        is_read: impl Fn(&Record) -> bool + Sync,
        wanted: impl Fn(&Reference) -> bool + Sync,
    ) -> Vec<(&Record, Vec<Reference>)> {
        let records = self.records.raw.par_iter().filter(|record| is_read(record));
        records.map(|record| (record, find(record, &wanted))).filter(|(_, named)| !named.is_empty()).collect()
    }
}

/// Each word with the form of a path, wherever it stands, in order. The record is not parsed for this.
pub fn candidates(record: &Record) -> Vec<Reference> {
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
        if done - start > MAX_PATH_BYTES || project::before_path(&text[..start]).is_some() {
            continue;
        }
        for item in list_items(text, start..done) {
            let span = without_punctuation(text, item);
            if paths::is_path(&text[span.clone()]) {
                found.push(Reference::new(record.place(span), Referent::Files));
            }
        }
    }
    found
}

/// The `wanted` candidates that stand in a code span or a metadata value. Only a record that has some is parsed.
pub fn find(record: &Record, wanted: impl Fn(&Reference) -> bool) -> Vec<Reference> {
    let (document, mut found) = (&record.document, candidates(record));
    found.retain(wanted);
    if found.is_empty() || !document.is_read_in_full() {
        return Vec::new();
    }
    let code = SpanSet::from_iter(code_spans(document));
    let values = SpanSet::from_iter(value_spans(document, |_| true));
    let links = document.link_spans();
    found.retain_mut(|reference| {
        let at = reference.place.span.start;
        if links.contains(at) {
            reference.setting = Setting::LinkLabel;
        }
        code.contains(at) || values.contains(at) && !links.contains(at)
    });
    found
}

/// The marks of globs, placeholders and variables count, so that the tail of `<name>/src` or `$HOME/src` is not taken for a path.
fn is_in_word(c: char) -> bool {
    paths::is_in_path(c) || "@*?,[](){}<>$~\\".contains(c)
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
        let headings = document.headings.iter().map(|heading| heading.span().start);
        let next = labels.chain(headings).filter(|at| *at > field.span.end);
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
