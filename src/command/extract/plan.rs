//! The plan that decisions are taken from, and the text that each gives its record.

use std::sync::Arc;

use super::consequences;
use super::recast::{obstacle, recast};
use crate::base::{Error, Place, Span, Splice, Text, phrasing, splice, words};
use crate::command::new::GivenText;
use crate::command::{Draft, Outcome, Stop};
use crate::config::Policy;
use crate::document::plan::{self, GENERATED, PARTS, ShortDecision};
use crate::document::vocabulary::Topic;
use crate::document::{Document, FALSE_HEADING_HELP, State, Verb, date, opening_state};
use crate::finding::Finding;
use crate::log::style::NewestRecords;
use crate::log::{Destination, Record, links};
use crate::markup::passage::Role;
use crate::markup::{FieldForm, Link, Markup};
use crate::snapshot::Snapshot;

pub struct Plan {
    pub path: String,
    pub text: Arc<Text>,
    document: Document,
    pub decisions: Vec<ShortDecision>,
}

impl Plan {
    /// Refuses a plan in which a decision lacks a part.
    pub fn read(draft: &Draft, path: &str) -> Outcome<Plan> {
        let Some(text) = draft.text(path)? else {
            let error = Error::new(format!("cannot read {path}: there is no such file"));
            return Err(error.help("check the path; files that git ignores are not read").into());
        };
        let document = Document::parse(&text, Markup::assumed(path));
        if document.foreign_encoding.is_some() {
            let error = Error::new(format!("{path} has CR line ends, so it is not edited"));
            return Err(error.help("save it with LF or CRLF line ends").into());
        }
        let plan = Plan { path: path.to_owned(), text, decisions: plan::decisions(&document), document };
        let faults = plan.faults();
        if faults.is_empty() {
            return Ok(plan);
        }
        let count = phrasing::count(faults.len(), "incomplete decision");
        Err(Stop::Refused(Error::new(format!("{path} has {count}; no file was changed")), faults))
    }

    /// The decisions that have no record yet.
    pub fn pending(&self) -> impl Iterator<Item = &ShortDecision> {
        self.decisions.iter().filter(|decision| !decision.is_generated)
    }

    fn place(&self, span: Span) -> Place {
        Place::new(&self.path, &self.text, span)
    }

    fn faults(&self) -> Vec<Finding> {
        let mut faults: Vec<Finding> = self.pending().filter_map(|decision| self.missing_parts(decision)).collect();
        for line in self.document.false_headings().filter(|line| self.text[line.clone()].contains("ADR:")) {
            faults.push(Finding::new(self.place(line), "this decision cannot be read").help(FALSE_HEADING_HELP));
        }
        faults
    }

    fn missing_parts(&self, decision: &ShortDecision) -> Option<Finding> {
        let syntax = self.document.syntax();
        let parts = PARTS.into_iter().zip(&decision.parts);
        let mut absent: Vec<&str> = parts.filter(|(_, span)| span.is_none()).map(|(name, _)| name).collect();
        let help = if words::slug(&decision.title).is_empty() {
            absent.insert(0, "title");
            format!("write it as `{}`", syntax.heading(3, "ADR: Title", &self.text))
        } else {
            let bullet = syntax.list_item(1, &syntax.field(FieldForm::Bold, absent.first()?, "…", &self.text));
            format!("add a bullet `{bullet}` under the heading")
        };
        let place = self.place(decision.heading.clone());
        Some(Finding::new(place, format!("this decision has no {}", absent.join(" and no "))).help(help))
    }

    /// The state and the day that a decision gives itself, read as a record's are. With no status it is accepted.
    pub fn state_and_date(&self, decision: &ShortDecision, policy: &Policy) -> Outcome<(State, Option<String>)> {
        let block = Document::parse_in(&self.text[decision.block.clone()], self.document.markup, &policy.dialect);
        // The title may give the state, as in `Use cron (rejected)`.
        let asides: Vec<&str> = decision.title.split(['(', ')', '[', ']', '—', '–']).skip(1).map(str::trim).collect();
        let in_part =
            |at: usize| decision.parts.iter().flatten().any(|part| part.contains(&(decision.block.start + at)));
        // A part may quote another kind of status, such as `Status: 404`.
        let statuses = block.statuses.iter().filter(|it| policy.state_of(it).is_some() || !in_part(it.span.start));
        let mut states: Vec<Option<State>> = statuses.map(|status| policy.state_of(status)).collect();
        // A paragraph may open with the state, as in `**Rejected** in May.`
        let paragraphs = block.body.passages.iter().filter(|it| it.heading == Some(0) && it.role == Role::Paragraph);
        let notes = paragraphs.filter(|it| !in_part(it.span.start));
        let openings = notes.filter_map(|note| opening_state(note.whole()));
        let stressed = openings.filter(|(_, word)| word.run().is_some_and(|run| run.strong || run.is_emphasised()));
        states.extend(stressed.map(|(state, _)| Some(state)).take(usize::from(states.is_empty())));
        states.extend(asides.iter().filter_map(|aside| State::spelled(aside)).map(Some));
        let is_superseded = states.contains(&Some(State::Superseded))
            || block.statuses.iter().any(|status| status.is_mixed)
            || block.relations.iter().any(|relation| relation.verb == Verb::SupersededBy)
            || asides.iter().any(|aside| matches!(Verb::opening(aside), Some((Verb::SupersededBy, _))));
        if is_superseded {
            let message = "this decision is superseded, and `extract` cannot tell which record is its successor";
            let help = "take that out of the decision, extract it, and then run `adrgate supersede`";
            return Err(self.refusal(decision, message, help));
        }
        let first = states.first().copied().unwrap_or(Some(State::Accepted));
        let Some(state) = first.filter(|_| states.iter().all(|state| *state == first)) else {
            let help = "give it one status: proposed, accepted, rejected or deprecated";
            return Err(self.refusal(decision, "the state of this decision cannot be told", help));
        };
        let Some(written) = block.date() else {
            // The status may end with the day, as in `Rejected on 3 May 2024`.
            let status = block.status().map_or("", |status| &status.text);
            let tails = status.match_indices(' ').map(|(at, _)| &status[at + 1..]);
            return Ok((state, tails.chain(asides).find_map(|text| date::read(text).iso)));
        };
        let unclear = || self.refusal(decision, "the day of this decision cannot be told", "write it as YYYY-MM-DD");
        Ok((state, Some(date::read(&written).iso.ok_or_else(unclear)?)))
    }

