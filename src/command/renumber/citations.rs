//! Decides which mentions of the old id must mean the renumbered record, and rewrites those.

use super::{Renaming, Renumber, mentions};
use crate::base::{Place, Result, Splice};
use crate::command::Draft;
use crate::command::moves::Edits;
use crate::document::id::Written;
use crate::edit::number;
use crate::log::RecordId;
use crate::log::pairing::Pairing;
use crate::markup::Markup;
use crate::side::Side;
use crate::side::citation::{self, Citation, Cited};

/// Where other records have the old id too: in the work tree, at the fork or on another branch.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Rivals {
    Nowhere,
    InOtherLogs,
    InOwnLog,
}

struct Mention {
    citation: Citation,
    /// Whether the id can mean no other record there.
    is_certain: bool,
}

enum Verdict {
    Rewrite(Splice),
    /// It means another record.
    Keep,
    /// Only the user can tell.
    Ask,
}

/// Adds the rewrites to `edits`, and returns the citations that are left to the user.
pub fn renumber(draft: &Draft, renaming: &Renaming, request: &Renumber, edits: &mut Edits) -> Result<Vec<Citation>> {
    let mut left = Vec::new();
    for mention in weigh(draft, renaming, request)? {
        let place = &mention.citation.place;
        let splices = edits.entry(place.path.clone()).or_default();
        if splices.iter().any(|splice| splice.span.start < place.span.end && place.span.start < splice.span.end) {
            continue;
        }
        match judge(renaming, &mention) {
            // A file that is not UTF-8 is never edited.
            Verdict::Rewrite(splice) if draft.text(&place.path).is_ok() => splices.push(splice),
            Verdict::Rewrite(_) | Verdict::Ask => left.push(mention.citation),
            Verdict::Keep => {}
        }
    }
    left.sort_by(mentions::by_position);
    Ok(left)
}

fn weigh(draft: &Draft, renaming: &Renaming, request: &Renumber) -> Result<Vec<Mention>> {
    let Renaming { side, record, .. } = renaming;
    let at_fork = request.fork.and_then(|fork| Pairing::new(fork, side).earlier[record.at]);
    let rivals = rivals(renaming, request, at_fork);
    let found = mentions::find(draft, renaming, side, None)?;
    if rivals == Rivals::Nowhere {
        return Ok(found.into_iter().map(|citation| Mention { citation, is_certain: true }).collect());
    }
    // What a branch adds beside a record of its own is about that record.
    let mut touched = Vec::new();
    let (added, older) = match request.fork {
        Some(fork) if at_fork.is_none() => {
            touched = side.snapshot.changed_paths(&fork.snapshot);
            citation::subtract(found, &mentions::find(draft, renaming, fork, Some(&touched))?)
        }
        _ => (Vec::new(), found),
    };
    // A reference resolves in its own log first.
    let is_at_home = |path: &str| rivals == Rivals::InOtherLogs && side.log_at(path) == Some(record.log);
    let mut weighed = Vec::new();
    for citation in added {
        let path = citation.place.path.as_str();
        weighed.push(Mention { is_certain: touched.binary_search(&path).is_ok() || is_at_home(path), citation });
    }
    for citation in older {
        weighed.push(Mention { is_certain: is_at_home(&citation.place.path), citation });
    }
    Ok(weighed)
}

/// `at_fork` is the record itself at the fork, if it was there.
fn rivals(renaming: &Renaming, request: &Renumber, at_fork: Option<RecordId>) -> Rivals {
    let record = renaming.record;
    let mut on_tips = request.tips.iter().flat_map(|tip| tip.holders(record.log, record.sequence, renaming.old_id));
    if on_tips.any(|path| *path != record.path) {
        return Rivals::InOwnLog;
    }
    let before = request.fork.map_or(Rivals::Nowhere, |fork| rivals_in(fork, renaming, at_fork));
    before.max(rivals_in(renaming.side, renaming, Some(record.at)))
}

fn rivals_in(side: &Side, renaming: &Renaming, own: Option<RecordId>) -> Rivals {
    let home = &renaming.side.log_of(renaming.record).dir;
    let mut rivals = Rivals::Nowhere;
    for &holder in side.holders(renaming.old_id) {
        if Some(holder) == own {
            continue;
        }
        if side.log_of(&side.records[holder]).dir == *home {
            return Rivals::InOwnLog;
        }
        rivals = Rivals::InOtherLogs;
    }
    rivals
}

fn judge(renaming: &Renaming, mention: &Mention) -> Verdict {
    let Renaming { side, record, .. } = renaming;
    let Citation { place, cited, digits } = &mention.citation;
    let old_stem = &record.name.stem;
    if let Some(start) = stem_start(place, old_stem)
        && !record.name.slug().is_empty()
    {
        return Verdict::Rewrite(Splice::new(start..start + old_stem.len(), &renaming.stem));
    }
    if matches!(cited, Cited::Path(_)) {
        return Verdict::Rewrite(Splice::new(place.span.clone(), place.quoted().replace(old_stem, &renaming.stem)));
    }
    // A record that has the same id speaks of itself.
    if side.record_at(&place.path).is_some_and(|holder| holder.at != record.at && holder.id == record.id) {
        return Verdict::Keep;
    }
    match Written::read(place.quoted()) {
        Some(written) if mention.is_certain && stands_alone(place) => {
            Verdict::Rewrite(number::respell(&written, digits.start..place.span.end, renaming.number, record))
        }
        _ => Verdict::Ask,
    }
}

/// Where the file's stem starts, if that is within the mention, as in `ADR-0007-use-kafka`.
fn stem_start(place: &Place, stem: &str) -> Option<usize> {
    place.span.clone().find(|&at| place.text.as_bytes()[at..].starts_with(stem.as_bytes()))
}

/// Whether the id is no part of a range, a quantity or another file's name.
fn stands_alone(place: &Place) -> bool {
    let (before, after) = (&place.text[..place.span.start], &place.text[place.span.end..]);
    let runs_on =
        after.strip_prefix(['-', '–', ',', '/']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_in_range = before.ends_with("..") || after.starts_with("..") && !after.starts_with("...");
    let rest_of_word = after.split(|c: char| c.is_whitespace() || "\"'`)".contains(c)).next().unwrap_or("");
    let is_file = after.starts_with('-') && Markup::of(rest_of_word).is_some();
    !(runs_on || is_in_range || is_file || after.starts_with('%'))
}
