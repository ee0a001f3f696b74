//! The links that only Docusaurus resolves: a bare path from the content root, and a page's route.

use super::decode;
use crate::base::paths;
use crate::log::Site;
use crate::markup::Markup;
use crate::snapshot::Snapshot;

/// How many files of a folder are searched for a name without its number.
const MAX_SIBLINGS: usize = 2000;
const AFTER_NUMBER: [char; 3] = ['-', '_', '.'];

/// The file or folder that `written`, the path of a destination in the file `from`, leads to in `site`.
pub fn find(snapshot: &Snapshot, site: &Site, from: &str, written: &str) -> Option<String> {
    let written = decode(written.trim());
    if Markup::of(&written).is_some() {
        if written.starts_with("./") || written.starts_with("../") {
            return None;
        }
        let mut files = [&site.root, &site.home].into_iter().filter_map(|root| paths::resolve(root, &written));
        return files.find_map(|path| snapshot.find_file(&path));
    }
    let origins =
        if written.starts_with('/') { ["", &site.home, &site.root].to_vec() } else { vec![paths::parent(from), from] };
    origins.into_iter().find_map(|origin| by_route(snapshot, site, &paths::resolve(origin, &written)?))
}

/// The document or folder that has this path once its extension and the numbers are dropped.
pub fn by_route(snapshot: &Snapshot, site: &Site, route: &str) -> Option<String> {
    let mut path = site.root.clone();
    for name in paths::below(route, &site.root)?.split('/') {
        path = child(snapshot, &path, name)?;
    }
    Some(path)
}

fn child(snapshot: &Snapshot, folder: &str, name: &str) -> Option<String> {
    let plain = paths::join(folder, name);
    if snapshot.has_folder(&plain) {
        return Some(plain);
    }
    for (path, _) in snapshot.files(folder).take(MAX_SIBLINGS) {
        let below = paths::below(path, folder)?;
        match below.split_once('/') {
            Some((inner, _)) if unnumbered(inner) == name => return Some(paths::join(folder, inner)),
            None if unnumbered(paths::stem(below)) == name && Markup::of(below) == Some(Markup::Markdown) => {
                return Some(path.to_owned());
            }
            _ => {}
        }
    }
    None
}

/// `path` without the number of any name below the site's root.
pub fn without_numbers(site: &Site, path: &str) -> String {
    let Some(below) = paths::below(path, &site.root) else { return path.to_owned() };
    let page = if Markup::of(below).is_some() { below.len() - paths::extension(below).len() - 1 } else { below.len() };
    let names: Vec<&str> = below[..page].split('/').map(unnumbered).collect();
    paths::join(&site.root, &(names.join("/") + &below[page..]))
}

/// `kafka` for `0002-kafka`. What looks like a date or a version, as `2024-05-kafka` does, stays.
pub fn unnumbered(name: &str) -> &str {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let runs_on = rest.strip_prefix(AFTER_NUMBER).is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
    if rest.len() == name.len() || runs_on || !rest.trim_start().starts_with(AFTER_NUMBER) {
        return name;
    }
    match rest.trim_start().trim_start_matches(AFTER_NUMBER).trim_start() {
        "" => name,
        slug => slug,
    }
}
