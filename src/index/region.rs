//! Generated regions: finding their markers, and the one renderer that checking and writing share.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Index, listable, mermaid};
use crate::base::{Span, Splice, paths, phrasing, words};
use crate::document::{Document, State};
use crate::log::{Catalog, Record, SUPERSEDED_FOLDER};
use crate::markup::markdown::{self, escape};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RegionKind {
    Current,
    Superseded,
    Table,
    ByStatus,
    Graph,
}

#[derive(Debug, Clone)]
pub struct Region {
    pub kind: RegionKind,
    pub begin: Span,
    /// From the end of the BEGIN marker, or of the comments under it, to the END marker's line.
    pub content: Span,
}

#[derive(Debug, Clone)]
pub struct MarkerFault {
    pub kind: RegionKind,
    pub span: Span,
    pub problem: &'static str,
}

const MAX_REGIONS: usize = 100;
const TABLE_HEADER: &str = "| ADR | Title | Status | Date |\n|---|---|---|---|\n";

impl RegionKind {
    pub const ALL: [RegionKind; 5] =
        [RegionKind::Current, RegionKind::Superseded, RegionKind::Table, RegionKind::ByStatus, RegionKind::Graph];

    pub fn name(self) -> &'static str {
        match self {
            RegionKind::Current => "current ADR records",
            RegionKind::Superseded => "superseded ADR records",
            RegionKind::Table => "ADR table",
            RegionKind::ByStatus => "ADR records by status",
            RegionKind::Graph => "ADR graph",
        }
    }

    /// An empty region, ready to paste.
    pub fn markers(self) -> String {
        format!("<!-- BEGIN GENERATED: {0} -->\n\n<!-- END GENERATED: {0} -->\n", self.name())
    }
}

/// The kind of a marker comment, and whether it begins a region.
fn marker(comment: &str) -> Option<(RegionKind, bool)> {
    let (edge, name) = comment.strip_prefix("<!--")?.strip_suffix("-->")?.trim().split_once(" GENERATED:")?;
    let kind = RegionKind::ALL.into_iter().find(|kind| kind.name() == name.trim())?;
    ["BEGIN", "END"].contains(&edge).then_some((kind, edge == "BEGIN"))
}

pub fn read(document: &Document) -> (Vec<Region>, Vec<MarkerFault>) {
    let text = &document.text;
    let (mut regions, mut faults) = (Vec::new(), Vec::new());
    let mut open: Option<Region> = None;
    for span in &document.body.comments {
        let mut fault =
            |kind: RegionKind, problem: &'static str| faults.push(MarkerFault { kind, span: span.clone(), problem });
        match (marker(&text[span.clone()]), &mut open) {
            (None, Some(region)) if matches!(text.get(region.content.start..span.start), Some("\n" | "\r\n")) => {
                region.content.start = span.end
            }
            (None, _) => {}
            (Some((kind, true)), None) if regions.len() == MAX_REGIONS => {
                fault(kind, "is past the limit of 100 regions in a file")
            }
            (Some((kind, true)), None) => {
                open = Some(Region { kind, begin: span.clone(), content: span.end..span.end })
            }
            (Some((kind, true)), Some(_)) => fault(kind, "begins inside another region"),
            (Some((kind, false)), Some(region)) if region.kind == kind => {
                region.content.end = text[..span.start].trim_end_matches([' ', '\t']).len().max(region.content.start);
                regions.extend(open.take());
            }
            (Some((kind, false)), _) => fault(kind, "ends where none has begun"),
        }
    }
    faults.extend(open.map(|region| MarkerFault { kind: region.kind, span: region.begin, problem: "is never ended" }));
    // What follows a wrong marker is wrong only because of it, and no region of the file is safe to rewrite.
    faults.truncate(1);
    (if faults.is_empty() { regions } else { Vec::new() }, faults)
}

impl Index {
    /// The records that a region shows, by id.
    pub fn members<'a>(&self, region: &Region, catalog: &'a Catalog) -> Vec<&'a Record> {
        let archive = paths::join(&catalog.logs[self.log].dir, SUPERSEDED_FOLDER);
        let has_archive = catalog.snapshot.has_folder(&archive);
        let is_archived = |record: &Record| paths::is_within(&record.path, &archive);
        let is_superseded =
            |record: &Record| if has_archive { is_archived(record) } else { record.state == Some(State::Superseded) };
        let lists_superseded = self.regions.iter().any(|region| region.kind == RegionKind::Superseded);
        let belongs = |record: &&Record| match region.kind {
            RegionKind::Current => !(is_archived(record) || lists_superseded && is_superseded(record)),
            RegionKind::Superseded => is_superseded(record),
            RegionKind::Graph => catalog.graph.is_related(record.at),
            RegionKind::Table | RegionKind::ByStatus => true,
        };
        let mut members: Vec<&Record> = listable(catalog, self.log, &self.folder).filter(belongs).collect();
        members.sort_by(|a, b| a.order().cmp(&b.order()));
        members
    }

    /// The splice that brings a region up to date: none if it is current, and an error with the first
    /// record that has no usable title.
    pub fn refresh<'a>(&self, region: &Region, catalog: &'a Catalog) -> Result<Option<Splice>, &'a Record> {
        let members = self.members(region, catalog);
        if let Some(untitled) = members.iter().find(|record| !catalog.log_of(record).has_usable_title(record)) {
            return Err(untitled);
        }
        let body = render(region.kind, &members, &self.page.path, catalog);
        let text = &self.page.document.text;
        let wanted =
            if body.is_empty() { "\n\n".to_owned() } else { format!("\n\n{body}\n") }.replace('\n', text.newline());
        let written = &text[region.content.clone()];
        Ok((written != wanted && meaning(written) != meaning(&wanted))
            .then(|| Splice::new(region.content.clone(), wanted)))
    }
}

