//! Tells the user what a writing command did, and what comes next.

use super::{printable_lines, short_title, tally};
use crate::base::{paths, phrasing};
use crate::command::normalize::{self, Survey, SurveyedFile};
use crate::command::{Event, InferredBullet, LeftCitation, Obstacle, RecordInfo};
use crate::config::BASELINE_FILE;
use crate::document::{State, Verb};
use crate::finding::Finding;
use crate::index::RegionKind;
use crate::snapshot::MAX_FILE_BYTES;

const MAX_LISTED: usize = 50;

pub fn render(events: &[Event]) -> String {
    events.iter().map(|event| printable_lines(words(event).lines())).collect()
}

fn words(event: &Event) -> String {
    match event {
        Event::LeftToFillIn { findings } => super::text::left_to_fill_in(findings),
        Event::Misfiled { records } => {
            let listed = list(records, |record| format!("{} is {}", record.path, record.state.map_or("", State::name)));
            format!("{} misfiled; `adrgate check --fix` files each by its state:{listed}", phrasing::count(records.len(), "record"))
        }
        Event::IndexLeft { path, record } => format!("{path} was left as it is; if it should show {} as {}, edit it by hand.", record.label, record.state.map_or("it is now", State::name)),
        Event::RationaleSorted { record, sentences } => {
            let lines = sentences.iter().map(|(group, sentence)| format!("\n  {group}: {}", phrasing::excerpt(sentence)));
            format!("The rationale of {} was sorted by its wording; correct any of these in {}:{}", record.label, record.path, lines.collect::<String>())
        }
        Event::MixedLayout { count } => format!(
            "The layout will be mixed: {} keep their names and places, while new ones are named and filed as the profile says.",
            phrasing::count(*count, "earlier record")
        ),
        Event::NoRegion { readme } => format!(
            "There is no generated region. To have one, paste this pair into {readme} and run `adrgate index` again:\n\n{}\nThe names are {}. A hand-kept index is repaired by `adrgate check --fix`, and one of your own design is declared under `views`.",
            RegionKind::Current.markers(),
            phrasing::choices(RegionKind::ALL.map(RegionKind::name))
        ),
        Event::ConflictsResolved { path, count, orphans } => conflicts_resolved(path, *count, orphans),
        Event::RegionsCurrent { count } => format!("{} up to date.", phrasing::count(*count, "generated region")),
        Event::Settled { record } => headline(record),
        Event::Standing { record, unconfirmed } => standing(record, unconfirmed),
        Event::Neighbours { records } => {
            let state = |record: &RecordInfo| record.state.map_or("no known state", State::name);
            let listed = list(records, |it| format!("{} ({}): {}", it.label, state(it), short_title(it.title.as_deref())));
            format!("These records are on a like subject, so read them first:{listed}")
        }
        Event::AppliesTo { record, path } => format!("{} applies to {path}, and is in the brief of it.", record.label),
        Event::UnderRevision { record, unconfirmed } => under_revision(record, unconfirmed),
        Event::TookOut { path, text } => format!("This was taken out of {path}: {text}"),
        Event::RemarkRemoved { remark } => format!("This remark on the proposal was taken out of its status: {remark}"),
        Event::RemarkKept { remark } => format!("The status keeps this remark, so see that it still holds: {remark}"),
        Event::RestoredAsAccepted { record } => format!(
            "{} does not say what it was before, so it comes back as accepted; if it was only proposed, correct its status.",
            record.label
        ),
        Event::StaysInForce { record, successor } => {
            let standing = if record.state == Some(State::Proposed) { "proposed" } else { "in force" };
            format!("{} stays {standing} until {} is accepted.", record.path, successor.label)
        }
        Event::NothingInForce { old, successor } => format!(
            "{} is only proposed, so nothing is in force in place of {} until it is accepted.",
            successor.label, old.label
        ),
        Event::Linked { from, verb: Verb::Related, to } => format!("{} is related to {}.", from.label, to.label),
        Event::Linked { from, verb, to } => format!("{} {} {}.", from.label, verb.name().replace('-', " "), to.label),
        Event::Amended { record } => format!("{} is amended, and keeps its state.", record.label),
        Event::AmendedAlready { record } => format!("{} has this amendment already; no file was changed.", record.label),
        Event::AmendmentNoted { record } => format!("{} keeps its state, and now notes the amendment.", record.label),
        Event::AmendmentNotNoted { record } => {
            format!("{} was left as it is: the log's settings or its form leave no room to note the amendment.", record.label)
        }
        Event::FilesSkipped { paths } => {
            format!("Note: {}. What they cite or link to was not seen.", phrasing::skipped_files(paths).unwrap_or_default())
        }
        Event::Unfollowed { path, obstacle } => unfollowed(path, *obstacle),

        Event::NumbersSkipped { free, flag } => {
            let other = flag.map_or(String::new(), |flag| format!(" `{flag} N` chooses another."));
            format!("The next free number is {}: {}.{other}", free.number, free.reasons().join("; "))
        }
        Event::NumberUnchanged { record } => format!("{} has that number already.", record.label),
        Event::Renumbered { old, new, left } => renumbered(old, new, left),
        Event::CitedLater { old, new, citations } => format!(
            "warning: commits that are yet to be applied cite this record as {old}; once they are, change these to {new}:{}",
            citation_lines(citations)
        ),

        Event::InitRanFirst => "There was no decision log, so `adrgate init` ran first.".to_owned(),
        Event::LogDeclared { dir, profile } => {
            format!("There was no decision log, so one was started in {dir} with the `{profile}` profile.")
        }
        Event::LogStarted { dir, profile } => format!(
            "Started a log in {} with the `{profile}` profile. Its first record is accepted and in force.",
            paths::display(dir)
        ),
        Event::LogAdopted { dir, profile } => {
            format!("Adopted the log in {} with the `{profile}` profile; no record was touched.", paths::display(dir))
        }
        Event::ReadmeKept { readme, region } => format!(
            "{readme} was left as it is. For an index, paste this into it and run `adrgate index`:\n{}",
            region.markers()
        ),
        Event::OldFindings { count } => {
            format!("`adrgate check` shows {} from before; they block no change.", phrasing::count(*count, "finding"))
        }
        Event::InsideSite { builder } => {
            format!("The log lies inside a {builder} site, so its records, proposals included, will be published.")
        }
        Event::AddressesChange { unpublished } => {
            let advice = unpublished.map_or(String::new(), |dir| {
                format!(" To keep the log off the site, start it with `--dir {dir}`, or move it there and run `adrgate check --fix`.")
            });
            format!("Accepting a record moves it to another folder, which changes its address on the site.{advice}")
        }
        Event::NamedByDate => "New records are named by date; adr-tools' `adr new` would take the year for a number, so use `adrgate new`.".to_owned(),
        Event::Initialised => "Next: run `adrgate hook install` to check each commit, and `adrgate new \"Title\"` to propose a decision.".to_owned(),
        Event::BaselineWritten { errors } => baseline_written(errors),
        Event::BaselinePruned { dropped, kept, others } => baseline_pruned(*dropped, *kept, others),
        Event::NoDecisions { plan } => format!("{plan} has no `### ADR: Title` heading, so there is nothing to extract."),
        Event::ExtractedAlready { plan } => format!("Each decision in {plan} has its record already."),
        Event::TitleTaken { title, holder } => format!(
            "warning: skipped \"{}\", because {} ({}) has that title.",
            phrasing::excerpt(title),
            holder.label,
            holder.path
        ),
        Event::PlanExtracted => "Next: read the new records, then commit them with the plan.".to_owned(),

        Event::Normalized { done, remaining, undeclared } => normalized(*done, *remaining, undeclared),
    }
}

