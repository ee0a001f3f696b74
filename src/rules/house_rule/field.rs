//! Tests a field's values.

use jiff::civil::Date;

use super::{Context, Finding, fault, miscount, text};
use crate::base::{Span, phrasing, span, words};
use crate::config::checks::{CheckSettings, Expression, FieldKey, ValueKind, Words};
use crate::document::date;
use crate::log::Record;
use crate::log::value::{self, FieldValue, Form};

pub struct FieldCheck<'a> {
    pub cx: &'a Context<'a>,
    pub check: &'a CheckSettings,
    pub name: &'a FieldKey,
    pub record: &'a Record,
}

impl FieldCheck<'_> {
    pub fn run(&self, faults: &mut Vec<Finding>) {
        let (check, name) = (self.check, &self.name.written);
        let mut is_empty = true;
        let mut count = 0;
        let policy = &self.cx.after.log_of(self.record).policy;
        let label = value::each(self.record, policy, &self.name.key, &mut |value| {
            is_empty = false;
            self.test(&value, faults);
            count += self.count_matches(&value);
        });
        let Some(label) = label else {
            // Frontmatter that does not parse is a finding of its own, and may hide the field.
            if check.needs_target() && !self.record.document.has_invalid_frontmatter() {
                let advice = format!("add `{name}` beside the record's other fields{}", self.expectation());
                let headline = self.record.document.headline();
                faults.push(self.field_fault(headline, format!("this record has no `{name}`"), &advice));
            }
            return;
        };
        if check.absent {
            faults.push(self.field_fault(label, format!("the field `{name}` is not allowed"), "remove it"));
        } else if is_empty {
            if !self.may_be_empty() {
                let advice = format!("fill it in{}", self.expectation());
                faults.push(self.field_fault(label, format!("`{name}` is empty"), &advice));
            }
        } else if let Some(pattern) = self.counted()
            && (count < check.fewest() || check.max.is_some_and(|max| count > max))
        {
            faults.push(miscount(check, &pattern.written, &format!("`{name}`"), count, self.record.place(label)));
        }
    }

    fn may_be_empty(&self) -> bool {
        let check = self.check;
        let matches_nothing = |pattern: &Expression| check.fewest() == 0 || pattern.is_match("");
        check.optional || !check.tests_values() && check.required.as_ref().is_none_or(matches_nothing)
    }

    /// What a value must be, as the end of a sentence.
    fn expectation(&self) -> String {
        match self.check {
            CheckSettings { one_of: Some(Words(valid)), .. } => format!(", with {}", phrasing::choices(valid)),
            CheckSettings { required: Some(pattern), .. } => format!(", to match `{}`", pattern.written),
            CheckSettings { is: Some(ValueKind::Path), .. } => ", with a path in the repository".to_owned(),
            check if check.tests_values() => ", with a date as YYYY-MM-DD".to_owned(),
            _ => String::new(),
        }
    }

    /// The pattern, where its matches are counted over the whole field rather than asked of each item.
    fn counted(&self) -> Option<&Expression> {
        self.check.min.or(self.check.max).and(self.check.required.as_ref())
    }

    fn count_matches(&self, value: &FieldValue) -> usize {
        let Some(pattern) = self.counted() else { return 0 };
        let count = |value: &FieldValue| pattern.each_match(value.text, usize::MAX, |_| {});
        let in_parts = if value.form == Form::Line { value.parts().map(|part| count(&part)).sum() } else { 0 };
        count(value).max(in_parts)
    }

    fn test(&self, value: &FieldValue, faults: &mut Vec<Finding>) {
        let check = self.check;
        if let (Some(pattern), None) = (&check.required, self.counted()) {
            self.test_match(pattern, value, faults);
        }
        if let Some(pattern) = &check.forbid {
            pattern.each_match(value.text, usize::MAX, |found| {
                let (subject, place) = (format!("`{}`", self.name.written), self.record.place(value.span_of(&found)));
                faults.push(text::forbidden(&pattern.written, &value.text[found], &subject, place));
            });
        }
        if let Some(Words(valid)) = &check.one_of {
            each_failing(value, &|value| self.is_one_of(valid, value), &mut |item| {
                let valid: Vec<&str> = valid.iter().map(String::as_str).collect();
                let problem = format!("is not {}", phrasing::choices(&valid));
                faults.push(self.fault(item, "one-of", &problem, &words::suggestion(item.text, &valid)));
            });
        }
        if check.is == Some(ValueKind::Path) {
            each_failing(value, &|value| self.is_path(value), &mut |item| {
                let advice = "write the path of a tracked file or folder, from the repository root or from this record";
                faults.push(self.fault(item, "path", "is no file or folder", advice));
            });
        }
        if check.is == Some(ValueKind::Date) || check.max_age.is_some() {
            // The comma of `May 1, 2024` or of `2024-05-01, by Ann` parts no list.
            if value.parts().next().is_some_and(|first| first.text.parse::<Date>().is_ok()) {
                let dates = value.parts().filter(|part| part.text.starts_with(|c: char| c.is_ascii_digit()));
                faults.extend(dates.filter_map(|part| self.test_date(&part)));
            } else {
                faults.extend(self.test_date(value));
            }
        }
    }

    /// A line with commas may be a list or a sentence, so it passes as either.
    fn test_match(&self, pattern: &Expression, value: &FieldValue, faults: &mut Vec<Finding>) {
        let passes = |value: &FieldValue| pattern.is_match(value.text);
        if passes(value) {
            return;
        }
        let mut report = |item: &FieldValue| {
            let problem = format!("does not match `{}`", pattern.written);
            faults.push(self.fault(item, "match", &problem, "write it in the form that the pattern asks for"));
        };
        if value.form == Form::Line && value.parts().any(|part| passes(&part)) {
            each_failing(value, &passes, &mut report);
        } else {
            report(value);
        }
    }

    fn is_one_of(&self, valid: &[String], value: &FieldValue) -> bool {
        match self.record.document.status() {
            // `Superseded by ADR-0007` is `superseded`.
            Some(status) if self.name.key == "status" => {
                valid.iter().any(|word| value::is_alike(word, &status.word) || value::is_alike(word, value.text))
            }
            _ => valid.iter().any(|word| word == value.text),
        }
    }

    fn is_path(&self, value: &FieldValue) -> bool {
        let links = &self.record.document.body.links;
        let link = links.iter().find(|link| span::overlap(&link.span, &value.span));
        let written = match link {
            Some(link) if value.parts().next().is_none() => &link.destination,
            _ => value.text,
        };
        self.cx.after.names_existing_path(written, &self.record.path)
    }

    fn test_date(&self, value: &FieldValue) -> Option<Finding> {
        let unclear = |problem: &str| Some(self.fault(value, "date", problem, "write it as YYYY-MM-DD"));
        let mut day = value.text.parse::<Date>().ok();
        if day.is_none() {
            let read = date::read(value.text);
            if !matches!(read.kind, date::DateKind::Iso | date::DateKind::Spelled) {
                return unclear("is not a date");
            }
            day = read.iso.and_then(|iso| iso.parse().ok());
        }
        let max_age = self.check.max_age?;
        let Some(day) = day else { return unclear("does not say which day it is") };
        let age = self.cx.today?.duration_since(day).as_hours() / 24;
        if age <= i64::from(max_age) {
            return None;
        }
        let days = phrasing::count(usize::try_from(age).unwrap_or(0), "day");
        let limit = if max_age == 0 { String::new() } else { format!(", and the limit is {max_age}") };
        let advice = "review the record, then settle it or give it a new date";
        Some(self.fault(value, "age", &format!("was {days} ago{limit}"), advice))
    }

    fn fault(&self, value: &FieldValue, test: &str, problem: &str, advice: &str) -> Finding {
        let shown = phrasing::excerpt(value.text);
        // Commands rewrite these fields, which must not make an old fault a new one.
        let is_rewritten = matches!(self.name.key.as_str(), "filename" | "status" | "date");
        let detail = if is_rewritten { test.to_owned() } else { format!("{test} {shown}") };
        let message = format!("`{shown}` in `{}` {problem}", self.name.written);
        fault(self.record.place(value.span.clone()), message, advice, &detail)
    }

    /// A fault of the field as a whole.
    fn field_fault(&self, span: Span, message: String, advice: &str) -> Finding {
        fault(self.record.place(span), message, advice, "field")
    }
}

/// Reports a value that fails, or each of its parts that does.
fn each_failing(value: &FieldValue, passes: &dyn Fn(&FieldValue) -> bool, report: &mut dyn FnMut(&FieldValue)) {
    if passes(value) {
        return;
    }
    if value.parts().next().is_none() {
        report(value);
    }
    for part in value.parts().filter(|part| !passes(part)) {
        report(&part);
    }
}
