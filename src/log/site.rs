//! Which docs site publishes a file.

use crate::base::paths;
use crate::config::Glob;
use crate::markup::links::SiteBuilder;
use crate::snapshot::Snapshot;

/// How a builder's site is recognised.
struct SiteLayout {
    builder: SiteBuilder,
    /// Its settings file, from the site's home.
    settings: &'static [&'static str],
    /// The folder that it publishes unless its settings name another.
    folder: &'static str,
}

/// Where two sites hold a file, the earlier one here counts.
const LAYOUTS: [SiteLayout; 7] = [
    SiteLayout {
        builder: SiteBuilder::Docusaurus,
        settings: &["docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs", "docusaurus.config.cjs"],
        folder: "docs",
    },
    SiteLayout { builder: SiteBuilder::MkDocs, settings: &["mkdocs.yml", "mkdocs.yaml"], folder: "docs" },
    SiteLayout { builder: SiteBuilder::MdBook, settings: &["book.toml"], folder: "src" },
    SiteLayout {
        builder: SiteBuilder::Hugo,
        settings: &[
            "hugo.toml",
            "hugo.yaml",
            "hugo.json",
            "config.toml",
            "config/_default/hugo.toml",
            "config/_default/hugo.yaml",
            "config/_default/config.toml",
            "config/_default/config.yaml",
        ],
        folder: "content",
    },
    SiteLayout {
        builder: SiteBuilder::VitePress,
        settings: &[".vitepress/config.js", ".vitepress/config.ts", ".vitepress/config.mjs", ".vitepress/config.mts"],
        folder: "",
    },
    SiteLayout { builder: SiteBuilder::Sphinx, settings: &["conf.py"], folder: "" },
    SiteLayout { builder: SiteBuilder::Jekyll, settings: &["_config.yml"], folder: "" },
];

/// Antora has no layout above, since AsciiDoc's own links say when they are for it.
const ANTORA_SETTINGS: &str = "antora.yml";

/// A Docusaurus site is often kept in a folder of this name, beside the documents that it publishes.
const DOCUSAURUS_HOME: &str = "website";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    pub builder: SiteBuilder,
    /// The folder of its settings.
    pub home: String,
    /// The folder that it publishes.
    pub root: String,
}

impl Site {
    /// The site that publishes the file or folder at `path`.
    pub fn holding(snapshot: &Snapshot, path: &str) -> Option<Site> {
        LAYOUTS.iter().find_map(|layout| layout.site_holding(snapshot, path))
    }

    /// [`Site::holding`], where only one builder matters.
    pub fn built_by(builder: SiteBuilder, snapshot: &Snapshot, path: &str) -> Option<Site> {
        LAYOUTS.iter().find(|layout| layout.builder == builder)?.site_holding(snapshot, path)
    }

    /// Whether a file of this name could make a site, or change how its links are read.
    pub fn may_be_settings(path: &str) -> bool {
        let mut names = LAYOUTS.iter().flat_map(|layout| layout.settings).chain([&ANTORA_SETTINGS]);
        names.any(|name| paths::file_name(name) == paths::file_name(path))
    }

    pub fn holds(&self, path: &str) -> bool {
        paths::is_within(path, &self.root)
    }
}

impl SiteLayout {
    fn site_holding(&self, snapshot: &Snapshot, path: &str) -> Option<Site> {
        paths::ancestors(path).find_map(|folder| match self.site_at(snapshot, folder, path) {
            None if self.builder == SiteBuilder::Docusaurus => {
                self.site_at(snapshot, &paths::join(folder, DOCUSAURUS_HOME), path)
            }
            site => site,
        })
    }

    fn site_at(&self, snapshot: &Snapshot, home: &str, path: &str) -> Option<Site> {
        let mut files = self.settings.iter().map(|name| paths::join(home, name));
        let settings = files.find(|file| snapshot.entry(file).is_some())?;
        let folders = self.published(snapshot, &settings);
        let roots = folders.iter().filter_map(|folder| paths::resolve(home, folder));
        let root = roots.filter(|root| paths::is_within(path, root)).max_by_key(String::len)?;
        if self.builder == SiteBuilder::MkDocs && is_excluded(snapshot, &settings, paths::below(path, &root)?) {
            return None;
        }
        Some(Site { builder: self.builder, home: home.to_owned(), root })
    }

    /// The folders that the site publishes, from its home.
    fn published(&self, snapshot: &Snapshot, settings: &str) -> Vec<String> {
        let mut folders = match self.builder {
            SiteBuilder::MkDocs => values(snapshot, settings, "docs_dir:"),
            SiteBuilder::Docusaurus => values(snapshot, settings, "path:"),
            SiteBuilder::MdBook => [values(snapshot, settings, "src ="), values(snapshot, settings, "src=")].concat(),
            _ => Vec::new(),
        };
        // Each plugin of a Docusaurus site has a folder, and one may leave the usual one unsaid.
        if folders.is_empty() || self.builder == SiteBuilder::Docusaurus {
            folders.push(self.folder.to_owned());
        }
        folders
    }
}

/// The relative paths that follow `key`. Settings are a program, or YAML with tags for Python, so they are not parsed.
pub(super) fn values(snapshot: &Snapshot, settings: &str, key: &str) -> Vec<String> {
    let Some(text) = snapshot.find_file(settings).and_then(|real| snapshot.text(&real)) else { return Vec::new() };
    let mut found = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', '/', '*'])) {
        for rest in line.split(key).skip(1) {
            let rest = rest.trim_start();
            let value = match rest.strip_prefix(['"', '\'', '`']) {
                Some(quoted) => quoted.split(['"', '\'', '`']).next(),
                None => rest.split_whitespace().next(),
            };
            found.extend(value.filter(|value| !value.is_empty() && !value.starts_with('/')).map(str::to_owned));
        }
    }
    found
}

/// Whether MkDocs' `exclude_docs`, which has the form of a `.gitignore`, takes a page out of the site.
fn is_excluded(snapshot: &Snapshot, settings: &str, page: &str) -> bool {
    let text = format!("\n{}", &**snapshot.text(settings).unwrap_or_default());
    let Some((_, rest)) = text.split_once("\nexclude_docs:") else { return false };
    let lines = rest.lines().take_while(|line| line.is_empty() || line.starts_with(' '));
    let patterns = lines.filter_map(|line| line.split_whitespace().next());
    let mut is_excluded = false;
    for pattern in patterns.filter(|word| !word.starts_with(['|', '#'])) {
        let glob = pattern.trim_matches(['!', '"', '\'']).trim_end_matches('/');
        let glob = if glob.contains('/') { glob.trim_start_matches('/').to_owned() } else { format!("**/{glob}") };
        if Glob::new(&glob).is_ok_and(|glob| glob.covers(page)) {
            is_excluded = !pattern.starts_with('!');
        }
    }
    is_excluded
}
