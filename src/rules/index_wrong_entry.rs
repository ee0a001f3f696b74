use super::{Context, Finding, Mode, Rule};
use std::cell::LazyCell;

use foldhash::{HashMap, HashMapExt};

use crate::base::{RuleId, phrasing};
use crate::document::id::Written;
use crate::document::{State, Verb};
use crate::edit::Fix;
use crate::index::{Index, Names, Row, Upkeep};
use crate::log::{Record, RecordId};

pub static RULE: Rule = Rule {
    id: RuleId::IndexWrongEntry,
    mode: Mode::Always,
    level: "error; a warning for a number that differs from the link",
    finds: "A row of a hand-kept index has the wrong state, repeats under one heading, or names no record.",
    why: "People trust the index and do not open the record. Rows are compared by meaning, so synonyms agree.",
    given: "\
==> adr/README.md <==
| ADR | Status |
|---|---|
| [1](0001-use-postgresql.md) | Accepted |
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    bad: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Deprecated
",
    good: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Deprecated
==> adr/README.md <==
| ADR | Status |
|---|---|
| [1](0001-use-postgresql.md) | Deprecated |
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.after.indexes().filter(|index| cx.is_hand_kept(index)).flat_map(|index| wrong_rows(cx, index)).collect()
}

fn wrong_rows(cx: &Context, index: &Index) -> Vec<Finding> {
    let (side, source) = (cx.after, &index.page.document.text);
    let upkeep = LazyCell::new(|| Upkeep::new(side, index));
    let mut seen: HashMap<(Option<usize>, usize, RecordId), &Row> = HashMap::with_capacity(index.rows.len());
    let mut findings = Vec::new();
    for row in index.rows.iter().filter(|row| !row.is_aside) {
        let found = |message: String| Finding::on_index(side, index, row.name_span.clone(), message);
        let record = match &row.names {
            Names::Record(at) => &side.records[*at],
            Names::Nothing(id) => {
                findings.push(
                    found(format!("this row names `{}`, but there is no such record", phrasing::excerpt(id)))
                        .detail(id)
                        .help("correct the id, or delete the row"),
                );
                continue;
            }
            Names::BrokenLink => continue,
        };
        // Rows that give only a number cannot tell its two holders apart.
        let is_certain = side.rivals(record).nth(1).is_none() || source[row.name_span.clone()].contains(']');
        match seen
            .insert((row.heading, row.header.start, record.at), row)
            .filter(|first| is_certain && is_repeat(index, first, row))
        {
            Some(first) => {
                let is_copy = source[first.span.clone()] == source[row.span.clone()];
                let finding = found(format!("{} is listed twice", record.label))
                    .involving([record.at])
                    .detail("repeat")
                    .related(index.page.place(first.name_span.clone()), "first listed here");
                findings.push(finding.help("delete one of the rows").fix(Fix::edit(
                    "delete the copy",
                    &index.page,
                    is_copy.then(|| upkeep.remove(row)),
                )));
            }
            None if is_certain => findings.extend(wrong_state(cx, index, row, record).map(|finding| {
                finding.fix(Fix::edit("correct the row", &index.page, upkeep.correct(row, record).unwrap_or_default()))
            })),
            None => {}
        }
    }
    findings.extend(wrong_numbers(cx, index));
    findings
}

/// Rows whose number cell is not the number of the record that they link to. Where many differ, it counts something else.
fn wrong_numbers(cx: &Context, index: &Index) -> Vec<Finding> {
    let finding = |row: &Row| {
        let cell = index.page.document.body.passages.get(row.passages.start)?;
        let record =
            &cx.after.records[row.record().filter(|_| row.is_in_table && cell.span.end <= row.name_span.start)?];
        let written = Written::read(&cell.text)
            .filter(|id| id.end == cell.text.len() && (id.is_padded() || id.has_record_prefix()))?;
        (written.number != record.id.as_ref()?.number).then(|| {
            let message =
                format!("this row is numbered {}, but it links to {}", phrasing::excerpt(&cell.text), record.label);
            let finding = Finding::on_index(cx.after, index, cell.span.clone(), message).warning();
            finding
                .involving([record.at])
                .detail("number")
                .help("correct whichever of the number and the link is wrong")
        })
    };
    let findings: Vec<Finding> = index.rows.iter().filter(|row| !row.is_aside).filter_map(finding).collect();
    if findings.len() * 3 <= index.rows.len() { findings } else { Vec::new() }
}

/// Two list items repeat only within one list: prose or a label between them starts another.
fn is_repeat(index: &Index, first: &Row, second: &Row) -> bool {
    let passages = &index.page.document.body.passages;
    let depth = |at: usize| passages.get(at).map(|passage| passage.list_depth());
    let own = depth(second.passages.start);
    second.is_in_table
        || depth(first.passages.start) == own && (first.passages.end..second.passages.start).all(|at| depth(at) >= own)
}

/// Whether a row that gives another state may be right all the same.
fn is_excused(cx: &Context, index: &Index, row: &Row, record: &Record) -> bool {
    let either = [State::Accepted, State::Superseded];
    let is_mixed = record.document.status().is_some_and(|status| status.is_mixed)
        || row.status.as_ref().is_some_and(|status| status.is_mixed);
    let is_either = record.state.is_some_and(|state| either.contains(&state))
        && either.into_iter().any(|state| row.agrees_with(state));
    // Under "Superseded", a row may open with the successor and go on to what it replaced.
    let source = &index.page.document.text[row.span.clone()];
    let mut replaced = cx.after.graph.from(record.at, Verb::Supersedes).iter().map(|edge| &cx.after.records[edge.to]);
    is_mixed && is_either
        || row.status.is_none()
            && row.is_in_group_for(State::Superseded)
            && replaced.any(|old| source.contains(&old.name.stem) || source.contains(&old.label))
}

fn wrong_state(cx: &Context, index: &Index, row: &Row, record: &Record) -> Option<Finding> {
    let state = record.state.filter(|state| !row.agrees_with(*state) && !is_excused(cx, index, row, record))?;
    let document = &index.page.document;
    let (span, given) = match (&row.status, &row.group) {
        (Some(status), _) => {
            (status.span.clone(), format!("as `{}`", phrasing::excerpt(&document.text[status.word_span.clone()])))
        }
        (None, group) => (
            row.name_span.clone(),
            format!("under `{}`", phrasing::excerpt(&document.headings[group.as_ref()?.heading].text)),
        ),
    };
    let finding = Finding::on_index(
        cx.after,
        index,
        span,
        format!("the index lists {} {given}, but it is {state}", record.label),
    );
    Some(
        finding
            .involving([record.at])
            .detail("state")
            .related(record.status_place(), format!("{state} here"))
            .help("bring the row up to date"),
    )
}
