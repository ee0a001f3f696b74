//! `adrgate renumber`: gives a record another number, and changes only the citations that must mean it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::follow::follow;
use super::moves::Moves;
use super::{Draft, Outcome, Stop};
use crate::base::{Error, Place, Result, RuleId, Span, Splice, Text, paths, phrasing, splice, words};
use crate::document::id::{Id, Written};
use crate::document::{Document, Keep, Target};
use crate::edit::number;
use crate::log::pairing::Pairing;
use crate::log::{Log, Record, RecordId, Tip};
use crate::markup::Markup;
use crate::side::Side;
use crate::side::citation::{self, Citation, Cited, Scanner};
use crate::snapshot::{Content, Kind};

const MAX_LISTED: usize = 50;

pub struct Renumber<'a> {
    pub path: &'a str,
    pub to: Option<u64>,
    pub tips: &'a [Tip],
    /// Where this branch left its base.
    pub fork: Option<&'a Side>,
}

type Edits = BTreeMap<String, Vec<Splice>>;

impl Renumber<'_> {
    pub fn run(&self, draft: &mut Draft) -> Outcome<()> {
        draft.with_record(self.path, |draft, side, record| {
            draft.require_reachable_index(record.log)?;
            let unnumbered = || Error::new(format!("{} has no number to change", record.path)).help("only a numbered record can be renumbered; rename others with `git mv` and run `adrgate check --fix`");
            let (id, written) = record.id.as_ref().zip(record.name.number()).ok_or_else(unnumbered)?;
            let number = self.to.unwrap_or_else(|| side.next_free(record.log, record.sequence, &id.prefix, self.tips));
            if number == id.number && written.suffix.is_empty() {
                draft.note(format!("{} has that number already.", record.label));
                return Ok(());
            }
            let taken = side.holders(&Id { number, suffix: String::new(), ..id.clone() }).iter().map(|&at| &side.records[at]).find(|other| (other.log, other.sequence) == (record.log, record.sequence));
            if let Some(holder) = taken.filter(|_| !draft.waived.contains(&RuleId::DuplicateId)) {
                let help = format!("leave out `--to` for the next free number, which is {}", side.next_free(record.log, record.sequence, &id.prefix, self.tips));
                return Err(Stop::refuse(format!("{} is taken by {}", holder.label, holder.path), help));
            }
            let width = if side.records_of(side.log_of(record)).iter().any(|other| other.name.number().is_some_and(Written::is_padded)) { written.digits.len() } else { 1 };
            let stem = splice::apply(&record.name.stem, vec![Splice::new(written.digits.start..written.end, format!("{number:0width$}"))]);
            let to = paths::join(record.folder(), &paths::file_name(record.location()).replacen(&record.name.stem, &stem, 1));

            let mut edits = Edits::new();
            let own = number::claims(record).into_iter().map(|claim| number::respell(&claim.id, with_suffix(&claim.id, claim.digits), number, record));
            edits.entry(record.path.clone()).or_default().extend(own);
            index_rows(side, record, number, &stem, &mut edits);
            let left = self.citations(draft, side, record, (number, &stem), &mut edits)?;
            let mut moves = Moves::default();
            moves.add(side, record, &to);
            edits.retain(|_, splices| !splices.is_empty());
            moves.apply(draft, side, edits)?;
            follow(draft, side)?;

            let path = draft.path_now(&record.path).to_owned();
            let label = draft.with_record(&path, |_, _, renumbered| Ok(renumbered.label.clone()))?;
            draft.note(format!("{} is now {label}.", record.label));
            if !left.is_empty() {
                draft.note(format!("{} could mean another record, so change those that mean this one yourself:", phrasing::count(left.len(), "citation")));
                let line = |citation: &Citation| format!("  {}:{}: {}", draft.path_now(&citation.place.path), citation.place.start().line, phrasing::excerpt(citation.place.surroundings()));
                let lines: Vec<String> = left.iter().take(MAX_LISTED).map(line).collect();
 draft.notes(lines.into_iter().chain((left.len() > MAX_LISTED).then(|| format!("  … and {} more", left.len() - MAX_LISTED))));
            }
            draft.note("Next: stage the change with `git add -A`, and commit it.".to_owned());
            Ok(())
        })
    }

    /// Rewrites the citations that must mean `record`, and returns the others.
    fn citations(
        &self,
        draft: &Draft,
        side: &Side,
        record: &Record,
        (number, stem): (u64, &str),
        edits: &mut Edits,
    ) -> Result<Vec<Citation>> {
        let Some(id) = &record.id else { return Ok(Vec::new()) };
        let earlier = self.fork.and_then(|fork| Pairing::new(fork, side).earlier[record.at]);
        let is_shared_within = |logs: &dyn Fn(&Log) -> bool| {
            let has_other = |side: &Side, own: Option<RecordId>| {
                side.holders(id).iter().any(|&at| Some(at) != own && logs(side.log_of(&side.records[at])))
            };
            let mut on_tips = self.tips.iter().flat_map(|tip| tip.holders(record.log, record.sequence, id));
            has_other(side, Some(record.at))
                || self.fork.is_some_and(|fork| has_other(fork, earlier))
                || on_tips.any(|path| *path != record.path)
        };
        let is_shared = is_shared_within(&|_| true);
        // A reference resolves in its own log first.
        let is_alone_in_log = !is_shared_within(&|log| log.dir == side.log_of(record).dir);
        let found = mentions(draft, side, record, id, None)?;
        // What a branch adds beside a record of its own is about that record.
        let (certain, uncertain) = match self.fork.filter(|_| is_shared && earlier.is_none()) {
            Some(fork) => citation::subtract(
                found,
                &mentions(draft, fork, record, id, Some(&side.snapshot.changed_paths(&fork.snapshot)))?,
            ),
            None if is_shared => (Vec::new(), found),
            None => (found, Vec::new()),
        };
        let touched = self.fork.map(|fork| side.snapshot.changed_paths(&fork.snapshot)).unwrap_or_default();
        let mut left = Vec::new();
        for (citation, is_certain) in certain
            .into_iter()
            .map(|citation| (citation, true))
            .chain(uncertain.into_iter().map(|citation| (citation, false)))
        {
            let place = &citation.place;
            let is_certain = is_certain && (!is_shared || touched.binary_search(&place.path.as_str()).is_ok());
            let is_at_home = is_alone_in_log && side.log_at(&place.path) == Some(record.log);
            let is_certain = (is_certain || is_at_home) && stands_alone(place);
            let in_rival =
                side.record_at(&place.path).is_some_and(|holder| holder.at != record.at && holder.id == record.id);
            let names_file = place.text[place.span.start..]
                .find(&record.name.stem)
                .filter(|at| place.span.start + at < place.span.end && !record.name.slug().is_empty());
            let splices = edits.entry(place.path.clone()).or_default();
            let splice = match (names_file, &citation.cited) {
                _ if splices
                    .iter()
                    .any(|splice| splice.span.start < place.span.end && place.span.start < splice.span.end) =>
                {
                    continue;
                }
                (Some(at), _) => {
                    Splice::new(place.span.start + at..place.span.start + at + record.name.stem.len(), stem)
                }
                (None, Cited::Path(_)) => {
                    Splice::new(place.span.clone(), place.quoted().replace(&record.name.stem, stem))
                }
                (None, Cited::Id(_)) => match Written::read(place.quoted()).filter(|_| is_certain && !in_rival) {
                    Some(written) => number::respell(&written, citation.digits.start..place.span.end, number, record),
                    None if in_rival => continue,
                    None => {
                        left.push(citation);
                        continue;
                    }
                },
            };
            // A file that is not UTF-8 is never edited.
            if draft.text(&place.path).is_ok() { splices.push(splice) } else { left.push(citation) }
        }
        left.sort_by(|a, b| (&a.place.path, a.place.span.start).cmp(&(&b.place.path, b.place.span.start)));
        Ok(left)
    }
}

