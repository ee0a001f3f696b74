use std::time::{Duration, Instant};

use foldhash::HashSet;
use similar::{Algorithm, DiffTag};

use super::context::Unguarded;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing};
use crate::config::Frozen;
use crate::document::wording::{self, Word, Zone};
use crate::document::{Verb, date};
use crate::log::{Log, Record};

pub static RULE: Rule = Rule {
    id: RuleId::FrozenEdit,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning; an error with `frozen: amend` or `strict`, where a record with no state warns",
    finds: "The wording of a settled record changed.",
    why: "A settled record says what was decided at the time; a new decision gets a new record. Its status, \
        relations, link targets, number, comments and formatting may always change. Unless `frozen` is `strict`, \
        so may text added under a heading such as Amendment, Update or Notes.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
Orders go in one database.
",
    bad: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
Orders go in three databases.
",
    good: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
Orders go in one database.
## Amendment
There are three now.
",
    check,
};

/// Past this the diff is coarser, but an edit is still an edit.
const DIFF_TIME: Duration = Duration::from_secs(2);

fn check(cx: &Context) -> Vec<Finding> {
    let Some((before, _)) = cx.before else { return Vec::new() };
    let renumbered = renumberings(cx);
    cx.each_record(|record, log| {
        let level = super::frozen_level(log)?;
        let old = cx.earlier(record)?;
        let is_readable = old.document.is_read_in_full() && record.document.is_read_in_full();
        let unguarded = Unguarded::of(old, log);
        if !(old.is_settled() || unguarded.is_some()) || !cx.is_changed(record) || !is_readable {
            return None;
        }
        let superseded_before = before.graph.from(old.at, Verb::Supersedes).len();
        let superseded_now = cx.after.graph.from(record.at, Verb::Supersedes).len();
        let change = Change {
            old,
            new: record,
            is_strict: log.policy.frozen == Some(Frozen::Strict),
            has_moved_on: old.state != record.state || superseded_before != superseded_now,
            renumbered: &renumbered,
        };
        if let Some(unguarded) = unguarded {
            return Some(change.edited_wording(log)?.warning().help(unguarded.help()));
        }
        let finding = change.edited_date().or_else(|| change.edited_wording(log))?;
        Some(finding.level(level))
    })
}

#[derive(PartialEq, Eq, Hash)]
struct Renumbering {
    from: u64,
    to: u64,
}

fn renumberings(cx: &Context) -> HashSet<Renumbering> {
    let mut found = HashSet::default();
    for record in cx.after.records.iter() {
        if let Some(new) = &record.id
            && let Some(old) = cx.earlier(record).and_then(|old| old.id.as_ref())
            && old.number != new.number
        {
            found.insert(Renumbering { from: old.number, to: new.number });
        }
    }
    found
}

/// A settled record, before and after.
struct Change<'a> {
    old: &'a Record,
    new: &'a Record,
    is_strict: bool,
    /// Whether the status changed or a supersession was recorded, which earns a changelog row.
    has_moved_on: bool,
    renumbered: &'a HashSet<Renumbering>,
}

/// Words that were taken out, and those put in their place.
struct Edit<'a> {
    removed: Vec<&'a Word>,
    added: Vec<&'a Word>,
    /// The word of the new text that stands where the edit starts.
    place: Option<&'a Word>,
}

