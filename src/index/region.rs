//! Generated regions: where they are, which records they show, and whether they are up to date.

use super::{Index, listable};
use crate::base::{Span, Splice, paths};
use crate::config::IndexForm;
use crate::document::{Document, State};
use crate::log::{Catalog, Page, Record, SUPERSEDED_FOLDER};
use crate::markup::{Markup, Syntax};

const MAX_REGIONS: usize = 100;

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
    /// The text from the end of the BEGIN marker, or of the comments under it, to the END marker's line.
    pub content: Span,
}

#[derive(Debug, Clone)]
pub struct MarkerFault {
    pub kind: RegionKind,
    pub span: Span,
    /// What is wrong, as the end of a sentence about the region.
    pub problem: String,
}

impl RegionKind {
    pub const ALL: [RegionKind; 5] =
        [RegionKind::Current, RegionKind::Superseded, RegionKind::Table, RegionKind::ByStatus, RegionKind::Graph];

    /// The region that an index in this form starts as.
    pub fn for_form(form: Option<IndexForm>) -> RegionKind {
        match form {
            Some(IndexForm::ByStatus) => RegionKind::ByStatus,
            Some(IndexForm::List) => RegionKind::Current,
            Some(IndexForm::Table) | None => RegionKind::Table,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            RegionKind::Current => "current ADR records",
            RegionKind::Superseded => "superseded ADR records",
            RegionKind::Table => "ADR table",
            RegionKind::ByStatus => "ADR records by status",
            RegionKind::Graph => "ADR graph",
        }
    }

    pub fn begin_marker(self, syntax: &dyn Syntax) -> String {
        syntax.comment(&format!("BEGIN GENERATED: {}", self.name()))
    }

    pub fn end_marker(self, syntax: &dyn Syntax) -> String {
        syntax.comment(&format!("END GENERATED: {}", self.name()))
    }

    /// An empty region, ready to paste into a README.md.
    pub fn markers(self) -> String {
        let syntax = Markup::Markdown.syntax();
        format!("{}\n\n{}\n", self.begin_marker(syntax), self.end_marker(syntax))
    }
}

/// The first word of a marker, such as `BEGIN`, and the kind of region that the marker names.
fn read_marker(comment: &str) -> Option<(&str, RegionKind)> {
    let (edge, name) = comment.trim().split_once(" GENERATED:")?;
    Some((edge, RegionKind::ALL.into_iter().find(|kind| kind.name() == name.trim())?))
}

/// Stops at the first wrong marker: what follows is wrong only because of it, and no region is safe to rewrite.
pub fn read(document: &Document) -> Result<Vec<Region>, MarkerFault> {
    let text = &document.text;
    let mut regions = Vec::new();
    let mut open: Option<Region> = None;
    let fault =
        |kind, span: &Span, problem: &str| Err(MarkerFault { kind, span: span.clone(), problem: problem.into() });
    for span in &document.body.comments {
        match read_marker(document.comment_text(span)) {
            Some(("BEGIN", kind)) if open.is_some() => return fault(kind, span, "begins inside another region"),
            Some(("BEGIN", kind)) if regions.len() == MAX_REGIONS => {
                return fault(kind, span, &format!("is past the limit of {MAX_REGIONS} regions in a file"));
            }
            Some(("BEGIN", kind)) => open = Some(Region { kind, begin: span.clone(), content: span.end..span.end }),
            Some(("END", kind)) => {
                let Some(mut region) = open.take_if(|region| region.kind == kind) else {
                    return fault(kind, span, "ends where none has begun");
                };
                region.content.end = text[..span.start].trim_end_matches([' ', '\t']).len().max(region.content.start);
                regions.push(region);
            }
            // A comment right under the BEGIN marker is someone's note, and stays.
            _ => {
                if let Some(region) = &mut open
                    && matches!(text.get(region.content.start..span.start), Some("\n" | "\r\n"))
                {
                    region.content.start = span.end;
                }
            }
        }
    }
    match open {
        Some(region) => fault(region.kind, &region.begin, "is never ended"),
        None => Ok(regions),
    }
}

/// The parts of `page` that regions and views keep. Where a view's markers are wrong, that may be any part.
pub fn generated_parts(catalog: &Catalog, page: &Page, regions: &[Region]) -> Vec<Span> {
    let text = &page.document.text;
    let views = catalog.logs.iter().flat_map(|log| &log.policy.views).filter(|view| view.file == page.path);
    let viewed = views.map(|view| view.extent(text).map_or(0..text.len(), |extent| extent.content));
    regions.iter().map(|region| region.content.clone()).chain(viewed).collect()
}

impl Index {
    /// The records that a region shows, by id.
    pub fn members<'a>(&self, region: &Region, catalog: &'a Catalog) -> Vec<&'a Record> {
        let archive = paths::join(&catalog.logs[self.log].dir, SUPERSEDED_FOLDER);
        let has_archive = catalog.snapshot.has_folder(&archive);
        let lists_superseded = self.regions.iter().any(|region| region.kind == RegionKind::Superseded);
        let belongs = |record: &&Record| {
            let is_archived = paths::is_within(&record.path, &archive);
            let is_superseded = if has_archive { is_archived } else { record.state == Some(State::Superseded) };
            match region.kind {
                RegionKind::Current => !(is_archived || (lists_superseded && is_superseded)),
                RegionKind::Superseded => is_superseded,
                RegionKind::Graph => catalog.graph.is_related(record.at),
                RegionKind::Table | RegionKind::ByStatus => true,
            }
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
        let (text, syntax) = (&self.page.document.text, self.page.document.syntax());
        let wanted = self.renderer(catalog).between_markers(region.kind, &members).replace('\n', text.newline());
        let written = &text[region.content.clone()];
        if written == wanted || syntax.meaning(written) == syntax.meaning(&wanted) {
            return Ok(None);
        }
        Ok(Some(Splice::new(region.content.clone(), wanted).replacing(written)))
    }
}
