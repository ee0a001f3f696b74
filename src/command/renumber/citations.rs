//! Decides which mentions of the old id must mean the renumbered record, and rewrites those.

use std::sync::Arc;

use foldhash::HashSet;

use super::file_names::{FileNames, PartOf};
use super::{Fork, Renaming, mentions};
use crate::base::{Place, Result, SpanSet, Splice};
use crate::change::ChangeSet;
use crate::command::Draft;
use crate::command::moves::{Edits, Moves};
use crate::document::id::Written;
use crate::load::Side;
use crate::log::RecordId;
use crate::reference::{self, Reference, Referent, Setting, number};

/// Where other records have the old id too: in the work tree, at the fork or on another branch.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Rivals {
    Nowhere,
    InOtherLogs,
    InOwnLog,
}

enum Treatment {
    Rewrite(Splice),
    /// The mention means another record.
    Keep,
    /// Only the user can tell which record the mention means.
    Ask,
}

/// Adds the rewrites to `edits`, and returns the citations that are left to the user.
pub fn renumber(draft: &Draft, renaming: &Renaming, moves: &Moves, edits: &mut Edits) -> Result<Vec<Reference>> {
    let mut found = with_certainty(draft, renaming)?;
    found.sort_by(|(a, _), (b, _)| a.position().cmp(&b.position()));
    let names = FileNames::new(renaming, moves);
    let mut left = Vec::new();
    for in_file in found.chunk_by(|(a, _), (b, _)| a.place.path == b.place.path) {
        let path = &in_file[0].0.place.path;
        // A file that is not UTF-8 is never edited.
        let is_editable = draft.text(path).is_ok();
        let splices = edits.entry(path.clone()).or_default();
        let edited: SpanSet = splices.iter().map(|splice| splice.span.clone()).collect();
        for (citation, is_certain) in in_file.iter().filter(|(citation, _)| !edited.overlaps(&citation.place.span)) {
            match judge(renaming, &names, citation, *is_certain) {
                Treatment::Rewrite(splice) if is_editable => splices.push(splice),
                Treatment::Rewrite(_) | Treatment::Ask => left.push(citation.clone()),
                Treatment::Keep => {}
            }
        }
    }
    Ok(left)
}

/// The references that may mean the record, each with whether its id can mean no other record there.
fn with_certainty(draft: &Draft, renaming: &Renaming) -> Result<Vec<(Reference, bool)>> {
    let Renaming { request, side, record, .. } = renaming;
    let other_line = request.fork.and_then(|fork| other_line(fork, renaming));
    let fork = other_line.or(request.fork.map(|fork| &fork.side));
    let since_fork = fork.map(|fork| ChangeSet::between(fork, side));
    let at_fork = since_fork.as_ref().and_then(|change| Some(change.earlier(record)?.at));
    let rivals = rivals(renaming, fork.map(|fork| &**fork), at_fork);
    let found = mentions::find(draft, renaming, side, None)?;
    if rivals == Rivals::Nowhere {
        return Ok(found.into_iter().map(|citation| (citation, true)).collect());
    }
    // What a branch adds beside a record of its own is about that record.
    let (added, older) = match &since_fork {
        Some(change) if at_fork.is_none() => added_since(draft, renaming, change, found)?,
        _ => (Vec::new(), found),
    };
    // Of two equal lines in one file, either may be the added one.
    let old_lines: HashSet<(&str, &str)> = older.iter().map(Reference::line).collect();
    let twins: HashSet<(&str, &str)> =
        added.iter().map(Reference::line).filter(|line| old_lines.contains(line)).collect();
    // A reference resolves in its own log first.
    let is_at_home = |citation: &Reference| {
        rivals == Rivals::InOtherLogs
            && (side.settings.are_in(&citation.place.path) || side.log_at(&citation.place.path) == Some(record.log))
    };
    let other_has_rival = other_line.is_some_and(|other| rivals_in(other, renaming, None) == Rivals::InOwnLog);

    let mut weighed = Vec::new();
    for citation in &added {
        weighed.push((citation.clone(), !twins.contains(&citation.line()) || is_at_home(citation)));
    }
    for citation in &older {
        // The other line of work never knew this record, so its ids mean its own.
        let means_rival = other_has_rival && matches!(citation.referent, Referent::Id(_));
        if !means_rival || twins.contains(&citation.line()) {
            weighed.push((citation.clone(), is_at_home(citation)));
        }
    }
    Ok(weighed)
}

/// The side of an unfinished merge or rebase that the record does not come from.
fn other_line<'a>(fork: &'a Fork, renaming: &Renaming) -> Option<&'a Arc<Side>> {
    let lacks_record = |line: &&Arc<Side>| ChangeSet::between(line, renaming.side).earlier(renaming.record).is_none();
    let lacking: Vec<&Arc<Side>> = fork.joining.iter().filter(lacks_record).collect();
    let with_rival = lacking.iter().find(|line| rivals_in(line, renaming, None) == Rivals::InOwnLog);
    with_rival.or(lacking.first()).copied()
}

