//! Changes a record's state in each place that gives it, in the record's own manner.

use crate::base::{Span, Splice, paths, words};
use crate::config::Metadata;
use crate::document::{Document, Reading, State, Status, Verb, date, vocabulary};
use crate::log::{Catalog, Record};
use crate::markup::Carrier;
use crate::markup::markdown::escape;

/// Joins a new status to an old one whose remark still holds.
const FORMERLY: &str = "; was ";

pub struct Restatement<'a> {
    pub catalog: &'a Catalog,
    pub record: &'a Record,
    pub state: State,
    pub successor: Option<&'a Record>,
    /// For a status line that carries the day of its change.
    pub date: Option<&'a str>,
}

/// The state that a superseded record had before, where its status still tells.
pub fn former_state(document: &Document) -> Option<State> {
    document.statuses.iter().find_map(|status| Some(State::opening(status.text.split_once(FORMERLY)?.1)?.0))
}

impl Restatement<'_> {
    /// `None` where a status is written in a way that cannot be edited in place.
    pub fn splices(&self) -> Option<Vec<Splice>> {
        let document = &self.record.document;
        let is_named = |successor: &Record| {
            self.catalog
                .relations(self.record)
                .any(|(relation, target)| relation.verb == Verb::SupersededBy && target.record() == Some(successor.at))
        };
        let successor = self.successor.filter(|successor| !is_named(successor));
        let mut splices: Vec<Splice> = Vec::new();
        let vacant = document
            .fields
            .iter()
            .find(|field| Verb::of_key(&field.key) == Some(Verb::SupersededBy) && vocabulary::is_nothing(&field.text));
        let pointer = successor.filter(|_| vacant.is_none());
        if let (Some(field), Some(successor)) = (vacant, successor) {
            splices.push(fill(document, &field.span, &self.reference(successor, field.carrier)));
        }
        if document.statuses.is_empty() {
            splices.push(self.first_status(pointer)?);
        }
        for (at, status) in document.statuses.iter().enumerate() {
            // Frontmatter stays a bare word where a section below can hold the link.
            splices.extend(self.replace(status, pointer.filter(|_| at + 1 == document.statuses.len()))?);
        }
        if self.record.state == Some(State::Superseded) && self.state != State::Superseded {
            let pointers = document.fields.iter().filter(|field| {
                Verb::of_key(&field.key) == Some(Verb::SupersededBy) && !vocabulary::is_nothing(&field.text)
            });
            splices.extend(pointers.map(|field| {
                Splice::new(
                    whole(document, &field.span),
                    if field.carrier == Carrier::Frontmatter { "[]" } else { "N/A" },
                )
            }));
        }
        Some(splices)
    }

    fn replace(&self, status: &Status, pointer: Option<&Record>) -> Option<Vec<Splice>> {
        let document = &self.record.document;
        let text = &document.text;
        let new = self.wording(&status.word, status.carrier, pointer);
        let line = whole(document, &status.span);
        let is_menu = status.text.split('|').filter(|option| State::named(option.trim()).is_some()).count() >= 2;
        if status.reading == Reading::Template || is_menu {
            return Some(vec![Splice::new(line, new)]);
        }
        if status.reading == Reading::State(State::Superseded) && self.state != State::Superseded {
            return Some(vec![self.restore(status, line, new)]);
        }
        if words::fold(&text[status.word_span.clone()]) != words::fold(&status.word) {
            return None;
        }
        let day = date::find_iso(&text[line.clone()])
            .and_then(|day| text[line.clone()].rfind(day).map(|at| line.start + at..line.start + at + day.len()));
        if let (true, Some(_), Some(today)) = (status.is_bulleted, &day, self.date) {
            // A dated history gains an entry.
            let entry = if status.text.starts_with(char::is_numeric) {
                format!("{today}: {new}")
            } else {
                format!("{new} ({today})")
            };
            let own_line = text.line_at(line.start);
            return Some(vec![Splice::insert(
                own_line.end,
                format!("{}{}{entry}", text.newline(), &text[own_line.start..line.start]),
            )]);
        }
        if self.is_worth_keeping(status, &line, pointer.is_some()) {
            // The marker of a YAML block must not become part of the value.
            return Some(vec![
                match status.carrier == Carrier::Frontmatter && text[line.clone()].starts_with(['>', '|']) {
                    true => Splice::new(line, format!("{new}{FORMERLY}{}", status.text)),
                    false => Splice::insert(line.start, format!("{new}{FORMERLY}")),
                },
            ]);
        }
        let mut splices = vec![Splice::new(status.word_span.clone(), new)];
        let others = self.neighbours().filter(|other| other.state == Some(self.state));
        let usual = others
            .filter_map(|other| Some((&other.document, other.document.status()?)))
            .next()
            .and_then(|(other, status)| Some(&other.text[emoji(other, status)?]));
        splices.extend(
            emoji(document, status)
                .or(usual.map(|_| line.start..line.start))
                .map(|sign| Splice::new(sign, usual.unwrap_or(""))),
        );
        splices.extend(day.zip(self.date).map(|(day, today)| Splice::new(day, today)).filter(|_| {
            self.catalog.log_of(self.record).policy.status_line.is_some() || self.state == State::Accepted
        }));
        Some(splices)
    }

    /// Whether the old status says more than its state, so that swapping one word would lose or falsify it.
    fn is_worth_keeping(&self, status: &Status, line: &Span, has_pointer: bool) -> bool {
        let (text, policy) = (&self.record.document.text, &self.catalog.log_of(self.record).policy);
        let remark = status.text.split_once(&status.word).map_or("", |(_, remark)| remark);
        let is_redated = policy.status_line.is_some() || self.state == State::Accepted;
        let remark =
            date::find_iso(remark).filter(|_| is_redated).map_or(remark.to_owned(), |day| remark.replace(day, ""));
        let wraps = status.extent.end > line.end
            && text[line.end..].lines().nth(1).is_some_and(|next| next.starts_with(char::is_lowercase));
        let is_partial = status.word.contains([' ', '-']) && status.reading == Reading::State(State::Accepted);
        let is_marked_up = text[line.start..status.word_span.start].contains(['[', '`']);
        // If its successor is rejected, a proposal must come back as a proposal.
        let may_return = has_pointer
            && self.record.state != Some(State::Accepted)
            && self.successor.is_some_and(|new| new.state != Some(State::Accepted));
        let says_more = remark.contains(char::is_alphanumeric) && !remark.starts_with(';')
            || wraps
            || is_partial
            || is_marked_up
            || may_return;
        says_more
            && status.reading != Reading::State(self.state)
            && !policy.bare_status
            && policy.filler.as_ref() != Some(&status.text)
    }

    /// Takes "Superseded by …" back, and leaves the rest of the line.
    fn restore(&self, status: &Status, line: Span, new: String) -> Splice {
        let document = &self.record.document;
        if let Some(at) = document.text[line.clone()].find(FORMERLY) {
            return Splice::new(line.start..line.start + at + FORMERLY.len(), "");
        }
        let pointers = document
            .relations
            .iter()
            .filter(|relation| relation.verb == Verb::SupersededBy && line.contains(&relation.span.start));
        let end = pointers.map(|relation| whole(document, &relation.span).end).max().unwrap_or(status.word_span.end);
        Splice::new(whole(document, &(status.word_span.start..end.max(status.word_span.end))), new)
    }

    /// The state in the case of the word that it replaces, with its successor where the profile has room for one.
    fn wording(&self, old_word: &str, carrier: Carrier, successor: Option<&Record>) -> String {
        let log = self.catalog.log_of(self.record);
        // A log that says "Approved" or "Active" keeps saying it.
        let recent = self.neighbours().filter(|other| other.state == Some(self.state)).take(9);
        let words: Vec<String> =
            recent.filter_map(|other| other.document.status()).map(|status| status.word.to_lowercase()).collect();
        let is_usual = |word: &&String| {
            words.len() >= 2
                && words.iter().filter(|other| other == word).count() * 2 > words.len()
                && !word.contains([' ', '-'])
        };
        let usual =
            words.iter().find(is_usual).filter(|_| self.state != State::Superseded && log.policy.states.is_empty());
        let name = usual.map_or(log.policy.word_for(self.state), String::as_str);
        let word = log.policy.cased(name).unwrap_or_else(|| match old_word {
            old if old.len() > 3 && !old.contains(char::is_lowercase) && old.contains(char::is_uppercase) => {
                name.to_uppercase()
            }
            old if old.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(char::is_lowercase) => {
                name.to_owned()
            }
            _ => words::capitalise(name),
        });
        let has_room = !(log.policy.bare_status && carrier != Carrier::Section);
        successor
            .filter(|_| has_room)
            .map_or(word.clone(), |successor| format!("{word} by {}", self.reference(successor, carrier)))
    }

    /// The log's latest records, whose manner is followed.
    fn neighbours(&self) -> impl Iterator<Item = &Record> {
        self.catalog.records_of(self.catalog.log_of(self.record)).iter().rev().take(100)
    }

    fn reference(&self, other: &Record, carrier: Carrier) -> String {
        reference(self.catalog, self.record, other, carrier)
    }

    /// Gives a record that has no status one, where its neighbours keep theirs.
    fn first_status(&self, successor: Option<&Record>) -> Option<Splice> {
        let (document, log) = (&self.record.document, self.catalog.log_of(self.record));
        let newline = document.text.newline();
        let usual = self.neighbours().find_map(|other| other.document.status());
        let wording = |carrier: Carrier| {
            self.wording(
                usual.map_or(if carrier == Carrier::Frontmatter { "a" } else { "A" }, |status| &status.word),
                carrier,
                successor,
            )
        };
        if let Some(field) = document
            .fields
            .iter()
            .find(|field| vocabulary::STATUS_LABELS.contains(&field.key.as_str()) && field.text.is_empty())
        {
            let gap = if field.carrier == Carrier::Section { newline.repeat(2) } else { String::new() };
            return Some(if gap.is_empty() {
                fill(document, &field.span, &wording(field.carrier))
            } else {
                Splice::insert(document.text.line_at(field.span.start).end, gap + &wording(field.carrier))
            });
        }
        let carrier = match log.policy.metadata {
            Metadata::Frontmatter => Carrier::Frontmatter,
            Metadata::Bold => Carrier::Bold,
            Metadata::Section => Carrier::Section,
            Metadata::Any => usual
                .map_or(if document.frontmatter.is_some() { Carrier::Frontmatter } else { Carrier::Plain }, |status| {
                    status.carrier
                }),
        };
        let word = wording(carrier);
        let after_title = document.title.as_ref().filter(|title| title.heading.is_some()).map(|title| title.span.end);
        let (at, text) = match (carrier, &document.frontmatter) {
            (Carrier::Frontmatter, Some(frontmatter)) if !frontmatter.is_toml => {
                (frontmatter.end_of_keys, format!("status: {word}\n"))
            }
            (Carrier::Frontmatter, None) => (document.text.start(), format!("---\nstatus: {word}\n---\n\n")),
            (Carrier::Section, _) => (document.sections().next()?.1.span().start, format!("## Status\n\n{word}\n\n")),
            (Carrier::Bold, _) => (after_title?, format!("\n\n**Status:** {word}")),
            _ => (after_title?, format!("\n\nStatus: {word}")),
        };
        Some(Splice::insert(at, text.replace('\n', newline)))
    }
}

