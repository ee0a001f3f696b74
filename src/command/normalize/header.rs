//! Gathers a record's metadata, from any carrier, into bold header lines.

use crate::base::{Span, words};
use crate::document::vocabulary::{self, DATE_LABELS, STATUS_LABELS};
use crate::document::{Document, Field, Reading};
use crate::edit::status::whole;
use crate::markup::markdown::escape;
use crate::markup::{BlockKind, Carrier};

pub const FILLER: &str = "TBD";
/// Further fields follow these, in the order that they had.
const ORDER: [&str; 6] = ["status", "version", "date", "supersedes", "relatedadrs", "relatedprds"];
const MAX_LABEL_WORDS: usize = 3;

pub struct Header {
    /// Each line's label and its value, as Markdown.
    lines: Vec<(String, String)>,
    /// The text that the lines replace.
    pub lifted: Vec<Span>,
}

impl Header {
    /// `within` is the part between the title and the first section.
    pub fn gather(document: &Document, within: &Span, keeps_sections: bool) -> Header {
        let mut header = Header { lines: Vec::new(), lifted: Vec::new() };
        header.lift_lines(document, within);
        if !keeps_sections {
            header.lift_sections(document);
        }
        let stated = document.status().map(|status| match status.carrier {
            Carrier::Frontmatter if !document.text[status.span.clone()].contains("](") => escape(&status.text),
            // A line that wraps, or holds markup that opens elsewhere, stays where it is, and only its first word is repeated.
            _ if status.extent.end > document.text.line_at(status.span.end).end
                || status.reading == Reading::Template =>
            {
                escape(&status.word)
            }
            _ => document.text[whole(document, &status.span)].to_owned(),
        });
        let status = header
            .take(STATUS_LABELS)
            .or(stated.filter(|_| document.status().is_some_and(|status| matches!(status.reading, Reading::State(_)))));
        let version = header.take(&["version"]).or_else(|| document.field("version").map(|field| escape(&field.text)));
        let date = header
            .take(DATE_LABELS)
            .or_else(|| document.date_field().map(|field| escape(&field.text)))
            .or_else(|| document.date());
        let required = [
            ("Status", in_state_form(status)),
            ("Version", version.unwrap_or_else(|| "1.0".to_owned())),
            ("Date", date.unwrap_or_else(|| FILLER.to_owned())),
        ];
        header.lines.splice(0..0, required.map(|(label, value)| (label.to_owned(), value)));
        header
            .lines
            .sort_by_key(|(label, _)| ORDER.iter().position(|key| *key == words::fold(label)).unwrap_or(ORDER.len()));
        header
    }

    pub fn render(&self) -> String {
        self.lines
            .iter()
            .map(|(label, value)| format!("{}  \n", format!("**{label}:** {value}").trim_end()))
            .collect::<String>()
            + "\n---"
    }

    /// Takes out the line with one of these labels. One in another language stays too, since its label is a word.
    fn take(&mut self, keys: &[&str]) -> Option<String> {
        let at = self.lines.iter().position(|(label, _)| keys.contains(&words::fold(label).as_str()))?;
        let value =
            if words::fold(&self.lines[at].0) == keys[0] { self.lines.remove(at).1 } else { self.lines[at].1.clone() };
        Some(value).filter(|value| !value.is_empty())
    }

