//! A paragraph, list item, cell or heading without its markup, which remembers where each word came from.

use std::cell::Cell;

use super::Read;
use crate::base::Span;

/// The passages of a larger document are freed rather than kept for the next one.
const MAX_SPARE_PASSAGES: usize = 1024;

thread_local!(static SPARE: Cell<Vec<Passage>> = const { Cell::new(Vec::new()) });

/// Hands over passages that are no longer needed. Most are dropped as soon as their record is read, so a reader
/// that writes over them allocates next to nothing.
pub(super) fn recycle(passages: Vec<Passage>) {
    if passages.len() <= MAX_SPARE_PASSAGES {
        SPARE.set(passages);
    }
}

/// The passages that this thread last recycled, to be written over.
pub(super) fn spare() -> Vec<Passage> {
    SPARE.take()
}

#[derive(Debug, Clone, Default)]
pub struct Passage {
    /// The words, with `\n` for line breaks. Comments and struck-out text are gone.
    pub text: String,
    pub runs: Vec<Run>,
    pub span: Span,
    pub role: Role,
    pub quoted: bool,
    /// The last heading at or above it.
    pub heading: Option<usize>,
    /// Whether it lacks words, because it was skimmed.
    pub(super) is_masked: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Paragraph,
    Heading,
    /// The opening text of a list item. `whole` is the item with everything nested in it.
    Item {
        depth: usize,
        checked: Option<bool>,
        whole: Span,
    },
    Cell {
        row: Span,
        column: usize,
        is_header: bool,
    },
}

/// A stretch of a passage with one style.
#[derive(Debug, Clone)]
pub struct Run {
    /// Its offset in the passage's text.
    pub at: usize,
    pub source: Span,
    /// The outermost emphasis, code span or link that holds it, marks included. Without one, the same as `source`.
    pub outer: Span,
    pub strong: bool,
    pub code: bool,
    /// The position of the link that holds it, among the document's links.
    pub link: Option<usize>,
}

impl Run {
    /// Whether it is bold or italic, and neither code nor a link.
    pub fn is_emphasised(&self) -> bool {
        (self.strong || self.outer != self.source) && !self.code && self.link.is_none()
    }
}

/// A stretch of a passage's text.
#[derive(Debug, Clone, Copy)]
pub struct Phrase<'a> {
    pub passage: &'a Passage,
    pub start: usize,
    pub end: usize,
}

impl Passage {
    /// Text with no markup, that stands at `source`.
    pub fn verbatim(text: &str, source: Span) -> Passage {
        let run = Run { at: 0, source: source.clone(), outer: source.clone(), strong: false, code: false, link: None };
        Passage { text: text.to_owned(), runs: vec![run], span: source, ..Passage::default() }
    }

    /// Reads the words that `reader` left out when it skimmed `text`.
    pub fn unmask(&mut self, reader: &dyn Read, text: &str) {
        if !std::mem::take(&mut self.is_masked) {
            return;
        }
        let Some(whole) = reader.parse(text, self.span.clone()).passages.pop() else { return };
        // Links are never masked, so the first one tells how many the body has before this passage.
        let first_link = |passage: &Passage| passage.runs.iter().find_map(|run| run.link).unwrap_or(0);
        let links_before = first_link(self).saturating_sub(first_link(&whole));
        (self.text, self.runs) = (whole.text, whole.runs);
        self.runs.iter_mut().filter_map(|run| run.link.as_mut()).for_each(|link| *link += links_before);
    }

