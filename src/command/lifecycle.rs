//! `accept`, `reject`, `deprecate` and `supersede`: the legal moves between states.

use std::sync::Arc;

use super::follow::follow;
use super::{Draft, Outcome, Signature, Stop, standing};
use crate::base::{Error, Splice, paths, phrasing, words};
use crate::config::Frozen;
use crate::document::{State, Verb};
use crate::edit::status::{Restatement, former_state, reference};
use crate::edit::{changelog, relation};
use crate::log::Record;
use crate::markup::Carrier;
use crate::rules;
use crate::side::Side;

/// Each state that a record may go to from `from`, with its command.
fn legal_moves(from: Option<State>) -> &'static [(State, &'static str)] {
    match from {
        None | Some(State::Proposed) => &[
            (State::Accepted, "accept {}"),
            (State::Rejected, "reject {} --reason \"…\""),
            (State::Superseded, "supersede {} --by NEW"),
        ],
        Some(State::Accepted) => &[(State::Deprecated, "deprecate {}"), (State::Superseded, "supersede {} --by NEW")],
        Some(_) => &[],
    }
}

fn require_legal(record: &Record, to: State) -> Outcome<()> {
    let moves = legal_moves(record.state);
    if moves.iter().any(|(state, _)| *state == to) {
        return Ok(());
    }
    let commands =
        moves.iter().map(|(_, command)| format!("adrgate {}", command.replace("{}", &paths::shell_word(&record.path))));
    let help = if moves.is_empty() {
        "a retired record stays as it is; propose the decision again with `adrgate new`".to_owned()
    } else {
        format!("from here, run {}", phrasing::choices(commands))
    };
    let state = record.state.map_or("not accepted", State::name);
    let message = if record.state == Some(to) {
        format!("{} is {to} already", record.label)
    } else {
        format!("{} is {state}, so it cannot become {to}", record.label)
    };
    Err(Stop::refuse(message, help))
}

/// Accepts, rejects or deprecates the record at `path`.
pub fn settle(draft: &mut Draft, path: &str, to: State, reason: Option<&str>, signature: &Signature) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    let others = draft.with_record(path, |draft, side, record| {
        draft.require_reachable_index(record.log)?;
        require_legal(record, to)?;
        if to == State::Rejected && reason.is_none() {
            return Err(Error::new("a rejection needs a reason, which is kept in the record")
                .help("add `--reason \"…\"`")
                .into());
        }
        let mut splices = restate(side, record, to, None, signature)?;
        if side.log_of(record).policy.changelog && !side.log_of(record).predates_style(record) {
            let what = words::capitalise(to.name()) + &reason.map_or(String::new(), |reason| format!(": {reason}"));
            splices.extend(changelog::add_row(&record.document, &what, to == State::Accepted, signature.stamp()?));
        } else {
            splices.extend(reason.map(|reason| keep_reason(side, record, to, reason)));
        }
        draft.edit(record, splices)?;

        let mut others = Vec::new();
        for old in side.graph.from(record.at, Verb::Supersedes).iter().map(|edge| &side.records[edge.to]) {
            let has_other_successor = || {
                side.graph
                    .to(old.at, Verb::Supersedes)
                    .any(|edge| edge.from != record.at && side.records[edge.from].state != Some(State::Rejected))
            };
            let splices = match to {
                State::Accepted if !old.is_retired() => restate(side, old, State::Superseded, Some(record), signature)?,
                State::Rejected if old.state == Some(State::Superseded) && !has_other_successor() => {
                    if side.log_of(old).policy.bare_status {
                        draft.note(format!("{} does not say what it was before, so it comes back as accepted; if it was only proposed, correct its status.", old.label));
                    }
                    restate(side, old, former_state(&old.document).unwrap_or(State::Accepted), None, signature)?
                }
                _ => continue,
            };
            draft.edit(old, splices)?;
            others.push(old.path.clone());
        }
        Ok(others)
    })?;
    if to != State::Deprecated {
        draft.demand(&rules::unresolved_inference::RULE, path);
    }
    if to == State::Accepted {
        draft.demand(&rules::placeholder::RULE, path);
    }
    follow(draft, &start)?;
    report(draft, others.iter().map(String::as_str), path)
}

