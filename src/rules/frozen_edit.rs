use std::cmp::Reverse;
use std::ops::Range;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use similar::{Algorithm, DiffTag};

use super::context::Unguarded;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing, span, words};
use crate::change::ChangeSet;
use crate::config::Frozen;
use crate::document::vocabulary::prose::{ARTICLES, is_one_of};
use crate::document::wording::{self, Word, Zone};
use crate::document::{Verb, date};
use crate::edit::references;
use crate::log::{Log, Record};
use crate::reference::{Mention, mention};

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

/// Past this the diff is coarser, but an edit is still an edit.
const DIFF_TIME: Duration = Duration::from_secs(2);

/// Edits on one line with no more words than this between them read as one.
const MAX_GAP: usize = 3;
/// How many edits a finding shows beside the largest.
const MAX_OTHERS: usize = 8;

/// In a shorter word, one letter tells `now` from `not`.
const MIN_TYPO_BYTES: usize = 6;

fn check(cx: &Context) -> Vec<Finding> {
    let Some(reviser) = cx.change.map(Reviser::new) else { return Vec::new() };
    cx.each_record(|record, log| {
        let level = super::frozen_level(log)?;
        let old = cx.earlier(record)?;
        let is_readable = old.document.is_read_in_full() && record.document.is_read_in_full();
        let unguarded = Unguarded::of(old, log);
        if !(old.is_settled() || unguarded.is_some()) || !cx.is_changed(record) || !is_readable {
            return None;
        }
        let change = Versions { is_strict: log.policy.frozen == Some(Frozen::Strict), ..reviser.change(old, record) };
        if let Some(unguarded) = unguarded {
            return Some(change.edited_wording(log)?.warning().help(unguarded.help()));
        }
        let finding = change.edited_date().or_else(|| change.edited_wording(log))?;
        Some(finding.level(level))
    })
}

/// What became of a record's words.
pub enum Revision {
    Same,
    /// Text was only added, and only where a settled record may gain some.
    Amended,
    Reworded(Rewording),
}

/// How many edits a record had, and the largest of them in brief.
#[derive(Debug, Clone)]
pub struct Rewording {
    pub places: usize,
    pub line: usize,
    pub was: String,
    pub is: String,
}

/// Compares the versions of records in one change.
pub struct Reviser<'a> {
    change: &'a ChangeSet,
    renumbered: HashSet<Renumbering>,
}

impl<'a> Reviser<'a> {
    pub fn new(change: &'a ChangeSet) -> Reviser<'a> {
        Reviser { change, renumbered: renumberings(change) }
    }

    /// The same for any state and any setting of `frozen`.
    pub fn revision(&self, old: &Record, new: &Record) -> Revision {
        if **old.document.text == **new.document.text {
            return Revision::Same;
        }
        let change = self.change(old, new);
        let (was, is) = change.words(!change.has_moved_on);
        let edits = change.edits(&was, &is);
        if let Some(largest) = edits.first() {
            return Revision::Reworded(Rewording {
                places: edits.len(),
                line: new.place(largest.span()).start().line,
                was: quote(old, &largest.removed),
                is: quote(new, &largest.added),
            });
        }
        // Amendments are all that `strict` forbids beyond the rest.
        let strict = Versions { is_strict: true, ..change };
        if strict.edits(&was, &is).is_empty() { Revision::Same } else { Revision::Amended }
    }

    fn change<'b>(&'b self, old: &'b Record, new: &'b Record) -> Versions<'b> {
        let superseded_before = self.change.before.graph.from(old.at, Verb::Supersedes).len();
        let superseded_now = self.change.after.graph.from(new.at, Verb::Supersedes).len();
        Versions {
            old,
            new,
            is_strict: false,
            has_moved_on: old.state != new.state || superseded_before != superseded_now,
            renumbered: &self.renumbered,
            whole: self.change,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Renumbering {
    from: u64,
    to: u64,
}

fn renumberings(change: &ChangeSet) -> HashSet<Renumbering> {
    let mut found = HashSet::default();
    for record in &change.after.records {
        if let Some(new) = &record.id
            && let Some(old) = change.earlier(record).and_then(|old| old.id.as_ref())
            && old.number != new.number
        {
            found.insert(Renumbering { from: old.number, to: new.number });
        }
    }
    found
}

/// A record, before and after.
struct Versions<'a> {
    old: &'a Record,
    new: &'a Record,
    is_strict: bool,
    /// Whether the status changed or a supersession was recorded, which earns a changelog row.
    has_moved_on: bool,
    renumbered: &'a HashSet<Renumbering>,
    whole: &'a ChangeSet,
}

/// Words that were taken out, and those put in their place.
struct Edit<'a> {
    removed: Vec<&'a Word>,
    added: Vec<&'a Word>,
    /// The word of the new text that stands where the edit starts.
    place: Option<&'a Word>,
    /// How many words changed, punctuation aside.
    size: usize,
}

