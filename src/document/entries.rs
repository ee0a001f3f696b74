//! Finds the entries of a log that is kept in one file: the headings that open with an id, each with what is under it.

use std::collections::{BTreeMap, BTreeSet};

use super::id::{Written, is_year, parts_id_from_title};
use super::name::{Name, is_stand_in};
use super::{Document, amendment};
use crate::base::{Span, text, words};
use crate::markup::BlockKind;

/// With fewer headings than this, a prefix may be that of `SHA-256` or of some ticket.
pub const MIN_ENTRIES: usize = 3;
const MAX_FOOTER_LINES: usize = 3;

/// A heading that opens with an id.
struct IdHeading<'a> {
    /// Its position among the headings.
    at: usize,
    level: u8,
    id: Written,
    /// Whether the id is like `ADR-001` or `D-12`, and not a short one like `12.`, `D12` or `Decision 12`.
    is_prefixed: bool,
    title: &'a str,
}

/// The id that the words of a heading open with, unless that is a date or a count.
pub fn opening_id(heading: &str) -> Option<Written> {
    let id = Written::read(heading)?;
    let rest = &heading[id.end..];
    let is_set_off = if id.prefix.is_empty() {
        !is_year(&heading[id.digits.clone()])
            && !id.suffix.starts_with('.')
            && (id.is_padded() || rest.trim_start_matches(' ').starts_with(['.', ':', ')', '—', '–', '：']))
    } else {
        rest.is_empty() || rest.starts_with(parts_id_from_title)
    };
    (is_set_off && Name::read(heading).date().is_none()).then_some(id)
}

/// The prefix of each line that looks like an entry's heading. It needs no parse, and misses no entry's.
pub fn possible_prefixes(text: &str) -> impl Iterator<Item = String> {
    let openings = text.lines().map(|line| line.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let has_early_digit =
        |line: &&str| line.bytes().take_while(|byte| *byte != b':').take(24).any(|byte| byte.is_ascii_digit());
    openings.filter(has_early_digit).filter_map(Written::read).map(|id| id.prefix).filter(|prefix| !prefix.is_empty())
}

impl IdHeading<'_> {
    fn read(document: &Document, at: usize) -> Option<IdHeading<'_>> {
        let heading = &document.headings[at];
        let text = heading.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let id = opening_id(text)?;
        let lead = &text[..id.digits.start];
        let is_prefixed = id.has_record_prefix() || lead.ends_with('-') && !lead.contains(char::is_lowercase);
        let title = text[id.end..].trim_start_matches(parts_id_from_title);
        let is_sample = id.number == 0 && !title.is_empty() && is_stand_in(title);
        (!is_sample).then_some(IdHeading { at, level: heading.level, id, is_prefixed, title })
    }

    /// Whether it reads as "D-7 (amendment)" or "D-7 revisited" do.
    fn is_follow_up(&self) -> bool {
        amendment::is_label(self.title)
            || self.title.starts_with(char::is_lowercase) && words::split(self.title).count() <= 2
    }
}

impl Document {
    /// Whether enough headings open with a prefixed id for it to be taken for a log without being named as one.
    pub fn has_prefixed_entries(&self) -> bool {
        self.entry_headings().iter().filter(|heading| heading.is_prefixed).count() >= MIN_ENTRIES
    }

    /// The lines of each entry. It ends at the next heading of its level, or at the next entry.
    pub fn entries(&self) -> Vec<Span> {
        let entries = self.entry_headings();
        let span = |(place, entry): (usize, &IdHeading)| {
            let next = entries.get(place + 1).map_or(self.headings.len(), |next| next.at);
            let end = (entry.at + 1..next).find(|&at| self.headings[at].level <= entry.level).unwrap_or(next);
            let end = if end < self.headings.len() { self.heading_start(end) } else { self.text.len() };
            let start = self.text.line_at(self.heading_start(entry.at)).start;
            let title_end = self.headings[entry.at].span().end;
            start..self.end_of_content(title_end..end.max(title_end), place + 1 == entries.len())
        };
        entries.iter().enumerate().map(span).collect()
    }

