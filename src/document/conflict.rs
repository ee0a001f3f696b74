//! Finds the markers that git leaves in a file that it could not merge.

use crate::base::text::content_start;
use crate::base::{Span, Text};
use crate::markup::passage::{Passage, Role};
use crate::markup::{BlockKind, Body};

/// The length of a marker, unless the attribute `conflict-marker-size` gives another.
const USUAL_SIZE: usize = 7;
/// A shorter run of one sign is ordinary text.
const MIN_SIZE: usize = 3;
const SEPARATOR: &str = "=======";

/// A merge conflict. Each of its spans is whole lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    /// All of it, with its markers.
    pub span: Span,
    pub ours: Span,
    /// The common ancestor, which only the styles `diff3` and `zdiff3` show.
    pub base: Option<Span>,
    pub theirs: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MarkerKind {
    Opening,
    Base,
    Separator,
    Closing,
}

/// A line that has the shape of a marker.
struct ConflictMarker<'a> {
    kind: MarkerKind,
    size: usize,
    label: &'a str,
    /// The line with its ending.
    line: Span,
}

/// The markers so far of a conflict that is not closed yet.
struct OpenConflict<'a> {
    opening: ConflictMarker<'a>,
    base: Option<Span>,
    separator: Option<Span>,
}

/// The conflicts that have all their markers, in code too.
pub fn all(text: &str) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    let mut current: Option<OpenConflict> = None;
    for marker in markers(text) {
        // The longer markers inside a conflict are those of its base, where that was merged too.
        if marker.kind == MarkerKind::Opening && current.as_ref().is_none_or(|open| open.gives_way_to(&marker)) {
            current = Some(OpenConflict { opening: marker, base: None, separator: None });
            continue;
        }
        let Some(open) = current.as_mut().filter(|open| open.opening.size == marker.size) else { continue };
        match marker.kind {
            MarkerKind::Base if open.separator.is_none() => open.base = Some(marker.line),
            MarkerKind::Separator if open.separator.is_none() => open.separator = Some(marker.line),
            MarkerKind::Closing => conflicts.extend(current.take().and_then(|open| open.close(&marker.line))),
            _ => {}
        }
    }
    conflicts
}

/// The conflicts that do not open in a sample of code.
pub fn outside_code(text: &str, body: &Body) -> Vec<Conflict> {
    let mut conflicts = all(text);
    conflicts.retain(|conflict| body.block_at(conflict.span.start).is_none_or(|block| block.kind != BlockKind::Code));
    conflicts
}

/// The first line that can only be a marker, although the rest of its conflict may be gone.
pub fn lone_marker(text: &Text, body: &Body) -> Option<Span> {
    let mut separators = Vec::new();
    for marker in markers(text).filter(|marker| marker.size >= USUAL_SIZE) {
        let at = marker.line.start;
        if body.block_at(at).is_some_and(|block| matches!(block.kind, BlockKind::Code | BlockKind::Html)) {
            continue;
        }
        let is_marker = match marker.kind {
            MarkerKind::Opening => marker.label.contains(char::is_alphanumeric) && !marker.label.ends_with(['<', '>']),
            MarkerKind::Base => is_label_of_git(marker.label),
            MarkerKind::Closing => is_label_of_git(marker.label) && !is_in_deep_quote(text, &marker.line),
            MarkerKind::Separator => {
                if marker.size == USUAL_SIZE && is_shown_as_text(at, body) {
                    separators.push(at);
                }
                false
            }
        };
        if is_marker {
            return Some(text.line_at(at));
        }
    }
    // Several are the author's way to draw a line or a box.
    if let [only] = separators[..] { Some(text.line_at(only)) } else { None }
}

/// Whether any line has the shape of a marker. Most files have none, and need no closer look.
pub fn is_possible(text: &str) -> bool {
    markers(text).next().is_some()
}