impl Edit<'_> {
    /// Where it is in the new text.
    fn span(&self) -> Span {
        if self.added.is_empty() { self.place.map_or(0..0, |word| word.span.clone()) } else { span_of(&self.added) }
    }

    /// Whether it only mends spelling, articles, case or punctuation.
    fn is_upkeep(&self) -> bool {
        let letters = |side: &[&Word]| -> String {
            side.iter()
                .filter(|word| !is_one_of(&word.text, ARTICLES))
                .map(|word| words::fold(&word.text).to_string())
                .collect()
        };
        let (was, is) = (letters(&self.removed), letters(&self.added));
        let has_figures = was.contains(char::is_numeric) || is.contains(char::is_numeric);
        let is_symbol = |word: &&Word| word.text.contains(['<', '>', '=', '!', '+', '*', '%', '≤', '≥']);
        let all = || self.removed.iter().chain(&self.added);
        let is_respelling = was == is || was.len().max(is.len()) >= MIN_TYPO_BYTES && words::is_near_miss(&was, &is);
        is_respelling && !has_figures && !all().any(is_symbol)
    }

    fn label(&self, old: &Record) -> String {
        if self.removed.is_empty() {
            "this was added".to_owned()
        } else if self.added.is_empty() {
            format!("`{}` was removed here", quote(old, &self.removed))
        } else {
            format!("this was `{}`", quote(old, &self.removed))
        }
    }
}

/// An edit as positions in the old and the new words.
struct Hunk {
    old: Range<usize>,
    new: Range<usize>,
    size: usize,
}

