use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, words};
use crate::change::revision::{Revision, WordEdit, quote};
use crate::config::Frozen;
use crate::document::date;
use crate::document::vocabulary::prose::{ARTICLES, is_one_of};
use crate::document::wording::Word;
use crate::log::{Log, Record};

pub static RULE: Rule = Rule {
    id: RuleId::FrozenEdit,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "off under `auto`; a warning under another profile; an error with `frozen: amend` or `strict`, where a record with \
        no state warns",
    finds: "The wording of a settled record changed.",
    why: "A settled record says what was decided at the time; a new decision gets a new record. Its status, \
        relations, link targets, number, comments and formatting may always change. Unless `frozen` is `strict`, \
        so may text added under a heading such as Amendment, Update or Notes.",
    given: "\
==> .adrgate.yml <==
rules: {frozen-edit: warning}
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
Orders go in one database.
",
    example: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
[bad] Orders go in three databases.
[good] Orders go in one database.
[good] ## Amendment
[good] There are three now.
",
    check,
};

/// How many edits a finding shows beside the largest.
const MAX_OTHERS: usize = 8;

/// In a shorter word, one letter tells `now` from `not`.
const MIN_TYPO_BYTES: usize = 6;

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let level = super::frozen_level(log)
            .filter(|_| log.policy.frozen.is_some() || super::is_asked_for(RULE.id, log) || !log.policy.learns)?;
        let old = cx.earlier(record)?;
        let unguarded = super::how_to_guard(old, log);
        if !(old.is_settled() || unguarded.is_some()) || !cx.is_changed(record) {
            return None;
        }
        let revision = cx.change?.revision(record)?;
        if let Some(help) = unguarded {
            return Some(edited_wording(old, record, revision, log)?.warning().help(help));
        }
        let guards_date = log.policy.frozen == Some(Frozen::Strict) && !revision.has_moved_on;
        let on_date = if guards_date { edited_date(old, record) } else { None };
        Some(on_date.or_else(|| edited_wording(old, record, revision, log))?.level(level))
    })
}

fn edited_date(old: &Record, new: &Record) -> Option<Finding> {
    let was = date::read(&old.document.date_field()?.text).iso?;
    let field = new.document.date_field()?;
    if date::read(&field.text).iso? == was {
        return None;
    }
    let message = format!("the date of {} changed after it was {}", new.label, old.state?);
    let finding = Finding::on(new, field.span.clone(), message).label(format!("this was `{was}`"));
    Some(finding.help(format!("restore it; {}", super::how_to_waive(RULE.id))))
}

fn edited_wording(old: &Record, new: &Record, revision: &Revision, log: &Log) -> Option<Finding> {
    let is_strict = log.policy.frozen == Some(Frozen::Strict);
    let mut edits = Vec::from_iter(if is_strict { &revision.with_amendments } else { &revision.edits });
    // Where nobody declared the log frozen, remarks on the status and corrections are worth no warning.
    if log.policy.frozen.is_none() {
        edits.retain(|edit| !(are_in_status(old, &edit.removed) && are_in_status(new, &edit.added)));
        if edits.iter().all(|edit| is_correction(edit) || explains_new_state(old, new, edit)) {
            return None;
        }
    }
    let (largest, others) = edits.split_first()?;
    let places = if others.is_empty() { String::new() } else { format!(" in {} places", edits.len()) };
    let label = &new.label;
    let message = match old.state {
        Some(state) => format!("the wording of {label} changed{places} after it was {state}"),
        None => format!("the wording of {label} changed{places}, and it has no state to tell whether it may"),
    };
    let amend = if is_strict { "" } else { ", or add an `## Amendment` section" };
    let help = format!("supersede it with a new record{amend}; {}", super::how_to_waive(RULE.id));
    let mut finding = Finding::on(new, largest.span.clone(), message).label(describe(old, largest)).help(help);
    let shown = others.iter().take(MAX_OTHERS);
    finding.related.extend(shown.map(|edit| (new.place(edit.span.clone()), describe(old, edit))));
    finding.related.sort_by_key(|(place, _)| place.span.start);
    if others.len() > MAX_OTHERS {
        finding = finding.note(format!("only the {} largest of {} edits are shown", MAX_OTHERS + 1, edits.len()));
    }
    Some(finding)
}

fn are_in_status(record: &Record, words: &[Word]) -> bool {
    words.iter().all(|word| record.document.statuses.iter().any(|status| status.extent.contains(&word.span.start)))
}

/// Whether the edit only adds text, in the change that gives the record another state. Such text is the reason.
fn explains_new_state(old: &Record, new: &Record, edit: &WordEdit) -> bool {
    let (text, start) = (&new.document.text, edit.span.start);
    let opening = &text[text.line_at(start).start..start];
    old.state != new.state && edit.removed.is_empty() && !opening.contains(char::is_alphabetic)
}

/// Whether the edit only mends spelling, articles, case or punctuation.
fn is_correction(edit: &WordEdit) -> bool {
    let letters = |side: &[Word]| -> String {
        let kept = side.iter().filter(|word| !is_one_of(&word.text, ARTICLES));
        kept.map(|word| words::fold(&word.text).to_string()).collect()
    };
    let (was, is) = (letters(&edit.removed), letters(&edit.added));
    let has_figures = was.contains(char::is_numeric) || is.contains(char::is_numeric);
    let is_symbol = |word: &Word| word.text.contains(['<', '>', '=', '!', '+', '*', '%', '≤', '≥']);
    let is_respelling = was == is || was.len().max(is.len()) >= MIN_TYPO_BYTES && words::is_near_miss(&was, &is);
    is_respelling && !has_figures && !edit.removed.iter().chain(&edit.added).any(is_symbol)
}

fn describe(old: &Record, edit: &WordEdit) -> String {
    if edit.removed.is_empty() {
        "this was added".to_owned()
    } else if edit.added.is_empty() {
        format!("`{}` was removed here", quote(old, &edit.removed))
    } else {
        format!("this was `{}`", quote(old, &edit.removed))
    }
}
