//! The files that a destination may stand for.

use crate::base::{Splice, paths};
use crate::markup::links::{Aim, Alternative, decode, is_url};
use crate::markup::{Link, Markup};

/// The path of a destination, without its query and fragment.
pub fn path_part(destination: &str) -> &str {
    let end = memchr::memchr2(b'#', b'?', destination.as_bytes());
    &destination[..end.unwrap_or(destination.len())]
}

pub fn aim(from: &str, destination: &str) -> Aim {
    let path = decode(path_part(destination.trim()));
    if is_url(destination) || is_address(&path) || is_filled_in_later(&path) {
        return Aim::Outside;
    }
    if path.is_empty() {
        return if destination.starts_with('#') { Aim::ThisPage } else { Aim::Outside };
    }
    if path.starts_with('/') {
        return paths::resolve("", &path).map_or(Aim::Outside, Aim::RootedPath);
    }
    paths::resolve(paths::parent(from), &path).map_or(Aim::Outside, Aim::Path)
}

/// A handle or an email address, but not `logo@2x.png`.
fn is_address(path: &str) -> bool {
    if path.starts_with('@') {
        return true;
    }
    path.contains('@') && !path.contains('/') && !path.contains("@2x") && Markup::of(path).is_none()
}

/// `{{ base }}/a.md`, `<path>`, `$ROOT/a.md` or `~/a.md`.
fn is_filled_in_later(path: &str) -> bool {
    memchr::memchr3(b'{', b'<', b'$', path.as_bytes()).is_some() || path.starts_with('~')
}

pub fn alternatives(from: &str, destination: &str, target: &str) -> Vec<Alternative> {
    let mut found = Vec::new();
    add_sources(target, &mut found);
    for address in on_a_site(from, destination, target) {
        found.push(Alternative::Path(address.clone()));
        add_sources(&address, &mut found);
    }
    found
}

/// Where the link leads on a static site, on which any folder above may be the root, and a page is a folder.
fn on_a_site(from: &str, destination: &str, target: &str) -> Vec<String> {
    let path = decode(path_part(destination.trim()));
    if path.starts_with('/') {
        return paths::ancestors(from).filter_map(|root| paths::resolve(root, &path)).collect();
    }
    if Markup::of(target).is_some() {
        return Vec::new();
    }
    paths::resolve(from, &path).into_iter().collect()
}

/// Adds the files that `address` may be built from.
fn add_sources(address: &str, found: &mut Vec<Alternative>) {
    if Markup::of(address).is_none() {
        let page = address.strip_suffix(".html").or(address.strip_suffix(".htm")).unwrap_or(address);
        for extension in Markup::extensions() {
            found.push(Alternative::Path(format!("{page}.{extension}")));
        }
        if let Some(folder) = page.strip_suffix("/index") {
            found.push(Alternative::Path(folder.to_owned()));
        }
    }
    // Editors open `file.rs:42` at that line.
    if let Some((file, lines)) = address.rsplit_once(':')
        && lines.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    {
        found.push(Alternative::Path(file.to_owned()));
    }
}

/// See [`super::Links::repoint`].
pub fn repoint(text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
    let written = path_part(text.get(link.destination_span.clone())?);
    if written.is_empty() {
        return None;
    }
    let path = spell_like(written, from, target);
    let start = link.destination_span.start;
    (path != written).then(|| Splice::new(start..start + written.len(), path).replacing(written))
}

/// The way from `from` to `target`, with the root, extension, leading `./` and closing `/` that `model` has.
fn spell_like(model: &str, from: &str, target: &str) -> String {
    let mut path =
        if model.starts_with('/') { format!("/{}", paths::encode(target)) } else { paths::link(from, target) };
    let names_built_page = Markup::of(target).is_some() && Markup::of(model).is_none();
    if names_built_page {
        path.truncate(path.len() - paths::extension(&path).len() - 1);
        if paths::extension(model.trim_end_matches('/')) == "html" {
            path.push_str(".html");
        }
    }
    if model.starts_with("./") && !path.starts_with('.') {
        path.insert_str(0, "./");
    }
    if model.ends_with('/') && !path.ends_with('/') {
        path.push('/');
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_in_the_repository_are_aimed_at() {
        assert_eq!(aim("adr/a.md", "b%20c.md#why"), Aim::Path("adr/b c.md".to_owned()));
        assert_eq!(aim("adr/a.md", "/docs/b.md"), Aim::RootedPath("docs/b.md".to_owned()));
        assert_eq!(aim("adr/a.md", "#why"), Aim::ThisPage);
        for destination in ["https://example.com/b.md", "ana@example.com", "{{base}}/b.md", "../../b.md", ""] {
            assert_eq!(aim("adr/a.md", destination), Aim::Outside, "{destination}");
        }
    }

    #[test]
    fn a_built_page_stands_for_its_source() {
        assert_eq!(alternatives("adr/a.md", "b.html", "adr/b.html")[0], Alternative::Path("adr/b.md".to_owned()));
        assert_eq!(alternatives("adr/a.md", "b.md", "adr/b.md"), []);
    }

    #[test]
    fn a_repointed_link_keeps_its_spelling() {
        for (model, expected) in [
            ("old.md", "new%20one.md"),
            ("./old.md", "./new%20one.md"),
            ("/adr/old.md", "/adr/new%20one.md"),
            ("old.html", "new%20one.html"),
            ("old/", "new%20one/"),
        ] {
            assert_eq!(spell_like(model, "adr/from.md", "adr/new one.md"), expected);
        }
    }
}