impl Versions<'_> {
    /// The old words and the new. To mend a path that is dead changes none.
    fn words(&self, with_remarks: bool) -> (Vec<Word>, Vec<Word>) {
        let mut was = wording::words(&self.old.document, with_remarks);
        let mut is = wording::words(&self.new.document, with_remarks);
        let new_paths = self.mended_paths();
        if !new_paths.is_empty() {
            respell_paths(self.old, &mut was, &new_paths);
            respell_paths(self.new, &mut is, &new_paths);
        }
        (was, is)
    }

    /// Each path that leads nowhere, with the one that stands in its place and does. That one is given for itself too.
    fn mended_paths(&self) -> HashMap<String, String> {
        let [was, is] = [self.old, self.new].map(|record| mention::confirm(mention::candidates(record)));
        let [old, new] = [&was, &is].map(|mentions| mentions.iter().map(Mention::written).collect::<Vec<_>>());
        let mut paths = HashMap::default();
        for step in
            similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + DIFF_TIME))
        {
            for (was, is) in
                was[step.old_range()].iter().zip(&is[step.new_range()]).filter(|_| step.tag() == DiffTag::Replace)
            {
                // Where this very change moves the file, its new path is known.
                let moved_to = was.readings().iter().find_map(|reading| self.whole.destination(reading.fixed_part()));
                let is_right = moved_to.is_none_or(|to| is.readings().iter().any(|reading| reading.fixed_part() == to));
                if is_right && !self.whole.leads_somewhere(was) && self.whole.leads_somewhere(is) {
                    paths.extend([was, is].map(|mention| (mention.written().to_owned(), is.written().to_owned())));
                }
            }
        }
        paths
    }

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
        let (was, is) = self.words(with_remarks);
        let edits = self.edits(&was, &is);
        // Where nobody declared the log frozen, upkeep is worth no warning.
        if log.policy.frozen.is_none() && edits.iter().all(|edit| edit.is_upkeep() || self.explains_new_state(edit)) {
            return None;
        }
        let (largest, others) = edits.split_first()?;
        let places = if others.is_empty() { String::new() } else { format!(" in {} places", edits.len()) };
        let label = &self.new.label;
        let message = match self.old.state {
            Some(state) => format!("the wording of {label} changed{places} after it was {state}"),
            None => format!("the wording of {label} changed{places}, and it has no state to tell whether it may"),
        };
        let amend = if self.is_strict { "" } else { ", or add an `## Amendment` section" };
        let help = format!("supersede it with a new record{amend}; {}", super::how_to_waive(RULE.id));
        let mut finding = Finding::on(self.new, largest.span(), message).label(largest.label(self.old)).help(help);
        for edit in others.iter().take(MAX_OTHERS) {
            finding = finding.related(self.new.place(edit.span()), edit.label(self.old));
        }
        finding.related.sort_by_key(|(place, _)| place.span.start);
        if others.len() > MAX_OTHERS {
            finding = finding.note(format!("only the {} largest of {} edits are shown", MAX_OTHERS + 1, edits.len()));
        }
        Some(finding)
    }

    /// Whether the edit only adds text, in the change that gives the record another state. That is its reason.
    fn explains_new_state(&self, edit: &Edit) -> bool {
        let (text, span) = (&self.new.document.text, edit.span());
        let opening = &text[text.line_at(span.start).start..span.start];
        self.old.state != self.new.state && edit.removed.is_empty() && !opening.contains(char::is_alphabetic)
    }

    /// The edits that are not allowed, the largest first.
    fn edits<'a>(&self, was: &'a [Word], is: &'a [Word]) -> Vec<Edit<'a>> {
        let mut edits = self.edits_among(was, is, |_| true);
        if !edits.is_empty() && was.iter().chain(is).any(|word| word.zone != Zone::Body) {
            // The diff may have aligned a new amendment with the body, so an edit must also show with the two apart.
            edits = self.edits_among(was, is, |word| word.zone == Zone::Body);
            edits.extend(self.edits_among(was, is, |word| word.zone != Zone::Body));
        }
        edits.sort_by_key(|edit| Reverse(edit.size));
        edits
    }

    fn edits_among<'a>(&self, was: &'a [Word], is: &'a [Word], counts: fn(&Word) -> bool) -> Vec<Edit<'a>> {
        let old: Vec<&Word> = was.iter().filter(|word| counts(word)).collect();
        let new: Vec<&Word> = is.iter().filter(|word| counts(word)).collect();
        let deadline = Some(Instant::now() + DIFF_TIME);
        let mut hunks: Vec<Hunk> = Vec::new();
        for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &texts(&old), &texts(&new), deadline) {
            let (removed, added) = (&old[step.old_range()], &new[step.new_range()]);
            if step.tag() == DiffTag::Equal || self.allows(removed, added) {
                continue;
            }
            let size = removed.iter().chain(added).filter(|word| word.text.starts_with(char::is_alphanumeric)).count();
            let hunk = Hunk { old: step.old_range(), new: step.new_range(), size };
            match hunks.last_mut() {
                Some(last) if self.adjoin(last, &hunk, &new) => {
                    last.old.end = last.old.end.max(hunk.old.end);
                    last.new.end = hunk.new.end;
                    last.size += size;
                }
                _ => hunks.push(hunk),
            }
        }
        let edit = |hunk: Hunk| Edit {
            place: new.get(hunk.new.start).or(new.last()).copied().or(is.last()),
            removed: old[hunk.old].to_vec(),
            added: new[hunk.new].to_vec(),
            size: hunk.size,
        };
        hunks.into_iter().map(edit).collect()
    }

    fn adjoin(&self, first: &Hunk, second: &Hunk, new: &[&Word]) -> bool {
        let Some(gap) = new.get(first.new.end..second.new.start) else { return false };
        gap.len() <= MAX_GAP && !self.new.document.text[span_of(gap)].contains('\n')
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

/// Joins the words of each path among `spellings` into one, which is its spelling there.
fn respell_paths(record: &Record, words: &mut Vec<Word>, spellings: &HashMap<String, String>) {
    let mut mentions = mention::candidates(record);
    mentions.retain(|mention| spellings.contains_key(mention.written()));
    let mut last = None;
    words.retain_mut(|word| {
        let at = mentions.partition_point(|mention| mention.span.end <= word.span.start);
        let Some(mention) = mentions.get(at).filter(|mention| mention.span.contains(&word.span.start)) else {
            return true;
        };
        word.text.clone_from(&spellings[mention.written()]);
        word.span = mention.span.clone();
        last.replace(at) != Some(at)
    });
}

fn texts<'a>(words: &[&'a Word]) -> Vec<&'a str> {
    words.iter().map(|word| word.text.as_str()).collect()
}

fn number(word: &Word) -> Option<u64> {
    word.text.parse().ok()
}

fn spells_target(record: &Record, word: &Word) -> bool {
    // A link without a label shows its destination.
    if record.links().any(|(link, _)| link.destination_span.contains(&word.span.start)) {
        return true;
    }
    let Some(start) = word.link else { return false };
    let Some((link, target)) = record.links().find(|(link, _)| link.span.start == start) else { return false };
    let shown = path_around(&record.document.text, word);
    let is_path = shown.contains('/') || target.found() == Some(shown);
    if is_path && (link.destination.contains(shown) || target.found().is_some_and(|to| shows(shown, to))) {
        return true;
    }
    let mut numbers = link.destination.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    link.destination.contains(link.label.trim_matches(['.', '/']))
        || number(word).is_some_and(|own| numbers.any(|other: u64| other == own))
}

/// The run of a path's characters that `word` lies in.
fn path_around<'a>(text: &'a str, word: &Word) -> &'a str {
    &text[span::widen(text, &(word.span.start..word.span.start), references::is_in_path)]
}

/// Whether `shown` is a stretch of `path`, in whole names.
fn shows(shown: &str, path: &str) -> bool {
    format!("/{path}/").contains(&format!("/{}/", shown.trim_start_matches("./").trim_matches('/')))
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