/// How `from` names `other` in a field: by id in frontmatter, and elsewhere by a link.
pub fn reference(catalog: &Catalog, from: &Record, other: &Record, carrier: Carrier) -> String {
    let link = paths::link(&from.path, &other.path);
    let is_unique = other.log == from.log && other.sequence == from.sequence && catalog.rivals(other).nth(1).is_none()
        || other.id.as_ref().is_some_and(|id| catalog.holders(id).len() == 1);
    let title = other.document.title.as_ref();
    let label = match title {
        _ if carrier == Carrier::Frontmatter => {
            return if is_unique && !other.label.contains(' ') { other.label.clone() } else { link };
        }
        Some(title) if other.id.is_none() => title.markdown.clone(),
        Some(title)
            if carrier == Carrier::Section
                && title.claim.as_deref().is_some_and(|(id, _)| {
                    id.prefix.is_empty() && Some(id.number) == other.id.as_ref().map(|id| id.number)
                }) =>
        {
            escape(&title.full)
        }
        _ => escape(&other.label),
    };
    format!("[{}]({link})", if carrier == Carrier::Table { label.replace('|', "\\|") } else { label })
}

/// Puts `value` in a field that is empty or says `N/A`.
pub fn fill(document: &Document, span: &Span, value: &str) -> Splice {
    let text = &document.text;
    if !span.is_empty() {
        return Splice::new(
            whole(document, span),
            if text[span.clone()].starts_with("[]") { format!("[{value}]") } else { value.to_owned() },
        );
    }
    let at = span.start + text[span.start..].len() - text[span.start..].trim_start_matches([':', '*', '_']).len();
    let is_quoted = text[..at].ends_with(['"', '\'']);
    Splice::insert(at, format!("{}{value}", if text[..at].ends_with(' ') || is_quoted { "" } else { " " }))
}

/// A value's span grown over the link and the emphasis that it starts or ends inside.
pub fn whole(document: &Document, span: &Span) -> Span {
    let mut span = span.clone();
    for link in &document.body.links {
        if link.span.start < span.end && span.start < link.span.end {
            span = span.start.min(link.span.start)..span.end.max(link.span.end);
        }
    }
    let text = &document.text;
    let marks = |text: &mut dyn Iterator<Item = char>| text.take_while(|c| "*_`".contains(*c)).count();
    let (before, after) = (marks(&mut text[..span.start].chars().rev()), marks(&mut text[span.end..].chars()));
    match text[span.clone()].contains(['*', '`']) || before == after {
        true => span.start - before..span.end + after,
        false => span,
    }
}

/// The emoji before a state's word, with the space after it.
pub fn emoji(document: &Document, status: &Status) -> Option<Span> {
    let lead = document.text.get(status.span.start..status.word_span.start)?.trim_end_matches(['*', '_']);
    (!lead.is_ascii() && !lead.contains(char::is_alphanumeric))
        .then(|| status.span.start..status.span.start + lead.len())
}
