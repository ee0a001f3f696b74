//! Points a link elsewhere without losing a spelling that its docs site relies on.

use super::{decode, docusaurus, repoint};
use crate::base::{Splice, paths};
use crate::document::name::is_front_page;
use crate::log::Site;
use crate::markup::links::SiteBuilder;
use crate::markup::{Link, LinkKind, Markup};
use crate::snapshot::{Found, Snapshot};

/// A link that is to lead to `target`, from a document that is or will be at `from`.
pub struct Repointing<'a> {
    pub text: &'a str,
    pub link: &'a Link,
    pub from: &'a str,
    pub target: &'a str,
}

/// Where a link's path starts.
#[derive(Clone, Copy)]
enum LinkBase<'a> {
    /// The document's folder.
    Folder,
    /// The document itself, which the site serves as a folder.
    Page,
    Root(&'a str),
}

impl LinkBase<'_> {
    fn folder<'p>(&'p self, from: &'p str) -> &'p str {
        match self {
            LinkBase::Page if !is_front_page(from) => from,
            LinkBase::Page | LinkBase::Folder => paths::parent(from),
            LinkBase::Root(root) => root,
        }
    }
}

impl Repointing<'_> {
    /// The link was written for a document at `written_at` in `snapshot`. `None` where there is nothing to change.
    pub fn splice(&self, snapshot: &Snapshot, written_at: &str) -> Option<Splice> {
        if Markup::of(written_at) == Some(Markup::Markdown)
            && let Some(site) = Site::holding(snapshot, written_at)
            && site.holds(self.from)
            && site.holds(self.target)
        {
            return self.in_site(snapshot, &site, written_at);
        }
        repoint(self.text, self.link, self.from, self.target)
    }

    /// As [`Repointing::splice`], for a link that led nowhere. Only a site serves a document without its extension.
    pub fn mend(&self, snapshot: &Snapshot) -> Option<Splice> {
        let mut splice = self.splice(snapshot, self.from)?;
        let way = paths::link(self.from, self.target);
        let is_served = Site::holding(snapshot, self.from).is_some_and(|site| site.holds(self.target))
            || super::destination(self.from, self.target) != way;
        if !is_served
            && self.link.kind == LinkKind::Path
            && Markup::of(self.target).is_some()
            && Markup::of(&splice.text).is_none()
        {
            splice.text = if splice.text.starts_with("./") { format!("./{way}") } else { way };
        }
        Some(splice)
    }

    fn in_site(&self, snapshot: &Snapshot, site: &Site, written_at: &str) -> Option<Splice> {
        let written = decode(super::path_part(self.link.destination.trim()));
        let Some(base) = self.base(snapshot, site, written_at, &written) else {
            return repoint(self.text, self.link, self.from, self.target);
        };
        let (mut folder, mut target) = (base.folder(self.from).to_owned(), self.target.to_owned());
        if self.is_route(site, &written) {
            folder = docusaurus::without_numbers(site, &folder);
            target = docusaurus::without_numbers(site, &target);
        }
        if paths::resolve(&folder, &written).is_some_and(|path| path == target || is_page_of(&path, &target)) {
            return None;
        }
        if written.starts_with('/') {
            return repoint(self.text, self.link, self.from, paths::below(&target, &folder).unwrap_or(self.target));
        }
        repoint(self.text, self.link, &paths::join(&folder, paths::file_name(self.from)), &target)
    }

    /// The base from which the path's first name exists or, for a broken link, from which its folder is the target's.
    fn base<'s>(&self, snapshot: &Snapshot, site: &'s Site, written_at: &str, written: &str) -> Option<LinkBase<'s>> {
        let bases = bases(site, written);
        let way = |base: &LinkBase, path: &str| paths::resolve(base.folder(written_at), path);
        let starts_well =
            |base: &LinkBase| way(base, opening(written)).is_some_and(|path| exists(snapshot, site, &path));
        let ends_well =
            |base: &LinkBase| way(base, written).is_some_and(|path| paths::parent(&path) == paths::parent(self.target));
        bases.iter().copied().find(starts_well).or_else(|| bases.into_iter().find(ends_well))
    }

    /// Whether the link names a page as Docusaurus serves it, without numbers or an extension.
    fn is_route(&self, site: &Site, written: &str) -> bool {
        site.builder == SiteBuilder::Docusaurus
            && Markup::of(written).is_none()
            && (Markup::of(self.target).is_some() || paths::extension(self.target).is_empty())
            && written.split('/').all(|name| docusaurus::unnumbered(name) == name)
    }
}

/// Where a path that is written like this may start, likeliest first.
fn bases<'s>(site: &'s Site, written: &str) -> Vec<LinkBase<'s>> {
    if written.starts_with('/') {
        return vec![LinkBase::Root(""), LinkBase::Root(&site.root), LinkBase::Root(&site.home)];
    }
    if Markup::of(written).is_none() {
        return vec![LinkBase::Folder, LinkBase::Page];
    }
    if site.builder == SiteBuilder::Docusaurus && !written.starts_with('.') {
        return vec![LinkBase::Folder, LinkBase::Root(&site.root), LinkBase::Root(&site.home)];
    }
    vec![LinkBase::Folder]
}

/// `../guide` for `../guide/setup.md`.
fn opening(written: &str) -> &str {
    let name = written.len() - written.trim_start_matches(['.', '/']).len();
    written[name..].find('/').map_or(written, |length| &written[..name + length])
}

fn exists(snapshot: &Snapshot, site: &Site, path: &str) -> bool {
    let page = path.strip_suffix(".html").unwrap_or(path);
    snapshot.find(path) != Found::Nothing
        || Markup::extensions().any(|extension| snapshot.entry(&format!("{page}.{extension}")).is_some())
        || site.builder == SiteBuilder::Docusaurus && docusaurus::by_route(snapshot, site, path).is_some()
}

/// Whether `address` is `document` without its extension.
fn is_page_of(address: &str, document: &str) -> bool {
    Markup::of(document).is_some() && document.rsplit_once('.').is_some_and(|(page, _)| page == address)
}
