//! Resolves the merge conflicts of an index, where they hold only rows and generated text.
//!
//! The file is read once as each side has it (`version`), since markers break tables and may cut a row in two.
//! `outcome` says which rows stay, and `merge` puts them in order.

mod merge;
mod outcome;
mod version;

use foldhash::HashSet;

use self::outcome::RowChooser;
use self::version::IndexVersion;
use super::Index;
use crate::base::{self, Span};
use crate::document::conflict::{self, Conflict};
use crate::log::{Catalog, RecordId};

/// An index without its conflicts. Its generated parts are one side's, and are still to be refreshed.
pub struct Resolution {
    pub text: String,
    pub conflicts: usize,
    /// The records whose rows were in conflict.
    pub records: HashSet<RecordId>,
    /// The rows that were left out because their records are gone.
    pub orphans: Vec<String>,
}

/// A conflict that takes a person. While there is one, the file's others are left too.
pub struct Unresolved {
    /// The conflict's first line.
    pub marker: Span,
    pub cause: ConflictCause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConflictCause {
    Prose,
    /// Each side has words of its own in one record's row.
    Wording,
    /// The rows would not read the same side by side, or the file cannot be edited.
    Layout,
}

/// One or more conflicts, widened to whole rows.
struct ConflictHunk {
    /// The position of the hunk's first conflict among the file's conflicts.
    first: usize,
    ours: Span,
    theirs: Span,
}

impl Index {
    /// The index without its conflicts, or the conflict that prevents that. `None` if the index has no conflict.
    pub fn resolve_conflicts(&self, catalog: &Catalog) -> Option<Result<Resolution, Unresolved>> {
        let document = &self.page.document;
        document.unreadable.as_ref()?;
        // In a log that is kept in one file, the rows can only follow the entries.
        if catalog.records_in(&self.page.path).iter().any(|entry| !entry.document.is_read_in_full()) {
            return None;
        }
        let conflicts = conflict::outside_code(&document.text, &document.body);
        (!conflicts.is_empty()).then(|| self.resolve(catalog, &conflicts))
    }

    fn resolve(&self, catalog: &Catalog, conflicts: &[Conflict]) -> Result<Resolution, Unresolved> {
        let document = &self.page.document;
        let unresolved =
            |at: usize, cause| Unresolved { marker: document.text.line_at(conflicts[at].span.start), cause };
        let ours = IndexVersion::choosing(catalog, self, conflicts, |conflict| &conflict.ours);
        let theirs = IndexVersion::choosing(catalog, self, conflicts, |conflict| &conflict.theirs);
        let has_base = conflicts.iter().all(|conflict| conflict.base.is_some());
        let base = if has_base {
            Some(IndexVersion::choosing(catalog, self, conflicts, |it| it.base.as_ref().unwrap_or(&it.ours)))
        } else {
            // Git's usual markers show no base, but its index has one until the file is added.
            let bytes = catalog.snapshot.merge_base(&self.page.path);
            bytes.map(|bytes| IndexVersion::read(catalog, self, &base::decode(bytes).text, Vec::new()))
        };
        let hunks = hunks(&ours, &theirs);
        let mut chooser = RowChooser::new(catalog, &ours, &theirs, base.as_ref(), &hunks);
        let mut merger = merge::Merger::new(catalog, &ours, &theirs);

        let mut done = 0;
        for hunk in &hunks {
            merger.text.push_str(&ours.text()[done..hunk.ours.start]);
            merger.merge(hunk, &mut chooser).map_err(|cause| unresolved(hunk.first, cause))?;
            done = hunk.ours.end;
        }
        merger.text.push_str(&ours.text()[done..]);

        let result = IndexVersion::read(catalog, self, &merger.text, Vec::new());
        if document.foreign_encoding.is_some() || !result.shows_all(&merger.kept) {
            return Err(unresolved(0, ConflictCause::Layout));
        }
        let RowChooser { records, orphans, .. } = chooser;
        Ok(Resolution { text: merger.text, conflicts: conflicts.len(), records, orphans })
    }
}

/// Git leaves the lines that two rows have in common outside the markers, so each conflict takes them back in.
fn hunks(ours: &IndexVersion, theirs: &IndexVersion) -> Vec<ConflictHunk> {
    let mut hunks = Vec::new();
    let mut open: Option<ConflictHunk> = None;
    for at in 0..=ours.choices.len() {
        // The text between two conflicts is the same in both versions, at other offsets.
        let (shared, their_start) = (ours.shared_before(at), theirs.shared_before(at).start);
        let in_theirs = |offset: usize| offset - shared.start + their_start;
        let line_ends = memchr::memchr_iter(b'\n', ours.text()[shared.clone()].as_bytes());
        let mut cuts = vec![shared.start];
        cuts.extend(line_ends.map(|end| shared.start + end + 1));
        if at == ours.choices.len() {
            cuts.push(shared.end);
        }
        cuts.retain(|&cut| !ours.is_inside_row(cut) && !theirs.is_inside_row(in_theirs(cut)));
        let (Some(&first), Some(&last)) = (cuts.first(), cuts.last()) else { continue };
        if let Some(mut hunk) = open.take() {
            hunk.ours.end = first;
            hunk.theirs.end = in_theirs(first);
            hunks.push(hunk);
        }
        open = Some(ConflictHunk { first: at, ours: last..last, theirs: in_theirs(last)..in_theirs(last) });
    }
    hunks
}
