//! Tests a stretch of source: a section, a whole record or another file.

use std::fmt;
use std::sync::Arc;

use super::{Fault, miscount};
use crate::base::{Place, Span, Text, phrasing};
use crate::config::checks::{CheckSettings, Sections};
use crate::log::Record;

pub struct Stretch<'a> {
    pub path: &'a str,
    pub text: &'a Arc<Text>,
    pub span: Span,
    /// Where a finding points that is about all of it.
    pub headline: Span,
    pub subject: Subject<'a>,
}

pub enum Subject<'a> {
    Record,
    Section(&'a str),
    File,
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Subject::Record => formatter.write_str("this record"),
            Subject::Section(name) => write!(formatter, "the `{}` section", phrasing::excerpt(name)),
            Subject::File => formatter.write_str("this file"),
        }
    }
}

impl Stretch<'_> {
    pub fn test(&self, check: &CheckSettings, faults: &mut Vec<Fault>) {
        faults.extend(self.unmatched(check));
        self.find_forbidden(check, faults);
    }

    fn source(&self) -> &str {
        &self.text[self.span.clone()]
    }

    fn place(&self, found: &Span) -> Place {
        Place::new(self.path, self.text, self.span.start + found.start..self.span.start + found.end)
    }

    fn unmatched(&self, check: &CheckSettings) -> Option<Fault> {
        let pattern = check.required.as_ref()?;
        let limit = if check.max.is_some() { usize::MAX } else { check.fewest() };
        let mut seen = 0;
        let mut first_too_many = None;
        let count = pattern.each_match(self.source(), limit, |found| {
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
        Some(miscount(check, &pattern.written, &self.subject.to_string(), count, place))
    }

    fn find_forbidden(&self, check: &CheckSettings, faults: &mut Vec<Fault>) {
        let Some(pattern) = &check.forbid else { return };
        pattern.each_match(self.source(), usize::MAX, |found| {
            faults.push(forbidden(&pattern.written, &self.source()[found.clone()], &self.subject, self.place(&found)));
        });
    }
}

pub fn forbidden(pattern: &str, found: &str, subject: &dyn fmt::Display, place: Place) -> Fault {
    let found = phrasing::excerpt(found);
    let shown = if found.is_empty() { "this".to_owned() } else { format!("`{found}`") };
    Fault {
        place,
        message: format!("{shown} is not allowed in {subject}"),
        advice: format!("reword or remove it; nothing here may match `{pattern}`"),
        detail: format!("forbidden {found}"),
    }
}

pub fn in_record(check: &CheckSettings, record: &Record, faults: &mut Vec<Fault>) {
    let (text, headline) = (&record.document.text, record.document.headline());
    Stretch { path: &record.path, text, span: text.start()..text.len(), headline, subject: Subject::Record }
        .test(check, faults);
}

/// One of the sections must have what is required, and none may have what is forbidden.
pub fn in_sections(check: &CheckSettings, Sections(names): &Sections, record: &Record, faults: &mut Vec<Fault>) {
    let document = &record.document;
    let mut is_present = false;
    let mut is_met = false;
    let mut unmet = None;
    for (at, heading) in document.sections() {
        if !names.iter().any(|name| name.key == heading.key) {
            continue;
        }
        is_present = true;
        let subject = Subject::Section(&heading.text);
        if check.absent {
            let (place, message) = (record.place(heading.span()), format!("{subject} is not allowed"));
            faults.push(Fault { place, message, advice: "remove it".to_owned(), detail: heading.key.to_string() });
            continue;
        }
        let span = document.section_span(at);
        // The end of the heading's own line is not a line of the section.
        let source = &document.text[span.clone()];
        let content = source.strip_prefix("\r\n").or(source.strip_prefix('\n')).unwrap_or(source);
        let span = span.end - content.len()..span.end;
        let stretch = Stretch { path: &record.path, text: &document.text, span, headline: heading.span(), subject };
        stretch.find_forbidden(check, faults);
        if check.optional && content.trim().is_empty() {
            continue;
        }
        match stretch.unmatched(check) {
            Some(fault) => unmet = unmet.or(Some(fault)),
            None => is_met = true,
        }
    }
    if !is_met {
        faults.extend(unmet);
    }
    if !is_present && check.needs_target() {
        let wanted = phrasing::choices(names.iter().map(|name| &name.written));
        let first = names.first().map_or("", |name| &name.written);
        faults.push(Fault {
            place: record.headline(),
            message: format!("this record has no {wanted} section"),
            advice: format!("add {}", crate::rules::heading_sample(document, 2, first)),
            // Adding the heading is a step towards the matches, not a new fault.
            detail: "too few".to_owned(),
        });
    }
}
