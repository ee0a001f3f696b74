//! Chooses the records that matter for some files, by their ties and their words, and tells the sure from the guessed.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::question::{best_sentence, weight_of};
use super::ranking::Ranking;
use super::ties::{count_namers, is_live_or_rejected};
use super::{FileTie, Mentions, Subject, TieKind};
use crate::base::{Result, paths};
use crate::load::Side;
use crate::log::{Handle, Record};
use crate::reference::Scanner;

/// The lead in words at which the first record is taken to be the right one.
const SURE_LEAD: f64 = 1.15;
/// The lead that is enough for the first record if it also has a tie that points at it alone.
const TIED_LEAD: f64 = 0.5;
/// What a record gains in rank by a tie. Records name much in passing, so this only settles a close race.
const TIE_GAIN: f64 = 0.05;
/// Where more records than this declare that they apply to a folder or a glob, their words must choose among them.
const MAX_DECLARERS: usize = 3;
/// How many files are searched to learn which records are cited most. Of more, an even sample is.
const MAX_SEARCHED: usize = 2000;

#[derive(Default)]
pub struct Brief<'a> {
    /// The records that surely matter, the most closely tied first.
    pub records: Vec<Briefed<'a>>,
    /// The best guesses, as far as the limit leaves room.
    pub maybe: Vec<Briefed<'a>>,
    /// How many more are tied to the files.
    pub omitted: usize,
}

impl Brief<'_> {
    pub const USUAL_LIMIT: usize = 5;
}

pub struct Briefed<'a> {
    pub record: &'a Record,
    /// The strongest tie comes first.
    pub why: Vec<FileTie<'a>>,
    /// See [`Mentions::later`].
    pub later: Vec<&'a Record>,
}

/// A record while the brief is being made.
struct Candidate<'a> {
    /// The record's position in the ranking.
    at: usize,
    ties: Vec<FileTie<'a>>,
    rank: f64,
    /// See [`specific_ties`].
    has_specific_tie: bool,
    is_sure: bool,
}

impl Candidate<'_> {
    /// A citation, a check or a declared file is the team's own word on these very files, which no ranking outweighs.
    fn binding_tie(&self) -> Option<TieKind> {
        let is_for_the_file = |tie: &FileTie| tie.kind == TieKind::Declared && tie.files == [&*tie.subject];
        let binds = |tie: &&FileTie| tie.kind < TieKind::Declared || tie.is_by_check || is_for_the_file(tie);
        self.ties.iter().find(binds).map(|tie| tie.kind)
    }

    fn is_declared(&self) -> bool {
        self.ties.iter().any(|tie| tie.kind == TieKind::Declared)
    }
}

impl Side {
    /// The `limit` decisions that matter most for `subject`.
    pub fn brief<'a>(&'a self, subject: &Subject<'a>, limit: usize) -> Result<Brief<'a>> {
        if subject.paths.is_empty() {
            return Ok(Brief::default());
        }
        let is_asked = |record: &Record| record.import.is_none() && subject.paths.contains(&record.path.as_str());
        let records: Vec<&Record> = self.all_records().filter(|it| is_live_or_rejected(it) && !is_asked(it)).collect();
        let (ranking, mentions) = rayon::join(|| Ranking::new(&records, &subject.text), || Mentions::of(self));
        let mut candidates = self.candidates(subject, &records, &ranking, &mentions)?;
        candidates.sort_by(|a, b| b.rank.total_cmp(&a.rank).then(b.at.cmp(&a.at)));
        mark_sure(&mut candidates, &ranking);
        let leading_tie = |it: &Candidate| match it.ties.first() {
            Some(tie) if ranking.is_too_small_to_lead() => Some(tie.kind),
            _ => it.binding_tie(),
        };
        candidates.sort_by_key(|it| (!it.is_sure, leading_tie(it).unwrap_or(TieKind::Similar)));
        let omitted = candidates.iter().skip(limit).filter(|it| !it.ties.is_empty()).count();
        let mut brief = Brief { omitted, ..Brief::default() };
        for Candidate { at, mut ties, is_sure, .. } in candidates.into_iter().take(limit) {
            let record = records[at];
            if ties.is_empty() || ranking.lead(at) >= SURE_LEAD && ties[0].kind > TieKind::Declared {
                ties.insert(0, FileTie::by_words(record, ranking.words(at), best_sentence(record, &ranking).0));
            }
            let list = if is_sure { &mut brief.records } else { &mut brief.maybe };
            list.push(Briefed { record, why: ties, later: mentions.later(record) });
        }
        Ok(brief)
    }