    /// The first line that would open an entry, but for a fence above it that is never closed.
    pub fn entry_in_open_fence(&self) -> Option<Span> {
        let block = self.body.blocks.last().filter(|block| self.is_entry() && block.kind == BlockKind::Code)?.span();
        let is_fence = |line: &str| line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
        let lines = || text::lines_from(&self.text[..block.end], block.start);
        let is_open = lines().filter(|(_, line)| is_fence(line)).count() % 2 == 1;
        let opens_entry = |line: &str| {
            self.syntax().heading_level(line).is_some_and(|level| opening_id(line[level..].trim_start()).is_some())
        };
        lines().find(|(_, line)| is_open && opens_entry(line)).map(|(at, line)| at..at + line.len())
    }

    /// The end of the last line in `under` that belongs to its entry. A rule between entries belongs to neither, and
    /// a short note below a rule at the end of the `last` one is the file's footer.
    fn end_of_content(&self, under: Span, is_last: bool) -> usize {
        let lines = self.text[under.clone()].split_inclusive('\n').rev().scan(under.end, |end, line| {
            *end -= line.len();
            Some((*end, line.trim()))
        });
        let is_rule = |(at, line): &(usize, &str)| {
            let is_heading = || self.headings.binary_search_by_key(&(at + line.len()), |it| it.span().end).is_ok();
            line.chars().all(|c| "-*_' ".contains(c)) && self.body.block_at(*at).is_none() && !is_heading()
        };
        let filled = lines.filter(|(_, line)| !line.is_empty());
        let end =
            filled.take(if is_last { 1 + MAX_FOOTER_LINES } else { 1 }).find(is_rule).map_or(under.end, |(at, _)| at);
        let kept = self.text[..end].trim_end().len().max(under.start);
        self.text.whole_lines(&(kept.saturating_sub(1)..kept)).end.min(under.end).max(kept)
    }

    fn entry_headings(&self) -> Vec<IdHeading<'_>> {
        let mut all: Vec<IdHeading> = (0..self.headings.len()).filter_map(|at| IdHeading::read(self, at)).collect();
        let series = series(&all);
        all.retain(|heading| {
            heading.id.has_record_prefix() || series.contains(&(heading.is_prefixed, heading.id.prefix.clone()))
        });
        let (mut entries, mut seen): (Vec<IdHeading>, _) = (Vec::new(), BTreeSet::new());
        for heading in all {
            let is_new = !seen.contains(&heading.id.id(""));
            let is_inside = entries.last().is_some_and(|last| {
                self.headings[last.at + 1..=heading.at].iter().all(|between| between.level > last.level)
            });
            // Inside an entry, a numbered heading is a step or an option, and a known id is a reference.
            let is_subsection = is_inside && !(is_new && heading.is_prefixed && heading.id.suffix.is_empty());
            if !is_subsection && (is_new || !heading.is_follow_up()) {
                seen.insert(heading.id.id(""));
                entries.push(heading);
            }
        }
        entries
    }
}

/// The kinds of id that the entries have, each as whether it is prefixed and its prefix. Those are the prefixed kinds
/// that are common, or else the one kind that stands highest in the outline.
fn series(headings: &[IdHeading]) -> BTreeSet<(bool, String)> {
    let mut kinds: BTreeMap<(bool, String), (usize, u8)> = BTreeMap::new();
    for heading in headings {
        let (count, level) = kinds.entry((heading.is_prefixed, heading.id.prefix.clone())).or_insert((0, u8::MAX));
        (*count, *level) = (*count + 1, heading.level.min(*level));
    }
    let is_common =
        |((is_prefixed, _), (count, _)): &(&(bool, String), &(usize, u8))| *is_prefixed && *count >= MIN_ENTRIES;
    let common: BTreeSet<(bool, String)> = kinds.iter().filter(is_common).map(|(kind, _)| kind.clone()).collect();
    if !common.is_empty() {
        return common;
    }
    let highest =
        kinds.into_iter().max_by_key(|((is_prefixed, _), (count, level))| (u8::MAX - level, *count, *is_prefixed));
    highest.map(|(kind, _)| kind).into_iter().collect()
}