/// Splits `found` into the mentions that `change` adds and those that were there before it.
fn added_since(
    draft: &Draft,
    renaming: &Renaming,
    change: &ChangeSet,
    found: Vec<Reference>,
) -> Result<(Vec<Reference>, Vec<Reference>)> {
    let earlier = mentions::find(draft, renaming, &change.before, Some(&change.files))?;
    // Where the earlier text could not be fetched, nothing shows that a mention is new.
    let skipped = change.before.snapshot.skipped();
    let is_compared = |path: &String| change.files.has(path) && skipped.binary_search(path).is_err();
    let (in_touched, mut older): (Vec<Reference>, Vec<Reference>) =
        found.into_iter().partition(|citation| is_compared(&citation.place.path));
    let (added, kept) = reference::subtract(in_touched, &earlier);
    older.extend(kept);
    Ok((added, older))
}

/// Where other records have the old id. `at_fork` is the record itself at the fork, if it was there.
fn rivals(renaming: &Renaming, fork: Option<&Side>, at_fork: Option<RecordId>) -> Rivals {
    let (record, Some(old_id)) = (renaming.record, renaming.old_id) else { return Rivals::Nowhere };
    let mut on_tips = renaming.request.tips.iter().flat_map(|tip| tip.holders(record.log, record.sequence, old_id));
    if on_tips.any(|path| *path != record.path && *path != format!("{}#{}", record.path, record.name.stem)) {
        return Rivals::InOwnLog;
    }
    let before = fork.map_or(Rivals::Nowhere, |fork| rivals_in(fork, renaming, at_fork));
    before.max(rivals_in(renaming.side, renaming, Some(record.at)))
}

fn rivals_in(side: &Side, renaming: &Renaming, own: Option<RecordId>) -> Rivals {
    let home = &renaming.side.log_of(renaming.record).dir;
    let is_at_home = |at: RecordId| side.log_of(&side.records[at]).dir == *home;
    let others = renaming.old_id.into_iter().flat_map(|id| side.holders(id)).filter(|&&at| Some(at) != own);
    let rivals = others.map(|&at| if is_at_home(at) { Rivals::InOwnLog } else { Rivals::InOtherLogs });
    rivals.max().unwrap_or(Rivals::Nowhere)
}

fn judge(renaming: &Renaming, names: &FileNames, citation: &Reference, is_certain: bool) -> Treatment {
    let (place, old_stem) = (&citation.place, &renaming.record.name.stem);
    let stem = stem_start(place, old_stem).map(|start| start..start + old_stem.len());
    let part_of = names.around(&place.text, stem.as_ref().unwrap_or(&place.span));
    // A site may publish the record under another extension, so its whole name need not be a file's.
    let whole_name = stem.filter(|_| !renaming.record.name.slug().is_empty());
    let is_doubtful = citation.project.is_some() || part_of == PartOf::Unknown && whole_name.is_none();
    let treatment = match whole_name {
        _ if part_of == PartOf::Other => Treatment::Keep,
        Some(stem) => Treatment::Rewrite(Splice::new(stem, &renaming.stem).replacing(old_stem)),
        None => rewrite(renaming, citation, is_certain),
    };
    if is_doubtful && matches!(treatment, Treatment::Rewrite(_)) { Treatment::Ask } else { treatment }
}

/// The treatment of a reference that has no slug to tell which record it means.
fn rewrite(renaming: &Renaming, citation: &Reference, is_certain: bool) -> Treatment {
    let Renaming { side, record, .. } = renaming;
    let (place, old_stem) = (&citation.place, &record.name.stem);
    if !matches!(citation.referent, Referent::Id(_)) {
        let renamed = place.quoted().replace(old_stem, &renaming.stem);
        return Treatment::Rewrite(Splice::new(place.span.clone(), renamed).replacing(old_stem));
    }
    // A record that has the same id speaks of itself.
    if side.record_of(place).is_some_and(|holder| holder.at != record.at && holder.id == record.id) {
        return Treatment::Keep;
    }
    match Written::read(place.quoted()) {
        Some(written) if is_certain && stands_alone(citation) => {
            Treatment::Rewrite(number::respell(&written, citation.number_span(), renaming.id.number, record))
        }
        _ => Treatment::Ask,
    }
}

/// Where the file's stem starts, if that is within the mention, as in `ADR-0007-use-kafka`.
fn stem_start(place: &Place, stem: &str) -> Option<usize> {
    place.span.clone().find(|&at| place.text.as_bytes()[at..].starts_with(stem.as_bytes()))
}

/// Whether the id is no part of a range or a quantity.
fn stands_alone(citation: &Reference) -> bool {
    let place = &citation.place;
    let (before, after) = (&place.text[..place.span.start], &place.text[place.span.end..]);
    let is_digit = |c: char| c.is_ascii_digit();
    let runs_on = citation.setting != Setting::IdList
        && after.strip_prefix([',', '/']).is_some_and(|rest| rest.starts_with(is_digit));
    let prefix = &place.text[place.span.start..citation.number_span().start];
    let opens_range =
        after.strip_prefix(['-', '–']).is_some_and(|rest| rest.trim_start_matches(prefix).starts_with(is_digit));
    let ends_range = before.strip_suffix(['-', '–']).is_some_and(|rest| rest.ends_with(is_digit));
    let has_dots = before.ends_with("..") || after.starts_with("..") && !after.starts_with("...");
    !(runs_on || opens_range || ends_range || has_dots || after.starts_with('%'))
}
