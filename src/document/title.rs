//! Finds a record's title, and the id that it may open with.

use super::id::{Written, is_year};
use super::vocabulary;
use super::{Field, Heading};
use crate::base::{Span, text};
use crate::markup::passage::{Passage, Phrase, Role};
use crate::markup::{Body, Markup, Syntax};

#[derive(Debug, Clone)]
pub struct Title {
    /// As written, without markup.
    pub full: String,
    /// Without the id.
    pub text: String,
    /// `text` as Markdown that is safe inside a link or a list item.
    pub markdown: String,
    /// The stretches of `text` that are code.
    code: Box<[Span]>,
    pub span: Span,
    /// The id, and where its digits stand in the file.
    pub claim: Option<Box<(Written, Span)>>,
    /// Where the id and its separator stand in the file.
    pub lead: Span,
    pub heading: Option<usize>,
}

impl Title {
    /// `text` as source that is safe inside a link or a list item. Only its code spans keep their style.
    pub fn inline(&self, syntax: &dyn Syntax) -> String {
        let mut source = String::new();
        let mut written = 0;
        for code in &self.code {
            source.push_str(&syntax.escape(&self.text[written..code.start]));
            source.push_str(&syntax.code(&self.text[code.clone()]));
            written = code.end;
        }
        source + &syntax.escape(&self.text[written..])
    }
}

pub fn from_heading(body: &Body, headings: &[Heading], has_title_key: bool) -> Option<Title> {
    let is_section = |heading: &Heading| heading.topic.is_some() || vocabulary::is_header_section(&heading.key);
    let mut opening = headings.iter().enumerate().take_while(|(_, heading)| heading.topic.is_none());
    let top_level = opening.find(|(_, heading)| heading.level == 1 && !is_section(heading));
    // A first H1 that is called "Motivation" or "Validation" is still the title where it is the only H1.
    let stands_alone = |level: u8| level == 1 && headings.iter().filter(|heading| heading.level == 1).count() == 1;
    let first = headings.first().filter(|first| !has_title_key && (!is_section(first) || stands_alone(first.level)));
    let (at, heading) = top_level.or(first.map(|first| (0, first)))?;
    let passage = body.passages.iter().find(|passage| passage.role == Role::Heading && passage.heading == Some(at))?;
    read(passage.whole(), heading.span(), Some(at))
}

pub fn from_fields(fields: &[Field]) -> Option<Title> {
    let field = fields.iter().find(|field| field.key == "title" && !field.text.is_empty())?;
    read(Passage::verbatim(&field.text, field.span.clone()).whole(), field.span.clone(), None)
}

/// `<h1 align="center">Title</h1>`, as READMEs write it.
pub fn from_html(text: &str, body: &Body) -> Option<Title> {
    let block = body.blocks.first().filter(|block| text[block.span()].starts_with("<h1"))?;
    let (opening, rest) = text[block.span()].split_once('>')?;
    let words = rest.split_once("</h1>").map(|(words, _)| words).filter(|words| !words.contains('<'))?;
    let start = block.span().start + opening.len() + 1;
    read(Passage::verbatim(words, start..start + words.len()).whole(), start..start + words.len(), None)
}

/// AsciiDoc's `= Title`, or reStructuredText's first underlined line.
pub fn from_markup(text: &str, start: usize) -> Option<Title> {
    let lines: Vec<(usize, &str)> = text::lines_from(text, start).take(40).collect();
    let is_underline = |line: &str| {
        line.len() >= 3 && ['=', '#', '*', '~', '^'].iter().any(|mark| line.trim_end().chars().all(|c| c == *mark))
    };
    let span =
        lines.iter().zip(lines.iter().skip(1)).find_map(|((at, line), (_, next))| match line.strip_prefix("= ") {
            Some(title) => Some(at + 2..at + 2 + title.len()),
            None => (is_underline(next) && line.contains(char::is_alphanumeric)).then(|| *at..at + line.len()),
        })?;
    read(Passage::verbatim(&text[span.clone()], span.clone()).whole(), span, None)
}

fn read(phrase: Phrase, span: Span, heading: Option<usize>) -> Option<Title> {
    if phrase.is_empty() {
        return None;
    }
    let (unlabelled, is_labelled) = skip_label(phrase);
    let claim = Written::read(unlabelled.text()).filter(|id| claims_an_id(id, unlabelled.text(), is_labelled));
    let rest = claim
        .as_ref()
        .map_or(phrase, |id| unlabelled.skip(id.end).skip_while(|c| c.is_whitespace() || ".:)]-–—|·：".contains(c)));
    let claim = claim.map(|id| {
        let digits = unlabelled.take(id.digits.end).skip(id.digits.start).span();
        (id, digits)
    });
    let lead = phrase.take(rest.start - phrase.start).span();
    let one_line = |phrase: Phrase| phrase.text().replace('\n', " ");
    Some(Title {
        full: one_line(phrase),
        text: one_line(rest),
        markdown: Markup::Markdown.syntax().phrase(rest),
        code: code_spans(rest),
        span,
        claim: claim.map(Box::new),
        lead,
        heading,
    })
}

fn code_spans(phrase: Phrase) -> Box<[Span]> {
    let code = phrase.runs().filter(|(run, piece)| run.code && !piece.is_empty());
    code.map(|(_, piece)| piece.start - phrase.start..piece.end - phrase.start).collect()
}

/// Passes over an emoji or a bracket, and over a label such as "Decision Record", saying whether there was one.
fn skip_label(phrase: Phrase) -> (Phrase, bool) {
    const LABELS: [&str; 3] = ["architecture decision record", "architectural decision record", "decision record"];
    let start = phrase.skip_while(|c| !c.is_alphanumeric());
    let labelled = LABELS
        .iter()
        .find_map(|label| vocabulary::match_phrase(start.text(), label))
        .map(|length| start.skip(length).skip_while(|c| " :#".contains(c)));
    let rest = labelled.unwrap_or(start);
    // After "ADR:" only a padded number is an id, since "ADR: 3 tiers" is a title.
    let short = ["(ADR) ", "ADR No. ", "ADR: 0"]
        .iter()
        .find(|label| rest.text().starts_with(*label))
        .map(|label| rest.skip(label.trim_end_matches('0').len()));
    let is_set_off = |rest: &Phrase| {
        Written::read(rest.text()).is_some_and(|id| {
            !id.prefix.is_empty() || id.is_padded() || !phrase.take(rest.start - phrase.start).text().contains(':')
        })
    };
    short.or(labelled).filter(is_set_off).map_or((start, false), |rest| (rest, true))
}

/// Tells `7. Title` and `ADR-7 Title` from `12-factor config`, `2024 roadmap` and `Java 11: why`.
fn claims_an_id(id: &Written, title: &str, is_labelled: bool) -> bool {
    let rest = &title[id.end..];
    let is_date = rest.starts_with('-') && rest[1..].starts_with(|c: char| c.is_ascii_digit());
    let is_set_off = rest.is_empty()
        || [". ", ":", ")", "]", " - ", " – ", " — ", "—", " | ", "："].iter().any(|mark| rest.starts_with(mark));
    match id.prefix.as_str() {
        // "ADR-2 revisited" is about another record.
        _ if is_date || rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase)) => false,
        "" if is_labelled || id.is_padded() => true,
        "" => {
            is_set_off && !is_year(&title[id.digits.clone()]) && !id.suffix.starts_with('.') && !rest.starts_with(':')
                || rest.starts_with(": ") && id.suffix.is_empty() && id.number < 1990
        }
        _ => id.has_record_prefix() || id.is_padded() || is_set_off && id.prefix == "DECISION",
    }
}
