//! The relations between records, whichever end states them.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Catalog, Destination, Record, RecordId, Resolved, TiVec, links};
use crate::base::paths;
use crate::document::name::Name;
use crate::document::{Relation, State, Target, Verb};
use crate::markup::Carrier;

#[derive(Default)]
pub struct Graph {
    /// For each record, what each of its relations names.
    pub targets: TiVec<RecordId, Vec<Resolved>>,
    /// In the forward direction, once each, ordered by `from`.
    pub edges: Vec<Edge>,
    /// Positions in `edges`, ordered by `to`.
    incoming: Vec<usize>,
    live_ends: OnceLock<TiVec<RecordId, Option<RecordId>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: RecordId,
    pub verb: Verb,
    pub to: RecordId,
    /// The position of the relation among those of `from`, if that end states it.
    pub on_from: Option<usize>,
    pub on_to: Option<usize>,
}

impl Edge {
    pub fn other_end(&self, end: RecordId) -> RecordId {
        if end == self.from { self.to } else { self.from }
    }
}

impl Graph {
    pub fn new(catalog: &Catalog) -> Graph {
        let of_record = |record: &Record| -> Vec<Resolved> {
            record.document.relations.iter().map(|relation| resolve(catalog, record, relation)).collect()
        };
        let targets: Vec<Vec<Resolved>> = catalog.records.raw.par_iter().with_min_len(256).map(of_record).collect();
        let mut edges: Vec<Edge> = Vec::new();
        for (record, targets) in catalog.records.iter().zip(&targets) {
            for (position, (relation, target)) in record.document.relations.iter().zip(targets).enumerate() {
                let Some(other) = target.record().filter(|other| *other != record.at) else { continue };
                edges.push(match relation.verb.forward() {
                    Some(verb) => Edge { from: other, verb, to: record.at, on_from: None, on_to: Some(position) },
                    None => {
                        Edge { from: record.at, verb: relation.verb, to: other, on_from: Some(position), on_to: None }
                    }
                });
            }
        }
        edges.retain(|edge| Verb::INVERSES.iter().any(|(verb, _)| *verb == edge.verb));
        edges.sort_unstable();
        edges.dedup_by(|later, kept| {
            let is_same = (later.from, later.verb, later.to) == (kept.from, kept.verb, kept.to);
            if is_same {
                (kept.on_from, kept.on_to) = (kept.on_from.or(later.on_from), kept.on_to.or(later.on_to));
            }
            is_same
        });
        let mut incoming: Vec<usize> = (0..edges.len()).collect();
        incoming.sort_by_key(|&at| edges[at].to);
        Graph { targets: targets.into(), edges, incoming, live_ends: OnceLock::new() }
    }

    pub fn from(&self, record: RecordId, verb: Verb) -> &[Edge] {
        let start = self.edges.partition_point(|edge| (edge.from, edge.verb) < (record, verb));
        &self.edges[start..self.edges.partition_point(|edge| (edge.from, edge.verb) <= (record, verb))]
    }

    pub fn to(&self, record: RecordId, verb: Verb) -> impl Iterator<Item = &Edge> {
        let start = self.incoming.partition_point(|&at| self.edges[at].to < record);
        self.incoming[start..]
            .iter()
            .map(|&at| &self.edges[at])
            .take_while(move |edge| edge.to == record)
            .filter(move |edge| edge.verb == verb)
    }

    pub fn is_related(&self, record: RecordId) -> bool {
        Verb::INVERSES
            .iter()
            .any(|(verb, _)| !self.from(record, *verb).is_empty() || self.to(record, *verb).next().is_some())
    }

    pub fn has(&self, from: RecordId, verb: Verb, to: RecordId) -> bool {
        self.from(from, verb).binary_search_by_key(&to, |edge| edge.to).is_ok()
    }

    /// One cycle from each knot of `verb` edges, as the edges in order.
    pub fn cycles(&self, verb: Verb) -> Vec<Vec<Edge>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            /// On the path, at this depth.
            Open(usize),
            Done,
        }
        let mut marks: TiVec<RecordId, Mark> = vec![Mark::New; self.targets.len()].into();
        let mut cycles = Vec::new();
        for start in self.targets.keys() {
            // Each step of the path is a record and how many of its edges were tried. A long chain must not use the call stack.
            let mut path: Vec<(RecordId, usize)> =
                if marks[start] == Mark::New { vec![(start, 0)] } else { Vec::new() };
            // Steps below this depth are on a cycle that is already reported.
            let mut reported = 0;
            while let Some(&(record, tried)) = path.last() {
                let depth = path.len() - 1;
                marks[record] = Mark::Open(depth);
                path[depth].1 += 1;
                match self.from(record, verb).get(tried).map(|edge| (edge.to, marks[edge.to])) {
                    Some((next, Mark::New)) => path.push((next, 0)),
                    Some((_, Mark::Open(first))) if first >= reported => {
                        cycles.push(
                            path[first..].iter().map(|&(record, tried)| self.from(record, verb)[tried - 1]).collect(),
                        );
                        reported = path.len();
                    }
                    Some(_) => {}
                    None => {
                        marks[record] = Mark::Done;
                        path.pop();
                        reported = reported.min(path.len());
                    }
                }
            }
        }
        cycles
    }
}

