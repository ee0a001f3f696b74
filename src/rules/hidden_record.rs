use super::{Context, Finding, Mode, ONE_RECORD, Rule};
use crate::base::{Level, Place, RuleId, paths};
use crate::change::ChangeSet;
use crate::document::name::Name;
use crate::document::vocabulary::{Topic, folders};
use crate::log::{Log, Record, is_surely_a_decision};
use crate::markup::Markup;

pub static RULE: Rule = Rule {
    id: RuleId::HiddenRecord,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A decision that is no record of the log: its file has no extension, holds another record too, or lands in a folder \
            beside the log.",
    why: "No index lists it, no rule guards it, and the next record may take its number.",
    given: ONE_RECORD,
    example: "\
[bad] ==> adr/0002-use-redis <==
[good] ==> adr/0002-use-redis.md <==
# Use Redis

Status: Accepted
[bad]
[bad] ## Decision
[bad]
[bad] Cache in Redis.
",
    check,
};

/// So many records at once are a log of their own.
const MIN_NEW_LOG: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = cx.each_record(|record, _| second_in_file(record).or_else(|| in_open_fence(record)));
    findings.extend(cx.after.logs.iter().flat_map(|log| without_extension(cx, log)));
    if let Some(change) = cx.change {
        findings.extend(change.files.added.iter().filter_map(|path| beside_the_log(change, path)));
    }
    findings
}

/// A second title, with the very same sections for the context and the decision under it.
fn second_in_file(record: &Record) -> Option<Finding> {
    let headings = &record.document.headings;
    let first = record.document.title.as_ref()?.heading?;
    let is_title = |&at: &usize| headings[at].level == headings[first].level && headings[at].topic.is_none();
    let second = (first + 1..headings.len()).find(is_title)?;
    let is_repeated = |topic| {
        let own = headings[first..second].iter().find(|heading| heading.topic == Some(topic));
        own.is_some_and(|own| headings[second..].iter().any(|other| other.key == own.key && other.level == own.level))
    };
    if !is_repeated(Topic::Context) || !is_repeated(Topic::Decision) {
        return None;
    }
    let finding =
        Finding::on(record, headings[second].span(), "a second record starts here, and only the first is read");
    Some(finding.warning().help("move it to a file of its own, or delete it if it is a copy"))
}

fn in_open_fence(entry: &Record) -> Option<Finding> {
    let message = "this entry and those after it are not read, because a code fence above is never closed";
    Some(Finding::on(entry, entry.document.entry_in_open_fence()?, message).warning().help("close the fence"))
}

fn without_extension(cx: &Context, log: &Log) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (path, _) in cx.after.snapshot.files(&log.dir) {
        let name = paths::file_name(path);
        // The dot in `0002-use-tls-1.3` starts no extension.
        let has_extension = paths::extension(name).starts_with(char::is_alphabetic);
        if has_extension || paths::parent(path) != log.dir || !Name::read(name).follows_a_scheme() {
            continue;
        }
        if cx.after.page(path).is_ok_and(|page| page.document.reads_as_record()) {
            let extension = cx.after.records_of(log).last().map_or("md", |record| paths::extension(&record.path));
            let message = format!("`{name}` has no extension, so it is not read as a record");
            let finding = Finding::new(Place::file(path), message).in_log(log.at);
            findings.push(finding.warning().detail(name).help(format!("rename it to `{name}.{extension}`")));
        }
    }
    findings
}

/// A folder that had such documents before, or that someone named as a log, is meant to hold them.
fn beside_the_log(change: &ChangeSet, path: &str) -> Option<Finding> {
    let (before, after, folder) = (&change.before, &change.after, paths::parent(path));
    let is_named_so =
        |path: &str| Markup::of(path).is_some() && paths::parent(path) == folder && Name::of(path).follows_a_scheme();
    if !is_named_so(path) || folders::is_in_foreign_folder(path) {
        return None;
    }
    let is_expected = after.record_at(path).is_some_and(|record| {
        let log = after.log_of(record);
        let is_known = change.earlier(record).is_some() || change.earlier_log(log.at).is_some() || log.found.is_named();
        is_known || log.record_count() >= MIN_NEW_LOG
    });
    let is_beside = |log: &&Log| {
        let (home, near) = (paths::parent(&log.dir), paths::parent(folder));
        let is_twin = folders::is_log_name(paths::file_name(folder)) && paths::parent(near) == paths::parent(home);
        !paths::is_within(folder, &log.dir)
            && change.earlier_log(log.at).is_some()
            && (folder == home || near == home || is_twin)
    };
    let log = after.logs.iter().find(is_beside).filter(|_| !is_expected)?;
    let prefix = Name::of(path).number().map_or(String::new(), |id| id.prefix.clone());
    let is_other_kind = !prefix.is_empty() && before.prefixes().all(|own| own != prefix);
    if is_other_kind || before.snapshot.files(folder).any(|(path, _)| is_named_so(path)) {
        return None;
    }
    let page = after.page(path).ok().filter(|page| is_surely_a_decision(&page.document, path))?;
    let message = format!("this record is in {}, but the log is in {}", paths::display(folder), log.dir);
    let help = "move it to the log; if it starts a log of its own, name both under `logs:` in .adrgate.yml";
    Some(Finding::new(page.headline(), message).warning().tied_to_file().help(help))
}
