//! Where a log and its code have parted. Nothing here is a finding: a person has to judge each item.

mod expiry;
mod gone;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use self::gone::{Arrivals, Missing};
use super::{Check, Gate, RecordChange, allow, changes};
use crate::base::phrasing::{self, count};
use crate::base::{ItemKind, Place, Result};
use crate::change::ChangeSet;
use crate::document::State;
use crate::load::Side;
use crate::log::{Handle, Record};
use crate::markup::Markup;
use crate::reference::{Reference, Scanner};
use crate::rules::{Rule, proposed_citation, retired_citation};
use crate::snapshot::{Commit, Kind, Past, Repository, Snapshot, Workspace};

/// A proposal is old once a quarterly review has passed it by.
const OLD_DAYS: i64 = 90;
const DATA_ENDINGS: [&str; 3] = [".json", ".jsonl", ".csv"];

#[derive(Default)]
pub struct Audit {
    pub records: usize,
    pub items: Vec<AuditItem>,
    /// How many more items the settings allow.
    pub allowed: usize,
    /// What `changes` are counted from, in words.
    pub since: Option<String>,
    pub changes: Vec<RecordChange>,
    /// What could not be looked at.
    pub notes: Vec<String>,
}

/// What to do about an item. Doing it takes the item off the list.
fn advice(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Expired => "review it; then give it a later date, note the review with `adrgate amend`, or retire it",
        ItemKind::ShippedProposal => {
            "run `adrgate accept` if it was agreed, or say at the citation that it is a proposal"
        }
        ItemKind::CitedRetired => {
            "cite the successor if the code follows it; if not, say at the citation that it is retired"
        }
        ItemKind::DeadPath => {
            "write where the code is now, or name the path in `adrgate amend`; if the decision went with it, retire it"
        }
        ItemKind::DeadSymbol => {
            "say what it is called now with `adrgate amend`; if the decision went with it, deprecate it"
        }
        ItemKind::OldProposal => "run `adrgate accept` or `adrgate reject`",
    }
}

#[derive(Serialize)]
pub struct AuditItem {
    pub kind: ItemKind,
    pub id: String,
    pub file: String,
    pub line: usize,
    pub detail: String,
    pub help: &'static str,
    /// The record's own file, which an allowance may name in place of the item's.
    #[serde(skip)]
    record_file: String,
}

impl AuditItem {
    fn new(kind: ItemKind, record: &Record, place: &Place, detail: String) -> AuditItem {
        let (id, record_file) = (record.label.clone(), record.path.clone());
        let (file, line) = (place.path.clone(), place.start().line);
        AuditItem { kind, id, file, line, detail, help: advice(kind), record_file }
    }
}

impl Gate {
    /// Audits the commit `head`, or else the work tree. `since` is a revision or a date.
    pub fn audit(&self, workspace: &Workspace, head: Option<&str>, since: Option<&str>) -> Result<Audit> {
        let git = if head.or(since).is_some() {
            Some(workspace.repository("`--head` or `--since`")?)
        } else {
            workspace.git.as_ref()
        };
        let (snapshot, tip) = match (git, head) {
            (Some(git), Some(head)) => (git.tree_of(git.commit(head)?)?, Some(git.commit(head)?)),
            (Some(git), None) => (workspace.work_tree_with_ids()?, git.head()?),
            (None, _) => (workspace.work_tree()?, None),
        };
        let side = self.side_with_records(snapshot)?;
        let mut report = Audit { records: side.records.len(), ..Audit::default() };
        side.snapshot.skip_missing();
        let missing = Missing::find(&side);
        let (mut past, mut trunk) = (Past::default(), None);
        if let (Some(git), Some(tip)) = (git, tip) {
            past = git.past(tip, &missing.needs_history())?;
            trunk = Some(git.tree_of(git.trunks().next().map_or(tip, |(_, tip)| tip))?);
            if git.is_shallow() {
                let note =
                    "the history is shallow, so what went before its start is not listed; run `git fetch --unshallow`";
                report.notes.push(note.to_owned());
            }
        } else {
            report.notes.push("there is no git history, so no path or name is listed as gone".to_owned());
        }
        let arrivals = gone::arrivals(&side, &past);
        report.items = missing.items(&past, &arrivals);
        report.items.extend(shipped_proposals(&side, trunk.as_ref().unwrap_or(&side.snapshot))?);
        report.items.extend(cited_retired(&side)?);
        report.items.extend(old_proposals(&side, &past, &arrivals, self.today()));
        report.items.extend(side.records.iter().filter_map(|record| expiry::expired(record, self.today())));
        let is_allowed = |item: &mut AuditItem| {
            let covers = |path: &str| side.settings.allow.iter().any(|it| it.covers_item(item.kind, path));
            covers(&item.file) || covers(&item.record_file)
        };
        report.allowed = report.items.extract_if(.., is_allowed).count();
        report.items.sort_by(|a, b| (a.kind, &a.id, &a.file, a.line).cmp(&(b.kind, &b.id, &b.file, b.line)));
        if let (Some(git), Some(since)) = (git, since) {
            let mut start = start(git, tip, since)?;
            // What the oldest commit of a shallow clone holds may have been there for years.
            if start.is_none() && git.is_shallow() {
                start = tip.and_then(|tip| git.first_parents(tip).last());
                let note = format!("the history does not reach back to {since}, so only later changes are listed");
                report.notes.push(note);
            }
            let before = git.tree_beside(start, &side.snapshot)?;
            report.changes = changes::find(&ChangeSet::load(&self.loader, &before, &side.snapshot)?);
            report.since = Some(since.to_owned());
        }
        report.notes.extend(side.unread_imports());
        report.notes.extend(phrasing::skipped_files(&side.snapshot.skipped()));
        Ok(report)
    }
}