/// Retires `old` at once, and says so on both ends as far as the profile allows.
pub fn supersede(draft: &mut Draft, old: &str, new: &str, signature: &Signature) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    draft.with_record(old, |draft, side, record| {
        let successor = side.record_at(new).ok_or_else(|| Error::new(format!("{new} is not a record")))?;
        draft.require_reachable_index(record.log)?;
        require_legal(record, State::Superseded)?;
        if successor.at == record.at || successor.is_retired() {
            let why = successor.state.filter(|_| successor.at != record.at).map_or("the same record", State::name);
            return Err(Stop::refuse(
                format!("{} cannot supersede {}: it is {why}", successor.label, record.label),
                "name a proposed or accepted record after `--by`",
            ));
        }
        let log = side.log_of(successor);
        let on_successor = match log.policy.changelog && !log.predates_style(successor) {
            true => changelog::add_row(
                &successor.document,
                &format!("Supersedes {}", reference(side, successor, record, Carrier::Bullet)),
                false,
                signature.stamp()?,
            ),
            false => relation::supersedes(side, successor, record).into_iter().collect(),
        };
        draft.edit(record, restate(side, record, State::Superseded, Some(successor), signature)?)?;
        Ok(draft.edit(successor, on_successor)?)
    })?;
    follow(draft, &start)?;
    report(draft, [old].into_iter(), new)
}

fn restate(
    side: &Side,
    record: &Record,
    state: State,
    successor: Option<&Record>,
    signature: &Signature,
) -> Outcome<Vec<Splice>> {
    let is_editable = !record.document.has_invalid_frontmatter()
        && (record.document.is_read_in_full() || record.document.status().is_some());
    let splices = Restatement { catalog: side, record, state, successor, date: Some(&signature.date) }
        .splices()
        .filter(|_| is_editable);
    let error = || {
        Error::new(format!("the status of {} cannot be edited safely", record.path))
            .help("change it by hand; `adrgate check` tells you if anything else must follow")
    };
    Ok(splices.ok_or_else(|| error().at(record.status_place()))?)
}

/// Under the status where that is a section, and otherwise in a section of its own.
fn keep_reason(side: &Side, record: &Record, state: State, reason: &str) -> Splice {
    let source = &record.document.text;
    let (at, text) = match record.document.statuses.iter().find(|status| status.carrier == Carrier::Section) {
        Some(status) => {
            (source.line_at(status.extent.end.saturating_sub(1)).end, format!("\n\nReason: {}", reason.trim()))
        }
        // A new section would be an edit there, and a header field is not.
        None if record.is_settled()
            && side.log_of(record).policy.frozen == Some(Frozen::Strict)
            && record.document.title.as_ref().is_some_and(|title| title.heading.is_some()) =>
        {
            (record.document.headline().end, format!("\n\n**Reason:** {}", phrasing::one_line(reason)))
        }
        None => (source.trim_end_matches(['\r', '\n']).len(), format!("\n\n## Update: {state}\n\n{}", reason.trim())),
    };
    Splice::insert(at, text.replace('\n', source.newline()))
}

/// Tells what became of the records that were at `others`, and of the one at `path`.
fn report<'a>(draft: &mut Draft, others: impl Iterator<Item = &'a str>, path: &'a str) -> Outcome<()> {
    for (path, lines) in others.map(|other| (other, 1)).chain([(path, usize::MAX)]) {
        let path = draft.path_now(path).to_owned();
        let notes = draft.with_record(&path, |_, _, record| Ok(standing(record)))?;
        draft.notes(notes.into_iter().take(lines));
    }
    Ok(())
}
