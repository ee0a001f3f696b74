//! The links, cited paths and navigation entries that a log's move leaves behind.

use foldhash::{HashMap, HashSet};

use super::{Context, Finding, TextFile};
use crate::base::{Place, SpanSet, phrasing};
use crate::change::ChangeSet;
use crate::document::vocabulary::folders;
use crate::edit::{FileEdit, Fix};
use crate::log::Page;
use crate::markup::Markup;
use crate::reference::{Backlinks, Referent, Rewriter, Setting};
use crate::snapshot::Kind;

pub fn find(cx: &Context, change: &ChangeSet) -> Vec<Finding> {
    let mut findings = in_logs(cx, change);
    findings.extend(in_other_documents(cx, change));
    let mut covered: HashMap<String, SpanSet> = HashMap::default();
    for Finding { place, fix, .. } in &findings {
        let spans = covered.entry(place.path.clone()).or_default();
        let splices = fix.iter().flat_map(Fix::edits).flat_map(|edit| &edit.splices);
        splices.map(|splice| &splice.span).chain([&place.span]).for_each(|span| spans.insert(span.clone()));
    }
    findings.extend(in_text(cx, change, covered));
    // A view is written again as a whole.
    findings.retain(|finding| !cx.after.views().iter().any(|view| view.holds(&finding.place)));
    findings
}

/// What `broken-link` cannot see in records and indexes: a link that now leads to another file, or out of the repository.
fn in_logs(cx: &Context, change: &ChangeSet) -> Vec<Finding> {
    let mut findings = Vec::new();
    for holder in cx.pages() {
        let broken = holder.page.links().filter(|(link, to)| link.is_shown && to.missing().is_some());
        let broken: HashSet<usize> = broken.map(|(link, _)| link.destination_span.start).collect();
        let has_no_other_rule = |at: usize| !broken.contains(&at) && !holder.is_generated(at);
        let found = in_page(change, holder.page, holder.earlier(cx));
        findings.extend(found.into_iter().filter(|finding| has_no_other_rule(finding.place.span.start)));
    }
    findings
}

fn in_other_documents(cx: &Context, change: &ChangeSet) -> Vec<Finding> {
    let (snapshot, moves) = (&cx.after.snapshot, &change.moved_logs);
    let judged: HashSet<&str> = cx.pages().map(|holder| holder.page.path.as_str()).collect();
    let mut paths = snapshot.select(|path| Markup::of(path).is_some() && !judged.contains(path));
    paths.retain(|path| {
        let is_ours = moves.backward(path).is_some() || !path.split('/').any(folders::is_unwritten);
        is_ours && snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File)
    });
    snapshot.prefetch(paths.iter().copied());
    let is_moving = |path: &str| moves.backward(path).or_else(|| moves.forward(path)).is_some();
    let backlinks = Backlinks::new(cx.after, moves.iter().map(|moved| moved.from.as_str()), &is_moving);
    let found = backlinks.read(cx.after, &paths, |page| {
        Some(in_page(change, page, change.before.page(&change.origin(&page.path)).ok().as_ref()))
    });
    found.into_iter().flatten().flatten().collect()
}

fn in_page(change: &ChangeSet, page: &Page, earlier: Option<&Page>) -> Vec<Finding> {
    // Someone who writes a link that works means what it leads to.
    let links = page.links().zip(untouched(page, earlier));
    let links = links.filter(|((_, to), is_untouched)| *is_untouched || to.missing().is_some());
    let mut findings = Vec::new();
    for link in change.stale_links(page, links.map(|(link, _)| link)).into_values().filter(|link| link.is_log_move) {
        let fix = Fix::following_a_move(Vec::from_iter(FileEdit::of(page, link.splices)));
        findings.push(finding(page.place(link.span), &link.target).fix(fix));
    }
    findings
}

/// For each link of `page`, whether the change left it as it was.
fn untouched(page: &Page, earlier: Option<&Page>) -> Vec<bool> {
    let links = &page.document.body.links;
    let old_links = earlier.map_or(&[][..], |earlier| &earlier.document.body.links);
    if links.len() == old_links.len() {
        return links.iter().zip(old_links).map(|(new, old)| new.destination == old.destination).collect();
    }
    let old: HashSet<(&str, &str)> = old_links.iter().map(|link| (&*link.label, &*link.destination)).collect();
    links.iter().map(|link| old.contains(&(&*link.label, &*link.destination))).collect()
}

/// Paths that are no links: those in code and prose, and the entries of a site's navigation.
fn in_text(cx: &Context, change: &ChangeSet, mut covered: HashMap<String, SpanSet>) -> Vec<Finding> {
    let rewriter = Rewriter { before: &change.before, moved_to: &|path| change.moved_with_log(path) };
    let mut files: HashMap<&str, Option<TextFile>> = HashMap::default();
    let mut findings = Vec::new();
    let entries = change.stale_navigation();
    for reference in cx.citations.iter().copied().chain(&entries) {
        let (place, Referent::Path(old)) = (&reference.place, &reference.referent) else { continue };
        let Some(target) = change.moved_with_log(old) else { continue };
        let names_both_ends = reference.setting != Setting::Navigation && place.surroundings().contains(&target);
        let spans = covered.entry(place.path.clone()).or_default();
        if !names_both_ends && !spans.overlaps(&place.span) {
            spans.insert(place.span.clone());
            let file = files.entry(&place.path).or_insert_with(|| TextFile::read(&cx.after.snapshot, &place.path));
            let fix = file.as_ref().and_then(|file| file.fix(rewriter.path(reference, old)?));
            findings.push(finding(place.clone(), &target).fix(fix));
        }
    }
    findings
}

fn finding(place: Place, target: &str) -> Finding {
    let (written, target) = (phrasing::excerpt(place.quoted()), phrasing::excerpt(target));
    let detail = format!("{} {written}", place.path);
    Finding::new(place, format!("`{written}` no longer leads to {target}, since the log has moved"))
        .warning()
        .detail(detail)
        .help("write the new path")
}