/// The commit that `since` names, or for a date the last one before that day.
fn start(git: &Repository, tip: Option<Commit>, since: &str) -> Result<Option<Commit>> {
    match since.parse::<Date>() {
        Ok(day) if git.try_commit(since).is_none() => {
            Ok(tip.and_then(|tip| git.first_parents(tip).find(|commit| commit.date().is_some_and(|made| made < day))))
        }
        _ => git.commit(since).map(Some),
    }
}

/// A record with the citations of it.
type Cited<'a> = (&'a Record, Vec<Reference>);

/// The proposals that code on `trunk` cites.
fn shipped_proposals(side: &Side, trunk: &Snapshot) -> Result<Vec<AuditItem>> {
    // A proposal that the trunk lacks is not what its code means by that number.
    let is_shipped = |record: &Record| {
        record.state == Some(State::Proposed) && (record.import.is_some() || trunk.entry(&record.path).is_some())
    };
    let item = |(record, citations): Cited| {
        let detail = format!("it is only proposed, but {}", citers(&citations));
        AuditItem::new(ItemKind::ShippedProposal, record, &citations[0].place, detail)
    };
    Ok(cited_by_code(side, trunk, is_shipped, &proposed_citation::RULE)?.into_iter().map(item).collect())
}

fn cited_retired(side: &Side) -> Result<Vec<AuditItem>> {
    let item = |(record, citations): Cited| {
        let successor = side.home_of(record).live_end(record).map_or(String::new(), |end| format!(" by {}", end.label));
        let detail = format!("it is {}{successor}, but {}", record.state?, citers(&citations));
        Some(AuditItem::new(ItemKind::CitedRetired, record, &citations[0].place, detail))
    };
    let cited = cited_by_code(side, &side.snapshot, Record::is_retired, &retired_citation::RULE)?;
    Ok(cited.into_iter().filter_map(item).collect())
}

/// For each `wanted` record, the citations that `rule` reports and that nothing waives. Documents and data are left
/// out, since plans, reports and exports tell how things stood when they were written.
fn cited_by_code<'a>(
    side: &'a Side,
    snapshot: &Snapshot,
    wanted: impl Fn(&Record) -> bool,
    rule: &Rule,
) -> Result<Vec<Cited<'a>>> {
    let mut cited: BTreeMap<Handle, Cited> = BTreeMap::new();
    if !side.all_records().any(&wanted) {
        return Ok(Vec::new());
    }
    let scanner = Scanner::new(side, None);
    let is_code = |path: &str| {
        Markup::of(path).is_none()
            && !DATA_ENDINGS.iter().any(|end| path.ends_with(end))
            && snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File)
            && side.views().iter().all(|view| view.path() != path)
    };
    let scan = scanner.scan_all(snapshot, &snapshot.select(|path| is_code(path) && scanner.wants(path)))?;
    let check = Check { scan: Some(&scan), ..Check::whole(side) };
    let mut findings = check.ask(rule);
    allow::take_waived_lines(&mut findings, None);
    allow::take_allowed(&check, &mut findings, &[]);
    let reported: BTreeSet<(&str, usize)> =
        findings.iter().map(|finding| (finding.place.path.as_str(), finding.place.span.start)).collect();
    for citation in scan.added.into_iter().filter(|citation| reported.contains(&citation.position())) {
        if let Some(record) = side.cited_anywhere(&citation).into_iter().find(|record| wanted(record)) {
            cited.entry(record.handle()).or_insert((record, Vec::new())).1.push(citation);
        }
    }
    Ok(cited.into_values().collect())
}

fn citers(citations: &[Reference]) -> String {
    match citations.iter().map(|citation| &citation.place.path).collect::<BTreeSet<_>>().len() {
        1 => "this file cites it".to_owned(),
        files => format!("this and {} cite it", count(files - 1, "other file")),
    }
}

/// A proposal that has no date is as old as its file.
fn old_proposals(side: &Side, past: &Past, arrivals: &Arrivals, today: Date) -> Vec<AuditItem> {
    let item = |record: &Record| {
        let added = || past.commit_at(arrivals[record.at]?)?.date();
        let day = record.date().and_then(|date| date.parse::<Date>().ok()).or_else(added)?;
        let days = today.duration_since(day).as_hours() / 24;
        let detail = format!("it has been proposed since {day}, for {days} days");
        (days > OLD_DAYS).then(|| AuditItem::new(ItemKind::OldProposal, record, &record.status_place(), detail))
    };
    side.records.iter().filter(|record| record.state == Some(State::Proposed)).filter_map(item).collect()
}
