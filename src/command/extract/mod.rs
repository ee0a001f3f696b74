//! `adrgate extract`: turns the short decisions of a plan into records.

mod architecture;
mod consequences;
mod plan;
mod recast;
mod shape;

use foldhash::HashMap;

use self::plan::Plan;
use super::new::{Author, GivenText, Request};
use super::{Caller, Draft, Event, Outcome, Subject, init, select};
use crate::base::{Error, words};
use crate::document::State;
use crate::document::plan::ShortDecision;
use crate::load::Side;
use crate::log::Record;
use crate::markup::Markup;
use crate::yaml;

const DEFAULT_PROFILE: &str = "story";
const STORY_KEY: &str = "story-ref";

pub struct Extract<'a> {
    /// The plan's path.
    pub plan: &'a str,
    pub story: Option<&'a str>,
    /// The path of a document that is to list the new records.
    pub architecture: Option<&'a str>,
    /// For the log that is started where there is none.
    pub profile: Option<&'a str>,
}

/// A new record, and its decision's title in the plan.
struct Made<'a> {
    record: Subject,
    title: &'a str,
}

impl Extract<'_> {
    pub fn run(&self, draft: &mut Draft, caller: Caller) -> Outcome<()> {
        let plan = Plan::read(draft, self.plan)?;
        if plan.decisions.is_empty() {
            draft.events.push(Event::NoDecisions { plan: plan.path });
            return Ok(());
        }
        if plan.pending().next().is_none() {
            draft.events.push(Event::ExtractedAlready { plan: plan.path });
            return Ok(());
        }
        let dir = self.log_dir(draft, caller.cwd)?;
        let side = draft.side()?;
        let outside = caller.numbers.outside(&side)?;
        let author = Author { dir: &dir, cwd: caller.cwd, outside: &outside, signature: caller.signature };
        let sorted = Sorted::by_title(&side, &dir, &plan);
        let mut requests = Vec::new();
        for decision in &sorted.fresh {
            requests.push(self.request(&side, author, &plan, decision)?);
        }
        let log = side.logs.position(|log| log.dir == dir);
        let newest = log.map(|log| side.style(log).newest(caller.cwd, State::Accepted));
        let content = |at: usize, path: &str| {
            newest
                .as_ref()
                .map(|newest| plan.content(&side.snapshot, sorted.fresh[at], self.story, path, newest))
                .unwrap_or_default()
        };
        draft.fills_any_table = true;
        let paths = author
            .add_all(draft, &requests, |at, path| Request { content: content(at, path), ..requests[at].clone() })?;

        let mut back_links = Vec::new();
        let mut made = Vec::new();
        for (at, (decision, path)) in sorted.fresh.iter().zip(&paths).enumerate() {
            plan.require_portable(decision, path)?;
            let (record, day) =
                draft.with_record(path, |_, _, record| Ok((Subject::of(record), record.document.date())))?;
            let Request { state, date, .. } = &requests[at];
            if record.state.unwrap_or(State::Accepted) != *state || date.is_some() && day != *date {
                let message = "this log's records have no place for the state or the date of this decision";
                return Err(plan.refusal(decision, message, "write its record by hand"));
            }
            back_links.push(plan.back_link(decision, &record));
            draft.events.push(Event::Extracted { record: record.clone(), title: decision.title.clone() });
            let sentences: Vec<_> =
                content(at, path).consequences.into_iter().filter_map(|(group, text)| Some((group?, text))).collect();
            draft
                .events
                .extend((!sentences.is_empty()).then(|| Event::RationaleSorted { record: record.clone(), sentences }));
            made.push(Made { record, title: &decision.title });
        }
        for (decision, holder) in sorted.taken {
            let holder = match holder {
                Holder::Record(record) => Subject::of(record),
                Holder::Fresh(at) => made[at].record.clone(),
            };
            draft.events.push(Event::TitleTaken { title: decision.title.clone(), holder });
        }
        if made.is_empty() {
            return Ok(());
        }
        shape::start_index(draft, &dir, DEFAULT_PROFILE)?;
        draft.splice(&plan.path, &plan.text, back_links);
        if let Some(file) = self.architecture {
            architecture::list(draft, file, &made)?;
        }
        draft.events.push(Event::PlanExtracted);
        Ok(())
    }

    /// The folder of the log to add to, which is declared if it is new.
    fn log_dir(&self, draft: &mut Draft, cwd: &str) -> Outcome<String> {
        let profile = self.profile.unwrap_or(DEFAULT_PROFILE);
        let dir = match select::log_dir(draft, cwd)? {
            Some(dir) => dir,
            None => init::usual_dir(profile)?,
        };
        if draft.start.settings.entry_for(&dir).is_none() && !init::has_records(&draft.start, &dir) {
            init::declare(draft, &dir, profile)?;
            draft.events.push(Event::LogDeclared { dir: dir.clone(), profile: profile.to_owned() });
        }
        Ok(dir)
    }

    fn request(&self, side: &Side, author: Author, plan: &Plan, decision: &ShortDecision) -> Outcome<Request> {
        let log = side.logs.iter().find(|log| log.dir == author.dir);
        let decider = if log.is_some_and(|log| log.policy.keys.iter().any(|key| key == "deciders")) {
            Some(author.signature.stamp()?.author)
        } else {
            author.signature.author.as_deref()
        };
        if self.story.is_none() && log.is_some_and(|log| log.policy.keys.iter().any(|key| key == STORY_KEY)) {
            let error =
                Error::new(format!("each record of the log in {} names its story, and none was given", author.dir));
            return Err(error.help("add `--story ID`").into());
        }
        let mut keys = Vec::from_iter(self.story.map(|story| (STORY_KEY, yaml::scalar(story))));
        if let Some(name) = decider {
            keys.push(("deciders", format!("[{}]", serde_json::Value::from(name))));
        }
        let (state, date) = log.map_or(Ok((State::Accepted, None)), |log| plan.standing(decision, &log.policy))?;
        Ok(Request { keys, date, ..Request::new(decision.title.clone(), state, GivenText::default()) })
    }
}

/// A plan's pending decisions, by whether their titles are still free in the log.
struct Sorted<'a> {
    fresh: Vec<&'a ShortDecision>,
    taken: Vec<(&'a ShortDecision, Holder<'a>)>,
}

#[derive(Clone, Copy)]
enum Holder<'a> {
    Record(&'a Record),
    /// An earlier decision of the plan, by its place among the fresh ones.
    Fresh(usize),
}

impl<'a> Sorted<'a> {
    fn by_title(side: &'a Side, dir: &str, plan: &'a Plan) -> Sorted<'a> {
        let mut holders = HashMap::default();
        for record in side.records.iter().filter(|record| side.log_of(record).dir == dir) {
            if let Some(key) = record.title_key() {
                holders.entry(key).or_insert(Holder::Record(record));
            }
        }
        let mut sorted = Sorted { fresh: Vec::new(), taken: Vec::new() };
        for decision in plan.pending() {
            let key = words::title_key(&decision.title);
            if let Some(holder) = holders.get(&key) {
                sorted.taken.push((decision, *holder));
            } else {
                holders.insert(key, Holder::Fresh(sorted.fresh.len()));
                sorted.fresh.push(decision);
            }
        }
        sorted
    }
}

/// A file that the user names is read whatever its extension.
fn markup_of(path: &str) -> Markup {
    Markup::assumed(path)
}
