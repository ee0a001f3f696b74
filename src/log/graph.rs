//! The relations between records, whichever end states them.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Catalog, Destination, Log, Record, RecordId, Resolved, TiVec, links};
use crate::base::paths;
use crate::document::name::Name;
use crate::document::vocabulary::Basis;
use crate::document::{Relation, State, Target, Verb};
use crate::markup::FieldForm;

#[derive(Default)]
pub struct Graph {
    /// For each record, what each of its relations names.
    pub targets: TiVec<RecordId, Vec<Resolved>>,
    /// Each relation once, in its forward direction, ordered by `from`.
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
    /// The edge that `record` gives by its relation at `position`, which names `other`.
    fn new(record: RecordId, position: usize, verb: Verb, other: RecordId) -> Edge {
        match verb.forward() {
            Some(verb) => Edge { from: other, verb, to: record, on_from: None, on_to: Some(position) },
            None => Edge { from: record, verb, to: other, on_from: Some(position), on_to: None },
        }
    }

    pub fn other_end(&self, end: RecordId) -> RecordId {
        if end == self.from { self.to } else { self.from }
    }
}

/// How many relations of one kind a log notes at which of their ends.
#[derive(Default, Clone, Copy)]
pub struct Ends {
    pub both: usize,
    pub only_from: usize,
    pub only_to: usize,
}

impl Ends {
    pub fn total(self) -> usize {
        self.both + self.only_from + self.only_to
    }
}

/// Sorts the edges, and makes one of each that both ends give.
fn merge(edges: &mut Vec<Edge>) {
    edges.sort_unstable();
    edges.dedup_by(|later, kept| {
        let is_same = (later.from, later.verb, later.to) == (kept.from, kept.verb, kept.to);
        if is_same {
            kept.on_from = kept.on_from.or(later.on_from);
            kept.on_to = kept.on_to.or(later.on_to);
        }
        is_same
    });
}

impl Graph {
    pub fn new(catalog: &Catalog) -> Graph {
        let records = catalog.records.raw.par_iter().with_min_len(256);
        let targets: Vec<Vec<Resolved>> = records
            .map(|record| record.document.relations.iter().map(|relation| resolve(catalog, record, relation)).collect())
            .collect();
        let mut edges: Vec<Edge> = Vec::new();
        for (record, targets) in catalog.records.iter().zip(&targets) {
            for (position, (relation, target)) in record.document.relations.iter().zip(targets).enumerate() {
                if let Some(other) = target.record().filter(|other| *other != record.at) {
                    edges.push(Edge::new(record.at, position, relation.verb, other));
                }
            }
        }
        // `related` and `extends` oblige neither end to anything.
        edges.retain(|edge| Verb::INVERSES.iter().any(|(verb, _)| *verb == edge.verb));
        merge(&mut edges);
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
        let edges = self.incoming[start..].iter().map(|&at| &self.edges[at]);
        edges.take_while(move |edge| edge.to == record).filter(move |edge| edge.verb == verb)
    }

    pub fn is_related(&self, record: RecordId) -> bool {
        let has_edge = |verb: Verb| !self.from(record, verb).is_empty() || self.to(record, verb).next().is_some();
        Verb::INVERSES.iter().any(|(verb, _)| has_edge(*verb))
    }

    pub fn has(&self, from: RecordId, verb: Verb, to: RecordId) -> bool {
        self.from(from, verb).binary_search_by_key(&to, |edge| edge.to).is_ok()
    }

    /// One cycle from each knot of `verb` edges, as the edges in order.
    pub fn cycles(&self, verb: Verb) -> Vec<Vec<Edge>> {
        let mut marks: TiVec<RecordId, Mark> = vec![Mark::New; self.targets.len()].into();
        let mut cycles = Vec::new();
        for edge in self.edges.iter().filter(|edge| edge.verb == verb) {
            if marks[edge.from] == Mark::New {
                self.find_cycles(edge.from, verb, &mut marks, &mut cycles);
            }
        }
        cycles
    }

