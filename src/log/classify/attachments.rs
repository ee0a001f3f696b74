//! A translation, an appendix or an assets folder shares its record's number and is no rival for it.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::{Candidate, FileKind, records};
use crate::base::words;
use crate::document::id::{Id, Written};
use crate::document::vocabulary::naming::{ATTACHMENT_WORDS, LANGUAGE_CODES};
use crate::log::LeftOut;

/// As long as `zh-Hans`.
const MAX_LANGUAGE_TAG: usize = 7;

/// What a record and its attachments have in common.
#[derive(PartialEq, Eq, Hash)]
enum Family<'a> {
    Numbered { folder: &'a str, id: &'a Id },
    Named { folder: &'a str, stem: &'a str },
}

impl Family<'_> {
    fn of(record: &Candidate) -> Family<'_> {
        let folder = record.folder();
        match &record.id {
            Some(id) => Family::Numbered { folder, id },
            None => Family::Named { folder, stem: without_language(&record.name.stem) },
        }
    }
}

pub fn leave_out(candidates: &mut [Candidate]) {
    let mut families: HashMap<Family, Vec<usize>> = HashMap::default();
    for (at, record) in candidates.iter().enumerate().filter(|(_, candidate)| candidate.is_record()) {
        families.entry(Family::of(record)).or_default().push(at);
    }
    let is_formal = LazyCell::new(|| {
        records(candidates).filter(|record| record.document.is_plain_prose()).count() * 5 <= records(candidates).count()
    });
    let mut attachments = Vec::new();
    for mut family in families.into_values().filter(|family| family.len() > 1) {
        // The main document reads as a record, has a title of its own and the shortest name, and is a file.
        family.sort_by_key(|&at| {
            let member = &candidates[at];
            (!member.document.reads_as_record(), !has_own_title(member), member.name.stem.len(), member.is_folder)
        });
        let main = &candidates[family[0]];
        let main_stem = without_language(&main.name.stem);
        for &at in &family[1..] {
            let member = &candidates[at];
            // Among records that nearly all have a state or sections, prose with neither is no rival of one.
            let is_note =
                || member.document.is_plain_prose() && main.document.reads_as_record() && !has_own_title(member);
            if is_translation(&member.name.stem, main_stem)
                || is_appendix(member, main_stem)
                || is_about(member, main)
                || is_note() && *is_formal
            {
                attachments.push(at);
            }
        }
    }
    for at in attachments {
        candidates[at].kind = FileKind::Other(LeftOut::Attachment);
    }
}

/// `0007-slug.ja` or `0007-slug-ja`, beside `0007-slug`.
fn is_translation(stem: &str, main_stem: &str) -> bool {
    if without_language(stem) == main_stem {
        return true;
    }
    let Some(rest) = stem.strip_prefix(main_stem) else { return false };
    rest.len() <= MAX_LANGUAGE_TAG && words::split(rest).next().is_some_and(|code| LANGUAGE_CODES.contains(&code))
}

fn is_appendix(candidate: &Candidate, main_stem: &str) -> bool {
    let first_word = words::split(candidate.name.slug()).next().unwrap_or("").to_lowercase();
    let says_so = ATTACHMENT_WORDS.contains(&first_word.trim_end_matches(char::is_numeric));
    let document = &candidate.document;
    let claims_a_number = document.title.as_ref().is_some_and(|title| title.claim.is_some());
    // An addendum may have all the sections of a record, but its title only refers to the number.
    (says_so || candidate.name.stem.starts_with(main_stem))
        && (document.is_plain_prose()
            || !has_own_title(candidate) && (says_so && claims_a_number || !document.reads_as_record()))
}

/// A review or a debate has the record's id in its title, but not as its own: "Review of ADR-0007".
fn is_about(candidate: &Candidate, record: &Candidate) -> bool {
    let (Some(title), Some(id)) = (&candidate.document.title, &record.id) else { return false };
    let mut mentions = title.full.match_indices(&id.prefix).filter(|(at, _)| *at > 0 && title.claim.is_none());
    record.document.reads_as_record()
        && !candidate.document.reads_as_record()
        && mentions.any(|(at, _)| Written::read(&title.full[at..]).is_some_and(|written| written.number == id.number))
}

/// `ADR-7: Use Kafka` claims the number, where `ADR-7 Amendment 1` only refers to it.
fn has_own_title(candidate: &Candidate) -> bool {
    let Some(title) = &candidate.document.title else { return false };
    let lead = &candidate.document.text[title.lead.clone()];
    match &title.claim {
        Some(_) => lead.trim_end().ends_with(|c: char| !c.is_alphanumeric()),
        None => words::split(candidate.name.slug()).count() > 1,
    }
}

fn without_language(stem: &str) -> &str {
    match stem.rsplit_once('.') {
        Some((base, tag)) if is_language_tag(tag) => base,
        _ => stem,
    }
}

/// `ja`, `pt-BR` or `zh_Hans`.
fn is_language_tag(tag: &str) -> bool {
    let language = tag.split(['-', '_']).next().unwrap_or("");
    tag.len() <= MAX_LANGUAGE_TAG && language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_lowercase())
}
