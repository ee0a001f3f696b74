use std::cell::LazyCell;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing};
use crate::document::State;
use crate::document::vocabulary::Basis;
use crate::edit::Fix;
use crate::index::{Index, Role, Row, RowEditor, RowFault, RowFaultKind, StateSource};
use crate::load::Side;
use crate::log::Record;
use crate::markup::{BlockKind, Markup};

pub static RULE: Rule = Rule {
    id: RuleId::IndexWrongEntry,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning for a former title, a number that differs from the link, or a state in a list whose other items mostly give none",
    finds: "A row of a hand-kept index has the wrong state, repeats under one heading, names no record, or keeps a \
        title that it had copied. In a declared index, a word that is no state is wrong too, and so is another successor.",
    why: "People trust the index and do not open the record. Rows are compared by meaning, so synonyms agree.",
    given: super::ONE_LISTED_RECORD,
    example: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Deprecated
[good] ==> adr/README.md <==
[good] | ADR | Status |
[good] |---|---|
[good] | [1](0001-use-postgresql.md) | Deprecated |
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in cx.after.indexes().filter(|index| cx.lists_all(index)) {
        findings.extend(former_titles(cx, index));
        findings.extend(fallen_rows(cx, index));
        let faults = index.row_faults(cx.after);
        if faults.is_empty() {
            continue;
        }
        let reporter = Reporter { side: cx.after, index, editor: RowEditor::new(cx.after, index) };
        let found = faults.iter().filter_map(|fault| reporter.finding(fault));
        findings.extend(found.map(|finding| finding.warning_if(cx.role_of(index) == Role::Lagging)));
    }
    findings
}

/// The rows that copied a title which their record no longer has.
fn former_titles(cx: &Context, index: &Index) -> Vec<Finding> {
    let copies_titles = LazyCell::new(|| index.copies_titles(cx.after));
    let mut findings = Vec::new();
    for row in index.listing_rows().filter(|row| row.basis == Basis::Stated) {
        let Some(record) = row.record().map(|at| &cx.after.records[at]) else { continue };
        let Some(title) = record.title() else { continue };
        let former = cx.earlier(record).and_then(Record::title).filter(|former| *former != title);
        let copy = match former {
            Some(former) => index.copy_of(row, former),
            // With no earlier title to go by, the file's name tells what it was.
            None => index.title_in_name(row, record),
        };
        let Some(copy) = copy else { continue };
        let titles = [Some(title), record.document.field("title").map(|field| field.text.as_str())];
        if titles.into_iter().flatten().any(|title| index.copy_of(row, title).is_some())
            || (former.is_none() && !*copies_titles)
        {
            continue;
        }
        let message =
            format!("this row has a former title of {}, which is now `{}`", record.label, phrasing::excerpt(title));
        let fix = Fix::edit("copy the title", &index.page, index.retitle(cx.after, row, copy, record));
        let finding = Finding::on_index(cx.after, index, copy.span(), message).warning().involving([record.at]);
        findings.push(finding.detail("title").help("bring the row up to date").fix(fix));
    }
    findings
}

/// Rows that a blank line parts from their table, so that readers see them as raw text.
fn fallen_rows(cx: &Context, index: &Index) -> Vec<Finding> {
    let document = &index.page.document;
    if document.markup != Markup::Markdown || !index.rows.iter().any(|row| row.is_in_table) {
        return Vec::new();
    }
    let paragraphs = document.body.blocks.iter().filter(|block| block.kind == BlockKind::Paragraph);
    let mut findings = Vec::new();
    for line in paragraphs.map(|block| document.text.line_at(block.span().start)) {
        let row = &document.text[line.clone()];
        if row.starts_with('|') && row.matches('|').count() > 2 {
            let detail = format!("fallen {}", row.split('|').nth(1).unwrap_or("").trim());
            let message = "this row is not part of a table, so readers see it as raw text";
            let finding = Finding::on_index(cx.after, index, line, message).warning().detail(detail);
            findings.push(finding.help("move it up to the table's last row, with no blank line between them"));
        }
    }
    findings
}

