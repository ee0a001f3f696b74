use super::{Context, Finding, Mode, Rule};
use std::time::{Duration, Instant};

use foldhash::HashSet;
use similar::{Algorithm, DiffTag};

use crate::base::{RuleId, Span, phrasing};
use crate::config::Frozen;
use crate::document::wording::{self, Word, Zone};
use crate::document::{Verb, date};
use crate::log::Record;
use crate::side::Side;

pub static RULE: Rule = Rule {
    id: RuleId::FrozenEdit,
    mode: Mode::Change,
    level: "warning; an error with `frozen: amend` or `strict`",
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

fn check(cx: &Context) -> Vec<Finding> {
    let Some((before, pairing)) = cx.before else { return Vec::new() };
    let pairs = before.records.iter().filter_map(|old| {
        Some((old.id.as_ref()?.number, cx.after.records[pairing.later[old.at]?].id.as_ref()?.number))
    });
    let renumbered: HashSet<(u64, u64)> = pairs.filter(|(old, new)| old != new).collect();
    cx.each_record(|record, log| {
        let level = super::frozen_level(log)?;
        let old = cx.earlier(record).filter(|old| {
            old.is_settled()
                && cx.is_changed(record)
                && old.document.is_read_in_full()
                && record.document.is_read_in_full()
        })?;
        let supersedes = |side: &Side, record: &Record| side.graph.from(record.at, Verb::Supersedes).len();
        let policy = Policy {
            is_strict: log.policy.frozen == Some(Frozen::Strict),
            has_moved_on: old.state != record.state || supersedes(before, old) != supersedes(cx.after, record),
            renumbered: &renumbered,
        };
        let day = |record: &Record| date::read(&record.document.date_field()?.text).iso;
        if let Some((was, _)) =
            day(old).zip(day(record)).filter(|(was, is)| was != is && policy.is_strict && !policy.has_moved_on)
        {
            let finding = Finding::on(
                record,
                record.document.date_field()?.span.clone(),
                format!("the date of {} changed after it was {}", record.label, old.state?),
            );
            return Some(
                finding
                    .level(level)
                    .label(format!("this was `{was}`"))
                    .help(format!("restore it; {}", super::how_to_waive(RULE.id))),
            );
        }
        let with_remarks = log.policy.frozen.is_some() && !policy.has_moved_on;
        let (was, is) = (wording::words(&old.document, with_remarks), wording::words(&record.document, with_remarks));
        let (removed, added) = policy.first_edit((old, &was), (record, &is))?;
        let quote = |record: &Record, words: &[Word]| {
            let plain = Some(record.document.plain(&span_of(words))).filter(|plain| !plain.is_empty());
            // Words inside HTML have no plain form.
            phrasing::excerpt(
                &plain.unwrap_or_else(|| words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")),
            )
        };
        let (span, label) = match (&was[removed], &is[added.clone()]) {
            ([], added) => (span_of(added), "this was added".to_owned()),
            (removed, []) => (
                is.get(added.start).or(is.last()).map_or(0..0, |word| word.span.clone()),
                format!("`{}` was removed here", quote(old, removed)),
            ),
            (removed, added) => (span_of(added), format!("this was `{}`", quote(old, removed))),
        };
        let amend = if policy.is_strict { "" } else { ", or add an `## Amendment` section" };
        let finding =
            Finding::on(record, span, format!("the wording of {} changed after it was {}", record.label, old.state?))
                .level(level)
                .label(label);
        Some(finding.help(format!("supersede it with a new record{amend}; {}", super::how_to_waive(RULE.id))))
    })
}

fn span_of(words: &[Word]) -> Span {
    let start = words.first().map_or(0, |word| word.span.start);
    start..words.last().map_or(0, |word| word.span.end).max(start)
}

struct Policy<'a> {
    is_strict: bool,
    /// Whether the status changed or a supersession was recorded, which earns a changelog row.
    has_moved_on: bool,
    renumbered: &'a HashSet<(u64, u64)>,
}

type Wording<'a> = (&'a Record, &'a [Word]);

impl Policy<'_> {
    /// The first words that were taken out and put in, by their positions.
    fn first_edit(&self, (old, was): Wording, (new, is): Wording) -> Option<(Span, Span)> {
        let first_among = |is_compared: &dyn Fn(&Word) -> bool| {
            let part =
                |words: &[Word]| -> Vec<usize> { (0..words.len()).filter(|&at| is_compared(&words[at])).collect() };
            let (was_at, is_at) = (part(was), part(is));
            let texts = |words: &'_ [Word], positions: &[usize]| -> Vec<String> {
                positions.iter().map(|&at| words[at].text.clone()).collect()
            };
            // Past the deadline the diff is coarser, but an edit is still an edit.
            let deadline = Some(Instant::now() + Duration::from_secs(2));
            let changes = similar::capture_diff_slices_deadline(
                Algorithm::Myers,
                &texts(was, &was_at),
                &texts(is, &is_at),
                deadline,
            );
            let range = |positions: &[usize], range: Span, length: usize| {
                let start =
                    positions.get(range.start).copied().unwrap_or(positions.last().map_or(length, |last| last + 1));
                start..if range.is_empty() { start } else { positions[range.end - 1] + 1 }
            };
            let mut edits = changes.iter().filter(|change| change.tag() != DiffTag::Equal).map(|change| {
                (range(&was_at, change.old_range(), was.len()), range(&is_at, change.new_range(), is.len()))
            });
            edits.find(|(removed, added)| !self.allows((old, &was[removed.clone()]), (new, &is[added.clone()])))
        };
        // The body is compared apart from the amendments, so that a new amendment cannot be aligned with it.
        let edit =
            first_among(&|word| word.zone == Zone::Body).or_else(|| first_among(&|word| word.zone != Zone::Body));
        // But an amendment that is put above a subsection only seems to take that out of the body.
        edit.filter(|_| first_among(&|_| true).is_some())
    }

    fn allows(&self, (old, removed): Wording, (new, added): Wording) -> bool {
        let all = || removed.iter().chain(added);
        let is_version = |word: &Word| word.text == "." || word.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_changelog_row =
            self.has_moved_on && all().all(|word| word.zone == Zone::Notes) && removed.iter().all(is_version);
        let is_amendment = !self.is_strict && removed.is_empty() && added.iter().all(|word| word.zone != Zone::Body);
        let follows_renumber = |(was, is): (&Word, &Word)| {
            was.text.parse().ok().zip(is.text.parse().ok()).is_some_and(|numbers| self.renumbered.contains(&numbers))
        };
        // A label that spells out its target, or gives its number, changes when the link is repaired.
        let spells_target = |record: &Record, word: &Word| {
            let link = record.document.body.links.iter().find(|link| Some(link.span.start) == word.link);
            link.is_some_and(|link| {
                let numbers = link
                    .destination
                    .split(|c: char| !c.is_ascii_digit())
                    .filter_map(|digits| digits.parse::<u64>().ok());
                let is_its_number = |number: u64| numbers.clone().any(|other| other == number);
                link.destination.contains(link.label.trim_matches(['.', '/']))
                    || word.text.parse().is_ok_and(is_its_number)
            })
        };
        is_changelog_row
            || is_amendment
            || removed.len() == added.len() && removed.iter().zip(added).all(follows_renumber)
            || removed
                .iter()
                .all(|word| spells_target(old, word) || word.link.is_some() && word.text.parse::<u64>().is_ok())
                && added.iter().all(|word| spells_target(new, word))
                && old.document.body.links.len() == new.document.body.links.len()
    }
}
