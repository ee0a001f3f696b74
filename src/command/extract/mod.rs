//! `adrgate extract`: turns the short decisions of a plan into records.

mod architecture;
mod consequences;
mod plan;
mod recast;

use foldhash::{HashMap, HashSet};

use self::plan::Plan;
use super::follow::create_readme;
use super::new::{GivenText, Request};
use super::{Caller, Draft, Event, Outcome, RecordInfo, Signature, init};
use crate::base::{Error, words};
use crate::config::{Pattern, Policy};
use crate::document::State;
use crate::document::plan::ShortDecision;
use crate::log::{Log, Record};
use crate::yaml;

const DEFAULT_PROFILE: &str = "story";
const STORY_KEY: &str = "story-ref";

pub struct Extract<'a> {
    /// The plan's path.
    pub plan: &'a str,
    pub story: Option<&'a str>,
    /// The path of a document that is to list the new records.
    pub architecture: Option<&'a str>,
    /// The profile of the log that is started where there is none.
    pub profile: Option<&'a str>,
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
        let log = side.require_log(&dir)?;
        // The first record with each title. A decision whose title has one, or comes earlier in the plan, is skipped.
        let records = side.records_of(log).iter().rev();
        let mut holders: HashMap<_, _> = records.filter_map(|it| Some((it.title_key()?, RecordInfo::of(it)))).collect();
        let mut titles: HashSet<_> = holders.keys().cloned().collect();
        let (fresh, taken): (Vec<_>, Vec<_>) =
            plan.pending().partition(|decision| titles.insert(words::title_key(&decision.title)));
        let mut requests = Vec::new();
        for decision in &fresh {
            requests.push(self.request(log, caller.signature, &plan, decision)?);
        }
        let newest = side.style(log.at).newest(caller.cwd, State::Accepted);
        let content = |at: usize, path: &str| plan.content(&side.snapshot, fresh[at], self.story, path, &newest);
        draft.fills_any_table = true;
        let with_content = |at: usize, path: &str| Request { content: content(at, path), ..requests[at].clone() };
        let paths = caller.add_all(draft, &dir, &requests, with_content)?;

        let written = draft.side()?;
        let mut back_links = Vec::new();
        let mut made = Vec::new();
        for (at, (decision, path)) in fresh.iter().zip(&paths).enumerate() {
            plan.require_portable(decision, path)?;
            let record = written.require_record(path)?;
            let Request { state, date, .. } = &requests[at];
            if record.state.unwrap_or(State::Accepted) != *state || date.is_some() && record.document.date() != *date {
                let message = "this log's records have no place for the state or the date of this decision";
                return Err(plan.refusal(decision, message, "write its record by hand"));
            }
            back_links.push(plan.back_link(decision, record));
            let record = RecordInfo { title: Some(decision.title.clone()), ..RecordInfo::of(record) };
            draft.events.push(Event::Settled { record: record.clone() });
            let sentences: Vec<_> =
                content(at, path).consequences.into_iter().filter_map(|(group, text)| Some((group?, text))).collect();
            if !sentences.is_empty() {
                draft.events.push(Event::RationaleSorted { record: record.clone(), sentences });
            }
            holders.insert(words::title_key(&decision.title), record.clone());
            made.push(record);
        }
        for decision in taken {
            let holder = holders[&words::title_key(&decision.title)].clone();
            draft.events.push(Event::TitleTaken { title: decision.title.clone(), holder });
        }
        if made.is_empty() {
            return Ok(());
        }
        start_index(draft, &dir)?;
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
        let dir = init::log_dir(draft, cwd, profile)?;
        if draft.start.settings.entry_for(&dir).is_none() && !init::has_records(&draft.start, &dir) {
            init::declare(draft, &dir, profile)?;
            draft.events.push(Event::LogDeclared { dir: dir.clone(), profile: profile.to_owned() });
        }
        Ok(dir)
    }

    fn request(&self, log: &Log, signature: &Signature, plan: &Plan, decision: &ShortDecision) -> Outcome<Request> {
        let has_key = |name: &str| log.policy.keys.iter().any(|key| key == name);
        let decider = if has_key("deciders") { Some(signature.stamp()?.author) } else { signature.author.as_deref() };
        if self.story.is_none() && has_key(STORY_KEY) {
            let message = format!("each record of the log in {} names its story, and none was given", log.dir);
            return Err(Error::new(message).help("add `--story ID`").into());
        }
        let mut keys = Vec::from_iter(self.story.map(|story| (STORY_KEY, yaml::scalar(story))));
        if let Some(name) = decider {
            keys.push(("deciders", format!("[{}]", serde_json::Value::from(name))));
        }
        let (state, date) = plan.state_and_date(decision, &log.policy)?;
        Ok(Request { keys, date, ..Request::new(decision.title.clone(), state, GivenText::default()) })
    }
}

/// Gives a log without settings the index of the default profile, if most of its records are written as that has it.
fn start_index(draft: &mut Draft, dir: &str) -> Outcome<()> {
    let side = draft.side()?;
    let is_undeclared = |log: &&Log| log.policy.learns && side.settings.entry_for(dir).is_none();
    let Some(log) = side.log_in(dir).filter(is_undeclared) else { return Ok(()) };
    let policy = Policy::resolve(dir, None, &side.settings, Some(DEFAULT_PROFILE))?;
    let records = side.records_of(log);
    if records.iter().filter(|record| fits(record, &policy)).count() * 2 > records.len() {
        create_readme(draft, &side, log, policy.create_index);
    }
    Ok(())
}

fn fits(record: &Record, policy: &Policy) -> bool {
    let document = &record.document;
    let (Some(title), Some(status)) = (&document.title, document.status()) else { return false };
    let matches = |pattern: &Pattern, text: &str| pattern.captures(text, &policy.prefix).is_some();
    policy.filename.iter().any(|pattern| matches(pattern, &record.name.stem))
        && policy.title.iter().all(|pattern| matches(pattern, &title.full))
        && policy.metadata.admits(status.form)
        && policy.sections.iter().all(|name| document.sections().any(|(_, heading)| name.has_key(&heading.key)))
}
