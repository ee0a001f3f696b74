//! Rearranges a record's source text. Text is cut and pasted, never reprinted.

use compact_str::CompactString;
use pulldown_cmark::{Event, Parser, Tag};

use super::header::{FILLER, Header};
use crate::base::{Span, Splice, paths, span, splice};
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, Heading};
use crate::log::{Destination, links};
use crate::markup::{BlockKind, markdown};
use crate::snapshot::{Found, Snapshot};

/// Whether `at` lies in the frontmatter or in a table, which stay as they are.
pub fn is_verbatim(document: &Document, at: usize) -> bool {
    at < document.body_start() || document.body.block_at(at).is_some_and(|block| block.kind == BlockKind::Table)
}

/// The document with `-` for each bullet, and with links that lead from the repository's root.
pub fn tidy(document: &Document, path: &str, snapshot: &Snapshot) -> Document {
    let (source, start) = (&document.text, document.body_start());
    let items = Parser::new_ext(&source[start..], markdown::OPTIONS)
        .into_offset_iter()
        .filter(|(event, _)| *event == Event::Start(Tag::Item));
    let markers = items
        .map(|(_, span)| span::trim(source, start + span.start..start + span.end).start)
        .filter(|at| source[*at..].starts_with(['*', '+']));
    let mut splices: Vec<Splice> = markers.map(|at| Splice::new(at..at + 1, "-")).collect();
    for link in document.body.links.iter().filter(|link| !is_verbatim(document, link.destination_span.start)) {
        let written = links::path_part(&source[link.destination_span.clone()]);
        let Destination::Found(found) = links::resolve(snapshot, path, &link.destination) else { continue };
        let literal = paths::resolve(paths::parent(path), &links::decode(written))
            .filter(|target| snapshot.find(target) != Found::Nothing);
        if !written.is_empty() && !written.starts_with('/') {
            let rooted = format!(
                "/{}{}",
                paths::encode(&literal.unwrap_or(found)),
                if written.ends_with('/') { "/" } else { "" }
            );
            splices.push(Splice::new(
                link.destination_span.start..link.destination_span.start + written.len(),
                rooted.replace("//", "/"),
            ));
        }
    }
    Document::from_markdown(&splice::apply(source, splices))
}

/// A heading with the subsections that travel with it.
struct Section<'a> {
    /// Each heading, and the text up to the next.
    parts: Vec<(&'a Heading, String)>,
}

/// `order` names the sections that the result has. With `keeps_anchors`, a Status or Date heading stays.
pub fn restructure(document: &Document, id: &str, order: &[String], keeps_anchors: bool) -> String {
    let source = &document.text;
    let title = document.title.as_ref().filter(|title| title.heading.is_some());
    let header_start = title.map_or(document.body_start(), |title| title.span.end);
    let html = || document.body.blocks.iter().filter(|block| block.kind == BlockKind::Html);
    // Moving a heading out of `<details>` would leave the element open over other sections.
    let is_wrapped = |heading: &Heading| {
        let tags = |tag: &str| {
            html()
                .take_while(|block| block.span().end <= heading.span().start)
                .map(|block| source[block.span()].matches(tag).count())
                .sum::<usize>()
        };
        tags("<details") > tags("</details")
    };
    let stands_alone = |heading: &&Heading| {
        !is_wrapped(heading)
            && heading.span().start >= header_start
            && source[source.line_at(heading.span().start).start..heading.span().start].is_empty()
    };
    let headings: Vec<&Heading> = document.sections().map(|(_, heading)| heading).filter(stands_alone).collect();
    let header_span = header_start..headings.first().map_or(source.len(), |first| first.span().start);
    let header = Header::gather(document, &header_span, keeps_anchors);
    let cut = |span: Span| {
        let lifted = header.lifted.iter().filter(|lifted| span.contains(&lifted.start));
        let splices =
            lifted.map(|lifted| Splice::new(lifted.start - span.start..lifted.end.min(span.end) - span.start, ""));
        let rest = splice::apply(&source[span.clone()], splices.collect());
        let first_line = rest.len() - rest.trim_start().len();
        rest[rest[..first_line].rfind('\n').map_or(0, |at| at + 1)..].trim_end_matches('\n').to_owned()
    };

    let keys: Vec<CompactString> = order.iter().map(|name| vocabulary::section_key(name)).collect();
    let ends = headings.iter().skip(1).map(|next| next.span().start).chain([source.len()]);
    let parts = headings
        .iter()
        .zip(ends)
        .filter(|(heading, _)| !header.lifted.iter().any(|lifted| lifted.contains(&heading.span().start)));
    let sections = group(parts.map(|(heading, end)| (*heading, cut(heading.span().end..end))).collect(), &keys);

    let wording = match title {
        Some(title) => heading_source(source, &title.span)
            .strip_prefix(source[title.lead.clone()].trim_start())
            .filter(|_| !title.lead.is_empty() || title.claim.is_none())
            .map_or(title.markdown.clone(), str::to_owned),
        None => document.title.as_ref().map(|title| title.markdown.clone()).unwrap_or_default(),
    };
    let preamble = source[..title.map_or(header_start, |title| title.span.start)].trim_end().to_owned();
    let leftover = cut(header_span);
    let leftover = leftover
        .strip_prefix("---")
        .filter(|rest| rest.is_empty() || rest.starts_with('\n'))
        .map_or(leftover.as_str(), |rest| rest.trim_start_matches('\n'));
    let mut out: Vec<String> =
        vec![preamble, format!("# {id}: {}", wording.trim()), header.render(), leftover.to_owned()];
    let mut placed = vec![false; sections.len()];
    for (name, key) in order.iter().zip(&keys) {
        let own = sections.iter().position(|section| section.parts[0].0.key == *key);
        let topic =
            |key: &str| Topic::of(key).map(|topic| if topic == Topic::Options { Topic::Rationale } else { topic });
        let is_kindred = |at: &usize| {
            Some(*at) != own
                && (sections[*at].parts[0].0.key == *key
                    || !keys.contains(&sections[*at].parts[0].0.key)
                        && topic(key).is_some()
                        && topic(&sections[*at].parts[0].0.key) == topic(key))
        };
        let kindred: Vec<usize> = (0..sections.len()).filter(is_kindred).collect();
        let start = out.len();
        out.extend(own.map_or_else(|| vec![format!("## {name}")], |at| sections[at].render(source, 2)));
        out.extend(kindred.iter().flat_map(|&at| sections[at].render(source, 3)));
        if Document::from_markdown(&out[start..].join("\n\n")).body.blocks.is_empty() {
            out.insert(start + 1, FILLER.to_owned());
        }
        own.into_iter().chain(kindred).for_each(|at| placed[at] = true);
    }
    out.extend(
        sections.iter().zip(placed).filter(|(_, placed)| !placed).flat_map(|(section, _)| section.render(source, 2)),
    );
    out.retain(|part| !part.trim().is_empty());
    out.join("\n\n") + "\n"
}