/// Whether the id is no part of a range, a quantity or another file's name.
fn stands_alone(place: &Place) -> bool {
    let (before, after) = (&place.text[..place.span.start], &place.text[place.span.end..]);
    let runs_on =
        after.strip_prefix(['-', '–', ',', '/']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_file = after.starts_with('-')
        && after
            .split(|c: char| c.is_whitespace() || "\"'`)".contains(c))
            .next()
            .is_some_and(|name| Markup::of(name).is_some());
    !(runs_on
        || is_file
        || after.starts_with('%')
        || after.starts_with("..") && !after.starts_with("...")
        || before.ends_with(".."))
}

fn with_suffix(id: &Written, digits: Span) -> Span {
    digits.start..digits.end + (id.end - id.digits.end)
}

/// Every mention of the record's id or path outside links, in `only` those files or in all.
fn mentions(draft: &Draft, side: &Side, record: &Record, id: &Id, only: Option<&[&str]>) -> Result<Vec<Citation>> {
    let scanner = Scanner::new(side, Some(&draft.start));
    let is_read = |path: &str| {
        only.is_none_or(|only| only.binary_search(&path).is_ok())
            && (scanner.wants(path) || side.is_log_matter(path) || side.indexes().any(|index| index.page.path == path))
    };
    let paths: Vec<&str> = side
        .snapshot
        .files("")
        .filter(|(path, entry)| entry.kind == Kind::File && is_read(path))
        .map(|(path, _)| path)
        .collect();
    let mut found = scanner.scan_all(&side.snapshot, &paths)?.added;
    found.retain(|citation| {
        citation.cited == Cited::Id(id.clone()) || citation.cited == Cited::Path(record.path.clone())
    });
    // A site's navigation or a wiki link names the file in its own way, and the whole name can mean nothing else.
    let stem = &record.name.stem;
    let by_stem = |path: &&str| -> Result<Vec<Citation>> {
        let Some(Content::Bytes(bytes)) = side.snapshot.read(path)? else { return Ok(Vec::new()) };
        let is_there = !record.name.slug().is_empty()
            && side.with_stem(stem).len() == 1
            && memchr::memmem::find(&bytes, stem.as_bytes()).is_some();
        let text = Text::new(is_there.then(|| String::from_utf8(bytes).ok()).flatten().unwrap_or_default());
        let in_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let is_whole = |at: &usize| {
            !text[..*at].ends_with(in_name)
                && !text[at + stem.len()..].starts_with(in_name)
                && !text[text.line_at(*at).start..*at].rsplit(' ').next().unwrap_or("").contains("://")
        };
        let places = text
            .match_indices(stem)
            .map(|(at, _)| at)
            .filter(is_whole)
            .map(|at| Place::new(path, &text, at..at + stem.len()));
        Ok(places
            .map(|place| Citation { digits: place.span.clone(), place, cited: Cited::Path(record.path.clone()) })
            .collect())
    };
    found.extend(paths.par_iter().map(by_stem).collect::<Result<Vec<_>>>()?.into_iter().flatten());
    // A relation may give a bare number or a file's name, which no scan for a prefix finds.
    for other in side.records.iter().filter(|other| other.log == record.log && is_read(&other.path)) {
        found.extend(
            other
                .document
                .relations
                .iter()
                .filter(|relation| other.document.text[relation.span.clone()] == relation.text)
                .filter_map(|relation| {
                    let (cited, digits) = match &relation.target {
                        Target::Id(written) if written.id(&id.prefix) == *id => {
                            (Cited::Id(id.clone()), relation.span.start + written.digits.start)
                        }
                        Target::File(file) if file.contains(&record.name.stem) => {
                            (Cited::Path(record.path.clone()), relation.span.start)
                        }
                        _ => return None,
                    };
                    Some(Citation {
                        place: other.place(relation.span.clone()),
                        cited,
                        digits: digits..relation.span.end,
                    })
                }),
        );
    }
    found.sort_by(|a, b| (&a.place.path, a.place.span.start).cmp(&(&b.place.path, b.place.span.start)));
    found.dedup_by(|a, b| a.place.path == b.place.path && a.place.span.start < b.place.span.end);
    let mut bare = Vec::new();
    for in_file in found.chunk_by(|a, b| a.place.path == b.place.path) {
        let path = &in_file[0].place.path;
        let document = (Markup::of(path) == Some(Markup::Markdown))
            .then(|| draft.loader.library.document(&side.snapshot, path, Keep::Metadata))
            .transpose()?;
        // A link says by its target which record it means, and a record's relation never means itself.
        let is_settled = |document: &Document, at: usize| {
            document.body.links.iter().any(|link| link.span.contains(&at) || link.destination_span.contains(&at))
                || *path == record.path && document.relations.iter().any(|relation| relation.span.contains(&at))
        };
        bare.extend(
            in_file
                .iter()
                .filter(|citation| {
                    !document.as_ref().is_some_and(|document| is_settled(document, citation.place.span.start))
                })
                .cloned(),
        );
    }
    Ok(bare)
}

/// The numbers in the record's own rows of hand-kept indexes. Their links follow the move.
fn index_rows(side: &Side, record: &Record, number: u64, stem: &str, edits: &mut Edits) {
    for index in side.indexes_of(record.log) {
        let (document, splices) = (&index.page.document, edits.entry(index.page.path.clone()).or_default());
        let holds_number = |at: RecordId| side.records[at].id == record.id;
        for row in index.rows.iter().filter(|row| row.record().is_some_and(holds_number)) {
            let source = &document.text[row.span.clone()];
            let has_title = record.title_key().is_some_and(|title| words::fold(source).contains(title.as_str()));
            let is_linked = document.text[row.name_span.clone()].contains(']') || row.passages.is_empty();
            if !(if is_linked || side.rivals(record).nth(1).is_none() {
                row.record() == Some(record.at)
            } else {
                has_title
            }) {
                continue;
            }
            if row.passages.is_empty() {
                splices.push(Splice::new(row.span.clone(), source.replace(&record.name.stem, stem)));
            }
            splices.extend(document.body.passages[row.passages.clone()].iter().take(2).find_map(|cell| {
                let opening = cell.whole().skip_while(|c| !c.is_alphanumeric());
                let written = Written::read(opening.text()).filter(|written| {
                    opening.link().is_none() && record.id.as_ref().is_some_and(|id| written.id(&id.prefix) == *id)
                })?;
                Some(number::respell(
                    &written,
                    opening.take(written.end).skip(written.digits.start).span(),
                    number,
                    record,
                ))
            }));
        }
    }
}
