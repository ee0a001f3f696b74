//! Finds a supersession that is stated in the body, where no tool takes it for a relation.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{Relation, opening_verb};
use crate::base::words;
use crate::document::vocabulary::prose::{OWN_SUBJECT, is_one_of};
use crate::document::{Document, Verb};
use crate::markup::passage::Role;
use crate::markup::{BlockKind, FieldForm};

/// The verb without its first letter, which may be a capital.
const VERB: &str = "upersedes ";
const MAX_SUBJECT_BYTES: usize = 60;
const MAX_IN_A_PARAGRAPH: usize = 8;
const MAX_GLANCED: usize = 64;

pub fn in_prose(document: &Document) -> Vec<Relation> {
    let is_read = |at: usize| document.relations.iter().any(|relation| relation.extent.contains(&at));
    // Reading the body again is slow, and most such sentences are plainly about another record.
    let is_in_paragraph =
        |at: usize| document.body.block_at(at).is_some_and(|it| it.kind == BlockKind::Paragraph && !it.quoted);
    let is_settled = |at: usize| !is_in_paragraph(at) || is_read(at) || has_other_subject(&document.text[..at]);
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(VERB));
    if FINDER.find_iter(document.text.as_bytes()).take(MAX_GLANCED).all(is_settled) {
        return Vec::new();
    }
    let mut body = document.syntax().skim(&document.text, document.body_start()..document.text.len());
    let mut found = Vec::new();
    for passage in body.passages.iter_mut().filter(|passage| passage.role == Role::Paragraph && !passage.quoted) {
        if document.text[passage.span.clone()].contains(VERB.trim_end()) {
            passage.unmask(document.syntax(), &document.text);
        }
        for (at, _) in passage.text.match_indices(VERB).take(MAX_IN_A_PARAGRAPH) {
            let Some(before) = passage.text[..at].strip_suffix(['s', 'S']) else { continue };
            let subject = before.rsplit_once(". ").map_or(before, |(_, subject)| subject);
            let clause = passage.whole().skip(before.len());
            let is_own =
                subject.len() <= MAX_SUBJECT_BYTES && words::split(subject).all(|word| is_one_of(word, OWN_SUBJECT));
            if is_own
                && !is_read(clause.span().start)
                && let Some((verb, value)) = opening_verb(clause)
            {
                found.extend(super::read(verb, value, FieldForm::Plain, &passage.span));
            }
        }
    }
    found.retain(|relation| relation.verb == Verb::Supersedes && !relation.is_inferred());
    found
}

/// Whether the source up to the verb ends in a word that cannot mean this record, as `…which s` does.
fn has_other_subject(source: &str) -> bool {
    let Some(before) = source.strip_suffix('s') else { return false };
    let before = before.trim_end_matches([' ', '\n', '*', ',', '`']);
    let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
    !word.is_empty() && !is_one_of(word, OWN_SUBJECT)
}
