//! Finds where a row has copied a record's title, and gives it the new one.

use super::layout::Column;
use super::{Index, Row, after_id};
use crate::base::{Span, Splice, words};
use crate::log::{Catalog, Record};
use crate::markup::passage::Phrase;
use crate::markup::rows::CODE_MARK;

const MIN_COPIES: usize = 3;
const MIN_COPIES_PERCENT: usize = 80;

impl Index {
    /// The title cell or link label that is `title`, after an id at most.
    pub fn copy_of(&self, row: &Row, title: &str) -> Option<Phrase<'_>> {
        self.captions(row).into_iter().find_map(|caption| {
            let lead = caption.text().strip_suffix(title)?;
            (!title.is_empty() && is_only_an_id(lead)).then(|| caption.skip(lead.len()))
        })
    }

    /// Whether nearly all rows give their record's title to the letter.
    pub fn copies_titles(&self, catalog: &Catalog) -> bool {
        let title_of = |row: &Row| catalog.records[row.record()?].title();
        let copies = self.listing_rows().filter_map(|row| self.copy_of(row, title_of(row)?)).count();
        copies >= MIN_COPIES && copies * 100 >= self.listing_rows().count() * MIN_COPIES_PERCENT
    }

    /// The title that the record's file was named after, where the row gives it and the record has quite another.
    /// A row that shares most of its words with the title may be a short form of it.
    pub fn title_in_name(&self, row: &Row, record: &Record) -> Option<Phrase<'_>> {
        let (slug, title) = (record.name.slug(), record.title()?);
        if words::fold(slug) == words::fold(title) {
            return None;
        }
        let title = words::slug(title);
        let kept = words::split(slug).filter(|word| words::split(&title).any(|other| other == *word)).count();
        if kept * 2 >= words::split(slug).count() {
            return None;
        }
        let is_name = |caption: &Phrase| caption.text().contains(' ') && words::slug(caption.text()) == slug;
        self.captions(row).into_iter().find(is_name)
    }

    /// Puts the record's title in place of `copy`. `None` where the copy has markup of its own, which would be lost.
    pub fn retitle(&self, catalog: &Catalog, row: &Row, copy: Phrase, record: &Record) -> Option<Splice> {
        let document = &self.page.document;
        let (syntax, span) = (document.syntax(), with_code_marks(copy, &document.text));
        let source = document.text.get(span.clone())?;
        if source != copy.text() && document.plain(&span).replace('\\', "") != copy.text().replace('\\', "") {
            return None;
        }
        let link = copy.link().map(|(at, _)| &document.body.links[at]);
        // A link that is itself written between code marks cannot hold code.
        let title = match link {
            Some(link) if document.text[link.span.clone()].starts_with(CODE_MARK) => syntax.escape(record.title()?),
            _ => self.renderer(catalog).title(record),
        };
        // A label that also names the link's destination cannot change alone.
        if let Some(link) = link
            && !link.span.contains(&link.destination_span.start)
            && !document.text.get(link.label_span.end..link.span.end).unwrap_or("").contains(char::is_alphanumeric)
        {
            return None;
        }
        if row.is_in_table {
            return Some(syntax.replace_in_cell(&row.entry(document), span, &syntax.cell(&title)).announced());
        }
        Some(Splice::new(span, title).announced())
    }

    /// The stretches of a row that may be a title: the label of its own link, then its title cell or its item.
    fn captions(&self, row: &Row) -> Vec<Phrase<'_>> {
        let body = &self.page.document.body;
        let header = &body.passages[row.header.clone()];
        let mut captions = Vec::new();
        for (at, part) in body.passages[row.passages.clone()].iter().enumerate() {
            let whole = part.whole();
            let from_link = whole.skip(whole.length_while(|run| run.link.is_none()));
            if let Some((link, length)) = from_link.link()
                && body.links[link].span == row.name_span
            {
                captions.push(from_link.take(length).trim());
            }
            if header.get(at).is_none_or(|cell| Column::of(&cell.text) == Column::Title) {
                captions.push(whole);
            }
        }
        captions
    }
}

fn is_only_an_id(lead: &str) -> bool {
    !after_id(lead).contains(char::is_alphabetic) && !lead.ends_with(char::is_alphanumeric)
}

/// A phrase's span stops inside the marks of code that opens or ends it.
fn with_code_marks(phrase: Phrase, source: &str) -> Span {
    let mut span = phrase.span();
    if phrase.run().is_some_and(|run| run.code) {
        span.start = source[..span.start].trim_end_matches(CODE_MARK).len();
    }
    if phrase.runs().last().is_some_and(|(run, _)| run.code) {
        span.end = source.len() - source[span.end..].trim_start_matches(CODE_MARK).len();
    }
    span
}
