//! Chooses the records that matter for some files, by their ties and their words, and tells the sure from the guessed.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::question::{RETIRED_WEIGHT, best_sentence};
use super::ranking::Ranking;
use super::ties::is_live_or_rejected;
use super::{FileTie, Mentions, Subject, TieKind};
use crate::base::{Result, paths};
use crate::document::digest;
use crate::load::Side;
use crate::log::{Handle, Record, RecordId};
use crate::reference::Scanner;

/// The lead in words at which the first record is taken to be the right one.
const SURE_LEAD: f64 = 1.0;
/// What a record gains in rank by naming the file or a folder of it. Records name much in passing, so this only
/// settles a close race.
const NAMED_FILE_GAIN: f64 = 0.15;
const NAMED_FOLDER_GAIN: f64 = 0.05;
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
    /// Its position in the ranking.
    at: usize,
    ties: Vec<FileTie<'a>>,
    rank: f64,
    is_sure: bool,
}

impl Candidate<'_> {
    /// A citation or a declaration is the team's own word, which no ranking outweighs.
    fn stated_tie(&self) -> Option<TieKind> {
        self.ties.first().map(|tie| tie.kind).filter(|kind| *kind <= TieKind::Declared)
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
        if let Some(first) = candidates.first_mut() {
            first.is_sure |= ranking.lead(first.at) >= SURE_LEAD;
        }
        candidates.sort_by_key(|it| (!it.is_sure, it.stated_tie().unwrap_or(TieKind::Similar)));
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
        let sure: HashSet<Handle> = sure_ties(&ties).map(|tie| tie.record.handle()).collect();
        let mut by_record: HashMap<Handle, Vec<FileTie>> = HashMap::default();
        ties.into_iter().for_each(|tie| by_record.entry(tie.record.handle()).or_default().push(tie));
        let votes = self.votes(&subject.paths)?;
        let mut candidates = Vec::new();
        for (at, record) in records.iter().enumerate() {
            let ties = by_record.remove(&record.handle()).unwrap_or_default();
            let by_name = match ties.first().map(|tie| tie.kind) {
                None if ranking.share(at) == 0.0 => continue,
                Some(TieKind::File) => NAMED_FILE_GAIN,
                Some(TieKind::Glob | TieKind::Folder) => NAMED_FOLDER_GAIN,
                _ => 0.0,
            };
            let rank =
                ranking.share(at) + mentions.standing(record) + votes.get(&record.handle()).unwrap_or(&0.0) + by_name;
            let weight = if record.is_retired() { RETIRED_WEIGHT } else { 1.0 };
            candidates.push(Candidate { at, ties, rank: weight * rank, is_sure: sure.contains(&record.handle()) });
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
            for end in
                self.cited_anywhere(&citation).into_iter().filter_map(|cited| self.home_of(cited).live_end(cited))
            {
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

/// The ties that leave no doubt. A path counts if the decision itself names it, or if no other record does and it is
/// the file or its own folder. Any other may be named in passing.
fn sure_ties<'t, 'a>(ties: &'t [FileTie<'a>]) -> impl Iterator<Item = &'t FileTie<'a>> {
    let mut namers: HashMap<&str, HashSet<RecordId>> = HashMap::default();
    for tie in ties.iter().filter(|tie| tie.kind > TieKind::Declared) {
        namers.entry(tie.area()).or_default().insert(tie.record.at);
    }
    ties.iter().filter(move |tie| {
        let is_near = |file: &&str| tie.kind == TieKind::File || paths::parent(file) == tie.area();
        tie.kind <= TieKind::Declared
            || namers[tie.area()].len() == 1 && tie.files.iter().any(is_near)
            || digest::decision(&tie.record.document).is_some_and(|decision| decision.contains(tie.place.quoted()))
    })
}
