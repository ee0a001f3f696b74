//! `amend`: adds a dated amendment to a record, in the form that its log's amendments have.

use super::follow::follow;
use super::lifecycle::keeps_changelog;
use super::{Draft, Event, Outcome, RecordInfo, Signature, Stop, link};
use crate::base::{Error, Splice, words};
use crate::document::amendment::{self, Amendment, Shape};
use crate::document::wording::{self, Zone};
use crate::document::{Document, date};
use crate::edit::{changelog, proof};
use crate::load::Side;
use crate::log::Record;
use crate::markup::{Block, BlockKind, Markup};

pub fn amend(draft: &mut Draft, path: &str, text: &str, signature: &Signature) -> Outcome<()> {
    if text.trim().is_empty() {
        return Err(Error::new("the amendment has no text").help("say what changes after `--text`").into());
    }
    draft.concerned.push(path.to_owned());
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    link::require_amendable(side, record)?;
    let (document, own) = (&record.document, amendment::all(&record.document));
    let text = document.syntax().prose(&text.trim().replace("\r\n", "\n"));
    require_closed(&text, document.markup)?;
    let new = NewAmendment { document, text: &text, date: &signature.date, number: own.len() + 1 };
    if new.is_in(document) {
        draft.events.push(Event::AmendedAlready { record: RecordInfo::of(record) });
        return follow(draft, side);
    }
    draft.events.push(Event::Amended { record: RecordInfo::of(record) });
    let list = own.last().and_then(|last| last.list(document));
    let model = model(side, record).filter(|(_, model)| list.is_none() || model.shape == Shape::Item);
    let ways = [
        model.and_then(|(other, model)| new.like(other, &model)),
        list.and_then(|at| new.next_item(at, &format!("{}: {text}", signature.date))),
        Some(new.plain(side, record)),
    ];
    let stated = |it: &Document| it.relations.iter().map(|relation| relation.verb).collect::<Vec<_>>();
    let is_meant = |result: &Document| {
        new.is_in(result)
            && result.statuses.len() == document.statuses.len()
            && stated(result) == stated(document)
            && frozen_words(result) == frozen_words(document)
    };
    let ways = ways.into_iter().flatten().map(|splice| vec![splice]);
    let Some(splices) = proof::first_proved(document, &side.log_of(record).policy, ways, is_meant) else {
        let message = format!("this text would change how the rest of {} reads", record.label);
        return Err(Stop::refuse(message, "leave headings and statuses out of it, or add it by hand"));
    };
    draft.edit(record, splices)?;
    if keeps_changelog(side, record) {
        let side = draft.side()?;
        let amended = side.require_record(path)?;
        draft.edit(amended, changelog::add_row(&amended.document, "Amended", false, signature.stamp()?))?;
    }
    follow(draft, side)
}

/// Refuses a text that would swallow whatever is written below it.
fn require_closed(text: &str, markup: Markup) -> Outcome<()> {
    let syntax = markup.syntax();
    let heading = syntax.heading(2, "Next", "");
    let probe = Document::parse(&format!("{heading}\n\n{text}\n\n{heading}\n"), markup);
    let next = probe.text.len().saturating_sub(heading.len() + 1);
    let is_enclosed = syntax.enclosures(&probe.text, &probe.body).iter().any(|span| span.contains(&next));
    if is_enclosed || probe.headings.last().is_none_or(|last| last.span().start < next) {
        let message = "this text opens a code block, a comment or the like, and does not close it";
        return Err(Stop::refuse(message, "close it, and run the command again"));
    }
    Ok(())
}

/// The words to which nothing may be added once the record is settled.
fn frozen_words(document: &Document) -> Vec<String> {
    let words = wording::words(document, true).into_iter();
    words.filter(|word| word.zone == Zone::Body).map(|word| word.text.into()).collect()
}

/// The lines of `source` without what a list or a quote puts around them.
fn bare_lines(source: &str) -> String {
    let lines = source.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end());
    lines.filter(|line| !matches!(*line, "" | "+")).flat_map(|line| [line, "\n"]).collect()
}

/// The record's own last dated amendment, or else that of the newest record that has one.
fn model<'a>(side: &'a Side, record: &'a Record) -> Option<(&'a Document, Amendment)> {
    let others = side.records_of(side.log_of(record)).iter().rev().filter(|_| side.log_of(record).policy.learns);
    let documents = std::iter::once(record).chain(others).map(|other| &*other.document);
    let mut alike = documents.filter(|other| other.markup == record.document.markup);
    alike.find_map(|other| Some((other, amendment::all(other).into_iter().rfind(|it| it.date.is_some())?)))
}

struct NewAmendment<'a> {
    document: &'a Document,
    /// The amendment's text, in the document's markup.
    text: &'a str,
    date: &'a str,
    number: usize,
}

