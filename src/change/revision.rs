//! What a change did to a record's words, apart from its formatting, its metadata and the upkeep of its links.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use similar::{Algorithm, DiffOp, DiffTag};

use super::ChangeSet;
use crate::base::{Span, paths, phrasing, span};
use crate::config::Frozen;
use crate::document::Verb;
use crate::document::wording::{self, Word, Zone};
use crate::log::Record;
use crate::reference::{Reference, fixed_part, named_path};

/// Past this time the diff is coarser, but an edit is still an edit.
const DIFF_TIME: Duration = Duration::from_secs(2);

/// Edits on one line with no more words than this between them read as one.
const MAX_GAP: usize = 3;

/// What became of a record's words. Each list has its largest edit first.
#[derive(Default)]
pub struct Revision {
    /// Text that is only added under a heading such as Amendment is not among these.
    pub edits: Vec<WordEdit>,
    /// The edits with that added text, where there is no other edit or the log is strictly frozen.
    pub with_amendments: Vec<WordEdit>,
    /// Whether the status changed or a supersession was recorded, which earns a changelog row.
    pub has_moved_on: bool,
}

/// Words that were taken out, and those put in their place.
pub struct WordEdit {
    pub removed: Vec<Word>,
    pub added: Vec<Word>,
    /// The added words in the new text, or else the word that follows the removed ones.
    pub span: Span,
    /// How many words changed, punctuation aside.
    size: usize,
}

impl ChangeSet {
    /// `None` for a new record, and for one that cannot be read in full on both sides.
    pub fn revision(&self, record: &Record) -> Option<&Revision> {
        let old = self.earlier(record)?;
        let is_readable = old.document.is_read_in_full() && record.document.is_read_in_full();
        is_readable.then(|| self.revisions[record.at].get_or_init(|| self.compare_words(old, record)))
    }

    fn compare_words(&self, old: &Record, new: &Record) -> Revision {
        if **old.document.text == **new.document.text {
            return Revision::default();
        }
        let has_moved_on = old.state != new.state
            || self.before.graph.from(old.at, Verb::Supersedes).len()
                != self.after.graph.from(new.at, Verb::Supersedes).len();
        let mut versions = Versions { old, new, counts_amendments: false, has_moved_on, change: self };
        let (was, is) = versions.words();
        let mut revision = Revision { edits: versions.edits(&was, &is), with_amendments: Vec::new(), has_moved_on };
        if revision.edits.is_empty() || self.after.log_of(new).policy.frozen == Some(Frozen::Strict) {
            versions.counts_amendments = true;
            revision.with_amendments = versions.edits(&was, &is);
        }
        revision
    }
}

/// A record, before and after.
struct Versions<'a> {
    old: &'a Record,
    new: &'a Record,
    counts_amendments: bool,
    has_moved_on: bool,
    change: &'a ChangeSet,
}

/// An edit as positions in the old and the new words.
struct EditRange {
    old: Range<usize>,
    new: Range<usize>,
    size: usize,
}

