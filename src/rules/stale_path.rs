use std::collections::BTreeMap;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, phrasing};
use crate::edit::Fix;
use crate::log::pairing::Pairing;
use crate::side::Side;
use crate::side::named::{Departures, Stale};

pub static RULE: Rule = Rule {
    id: RuleId::StalePath,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning",
    finds: "The change deletes or moves a file or folder that a live record names.",
    why: "The record now points at nothing, and the decision may have gone with the code. A path or a glob counts \
        in a code span or a metadata value. One that never led anywhere is not reported. `--fix` follows a move.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
All queries are in `src/store.rs`.
==> src/store.rs <==
fn query() {}
",
    bad: "\
==> src/store.rs (deleted) <==
==> src/db.rs <==
fn query() {}
",
    good: "\
==> src/store.rs <==
fn query_orders() {}
",
    check,
};

/// How many further records a finding quotes, and how many it names.
const MAX_QUOTED: usize = 5;
const MAX_NAMED: usize = 20;

fn check(cx: &Context) -> Vec<Finding> {
    let Some((before, pairing)) = cx.before else { return Vec::new() };
    let departures = Departures::new(before, cx.after);
    let groups = by_path(&departures, before, pairing);
    groups.iter().filter_map(|(went, stale)| finding(went, departures.destination(went), stale)).collect()
}

/// A finding holds the repair of one record. These are the repairs of all the records that `findings` list.
pub fn repairs(before: &Side, after: &Side, findings: &[&Finding]) -> Vec<Fix> {
    let mut groups = by_path(&Departures::new(before, after), before, &Pairing::new(before, after));
    let mut fixes = Vec::new();
    for stale in findings.iter().filter_map(|finding| groups.remove(&finding.identity.detail)) {
        fixes.extend(by_record(&stale).filter_map(|mentions| repair(mentions, "")));
    }
    fixes
}

/// The stale mentions, by the path that went. One that the change itself writes is meant, as in "we drop `old/`".
fn by_path<'a>(departures: &Departures<'a>, before: &Side, pairing: &Pairing) -> BTreeMap<String, Vec<Stale<'a>>> {
    let mut groups: BTreeMap<String, Vec<Stale>> = BTreeMap::new();
    for stale in departures.stale() {
        let earlier = pairing.earlier[stale.mention.record.at].map(|at| &before.records[at]);
        if earlier.is_some_and(|old| old.document.text.contains(stale.mention.written())) {
            groups.entry(stale.went.clone()).or_default().push(stale);
        }
    }
    groups
}

fn by_record<'l, 'a>(stale: &'l [Stale<'a>]) -> impl Iterator<Item = &'l [Stale<'a>]> {
    stale.chunk_by(|a, b| a.mention.record.at == b.mention.record.at)
}

fn finding(went: &str, destination: Option<&str>, stale: &[Stale]) -> Option<Finding> {
    let firsts: Vec<&Stale> = by_record(stale).filter_map(<[Stale]>::first).collect();
    let (first, others) = firsts.split_first()?;
    let record = first.mention.record;
    let is_moved = stale.iter().all(|stale| stale.respelled.is_some());
    let fate = match destination {
        Some(to) => format!("moved to `{}`", phrasing::excerpt(to)),
        None if went.contains(['*', '?', '{']) => "no longer matches anything".to_owned(),
        None => "is gone".to_owned(),
    };
    let namers = match others.len() {
        0 => format!("{} names", record.label),
        more => format!("{} and {} name", record.label, phrasing::count(more, "other record")),
    };
    let help = if is_moved {
        "write the new path, which is no `frozen-edit` in the change that moves it; `adrgate check --fix` does so"
    } else {
        "if the decision went with the code, deprecate or supersede it; if not, say in an amendment where the code is"
    };
    let rest = if others.is_empty() { "" } else { ", here and in the other records" };
    let message = format!("`{}` {fate}, but {namers} it", phrasing::excerpt(went));
    let mut finding = Finding::on(record, first.mention.span.clone(), message)
        .warning()
        .detail(went)
        .help(help)
        .fix(by_record(stale).find_map(|mentions| repair(mentions, rest)));
    for other in others.iter().take(MAX_QUOTED) {
        let record = other.mention.record;
        finding = finding.related(record.place(other.mention.span.clone()), format!("{} names it here", record.label));
    }
    Some(finding.note(unquoted(others.get(MAX_QUOTED..).unwrap_or_default())))
}

fn unquoted(rest: &[&Stale]) -> String {
    let labels: Vec<&str> = rest.iter().take(MAX_NAMED).map(|stale| stale.mention.record.label.as_str()).collect();
    match rest.len() {
        0 => String::new(),
        1..=MAX_NAMED => format!("it is also named by {}", labels.join(", ")),
        all => format!("it is also named by {} and {} more", labels.join(", "), all - MAX_NAMED),
    }
}

/// Follows the moves among one record's mentions.
fn repair(mentions: &[Stale], rest: &str) -> Option<Fix> {
    let splices =
        mentions.iter().filter_map(|stale| Some(Splice::new(stale.mention.span.clone(), stale.respelled.clone()?)));
    Fix::edit(format!("follow the move{rest}"), mentions.first()?.mention.record, splices)
}
