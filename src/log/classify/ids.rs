//! Gives each numbered record its id.

use foldhash::{HashMap, HashSet};

use super::{Candidate, records, records_mut};
use crate::base::{paths, words};
use crate::document::id::{self, Id, Written};
use crate::document::name::Name;
use crate::log::Membership;

const MIN_SERIES: usize = 3;

pub fn assign(candidates: &mut [Candidate], log: Membership) {
    join_series(candidates);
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
    add_counters(candidates);
}

/// Alone, `A-12-stable-api` may be all slug. Among records with that prefix and other numbers, it has an id.
fn join_series(candidates: &mut [Candidate]) {
    if records(candidates).all(|record| record.name.follows_a_scheme()) {
        return;
    }
    let written = |record: &Candidate| {
        Written::read(&record.name.stem).filter(|id| {
            !id.prefix.is_empty() && (record.name.stem.starts_with(&id.prefix) || id.end == record.name.stem.len())
        })
    };
    let mut series: HashMap<String, HashSet<u64>> = HashMap::default();
    for id in records(candidates).filter_map(written) {
        series.entry(id.prefix).or_default().insert(id.number);
    }
    for record in records_mut(candidates).filter(|record| !record.name.follows_a_scheme()) {
        if let Some(id) = written(record).filter(|id| series[&id.prefix].len() >= MIN_SERIES) {
            let slug = record.name.stem[id.end..].trim_start_matches(['-', '_', ' ']);
            record.name = Name::declared(&record.name.stem, id, record.name.stem.len() - slug.len());
        }
    }
}

/// `ADR-902-1` and `ADR-902-2` are two ids, where the title says so too or another record counts under that number.
fn add_counters(candidates: &mut [Candidate]) {
    let mut counters: HashMap<Id, HashSet<String>> = HashMap::default();
    for record in records(candidates) {
        if let (Some(counter), Some(id)) = (counter_in(&record.name), &record.id) {
            counters.entry(id.clone()).or_default().insert(counter.to_owned());
        }
    }
    for record in records_mut(candidates) {
        let (Some(id), Some(written)) = (&record.id, record.name.number()) else { continue };
        let Some(counter) = counter_in(&record.name) else { continue };
        let spelled = [&record.name.stem[written.digits.clone()], counter].concat();
        let opening = record.document.title.as_ref().and_then(|title| title.full.split(':').next());
        let is_in_title = opening.is_some_and(|opening| {
            opening.split(' ').take(2).any(|word| word.trim_end_matches('.').ends_with(&spelled))
        });
        if is_in_title || counters[id].len() > 1 {
            record.id = Some(Id { suffix: format!("{}{counter}", id.suffix), ..id.clone() });
        }
    }
}

/// The id in a name that the other names have no say in.
pub fn in_plain_name(name: &Name, log: Membership) -> Option<Id> {
    id_in(name, log).filter(|_| !has_dot_after_number(name) && counter_in(name).is_none())
}

/// Each number that the document at `path` could end up with: by its name, in a series, or by its folder.
pub fn possible_numbers(path: &str, name: &Name) -> Vec<u64> {
    if let Some(id) = name.number() {
        return vec![id.number];
    }
    let written = [Written::read(&name.stem), Written::read(paths::file_name(paths::parent(path)))];
    written.into_iter().flatten().map(|id| id.number).collect()
}

fn counter_in(name: &Name) -> Option<&str> {
    id::counter(&name.stem[name.number()?.end..])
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
