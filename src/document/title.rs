//! Finds a record's title, and the id that it may open with.

use super::id::{Written, is_year, parts_id_from_title};
use super::name::blank;
use super::{Field, Heading, State, entries, opening_state, vocabulary};
use crate::base::{Span, words};
use crate::document::vocabulary::naming::{OPENING_SECTIONS, TITLE_LABELS};
use crate::markup::passage::{Passage, Phrase, Role};
use crate::markup::{Body, Syntax};

#[derive(Debug, Clone)]
pub struct Title {
    /// The whole title, without markup.
    pub full: String,
    /// The title without its id.
    pub text: String,
    /// The stretches of `text` that are code.
    code: Box<[Span]>,
    pub span: Span,
    /// The id, and where its digits stand in the file.
    pub claim: Option<Box<(Written, Span)>>,
    /// Where the id, or a blank for one, and its separator stand in the file.
    pub lead: Span,
    pub heading: Option<usize>,
}

impl Title {
    /// The `5` of `5 Add a cache`, within `text`. Only the record's name or its log can tell whether that is an id.
    pub fn bare_number(&self) -> Option<Written> {
        if self.claim.is_some() || !self.text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let id = Written::read(&self.text)?;
        let words = self.text[id.end..].strip_prefix(' ')?;
        // "3 tiers" counts something.
        let is_apart = !words.starts_with(char::is_lowercase) && id.suffix.is_empty();
        (is_apart && !is_year(&self.text[id.digits.clone()])).then_some(id)
    }

    /// Whether it has the record's id, or is a longer or shorter form of `declared`.
    pub(super) fn agrees_with(&self, declared: &str) -> bool {
        if self.claim.is_some() {
            return true;
        }
        let (own, declared) = (words::fold(&self.text), words::fold(declared));
        own.contains(declared.as_str()) || declared.contains(own.as_str())
    }

    /// `text` as source that is safe inside a link or a list item. Only its code spans keep their style.
    pub fn inline(&self, syntax: &dyn Syntax) -> String {
        let mut source = String::new();
        let mut written = 0;
        for code in &self.code {
            syntax.append(&mut source, &syntax.escape(&self.text[written..code.start]));
            syntax.append(&mut source, &syntax.code(&self.text[code.clone()]));
            written = code.end;
        }
        syntax.append(&mut source, &syntax.escape(&self.text[written..]));
        source
    }
}

/// The heading that is the title, if one is. `declared` is the title that a key or a `Title:` line gives.
pub fn from_heading(body: &Body, headings: &[Heading], declared: Option<&str>) -> Option<Title> {
    let at = title_heading(headings, declared.is_some())?;
    let passage = body.passages.iter().find(|passage| passage.role == Role::Heading && passage.heading == Some(at))?;
    let title = read(passage.whole(), headings[at].span(), Some(at))?;
    // Beside a declared title, the first of several such headings is only the first section.
    let has_equals = headings[at + 1..].iter().any(|heading| heading.level == 1);
    (!has_equals || declared.is_none_or(|declared| title.agrees_with(declared))).then_some(title)
}

/// The heading that an entry opens with. Its id is beyond doubt, since that is what made it an entry.
pub fn of_entry(body: &Body, headings: &[Heading]) -> Option<Title> {
    let whole = body.passages.iter().find(|passage| passage.role == Role::Heading)?.whole();
    let phrase = split_off_state(whole).map_or(whole, |(title, _)| title);
    let start = phrase.skip_while(|c| !c.is_alphanumeric());
    Some(with_claim(phrase, start, entries::opening_id(start.text()), headings.first()?.span(), Some(0)))
}

/// The state that an entry's heading ends in, as `D-7: Use Kafka · Accepted` does, or that its text opens with, as
/// `**Accepted.** We will …` does.
pub fn state_of_entry(body: &Body) -> Option<Phrase<'_>> {
    let mut passages = body.passages.iter().skip_while(|passage| passage.role != Role::Heading).map(Passage::whole);
    let in_heading = split_off_state(passages.next()?).map(|(_, state)| state);
    in_heading.or_else(|| {
        let first = passages.next()?;
        let bold = first.take(first.length_while(|run| run.strong));
        let lead = bold.take(bold.text().trim_end_matches(['.', ' ']).len());
        opening_state(lead).filter(|(_, word)| word.end == lead.end).map(|_| lead)
    })
}

fn split_off_state(heading: Phrase) -> Option<(Phrase, Phrase)> {
    let text = heading.text().trim_end_matches([')', ']']);
    let is_bracketed = text.len() < heading.text().len();
    let marks: &[&str] = if is_bracketed { &[" (", " ["] } else { &[" · ", " — ", " – ", " - ", " | "] };
    let (at, mark) = marks.iter().filter_map(|mark| Some((text.rfind(mark)?, mark))).max()?;
    let (title, state) = (heading.take(at), heading.take(text.len()).skip(at + mark.len()));
    // The only words after the id are the title, even if they are "Deprecated".
    let has_title = entries::opening_id(title.text()).is_none_or(|id| id.end < title.text().len());
    let (found, word) = opening_state(state).filter(|_| has_title)?;
    let names_successor =
        found == State::Superseded && (state.text().contains(char::is_numeric) || state.link().is_some());
    (word.end == state.end || names_successor).then_some((title, state))
}

