//! Rearranges a record's source text. Text is cut and pasted, never reprinted.

use super::header::Header;
use super::sections::{self, HeadedText};
use crate::base::{Span, Splice, paths, splice};
use crate::document::Document;
use crate::log::{Destination, links};
use crate::markup::{BlockKind, Link, LinkKind};
use crate::snapshot::{Found, Snapshot};

/// Whether `at` lies in the frontmatter or in a table, which stay as they are.
pub fn is_verbatim(document: &Document, at: usize) -> bool {
    at < document.body_start() || document.body.block_at(at).is_some_and(|block| block.kind == BlockKind::Table)
}

/// The document with one kind of bullet, and with links that lead from the repository's root.
pub fn tidy(document: &Document, path: &str, snapshot: &Snapshot) -> Document {
    let mut splices = document.syntax().unify_bullets(&document.text, document.body_start());
    splices.extend(document.body.links.iter().filter_map(|link| from_root(document, link, path, snapshot)));
    Document::parse(&splice::apply(&document.text, splices), document.markup)
}

fn from_root(document: &Document, link: &Link, path: &str, snapshot: &Snapshot) -> Option<Splice> {
    let start = link.destination_span.start;
    let written = links::path_part(&document.text[link.destination_span.clone()]);
    // A document's id starts at the root of its site, which is not the repository's.
    if link.kind != LinkKind::Path || written.is_empty() || written.starts_with('/') || is_verbatim(document, start) {
        return None;
    }
    let Destination::Found(found) = links::resolve(snapshot, path, &link.destination) else { return None };
    let literal = paths::resolve(paths::parent(path), &links::decode(written))
        .filter(|target| snapshot.find(target) != Found::Nothing);
    let mut rooted = format!("/{}", paths::encode(&literal.unwrap_or(found)));
    if written.ends_with('/') && !rooted.ends_with('/') {
        rooted.push('/');
    }
    Some(Splice::new(start..start + written.len(), rooted))
}

/// The record's new text, with the sections that `order` names. With `keeps_anchors`, a Status or Date heading stays.
pub fn restructure(document: &Document, id: &str, order: &[String], keeps_anchors: bool) -> String {
    let (source, syntax) = (&document.text, document.syntax());
    let title = match &document.title {
        Some(title) if title.heading.is_some() => title.span.clone(),
        _ => document.body_start()..document.body_start(),
    };
    // AsciiDoc's author and attributes must stay right under the title.
    let title_end = if title.is_empty() { title.end } else { document.body.under_title(title.end) };
    let headings = movable_headings(document, title_end);
    let start_of =
        |at: usize| headings.get(at).map_or(source.len(), |&heading| document.heading_start(heading).max(title_end));
    let header_span = title_end..start_of(0);
    let header = Header::gather(document, &header_span, keeps_anchors);

    let mut parts = Vec::new();
    for (at, heading) in headings.iter().map(|&at| &document.headings[at]).enumerate() {
        if header.lifted.iter().any(|lifted| lifted.contains(&heading.span().start)) {
            continue;
        }
        let body = cut(source, heading.span().end..start_of(at + 1).max(heading.span().end), &header.lifted);
        parts.push(HeadedText { anchors: &source[start_of(at)..heading.span().start], heading, body });
    }
    let mut pieces = vec![
        // What touches the title belongs to it.
        source[..title.start].to_owned()
            + &syntax.heading(1, &format!("{id}: {}", title_wording(document).trim()), source)
            + &source[title.end..title_end],
        header.render(document),
        without_opening_rule(&cut(source, header_span, &header.lifted), syntax.divider()).to_owned(),
    ];
    pieces.extend(sections::arrange(document, parts, order));
    pieces.retain(|piece| !piece.trim().is_empty());
    pieces.join("\n\n") + "\n"
}

/// The headings from `start` on that nothing holds, such as a quote, a list or a part that folds away.
fn movable_headings(document: &Document, start: usize) -> Vec<usize> {
    let enclosures = document.syntax().enclosures(&document.text, &document.body);
    let mut movable = Vec::new();
    for (position, heading) in document.sections() {
        let at = heading.span().start;
        let next = enclosures.get(enclosures.partition_point(|enclosure| enclosure.end <= at));
        let is_enclosed = next.is_some_and(|enclosure| enclosure.contains(&at));
        if at >= start && document.text.line_at(at).start == at && !is_enclosed {
            movable.push(position);
        }
    }
    movable
}

/// The source in `span`, without what was `lifted` out of it and without blank lines around it.
fn cut(source: &str, span: Span, lifted: &[Span]) -> String {
    let inside = lifted.iter().filter(|lifted| span.contains(&lifted.start));
    let removals =
        inside.map(|lifted| Splice::new(lifted.start - span.start..lifted.end.min(span.end) - span.start, ""));
    let rest = splice::apply(&source[span.clone()], removals.collect());
    let first_word = rest.len() - rest.trim_start().len();
    let first_line = rest[..first_word].rfind('\n').map_or(0, |at| at + 1);
    rest[first_line..].trim_end_matches('\n').to_owned()
}

/// The new header brings its own rule.
fn without_opening_rule<'a>(source: &'a str, rule: &str) -> &'a str {
    match source.strip_prefix(rule) {
        Some(rest) if rest.is_empty() || rest.starts_with('\n') => rest.trim_start_matches('\n'),
        _ => source,
    }
}

/// The title without its id: as it is written where the id comes off cleanly, else from its words.
fn title_wording(document: &Document) -> String {
    let Some(title) = &document.title else { return String::new() };
    let (source, syntax) = (&document.text, document.syntax());
    if title.heading.is_some() && (title.claim.is_none() || !title.lead.is_empty()) {
        let written = syntax.heading_inline(&source[title.span.clone()]);
        if let Some(wording) = written.strip_prefix(source[title.lead.clone()].trim_start()) {
            return wording.to_owned();
        }
    }
    title.inline(syntax)
}
