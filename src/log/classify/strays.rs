//! Leaves out documents that are named by some scheme, but not the log's: dated minutes among numbered records.

use std::mem::{self, Discriminant};

use foldhash::{HashMap, HashSet};

use super::{Candidate, FileKind, records, records_mut};
use crate::document::id::DEFAULT_PREFIX;
use crate::document::name::{Name, Scheme};
use crate::document::vocabulary::Topic;
use crate::document::vocabulary::naming::RECORD_PREFIXES;
use crate::log::{Evidence, LeftOut, Membership};

/// A way of naming documents.
#[derive(PartialEq, Eq, Hash)]
struct NamingScheme {
    scheme: Discriminant<Scheme>,
    /// A prefix such as `PRD`, which does not say "decision record".
    has_other_prefix: bool,
}

impl NamingScheme {
    fn of(name: &Name) -> NamingScheme {
        let has_other_prefix = name.number().is_some_and(|id| !id.prefix.is_empty() && !id.has_record_prefix());
        NamingScheme { scheme: mem::discriminant(&name.scheme), has_other_prefix }
    }
}

pub fn leave_out(candidates: &mut [Candidate], log: Membership) {
    // Such a profile takes every document for a record, and reports its name instead.
    if log.policy.warns_on_other_names() {
        return;
    }
    let mut counts: HashMap<NamingScheme, usize> = HashMap::default();
    for record in records(candidates) {
        *counts.entry(NamingScheme::of(&record.name)).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    let names_say_record = records(candidates).filter(|record| record.name.says_record()).count() >= 2;

    let plainly_named =
        counts.iter().filter(|(naming, _)| !naming.has_other_prefix).map(|(_, count)| count).sum::<usize>();
    let mut ids: HashSet<(String, u64)> = HashSet::default();
    if records(candidates).any(|record| subject_of(&record.name).is_some()) {
        let written = records(candidates).filter_map(|record| record.name.number());
        ids.extend(written.map(|id| (id.id(DEFAULT_PREFIX).prefix, id.number)));
    }
    for record in records_mut(candidates) {
        if subject_of(&record.name).is_some_and(|subject| ids.contains(&subject)) && !has_decision_section(record) {
            record.kind = FileKind::Other(LeftOut::Attachment);
            continue;
        }
        let naming = NamingScheme::of(&record.name);
        // Beside `ADR-001`, a `PRD-001` is another kind of document unless it records a decision.
        let is_other_kind = names_say_record && naming.has_other_prefix && !has_decision_section(record);
        // Beside two records, `option-1` and `option-2` are no series of their own.
        let is_bare = naming.has_other_prefix && record.name.slug().is_empty() && plainly_named >= 2;
        let is_rare = is_bare || counts[&naming] * 4 <= total;
        let is_stray = is_other_kind || (is_rare && !has_any_sign_of_a_record(record));
        if is_stray && record.document.is_read_in_full() && record.kind != FileKind::Record(Evidence::Declared) {
            record.kind = FileKind::Other(LeftOut::NotARecord);
        }
    }
}

/// Whether [`leave_out`] keeps this record, whatever else its log holds.
pub fn is_never_a_stray(record: &Candidate) -> bool {
    let has_usual_prefix = subject_of(&record.name).is_none() && !NamingScheme::of(&record.name).has_other_prefix;
    has_any_sign_of_a_record(record) && (has_usual_prefix || has_decision_section(record))
}

/// The prefix and number that a name such as `review-ADR-0007` is about.
fn subject_of(name: &Name) -> Option<(String, u64)> {
    let id = name.number()?;
    let (first, last) = id.prefix.rsplit_once('-')?;
    let prefix = [last, first].into_iter().find(|word| RECORD_PREFIXES.contains(word))?;
    Some((prefix.to_owned(), id.number))
}

fn has_decision_section(candidate: &Candidate) -> bool {
    candidate.document.top_sections().any(|(_, heading)| heading.topic == Some(Topic::Decision))
}

fn has_any_sign_of_a_record(candidate: &Candidate) -> bool {
    let document = &candidate.document;
    document.reads_as_record()
        || document.status().is_some()
        || candidate.name.says_record()
        || document.has_decision_section()
}