    /// Searches depth first from `start`. A long chain must not use the call stack, so the path is a list.
    fn find_cycles(&self, start: RecordId, verb: Verb, marks: &mut TiVec<RecordId, Mark>, cycles: &mut Vec<Vec<Edge>>) {
        let mut path = vec![PathStep { record: start, tried: 0 }];
        // Steps below this depth are on a cycle that is already reported.
        let mut reported = 0;
        while let Some(&PathStep { record, tried }) = path.last() {
            let depth = path.len() - 1;
            let Some(edge) = self.from(record, verb).get(tried) else {
                marks[record] = Mark::Done;
                path.pop();
                reported = reported.min(depth);
                continue;
            };
            marks[record] = Mark::Open(depth);
            path[depth].tried += 1;
            match marks[edge.to] {
                Mark::New => path.push(PathStep { record: edge.to, tried: 0 }),
                Mark::Open(first) if first >= reported => {
                    cycles
                        .push(path[first..].iter().map(|step| self.from(step.record, verb)[step.tried - 1]).collect());
                    reported = path.len();
                }
                Mark::Open(_) | Mark::Done => {}
            }
        }
    }
}

/// How far the search for cycles has come with a record.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    /// On the path, at this depth.
    Open(usize),
    Done,
}

#[derive(Clone, Copy)]
struct PathStep {
    record: RecordId,
    /// How many of its edges were followed.
    tried: usize,
}

impl Catalog {
    /// The record's relations, each with what it names.
    pub fn relations<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = (&'a Relation, Resolved)> {
        record.document.relations.iter().zip(self.graph.targets[record.at].iter().copied())
    }

    /// The records that a relation of `record` may mean.
    pub fn meant_by(&self, record: &Record, relation: &Relation) -> Vec<RecordId> {
        candidates(self, record, relation).unwrap_or_default()
    }

    /// The record and the relation that state an edge, its forward end first.
    pub fn statement(&self, edge: &Edge) -> (&Record, &Relation) {
        let (record, position) =
            edge.on_from.map_or((edge.to, edge.on_to.unwrap_or(0)), |position| (edge.from, position));
        (&self.records[record], &self.records[record].document.relations[position])
    }

    /// Each end that gives `edge`, with its relation.
    fn statements(&self, edge: &Edge) -> impl Iterator<Item = (&Record, &Relation)> {
        let ends = [(&self.records[edge.from], edge.on_from), (&self.records[edge.to], edge.on_to)];
        ends.into_iter().filter_map(|(record, at)| Some((record, &record.document.relations[at?])))
    }

    /// An edge is stated if either end states it.
    pub fn basis(&self, edge: &Edge) -> Basis {
        let states = |(record, relation): (&Record, &Relation)| {
            !relation.is_inferred() && self.records[edge.other_end(record.at)].goes_by(&relation.title)
        };
        if self.statements(edge).any(states) { Basis::Stated } else { Basis::Inferred }
    }

    /// Whether each end that gives `edge` only lets it be inferred from prose.
    pub fn is_guess(&self, edge: &Edge) -> bool {
        self.statements(edge).all(|(record, relation)| record.document.is_guess(relation))
    }

    /// Counts at which ends the log notes `verb`. A proposal is left out, since the other record need not speak of
    /// it yet.
    pub fn ends_noted(&self, log: &Log, verb: Verb) -> Ends {
        let mut ends = Ends::default();
        for record in self.records_of(log).iter().filter(|record| record.state != Some(State::Proposed)) {
            for edge in self.graph.from(record.at, verb).iter().filter(|edge| self.basis(edge) == Basis::Stated) {
                match (edge.on_from, edge.on_to) {
                    (Some(_), Some(_)) => ends.both += 1,
                    (Some(_), None) => ends.only_from += 1,
                    (None, _) => ends.only_to += 1,
                }
            }
            for (_, target) in self.relations(record).filter(|(it, _)| verb == Verb::Related && it.verb == verb) {
                let Some(other) = target.record().map(|at| &self.records[at]) else { continue };
                let is_mutual =
                    self.relations(other).any(|(it, back)| it.verb == verb && back.record() == Some(record.at));
                ends.both += usize::from(is_mutual && record.at < other.at);
                ends.only_from += usize::from(!is_mutual);
            }
        }
        ends
    }

    /// The live record that a chain of supersessions from `record` ends at.
    pub fn live_end(&self, record: &Record) -> Option<&Record> {
        let ends = self.graph.live_ends.get_or_init(|| self.find_live_ends());
        ends[record.at].map(|at| &self.records[at])
    }

    /// Every live record that the supersessions of a retired one lead to. A decision may be split among several.
    pub fn live_successors(&self, record: &Record) -> Vec<&Record> {
        let (mut pending, mut seen) = (vec![record.at], BTreeSet::from([record.at]));
        while let Some(retired) = pending.pop() {
            if self.records[retired].is_retired() {
                let successors = self.graph.to(retired, Verb::Supersedes).map(|edge| edge.from);
                pending.extend(successors.filter(|at| seen.insert(*at)));
            }
        }
        seen.into_iter().map(|at| &self.records[at]).filter(|it| it.at != record.at && !it.is_retired()).collect()
    }

