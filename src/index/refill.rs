//! Rewrites a stretch of a model row for another record, and keeps its punctuation and emphasis.

use super::reshape::{Filling, RowBuilder};
use crate::base::{Span, paths};
use crate::document::date;
use crate::document::id::Written;
use crate::log::links;
use crate::markup::rows::{CODE_MARK, EMPHASIS_MARKS};
use crate::markup::{Link, Markup};

/// What parts an id, a title and a state.
const PUNCTUATION: [char; 8] = [' ', ':', '.', '-', '–', '—', '|', '·'];
const WIKI_LINK_START: &str = "[[";
const WIKI_LINK_END: &str = "]]";
const ISO_DATE_LENGTH: usize = 10;

/// What replaces the file name, id or date that a text opens with.
struct Token {
    replacement: String,
    old_length: usize,
}

impl RowBuilder<'_> {
    /// `span` with the new record's link, id, date and title in place of the old.
    pub(super) fn refill(&self, span: Span, words: Filling) -> String {
        let (source, renderer) = (&self.index.page.document.text, self.renderer());
        // The first part that has words takes the title.
        let mut title = (words == Filling::Title).then(|| renderer.title(self.record));
        let link = self.own_link_in(&span);
        let Some(link) = link.filter(|link| link.span.end <= span.end && link.label_span.start >= span.start) else {
            return self.refill_text(&source[span], &mut title);
        };
        let mut label = self.refill_text(&source[link.label_span.clone()], &mut title);
        if label.trim().is_empty() {
            label = renderer.syntax.escape(&self.record.label);
        }
        let after = self.refill_text(&source[link.span.end..span.end], &mut title);
        let before = self.refill_text(&source[span.start..link.span.start], &mut title);
        [before, renderer.syntax.link(&label, &self.destination(link)), after].concat()
    }

    /// The link in `span` that leads to the model's record.
    pub(super) fn own_link_in(&self, span: &Span) -> Option<&Link> {
        let page = &self.index.page;
        let first = page.document.body.links.iter().position(|link| span.contains(&link.span.start))?;
        for (link, destination) in page.links().skip(first).take_while(|(link, _)| span.contains(&link.span.start)) {
            let target = destination.found().and_then(|path| self.catalog.record_at(path));
            if link.span == self.model.row.name_span || target.is_some_and(|it| it.at == self.model.record.at) {
                return Some(link);
            }
        }
        None
    }

    fn destination(&self, model: &Link) -> String {
        let (page, old) = (&self.index.page, self.model.record);
        if links::is_url(&model.destination) {
            let page = model.destination.split('#').next().unwrap_or_default();
            return page.replace(&paths::encode(&old.name.stem), &paths::encode(&self.record.name.stem));
        }
        let names_folder = self.record.is_folder && Markup::of(links::path_part(&model.destination)).is_none();
        let target = if names_folder { self.record.location() } else { &self.record.path };
        links::repoint(&page.document.text, model, &page.path, target)
            .map_or_else(|| links::destination(&page.path, target), |splice| splice.text)
    }

    /// Keeps the separators and the leading id or date of `part`, and puts the title where its words were.
    fn refill_text(&self, part: &str, title: &mut Option<String>) -> String {
        if let Some((wiki_link, rest)) = part.split_once(WIKI_LINK_END).filter(|(it, _)| it.contains(WIKI_LINK_START)) {
            let wiki_link = self.refill_text(wiki_link, title);
            let is_kept = wiki_link.contains(WIKI_LINK_START);
            return if is_kept { wiki_link + WIKI_LINK_END + &self.refill_text(rest, title) } else { wiki_link };
        }
        let (lead, rest) = self.refill_tokens(part);
        let words = rest.trim_start_matches(is_separator);
        if !words.contains(char::is_alphanumeric) || words.trim() == "ADR" {
            return lead + rest;
        }
        let gap = &rest[..rest.len() - words.len()];
        let (words, tail) = self.split_tail(words);
        if let Some(title) = title.take_if(|_| words.contains(char::is_alphanumeric)) {
            return [&lead, gap, &title, &tail].concat();
        }
        if words.is_empty() {
            return [&lead, gap, &tail].concat();
        }
        // A description is its author's to write, so only the state or the closing emphasis remains.
        if self.state_word().is_some() {
            return lead + &tail;
        }
        lead + gap.split(' ').next().unwrap_or(gap).trim_end_matches(|c| !EMPHASIS_MARKS.contains(&c))
    }

    /// The file names, ids and dates that open `part`, rewritten, and the rest of it.
    fn refill_tokens<'p>(&self, part: &'p str) -> (String, &'p str) {
        let mut lead = String::new();
        let mut rest = part;
        loop {
            let text = rest.trim_start_matches(|c| is_separator(c) || matches!(c, CODE_MARK | '#' | '(' | '['));
            let Some(token) = self.leading_token(text) else { return (lead, rest) };
            let after = &text[token.old_length..];
            let closing = after.len() - after.trim_start_matches([CODE_MARK, ')', ']']).len();
            lead.extend([&rest[..rest.len() - text.len()], &token.replacement, &after[..closing]]);
            rest = &after[closing..];
        }
    }

    /// Parts the model's words from what follows them, which comes back with the new state in it.
    fn split_tail<'w>(&self, words: &'w str) -> (&'w str, String) {
        let Some((before, after)) = self.state_word().and_then(|word| words.rsplit_once(word)) else {
            let bare = words.trim_end_matches(|c| matches!(c, ' ' | ':') || EMPHASIS_MARKS.contains(&c));
            return (words, words[bare.len()..].to_owned());
        };
        let kept = before.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')' && c != CODE_MARK);
        let opening = &before[kept.len()..];
        let opened = opening.matches(|c| c == '(' || EMPHASIS_MARKS.contains(&c)).count();
        let closing: String = after.matches(|c| c == ')' || EMPHASIS_MARKS.contains(&c)).take(opened).collect();
        (kept, [opening, &self.state, &closing].concat())
    }

    /// The state among the words of a model item. A table has it in a cell of its own.
    fn state_word(&self) -> Option<&str> {
        if self.model.row.is_in_table {
            return None;
        }
        Some(&self.index.page.document.text[self.model.row.status.as_ref()?.word_span.clone()])
    }

    fn leading_token(&self, text: &str) -> Option<Token> {
        let (old, new) = (self.model.record, self.record);
        if let Some(at) = text.find(&old.name.stem).filter(|_| !old.name.slug().is_empty())
            && text[..at].split_inclusive('/').all(|folder| folder.ends_with('/') && !folder.contains(' '))
        {
            let end = at + old.name.stem.len();
            let rest = text[end..].trim_start_matches(|c: char| c.is_alphanumeric() || "./\\".contains(c));
            let name = &text[..text.len() - rest.len()];
            return Some(Token { replacement: name.replace(&old.name.stem, &new.name.stem), old_length: name.len() });
        }
        if let Some(date) = date::find_iso(&text[..text.floor_char_boundary(ISO_DATE_LENGTH)]) {
            let is_from_name = old.name.date().as_deref() == Some(date);
            let from_name = if is_from_name { new.name.date() } else { None };
            return Some(Token { replacement: from_name.or_else(|| new.date())?, old_length: date.len() });
        }
        let written = Written::read(text)?;
        let (id, source) = (old.id.as_ref()?, &self.index.page.document.text);
        // In a description, `phase 5` is no id, though the record is number 5.
        let is_id = written.prefix.is_empty()
            || written.prefix == id.prefix
            || written.has_record_prefix()
            || source[self.model.row.name_span.clone()].contains(&text[..written.end])
            || self.model.row.is_in_table && written.end == text.len();
        if !is_id || id.number != written.number {
            return None;
        }
        Some(Token { replacement: self.id_like(&written, text), old_length: written.end })
    }

    /// The new record's id, with the prefix and the padding that `text` gives the model's.
    fn id_like(&self, written: &Written, text: &str) -> String {
        let (old, new) = (self.model.record, self.record);
        let same_prefix = old.id.as_ref().map(|id| &id.prefix) == new.id.as_ref().map(|id| &id.prefix);
        let id = match new.name.number() {
            Some(id) if same_prefix || written.prefix.is_empty() => id,
            _ => return self.renderer().syntax.escape(&new.label),
        };
        let is_as_in_name = old.name.number().is_some_and(|id| id.digits.len() == written.digits.len());
        let width = if written.is_padded() || is_as_in_name { written.digits.len() } else { 1 };
        let (prefix, suffix) = (&text[..written.digits.start], &new.name.stem[id.digits.end..id.end]);
        format!("{prefix}{:0width$}{suffix}", id.number)
    }
}

fn is_separator(c: char) -> bool {
    PUNCTUATION.contains(&c) || EMPHASIS_MARKS.contains(&c)
}
