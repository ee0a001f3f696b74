//! Tests a stretch of source: a section, a whole record or another file.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Finding, fault, miscount};
use crate::base::text::stable_hash;
use crate::base::{Place, Span, SpanSet, Text, phrasing, span};
use crate::config::SectionName;
use crate::config::checks::{CheckSettings, Expression};
use crate::document::Document;
use crate::log::Record;

pub struct SearchedText<'a> {
    pub path: &'a str,
    pub text: &'a Arc<Text>,
    pub span: Span,
    /// Where a finding about the whole stretch points.
    pub headline: Span,
    /// What messages call the stretch, such as "this record".
    pub subject: &'a str,
    /// What `text` is read as, if it is a document.
    pub document: Option<&'a Document>,
}

impl<'a> SearchedText<'a> {
    pub fn of_record(record: &'a Record) -> SearchedText<'a> {
        let (path, text, headline) = (&record.path, &record.document.text, record.document.headline());
        let span = text.start()..text.len();
        SearchedText { path, text, span, headline, subject: "this record", document: Some(&record.document) }
    }

    pub fn faults(&self, check: &CheckSettings) -> Vec<Finding> {
        let mut faults = Vec::from_iter(self.unmatched(check));
        self.find_forbidden(check, &mut faults);
        faults
    }

    /// What `pattern` searches. Under `in: prose`, code and comments are blanked out.
    fn source(&self, check: &CheckSettings, pattern: &Expression) -> Cow<'_, str> {
        let source = &self.text[self.span.clone()];
        let Some(document) = self.document.filter(|_| check.within.is_some() && pattern.is_match(source)) else {
            return Cow::Borrowed(source);
        };
        let hidden = SpanSet::from_iter(document.code_and_comments());
        let mut prose = String::with_capacity(source.len());
        for (at, c) in source.char_indices() {
            if c != '\n' && hidden.contains(self.span.start + at) {
                prose.extend(std::iter::repeat_n('\0', c.len_utf8()));
            } else {
                prose.push(c);
            }
        }
        Cow::Owned(prose)
    }

    fn place(&self, found: &Span) -> Place {
        Place::new(self.path, self.text, self.span.start + found.start..self.span.start + found.end)
    }

    fn unmatched(&self, check: &CheckSettings) -> Option<Finding> {
        let pattern = check.required.as_ref()?;
        let limit = if check.max.is_some() { usize::MAX } else { check.fewest() };
        let mut seen = 0;
        let mut first_too_many = None;
        let count = pattern.each_match(&self.source(check, pattern), limit, |found| {
            if check.max == Some(seen) {
                first_too_many = Some(found);
            }
            seen += 1;
        });
        let place = match first_too_many {
            Some(found) => self.place(&found),
            None if count < check.fewest() => Place::new(self.path, self.text, self.headline.clone()),
            None => return None,
        };
        Some(miscount(check, &pattern.written, self.subject, count, place))
    }

    fn find_forbidden(&self, check: &CheckSettings, faults: &mut Vec<Finding>) {
        let Some(pattern) = &check.forbid else { return };
        pattern.each_match(&self.source(check, pattern), usize::MAX, |found| {
            let mut place = self.place(&found);
            // `^\s*import` starts on any blank line above the import.
            let words = span::trim(self.text, place.span.clone());
            if !words.is_empty() {
                place.span = words;
            }
            faults.push(forbidden(&pattern.written, &self.text[place.span.clone()], self.subject, place));
        });
    }
}

pub fn forbidden(pattern: &str, found: &str, subject: &str, place: Place) -> Finding {
    let found = phrasing::excerpt(found);
    let shown = if found.is_empty() { "this".to_owned() } else { format!("`{found}`") };
    let advice = format!("reword or remove it; nothing here may match `{pattern}`");
    // What is forbidden may be a secret, so neither the baseline nor a reviewer's summary gets its text.
    let finding = fault(place, format!("{shown} is not allowed in {subject}"), &advice, &stable_hash(&found));
    Finding { discreet_message: Some(format!("this is not allowed in {subject}")), ..finding }
}

/// One of the sections must have what is required, and none may have what is forbidden.
pub fn in_sections(check: &CheckSettings, sections: &SectionName, record: &Record, faults: &mut Vec<Finding>) {
    let document = &*record.document;
    let mut is_present = false;
    let mut is_met = false;
    let mut unmet = None;
    for (at, heading) in document.sections() {
        if !sections.has_key(&heading.key)
            || sections.level_for(&heading.key).is_some_and(|level| level != heading.level)
        {
            continue;
        }
        is_present = true;
        let subject = &format!("the `{}` section", phrasing::excerpt(&heading.text));
        if check.absent {
            let place = record.place(heading.span());
            faults.push(fault(place, format!("{subject} is not allowed"), "remove it", &heading.key));
            continue;
        }
        let span = document.section_span(at);
        // The end of the heading's own line is not a line of the section.
        let source = &document.text[span.clone()];
        let content = source.strip_prefix("\r\n").or(source.strip_prefix('\n')).unwrap_or(source);
        let span = span.end - content.len()..span.end;
        let searched = SearchedText { span, headline: heading.span(), subject, ..SearchedText::of_record(record) };
        searched.find_forbidden(check, faults);
        if check.optional && content.trim().is_empty() {
            continue;
        }
        match searched.unmatched(check) {
            Some(fault) => unmet = unmet.or(Some(fault)),
            None => is_met = true,
        }
    }
    if !is_met {
        faults.extend(unmet);
    }
    if !is_present && check.needs_target() {
        let wanted = phrasing::choices(sections.written());
        let advice = crate::rules::how_to_add_section(document, sections.first(), sections.first_level());
        // Adding the heading is a step towards the matches, not a new fault, so both have one detail.
        faults.push(fault(record.headline(), format!("this record has no {wanted} section"), &advice, "too few"));
    }
}