impl Versions<'_> {
    /// The old words and the new. Mending a dead path changes no word.
    fn words(&self) -> (Vec<Word>, Vec<Word>) {
        let mut was = wording::words(&self.old.document, !self.has_moved_on);
        let mut is = wording::words(&self.new.document, !self.has_moved_on);
        let new_paths = self.mended_paths();
        if !new_paths.is_empty() {
            respell_paths(self.old, &mut was, &new_paths);
            respell_paths(self.new, &mut is, &new_paths);
        }
        (was, is)
    }

    /// Maps each dead path to the live one that replaces it, and that live path to itself.
    fn mended_paths(&self) -> HashMap<String, String> {
        let [was, is] = [self.old, self.new].map(|record| named_path::find(record, |_| true));
        let [old, new] = [&was, &is].map(|mentions| mentions.iter().map(Reference::written).collect::<Vec<_>>());
        let mut paths = HashMap::default();
        for step in diff(&old, &new).into_iter().filter(|step| step.tag() == DiffTag::Replace) {
            for (was, is) in was[step.old_range()].iter().zip(&is[step.new_range()]) {
                // Where this very change moves the file, its new path is known.
                let moved_to = was.paths().iter().find_map(|path| self.change.destination(fixed_part(path)));
                let is_right = moved_to.is_none_or(|to| is.paths().iter().any(|path| fixed_part(path) == to));
                if is_right && !self.change.after.leads_somewhere(was) && self.change.after.leads_somewhere(is) {
                    paths.extend([was, is].map(|mention| (mention.written().to_owned(), is.written().to_owned())));
                }
            }
        }
        paths
    }

    /// The edits that are not allowed, the largest first.
    fn edits(&self, was: &[Word], is: &[Word]) -> Vec<WordEdit> {
        let mut edits = self.edits_among(was, is, |_| true);
        if !edits.is_empty() && was.iter().chain(is).any(|word| word.zone != Zone::Body) {
            // The diff may have aligned a new amendment with the body, so an edit must also show with the two apart.
            edits = self.edits_among(was, is, |word| word.zone == Zone::Body);
            edits.extend(self.edits_among(was, is, |word| word.zone != Zone::Body));
        }
        edits.sort_by_key(|edit| Reverse(edit.size));
        edits
    }

    fn edits_among(&self, was: &[Word], is: &[Word], counts: fn(&Word) -> bool) -> Vec<WordEdit> {
        let old: Vec<&Word> = was.iter().filter(|word| counts(word)).collect();
        let new: Vec<&Word> = is.iter().filter(|word| counts(word)).collect();
        let mut hunks: Vec<EditRange> = Vec::new();
        for step in diff(&texts(&old), &texts(&new)) {
            let (removed, added) = (&old[step.old_range()], &new[step.new_range()]);
            if step.tag() == DiffTag::Equal || self.allows(removed, added) {
                continue;
            }
            let size = removed.iter().chain(added).filter(|word| word.text.starts_with(char::is_alphanumeric)).count();
            let hunk = EditRange { old: step.old_range(), new: step.new_range(), size };
            match hunks.last_mut() {
                Some(last) if self.adjoin(last, &hunk, &new) => {
                    last.old.end = last.old.end.max(hunk.old.end);
                    last.new.end = hunk.new.end;
                    last.size += size;
                }
                _ => hunks.push(hunk),
            }
        }
        let edit = |hunk: EditRange| {
            let next_word = new.get(hunk.new.start).or(new.last()).copied().or(is.last());
            let (removed, added) = (&old[hunk.old], &new[hunk.new]);
            WordEdit {
                span: if added.is_empty() { next_word.map_or(0..0, |word| word.span.clone()) } else { span_of(added) },
                removed: removed.iter().copied().cloned().collect(),
                added: added.iter().copied().cloned().collect(),
                size: hunk.size,
            }
        };
        hunks.into_iter().map(edit).collect()
    }

    fn adjoin(&self, first: &EditRange, second: &EditRange, new: &[&Word]) -> bool {
        let Some(gap) = new.get(first.new.end..second.new.start) else { return false };
        gap.len() <= MAX_GAP && !self.new.document.text[span_of(gap)].contains('\n')
    }

    fn allows(&self, removed: &[&Word], added: &[&Word]) -> bool {
        let is_amendment =
            !self.counts_amendments && removed.is_empty() && added.iter().all(|word| word.zone != Zone::Body);
        is_amendment
            || self.is_changelog_row(removed, added)
            || self.follows_renumbering(removed, added)
            || self.is_link_repair(removed, added)
    }

    /// Whether the edit adds a changelog row, which may also raise a version number.
    fn is_changelog_row(&self, removed: &[&Word], added: &[&Word]) -> bool {
        self.has_moved_on
            && removed.iter().chain(added).all(|word| word.zone == Zone::Notes)
            && removed.iter().all(|word| word.text == "." || word.text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn follows_renumbering(&self, removed: &[&Word], added: &[&Word]) -> bool {
        let is_renumbering = |numbers| self.change.renumbered.contains(&numbers);
        removed.len() == added.len()
            && removed.iter().zip(added).all(|(was, is)| number(was).zip(number(is)).is_some_and(is_renumbering))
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
    let mut mentions = named_path::candidates(record);
    mentions.retain(|mention| spellings.contains_key(mention.written()));
    let mut last = None;
    words.retain_mut(|word| {
        let at = mentions.partition_point(|mention| mention.place.span.end <= word.span.start);
        let Some(mention) = mentions.get(at).filter(|mention| mention.place.span.contains(&word.span.start)) else {
            return true;
        };
        word.text = spellings[mention.written()].as_str().into();
        word.span = mention.place.span.clone();
        last.replace(at) != Some(at)
    });
}

fn diff(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + DIFF_TIME))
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
    let text = &record.document.text;
    let shown = &text[span::widen(text, &(word.span.start..word.span.start), paths::is_in_path)];
    let is_path = shown.contains('/') || target.found() == Some(shown);
    if is_path && (link.destination.contains(shown) || target.found().is_some_and(|to| shows(shown, to))) {
        return true;
    }
    let mut numbers = link.destination.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    link.destination.contains(link.label.trim_matches(['.', '/']))
        || number(word).is_some_and(|own| numbers.any(|other: u64| other == own))
}

/// Whether `shown` is a stretch of `path`, in whole names.
fn shows(shown: &str, path: &str) -> bool {
    format!("/{path}/").contains(&format!("/{}/", shown.trim_start_matches("./").trim_matches('/')))
}

fn span_of(words: &[&Word]) -> Span {
    let start = words.first().map_or(0, |word| word.span.start);
    start..words.last().map_or(0, |word| word.span.end).max(start)
}

/// An excerpt of some of a record's words.
pub fn quote(record: &Record, words: &[Word]) -> String {
    let words = &Vec::from_iter(words);
    let plain = record.document.plain(&span_of(words));
    // Words inside HTML have no plain form.
    phrasing::excerpt(&if plain.is_empty() { texts(words).join(" ") } else { plain })
}
