//! `propose`, `accept`, `reject`, `deprecate` and `supersede`: the legal moves between states.

use super::follow::follow;
use super::{Draft, Event, Outcome, RecordInfo, Signature, Stop, link};
use crate::base::{Error, RuleId, Splice, paths, phrasing, words};
use crate::config::Frozen;
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, State, Verb};
use crate::edit::relation::{self, reference};
use crate::edit::status::{StatusChange, former_state};
use crate::edit::{changelog, proof};
use crate::load::Side;
use crate::log::Record;
use crate::markup::{Block, BlockKind, FieldForm};
use crate::rules;

/// Takes up the proposal at `path` again. Its author revises it, so nothing is edited here.
pub fn propose(draft: &mut Draft, path: &str) -> Outcome<()> {
    draft.concerned.push(path.to_owned());
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    if let Some(state) = record.state.filter(|state| *state != State::Proposed) {
        let message = format!("{} is {state}, and only a proposal is open to revision", record.label);
        return Err(Stop::refuse(message, open_moves(record)));
    }
    draft.events.push(Event::under_revision(record));
    Ok(())
}

/// Accepts, rejects or deprecates the record at `path`.
pub fn settle(draft: &mut Draft, path: &str, to: State, reason: Option<&str>, signature: &Signature) -> Outcome<()> {
    draft.concerned.push(path.to_owned());
    let reason = reason.filter(|reason| !reason.trim().is_empty());
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    draft.require_reachable_index(record.log)?;
    require_legal(record, to)?;
    if to == State::Accepted {
        require_decision(draft, side, record)?;
    }
    if to == State::Rejected && reason.is_none() {
        let error = Error::new("a rejection needs a reason, which is kept in the record");
        return Err(error.help("add `--reason \"…\"`").into());
    }
    let mut splices = restate(side, record, to, None, signature)?;
    note_remarks(draft, side, record, to);
    if keeps_changelog(side, record) {
        let what = words::capitalise(to.name()) + &reason.map_or(String::new(), |reason| format!(": {reason}"));
        splices.extend(changelog::add_row(&record.document, &what, to == State::Accepted, signature.stamp()?));
    } else if let Some(reason) = reason {
        splices = with_reason(side, record, to, reason, splices);
    }
    draft.edit(record, splices)?;
    let others = settle_predecessors(draft, side, record, to, signature)?;
    if to != State::Deprecated {
        draft.require_rule(&rules::unresolved_inference::RULE, path);
    }
    if to == State::Accepted {
        draft.require_rule(&rules::placeholder::RULE, path);
        link::note_in_older_records(draft, path)?;
    }
    follow(draft, side)?;
    report(draft, &others, path)
}

/// Tells what becomes of each remark on a proposal's status, so that none goes or turns false unseen.
fn note_remarks(draft: &mut Draft, side: &Side, record: &Record, state: State) {
    for remark in (StatusChange { catalog: side, record, state, successor: None, date: None }).remarks() {
        draft.events.push(match remark.removal {
            Some(_) => Event::RemarkRemoved { remark: remark.text },
            None => Event::RemarkKept { remark: remark.text },
        });
    }
}

/// Retires what `record` supersedes as it is accepted, or brings that back as it is rejected. Returns the paths.
fn settle_predecessors(
    draft: &mut Draft,
    side: &Side,
    record: &Record,
    to: State,
    signature: &Signature,
) -> Outcome<Vec<String>> {
    let mut changed = Vec::new();
    for edge in side.graph.from(record.at, Verb::Supersedes) {
        let old = &side.records[edge.to];
        let splices = match to {
            State::Accepted if !old.is_retired() => restate(side, old, State::Superseded, Some(record), signature)?,
            State::Rejected if old.state == Some(State::Superseded) && !has_other_successor(side, old, record) => {
                if side.log_of(old).policy.bare_status {
                    draft.events.push(Event::RestoredAsAccepted { record: RecordInfo::of(old) });
                }
                let former = former_state(&old.document, &side.log_of(old).policy);
                restate(side, old, former.unwrap_or(State::Accepted), None, signature)?
            }
            _ => continue,
        };
        draft.edit(old, splices)?;
        changed.push(old.address().to_owned());
    }
    Ok(changed)
}

fn has_other_successor(side: &Side, old: &Record, successor: &Record) -> bool {
    let mut edges = side.graph.to(old.at, Verb::Supersedes);
    edges.any(|edge| edge.from != successor.at && side.records[edge.from].state != Some(State::Rejected))
}

