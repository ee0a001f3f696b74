//! Guesses which repair led to an error, from where the error is.

use foldhash::HashMap;

use super::Key;
use crate::base::Span;
use crate::edit::{Action, FileEdit, Fix};
use crate::finding::Finding;
use crate::side::Side;

/// An error that a set of repairs would introduce.
pub struct NewError {
    pub finding: Finding,
    pub(super) key: Key,
    /// The files that it is about besides its own.
    others: Vec<String>,
}

impl NewError {
    pub fn new(finding: Finding, side: &Side) -> NewError {
        let records = finding.identity.records.iter().filter_map(|&at| side.records.get(at));
        let mut others: Vec<String> = records.map(|record| record.path.clone()).collect();
        others.extend(finding.related.iter().map(|(place, _)| place.path.clone()));
        NewError { key: Key::of(&finding, side), finding, others }
    }
}

/// What one repair wrote.
struct Trace {
    /// The repair's position among all.
    fix: usize,
    span: Span,
    /// The length of what replaces the span.
    length: usize,
}

/// Where each repair is in the repaired files, in the order of their text.
pub struct Traces<'a>(HashMap<&'a str, Vec<Trace>>);

impl<'a> Traces<'a> {
    pub fn new(fixes: &[&'a Fix], made: &[usize]) -> Traces<'a> {
        let mut files: HashMap<&str, Vec<Trace>> = HashMap::default();
        for &fix in made {
            match &fixes[fix].action {
                Action::Edit(edits) => {
                    for FileEdit { file, splices } in edits {
                        let traces =
                            splices.iter().map(|it| Trace { fix, span: it.span.clone(), length: it.text.len() });
                        files.entry(&file.path).or_default().extend(traces);
                    }
                }
                Action::Move { from, to } => {
                    for path in [from, to] {
                        files.entry(path).or_default().push(Trace { fix, span: 0..0, length: 0 });
                    }
                }
            }
        }
        for traces in files.values_mut() {
            traces.sort_by_key(|trace| trace.span.start);
            let (mut added, mut removed) = (0, 0);
            for trace in traces {
                let start = (trace.span.start + added).saturating_sub(removed);
                added += trace.length;
                removed += trace.span.len();
                trace.span = start..start + trace.length;
            }
        }
        Traces(files)
    }

    /// The nearest repair in the error's own file, or else one in another file that it is about.
    pub fn suspect(&self, error: &NewError) -> Option<usize> {
        let place = &error.finding.place;
        let Some(traces) = self.0.get(place.path.as_str()) else {
            return error.others.iter().find_map(|path| Some(self.0.get(path.as_str())?.first()?.fix));
        };
        let next = traces.partition_point(|trace| trace.span.start < place.span.start);
        let distance = |trace: &&Trace| {
            trace.span.start.saturating_sub(place.span.end).max(place.span.start.saturating_sub(trace.span.end))
        };
        traces[next.saturating_sub(1)..].iter().take(2).min_by_key(distance).map(|trace| trace.fix)
    }
}