struct Reporter<'a> {
    side: &'a Side,
    index: &'a Index,
    editor: RowEditor<'a>,
}

impl Reporter<'_> {
    fn finding(&self, RowFault { row, fault }: &RowFault) -> Option<Finding> {
        let finding = match fault {
            // `broken-link` reports it.
            RowFaultKind::BrokenLink => return None,
            RowFaultKind::UnknownId(id) => {
                let message = format!("this row names `{}`, but there is no such record", phrasing::excerpt(id));
                let finding = Finding::on_index(self.side, self.index, row.name_span.clone(), message);
                finding.detail(*id).help("correct the id, or delete the row")
            }
            RowFaultKind::Repeat { record, first } => self.repeat(row, first, record),
            RowFaultKind::WrongState { record, state, claim } => self.wrong_state(row, record, *state, claim),
            RowFaultKind::UnknownState { record, cell } => {
                let word = phrasing::excerpt(&cell.text);
                let message = format!("the index lists {} as `{word}`, which is no state", record.label);
                self.about(record, "state", &cell.span, message)
                    .help("write the record's state, or give the word a meaning with `statuses` in .adrgate.yml")
                    .fix(self.correction(row, record))
            }
            RowFaultKind::WrongSuccessor { record, cell } => {
                let message = format!("the index names another successor than {} has", record.label);
                self.about(record, "successor", &cell.span, message)
                    .related(record.status_place(), "its status is here")
                    .help("correct whichever of the row and the record is wrong")
            }
            RowFaultKind::WrongNumber { record, cell } => {
                let number = phrasing::excerpt(&cell.text);
                let message = format!("this row is numbered {number}, but it links to {}", record.label);
                self.about(record, "number", &cell.span, message)
                    .help("correct whichever of the number and the link is wrong")
            }
        };
        Some(finding.warning_if(fault.basis() == Basis::Inferred))
    }

    fn repeat(&self, row: &Row, first: &Row, record: &Record) -> Finding {
        let page = &self.index.page;
        let is_copy = page.document.text[first.span.clone()] == page.document.text[row.span.clone()];
        self.about(record, "repeat", &row.name_span, format!("{} is listed twice", record.label))
            .related(page.place(first.name_span.clone()), "first listed here")
            .help("delete one of the rows")
            .fix(Fix::edit("delete the copy", page, is_copy.then(|| self.editor.remove(row))))
    }

    fn wrong_state(&self, row: &Row, record: &Record, state: State, claim: &StateSource) -> Finding {
        let document = &self.index.page.document;
        let (span, given) = match claim {
            StateSource::Status(status) => {
                (&status.span, format!("as `{}`", phrasing::excerpt(&document.text[status.word_span.clone()])))
            }
            StateSource::Heading(at) => {
                (&row.name_span, format!("under `{}`", phrasing::excerpt(&document.headings[*at].text)))
            }
        };
        let help = if row.is_ahead_of(state) {
            "correct whichever of the row and the record is out of date"
        } else {
            "bring the row up to date"
        };
        self.about(record, "state", span, format!("the index lists {} {given}, but it is {state}", record.label))
            .related(record.status_place(), format!("{state} here"))
            .help(help)
            .fix(self.correction(row, record))
    }

    fn correction(&self, row: &Row, record: &Record) -> Option<Fix> {
        if row.is_ahead_of(record.state?) {
            return None;
        }
        Fix::edit("correct the row", &self.index.page, self.editor.correct(row, record, None))
    }

    /// A finding on a row of `record`. `detail` tells it from the row's other faults.
    fn about(&self, record: &Record, detail: &str, span: &Span, message: String) -> Finding {
        Finding::on_index(self.side, self.index, span.clone(), message).involving([record.at]).detail(detail)
    }
}