pub fn render(kind: RegionKind, records: &[&Record], file: &str, catalog: &Catalog) -> String {
    match kind {
        RegionKind::Current | RegionKind::Superseded => records.iter().map(|record| list_item(record, file)).collect(),
        RegionKind::Table => std::iter::once(TABLE_HEADER.to_owned())
            .chain(records.iter().map(|record| table_row(record, file)))
            .collect(),
        RegionKind::ByStatus => {
            let groups = ["Accepted", "Proposed", "Retired"].map(|group| {
                (group, records.iter().copied().filter(|record| status_group(record) == group).collect::<Vec<_>>())
            });
            let sections = groups
                .iter()
                .filter(|(_, records)| !records.is_empty())
                .map(|(group, records)| format!("## {group}\n\n{}", status_table(records, file)));
            sections.collect::<Vec<_>>().join("\n")
        }
        RegionKind::Graph if records.is_empty() => String::new(),
        RegionKind::Graph => format!("```mermaid\n{}```\n", mermaid::diagram(catalog, records)),
    }
}

/// The record's title as Markdown, or its name where it has none.
pub fn title(record: &Record) -> String {
    record
        .document
        .title
        .as_ref()
        .map(|title| title.markdown.clone())
        .filter(|title| !title.is_empty())
        .unwrap_or_else(|| escape(&record.name.stem))
}

pub fn cell(markdown: &str) -> String {
    markdown.replace('|', "\\|")
}

pub fn state_cell(record: &Record) -> String {
    let own_word =
        || record.document.status().map_or(String::new(), |status| cell(&escape(&phrasing::excerpt(&status.text))));
    record.state.map_or_else(own_word, |state| words::capitalise(state.name()))
}

pub fn date_cell(record: &Record) -> String {
    cell(&escape(&record.date().unwrap_or_default()))
}

fn list_item(record: &Record, file: &str) -> String {
    let number = record
        .id
        .as_ref()
        .and_then(|id| record.label.get(id.prefix.len() + 1..))
        .map(str::to_owned)
        .or_else(|| record.name.date());
    format!(
        "- [{}{}]({})\n",
        number.map_or(String::new(), |number| format!("{number} — ")),
        title(record),
        paths::link(file, &record.path)
    )
}

pub fn table_row(record: &Record, file: &str) -> String {
    format!(
        "| [{}]({}) | {} | {} | {} |\n",
        cell(&escape(&record.label)),
        paths::link(file, &record.path),
        cell(&title(record)),
        state_cell(record),
        date_cell(record)
    )
}

/// A record with no known state is not in force, so it stands with the proposals.
pub fn status_group(record: &Record) -> &'static str {
    match record.state {
        Some(State::Accepted) => "Accepted",
        _ if record.is_retired() => "Retired",
        _ => "Proposed",
    }
}

/// The table of one group of `ADR records by status`.
pub fn status_table(records: &[&Record], file: &str) -> String {
    let is_retired = records.iter().any(|record| record.is_retired());
    let header =
        if is_retired { "| Date | Decision | Status |\n|---|---|---|\n" } else { "| Date | Decision |\n|---|---|\n" };
    let row = |record: &&Record| {
        let status = if is_retired { format!(" {} |", state_cell(record)) } else { String::new() };
        format!("| {} | [{}]({}) |{status}\n", date_cell(record), cell(&title(record)), paths::link(file, &record.path))
    };
    std::iter::once(header.to_owned()).chain(records.iter().map(row)).collect()
}

/// Markdown reduced to what a reader sees, which a formatter does not change.
fn meaning(source: &str) -> String {
    let mut seen = String::with_capacity(source.len());
    for event in Parser::new_ext(source, markdown::OPTIONS) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => seen.push_str(&text),
            Event::Code(code) => seen.extend(["`", &code, "`"]),
            Event::SoftBreak | Event::HardBreak => seen.push(' '),
            Event::Start(Tag::Link { dest_url, .. }) => seen.extend(["\0", &dest_url, "\0"]),
            Event::End(TagEnd::Item | TagEnd::TableCell | TagEnd::TableRow | TagEnd::Heading(_) | TagEnd::Link) => {
                seen.push('\0')
            }
            _ => {}
        }
    }
    phrasing::one_line(&seen)
}