    /// Paragraphs and list items that are nothing but `Label: value` fields.
    fn lift_lines(&mut self, document: &Document, within: &Span) {
        let (source, blocks) = (&document.text, &document.body.blocks);
        for (at, block) in
            blocks.iter().enumerate().filter(|(_, block)| within.contains(&block.span().start) && !block.quoted)
        {
            let fields: Vec<&Field> =
                document.fields.iter().filter(|field| block.span().contains(&field.label_span.start)).collect();
            let opens_block = fields.first().is_some_and(|first| {
                source[block.span().start..first.label_span.start].chars().all(|c| "*_".contains(c))
            });
            let has_children = blocks.get(at + 1).is_some_and(|next| {
                next.depth > block.depth || next.depth == block.depth && block.depth > 0 && next.kind != BlockKind::Item
            });
            let is_plain = matches!((block.kind, block.depth), (BlockKind::Paragraph, 0) | (BlockKind::Item, 1))
                && !source[source.line_at(block.span().start).start..block.span().start]
                    .contains(|c: char| c.is_ascii_digit() || c == '[');
            let is_metadata = fields.iter().any(|field| {
                vocabulary::is_label(&field.key)
                    || field.carrier != Carrier::Plain
                        && words::split(&source[field.label_span.clone()]).count() <= MAX_LABEL_WORDS
            });
            if !(opens_block && is_plain && is_metadata) || has_children {
                continue;
            }
            let ends = fields
                .iter()
                .skip(1)
                .map(|next| source[..next.label_span.start].trim_end_matches(['*', '_']).len())
                .chain([block.span().end]);
            for (field, end) in fields.iter().zip(ends) {
                let label = &source[field.label_span.clone()];
                let value = source[field.label_span.end..end.max(field.label_span.end)]
                    .trim_start_matches(['*', '_'])
                    .trim_start_matches([':', '：']);
                let value = value
                    .strip_prefix("**")
                    .filter(|rest| rest.starts_with(char::is_whitespace) || rest.is_empty())
                    .unwrap_or(value);
                let value = value.trim_end_matches(|c: char| c.is_whitespace() || "|·•\\".contains(c)).trim();
                // In `**Status: Accepted**` the emphasis closes after the value.
                let value =
                    if value.matches("**").count() % 2 == 1 { value.replacen("**", "", 1) } else { value.to_owned() };
                self.lines.push((label.to_owned(), value.lines().map(str::trim).collect::<Vec<_>>().join(" ")));
            }
            self.lifted.push(source.whole_lines(&block.span()));
        }
    }

    /// A Status or Date section that holds a single paragraph.
    fn lift_sections(&mut self, document: &Document) {
        for (at, heading) in document
            .sections()
            .filter(|(_, heading)| ["status", "date"].contains(&heading.text.to_lowercase().as_str()))
        {
            let (span, is_taken) =
                (document.section_span(at), self.lines.iter().any(|(label, _)| words::fold(label) == heading.key));
            let content = document.text[span.clone()].trim().trim_end_matches("---").trim_end();
            let is_read = document.fields.iter().any(|field| heading.span().contains(&field.label_span.start))
                && (heading.key == "date"
                    || document.statuses.iter().any(|status| {
                        matches!(status.reading, Reading::State(_)) && span.contains(&status.span.start)
                    }));
            if let [only] = document.section_blocks(at)
                && only.kind == BlockKind::Paragraph
                && document.text[only.span()] == *content
                && !content.contains('\n')
                && is_read
                && !is_taken
            {
                self.lines.push((words::capitalise(&heading.key), content.to_owned()));
                self.lifted.push(heading.span().start..span.end);
            }
        }
    }
}

/// A status that opens with one of the five states, capitalised. Other wording follows in brackets.
fn in_state_form(status: Option<String>) -> String {
    let Some(written) = status else { return FILLER.to_owned() };
    let document = Document::from_markdown(&format!("**Status:** {written}"));
    match document.status() {
        Some(status) if status.word == FILLER => written,
        Some(status) => match status.reading {
            Reading::State(state)
                if status.word.eq_ignore_ascii_case(state.name())
                    && status.text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(&status.word) =>
            {
                written.replacen(&status.word, &words::capitalise(state.name()), 1)
            }
            Reading::State(state) => format!("{} ({written})", words::capitalise(state.name())),
            _ => format!("{FILLER} ({written})"),
        },
        None => format!("{FILLER} ({written})"),
    }
}
