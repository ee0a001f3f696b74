//! How a log labels the links by which one record names another.

use foldhash::HashMap;

use super::commonest;
use crate::base::paths;
use crate::document::id::Written;
use crate::document::{Target, Verb};
use crate::log::Record;
use crate::markup::Syntax;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum LinkLabel {
    /// `0005-use-kafka.md`
    FileName,
    /// `0005-use-kafka`
    Stem,
    /// The title as its record writes it, with the id.
    Heading,
    /// `Use Kafka`
    Title,
    /// `ADR-5`, or `ADR-5: Use Kafka`
    Id(IdLabel),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct IdLabel {
    /// The prefix of the ids that are labelled so.
    prefix: String,
    before_number: String,
    digits: usize,
    /// `None` where no title follows.
    before_title: Option<String>,
}

impl LinkLabel {
    /// The commonest form in supersessions, or where there is none, in the other relations.
    pub(super) fn learn(records: &[Record]) -> Option<LinkLabel> {
        let by_path: HashMap<&str, &Record> = records.iter().map(|record| (record.path.as_str(), record)).collect();
        let (mut supersessions, mut others) = (Vec::new(), Vec::new());
        for record in records.iter().rev() {
            for relation in &record.document.relations {
                let Target::Link(at) = relation.target else { continue };
                let Some(link) = record.document.body.links.get(at) else { continue };
                let Some(target) = record.destinations.get(at).and_then(|to| by_path.get(to.found()?)) else {
                    continue;
                };
                let is_supersession = matches!(relation.verb, Verb::Supersedes | Verb::SupersededBy);
                let forms = if is_supersession { &mut supersessions } else { &mut others };
                forms.extend(LinkLabel::read(&link.label, target));
            }
        }
        commonest(supersessions).or_else(|| commonest(others))
    }

    fn read(label: &str, target: &Record) -> Option<LinkLabel> {
        if label == paths::file_name(&target.path) {
            return Some(LinkLabel::FileName);
        }
        if label == target.name.stem {
            return Some(LinkLabel::Stem);
        }
        match &target.document.title {
            Some(title) if label.eq_ignore_ascii_case(&title.text) => Some(LinkLabel::Title),
            Some(title) if label.eq_ignore_ascii_case(&title.full) => Some(LinkLabel::Heading),
            _ => IdLabel::read(label, target).map(LinkLabel::Id),
        }
    }

    /// The label of a link to `target`, as source. `None` where the record lacks a part of this form.
    pub fn write(&self, target: &Record, syntax: &dyn Syntax) -> Option<String> {
        let title = target.document.title.as_ref().filter(|title| !title.text.is_empty());
        match self {
            LinkLabel::FileName => Some(syntax.escape(paths::file_name(&target.path))),
            LinkLabel::Stem => Some(syntax.escape(&target.name.stem)),
            LinkLabel::Heading => Some(syntax.escape(&title?.full)),
            LinkLabel::Title => Some(title?.inline(syntax)),
            LinkLabel::Id(form) => {
                let id = target.id.as_ref().filter(|id| id.prefix == form.prefix && id.suffix.is_empty())?;
                let mut label = format!("{}{:02$}", form.before_number, id.number, form.digits);
                if let Some(gap) = &form.before_title {
                    label = format!("{label}{gap}{}", title?.text);
                }
                Some(syntax.escape(&label))
            }
        }
    }
}

impl IdLabel {
    fn read(label: &str, target: &Record) -> Option<IdLabel> {
        let own = target.id.as_ref()?;
        let written = Written::read(label).filter(|written| written.number == own.number)?;
        let rest = &label[written.end..];
        // The words may be a shortened title, or one that has changed since.
        let before_title = rest.find(char::is_alphanumeric).map(|at| rest[..at].to_owned());
        if before_title.as_ref().is_some_and(|gap| !gap.ends_with(' ')) {
            return None;
        }
        Some(IdLabel {
            prefix: own.prefix.clone(),
            before_number: label[..written.digits.start].to_owned(),
            digits: if written.is_padded() { written.digits.len() } else { 1 },
            before_title,
        })
    }
}
