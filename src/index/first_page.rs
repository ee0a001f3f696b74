//! The page that an index starts as, whichever command or repair creates it.

use super::{RegionKind, Renderer, listable, listed_folder};
use crate::base::paths;
use crate::config::{IndexForm, IndexSetting};
use crate::log::{Catalog, Log, Record, in_log_or_root};
use crate::markup::Markup;
use crate::snapshot::Found;

/// A file that `index` names, and that is not there.
pub struct AbsentIndex {
    pub path: String,
    /// The text that the index would start with. `None` where no such file can be written.
    pub text: Option<String>,
}

impl AbsentIndex {
    /// The absent indexes of `log`. One that would have nothing to list is not missed.
    pub fn all(catalog: &Catalog, log: &Log) -> Vec<AbsentIndex> {
        let Some(IndexSetting::Files(files)) = &log.policy.index else { return Vec::new() };
        let mut absent = Vec::new();
        for file in files {
            if matches!(catalog.snapshot.find(&in_log_or_root(&catalog.snapshot, &log.dir, file)), Found::File(_)) {
                continue;
            }
            let in_log = paths::join(&log.dir, &file.text);
            let path = if !file.is_rooted && catalog.snapshot.has_folder(paths::parent(&in_log)) {
                in_log
            } else {
                file.text.clone()
            };
            // A view makes its own file.
            if log.policy.views.iter().any(|view| view.file == path) {
                continue;
            }
            if listable(catalog, log.at, listed_folder(log, &path)).next().is_none() {
                continue;
            }
            let is_hidden = path.split('/').any(|part| part.eq_ignore_ascii_case(".git"));
            let is_free = catalog.snapshot.entry(&path).is_none() && !catalog.snapshot.has_folder(&path);
            let can_write = file.is_literal() && Markup::of(&path).is_some() && is_free && !is_hidden;
            let text = can_write.then(|| first_page(catalog, log, &path, Some(IndexForm::Table)));
            absent.push(AbsentIndex { path, text });
        }
        absent
    }
}

/// The text of a new index at `path`, in `form`. Only a table that was asked for is kept by hand and has no markers.
pub fn first_page(catalog: &Catalog, log: &Log, path: &str, form: Option<IndexForm>) -> String {
    let mut records: Vec<&Record> = listable(catalog, log.at, listed_folder(log, path)).collect();
    records.sort_by(|a, b| a.order().cmp(&b.order()));
    let syntax = Markup::assumed(path).syntax();
    let renderer = Renderer { catalog, syntax, path, source: "" };
    let mut blocks = vec![syntax.heading(1, "Architecture decision records", "")];
    // A README also introduces the log, while a file that `index` names is only for the list.
    if !super::is_declared(catalog, log.at) {
        let command = syntax.code("adrgate new \"Title\"");
        blocks.push(format!("Only accepted records are in force. Add one with {command}."));
    }
    blocks.push(match form {
        Some(IndexForm::Table) => renderer.content(RegionKind::Table, &records),
        _ => renderer.region(RegionKind::for_form(form), &records),
    });
    blocks.join("\n\n") + "\n"
}
