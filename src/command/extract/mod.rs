//! `adrgate extract`: turns the short decisions of a plan into records.

mod architecture;
mod consequences;
mod plan;

use super::new::{Author, Content, Request};
use super::{Caller, Draft, Event, Outcome, Subject, init, select};
use crate::base::words;
use crate::document::State;
use crate::document::plan::ShortDecision;
use crate::markup::Markup;
use crate::yaml;
use plan::Plan;

const DEFAULT_PROFILE: &str = "story";

pub struct Extract<'a> {
    /// The plan's path.
    pub plan: &'a str,
    pub story: &'a str,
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
        let tips = (caller.read_tips)(&*draft.side()?)?;
        let author = Author { dir: &dir, cwd: caller.cwd, tips: &tips, signature: caller.signature };

        let mut back_links = Vec::new();
        let mut made = Vec::new();
        for decision in plan.pending() {
            let Some(record) = self.add(draft, author, &plan, decision)? else { continue };
            back_links.push(plan.back_link(decision, &record));
            draft.events.push(Event::Extracted { record: record.clone(), title: decision.title.clone() });
            made.push(Made { record, title: &decision.title });
        }
        if made.is_empty() {
            return Ok(());
        }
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

    /// Adds the decision's record, unless the log has one with that title.
    fn add(
        &self,
        draft: &mut Draft,
        author: Author,
        plan: &Plan,
        decision: &ShortDecision,
    ) -> Outcome<Option<Subject>> {
        let side = draft.side()?;
        let title = decision.title.clone();
        let key = Some(words::title_key(&title));
        let mut neighbours = side.records.iter().filter(|record| side.log_of(record).dir == author.dir);
        if let Some(holder) = neighbours.find(|record| record.title_key() == key) {
            draft.events.push(Event::TitleTaken { title, holder: Subject::of(holder) });
            return Ok(None);
        }
        let log = side.logs.iter().find(|log| log.dir == author.dir);
        let decider = if log.is_some_and(|log| log.policy.keys.iter().any(|key| key == "deciders")) {
            Some(author.signature.stamp()?.author)
        } else {
            author.signature.author.as_deref()
        };
        let mut keys = vec![("story-ref", yaml::scalar(self.story))];
        if let Some(name) = decider {
            keys.push(("deciders", format!("[{}]", serde_json::Value::from(name))));
        }
        let request = Request { keys, ..Request::new(title, State::Accepted, Content::default()) };
        let path = author.add_with(draft, &request, |path, request| Request {
            content: plan.content(&side.snapshot, decision, self.story, path),
            ..request.clone()
        })?;
        draft.with_record(&path, |_, _, record| Ok(Some(Subject::of(record))))
    }
}

/// A file that the user names is read whatever its extension.
fn markup_of(path: &str) -> Markup {
    Markup::assumed(path)
}