    pub fn whole(&self) -> Phrase<'_> {
        Phrase { passage: self, start: 0, end: self.text.len() }.trim()
    }

    /// Whether it is a table's cell or a list's item.
    pub fn is_in_row(&self) -> bool {
        matches!(self.role, Role::Cell { .. } | Role::Item { .. })
    }

    /// How many lists hold it as an item.
    pub fn list_depth(&self) -> usize {
        if let Role::Item { depth, .. } = self.role { depth } else { 0 }
    }

    fn run_index(&self, at: usize) -> usize {
        self.runs.partition_point(|run| run.at <= at).saturating_sub(1)
    }

    fn run_end(&self, index: usize) -> usize {
        self.runs.get(index + 1).map_or(self.text.len(), |next| next.at)
    }

    /// Maps an offset through its run. Where the source is spelled otherwise (`&amp;`), the run's edge stands in.
    fn source_offset(&self, index: usize, at: usize, edge: fn(&Span) -> usize) -> usize {
        match self.runs.get(index) {
            Some(run) if run.source.len() == self.run_end(index) - run.at => run.source.start + (at - run.at),
            Some(run) => edge(&run.source),
            None => self.span.start,
        }
    }
}

impl<'a> Phrase<'a> {
    pub fn text(&self) -> &'a str {
        &self.passage.text[self.start..self.end]
    }

    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    /// The phrase's place in the file.
    pub fn span(&self) -> Span {
        let passage = self.passage;
        let start = passage.source_offset(passage.run_index(self.start), self.start, |span| span.start);
        if self.is_empty() {
            return start..start;
        }
        let end = passage.source_offset(passage.run_index(self.end - 1), self.end, |span| span.end);
        start..end.max(start)
    }

    pub fn take(self, length: usize) -> Phrase<'a> {
        Phrase { end: self.start + length, ..self }
    }

    pub fn skip(self, length: usize) -> Phrase<'a> {
        Phrase { start: self.start + length, ..self }
    }

    pub fn skip_while(self, skipped: impl Fn(char) -> bool) -> Phrase<'a> {
        self.skip(self.text().len() - self.text().trim_start_matches(skipped).len())
    }

    pub fn trim(self) -> Phrase<'a> {
        let phrase = self.skip_while(char::is_whitespace);
        phrase.take(phrase.text().trim_end().len())
    }

    pub fn split(self, separators: &'a [char]) -> impl Iterator<Item = Phrase<'a>> {
        let pieces = self.cut_into(self.text().split_inclusive(separators));
        pieces.map(move |piece| piece.take(piece.text().trim_end_matches(separators).len()).trim())
    }

    pub fn lines(self) -> impl Iterator<Item = Phrase<'a>> {
        self.cut_into(self.text().split_inclusive('\n')).map(Phrase::trim)
    }

    /// A phrase for each of `pieces`, which together are its text.
    fn cut_into(self, pieces: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Phrase<'a>> {
        pieces.scan(self, |rest, piece| {
            let phrase = rest.take(piece.len());
            *rest = rest.skip(piece.len());
            Some(phrase)
        })
    }

    pub fn first_line(self) -> Phrase<'a> {
        self.lines().next().unwrap_or(self)
    }

    /// Whether it opens in bold.
    pub fn is_bold(self) -> bool {
        self.run().is_some_and(|run| run.strong)
    }

    /// The run that it starts in.
    pub fn run(&self) -> Option<&'a Run> {
        if self.is_empty() {
            return None;
        }
        self.passage.runs.get(self.passage.run_index(self.start))
    }

    /// Its runs, each with its own stretch of this phrase.
    pub fn runs(self) -> impl Iterator<Item = (&'a Run, Phrase<'a>)> {
        let passage = self.passage;
        let touched = passage
            .runs
            .iter()
            .enumerate()
            .skip(passage.run_index(self.start))
            .take_while(move |(_, run)| run.at < self.end);
        touched.map(move |(index, run)| {
            (run, Phrase { passage, start: run.at.max(self.start), end: passage.run_end(index).min(self.end) })
        })
    }

    /// The length of its opening stretch whose runs satisfy `holds`.
    pub fn length_while(self, holds: impl Fn(&Run) -> bool) -> usize {
        self.runs().take_while(|(run, _)| holds(run)).last().map_or(0, |(_, last)| last.end - self.start)
    }

    /// The link that it starts in, and the length of the rest of that link's label.
    pub fn link(self) -> Option<(usize, usize)> {
        let link = self.run()?.link?;
        Some((link, self.length_while(|run| run.link == Some(link))))
    }
}
