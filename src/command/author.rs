//! Numbers new records and puts them into a log.

use super::compose::{Composer, Request};
use super::follow::follow;
use super::{Draft, Event, Outcome, Signature, Stop};
use crate::base::{Error, RuleId};
use crate::document::id::Id;
use crate::document::name::Name;
use crate::edit::status::Restatement;
use crate::load::Side;
use crate::log::{Numbering, Record};
use crate::numbering::{Free, OutsideNumbers};
use crate::rules;

/// Where and by whom records are added.
#[derive(Clone, Copy)]
pub struct Author<'a> {
    /// The log's folder.
    pub dir: &'a str,
    pub cwd: &'a str,
    pub outside: &'a OutsideNumbers,
    pub signature: &'a Signature,
}

impl Author<'_> {
    /// Adds a record and its index rows, and returns its path.
    pub fn add(&self, draft: &mut Draft, request: &Request) -> Outcome<String> {
        let mut paths = self.add_all(draft, std::slice::from_ref(request), |_, _| request.clone())?;
        Ok(paths.remove(0))
    }

    /// Adds records, and returns their paths. The log is read again only once they are all
    /// there. `relative_to` adapts the request at a place in the list to the path that its record gets.
    pub fn add_all(
        &self,
        draft: &mut Draft,
        requests: &[Request],
        relative_to: impl Fn(usize, &str) -> Request,
    ) -> Outcome<Vec<String>> {
        let Some(first) = requests.first() else { return Ok(Vec::new()) };
        let side = draft.side()?;
        let unusable =
            || Error::new(format!("{} cannot hold a log", self.dir)).help("name a folder inside the repository");
        let log = side.logs.position(|log| log.dir == self.dir).ok_or_else(unusable)?;
        let (mut state, mut newest) = (first.state, side.style(log).newest(self.cwd, first.state));
        let numbering = Numbering::new(log, newest.sequence(), newest.prefix());
        let mut numbers = side.free_numbers(numbering.clone(), self.outside);

        let mut paths = Vec::new();
        for (at, request) in requests.iter().enumerate() {
            // A log may file each state in a folder of its own.
            if request.state != state {
                (state, newest) = (request.state, side.style(log).newest(self.cwd, request.state));
            }
            let date = request.date.as_ref().unwrap_or(&self.signature.date).clone();
            let signature = &Signature { date, ..self.signature.clone() };
            let free = numbers.take();
            if let Some(number) = request.number
                && !draft.waived.contains(&RuleId::DuplicateId)
            {
                self.require_unheld(&side, &numbering, number, &free)?;
            }
            let number =
                request.number.or(newest.next_title_number().map(|next| next + at as u64)).unwrap_or(free.number);
            let path = Composer::new(&side, log, &newest, number, request, signature).path(&side)?;
            if draft.snapshot.entry(&path).is_some() {
                let help = "give the record another title, or edit that one";
                return Err(Stop::refuse(format!("{path} exists already"), help));
            }
            let request = relative_to(at, &path);
            draft.write(&path, None, Composer::new(&side, log, &newest, number, &request, signature).text(&path)?);
            draft.demand(&rules::duplicate_title::RULE, &path);
            if request.number.is_none() && !free.skipped.is_empty() && Name::of(&path).number().is_some() {
                draft.events.push(Event::NumbersSkipped { free, flag: (requests.len() == 1).then_some("--number") });
            }
            paths.push(path);
        }
        let written = draft.side()?;
        for (request, path) in requests.iter().zip(&paths) {
            complete(draft, &written, Draft::require_record(&written, path)?, request)?;
        }
        follow(draft, &side)?;
        Ok(paths)
    }

    /// Refuses a number that a record has, here or elsewhere. One that is only reserved or cited may be asked for.
    fn require_unheld(&self, side: &Side, numbering: &Numbering, number: u64, free: &Free) -> Outcome<()> {
        let Numbering { log, sequence, .. } = *numbering;
        let id = Id { prefix: numbering.prefix.clone(), number, suffix: String::new() };
        let mut holders = side.holders(&id).iter().map(|&at| &side.records[at]);
        let here = holders.find(|other| other.log == log && other.sequence == sequence);
        let mut tips = self.outside.tips.iter();
        let fault = match (here, tips.find_map(|tip| Some((tip, tip.holders(log, sequence, &id).first()?)))) {
            (Some(record), _) => format!("number {number} is taken by {}", record.path),
            (None, Some((tip, path))) => format!("number {number} is taken: {} has {path}", tip.name),
            (None, None) => return Ok(()),
        };
        Err(Stop::refuse(fault, format!("leave out `--number` for the next free number, which is {}", free.number)))
    }
}

/// Checks a record as it reads back, and gives it the status that its log's form had no place for.
fn complete(draft: &mut Draft, side: &Side, record: &Record, request: &Request) -> Outcome<()> {
    if request.number.is_some() && record.name.number().is_none() {
        return Err(Stop::refuse(format!("{} would have no number in its name", record.path), "leave out `--number`"));
    }
    if !record.document.statuses.is_empty() {
        return Ok(());
    }
    // A log that keeps no statuses still needs to know that this record is only proposed.
    let restatement = Restatement { catalog: side, record, state: request.state, successor: None, date: None };
    Ok(draft.edit(record, restatement.splices().unwrap_or_default())?)
}
