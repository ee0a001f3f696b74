use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, paths, phrasing, words};
use crate::change::StaleLink;
use crate::document::name::{Name, is_front_page};
use crate::document::vocabulary::folders;
use crate::document::vocabulary::naming::COMMON_NAMES;
use crate::edit::{FileEdit, Fix};
use crate::log::links::Repointing;
use crate::log::{Destination, Page, RecordId, SequenceId, Site, links};
use crate::markup::{Link, Markup};
use crate::reference::number;
use crate::snapshot::Found;

pub static RULE: Rule = Rule {
    id: RuleId::BrokenLink,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error where the target would lie in a log or the change adds the link; otherwise warning",
    finds: "A relative link or image whose target is not on the same side. In a Docusaurus site, a path from the \
        content root and a page's route count too.",
    why: "Readers follow links between decisions. A link to code that has since moved only warns, because code \
        moves on and settled records do not.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

[bad] See [the store](0007-use-postgresql.md).
[good] See [the store](0001-use-postgresql.md).
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let search = TargetSearch { cx, by_name: OnceLock::new() };
    let mut findings = Vec::new();
    for holder in cx.pages().filter(|holder| holder.page.destinations.iter().any(|to| to.missing().is_some())) {
        let earlier = holder.earlier(cx);
        let broken = || holder.page.links().filter(|(_, to)| to.missing().is_some());
        let mut left_behind = cx.change.map(|change| change.stale_links(holder.page, broken())).unwrap_or_default();
        let mut seen: HashSet<usize> = HashSet::default();
        let by = |key: fn(&Link) -> &str| -> HashMap<&str, &Destination> {
            earlier.into_iter().flat_map(Page::links).map(|(link, to)| (key(link), to)).collect()
        };
        let (by_path, by_name) = (by(written_path), by(written_name));
        for (link, destination) in broken().filter(|(link, _)| link.is_shown && !holder.is_generated(link.span.start)) {
            let (Destination::Missing(target), true) = (destination, seen.insert(link.destination_span.start)) else {
                continue;
            };
            // A move respells the way to a target, but not its name.
            let had = by_path.get(written_path(link)).or_else(|| by_name.get(written_name(link)));
            let was_found = had.and_then(|was| was.found());
            // A link that worked until its record moved away from the target is the change's doing too.
            let is_added = cx.change.is_some()
                && (had.is_none() || was_found.is_some_and(|was| cx.after.snapshot.find(was) != Found::Nothing));
            let written = phrasing::excerpt(links::path_part(&link.destination));
            let message = format!("the link's target `{written}` does not exist");
            let finding = holder.finding(cx, link.destination_span.clone(), message);
            let is_guess =
                was_found.is_none() && search.may_be_served(holder.page, target) && search.only_named(target).is_some();
            let finding = finding.warning_if(is_guess || !is_added && !cx.after.is_log_matter(target));
            // `/blog/post` was taken for a page of some site, and whoever adds a `blog` has not broken it.
            let top = target.split('/').next().unwrap_or("");
            let is_old = matches!(had, Some(Destination::Unchecked))
                && cx.before().is_some_and(|before| before.snapshot.find(top) == Found::Nothing);
            let finding = Finding { is_old, ..finding.detail(paths::file_name(target)) };
            findings.push(match left_behind.remove(&link.destination_span.start) {
                Some(stale) => follow_move(finding, holder.page, stale),
                None => search.advise(finding, holder.page, link, target),
            });
        }
    }
    findings
}

fn follow_move(finding: Finding, page: &Page, stale: StaleLink) -> Finding {
    let way = phrasing::excerpt(&page.document.syntax().destination(&page.path, &stale.target));
    if !stale.is_log_move {
        return finding.help(format!("link to `{way}`")).fix(Fix::edit("point the link there", page, stale.splices));
    }
    let fix = Fix::following_a_move(Vec::from_iter(FileEdit::of(page, stale.splices)));
    finding.help(format!("the log has moved; link to `{way}`")).fix(fix)
}

/// The document that a link to `target` stands for, unless it is to a file of another kind.
fn source_of(target: &str) -> Option<String> {
    if Markup::of(target).is_some() {
        return Some(target.to_owned());
    }
    if let Some(page) = target.strip_suffix(".html").or(target.strip_suffix(".htm")) {
        return Some(format!("{page}.md"));
    }
    // The dot in `0002-use-tls-1.3` or `0002-use-node.js-here` starts no extension.
    let extension = paths::extension(target);
    let is_file = extension.contains(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric);
    (!is_file).then(|| format!("{target}.md"))
}

fn written_path(link: &Link) -> &str {
    links::path_part(&link.destination).trim_end_matches('/')
}

fn written_name(link: &Link) -> &str {
    paths::file_name(written_path(link))
}

/// Looks for the file that a broken link meant.
struct TargetSearch<'a> {
    cx: &'a Context<'a>,
    /// Files by their lower-case name.
    by_name: OnceLock<HashMap<String, Vec<&'a str>>>,
}

