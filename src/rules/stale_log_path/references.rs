//! The links, cited paths and navigation entries that a log's move leaves behind.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use memchr::memmem;
use rayon::prelude::*;

use super::{Context, File, Finding};
use crate::base::{Place, Splice, paths, phrasing};
use crate::document::{Document, Keep};
use crate::edit::{Action, Fix};
use crate::log::links::Relocation;
use crate::log::{Page, discover};
use crate::markup::Markup;
use crate::side::citation::Cited;
use crate::snapshot::{Kind, Snapshot};

pub fn find(cx: &Context, relocation: &Relocation) -> Vec<Finding> {
    let mut findings = in_logs(cx, relocation);
    findings.extend(in_other_documents(cx, relocation));
    let mut taken = Taken::of(&findings);
    findings.extend(in_text(cx, relocation, &mut taken));
    // A view is written again as a whole.
    findings.retain(|finding| !cx.after.views().iter().any(|view| view.holds(&finding.place)));
    findings
}

/// What `broken-link` cannot see in records and indexes: a link that now leads to another file, or out of the repository.
fn in_logs(cx: &Context, relocation: &Relocation) -> Vec<Finding> {
    let mut findings = Vec::new();
    for holder in cx.pages() {
        let broken = holder.page.links().filter(|(link, to)| link.is_shown && to.missing().is_some());
        let broken: HashSet<usize> = broken.map(|(link, _)| link.destination_span.start).collect();
        let mut found = in_page(relocation, holder.page, holder.earlier(cx));
        found.retain(|finding| {
            !broken.contains(&finding.place.span.start) && !holder.is_generated(finding.place.span.start)
        });
        findings.extend(found);
    }
    findings
}

fn in_other_documents(cx: &Context, relocation: &Relocation) -> Vec<Finding> {
    let snapshot = &cx.after.snapshot;
    let judged: HashSet<&str> = cx.pages().map(|holder| holder.page.path.as_str()).collect();
    let mut paths = snapshot.select(|path| Markup::of(path).is_some() && !judged.contains(path));
    paths.retain(|path| {
        let is_ours = relocation.moves.backward(path).is_some() || !path.split('/').any(discover::is_unwritten);
        is_ours && snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File)
    });
    snapshot.prefetch(paths.iter().copied());
    paths.par_iter().filter_map(|path| in_document(relocation, path)).flatten().collect()
}

fn in_document(relocation: &Relocation, path: &str) -> Option<Vec<Finding>> {
    let (before, after) = (&relocation.before.snapshot, &relocation.after.snapshot);
    let bytes = after.bytes(path)?;
    let old_path = relocation.earlier_path(path);
    let may_lead_there = |folder: &str| {
        // However a link spells a name, the letters and digits that it opens with stay as they are.
        let opening = paths::file_name(folder).split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or("");
        paths::is_within(path, folder) || memmem::find(&bytes, opening.as_bytes()).is_some()
    };
    if old_path == path && !relocation.moves.old_folders().any(may_lead_there) {
        return None;
    }
    let earlier = before.bytes(&old_path).map(|bytes| page_of(before, &old_path, bytes));
    Some(in_page(relocation, &page_of(after, path, bytes), earlier.as_ref()))
}

fn page_of(snapshot: &Snapshot, path: &str, bytes: Vec<u8>) -> Page {
    Page::new(snapshot, path, Arc::new(Document::read(bytes, Markup::assumed(path), Keep::Metadata)))
}

fn in_page(relocation: &Relocation, page: &Page, earlier: Option<&Page>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for link in relocation.stale_links(page, earlier).into_values() {
        let fix = Fix::edit("follow the move", page, link.splices);
        findings.push(finding(page.place(link.span), &link.target).fix(fix));
    }
    findings
}

/// Paths that are no links: those in code and prose, and the entries of a site's navigation.
fn in_text(cx: &Context, relocation: &Relocation, taken: &mut Taken) -> Vec<Finding> {
    let mut stale = Vec::new();
    for citation in cx.citations {
        if let Cited::Path(old) = &citation.cited
            && let Some(target) = relocation.followed(old)
        {
            let written = cited_again(&citation.place, old, &target);
            stale.push(Mention { place: citation.place.clone(), target, written });
        }
    }
    for navigation in cx.after.navigation() {
        for (place, old) in navigation.named_in(relocation.before) {
            if navigation.record_named(cx.after, place.quoted()).is_none()
                && let Some(target) = relocation.followed(&old.path)
            {
                let written = listed_again(relocation, place.quoted(), &old.path);
                stale.push(Mention { place, target, written });
            }
        }
    }
    let mut files: HashMap<String, Option<File>> = HashMap::default();
    let mut findings = Vec::new();
    for Mention { place, target, written } in stale {
        if !taken.insert(&place.path, place.span.start, place.span.end) {
            continue;
        }
        let file = files.entry(place.path.clone()).or_insert_with(|| File::read(&cx.after.snapshot, &place.path));
        let fix = file.as_ref().zip(written).and_then(|(file, new)| file.fix(Splice::new(place.span.clone(), new)));
        findings.push(finding(place, &target).fix(fix));
    }
    findings
}

struct Mention {
    place: Place,
    target: String,
    /// What to write instead, where that is certain.
    written: Option<String>,
}

/// The way to `target` from the folder that the citation led from.
fn cited_again(place: &Place, old: &str, target: &str) -> Option<String> {
    let written = place.quoted();
    let base = paths::ancestors(&place.path).find(|base| paths::resolve(base, written).as_deref() == Some(old))?;
    let lead = ["./", "/"].into_iter().find(|lead| written.starts_with(lead)).unwrap_or("");
    Some(format!("{lead}{}", paths::relative(base, target)))
}

/// An entry may drop the number or the extension of its page, so only its folder changes.
fn listed_again(relocation: &Relocation, entry: &str, old: &str) -> Option<String> {
    let folder = relocation.respell(paths::parent(entry), old)?;
    Some(paths::join(&folder, paths::file_name(entry)))
}

fn finding(place: Place, target: &str) -> Finding {
    let (written, target) = (phrasing::excerpt(place.quoted()), phrasing::excerpt(target));
    let detail = format!("{} {written}", place.path);
    Finding::new(place, format!("`{written}` no longer leads to {target}, since the log has moved"))
        .warning()
        .detail(detail)
        .help("write the new path")
}

/// The stretches of each file that a finding or its repair covers, as the end for each start.
#[derive(Default)]
struct Taken(HashMap<String, BTreeMap<usize, usize>>);

impl Taken {
    fn of(findings: &[Finding]) -> Taken {
        let mut taken = Taken::default();
        for Finding { place, fix, .. } in findings {
            taken.insert(&place.path, place.span.start, place.span.end);
            if let Some(Fix { action: Action::Edit { splices, .. }, .. }) = fix {
                for splice in splices {
                    taken.insert(&place.path, splice.span.start, splice.span.end);
                }
            }
        }
        taken
    }

    /// Returns whether the stretch was free.
    fn insert(&mut self, path: &str, start: usize, end: usize) -> bool {
        let stretches = self.0.entry(path.to_owned()).or_default();
        let is_free = stretches.range(..end).next_back().is_none_or(|(_, last_end)| *last_end <= start);
        if is_free {
            stretches.insert(start, end);
        }
        is_free
    }
}
