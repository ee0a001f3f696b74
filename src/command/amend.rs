//! `amend`: adds a dated amendment to a record, in the form that its log's amendments have.

use std::sync::Arc;

use super::follow::follow;
use super::lifecycle::keeps_changelog;
use super::{Draft, Event, Outcome, Signature, Stop, Subject, link};
use crate::base::{Error, Splice, words};
use crate::document::amendment::{self, Amendment, Shape};
use crate::document::{Document, Relation, date};
use crate::edit::{changelog, proof};
use crate::log::Record;
use crate::side::Side;

pub fn amend(draft: &mut Draft, path: &str, text: &str, signature: &Signature) -> Outcome<()> {
    if text.trim().is_empty() {
        return Err(Error::new("the amendment has no text").help("say what changes after `--text`").into());
    }
    let start = Arc::clone(&draft.start);
    draft.concerned.push(path.to_owned());
    draft.with_record(path, |draft, side, record| {
        link::require_amendable(side, record)?;
        draft.events.push(Event::Amended { record: Subject::of(record) });
        let (document, own) = (&record.document, amendment::all(&record.document));
        let text = document.syntax().prose(text.trim());
        let is_there = |known: &Amendment| {
            known.date.as_ref() == Some(&signature.date) && known.text.ends_with(&document.syntax().plain(&text))
        };
        if own.iter().any(is_there) {
            return Ok(());
        }
        let new = NewAmendment { document, text: &text, date: &signature.date, number: own.len() + 1 };
        let ways =
            [model(side, record).and_then(|(other, model)| new.like(other, &model)), Some(new.plain(side, record))];
        let is_meant = |result: &Document| {
            let last = amendment::all(result).into_iter().rfind(|it| it.date.as_ref() == Some(&signature.date));
            let stated =
                |it: &Document| it.relations.iter().map(|relation: &Relation| relation.verb).collect::<Vec<_>>();
            last.is_some() && result.statuses.len() == document.statuses.len() && stated(result) == stated(document)
        };
        let ways = ways.into_iter().flatten().map(|splice| vec![splice]);
        let Some(splices) = proof::first_proved(document, &side.log_of(record).policy, ways, is_meant) else {
            let message = format!("this text would change how the rest of {} reads", record.label);
            return Err(Stop::refuse(
                message,
                "leave headings, statuses and open code fences out of it, or add it by hand",
            ));
        };
        Ok(draft.edit(record, splices)?)
    })?;
    draft.with_record(path, |draft, side, record| {
        if keeps_changelog(side, record) && !Arc::ptr_eq(side, &start) {
            draft.edit(record, changelog::add_row(&record.document, "Amended", false, signature.stamp()?))?;
        }
        Ok(())
    })?;
    follow(draft, &start)
}

/// The record's own last dated amendment, or else that of the newest record that has one.
fn model<'a>(side: &'a Side, record: &'a Record) -> Option<(&'a Document, Amendment)> {
    let others = side.records_of(side.log_of(record)).iter().rev().filter(|_| side.log_of(record).policy.learns);
    let alike = std::iter::once(record).chain(others).filter(|other| other.document.markup == record.document.markup);
    alike.into_iter().find_map(|other| {
        Some((&*other.document, amendment::all(&other.document).into_iter().rfind(|it| it.date.is_some())?))
    })
}

struct NewAmendment<'a> {
    document: &'a Document,
    /// In the document's markup.
    text: &'a str,
    date: &'a str,
    number: usize,
}

impl NewAmendment<'_> {
    /// A section at the end, for a log that has no amendment to go by.
    fn plain(&self, side: &Side, record: &Record) -> Splice {
        let known = side.style(record.log).field_style().languages.sections.amendment;
        let word = known.iter().find(|word| *word == "Amendment").unwrap_or(known.first());
        let level = self.document.top_sections().last().map_or(2, |(_, heading)| heading.level.max(2));
        self.at(self.document.text.len(), self.section(level, &format!("{word} ({})", self.date)))
    }

    /// In the form of `model`, which is in `other`. `None` if its label holds more than a word, a number and a date.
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
                match other.body.block_at(model.opening.start) {
                    _ if model.shape == Shape::Item => syntax.list_item(1, &(label + self.text)),
                    Some(block) if block.quoted => syntax.quote(&(label + self.text)),
                    _ => label + self.text,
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
        let mut splice = self.at(self.document.section_span(own).end, source);
        // An item joins the list that is there.
        if model.shape == Shape::Item && self.document.section_blocks(own).last().is_some_and(|last| last.depth > 0) {
            splice.text = splice.text.replacen(self.document.text.newline(), "", 1);
        }
        Some(splice)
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
        let text = &self.document.text;
        let at = text.line_at(text[..end].trim_end().len()).end;
        Splice::insert(at, format!("\n\n{source}").replace("\r\n", "\n").replace('\n', text.newline()))
    }
}