impl NewAmendment<'_> {
    /// Whether an amendment of the same day opens with this text. Source is compared, so that a link's target counts.
    fn is_in(&self, document: &Document) -> bool {
        let wanted = bare_lines(self.text);
        let same_day = amendment::all(document).into_iter().filter(|known| known.date.as_deref() == Some(self.date));
        same_day.filter_map(|known| document.text[known.opening.start..].split_once(self.date)).any(|(_, rest)| {
            bare_lines(rest).split_once(&wanted).is_some_and(|(marks, _)| !marks.contains(char::is_alphanumeric))
        })
    }

    /// A section at the end, for a log that has no amendment to go by.
    fn plain(&self, side: &Side, record: &Record) -> Splice {
        let known = side.style(record.log).field_style().languages.sections.amendment;
        let word = known.iter().find(|word| *word == "Amendment").unwrap_or(known.first());
        let level = self.document.top_sections().last().map_or(0, |(_, heading)| heading.level);
        let level = level.max(self.document.section_level());
        self.at(self.document.text.len(), self.section(level, &format!("{word} ({})", self.date)))
    }

    /// The amendment in the form of `model`, unless that one's label holds more than a word, a number and a date.
    fn like(&self, other: &Document, model: &Amendment) -> Option<Splice> {
        let syntax = self.document.syntax();
        let source = match model.shape {
            Shape::Section(at) => {
                let lead = self.lead(&other.headings[at].text)?;
                let closing = [('(', ")"), ('[', "]")].into_iter().find(|(open, _)| lead.contains(*open));
                self.section(other.headings[at].level, &(lead + closing.map_or("", |(_, close)| close)))
            }
            Shape::Paragraph | Shape::Item => {
                let written = &other.text[model.opening.clone()];
                let (_, rest) = written.split_once(date::find_iso(written)?)?;
                let marks = &rest[..rest.find(char::is_alphanumeric)?];
                let label =
                    format!("{}{} ", self.lead(written)?, marks[..marks.rfind(char::is_whitespace)?].trim_end());
                // An emphasis that goes on over a title would be left open.
                if syntax.plain(&label).contains(['*', '_', '`', '[']) {
                    return None;
                }
                let (block, source) = (other.body.block_at(model.opening.start)?, label + self.text);
                if model.shape == Shape::Item {
                    let own = model.under.and_then(|at| self.document.section(&other.headings[at].text));
                    if let Some(splice) = own.and_then(|at| self.next_item(at, &source)) {
                        return Some(splice);
                    }
                    self.item(&marker(other, block, |_| 1), &source)
                } else if block.quoted {
                    syntax.quote(&source)
                } else {
                    source
                }
            }
        };
        let Some(gathering) = model.under.map(|at| &other.headings[at]) else {
            return Some(self.at(self.document.text.len(), source));
        };
        let Some(own) = self.document.section(&gathering.text) else {
            let heading = syntax.heading(gathering.level, &syntax.escape(&gathering.text), &self.document.text);
            return Some(self.at(self.document.text.len(), format!("{heading}\n\n{source}")));
        };
        Some(self.at(self.document.section_span(own).end, source))
    }

    /// Continues the last list under the heading at `section`, with its marker, numbering and spacing.
    fn next_item(&self, section: usize, source: &str) -> Option<Splice> {
        let (document, text) = (self.document, &self.document.text);
        let blocks = document.section_blocks(section);
        let mut items = blocks.iter().rev().filter(|block| block.kind == BlockKind::Item && block.depth == 1);
        let (last, previous) = (items.next()?, items.next());
        let end = blocks.iter().rfind(|block| block.depth > 0)?.span().end;
        let above = &text[..text.line_at(last.span().start).start];
        let is_loose = previous.is_some() && above[above.trim_end().len()..].matches('\n').count() > 1;
        let tight = if end > last.span().end { document.syntax().gap_above_sublist() } else { "\n" };
        let gap = if is_loose { "\n\n" } else { tight };
        // Some lists give every item the number 1.
        let counts = previous.is_none_or(|previous| marker(document, previous, |n| n) != marker(document, last, |n| n));
        let item = self.item(&marker(document, last, |number| number + u64::from(counts)), source);
        Some(self.insert(end, &format!("{gap}{item}")))
    }

    fn item(&self, marker: &str, source: &str) -> String {
        let item = self.document.syntax().list_item(1, source);
        let (_, body) = item.split_once(' ').unwrap_or_default();
        marker.to_owned() + &body.replace("\n  ", &format!("\n{}", " ".repeat(marker.len())))
    }

    /// `label` up to its date, with this amendment's date and number.
    fn lead(&self, label: &str) -> Option<String> {
        let (lead, _) = label.split_once(date::find_iso(label)?)?;
        let (numbers, others): (Vec<&str>, Vec<&str>) =
            words::split(lead).partition(|word| word.parse::<u32>().is_ok());
        let lead = numbers.first().map_or(lead.to_owned(), |number| lead.replacen(number, &self.number.to_string(), 1));
        (others.len() <= 1 && numbers.len() <= 1).then(|| lead + self.date)
    }

    fn section(&self, level: u8, label: &str) -> String {
        format!("{}\n\n{}", self.document.syntax().heading(level, label, &self.document.text), self.text)
    }

    /// Puts a block after the last text before `end`.
    fn at(&self, end: usize, source: String) -> Splice {
        self.insert(end, &format!("\n\n{source}"))
    }

    fn insert(&self, end: usize, source: &str) -> Splice {
        let text = &self.document.text;
        let at = text.line_at(text[..end].trim_end().len()).end;
        Splice::insert(at, source.replace('\n', text.newline()))
    }
}

/// What stands before a list item's text, without a check box, and with `renumber` applied to its number.
fn marker(document: &Document, item: &Block, renumber: impl Fn(u64) -> u64) -> String {
    let start = item.span().start;
    let written = document.text[document.text.line_at(start).start..start].split('[').next().unwrap_or("");
    let digits = written.trim_matches(|c: char| !c.is_ascii_digit());
    match digits.parse::<u32>() {
        Ok(number) => written.replacen(digits, &renumber(number.into()).to_string(), 1),
        Err(_) => written.to_owned(),
    }
}
