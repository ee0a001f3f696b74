//! The half of the proof that covers what stays: both versions of a file are read, and each line must read as it did.
//!
//! Lines are matched by their text, not by their place, so the proof also holds where rows or sections move.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::loss;
use crate::base::{Span, SpanSet, Splice, phrasing, text};
use crate::config::Policy;
use crate::document::Document;
use crate::markup::BlockKind;

/// A word that a write would lose, or a line that it would change the meaning of.
pub struct Damage {
    /// The place in the old version, or the file's start where the line is new.
    pub span: Span,
    pub message: String,
}

/// A file before or after a write. Nothing is proved of its `generated` parts, which are written anew.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub document: &'a Document,
    pub generated: &'a [Span],
    /// Only a record has fields. In any other document, a line that looks like one is prose.
    pub is_record: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Edit,
    /// Headings and fields may take another form, and every other line must stay.
    Rearrange,
}

/// What a line is to a reader.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct LineMeaning {
    part: LineKind,
    links: usize,
    fields: Vec<CompactString>,
    /// Whether a conditional or a fold holds it.
    is_enclosed: bool,
    /// For an anchor or the like, the heading that it is on, without the digits that a renumber may change.
    attached_to: Option<CompactString>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum LineKind {
    #[default]
    Unshown,
    Frontmatter,
    Heading(u8),
    Block {
        kind: BlockKind,
        depth: u8,
        quoted: bool,
    },
    Comment,
}

struct ParsedLine<'a> {
    span: Span,
    text: &'a str,
    meaning: LineMeaning,
    /// Where the code, comment or conditional that holds it opens, as a position among the lines.
    hidden_by: Option<usize>,
    /// Whether the line is part of a heading or a field.
    is_metadata: bool,
}

impl<'a> From<&'a Document> for Version<'a> {
    fn from(document: &'a Document) -> Version<'a> {
        Version { document, generated: &[], is_record: true }
    }
}

pub fn verify(old: Version, new: Version, intent: Intent) -> Result<(), Damage> {
    if !old.document.is_read_in_full() {
        return Ok(());
    }
    if !new.document.is_read_in_full()
        || new.document.has_invalid_frontmatter() && !old.document.has_invalid_frontmatter()
    {
        return Err(Damage { span: 0..0, message: "the file could no longer be read".to_owned() });
    }
    let (before, after) = (read(old, intent), read(new, intent));
    let (gone, added) = (unmatched(&before, &after), unmatched(&after, &before));
    let added_texts: HashMap<&str, &ParsedLine> = added.iter().map(|&at| (after[at].text, &after[at])).collect();
    for line in gone.iter().map(|&at| &before[at]) {
        let has_words = line.text.contains(char::is_alphanumeric);
        let outcome = match added_texts.get(line.text) {
            // Underlines and rules come and go with their headings, and look alike.
            _ if intent == Intent::Rearrange && !has_words => continue,
            Some(now) => difference(&line.meaning, &now.meaning),
            None if intent == Intent::Rearrange && !line.is_metadata => "be lost".to_owned(),
            None => continue,
        };
        let message = format!("`{}` would {outcome}", phrasing::excerpt(line.text));
        return Err(Damage { span: line.span.clone(), message });
    }
    if intent == Intent::Rearrange {
        return Ok(());
    }

    // New words may join a hidden part only where the write is about that part: it edits a line there, or a field is there.
    let opening = |lines: &[ParsedLine], line: &ParsedLine| line.hidden_by.map(|at| lines[at].text.to_owned());
    let edited = gone.iter().map(|&at| &before[at]).chain(before.iter().filter(|line| !line.meaning.fields.is_empty()));
    let open: HashSet<String> = edited.filter_map(|line| opening(&before, line)).collect();
    let new_lines: HashSet<usize> = added.iter().copied().collect();
    for line in added.iter().map(|&at| &after[at]) {
        let is_listed = matches!(line.meaning.part, LineKind::Block { kind: BlockKind::Table | BlockKind::Item, .. });
        let joins_a_list = is_listed || line.meaning.links > 0;
        let is_in_old_part = line.hidden_by.is_some_and(|at| !new_lines.contains(&at));
        if is_in_old_part && !joins_a_list && opening(&after, line).is_some_and(|text| !open.contains(&text)) {
            let text = phrasing::excerpt(line.text);
            let message = format!("`{text}` would be hidden in code, a comment or a conditional");
            return Err(Damage { span: 0..0, message });
        }
    }
    Ok(())
}

/// The first of several ways to edit a document that does no damage, and whose result `is_meant`.
pub fn first_proved(
    document: &Document,
    policy: &Policy,
    ways: impl IntoIterator<Item = Vec<Splice>>,
    is_meant: impl Fn(&Document) -> bool,
) -> Option<Vec<Splice>> {
    ways.into_iter().find(|splices| {
        let text = document.syntax().apply(&document.text, splices.clone());
        let result = document.with_text(&text, &policy.dialect);
        is_meant(&result)
            && !result.breaks_out()
            && loss::verify(&document.text, &text, splices).is_ok()
            && verify(document.into(), (&result).into(), Intent::Edit).is_ok()
    })
}

