//! What a document seems to be, taken alone.

use super::{Candidate, FileKind};
use crate::base::{paths, words};
use crate::document::name::{self, Name};
use crate::document::vocabulary::Topic;
use crate::document::vocabulary::naming::{GUIDES, INCLUDE_SIGNS};
use crate::document::vocabulary::prose::WEAK_DECISION_HEADINGS;
use crate::document::{Document, State, StatusKind, date};
use crate::log::{Evidence, LeftOut, Membership};
use crate::markup::Markup;

const MAX_INCLUDING_BYTES: usize = 400;

pub fn kind_of(candidate: &Candidate, log: Membership) -> FileKind {
    if name::may_be_index(&candidate.path) && !candidate.is_folder {
        return FileKind::Index;
    }
    if waits_for_number(candidate, log) || is_draft(candidate, log.dir) {
        return FileKind::Record(Evidence::Contents);
    }
    if is_template(candidate, log.dir) && !log.rules_out_template(&candidate.name) {
        return FileKind::Template;
    }
    if only_includes(&candidate.document) {
        return FileKind::Other(LeftOut::Include);
    }
    let is_guide = is_guide(&candidate.name);
    if !is_guide && log.is_record_name(&candidate.name) {
        return FileKind::Record(if log.declares(&candidate.name) { Evidence::Declared } else { Evidence::Name });
    }
    let reads_as_record = candidate.document.reads_as_record();
    if name::is_front_page(&candidate.path) && !(reads_as_record && candidate.has_state()) {
        return FileKind::Index;
    }
    let is_record = if log.found_by.is_by_contents() {
        is_surely_a_decision(&candidate.document, &candidate.path)
    } else {
        !log.goes_by_names() && (reads_as_record || log.policy.warns_on_other_names())
    };
    if !is_record || is_guide {
        return FileKind::Other(LeftOut::NotARecord);
    }
    FileKind::Record(if reads_as_record { Evidence::Contents } else { Evidence::Folder })
}

/// Whether a file that is not read, such as one on another branch, would be a record by its name.
pub fn is_named_like_a_record(path: &str, log: Membership) -> bool {
    if Markup::of(path).is_none() || !log.reaches(path) || log.leaves_out(path).is_some() {
        return false;
    }
    let name = log.name_of(path);
    log.is_record_name(&name) && (!name.suggests_template() || log.rules_out_template(&name))
}

/// Whether [`kind_of`] takes the file for a record whatever it says, unless it only includes another.
pub fn is_record_by_name(path: &str, name: &Name, log: Membership) -> bool {
    let may_be_template = name.suggests_template() || name.number().is_some_and(|id| id.number == 0);
    name.follows_a_scheme()
        && log.is_record_name(name)
        && !may_be_template
        && !is_guide(name)
        && (!name::may_be_index(path) || log.fronts_a_folder(path))
}

/// Whether it is a record named like `XXXX-add-a-cache`, rather than the template that it was copied from.
fn waits_for_number(candidate: &Candidate, log: Membership) -> bool {
    let (name, document) = (&candidate.name, &*candidate.document);
    if name.blank().is_none() || name::is_stand_in(name.slug()) || is_in_template_folder(&candidate.path, log.dir) {
        return false;
    }
    let needs_proof = log.goes_by_names() || log.found_by.is_by_contents();
    if needs_proof && !(document.reads_as_record() && candidate.has_state()) {
        return false;
    }
    let is_filled_in = || candidate.has_state() && !is_blank(document);
    match &document.title {
        None => is_filled_in(),
        Some(title) if name::is_stand_in(&title.text) => false,
        // `XXXX-issue-template` may be either, and so may a file with a field that is still to be filled in.
        Some(_) if words::split(name.slug()).any(name::names_a_template) => is_filled_in(),
        Some(title) => !is_blank(document) || words::fold(&title.text) == words::fold(name.slug()),
    }
}

