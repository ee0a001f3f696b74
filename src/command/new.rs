//! `adrgate new`: adds a record that looks like its neighbours.

use super::compose::Composer;
use super::follow::follow;
use super::select::{self, RecordQuery};
use super::{Caller, Draft, Event, Outcome, RecordInfo, Signature, Stop, init, lifecycle, link};
use crate::base::{Error, RuleId, Splice, paths};
use crate::check::require;
use crate::document::name::Name;
use crate::edit::status::StatusChange;
use crate::load::Side;
use crate::log::{BranchNumbers, Numbering, Record};
use crate::numbering::Free;
use crate::rules;
use crate::search::Mentions;

pub use super::compose::{GivenField, GivenText, Request};

/// A record to propose.
pub struct Proposal<'a> {
    pub request: Request,
    /// Records that stay as they are until this one is accepted.
    pub supersedes: Vec<RecordQuery>,
    /// Records that stay in force, with the changes that this one makes.
    pub amends: Vec<RecordQuery>,
    /// The profile of the log that is started where there is none.
    pub profile: Option<&'a str>,
}

impl Proposal<'_> {
    /// Adds the proposal, and returns its path.
    pub fn run(&self, draft: &mut Draft, caller: Caller) -> Outcome<String> {
        let dir = self.log_dir(draft, caller)?;
        let side = draft.side()?;
        let mut predecessors = Vec::new();
        for named in &self.supersedes {
            predecessors.push(named.find(&side)?.address());
        }
        let mut amended = Vec::new();
        for named in &self.amends {
            let old = named.find(&side)?;
            if predecessors.contains(&old.address()) {
                let error = Error::new(format!("{} cannot be both amended and superseded", old.label));
                return Err(error.help("use `--amends` if it stays in force, and `--supersedes` if not").into());
            }
            amended.push(old.address());
        }
        let path = caller.add(draft, &dir, &self.request)?;
        draft.concerned.push(path.clone());
        draft.concerned.extend(predecessors.iter().chain(&amended).map(|&old| old.to_owned()));
        for old in amended {
            link::name_amended(draft, &path, old)?;
        }
        for old in predecessors {
            let name = paths::shell_word(old);
            let help =
                format!("leave out `--supersedes`, and run `adrgate supersede {name} --by …` once it is accepted");
            link::name_predecessor(draft, &path, old, &help)?;
        }
        self.name_neighbours(draft, &path)?;
        lifecycle::report(draft, &[], &path)?;
        Ok(path)
    }

    fn name_neighbours(&self, draft: &mut Draft, path: &str) -> Outcome<()> {
        let (side, given) = (draft.side()?, &self.request.content);
        let text = [given.context.as_slice(), &given.decision].concat().join("\n");
        let near = side.neighbours(side.require_record(path)?, &text, &Mentions::of(&side));
        if !near.is_empty() {
            draft.events.push(Event::Neighbours { records: near.into_iter().map(RecordInfo::of).collect() });
        }
        Ok(())
    }

    /// The folder of the log to add to, which is started if there is none.
    fn log_dir(&self, draft: &mut Draft, caller: Caller) -> Outcome<String> {
        if let Some(dir) = select::log_dir(draft, caller.cwd)? {
            return Ok(dir);
        }
        if let Some(file) = draft.start.unread_files.first() {
            return Err(require::unread_file(file).into());
        }
        let dir = init::usual_dir(self.profile.unwrap_or(init::DEFAULT_PROFILE))?;
        draft.events.push(Event::InitRanFirst);
        init::start(draft, &dir, self.profile, caller.signature)?;
        Ok(dir)
    }
}

impl Caller<'_> {
    /// Adds a record and its index rows to the log in `dir`, and returns its path.
    pub fn add(&self, draft: &mut Draft, dir: &str, request: &Request) -> Outcome<String> {
        let mut paths = self.add_all(draft, dir, std::slice::from_ref(request), |_, _| request.clone())?;
        Ok(paths.remove(0))
    }

    /// Adds records, and returns their paths. The log is read again only once they are all
    /// there. `relative_to` adapts the request at a place in the list to the path that its record gets.
    pub fn add_all(
        &self,
        draft: &mut Draft,
        dir: &str,
        requests: &[Request],
        relative_to: impl Fn(usize, &str) -> Request,
    ) -> Outcome<Vec<String>> {
        let Some(first) = requests.first() else { return Ok(Vec::new()) };
        let side = draft.side()?;
        let log = side.require_log(dir)?;
        let outside = self.numbers.outside(&side)?;
        let (mut state, mut newest) = (first.state, side.style(log.at).newest(self.cwd, first.state));
        let numbering = Numbering::new(log.at, newest.sequence(), newest.prefix());
        let mut numbers = side.free_numbers(numbering.clone(), &outside);

        let (mut paths, mut entries) = (Vec::new(), Vec::new());
        for (at, request) in requests.iter().enumerate() {
            // A log may file each state in a folder of its own.
            if request.state != state {
                (state, newest) = (request.state, side.style(log.at).newest(self.cwd, request.state));
            }
            let date = request.date.as_ref().unwrap_or(&self.signature.date).clone();
            let signature = &Signature { date, ..self.signature.clone() };
            let free = numbers.take();
            if let Some(number) = request.number
                && !draft.waived.contains(&RuleId::DuplicateId)
            {
                require_unheld(&side, &outside.tips, &numbering, number, &free)?;
            }
            let number =
                request.number.or(newest.next_title_number().map(|next| next + at as u64)).unwrap_or(free.number);
            let skips = (request.number.is_none() && !free.skipped.is_empty())
                .then(|| Event::NumbersSkipped { free, flag: (requests.len() == 1).then_some("--number") });
            if log.is_file {
                entries.push(Composer::new(&side, log, &newest, number, &relative_to(at, dir), signature).text(dir)?);
                draft.events.extend(skips);
                continue;
            }
            let path = Composer::new(&side, log, &newest, number, request, signature).path(&side)?;
            if draft.snapshot.entry(&path).is_some() {
                let help = "give the record another title, or edit that one";
                return Err(Stop::refuse(format!("{path} exists already"), help));
            }
            let request = relative_to(at, &path);
            draft.write(&path, None, Composer::new(&side, log, &newest, number, &request, signature).text(&path)?);
            draft.events.extend(skips.filter(|_| Name::of(&path).number().is_some()));
            paths.push(path);
        }
        if !entries.is_empty() {
            paths = add_entries(draft, side.records_of(log), dir, &entries)?;
        }
        let written = draft.side()?;
        for (request, path) in requests.iter().zip(&paths) {
            draft.require_rule(&rules::duplicate_title::RULE, path);
            complete(draft, &written, written.require_record(path)?, request)?;
        }
        follow(draft, &side)?;
        Ok(paths)
    }
}

