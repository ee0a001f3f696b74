//! Writes "supersedes" on the newer record, in the form that the record and its profile have room for.

use super::status::{fill, reference, whole};
use crate::base::Splice;
use crate::document::{Field, Verb, vocabulary};
use crate::log::{Catalog, Record};
use crate::markup::{Carrier, Shape};

/// `None` where the record says so already, or has no place to say it.
pub fn supersedes(catalog: &Catalog, new: &Record, old: &Record) -> Option<Splice> {
    let (document, policy) = (&new.document, &catalog.log_of(new).policy);
    if catalog
        .relations(new)
        .any(|(relation, target)| relation.verb == Verb::Supersedes && target.record() == Some(old.at))
    {
        return None;
    }
    let (source, newline) = (&document.text, document.text.newline());
    let name = |carrier: Carrier| reference(catalog, new, old, carrier);
    let is_usable = |field: &&Field| {
        Verb::of_key(&field.key) == Some(Verb::Supersedes)
            && (field.carrier == Carrier::Frontmatter || !policy.has_typed_relations())
    };
    match document.fields.iter().find(is_usable) {
        Some(field) if field.carrier == Carrier::Frontmatter => {
            return extend_key(new, field, &name(Carrier::Frontmatter));
        }
        Some(field) if vocabulary::is_nothing(&field.text) => {
            return Some(fill(document, &field.span, &name(field.carrier)));
        }
        // In front, where no remark about an earlier target can seem to qualify it.
        Some(field) => {
            return Some(Splice::insert(whole(document, &field.span).start, format!("{}, ", name(field.carrier))));
        }
        None => {}
    }
    let status = if policy.has_typed_relations() { document.statuses.first() } else { document.statuses.last() }?;
    match status.carrier {
        Carrier::Frontmatter => {
            let frontmatter = document
                .frontmatter
                .as_ref()
                .filter(|frontmatter| !frontmatter.is_toml && policy.allows_key("supersedes"))?;
            Some(Splice::insert(
                frontmatter.end_of_keys,
                format!("supersedes: [{}]{newline}", name(Carrier::Frontmatter)),
            ))
        }
        Carrier::Section => Some(Splice::insert(
            source.line_at(status.extent.end.saturating_sub(1)).end,
            format!("{newline}{newline}Supersedes {}", name(Carrier::Section)),
        )),
        carrier => {
            // A new line in the shape of the status's own, after the date where that follows.
            let label = &document.fields.iter().find(|field| field.span == status.span)?.label_span;
            let line = source.line_at(label.start);
            let closing: String = source[label.end..].chars().take_while(|c| ":*_ ".contains(*c)).collect();
            let opening =
                source.get(line.start..label.start).filter(|opening| !opening.contains(char::is_alphanumeric))?;
            let anchor = document
                .date_field()
                .filter(|date| date.carrier == carrier && date.span.start > label.start)
                .map_or(status.extent.end, |date| date.span.end);
            let last = source.line_at(anchor.saturating_sub(1));
            let hard_break = ["  ", "\\"].into_iter().find(|mark| source[line.clone()].ends_with(mark)).unwrap_or("");
            let is_own_paragraph = hard_break.is_empty()
                && matches!(carrier, Carrier::Bold | Carrier::Plain)
                && source[line.end..].starts_with(&newline.repeat(2));
            let joint = if source[last.clone()].ends_with(hard_break) { "" } else { hard_break };
            let ending = if source[last.clone()].ends_with(hard_break) { hard_break } else { "" };
            let row = match carrier {
                // Only a table with a label and its value in each row has room for another.
                Carrier::Table if line.contains(&status.span.start) && source[line].matches('|').count() <= 3 => {
                    format!("| Supersedes | {} |", name(carrier))
                }
                Carrier::Table => return None,
                _ if closing.contains(':') && opening.matches('*').count() / 2 == closing.matches('*').count() / 2 => {
                    format!("{opening}Supersedes{closing}{}{ending}", name(carrier))
                }
                _ => format!("{}**Supersedes:** {}{ending}", opening.trim_end_matches(['*', '_']), name(carrier)),
            };
            Some(Splice::insert(last.end, format!("{joint}{}{row}", newline.repeat(1 + usize::from(is_own_paragraph)))))
        }
    }
}

/// Adds an item to a frontmatter key, however its value is written.
fn extend_key(record: &Record, field: &Field, item: &str) -> Option<Splice> {
    let source = &record.document.text;
    let key = record.document.valid_keys().iter().find(|key| key.span == field.label_span)?;
    let (span, written) = (key.value_span.clone(), &source[key.value_span.clone()]);
    let quotes = usize::from(source[..span.start].ends_with(['"', '\'']));
    let quoted = span.start - quotes..span.end + quotes;
    match key.shape {
        Shape::List if written.starts_with('[') => Some(Splice::insert(
            span.start + 1,
            if key.items.is_empty() { item.to_owned() } else { format!("{item}, ") },
        )),
        Shape::List => {
            let indent = &source[source.line_at(span.start).start..span.start];
            Some(Splice::insert(source.line_at(span.end).end, format!("{}{indent}- {item}", source.newline())))
        }
        _ if vocabulary::is_nothing(&field.text) => {
            Some(Splice::new(quoted, format!("{}[{item}]", if span.is_empty() && quotes == 0 { " " } else { "" })))
        }
        Shape::Scalar if quotes == 1 || !written.contains(['[', '\n']) => {
            Some(Splice::new(quoted.clone(), format!("[{}, {item}]", &source[quoted])))
        }
        _ => None,
    }
}