/// The first level-1 heading above the sections, or else the first heading of any level.
fn title_heading(headings: &[Heading], has_title_key: bool) -> Option<usize> {
    let mut opening = headings.iter().take_while(|heading| heading.topic.is_none());
    if let Some(at) = opening.position(|heading| heading.level == 1 && !names_section(heading)) {
        return Some(at);
    }
    if has_title_key {
        return None;
    }
    let (first, others) = headings.split_first()?;
    // A heading such as "Motivation" or "Validation" is still the title where no other has level 1.
    let stands_alone = first.level == 1
        && others.iter().all(|heading| heading.level != 1)
        && !OPENING_SECTIONS.contains(&first.key.as_str());
    (stands_alone || !names_section(first)).then_some(0)
}

fn names_section(heading: &Heading) -> bool {
    heading.topic.is_some()
        || heading.may_head_a_field && vocabulary::is_header_section(&heading.key)
        || OPENING_SECTIONS.contains(&heading.key.as_str())
}

pub fn from_fields(fields: &[Field]) -> Option<Title> {
    let field = fields.iter().find(|field| field.key == "title" && !field.text.is_empty())?;
    read(Passage::verbatim(&field.text, field.span.clone()).whole(), field.span.clone(), None)
}

/// Words that are displayed as a title without being a heading.
pub fn displayed(text: &str, body: &Body) -> Option<Title> {
    let span = Span::from(body.displayed_title?);
    read(Passage::verbatim(&text[span.clone()], span.clone()).whole(), span, None)
}

fn read(phrase: Phrase, span: Span, heading: Option<usize>) -> Option<Title> {
    if phrase.is_empty() {
        return None;
    }
    let (unlabelled, is_labelled) = skip_label(phrase);
    let claim = Written::read(unlabelled.text()).filter(|id| claims_an_id(id, unlabelled.text(), is_labelled));
    Some(with_claim(phrase, unlabelled, claim, span, heading))
}

/// `claim` is the id that `unlabelled`, a tail of `phrase`, opens with.
fn with_claim(phrase: Phrase, unlabelled: Phrase, claim: Option<Written>, span: Span, heading: Option<usize>) -> Title {
    let rest = match &claim {
        Some(id) => unlabelled.skip(id.end).skip_while(parts_id_from_title),
        None => phrase.skip(phrase.text().len() - blank::strip(phrase.text()).len()),
    };
    let claim = claim.map(|id| {
        let digits = unlabelled.take(id.digits.end).skip(id.digits.start).span();
        Box::new((id, digits))
    });
    let lead = phrase.take(rest.start - phrase.start).span();
    let one_line = |phrase: Phrase| phrase.text().replace('\n', " ");
    Title { full: one_line(phrase), text: one_line(rest), code: code_spans(rest), span, claim, lead, heading }
}

fn code_spans(phrase: Phrase) -> Box<[Span]> {
    let code = phrase.runs().filter(|(run, piece)| run.code && !piece.is_empty());
    code.map(|(_, piece)| piece.start - phrase.start..piece.end - phrase.start).collect()
}

/// Passes over an emoji or a bracket, and over a label such as "Decision Record", saying whether there was one.
fn skip_label(phrase: Phrase) -> (Phrase, bool) {
    let start = phrase.skip_while(|c| !c.is_alphanumeric());
    let label_length = vocabulary::prose::match_any(start.text(), TITLE_LABELS);
    let labelled = label_length.map(|length| start.skip(length).skip_while(|c| " :#".contains(c)));
    let rest = labelled.unwrap_or(start);
    // After "ADR:" only a padded number is an id, since "ADR: 3 tiers" is a title.
    let short = ["(ADR) ", "ADR No. ", "ADR: 0"].iter().find(|label| rest.text().starts_with(*label));
    let short = short.map(|label| rest.skip(label.trim_end_matches('0').len()));
    match short.or(labelled) {
        Some(rest) if id_follows(phrase.take(rest.start - phrase.start).text(), rest.text()) => (rest, true),
        _ => (start, false),
    }
}

/// After a label with a colon, a bare number is part of the title, as in "Decision Record: 3 tiers".
fn id_follows(label: &str, rest: &str) -> bool {
    Written::read(rest).is_some_and(|id| !id.prefix.is_empty() || id.is_padded() || !label.contains(':'))
}

/// Tells `7. Title` and `ADR-7 Title` from `12-factor config`, `2024 roadmap` and `Java 11: why`.
fn claims_an_id(id: &Written, title: &str, is_labelled: bool) -> bool {
    const SEPARATORS: [&str; 10] = [". ", ":", ")", "]", " - ", " – ", " — ", "—", " | ", "："];
    let rest = &title[id.end..];
    let is_date = rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    // "ADR-2 revisited" is about another record.
    let sentence_goes_on = rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    if is_date || sentence_goes_on {
        return false;
    }
    if id.is_padded() {
        return true;
    }
    let is_set_off = rest.is_empty() || SEPARATORS.iter().any(|mark| rest.starts_with(mark));
    if !id.prefix.is_empty() {
        return id.has_record_prefix() || is_set_off && id.prefix == "DECISION";
    }
    if is_labelled {
        return true;
    }
    if rest.starts_with(':') {
        return rest.starts_with(": ") && id.suffix.is_empty() && id.number < 1990;
    }
    is_set_off && !is_year(&title[id.digits.clone()]) && !id.suffix.starts_with('.')
}

/// The value of a `Title:` line above the first heading, as a mail header has it.
pub fn in_opening_lines(body: &Body) -> Option<String> {
    let opening = body.passages.iter().take_while(|passage| passage.heading.is_none());
    opening.flat_map(|passage| passage.text.lines()).find_map(|line| line.strip_prefix("Title: ")).map(str::to_owned)
}