impl Catalog {
    /// The record's relations, each with what it names.
    pub fn relations<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = (&'a Relation, Resolved)> {
        record.document.relations.iter().zip(self.graph.targets[record.at].iter().copied())
    }

    /// The record and the relation that state an edge, its forward end first.
    pub fn statement(&self, edge: &Edge) -> (&Record, &Relation) {
        let (record, position) =
            edge.on_from.map_or((edge.to, edge.on_to.unwrap_or(0)), |position| (edge.from, position));
        (&self.records[record], &self.records[record].document.relations[position])
    }

    /// The live record that a chain of supersessions from `record` ends at.
    pub fn live_end(&self, record: &Record) -> Option<&Record> {
        let ends = self.graph.live_ends.get_or_init(|| {
            let mut ends: TiVec<RecordId, Option<RecordId>> =
                self.records.iter().map(|record| (!record.is_retired()).then_some(record.at)).collect();
            let mut pending: Vec<RecordId> = ends.iter().flatten().copied().collect();
            // Accepted successors claim their predecessors before proposed ones do.
            pending.sort_by_key(|&at| self.records[at].state == Some(State::Accepted));
            while let Some(successor) = pending.pop() {
                for edge in self.graph.from(successor, Verb::Supersedes) {
                    if ends[edge.to].is_none() {
                        ends[edge.to] = ends[successor];
                        pending.push(edge.to);
                    }
                }
            }
            ends
        });
        ends[record.at].map(|at| &self.records[at])
    }
}

fn resolve(catalog: &Catalog, record: &Record, relation: &Relation) -> Resolved {
    let policy = &catalog.log_of(record).policy;
    let is_typed = relation.carrier == Some(Carrier::Frontmatter) && policy.allows_key(relation.verb.name());
    // What implements a record, or what it implements, is usually a ticket or a specification.
    let is_about_work = matches!(relation.verb, Verb::Implements | Verb::ImplementedBy)
        && relation.carrier != Some(Carrier::Frontmatter)
        || relation.verb == Verb::ImplementedBy;
    let is_bare = matches!(&relation.target, Target::Id(id) if id.prefix.is_empty())
        || matches!(&relation.target, Target::File(file) if catalog.with_stem(&Name::of(file).stem).is_empty());
    if policy.has_typed_relations() && !is_typed || is_about_work && is_bare {
        return Resolved::Unknown;
    }
    let candidates = match &relation.target {
        Target::Id(id) => {
            catalog.candidates(id, record.log, record.sequence, record.id.as_ref().map(|id| id.prefix.as_str()))
        }
        Target::File(file) => catalog.candidates_by_name(file, record),
        Target::Link(link) => {
            match (&record.destinations[*link], record.document.body.links[*link].destination.as_str()) {
                (Destination::Found(path), written) if !written.starts_with('#') => {
                    catalog.record_at(path).map(|target| vec![target.at])
                }
                // A forge's address for a record of this very log.
                (Destination::Unchecked, url) => {
                    let path = links::path_part(url);
                    let same_name = catalog.with_stem(&Name::of(path).stem).iter().copied();
                    Some(
                        same_name
                            .filter(|&at| {
                                at != record.at
                                    && paths::file_name(path) != path
                                    && path.ends_with(&catalog.records[at].path)
                            })
                            .collect::<Vec<_>>(),
                    )
                    .filter(|found| !found.is_empty())
                }
                _ => None,
            }
        }
        Target::Other => match catalog.with_stem(&relation.text) {
            [] => Some(catalog.with_lead(&relation.text)).filter(|found| !found.is_empty()),
            found => Some(found),
        }
        .map(|found| found.iter().take(2).copied().collect()),
    };
    let Some(mut candidates) = candidates else { return Resolved::Unknown };
    if candidates.len() > 1 {
        // Of two records with one number, a supersession means the one that is superseded.
        candidates.retain(|&at| {
            at != record.at && relation.verb == Verb::Supersedes && catalog.records[at].state == Some(State::Superseded)
        });
        return if let [only] = candidates[..] { Resolved::Record(only) } else { Resolved::Unknown };
    }
    candidates.first().map_or(Resolved::Missing, |&at| Resolved::Record(at))
}