    /// Walks back from each live record through all that it supersedes.
    fn find_live_ends(&self) -> TiVec<RecordId, Option<RecordId>> {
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
    }
}

fn resolve(catalog: &Catalog, record: &Record, relation: &Relation) -> Resolved {
    let policy = &catalog.log_of(record).policy;
    let is_typed = relation.form == FieldForm::Frontmatter && policy.allows_key(relation.verb.name());
    let is_untyped = policy.has_typed_relations() && !is_typed;
    if is_untyped || names_work(catalog, relation) || is_imported(catalog, record, relation) {
        return Resolved::Unknown;
    }
    let Some(candidates) = candidates(catalog, record, relation) else { return Resolved::Unknown };
    match candidates[..] {
        [] => Resolved::Missing,
        [only] => Resolved::Record(only),
        _ if relation.verb == Verb::Supersedes => the_superseded_one(catalog, record, candidates),
        _ => Resolved::Unknown,
    }
}

/// Whether the name of an import stands before the target, as in `Superseded by platform ADR-3`.
fn is_imported(catalog: &Catalog, record: &Record, relation: &Relation) -> bool {
    let before = record.document.text.get(..relation.span.start).unwrap_or("");
    let name = || before.trim_end_matches([' ', ':', '#']).rsplit(|c| !paths::is_in_path(c)).next().unwrap_or("");
    catalog.settings.imports.iter().flat_map(|import| import.spellings()).any(|it| it.eq_ignore_ascii_case(name()))
}

/// `Implements: 4711` and `Implemented by: plan.md` name a ticket or a specification, not a record.
fn names_work(catalog: &Catalog, relation: &Relation) -> bool {
    let may_name_work = match relation.verb {
        Verb::Implements => relation.form != FieldForm::Frontmatter,
        Verb::ImplementedBy => true,
        _ => false,
    };
    may_name_work
        && match &relation.target {
            Target::Id(id) => id.prefix.is_empty(),
            Target::File(file) => catalog.with_stem(&Name::of(file).stem).is_empty(),
            Target::Link(_) | Target::Other => false,
        }
}

/// The records that a relation may mean. `None` where it names no record of ours at all.
fn candidates(catalog: &Catalog, record: &Record, relation: &Relation) -> Option<Vec<RecordId>> {
    let found = match &relation.target {
        Target::Id(id) => {
            let own_prefix = record.id.as_ref().map(|id| id.prefix.as_str());
            let id = catalog.with_counter(id, record.document.text.get(relation.span.end..).unwrap_or(""), record.log);
            return catalog.candidates(&id, record.log, record.sequence, own_prefix);
        }
        Target::File(file) => return catalog.candidates_by_name(file, record),
        Target::Link(link) => linked(catalog, record, *link),
        // Two records show that it is unclear.
        Target::Other => catalog.with_name(&relation.text).iter().take(2).copied().collect(),
    };
    // Neither a link nor free text claims to name a record, so neither can dangle.
    (!found.is_empty()).then_some(found)
}

fn linked(catalog: &Catalog, record: &Record, at: usize) -> Vec<RecordId> {
    let link = &record.document.body.links[at];
    let written = link.destination.as_str();
    match &record.destinations[at] {
        found @ Destination::Found(_) if record.is_entry() || !written.starts_with('#') => {
            Vec::from_iter(catalog.linked_record(link, found).map(|target| target.at))
        }
        // A forge's address for a record of this very log: `https://host/org/repo/blob/main/adr/0001-x.md`.
        Destination::Unchecked => {
            let path = links::path_part(written);
            if paths::file_name(path) == path {
                return Vec::new();
            }
            let same_name = catalog.with_stem(&Name::of(path).stem).iter().copied();
            same_name.filter(|&other| other != record.at && path.ends_with(&catalog.records[other].path)).collect()
        }
        _ => Vec::new(),
    }
}

/// Of two records with one number, a supersession means the one that is superseded.
fn the_superseded_one(catalog: &Catalog, successor: &Record, mut candidates: Vec<RecordId>) -> Resolved {
    candidates.retain(|&at| at != successor.at && catalog.records[at].state == Some(State::Superseded));
    if let [only] = candidates[..] { Resolved::Record(only) } else { Resolved::Unknown }
}