impl<'a> TargetSearch<'a> {
    fn advise(&self, finding: Finding, page: &Page, link: &Link, target: &str) -> Finding {
        let source = source_of(target);
        let name = source.as_deref().map_or_else(|| Name::read(paths::file_name(target)), Name::of);
        let record = source.as_deref().and_then(|source| self.same_slug(&name, target, source));
        let record = record.filter(|path| *path != page.path || links::fragment(&link.destination).is_some());
        let certain = record.or_else(|| {
            self.same_file(link, target).filter(|path| !self.may_be_served(page, target) && !links::is_served(path))
        });
        let way = |path: &str| phrasing::excerpt(&page.document.syntax().destination(&page.path, path));
        if let Some(path) = certain {
            let repointing = Repointing { text: &page.document.text, link, from: &page.path, target: &path };
            let repointed = repointing.mend(&self.cx.after.snapshot);
            let advised = match &repointed {
                Some(splice) if Markup::of(target).is_none() => phrasing::excerpt(&splice.text),
                _ => way(&path),
            };
            let splices = repointed.into_iter().chain(self.relabel(page, link, &name, &path));
            return finding.help(format!("link to `{advised}`")).fix(Fix::edit("point the link there", page, splices));
        }
        // After a renumber, the same number is a different decision: it is offered, never applied.
        let side = self.cx.after;
        let log = side.log_at(target).filter(|_| side.is_log_matter(target));
        let holders = name.number().and_then(|id| side.candidates(id, log?, SequenceId::MAIN, None));
        let same_number = holders.and_then(|holders| Some(side.records[*holders.first()?].path.as_str()));
        finding.help(match same_number.or_else(|| self.only_named(target)) {
            Some(path) => format!("did you mean `{}`?", way(path)),
            None if link.destination.starts_with("www.") || link.destination.contains(".com/") => {
                "a web address starts with `https://`".to_owned()
            }
            None => {
                format!("correct the path, add {} to the repository, or remove the link", phrasing::excerpt(target))
            }
        })
    }

    /// A site may serve an image or a download from where its own settings say.
    fn may_be_served(&self, page: &Page, target: &str) -> bool {
        source_of(target).is_none() && Site::holding(&self.cx.after.snapshot, &page.path).is_some()
    }

    /// The one record with the stem or the slug of `name`. `source` is the document that `target` stands for.
    fn same_slug(&self, name: &Name, target: &str, source: &str) -> Option<String> {
        let side = self.cx.after;
        let by_stem = side.with_stem(&name.stem);
        let [only] = (if by_stem.is_empty() { side.with_slug(name.slug()) } else { by_stem }) else { return None };
        // The record with that number may be the one meant, and its slug the thing that is misspelt.
        let holders = name.number().and_then(|id| side.candidates(id, side.records[*only].log, SequenceId::MAIN, None));
        let letters = |slug: &str| slug.replace(char::is_numeric, "");
        let is_alike =
            |at: &RecordId| words::is_near_miss(&letters(side.records[*at].name.slug()), &letters(name.slug()));
        if holders.is_some_and(|holders| holders.iter().any(is_alike)) {
            return None;
        }
        let names_folder = Markup::of(target).is_none() && !is_front_page(target);
        let record = &side.records[*only];
        let path = if names_folder { record.location() } else { &record.path };
        (name.follows_a_scheme() || side.is_log_matter(source)).then(|| path.to_owned())
    }

    /// The same path from the root or in other letter case, or the one file whose path ends the same way
    /// or that has its unusual name.
    fn same_file(&self, link: &Link, target: &str) -> Option<String> {
        let written = links::decode(links::path_part(&link.destination));
        let tail = written.trim_start_matches(['.', '/']).trim_end_matches('/');
        if self.cx.after.snapshot.find(tail) != Found::Nothing && tail.contains('/') {
            return Some(tail.to_owned());
        }
        let is_distinctive = tail.contains('/') && self.named(target).len() <= 1000;
        let mut same = self.named(target).iter().take(1000).filter(|path| {
            path.eq_ignore_ascii_case(target)
                || is_distinctive && path.strip_suffix(tail).is_some_and(|head| head.ends_with('/'))
        });
        if let (Some(only), None) = (same.next(), same.next()) {
            return Some((*only).to_owned());
        }
        let is_unusual =
            !paths::extension(target).is_empty() && !COMMON_NAMES.contains(&words::fold(paths::stem(target)).as_str());
        let only = self.only_named(target)?;
        // A label that spells a path speaks of that very file, and a namesake elsewhere may be another.
        let spells_another =
            link.label.contains('/') && link.label.contains(paths::file_name(target)) && !link.label.contains(only);
        (is_unusual && !spells_another && !only.split('/').any(folders::is_foreign)).then(|| only.to_owned())
    }

    /// The file with the name of `target`, unless there are several.
    fn only_named(&self, target: &str) -> Option<&str> {
        if let [only] = self.named(target) { Some(only) } else { None }
    }

    /// A label that gives the old number follows the link to the new one.
    fn relabel(&self, page: &Page, link: &Link, old: &Name, path: &str) -> Option<Splice> {
        let record = self.cx.after.record_at(path)?;
        number::relabel(&page.document, link, old.number()?.number, record.id.as_ref()?.number, record)
    }

    fn named(&self, target: &str) -> &[&'a str] {
        let by_name = self.by_name.get_or_init(|| {
            let missing = self.cx.pages().flat_map(|holder| &holder.page.destinations).filter_map(Destination::missing);
            let mut by_name: HashMap<String, Vec<&str>> =
                missing.map(|path| (paths::file_name(path).to_ascii_lowercase(), Vec::new())).collect();
            let mut name = String::new();
            for (path, _) in self.cx.after.snapshot.files("") {
                name.replace_range(.., paths::file_name(path));
                name.make_ascii_lowercase();
                by_name.get_mut(&name).into_iter().for_each(|paths| paths.push(path));
            }
            by_name
        });
        by_name.get(&paths::file_name(target).to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }
}
