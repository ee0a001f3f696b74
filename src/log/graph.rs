//! The relations between records, whichever end states them.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Destination, Record, Resolved, Side, links};
use crate::base::paths;
use crate::document::name::Name;
use crate::document::{Carrier, Relation, State, Target, Verb};

#[derive(Default)]
pub struct Graph {
    /// For each record, what each of its relations names.
    pub targets: Vec<Vec<Resolved>>,
    /// In the forward direction, once each, ordered by `from`.
    pub edges: Vec<Edge>,
    /// Positions in `edges`, ordered by `to`.
    incoming: Vec<usize>,
    live_ends: OnceLock<Vec<Option<usize>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub verb: Verb,
    pub to: usize,
    /// The position of the relation among those of `from`, if that end states it.
    pub on_from: Option<usize>,
    pub on_to: Option<usize>,
}

impl Graph {
    pub fn new(side: &Side) -> Graph {
        let of_record = |record: &Record| -> Vec<Resolved> {
            record.document.relations.iter().map(|relation| resolve(side, record, relation)).collect()
        };
        let targets: Vec<Vec<Resolved>> = side.records.par_iter().with_min_len(256).map(of_record).collect();
        let mut edges: Vec<Edge> = Vec::new();
        for (record, targets) in side.records.iter().zip(&targets) {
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
        Graph { targets, edges, incoming, live_ends: OnceLock::new() }
    }

    pub fn from(&self, record: usize, verb: Verb) -> &[Edge] {
        let start = self.edges.partition_point(|edge| (edge.from, edge.verb) < (record, verb));
        &self.edges[start..self.edges.partition_point(|edge| (edge.from, edge.verb) <= (record, verb))]
    }

    pub fn to(&self, record: usize, verb: Verb) -> impl Iterator<Item = &Edge> {
        let start = self.incoming.partition_point(|&at| self.edges[at].to < record);
        self.incoming[start..]
            .iter()
            .map(|&at| &self.edges[at])
            .take_while(move |edge| edge.to == record)
            .filter(move |edge| edge.verb == verb)
    }

    pub fn is_related(&self, record: usize) -> bool {
        Verb::INVERSES
            .iter()
            .any(|(verb, _)| !self.from(record, *verb).is_empty() || self.to(record, *verb).next().is_some())
    }

    pub fn has(&self, from: usize, verb: Verb, to: usize) -> bool {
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
        let mut marks = vec![Mark::New; self.targets.len()];
        let mut cycles = Vec::new();
        for start in 0..marks.len() {
            // Each step of the path is a record and how many of its edges were tried. A long chain must not use the call stack.
            let mut path: Vec<(usize, usize)> = if marks[start] == Mark::New { vec![(start, 0)] } else { Vec::new() };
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

impl Side {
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
            let mut ends: Vec<Option<usize>> =
                self.records.iter().map(|record| (!record.is_retired()).then_some(record.at)).collect();
            let mut pending: Vec<usize> = ends.iter().flatten().copied().collect();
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

fn resolve(side: &Side, record: &Record, relation: &Relation) -> Resolved {
    let profile = &side.log_of(record).profile;
    let is_typed = relation.carrier == Some(Carrier::Frontmatter) && profile.allows_key(relation.verb.name());
    // What implements a record, or what it implements, is usually a ticket or a specification.
    let is_about_work = matches!(relation.verb, Verb::Implements | Verb::ImplementedBy)
        && relation.carrier != Some(Carrier::Frontmatter)
        || relation.verb == Verb::ImplementedBy;
    let is_bare = matches!(&relation.target, Target::Id(id) if id.prefix.is_empty())
        || matches!(&relation.target, Target::File(file) if side.with_stem(&Name::of(file).stem).is_empty());
    if profile.has_typed_relations() && !is_typed || is_about_work && is_bare {
        return Resolved::Unknown;
    }
    let candidates = match &relation.target {
        Target::Id(id) => {
            side.candidates(id, record.log, record.sequence, record.id.as_ref().map(|id| id.prefix.as_str()))
        }
        Target::File(file) => side.candidates_by_name(file, record),
        Target::Link(link) => {
            match (&record.destinations[*link], record.document.body.links[*link].destination.as_str()) {
                (Destination::Found(path), written) if !written.starts_with('#') => {
                    side.record_at(path).map(|target| vec![target.at])
                }
                // A forge's address for a record of this very log.
                (Destination::Unchecked, url) => {
                    let path = links::path_part(url);
                    let same_name = side.with_stem(&Name::of(path).stem).iter().copied();
                    Some(
                        same_name
                            .filter(|&at| {
                                at != record.at
                                    && paths::file_name(path) != path
                                    && path.ends_with(&side.records[at].path)
                            })
                            .collect::<Vec<_>>(),
                    )
                    .filter(|found| !found.is_empty())
                }
                _ => None,
            }
        }
        Target::Other => match side.with_stem(&relation.text) {
            [] => Some(side.with_lead(&relation.text)).filter(|found| !found.is_empty()),
            found => Some(found),
        }
        .map(|found| found.iter().take(2).copied().collect()),
    };
    let Some(mut candidates) = candidates else { return Resolved::Unknown };
    if candidates.len() > 1 {
        // Of two records with one number, a supersession means the one that is superseded.
        candidates.retain(|&at| {
            at != record.at && relation.verb == Verb::Supersedes && side.records[at].state == Some(State::Superseded)
        });
        return if let [only] = candidates[..] { Resolved::Record(only) } else { Resolved::Unknown };
    }
    candidates.first().map_or(Resolved::Missing, |&at| Resolved::Record(at))
}