impl Change<'_> {
    fn edited_date(&self) -> Option<Finding> {
        if !self.is_strict || self.has_moved_on {
            return None;
        }
        let was = date::read(&self.old.document.date_field()?.text).iso?;
        let field = self.new.document.date_field()?;
        if date::read(&field.text).iso? == was {
            return None;
        }
        let message = format!("the date of {} changed after it was {}", self.new.label, self.old.state?);
        let finding = Finding::on(self.new, field.span.clone(), message).label(format!("this was `{was}`"));
        Some(finding.help(format!("restore it; {}", super::how_to_waive(RULE.id))))
    }

    fn edited_wording(&self, log: &Log) -> Option<Finding> {
        let with_remarks = log.policy.frozen.is_some() && !self.has_moved_on;
        let was = wording::words(&self.old.document, with_remarks);
        let is = wording::words(&self.new.document, with_remarks);
        let edit = self.first_edit(&was, &is)?;
        let (span, label) = if edit.removed.is_empty() {
            (span_of(&edit.added), "this was added".to_owned())
        } else if edit.added.is_empty() {
            let span = edit.place.map_or(0..0, |word| word.span.clone());
            (span, format!("`{}` was removed here", quote(self.old, &edit.removed)))
        } else {
            (span_of(&edit.added), format!("this was `{}`", quote(self.old, &edit.removed)))
        };
        let message = match self.old.state {
            Some(state) => format!("the wording of {} changed after it was {state}", self.new.label),
            None => format!("the wording of {} changed, and it has no state to tell whether it may", self.new.label),
        };
        let amend = if self.is_strict { "" } else { ", or add an `## Amendment` section" };
        let help = format!("supersede it with a new record{amend}; {}", super::how_to_waive(RULE.id));
        Some(Finding::on(self.new, span, message).label(label).help(help))
    }

    fn first_edit<'a>(&self, was: &'a [Word], is: &'a [Word]) -> Option<Edit<'a>> {
        let edit = self.first_edit_among(was, is, |_| true)?;
        if was.iter().chain(is).all(|word| word.zone == Zone::Body) {
            return Some(edit);
        }
        // The diff may have aligned a new amendment with the body, so the edit must also show with the two apart.
        self.first_edit_among(was, is, |word| word.zone == Zone::Body)
            .or_else(|| self.first_edit_among(was, is, |word| word.zone != Zone::Body))
    }

    fn first_edit_among<'a>(&self, was: &'a [Word], is: &'a [Word], counts: fn(&Word) -> bool) -> Option<Edit<'a>> {
        let old: Vec<&Word> = was.iter().filter(|word| counts(word)).collect();
        let new: Vec<&Word> = is.iter().filter(|word| counts(word)).collect();
        let deadline = Some(Instant::now() + DIFF_TIME);
        for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &texts(&old), &texts(&new), deadline) {
            let (removed, added) = (&old[step.old_range()], &new[step.new_range()]);
            if step.tag() != DiffTag::Equal && !self.allows(removed, added) {
                let place = new.get(step.new_range().start).or(new.last()).copied().or(is.last());
                return Some(Edit { removed: removed.to_vec(), added: added.to_vec(), place });
            }
        }
        None
    }

    fn allows(&self, removed: &[&Word], added: &[&Word]) -> bool {
        let is_amendment = !self.is_strict && removed.is_empty() && added.iter().all(|word| word.zone != Zone::Body);
        is_amendment
            || self.is_changelog_row(removed, added)
            || self.follows_renumbering(removed, added)
            || self.is_link_repair(removed, added)
    }

    /// A new row may also raise a version number.
    fn is_changelog_row(&self, removed: &[&Word], added: &[&Word]) -> bool {
        self.has_moved_on
            && removed.iter().chain(added).all(|word| word.zone == Zone::Notes)
            && removed.iter().all(|word| word.text == "." || word.text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn follows_renumbering(&self, removed: &[&Word], added: &[&Word]) -> bool {
        removed.len() == added.len()
            && removed.iter().zip(added).all(|(was, is)| match (number(was), number(is)) {
                (Some(from), Some(to)) => self.renumbered.contains(&Renumbering { from, to }),
                _ => false,
            })
    }

    /// A label that spells out its target, or gives its number, changes when the link is repaired.
    fn is_link_repair(&self, removed: &[&Word], added: &[&Word]) -> bool {
        self.old.document.body.links.len() == self.new.document.body.links.len()
            && removed.iter().all(|word| word.link.is_some() && number(word).is_some() || spells_target(self.old, word))
            && added.iter().all(|word| spells_target(self.new, word))
    }
}

fn texts<'a>(words: &[&'a Word]) -> Vec<&'a str> {
    words.iter().map(|word| word.text.as_str()).collect()
}

fn number(word: &Word) -> Option<u64> {
    word.text.parse().ok()
}

fn spells_target(record: &Record, word: &Word) -> bool {
    let Some(start) = word.link else { return false };
    let Some(link) = record.document.body.links.iter().find(|link| link.span.start == start) else { return false };
    let mut numbers = link.destination.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    link.destination.contains(link.label.trim_matches(['.', '/']))
        || number(word).is_some_and(|own| numbers.any(|other: u64| other == own))
}

fn span_of(words: &[&Word]) -> Span {
    let start = words.first().map_or(0, |word| word.span.start);
    start..words.last().map_or(0, |word| word.span.end).max(start)
}

fn quote(record: &Record, words: &[&Word]) -> String {
    let plain = record.document.plain(&span_of(words));
    // Words inside HTML have no plain form.
    phrasing::excerpt(&if plain.is_empty() { texts(words).join(" ") } else { plain })
}