/// The positions of the `lines` that have no equal, in text and meaning, among `others`.
fn unmatched(lines: &[ParsedLine], others: &[ParsedLine]) -> Vec<usize> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty());
    let left = loss::surplus(filled, others.iter().enumerate(), |&(_, line)| (line.text, &line.meaning));
    left.into_iter().map(|(at, _)| at).collect()
}

fn difference(old: &LineMeaning, new: &LineMeaning) -> String {
    if old.part != new.part {
        return format!("be read as {} instead of {}", new.part.name(), old.part.name());
    }
    let changes = [
        (old.attached_to != new.attached_to, "be on another section"),
        (old.is_enclosed != new.is_enclosed, "move into or out of a conditional or a fold"),
        (old.fields != new.fields, "no longer be read as the same field"),
    ];
    let first = changes.iter().find(|(has_changed, _)| *has_changed);
    first.map_or("no longer have the same links", |(_, what)| what).to_owned()
}

impl LineKind {
    fn name(self) -> String {
        match self {
            LineKind::Unshown => "markup".to_owned(),
            LineKind::Frontmatter => "frontmatter".to_owned(),
            LineKind::Comment => "a comment".to_owned(),
            LineKind::Heading(level) => format!("a heading of level {level}"),
            LineKind::Block { kind: BlockKind::Code, .. } => "code".to_owned(),
            LineKind::Block { kind: BlockKind::Table, .. } => "a table".to_owned(),
            LineKind::Block { kind: BlockKind::Html, .. } => "HTML".to_owned(),
            LineKind::Block { quoted: true, .. } => "a quote".to_owned(),
            LineKind::Block { depth: 0, .. } => "a paragraph".to_owned(),
            LineKind::Block { depth, .. } => format!("part of a list at depth {depth}"),
        }
    }
}

fn read<'a>(Version { document, generated, is_record }: Version<'a>, intent: Intent) -> Vec<ParsedLine<'a>> {
    let (source, body) = (&document.text, &document.body);
    let generated = SpanSet::from_iter(generated.iter().cloned());
    let mut lines = Vec::new();
    for (start, line) in text::lines_from(source, source.start()) {
        let span = start..start + line.len();
        let text = if generated.overlaps(&span) { "" } else { line.trim_end() };
        lines.push(ParsedLine { span, text, meaning: LineMeaning::default(), hidden_by: None, is_metadata: false });
    }
    let starts: Vec<usize> = lines.iter().map(|line| line.span.start).collect();
    let line_of = |at: usize| starts.partition_point(|&start| start <= at).saturating_sub(1);
    let mut mark = |span: Span, note: &dyn Fn(&mut ParsedLine, usize)| {
        let (first, last) = (line_of(span.start), line_of(span.end.saturating_sub(1).max(span.start)));
        lines.iter_mut().take(last + 1).skip(first).for_each(|line| note(line, first));
    };

    mark(0..document.body_start(), &|line, _| {
        line.meaning.part = if document.frontmatter.is_some() { LineKind::Frontmatter } else { LineKind::Unshown }
    });
    for span in document.syntax().enclosures(source, body) {
        mark(span, &|line, first| (line.meaning.is_enclosed, line.hidden_by) = (true, Some(first)));
    }
    for span in &body.comments {
        mark(span.clone(), &|line, first| (line.meaning.part, line.hidden_by) = (LineKind::Comment, Some(first)));
    }
    for block in &body.blocks {
        mark(block.span(), &|line, first| {
            line.meaning.part = LineKind::Block { kind: block.kind, depth: block.depth, quoted: block.quoted };
            line.hidden_by = if block.kind == BlockKind::Code { Some(first) } else { line.hidden_by };
        });
    }
    for (at, heading) in document.headings.iter().enumerate() {
        let level = if intent == Intent::Edit { heading.level } else { 0 };
        mark(heading.span(), &|line, _| (line.meaning.part, line.is_metadata) = (LineKind::Heading(level), true));
        let is_title = document.title.as_ref().is_some_and(|title| title.heading == Some(at));
        let lead = document.heading_start(at)..heading.span().start;
        if !lead.is_empty() {
            mark(lead, &|line, _| {
                line.meaning.attached_to =
                    Some(if is_title { "".into() } else { heading.label.chars().filter(|c| !c.is_numeric()).collect() })
            });
        }
    }
    for link in body.links.iter().filter(|link| link.is_shown) {
        mark(link.span.start..link.span.start, &|line, _| line.meaning.links += 1);
    }
    for field in document.fields.iter().filter(|_| is_record) {
        let block = body.block_at(field.label_span.start).filter(|block| block.kind != BlockKind::Table);
        mark(block.map_or(field.label_span.start..field.span.end, |block| block.span()), &|line, _| {
            line.is_metadata = true
        });
        if intent == Intent::Edit {
            mark(field.label_span.clone(), &|line, _| line.meaning.fields.push(field.key.clone()));
        }
    }
    lines
}
