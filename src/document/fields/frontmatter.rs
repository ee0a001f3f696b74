//! Reads the keys of the frontmatter as fields.

use super::{Field, HeaderReader, is_status_label};
use crate::base::{Span, words};
use crate::document::Verb;
use crate::markup::passage::{Passage, Phrase};
use crate::markup::{FieldForm, Frontmatter, Key, Link, Markup};

impl HeaderReader {
    /// Links that values hold are added to `links`.
    pub fn read_frontmatter(&mut self, text: &str, frontmatter: &Frontmatter, links: &mut Vec<Link>) {
        let form = FieldForm::Frontmatter;
        for key in &frontmatter.keys {
            let folded = words::fold(&key.name);
            let is_status = is_status_label(&folded);
            if is_status || Verb::of_key(&folded).is_some() {
                let known_links = links.len();
                let passages = passages_of(text, key, links);
                self.note_links(links, known_links);
                // What broken YAML says of other records cannot be trusted.
                if is_status || frontmatter.problem.is_none() {
                    let values: Vec<Phrase> = passages.iter().map(Passage::whole).collect();
                    self.interpret(&folded, &values, form, key.span.start..key.value_span.end.max(key.span.end));
                }
            }
            let (label_span, span) = (key.span.clone(), key.value_span.clone());
            self.fields.push(Field { key: folded, label_span, text: key.text(), span, form });
        }
    }
}

/// A passage for each scalar of `key`.
fn passages_of(text: &str, key: &Key, links: &mut Vec<Link>) -> Vec<Passage> {
    let mut passages = Vec::with_capacity(key.items.len());
    for (value, span) in &key.items {
        passages.push(match span {
            Some(span) => with_links(text, span, links).unwrap_or_else(|| Passage::verbatim(value, span.clone())),
            None => Passage::verbatim(value, key.value_span.clone()),
        });
    }
    passages
}

/// The scalar at `span`, if it holds a link. Writers put Markdown links there, whatever the body's markup.
fn with_links(text: &str, span: &Span, links: &mut Vec<Link>) -> Option<Passage> {
    // Most values are a word or an id, which is not worth a parse.
    if text[span.clone()].chars().all(|c| c.is_alphanumeric() || c == ' ' || c == '-') {
        return None;
    }
    let mut body = Markup::Markdown.syntax().parse(text, span.clone());
    if !body.links.iter().any(|link| link.is_shown) {
        return None;
    }
    let mut passage = body.passages.pop()?;
    for run in &mut passage.runs {
        run.link = run.link.map(|link| link + links.len());
    }
    links.append(&mut body.links);
    Some(passage)
}