/// Gathers headings into top sections. A wanted section that exists only as a subsection is taken out of its parent.
fn group<'a>(parts: Vec<(&'a Heading, String)>, wanted: &[CompactString]) -> Vec<Section<'a>> {
    let top = parts.iter().map(|(heading, _)| heading.level.max(2)).min().unwrap_or(2);
    let mut found: Vec<&str> =
        parts.iter().filter(|(heading, _)| heading.level <= top).map(|(heading, _)| heading.key.as_str()).collect();
    let mut sections: Vec<Section> = Vec::new();
    // The sections that a deeper heading would join, outermost first.
    let mut open: Vec<usize> = Vec::new();
    for (heading, body) in parts {
        // Under a stray H1, an H2 that names a known part is still a section of the record.
        let is_own_section =
            heading.level == 2 && (wanted.contains(&heading.key) || heading.topic.is_some() || heading.key == "status");
        open.retain(|&at| sections[at].parts[0].0.level < heading.level && !is_own_section);
        let is_in_decision = open.last().is_some_and(|&at| {
            Topic::of(&sections[at].parts[0].0.key) == Some(Topic::Decision)
                && sections[at].parts[0].0.level + 1 == heading.level
        });
        let is_hoisted = is_in_decision && wanted.contains(&heading.key) && !found.contains(&heading.key.as_str());
        match open.last() {
            Some(&at) if !is_hoisted => sections[at].parts.push((heading, body)),
            _ => {
                found.push(&heading.key);
                open.push(sections.len());
                sections.push(Section { parts: vec![(heading, body)] });
            }
        }
    }
    sections
}

impl Section<'_> {
    /// Its headings and bodies, with the first heading at `level`.
    fn render(&self, source: &str, level: u8) -> Vec<String> {
        let own = self.parts[0].0.level;
        let depth = |heading: &Heading| (level + heading.level.saturating_sub(own)).min(6);
        self.parts
            .iter()
            .flat_map(|(heading, body)| {
                [
                    format!("{} {}", "#".repeat(depth(heading).into()), heading_source(source, &heading.span())),
                    body.clone(),
                ]
            })
            .collect()
    }
}

/// A heading's Markdown without its `#` marks or its underline.
fn heading_source(source: &str, span: &Span) -> String {
    let written = &source[span.clone()];
    match written.rsplit_once('\n') {
        Some((underlined, _)) => underlined.lines().map(str::trim).collect::<Vec<_>>().join(" "),
        None => written.trim_start_matches('#').trim().to_owned(),
    }
}
