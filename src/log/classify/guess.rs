//! What a document seems to be, taken alone.

use super::{Candidate, Kind};
use crate::base::{paths, words};
use crate::document::name::{self, Name};
use crate::document::{Document, Reading, State, date};
use crate::log::discover::{LeftOut, Membership};

const GUIDES: [&str; 9] =
    ["agents", "claude", "contributing", "changelog", "summary", "license", "glossary", "guidelines", "process"];

pub fn kind_of(candidate: &Candidate, log: Membership) -> Kind {
    if name::may_be_index(&candidate.path) && !candidate.is_folder {
        return Kind::Index;
    }
    if is_template(candidate, log.dir) {
        return Kind::Template;
    }
    let is_guide = is_guide(&candidate.name);
    if !is_guide && log.is_record_name(&candidate.name) {
        return Kind::Record;
    }
    let reads_as_record = candidate.document.reads_as_record();
    if name::is_front_page(&candidate.path) && !(reads_as_record && candidate.has_state()) {
        return Kind::Index;
    }
    if !is_guide && !log.shares_its_folder() && (reads_as_record || log.policy.warns_on_other_names()) {
        return Kind::Record;
    }
    Kind::Other(LeftOut::NotARecord)
}

fn is_guide(name: &Name) -> bool {
    let folded = words::fold(&name.stem);
    GUIDES.contains(&folded.as_str()) || (folded.starts_with("howto") && folded.contains("adr"))
}

fn is_template(candidate: &Candidate, dir: &str) -> bool {
    let (name, document) = (&candidate.name, &*candidate.document);
    if name.number().is_some_and(|id| id.number == 0) {
        let title_says_so = document.title.as_ref().is_some_and(|title| name::names_a_template(&title.text));
        return name.suggests_template() || title_says_so || is_blank(document);
    }
    if name.follows_a_scheme() {
        // Once it is decided, `0007-template.md` is a record about templates.
        return name.suggests_template() && !is_decided(document);
    }
    name.suggests_template()
        || is_in_template_folder(&candidate.path, dir)
        || (name.stem.starts_with('_') && is_blank(document))
        || words::split(name.slug()).next().is_some_and(name::names_a_template)
        || words::split(name.slug()).last().is_some_and(name::names_a_template)
}

/// Whether its status or its date is still to be filled in.
fn is_blank(document: &Document) -> bool {
    document.status().is_some_and(|status| status.reading == Reading::Template)
        || document.date_field().is_some_and(|field| date::read(&field.text).kind == date::Kind::Placeholder)
}

fn is_decided(document: &Document) -> bool {
    document.status().is_some_and(|status| matches!(status.reading, Reading::State(state) if state != State::Proposed))
}

fn is_in_template_folder(path: &str, dir: &str) -> bool {
    paths::below(paths::parent(path), dir).is_some_and(|folders| folders.split('/').any(name::names_a_template))
}
