//! Changes a record's state in each place that gives it, in the record's own style.

use super::field::{self, whole};
use super::proof;
use super::relation::{self, reference};
use super::remark::Remark;
use crate::base::{Span, Splice, words};
use crate::config::Policy;
use crate::document::vocabulary::{Label, Language, languages};
use crate::document::{Document, Field, State, Status, StatusKind, Verb, date, vocabulary};
use crate::log::style::FieldStyle;
use crate::log::{Catalog, Record};
use crate::markup::FieldForm;
use crate::markup::fields::keys;

pub struct StatusChange<'a> {
    pub catalog: &'a Catalog,
    pub record: &'a Record,
    pub state: State,
    pub successor: Option<&'a Record>,
    /// The day of the change, for a status line that carries one.
    pub date: Option<&'a str>,
}

/// The state that a superseded record had before, where its status still tells.
pub fn former_state(document: &Document, policy: &Policy) -> Option<State> {
    document.statuses.iter().find_map(|status| {
        let former = &status.text[after_joiner(&status.text)?..];
        policy.own_state(former).or_else(|| Some(State::opening(former)?.0))
    })
}

/// Joins a new status to an old one whose remark still holds: in English, `; was `.
fn joiner(language: &Language) -> String {
    format!("; {} ", language.formerly)
}

/// Where the old status starts, after the first joiner of any language.
fn after_joiner(line: &str) -> Option<usize> {
    let joiners = languages::ALL.iter().chain([&languages::UNLISTED]).map(joiner);
    joiners.filter_map(|joiner| Some(line.find(&joiner)? + joiner.len())).min()
}