/// Retires `old`, and says so on both ends as far as the profile allows. A proposal only names `old` until `accept`.
pub fn supersede(draft: &mut Draft, old: &str, new: &str, signature: &Signature) -> Outcome<()> {
    let side = &draft.side()?;
    draft.concerned.extend([old.to_owned(), new.to_owned()]);
    let record = side.require_record(old)?;
    let successor = side.record_at(new).ok_or_else(|| Error::new(format!("{new} is not a record")))?;
    draft.require_reachable_index(record.log)?;
    require_legal(record, State::Superseded)?;
    require_fit_successor(record, successor)?;
    if successor.state == Some(State::Proposed) {
        // With a bare status and a changelog, only the old record states the relation, so `accept` would not find it.
        let policy = &side.log_of(successor).policy;
        if !(policy.bare_status && policy.changelog) {
            link::name_predecessor(draft, new, old, "accept the proposal first, and run this command again")?;
            return report(draft, &[], new);
        }
        draft.events.push(Event::NothingInForce { old: RecordInfo::of(record), successor: RecordInfo::of(successor) });
    }
    let on_successor = if keeps_changelog(side, successor) {
        let what = format!("Supersedes {}", reference(side, successor, record, FieldForm::Bullet));
        changelog::add_row(&successor.document, &what, false, signature.stamp()?)
    } else {
        relation::write(side, successor, Verb::Supersedes, record).into_iter().collect()
    };
    draft.edit(record, restate(side, record, State::Superseded, Some(successor), signature)?)?;
    draft.edit(successor, on_successor)?;
    follow(draft, side)?;
    report(draft, &[old.to_owned()], new)
}

/// Retires `old` in favour of a record of an import. Only our own end is written.
pub fn supersede_by_import(draft: &mut Draft, old: &str, successor: &Record, signature: &Signature) -> Outcome<()> {
    let side = &draft.side()?;
    draft.concerned.push(old.to_owned());
    let record = side.require_record(old)?;
    require_legal(record, State::Superseded)?;
    if !successor.is_in_force() {
        let message = format!("{} cannot supersede {}: it is not in force", successor.label, record.label);
        return Err(Stop::refuse(message, "raise the import's `rev` to one where it is accepted"));
    }
    draft.edit(record, restate(side, record, State::Superseded, Some(successor), signature)?)?;
    follow(draft, side)?;
    report(draft, &[], old)
}

fn require_fit_successor(record: &Record, successor: &Record) -> Outcome<()> {
    let why = match successor.state {
        _ if successor.at == record.at => "the same record",
        Some(state) if state.is_retired() => state.name(),
        _ => return Ok(()),
    };
    let message = format!("{} cannot supersede {}: it is {why}", successor.label, record.label);
    Err(Stop::refuse(message, "name a proposed or accepted record after `--by`"))
}

fn require_legal(record: &Record, to: State) -> Outcome<()> {
    let from = record.state.unwrap_or(State::Proposed);
    if from.can_become(to) {
        return Ok(());
    }
    let message = if record.state == Some(to) {
        format!("{} is {to} already", record.label)
    } else {
        format!("{} is {}, so it cannot become {to}", record.label, record.state.map_or("not accepted", State::name))
    };
    Err(Stop::refuse(message, open_moves(record)))
}

/// The help that names the commands which can still change the record's state.
fn open_moves(record: &Record) -> String {
    let (from, path) = (record.state.unwrap_or(State::Proposed), paths::shell_word(record.address()));
    let command_for = |state: &State| match state {
        State::Proposed => None,
        State::Accepted => Some(format!("adrgate accept {path}")),
        State::Rejected => Some(format!("adrgate reject {path} --reason \"…\"")),
        State::Deprecated => Some(format!("adrgate deprecate {path}")),
        State::Superseded => Some(format!("adrgate supersede {path} --by NEW")),
    };
    let commands: Vec<String> = from.moves().iter().filter_map(command_for).collect();
    if commands.is_empty() {
        return "a retired record stays as it is; propose the decision again with `adrgate new`".to_owned();
    }
    format!("from here, run {}", phrasing::choices(commands))
}

pub(super) fn keeps_changelog(side: &Side, record: &Record) -> bool {
    let log = side.log_of(record);
    log.policy.changelog && !log.predates_style(record)
}