/// An indented line for each of the first items, each after a line break.
fn list<T>(items: &[T], line: impl Fn(&T) -> String) -> String {
    let rest = (items.len() > MAX_LISTED).then(|| format!("… and {} more", items.len() - MAX_LISTED));
    items.iter().take(MAX_LISTED).map(line).chain(rest).map(|line| format!("\n  {line}")).collect()
}

fn baseline_written(errors: &[Finding]) -> String {
    if errors.is_empty() {
        return "No error stands, so there is nothing to allow.".to_owned();
    }
    let mut out = format!("Allowed {}. Any other still fails.\n", phrasing::count(errors.len(), "error"));
    for (rule, count) in tally(errors.iter().map(Finding::full_name)) {
        out += &format!("{count:>5} {rule}\n");
    }
    let fixable = errors.iter().filter(|error| error.fix.is_some()).count();
    if fixable > 0 {
        out += &format!("`adrgate check --fix` can repair {fixable} of them, but only while they are not allowed.\n");
    }
    out
}

fn baseline_pruned(dropped: usize, kept: usize, others: &[Finding]) -> String {
    let out = format!("The baseline holds {}, and dropped {dropped} as mended.", phrasing::count(kept, "error"));
    if others.is_empty() {
        return out;
    }
    let listed = list(others, |error| super::text::short(error).trim_end().to_owned());
    format!("{out}\nThese errors were not added. Mend them, or delete {BASELINE_FILE} and run this again:{listed}")
}

fn conflicts_resolved(path: &str, count: usize, orphans: &[String]) -> String {
    let (count, name) = (phrasing::count(count, "merge conflict"), paths::shell_word(path));
    let left_out = orphans.iter().map(|row| format!("\n  This row was left out, because its record is gone: {row}"));
    format!("Resolved {count} in {path}; read it, then run `git add {name}`.{}", left_out.collect::<String>())
}