/// Whether it is a record with a prefix but no number.
fn is_draft(candidate: &Candidate, dir: &str) -> bool {
    let (name, document) = (&candidate.name, &*candidate.document);
    if !name.is_draft() || !candidate.has_state() || !document.reads_as_record() {
        return false;
    }
    let is_about_the_log = words::split(&name.stem).nth(1).is_some_and(|word| GUIDES.contains(&&*words::fold(word)));
    // With `XXXX` for a number, only what is filled in tells a draft from the template that it was copied from.
    let is_unfilled = name.suggests_template() && (is_blank(document) || name::is_stand_in(name.slug()));
    !is_about_the_log && !is_unfilled && !is_in_template_folder(&candidate.path, dir)
}

fn is_guide(name: &Name) -> bool {
    if name.stem.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let folded = words::fold(&name.stem);
    GUIDES.contains(&folded.as_str()) || (folded.starts_with("howto") && folded.contains("adr"))
}

/// Whether it is a page of a site that takes in a document from elsewhere, and has nothing of its own.
fn only_includes(document: &Document) -> bool {
    let body = &document.text[document.body_start()..];
    body.len() <= MAX_INCLUDING_BYTES && document.headings.len() <= 1 && has_include(body)
}

pub fn has_include(text: &str) -> bool {
    text.lines().any(|line| {
        let opening = line.trim_start_matches(|c: char| "{%<>#.`! ".contains(c));
        INCLUDE_SIGNS.iter().any(|sign| opening.starts_with(sign))
            && line.split(|c: char| !paths::is_in_path(c)).any(|word| Markup::of(word).is_some())
    })
}

fn is_template(candidate: &Candidate, dir: &str) -> bool {
    let (name, document) = (&candidate.name, &*candidate.document);
    if name.number().is_some_and(|id| id.number == 0) {
        let title_says_so = document.title.as_ref().is_some_and(|title| name::names_a_template(&title.text));
        return name.suggests_template() || title_says_so || is_blank(document);
    }
    if name.follows_a_scheme() {
        // Once it is decided, `0007-template.md` is a record about templates.
        return name.suggests_template() && document.state().is_none_or(|state| state == State::Proposed);
    }
    name.suggests_template()
        || is_in_template_folder(&candidate.path, dir)
        || (is_blank(document)
            && (name.stem.starts_with('_')
                || document.title.as_ref().is_some_and(|title| name::is_stand_in(&title.text))))
        || words::split(name.slug()).next().is_some_and(name::names_a_template)
        || words::split(name.slug()).last().is_some_and(name::names_a_template)
}

/// Whether its status or its date is still to be filled in.
fn is_blank(document: &Document) -> bool {
    document.status().is_some_and(|status| status.kind == StatusKind::Template)
        || document.date_field().is_some_and(|field| date::read(&field.text).kind == date::DateKind::Placeholder)
}

fn is_in_template_folder(path: &str, dir: &str) -> bool {
    paths::below(paths::parent(path), dir).is_some_and(|folders| folders.split('/').any(name::names_a_template))
}

/// Asks more than [`Document::reads_as_record`], which a task with a status and some background also does.
pub fn is_surely_a_decision(document: &Document, path: &str) -> bool {
    if !document.reads_as_record() {
        return false;
    }
    let title_id = document.title.as_ref().and_then(|title| title.claim.as_deref());
    if title_id.is_some_and(|(id, _)| id.has_record_prefix()) || Name::read(paths::stem(path)).says_record() {
        return true;
    }
    let decides = document.sections().any(|(_, heading)| {
        heading.topic == Some(Topic::Decision) && !WEAK_DECISION_HEADINGS.contains(&heading.key.as_str())
    });
    let has = |topic| document.section_on(topic).is_some();
    let signs = [document.state().is_some(), has(Topic::Context), has(Topic::Consequences) || has(Topic::Options)];
    decides && signs.into_iter().filter(|sign| *sign).count() >= 2
}