/// Puts `texts` after the last of the `old` entries of `file`, or before the first where the newest come first, with what
/// stands between the others. Returns their addresses.
fn add_entries(draft: &mut Draft, old: &[Record], file: &str, texts: &[String]) -> Outcome<Vec<String>> {
    let (Some(first), Some(last)) = (old.first(), old.last()) else { return Err(require::unread_file(file).into()) };
    let source = last.document.text.file();
    let lines = |entry: &Record| entry.document.text.in_file(&(0..entry.document.text.trim_end().len()));
    let mut gaps = old.windows(2).rev().map(|pair| &source[lines(&pair[0]).end..lines(&pair[1]).start]);
    let plain_gap = source.newline().repeat(2);
    let usual_gap = gaps.find(|gap| !gap.contains(char::is_alphanumeric));
    let gap = usual_gap.map_or(&*plain_gap, |gap| gap.trim_start_matches([' ', '\t']));
    let mut texts: Vec<&str> = texts.iter().map(|text| text.trim_end()).collect();
    let is_newest_first = old.windows(2).filter(|pair| pair[0].order() > pair[1].order()).count() * 2 > old.len();
    let (splice, place) = if is_newest_first {
        texts.reverse();
        (Splice::insert(lines(first).start, texts.join(gap) + gap), 0)
    } else {
        (Splice::insert(source.line_at(lines(last).end).end, gap.to_owned() + &texts.join(gap)), old.len())
    };
    let page = draft.side()?.page(file)?;
    draft.edit(&page, vec![splice])?;
    let side = draft.side()?;
    let now = side.records_in(file);
    let is_whole = |(entry, text): (&Record, &&str)| entry.document.text.trim_end() == *text;
    if now.len() != old.len() + texts.len() || !now[place..].iter().zip(&texts).all(is_whole) {
        let message = format!("this text would not be read as one entry of {file}");
        return Err(Stop::refuse(message, "leave headings out of it, or add the entry by hand"));
    }
    let mut added: Vec<&Record> = now[place..place + texts.len()].iter().collect();
    added.sort_by_key(|entry| entry.order());
    Ok(added.iter().map(|entry| entry.address().to_owned()).collect())
}

/// Refuses a number that a record has, here or elsewhere. One that is only reserved or cited may be asked for.
fn require_unheld(side: &Side, tips: &[BranchNumbers], numbering: &Numbering, number: u64, free: &Free) -> Outcome<()> {
    let (Numbering { log, sequence, .. }, id) = (numbering, numbering.id(number));
    let elsewhere = tips.iter().find_map(|tip| Some((tip, tip.holders(*log, *sequence, &id).first()?)));
    let fault = match (side.holder_of(numbering, number), elsewhere) {
        (Some(record), _) => format!("number {number} is taken by {}", record.address()),
        (None, Some((tip, path))) => format!("number {number} is taken: {} has {path}", tip.name),
        (None, None) => return Ok(()),
    };
    Err(Stop::refuse(fault, format!("leave out `--number` for the next free number, which is {}", free.number)))
}

/// Checks a record as it reads back, and gives it the status that its log's form had no place for.
fn complete(draft: &mut Draft, side: &Side, record: &Record, request: &Request) -> Outcome<()> {
    if request.number.is_some() && record.name.number().is_none() {
        let message = format!("{} would have no number in its name", record.address());
        return Err(Stop::refuse(message, "leave out `--number`"));
    }
    if !record.document.statuses.is_empty() {
        return Ok(());
    }
    // A log that keeps no statuses still needs to know that this record is only proposed.
    let status_change = StatusChange { catalog: side, record, state: request.state, successor: None, date: None };
    Ok(draft.edit(record, status_change.splices().unwrap_or_default())?)
}