fn headline(record: &RecordInfo) -> String {
    let state = match record.state {
        Some(State::Accepted) => "accepted and in force".to_owned(),
        Some(state) if state.is_retired() => format!("{state} and not in force"),
        Some(_) => "proposed and not in force yet".to_owned(),
        None => "without a known state".to_owned(),
    };
    format!("{} ({}) is {state}.", record.label, short_title(record.title.as_deref()))
}

fn standing(record: &RecordInfo, unconfirmed: &[String]) -> String {
    let claims = unconfirmed.iter().map(|claim| format!("Still to confirm: {}\n", phrasing::excerpt(claim)));
    let name = paths::shell_word(&record.path);
    let next = match record.state {
        Some(State::Accepted) | None => "commit it; `adrgate check --staged` checks what you stage".to_owned(),
        Some(state) if state.is_retired() => {
            "commit it; `adrgate check --citations` finds code that still cites it".to_owned()
        }
        _ if !unconfirmed.is_empty() => format!(
            "run `adrgate propose {name} --edit` to confirm, correct or delete each; `accept` and `reject` wait for that"
        ),
        _ => format!(
            "once it is written and agreed, run `adrgate accept {name}`, or `adrgate reject {name} --reason \"…\"`"
        ),
    };
    format!("{}\n{}Next: {next}.", headline(record), claims.collect::<String>())
}

fn under_revision(record: &RecordInfo, unconfirmed: &[InferredBullet]) -> String {
    let mut lines = vec![headline(record)];
    if unconfirmed.is_empty() {
        lines.push("No bullet is marked as inferred.".to_owned());
    } else {
        let count = phrasing::count(unconfirmed.len(), "inferred bullet");
        lines.push(format!("{count} to confirm by removing the mark, to correct or to delete:"));
    }
    for claim in unconfirmed {
        lines.push(format!("  {}:{}: {}", record.path, claim.line, claim.text));
    }
    let name = paths::shell_word(&record.path);
    lines.push(format!("Next: revise {}; once it is agreed, run `adrgate accept {name}`.", record.path));
    lines.join("\n")
}

fn unfollowed(path: &str, obstacle: Obstacle) -> String {
    let reason = match obstacle {
        Obstacle::TooLarge => format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
        Obstacle::Binary => "holds NUL bytes".to_owned(),
        Obstacle::NotUtf8 => "is not UTF-8".to_owned(),
    };
    format!(
        "{path} {reason}, so it was not edited. Its links or citations may be out of date now: correct them by hand."
    )
}

fn renumbered(old: &RecordInfo, new: &RecordInfo, left: &[LeftCitation]) -> String {
    let mut out = format!("{} is now {}.\n", old.label, new.label);
    if !left.is_empty() {
        let (count, listed) = (phrasing::count(left.len(), "citation"), citation_lines(left));
        out += &format!("{count} could mean another record, so change those that mean this one yourself:{listed}\n");
    }
    out + "Next: stage the change with `git add -A`, and commit it."
}

fn citation_lines(citations: &[LeftCitation]) -> String {
    list(citations, |citation| format!("{}:{}: {}", citation.path, citation.line, citation.excerpt))
}

fn normalized(done: usize, remaining: usize, undeclared: &[String]) -> String {
    if done == 0 {
        return "Every record is ticked or skipped; nothing is left to do.".to_owned();
    }
    let opening = format!("Restructured {} with every word kept", phrasing::count(done, "record"));
    if remaining > 0 {
        return format!("{opening}; {remaining} remain. Next: review the diff, then run `adrgate normalize` again.");
    }
    if undeclared.is_empty() {
        return format!("{opening}; none remain. Next: review the diff, and commit.");
    }
    let profile = normalize::PROFILE;
    let mut lines = vec![format!(
        "{opening}; none remain. Next: declare `profile: {profile}` by running this at the repository's root, and commit:"
    )];
    for dir in undeclared {
        lines.push(format!("  adrgate init --profile {profile} --dir {}", paths::shell_word(paths::display(dir))));
    }
    lines.join("\n")
}

/// What `adrgate normalize` found, and what it is about to do.
pub fn survey(survey: &Survey) -> String {
    let mut lines = Vec::new();
    for entry in &survey.entries {
        lines.push(match entry {
            SurveyedFile::Skipped { path, reason } => format!("skipped {path}: {reason}"),
            SurveyedFile::Done(task) => format!("[x] {} ({})", task.name, task.path),
            SurveyedFile::Waiting(task) => format!("[ ] {} ({})", task.name, task.path),
        });
    }
    if !survey.batch.is_empty() {
        lines.push("This batch:".to_owned());
    }
    lines.extend(survey.batch.iter().map(|task| format!("  {} ({})", task.name, task.path)));
    printable_lines(lines)
}
