//! Reads the file that a view writes, and refuses those that it must leave alone.

use std::sync::Arc;

use super::View;
use crate::base::{self, Error, Result, Span, Text, paths};
use crate::config;
use crate::config::views::ViewSettings;
use crate::document::name::Name;
use crate::index::Index;
use crate::log::Catalog;
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Kind};

/// The file's text, or nothing if it is yet to be made.
pub fn read(catalog: &Catalog, view: &ViewSettings) -> Result<Option<Arc<Text>>> {
    let (path, snapshot) = (view.file.as_str(), &catalog.snapshot);
    let refuse = |why: &str, help: &str| Err(refusal(catalog, view, why, help));
    let elsewhere = "give the view a file of its own, such as `docs/decisions.md`";
    for part in paths::upwards(path) {
        match snapshot.entry(part).map(|entry| entry.kind) {
            Some(Kind::Symlink) => return refuse(&format!("{part} is a symlink"), "name the real file"),
            Some(Kind::Submodule) => return refuse(&format!("{part} is another repository"), elsewhere),
            Some(Kind::File) if part != path => return refuse(&format!("{part} is no folder"), elsewhere),
            _ => {}
        }
    }
    if snapshot.has_folder(path) {
        return refuse("it is a folder", elsewhere);
    }
    // Some file systems ignore letter case.
    if catalog.records.iter().any(|record| record.path.eq_ignore_ascii_case(path)) {
        return refuse("it is a record", elsewhere);
    }
    if Markup::of(path).is_some() && catalog.is_log_matter(path) && Name::of(paths::file_name(path)).follows_a_scheme()
    {
        return refuse("it is named like a record", elsewhere);
    }
    if catalog.logs.iter().flat_map(|log| &log.templates).any(|template| template.path == path) {
        return refuse("it is the template for new records", elsewhere);
    }
    if snapshot.find(config::FILE) == Found::File(path.to_owned()) {
        return refuse("it holds the settings", elsewhere);
    }
    match snapshot.read(path)? {
        None => Ok(None),
        Some(Content::TooLarge) => refuse("it is larger than the limit of 4 MiB", elsewhere),
        Some(Content::Bytes(bytes)) => match base::decode(bytes) {
            decoded if decoded.is_editable() => Ok(Some(decoded.text)),
            _ => refuse("it is not UTF-8 text", "save it as UTF-8"),
        },
    }
}

/// Refuses a view that would write where one of the `earlier` views or a built-in region does.
pub fn require_alone(catalog: &Catalog, indexes: &[Vec<Index>], view: &View, earlier: &[View]) -> Result<()> {
    let refuse = |why: &str, help: &str| Err(refusal(catalog, &view.settings, why, help));
    let own_markers = "give each its own file, or its own pair of markers under `between`";
    for other in earlier.iter().filter(|other| other.path().eq_ignore_ascii_case(view.path())) {
        let (ours, theirs) = (&view.settings.between, &other.settings.between);
        let is_shared = ours.is_none() || theirs.is_none() || ours == theirs || other.path() != view.path();
        if is_shared || other.extent.as_ref().is_ok_and(|extent| overlaps(view, &extent.content)) {
            return refuse("another view writes the same part of it", own_markers);
        }
    }
    let regions =
        indexes.iter().flatten().filter(|index| index.page.path == view.path()).flat_map(|index| &index.regions);
    for region in regions {
        if overlaps(view, &region.content) {
            let why = format!("the built-in region `{}` is in the same part of it", region.kind.name());
            return refuse(&why, "remove that region's markers, or give the view others");
        }
    }
    Ok(())
}

fn overlaps(view: &View, span: &Span) -> bool {
    view.extent.as_ref().is_ok_and(|extent| extent.content.start <= span.end && span.start <= extent.content.end)
}

fn refusal(catalog: &Catalog, view: &ViewSettings, why: &str, help: &str) -> Error {
    Error::new(format!("a view cannot write {}: {why}", view.file))
        .help(help)
        .at(view.place_of("file", &catalog.settings))
}