    /// Those of `records` that are tied to the subject, or share a word with it.
    fn candidates<'a>(
        &'a self,
        subject: &Subject<'a>,
        records: &[&'a Record],
        ranking: &Ranking,
        mentions: &Mentions,
    ) -> Result<Vec<Candidate<'a>>> {
        let ties = self.ties(&subject.paths)?;
        let specific: HashSet<Handle> = specific_ties(&ties).map(|tie| tie.record.handle()).collect();
        let mut by_record: HashMap<Handle, Vec<FileTie>> = HashMap::default();
        ties.into_iter().for_each(|tie| by_record.entry(tie.record.handle()).or_default().push(tie));
        let votes = self.votes(&subject.paths)?;
        let mut candidates = Vec::new();
        for (at, record) in records.iter().enumerate() {
            let ties = by_record.remove(&record.handle()).unwrap_or_default();
            if ties.is_empty() && ranking.share(at) == 0.0 {
                continue;
            }
            let by_tie = if ties.is_empty() { 0.0 } else { TIE_GAIN };
            let rank =
                ranking.share(at) + mentions.standing(record) + votes.get(&record.handle()).unwrap_or(&0.0) + by_tie;
            let has_specific_tie = specific.contains(&record.handle());
            candidates.push(Candidate { at, ties, rank: weight_of(record) * rank, has_specific_tie, is_sure: false });
        }
        Ok(candidates)
    }

    /// The records that are in force. Those that the most files cite come first, and then the newest.
    pub fn most_cited(&self) -> Result<Vec<&Record>> {
        let scanner = Scanner::new(self, None);
        let files = self.snapshot.select(|path| scanner.wants(path));
        let sample: Vec<&str> = files.iter().copied().step_by(files.len().div_ceil(MAX_SEARCHED).max(1)).collect();
        let mut citers: HashMap<Handle, HashSet<String>> = HashMap::default();
        for citation in scanner.scan(self, &sample)?.added {
            for end in self.live_ends_cited(&citation) {
                citers.entry(end.handle()).or_default().insert(citation.place.path.clone());
            }
        }
        let mentions = Mentions::of(self);
        let count =
            |record: &Record| citers.get(&record.handle()).map_or(0, HashSet::len) + mentions.speakers(record).len();
        let mut records: Vec<&Record> = self.all_records().filter(|record| record.is_in_force()).collect();
        records.sort_by_cached_key(|&record| Reverse((count(record), record.order())));
        Ok(records)
    }
}

/// Marks the records that surely matter. `candidates` are in order of rank.
fn mark_sure(candidates: &mut [Candidate], ranking: &Ranking) {
    let is_crowded = candidates.iter().filter(|it| it.is_declared()).count() > MAX_DECLARERS;
    for (place, candidate) in candidates.iter_mut().enumerate() {
        let lead = if candidate.has_specific_tie { TIED_LEAD } else { SURE_LEAD };
        candidate.is_sure = candidate.binding_tie().is_some()
            || candidate.is_declared() && !is_crowded
            || candidate.has_specific_tie && ranking.is_too_small_to_lead()
            || place == 0 && ranking.lead(candidate.at) >= lead;
    }
}

/// The ties that single a record out. A path does if the decision itself names it, or if no other record does and it
/// is the file or its own folder. Any other may be named in passing.
fn specific_ties<'t, 'a>(ties: &'t [FileTie<'a>]) -> impl Iterator<Item = &'t FileTie<'a>> {
    let namers = count_namers(ties.iter().filter(|tie| tie.kind > TieKind::Declared));
    ties.iter().filter(move |tie| {
        let is_near = |file: &&str| tie.kind == TieKind::File || paths::parent(file) == tie.area();
        tie.kind <= TieKind::Declared
            || namers[tie.area()] == 1 && tie.files.iter().any(is_near)
            || tie.is_in_decision()
    })
}
