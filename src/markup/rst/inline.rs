//! Turns the lines of a paragraph, a title or a cell into words and links.

use compact_str::CompactString;

use super::lines::RstLine;
use super::marks::{MarkKind, Marked, Marks};
use super::read::RstReader;
use super::targets;
use crate::base::phrasing::one_line;
use crate::base::{Span, span};
use crate::markup::build::Look;
use crate::markup::{Link, LinkKind};

/// Roles that show code.
#[rustfmt::skip]
const CODE_ROLES: [&str; 16] = [
    "code", "literal", "math", "file", "samp", "command", "envvar", "option", "class", "func", "meth", "mod", "attr",
    "data", "exc", "obj",
];

/// Lines joined by `\n`. In the source they may lie apart, as those of a table's cell do.
#[derive(Default)]
pub struct Joined {
    text: String,
    pieces: Vec<Piece>,
}

/// Where a line starts in the joined text, and in the source.
struct Piece {
    at: usize,
    source: usize,
}

impl Joined {
    fn fill(&mut self, lines: &[RstLine]) {
        self.text.clear();
        self.pieces.clear();
        for line in lines.iter().filter(|line| !line.is_blank()) {
            if !self.text.is_empty() {
                self.text.push('\n');
            }
            self.pieces.push(Piece { at: self.text.len(), source: line.start });
            self.text.push_str(line.text);
        }
    }

    fn offset(&self, at: usize) -> usize {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.at <= at) - 1];
        piece.source + at - piece.at
    }

    fn source(&self, span: &Span) -> Span {
        self.offset(span.start)..self.offset(span.end)
    }

    /// The two parts of `label <destination>`.
    fn embedded(&self, inner: &Span) -> Option<Embedded> {
        let text = &self.text[inner.clone()];
        let (label, _) = text.strip_suffix('>')?.rsplit_once('<')?;
        if label.ends_with('\\') {
            return None;
        }
        let bracket = inner.start + label.len();
        let label = inner.start..inner.start + label.trim_end().len();
        Some(Embedded { label, destination: span::trim(&self.text, bracket + 1..inner.end - 1) })
    }

    /// A link that shows its own destination, unless the two are written apart.
    fn link(&self, marked: &Marked, embedded: Option<&Embedded>, kind: LinkKind) -> (Link, Span) {
        let destination = embedded.map_or(&marked.inner, |embedded| &embedded.destination);
        let label = embedded.map(|embedded| &embedded.label).filter(|label| !label.is_empty());
        let shown = label.unwrap_or(destination).clone();
        // Where the destination is all there is, an edit of the label would be a second edit of that.
        let is_bare = label.is_none() && (embedded.is_some() || matches!(marked.kind, MarkKind::Role(_)));
        let link = Link {
            destination_span: self.source(destination),
            label: if is_bare { CompactString::default() } else { self.text[shown.clone()].replace('\\', "").into() },
            label_span: self.source(&if is_bare { shown.start..shown.start } else { shown.clone() }),
            kind,
            ..Link::bare(one_line(&self.text[destination.clone()]), self.source(&marked.outer))
        };
        (link, shown)
    }
}

struct Embedded {
    label: Span,
    destination: Span,
}

impl RstReader {
    /// Adds the words of `lines` to the open passage.
    pub fn inline(&mut self, lines: &[RstLine], look: &Look) {
        let mut joined = std::mem::take(&mut self.joined);
        joined.fill(lines);
        let mut done = 0;
        for marked in Marks::new(&joined.text) {
            self.words(&joined, done..marked.outer.start, look);
            self.marked(&joined, &marked, look);
            done = marked.outer.end;
        }
        self.words(&joined, done..joined.text.len(), look);
        self.joined = joined;
    }

    fn marked(&mut self, joined: &Joined, marked: &Marked, around: &Look) {
        let mut look = Look { outer: Some(joined.source(&marked.outer)), ..around.clone() };
        let links = self.out.body.links.len();
        let mut shown = marked.inner.clone();
        match &marked.kind {
            MarkKind::Emphasis | MarkKind::Footnote => {}
            MarkKind::Strong => look.strong = true,
            MarkKind::Literal => look.code = true,
            MarkKind::Target => self.out.body.anchors.push(joined.text[shown.clone()].to_owned()),
            MarkKind::Reference | MarkKind::Anonymous => shown = self.reference(joined, marked),
            MarkKind::Role(name) => {
                let name = joined.text[name.clone()].to_ascii_lowercase();
                look.strong |= name == "strong";
                look.code = CODE_ROLES.contains(&name.trim_start_matches("py:"));
                if let Some(kind) = link_kind(&name) {
                    let (link, label) = joined.link(marked, joined.embedded(&marked.inner).as_ref(), kind);
                    self.out.body.links.push(link);
                    shown = label;
                }
            }
        }
        if self.out.body.links.len() > links {
            look.link = Some(links);
        }
        self.words(joined, shown, &look);
    }

    /// Adds the link, and gives the place of the words that it shows.
    fn reference(&mut self, joined: &Joined, marked: &Marked) -> Span {
        let is_spaced = |embedded: &Embedded| {
            embedded.label.is_empty() || joined.text[embedded.label.end..].starts_with(char::is_whitespace)
        };
        let embedded = joined.embedded(&marked.inner).filter(is_spaced);
        let (mut link, shown) = joined.link(marked, embedded.as_ref(), LinkKind::Label);
        let at = self.out.body.links.len();
        match (embedded, targets::alias(&link.destination)) {
            (None, _) if marked.kind == MarkKind::Anonymous => self.targets.anonymous_references.push(at),
            (None, _) => self.targets.named_references.push(at),
            (Some(_), Some(name)) => {
                link.destination = name.to_owned();
                self.targets.named_references.push(at);
            }
            (Some(_), None) => {
                link.destination = targets::address(&link.destination);
                link.kind = LinkKind::Path;
                if marked.kind == MarkKind::Reference {
                    self.targets.define_by(&link);
                }
            }
        }
        self.out.body.links.push(link);
        shown
    }

    /// Adds a run for each line of `span` and for each line break, leaving out the backslashes that escape.
    fn words(&mut self, joined: &Joined, span: Span, look: &Look) {
        let bytes = &joined.text.as_bytes()[..span.end];
        let escape = if look.code { b'\n' } else { b'\\' };
        let (mut start, mut from) = (span.start, span.start);
        while let Some(offset) = bytes.get(from..).and_then(|rest| memchr::memchr2(b'\n', escape, rest)) {
            let at = from + offset;
            self.run(joined, start..at, look);
            (start, from) = (at + 1, at + 1);
            if bytes[at] == b'\n' {
                let end = joined.offset(at);
                // The rest of the gap may hold a table's other cells.
                self.out.words("\n", end..end, look);
                continue;
            }
            match bytes.get(at + 1) {
                Some(b' ' | b'\n') => (start, from) = (at + 2, at + 2),
                _ => from = at + 2,
            }
        }
        self.run(joined, start..span.end, look);
    }

    fn run(&mut self, joined: &Joined, span: Span, look: &Look) {
        if !span.is_empty() {
            let start = joined.offset(span.start);
            self.out.words(&joined.text[span.clone()], start..start + span.len(), look);
        }
    }
}

fn link_kind(role: &str) -> Option<LinkKind> {
    match role.trim_start_matches("std:") {
        "doc" => Some(LinkKind::DocumentId),
        "download" => Some(LinkKind::Path),
        "ref" | "any" | "numref" => Some(LinkKind::Label),
        _ => None,
    }
}