fn restate(
    side: &Side,
    record: &Record,
    state: State,
    successor: Option<&Record>,
    signature: &Signature,
) -> Outcome<Vec<Splice>> {
    let document = &record.document;
    let is_editable =
        !document.has_invalid_frontmatter() && (document.is_read_in_full() || document.status().is_some());
    let status_change = StatusChange { catalog: side, record, state, successor, date: Some(&signature.date) };
    if is_editable && let Some(splices) = status_change.splices() {
        return Ok(splices);
    }
    let error = Error::new(format!("the status of {} cannot be edited safely", record.address()))
        .help("change it by hand; `adrgate check` tells you if anything else must follow");
    Err(error.at(record.status_place()).into())
}

/// Adds the reason to `splices`: under the status where that is a section, and otherwise in a section of its own.
fn with_reason(side: &Side, record: &Record, state: State, reason: &str, splices: Vec<Splice>) -> Vec<Splice> {
    let (document, policy) = (&record.document, &side.log_of(record).policy);
    let (source, syntax) = (&document.text, document.syntax());
    let field_style = side.style(record.log).field_style();
    let label = words::capitalise(&field_style.label("reason", policy, FieldForm::Plain));
    let reason = syntax.prose(reason.trim());
    let block_at = |at: usize, text: String| Splice::insert(at, format!("\n\n{text}").replace('\n', source.newline()));

    let mut ways = Vec::new();
    if let Some(status) = document.statuses.iter().find(|status| status.form == FieldForm::Section) {
        ways = relation::under_status(document, status, &syntax.field(FieldForm::Plain, &label, &reason, source));
    }
    // In a frozen record a new section would count as an edit, and a header field does not.
    let is_frozen = record.is_settled() && policy.frozen == Some(Frozen::Strict);
    if is_frozen && document.title.as_ref().is_some_and(|title| title.heading.is_some()) {
        let end = document.body.under_title(document.headline().end);
        ways.push(block_at(end, syntax.field(FieldForm::Bold, &label, &phrasing::one_line(&reason), source)));
    }
    let word = field_style.languages.states.spellings(state).first();
    let heading = format!("{}: {word}", field_style.languages.sections.amendment.first());
    let at_end = block_at(source.trim_end_matches(['\r', '\n']).len(), document.new_section(&heading, &reason));
    let with = |reason: Splice| [splices.clone(), vec![reason]].concat();
    let is_meant = |result: &Document| result.status().is_some_and(|status| policy.state_of(status) == Some(state));
    proof::first_proved(document, policy, ways.into_iter().map(with), is_meant).unwrap_or_else(|| with(at_end))
}

/// Refuses to put a record in force that decides nothing.
fn require_decision(draft: &Draft, side: &Side, record: &Record) -> Outcome<()> {
    let (document, filler) = (&record.document, side.log_of(record).policy.filler.as_deref());
    let Some(at) = document.section_on(Topic::Decision).filter(|_| !draft.waived.contains(&RuleId::Placeholder)) else {
        return Ok(());
    };
    // MADR keeps the consequences inside Decision Outcome.
    let is_about_decision = |block: &&Block| {
        let above = &document.headings
            [document.headings.partition_point(|heading| heading.span().start < block.span().start) - 1];
        !above.key.ends_with("consequences") && !matches!(above.topic, Some(Topic::Consequences | Topic::Confirmation))
    };
    let says_something = |block: &Block| {
        let text = document.shown_text(block);
        let is_filler = vocabulary::is_nothing(&text) && words::split(&text).count() <= 2 || Some(&*text) == filler;
        block.kind != BlockKind::Paragraph && block.kind != BlockKind::Item || !is_filler
    };
    let has_image = document.body.links.iter().any(|link| document.section_span(at).contains(&link.span.start));
    if has_image || document.section_blocks(at).iter().filter(is_about_decision).any(says_something) {
        return Ok(());
    }
    let heading = &document.headings[at];
    let message = format!("{} decides nothing yet: its {} section is empty or only filler", record.label, heading.text);
    let error = Error::new(message).at(record.place(heading.span()));
    Err(Stop::Refused(error.help("write the decision there, and run the command again"), Vec::new()))
}

/// Tells what became of the records that were at `others`, and of the one at `path`.
pub(super) fn report(draft: &mut Draft, others: &[String], path: &str) -> Outcome<()> {
    let side = draft.side()?;
    for other in others {
        let record = RecordInfo::of(side.require_record(draft.path_now(other))?);
        draft.events.push(Event::Settled { record });
    }
    draft.events.push(Event::standing(side.require_record(draft.path_now(path))?));
    Ok(())
}
