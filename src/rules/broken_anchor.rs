use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing, words};
use crate::document::Document;
use crate::log::{Site, links};

pub static RULE: Rule = Rule {
    id: RuleId::BrokenAnchor,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A `#fragment` that no heading, label or id in the target document gives, by the rules of its markup. \
        Markdown's anchors are GitHub's. Between the pages of a docs site, `{#id}` and MkDocs' anchors count too.",
    why: "The link opens the top of the page instead of the passage that it cites.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Context
Orders must last.
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

[bad] See [why](0001-use-postgresql.md#background).
[good] See [why](0001-use-postgresql.md#context).
",
    check,
};

/// With more anchors than this, none is suggested.
const MAX_COMPARED: usize = 200;

/// The anchors of one document.
struct Anchors {
    everywhere: HashSet<String>,
    /// The site that the document is a page of, and the anchors that it has only there.
    in_site: OnceCell<Option<(Site, HashSet<String>)>>,
    /// The ids that the document declares for a site, whether or not it is in one.
    declared: OnceCell<HashSet<String>>,
}

impl Anchors {
    fn of(document: &Document) -> Anchors {
        Anchors { everywhere: document.anchors(), in_site: OnceCell::new(), declared: OnceCell::new() }
    }

    fn help(&self, anchor: &str, document: &Document) -> String {
        let declared = self.declared.get_or_init(|| document.syntax().ids_for_sites(&document.text, &document.body));
        if declared.contains(anchor) {
            return "an id in braces works only within a docs site; link to the heading's own anchor, or add an HTML \
                anchor with that id"
                .to_owned();
        }
        if self.everywhere.len() <= MAX_COMPARED
            && let Some(nearest) = words::nearest(anchor, self.everywhere.iter().map(String::as_str))
        {
            return format!("did you mean `#{}`?", phrasing::excerpt(nearest));
        }
        "link to a heading that the file has, or drop the fragment".to_owned()
    }
}

fn check(cx: &Context) -> Vec<Finding> {
    let mut anchors_of: HashMap<&str, Anchors> = HashMap::default();
    let mut findings = Vec::new();
    for holder in cx.pages() {
        for (link, destination) in holder.page.links().filter(|(link, _)| link.is_shown) {
            let Some(fragment) = links::fragment(&link.destination) else { continue };
            let Some(path) = destination.found() else { continue };
            let Some(target) = document_at(cx, path) else { continue };
            if target.has_early_heading(fragment) {
                continue;
            }
            let Some(anchor) = target.syntax().anchor_asked_for(fragment) else { continue };
            let anchors = anchors_of.entry(path).or_insert_with(|| Anchors::of(target));
            if anchors.everywhere.contains(&anchor) {
                continue;
            }
            let in_site = anchors.in_site.get_or_init(|| {
                let site = Site::holding(&cx.after.snapshot, path)?;
                let anchors = target.anchors_in_site(site.builder);
                Some((site, anchors))
            });
            // A link from outside the site is followed in the repository's browser.
            if in_site.as_ref().is_some_and(|(site, own)| site.holds(&holder.page.path) && own.contains(&anchor)) {
                continue;
            }
            if links::names_label(&cx.after.snapshot, &holder.page.path, &format!("#{fragment}")) {
                continue;
            }
            let file = if path == holder.page.path { "this file" } else { path };
            let message = format!("{file} has no heading or id `#{}`", phrasing::excerpt(&anchor));
            let finding = holder.finding(cx, link.destination_span.clone(), message);
            let finding = finding.warning().help(anchors.help(&anchor, target)).detail(anchor);
            findings.push(Finding { is_old: was_broken_already(cx, &holder.page.path, path), ..finding });
        }
    }
    findings
}

/// The document at `path`, if all of its headings are known.
fn document_at<'a>(cx: &Context<'a>, path: &str) -> Option<&'a Document> {
    let document = match cx.after.record_at(path) {
        Some(record) => &record.document,
        None => cx.after.linked.get(path)?,
    };
    document.is_read_in_full().then_some(document)
}

/// Whoever adds the missing file is not to blame for a link that was written before it.
fn was_broken_already(cx: &Context, holder: &str, target: &str) -> bool {
    cx.change.is_some_and(|change| {
        change.files.removed.is_empty()
            && !change.files.has(holder)
            && change.before.snapshot.entry(target).is_none()
            && cx.after.record_at(target).is_none()
    })
}
