//! Where the links of reStructuredText lead, in a repository's browser and in a Sphinx site.

use foldhash::{HashMap, HashSet};

use super::RestructuredText;
use crate::base::{Splice, paths};
use crate::markup::links::{Aim, Alternative, SiteBuilder, decode, path};
use crate::markup::{Body, Link, LinkKind, Links, Markup};

/// What Sphinx may build a document from.
const SOURCES: [&str; 4] = ["rst", "md", "txt", "ipynb"];
/// Documents that Sphinx makes itself.
const BUILT_IN: [&str; 4] = ["genindex", "modindex", "py-modindex", "search"];

impl Links for RestructuredText {
    fn aim(&self, from: &str, destination: &str, kind: LinkKind) -> Aim {
        match kind {
            // Any project that intersphinx knows may define it.
            LinkKind::Label => Aim::Outside,
            // In `diagram.*` the builder picks the extension.
            _ if destination.contains(['*', '|']) => Aim::Outside,
            LinkKind::Path => path::aim(from, destination),
            LinkKind::DocumentId if is_foreign(destination) => Aim::Outside,
            LinkKind::DocumentId if Markup::of(destination).is_some() => path::aim(from, destination),
            LinkKind::DocumentId => path::aim(from, &format!("{destination}.rst")),
        }
    }

    fn alternatives(&self, from: &str, destination: &str, kind: LinkKind, target: &str) -> Vec<Alternative> {
        if kind != LinkKind::DocumentId {
            return path::alternatives(from, destination, target);
        }
        // Any folder above may be the one that the site is built from.
        let is_rooted = destination.starts_with('/');
        let folders: Vec<&str> = if is_rooted { paths::ancestors(from).collect() } else { vec![paths::parent(from)] };
        let mut found = Vec::new();
        for name in folders.into_iter().filter_map(|folder| paths::resolve(folder, destination)) {
            found.extend(SOURCES.map(|extension| Alternative::Path(format!("{name}.{extension}"))));
            if Markup::of(&name).is_some() {
                found.push(Alternative::Path(name));
            }
        }
        found
    }

    /// Sphinx leaves a link to a source file as it is, and the built site has no such file.
    fn destination_in_site(&self, from: &str, target: &str) -> Option<(SiteBuilder, String)> {
        let way = paths::link(from, target);
        Some((SiteBuilder::Sphinx, way.strip_suffix(".rst").unwrap_or(&way).to_owned()))
    }

    fn repoint(&self, text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
        let written = text.get(link.destination_span.clone())?;
        if link.kind == LinkKind::Label || written.contains('\n') {
            return None;
        }
        let in_site = from_site_root(written, from, target);
        let mut splice = path::repoint(text, link, from, in_site.unwrap_or(target))?;
        if link.kind == LinkKind::DocumentId {
            splice.text = decode(&splice.text).into_owned();
        }
        (splice.text != written).then_some(splice)
    }

    fn aliases(&self, text: &str) -> Vec<String> {
        let labels = text.lines().filter_map(|line| line.trim().strip_prefix(".. _")?.strip_suffix(':'));
        labels.map(|label| format!("#{label}")).collect()
    }

    /// Both docutils and GitHub give a heading an anchor, and they differ in what they make of punctuation.
    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String> {
        let mut anchors: HashSet<String> = body.anchors.iter().map(|label| id(label)).collect();
        let mut uses: HashMap<String, usize> = HashMap::default();
        for heading in headings {
            let slug = id(&heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), ""));
            let earlier = uses.entry(slug.clone()).or_default();
            anchors.extend([id(heading), if *earlier == 0 { slug } else { format!("{slug}-{earlier}") }]);
            *earlier += 1;
        }
        anchors
    }

    fn anchor_asked_for(&self, fragment: &str) -> Option<String> {
        let anchor = id(decode(fragment).trim_start_matches("user-content-"));
        // The top of the page, a line such as `#L10`, or an id that docutils counted out, such as `#id3`.
        let stem = anchor.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == 'l');
        (!["", "id", "top", "readme", "footnote", "section"].contains(&stem)).then_some(anchor)
    }

    fn plainly_names(&self, fragment: &str, heading: &str) -> bool {
        fragment.eq_ignore_ascii_case(heading)
    }

    fn labels_a_url(&self, before: &str, after: &str) -> bool {
        let Some((label, rest)) = after.split_once('<') else { return false };
        before.contains('`') && !label.contains('`') && rest.starts_with("http")
    }
}

/// `other:guide` is in another project.
fn is_foreign(name: &str) -> bool {
    name.contains(':') || name.starts_with('!') || BUILT_IN.contains(&paths::file_name(name))
}

/// `target` from the root that `model` starts at: in `/adr/0001-a`, the folder above `from` that holds `adr`.
fn from_site_root<'a>(model: &str, from: &str, target: &'a str) -> Option<&'a str> {
    let rooted = model.strip_prefix('/')?;
    let top = rooted.split_once('/').map(|(top, _)| top);
    let mut inside = paths::ancestors(from).filter_map(|root| target.strip_prefix(root)?.strip_prefix('/'));
    inside.find(|path| path.split_once('/').map(|(top, _)| top) == top)
}

/// The words of `text` in lower case, joined by hyphens, from its first letter on.
fn id(text: &str) -> String {
    let text = text.trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