impl OpenConflict<'_> {
    fn gives_way_to(&self, opening: &ConflictMarker) -> bool {
        self.base.is_none() || self.separator.is_some() || opening.size <= self.opening.size
    }

    fn close(self, closing: &Span) -> Option<Conflict> {
        let (opening, separator) = (self.opening.line, self.separator?);
        Some(Conflict {
            span: opening.start..closing.end,
            ours: opening.end..self.base.as_ref().map_or(separator.start, |base| base.start),
            base: self.base.map(|base| base.end..separator.start),
            theirs: separator.end..closing.start,
        })
    }
}

fn markers(text: &str) -> impl Iterator<Item = ConflictMarker<'_>> {
    let first = content_start(text);
    let bytes = text.as_bytes();
    // These signs are much rarer than line ends.
    let mut starts: Vec<usize> = memchr::memchr3_iter(b'<', b'=', b'>', bytes)
        .chain(memchr::memchr_iter(b'|', bytes).filter(|&at| bytes[at..].starts_with(b"|||")))
        .filter(|&at| at == first || bytes[..at].ends_with(b"\n"))
        .collect();
    starts.sort_unstable();
    starts.into_iter().filter_map(|start| marker_at(text, start))
}

fn marker_at(text: &str, start: usize) -> Option<ConflictMarker<'_>> {
    let (kind, character) = match text.as_bytes().get(start..start + MIN_SIZE)? {
        b"<<<" => (MarkerKind::Opening, '<'),
        b"|||" => (MarkerKind::Base, '|'),
        b"===" => (MarkerKind::Separator, '='),
        b">>>" => (MarkerKind::Closing, '>'),
        _ => return None,
    };
    let line = text[start..].split_inclusive('\n').next()?;
    let rest = line.trim_start_matches(character);
    let label = rest.trim();
    let is_well_formed = match kind {
        MarkerKind::Separator => label.is_empty(),
        MarkerKind::Base => label.is_empty() || (rest.starts_with(' ') && !label.ends_with('|')),
        MarkerKind::Opening | MarkerKind::Closing => !label.is_empty() && rest.starts_with(' '),
    };
    let size = line.len() - rest.len();
    is_well_formed.then(|| ConflictMarker { kind, size, label, line: start..start + line.len() })
}

/// Whether a label names a branch or a commit as git does, and so is no sentence in a quote or cell of a table.
fn is_label_of_git(label: &str) -> bool {
    const PHRASES: [&str; 5] = ["Stashed changes", "Stash base", "merged common ancestors", "empty tree", "parent of "];
    let Some(first) = label.split(' ').next().filter(|first| !first.contains('|')) else { return false };
    let hash = first.trim_end_matches('.');
    let is_commit = hash.len() >= 7 && hash.chars().all(|c| c.is_ascii_hexdigit());
    let is_branch = first == label && label.ends_with(|c: char| c.is_ascii_alphanumeric());
    is_commit || is_branch || PHRASES.iter().any(|phrase| label.starts_with(phrase))
}

/// A quote gets this deep by steps, so a line beside it is a quote in a quote too.
fn is_in_deep_quote(text: &str, line: &Span) -> bool {
    let above = text[..line.start].trim_end().lines().next_back();
    let below = text[line.end..].trim_start().lines().next();
    above.into_iter().chain(below).any(|other| other.starts_with(">>") || other.starts_with("> >"))
}

/// Whether the markup makes nothing of the separator at `at`: no underline, border or delimiter.
fn is_shown_as_text(at: usize, body: &Body) -> bool {
    let next = body.passages.get(body.passages.partition_point(|passage| passage.span.end <= at));
    next.is_some_and(|passage| passage.span.contains(&at) && shows_separator(passage, at))
}

fn shows_separator(passage: &Passage, at: usize) -> bool {
    match passage.role {
        Role::Heading => false,
        // Under a paragraph's words it is an underline, even where it is too short for one.
        Role::Paragraph => passage.span.start == at && passage.text.starts_with(SEPARATOR),
        Role::Item { .. } | Role::Cell { .. } => passage.text.contains(SEPARATOR),
    }
}
