//! Gives each numbered record its id.

use super::{Candidate, records, records_mut};
use crate::base::words;
use crate::document::id::Id;
use crate::document::name::Name;
use crate::log::Membership;

pub fn assign(candidates: &mut [Candidate], log: Membership) {
    let dotted = records(candidates).filter(|record| has_dot_after_number(&record.name)).count();
    let dots_are_usual = dotted * 2 > records(candidates).count();
    let declares_companions = log.policy.filename.len() > 1;
    for record in records_mut(candidates) {
        let Some(mut id) = id_in(&record.name, log) else { continue };
        // `ADR-0006.review-notes` is a companion, except in a log that puts a dot after every number.
        let is_companion = has_dot_after_number(&record.name)
            && (declares_companions || (!dots_are_usual && !record.document.reads_as_record()));
        if is_companion {
            id.suffix = format!("{}-{}", id.suffix, words::slug(record.name.slug()));
        }
        record.id = Some(id);
    }
}

fn id_in(name: &Name, log: Membership) -> Option<Id> {
    let written = name.number()?;
    // Where every document counts as a record, the `RFC-12` of an undeclared name is no id of this log.
    if log.policy.warns_on_other_names() && !written.prefix.is_empty() && !log.declares(name) {
        return None;
    }
    Some(written.id(&log.policy.prefix))
}

fn has_dot_after_number(name: &Name) -> bool {
    name.number().is_some_and(|id| name.lead().get(id.end..) == Some("."))
}