impl StatusChange<'_> {
    /// The edits that change the state. `None` where a status is written in a way that cannot be edited in place.
    pub fn splices(&self) -> Option<Vec<Splice>> {
        let (document, policy) = (self.document(), self.policy());
        let mut splices: Vec<Splice> = Vec::new();
        let mut unnamed =
            self.successor.filter(|new| !relation::is_written(self.catalog, self.record, Verb::SupersededBy, new));
        if let Some(successor) = unnamed {
            let fill = |field: &Field| field::fill_vacancy(document, field, &self.reference(successor, field.form));
            splices.extend(successor_fields(document).find_map(fill));
            unnamed = unnamed.filter(|_| splices.is_empty());
        }
        // The ways to name the successor apart from the status.
        let mut apart = Vec::new();
        match document.statuses.split_last() {
            None => splices.push(self.first_status(unnamed)?),
            // Frontmatter stays a bare word where a section below can hold the link.
            Some((last, earlier)) => {
                for status in earlier {
                    splices.extend(self.replace(status, None)?);
                }
                if let Some(successor) = unnamed.filter(|_| self.stays_one_word(last)) {
                    apart = self.successor_apart(last, successor);
                }
                splices.extend(self.replace(last, unnamed.filter(|_| apart.is_empty()))?);
            }
        }
        if self.record.state == Some(State::Superseded) && self.state != State::Superseded {
            let filled = successor_fields(document).filter(|field| !vocabulary::is_nothing(&field.text));
            splices.extend(filled.map(|field| field::vacate(document, field)));
        }
        let ways = apart.into_iter().map(|pointer| [splices.clone(), vec![pointer]].concat()).chain([splices.clone()]);
        let is_meant = |result: &Document| {
            result.status().is_some()
                && result.statuses.iter().all(|status| policy.state_of(status) == Some(self.state))
        };
        proof::first_proved(document, policy, ways, is_meant)
    }

    /// Whether there is no room for a successor in the status itself, or the log's other statuses have none.
    fn stays_one_word(&self, status: &Status) -> bool {
        let is_in_heading = self.document().headings.iter().any(|heading| heading.span().contains(&status.span.start));
        let style = self.catalog.style(self.record.log).relation_style();
        // A field of our own making would be in English.
        let has_label =
            style.field(Verb::SupersededBy).is_some() || self.field_style().language_of(&status.word).is_english();
        let is_unlabelled =
            self.record.is_entry() && self.document().fields.iter().all(|field| field.span != status.span);
        status.is_attribute
            || is_in_heading
            || is_unlabelled && status.form != FieldForm::Section
            || has_label && style.keeps_status_bare(status.form)
    }

    fn successor_apart(&self, status: &Status, successor: &Record) -> Vec<Splice> {
        let has_own_field = self.catalog.style(self.record.log).relation_style().field(Verb::SupersededBy).is_some();
        if has_own_field || !(status.is_attribute || status.form == FieldForm::Section) {
            return relation::new_fields(self.catalog, self.record, Verb::SupersededBy, successor);
        }
        let paragraph = words::capitalise(&self.wording(None, status.form, Some(successor)));
        relation::under_status(self.document(), status, &paragraph)
    }

    fn replace(&self, status: &Status, successor: Option<&Record>) -> Option<Vec<Splice>> {
        if status.is_attribute {
            let new = self.wording(Some(&status.word), status.form, None);
            return Some(vec![Splice::new(status.span.clone(), new).replacing(&status.word).announced()]);
        }
        let text = &self.document().text;
        let new = self.wording(Some(&status.word), status.form, successor);
        let line = whole(self.document(), &status.span);
        if status.kind == StatusKind::Template || is_menu(status) {
            let states: Vec<&str> = words::split(&status.text).filter(|word| State::spelled(word).is_some()).collect();
            return Some(vec![Splice::new(line, new).replacing(&states.join(" ")).announced()]);
        }
        if status.kind == StatusKind::State(State::Superseded) && self.state != State::Superseded {
            return Some(vec![self.restore(status, line, new).announced()]);
        }
        // The word is spelled otherwise in the source, as with an escape, so its place is not exact.
        if words::fold(&text[status.word_span.clone()]) != words::fold(&status.word) {
            return None;
        }
        let day = day_in(text, &line);
        if let (true, Some(_), Some(today)) = (status.is_bulleted, &day, self.date) {
            return Some(vec![self.history_entry(status, &line, &new, today)]);
        }
        if self.is_worth_keeping(status, &line, successor.is_some()) {
            let joiner = joiner(self.field_style().languages.states);
            if status.form == FieldForm::Frontmatter && keys::is_block_scalar(&text[line.clone()]) {
                return Some(vec![Splice::new(line, format!("{new}{joiner}{}", status.text))]);
            }
            return Some(vec![Splice::insert(line.start, format!("{new}{joiner}"))]);
        }
        let mut splices = vec![Splice::new(status.word_span.clone(), new).replacing(&status.word)];
        let (old_sign, new_sign) = (self.document().sign_of(status), self.field_style().sign(self.state));
        if old_sign.is_some() || !new_sign.is_empty() {
            splices.push(Splice::new(old_sign.unwrap_or(line.start..line.start), new_sign));
        }
        let removal = self.remark_on(status).and_then(|remark| remark.removal);
        if let (Some(day), Some(today), true) = (day, self.date, self.is_redated())
            && removal.as_ref().is_none_or(|removal| !removal.span.contains(&day.start))
        {
            splices.push(Splice::new(day.clone(), today).replacing(&text[day]));
        }
        splices.extend(removal);
        Some(splices)
    }

    /// The remarks that were made on the record as a proposal, where this change decides it.
    pub fn remarks(&self) -> impl Iterator<Item = Remark> {
        self.document().statuses.iter().filter_map(|status| self.remark_on(status))
    }

    fn remark_on(&self, status: &Status) -> Option<Remark> {
        let document = self.document();
        let is_history = status.is_bulleted && day_in(&document.text, &whole(document, &status.span)).is_some();
        if !self.decides(status) || status.is_attribute || is_history || is_menu(status) {
            return None;
        }
        let today = if self.is_redated() { self.date } else { None };
        Remark::on(document, status, today)
    }

    /// Whether `status` is a proposal's, which is accepted or rejected now and so never comes back.
    fn decides(&self, status: &Status) -> bool {
        matches!(self.state, State::Accepted | State::Rejected)
            && self.policy().state_of(status) == Some(State::Proposed)
    }

    /// A dated history gains an entry in the form of its latest.
    fn history_entry(&self, latest: &Status, span: &Span, new: &str, today: &str) -> Splice {
        let text = &self.document().text;
        let is_date_first = latest.text.starts_with(char::is_numeric);
        let entry = if is_date_first { format!("{today}: {new}") } else { format!("{new} ({today})") };
        let line = text.line_at(span.start);
        Splice::insert(line.end, format!("{}{}{entry}", text.newline(), &text[line.start..span.start]))
    }

    /// Whether a date beside the state is the day of this change from now on.
    fn is_redated(&self) -> bool {
        self.policy().status_line.is_some() || self.state == State::Accepted
    }

    /// Whether the old status says more than its state, so that swapping one word would lose or falsify it.
    fn is_worth_keeping(&self, status: &Status, line: &Span, names_successor: bool) -> bool {
        let (document, policy) = (self.document(), self.policy());
        if status.kind == StatusKind::State(self.state)
            || self.decides(status)
            || policy.bare_status
            || policy.filler.as_deref() == Some(&status.text)
        {
            return false;
        }
        let next_line = document.text[line.end..].lines().nth(1).unwrap_or("");
        let wraps = status.extent.end > line.end && next_line.starts_with(char::is_lowercase);
        let is_one_state = State::spelled(&status.word).or_else(|| policy.own_state(&status.word)).is_some();
        let is_partial = !is_one_state && status.kind == StatusKind::State(State::Accepted);
        let is_marked_up = document.syntax().opens_inline(&document.text[line.start..status.word_span.start]);
        // If its successor is rejected, a proposal must come back as a proposal.
        let may_return = names_successor
            && self.record.state != Some(State::Accepted)
            && self.successor.is_some_and(|new| new.state != Some(State::Accepted));
        // In `Accepted; was Proposed`, swapping the first word would leave the wrong state to come back to.
        let tells_of_former = names_successor && after_joiner(&status.text).is_some();
        self.has_remark(status) || tells_of_former || wraps || is_partial || is_marked_up || may_return
    }

    fn has_remark(&self, status: &Status) -> bool {
        let mut remark = status.text.split_once(&*status.word).map_or("", |(_, remark)| remark).to_owned();
        if let (Some(day), true) = (date::find_iso(&remark), self.is_redated()) {
            remark = remark.replace(day, "");
        }
        remark.contains(char::is_alphanumeric) && !remark.starts_with(';')
    }

    /// Takes "Superseded by …" back, and leaves the rest of the line.
    fn restore(&self, status: &Status, line: Span, new: String) -> Splice {
        let document = self.document();
        if let Some(at) = after_joiner(&document.text[line.clone()]) {
            return Splice::new(line.start..line.start + at, "");
        }
        let mut end = status.word_span.end;
        for relation in &document.relations {
            if relation.verb == Verb::SupersededBy && line.contains(&relation.span.start) {
                end = end.max(whole(document, &relation.span).end);
            }
        }
        Splice::new(whole(document, &(status.word_span.start..end)), new)
    }

    /// The state, with its successor where the policy has room for one.
    fn wording(&self, old_word: Option<&str>, form: FieldForm, successor: Option<&Record>) -> String {
        let word = self.field_style().word(self.state, self.policy(), form, old_word);
        match successor {
            Some(successor) if !self.policy().bare_status || form == FieldForm::Section => {
                self.field_style().language_of(&word).naming_successor(&word, &self.reference(successor, form))
            }
            _ => word,
        }
    }

    /// Gives a record that has no status one, where the log keeps them.
    fn first_status(&self, successor: Option<&Record>) -> Option<Splice> {
        let document = self.document();
        let mut empty = document.fields.iter().filter(|field| field.text.is_empty());
        if let Some(empty) = empty.find(|field| Label::Status.matches(&field.key)) {
            return Some(field::fill(document, empty, &self.wording(None, empty.form, successor)));
        }
        let at_hand = if document.frontmatter.is_some() { FieldForm::Frontmatter } else { FieldForm::Plain };
        let form = self.field_style().form("status", self.policy()).unwrap_or(at_hand);
        let add = |form: FieldForm| {
            let label = self.field_style().label("status", self.policy(), form);
            field::add(document, form, &label, &self.wording(None, form, successor))
        };
        add(form).or_else(|| add(FieldForm::Plain))
    }

    fn reference(&self, other: &Record, form: FieldForm) -> String {
        reference(self.catalog, self.record, other, form)
    }

    fn document(&self) -> &Document {
        &self.record.document
    }

    fn policy(&self) -> &Policy {
        &self.catalog.log_of(self.record).policy
    }

    fn field_style(&self) -> &FieldStyle {
        self.catalog.style(self.record.log).field_style()
    }
}

fn successor_fields(document: &Document) -> impl Iterator<Item = &Field> {
    document.fields.iter().filter(|field| Verb::of_key(&field.key) == Some(Verb::SupersededBy))
}

/// Whether the status lists all the options, as in `Proposed | **Accepted** | Rejected`.
fn is_menu(status: &Status) -> bool {
    status.text.split('|').filter(|option| State::spelled(option.trim()).is_some()).count() >= 2
}

/// Where the ISO date in `line` stands.
fn day_in(text: &str, line: &Span) -> Option<Span> {
    let day = date::find_iso(&text[line.clone()])?;
    let start = line.start + text[line.clone()].rfind(day)?;
    Some(start..start + day.len())
}
