//! The steps from a file's bytes to a [`Document`].

use super::vocabulary::Dialect;
use super::{Document, Heading, Keep, Unreadable, conflict, fields, title, unreadable};
use crate::base::{Decoded, Span, Text, words};
use crate::markup::{Frontmatter, Link, Markup, trim};

/// What some text is to be read as.
struct Form {
    markup: Markup,
    keep: Keep,
    is_entry: bool,
}

impl Document {
    /// `dialect` has the words that the document's log declares for itself.
    pub fn read(decoded: Decoded, markup: Markup, keep: Keep, dialect: &Dialect) -> Document {
        match unreadable::in_text(&decoded) {
            Some(why @ (Unreadable::Binary | Unreadable::CarriageReturns)) => Document::unread(markup, why),
            // Only the text is kept, to show the place.
            Some(why @ Unreadable::Nul(_)) => Document { text: decoded.text, ..Document::unread(markup, why) },
            unreadable => Document::from_text(decoded, unreadable, Form { markup, keep, is_entry: false }, dialect),
        }
    }

    /// Reads text that is in memory, and keeps its passages.
    pub fn parse(text: &str, markup: Markup) -> Document {
        Document::parse_in(text, markup, &Dialect::default())
    }

    /// As [`Document::parse`], for a log that may have words of its own.
    pub fn parse_in(text: &str, markup: Markup, dialect: &Dialect) -> Document {
        Document::read(text.to_owned().into(), markup, Keep::All, dialect)
    }

    /// A document with no text, since any reading of the file would be a misreading.
    pub fn unread(markup: Markup, why: Unreadable) -> Document {
        let form = Form { markup, keep: Keep::Metadata, is_entry: false };
        Document::from_text(String::new().into(), Some(why), form, &Dialect::default())
    }

    /// Reads the entry that takes up some lines of this file.
    pub fn entry(&self, lines: Span, dialect: &Dialect) -> Document {
        self.read_part(lines, Form { markup: self.markup, keep: Keep::Metadata, is_entry: true }, dialect)
    }

    /// Reads some lines of this file that are no entry, and keeps their passages.
    pub fn part(&self, lines: Span, dialect: &Dialect) -> Document {
        self.read_part(lines, Form { markup: self.markup, keep: Keep::All, is_entry: false }, dialect)
    }

    fn read_part(&self, lines: Span, form: Form, dialect: &Dialect) -> Document {
        let decoded = Decoded { text: Text::part(&self.text, lines), foreign_encoding: self.foreign_encoding };
        Document::from_text(decoded, None, form, dialect)
    }

    /// What this document would read as if it had `text`.
    pub fn with_text(&self, text: &str, dialect: &Dialect) -> Document {
        if !self.is_entry {
            return Document::parse_in(text, self.markup, dialect);
        }
        let form = Form { markup: self.markup, keep: Keep::All, is_entry: true };
        Document::from_text(text.to_owned().into(), None, form, dialect)
    }

    fn from_text(decoded: Decoded, unreadable: Option<Unreadable>, form: Form, dialect: &Dialect) -> Document {
        let Form { markup, keep, is_entry } = form;
        let Decoded { text, foreign_encoding } = decoded;
        let mut frontmatter = Frontmatter::read(&text, markup.syntax());
        let start = frontmatter.as_ref().map_or(text.start(), |frontmatter| frontmatter.span.end);
        // Telling a conflict's marker from text takes the passages around it.
        let may_conflict = conflict::is_possible(&text);
        let mut body = match keep {
            Keep::Metadata if !may_conflict => markup.syntax().skim(&text, start..text.len()),
            _ => markup.syntax().parse(&text, start..text.len()),
        };
        let unreadable = unreadable.or_else(|| may_conflict.then(|| unreadable::conflict(&text, &body))?);
        let headings: Vec<Heading> =
            std::mem::take(&mut body.headlines).iter().map(|it| Heading::new(it, dialect)).collect();

        let mut metadata = fields::HeaderReader { dialect: dialect.clone(), ..fields::HeaderReader::default() };
        metadata.note_links(&body.links, 0);
        if let Some(frontmatter) = &mut frontmatter {
            read_keys(&mut metadata, &text, frontmatter, &mut body.links);
        }
        body.unmask(markup.syntax(), &text, usize::MAX, |heading| heading.is_none());
        let declared =
            title::from_fields(&metadata.fields).map(|key| key.text).or_else(|| title::in_opening_lines(&body));
        let declared = declared.as_deref();
        let heading =
            if is_entry { title::of_entry(&body, &headings) } else { title::from_heading(&body, &headings, declared) };
        metadata.read_body(
            markup.syntax(),
            &text,
            &mut body,
            &headings,
            heading.as_ref().and_then(|title| title.heading),
        );
        if is_entry
            && metadata.statuses.is_empty()
            && let Some(state) = title::state_of_entry(&body)
        {
            metadata.read_state_in_title(state);
        }
        // Some templates have a Title section or a `Title:` line.
        let title = heading
            .filter(|heading| is_entry || declared.is_none_or(|declared| heading.agrees_with(declared)))
            .or_else(|| title::from_fields(&metadata.fields))
            .or_else(|| title::displayed(&text, &body));

        if keep == Keep::Metadata {
            body.shrink();
        }
        let fields::HeaderReader { mut fields, mut statuses, mut relations, .. } = metadata;
        trim(&mut fields);
        trim(&mut statuses);
        trim(&mut relations);
        Document {
            text,
            markup,
            foreign_encoding,
            unreadable,
            frontmatter,
            body,
            headings,
            title,
            fields,
            statuses,
            relations,
            is_entry,
        }
    }
}

/// Reads each of the team's own keys under its field's name. The frontmatter is left as it is written.
fn read_keys(metadata: &mut fields::HeaderReader, text: &str, frontmatter: &mut Frontmatter, links: &mut Vec<Link>) {
    let mut renamed = Vec::new();
    if metadata.dialect.has_labels() {
        for (at, key) in frontmatter.keys.iter_mut().enumerate() {
            if let Some(field) = metadata.dialect.field(&words::fold(&key.name)) {
                renamed.push((at, std::mem::replace(&mut key.name, field.to_owned())));
            }
        }
    }
    metadata.read_frontmatter(text, frontmatter, links);
    for (at, name) in renamed {
        frontmatter.keys[at].name = name;
    }
}