    /// Stops the run for a decision whose state or date its record would not have.
    pub fn refusal(&self, decision: &ShortDecision, message: &str, help: &str) -> Stop {
        let finding = Finding::new(self.place(decision.heading.clone()), message).help(help);
        let error = Error::new("a record would not keep its decision's state and date; no file was changed");
        Stop::Refused(error, vec![finding])
    }

    /// The line under a decision that says which record was made of it.
    pub fn back_link(&self, decision: &ShortDecision, record: &Record) -> Splice {
        let syntax = self.document.syntax();
        let link = syntax
            .link(&syntax.escape(&record.label), &(links::destination(&self.path, &record.path) + &record.fragment()));
        let mut addition = format!("\n\n{}", syntax.quote(&format!("{GENERATED} {link}")));
        let end = self.text.line_at(decision.end).end;
        // Text right below would run on into the quote.
        if self.text[end..].lines().nth(1).is_some_and(|next| !next.trim().is_empty()) {
            addition.push('\n');
        }
        Splice::insert(end, addition.replace('\n', self.text.newline()))
    }

    /// Refuses a decision that cannot be written in the markup of the record at `path`.
    pub fn require_portable(&self, decision: &ShortDecision, path: &str) -> Outcome<()> {
        if Markup::assumed(path) == self.document.markup {
            return Ok(());
        }
        for span in decision.parts.iter().flatten() {
            let Some(what) = obstacle(&unindent(&self.text[span.clone()]), self.document.markup) else { continue };
            let place = self.place(span.clone());
            let finding = Finding::new(place, format!("{what} cannot be carried into the markup of {path}"))
                .help("keep the part to paragraphs and bullets, and add the rest to the record afterwards");
            let error = Error::new("the plan and the log are in different markups; no file was changed");
            return Err(Stop::Refused(error, vec![finding]));
        }
        Ok(())
    }

    /// What the record at `path` is to say. A rationale is sorted into consequences only where it has no section.
    pub fn content(
        &self,
        snapshot: &Snapshot,
        decision: &ShortDecision,
        story: Option<&str>,
        path: &str,
        newest: &NewestRecords,
    ) -> GivenText {
        let [context, chosen, rationale, alternatives, outcome] =
            decision.parts.clone().map(|span| self.part(snapshot, span.unwrap_or_default(), path));
        let (from, to) = (self.document.markup, Markup::assumed(path));
        let syntax = to.syntax();
        let link = syntax.link("the plan", &links::destination(path, &self.path));
        let source = story.map_or(link.clone(), |story| format!("{} in {link}", syntax.escape(story)));
        let mut text = GivenText {
            context: vec![recast(context, from, to), format!("This decision comes from {source}.")],
            decision: vec![recast(chosen, from, to)],
            ..GivenText::default()
        };
        if newest.has_topic(Topic::Rationale) || !outcome.is_empty() {
            text.topics.push((Topic::Rationale, rationale));
        } else {
            let sentences = consequences::sort(&rationale, from).into_iter();
            text.consequences = sentences.map(|(group, sentence)| (group, recast(sentence, from, to))).collect();
        }
        text.topics.extend(newest.has_topic(Topic::Options).then_some((Topic::Options, alternatives)));
        text.topics.push((Topic::Consequences, outcome));
        text.topics.retain(|(_, part)| !part.is_empty());
        text.topics = text.topics.into_iter().map(|(topic, part)| (topic, recast(part, from, to))).collect();
        text
    }

    /// A part's text without its indentation, and with links that work from the record at `path`.
    fn part(&self, snapshot: &Snapshot, span: Span, path: &str) -> String {
        let mut splices = Vec::new();
        for link in &self.document.body.links {
            let is_inside = span.contains(&link.span.start) && link.span.end <= span.end;
            let works_anywhere = links::is_url(&link.destination) && link.span.contains(&link.destination_span.start);
            if !link.is_shown || !is_inside || works_anywhere {
                continue;
            }
            let mut splice = self.document.syntax().carry_link(link, &self.destination_from(path, snapshot, link));
            splice.span = splice.span.start - span.start..splice.span.end - span.start;
            splices.push(splice);
        }
        unindent(&splice::apply(&self.text[span], splices))
    }

    fn destination_from(&self, path: &str, snapshot: &Snapshot, link: &Link) -> String {
        let written = &link.destination;
        match links::resolve(snapshot, &self.path, written) {
            Destination::Found(target) | Destination::Missing(target) if !written.starts_with('/') => {
                let fragment = &written[links::path_part(written).len()..];
                links::destination(path, &target) + fragment
            }
            _ => written.replace(' ', "%20"),
        }
    }
}

/// Takes off the indentation that all lines after the first share.
fn unindent(source: &str) -> String {
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = source.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
    source.lines().map(|line| &line[indent.min(indent_of(line))..]).collect::<Vec<_>>().join("\n")
}
