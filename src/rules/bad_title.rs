use foldhash::HashSet;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::config::Values;
use crate::document::FALSE_HEADING_HELP;
use crate::log::{Log, Record, RecordId};

pub static RULE: Rule = Rule {
    id: RuleId::BadTitle,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning; an error where the form is declared or a generated index needs the title",
    finds: "No title, or one that is not in the profile's form.",
    why: "The title is all that an index or a search result shows of a decision.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
[good] # Use Kafka
[good]
Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut indexed: HashSet<RecordId> = HashSet::default();
    for index in cx.after.indexes() {
        indexed.extend(index.regions.iter().flat_map(|region| index.members(region, cx.after)).map(|record| record.at));
    }
    cx.each_record(|record, log| {
        if indexed.contains(&record.at) && !log.has_usable_title(record) {
            return Some(finding(record, log).note("a generated index needs it"));
        }
        let document = &record.document;
        // A title key may be what is wrong with the frontmatter.
        let is_judged =
            document.is_read_in_full() && !log.predates_style(record) && !document.has_invalid_frontmatter();
        // An entry's heading may be only its id.
        if !is_judged || (record.title().is_some() || record.is_entry()) && log.title_fits(record) {
            return None;
        }
        Some(finding(record, log).warning_if(log.policy.title.is_none()))
    })
}

fn finding(record: &Record, log: &Log) -> Finding {
    let (document, policy) = (&record.document, &log.policy);
    let message = match (record.title(), &policy.title) {
        (Some(_), Some(pattern)) if pattern.has_number() => {
            format!("the title is not in the form `{}`", pattern.describe(&policy.prefix))
        }
        (Some(_), _) => "the title has an id, which in this log only the file's name carries".to_owned(),
        (None, _) => "this record has no title".to_owned(),
    };
    if let (None, Some(line)) = (record.title(), document.false_headings().next()) {
        return Finding::on(record, line, message).help(FALSE_HEADING_HELP);
    }
    let mut wanted = phrasing::excerpt(record.title().unwrap_or("Title"));
    if let Some(pattern) = &policy.title {
        let (number, date) = (record.id.as_ref().map(|id| id.number), record.date().unwrap_or_default());
        wanted = pattern.fill(Values { prefix: &policy.prefix, number, date: &date, text: &wanted });
    }
    Finding::on_file(record, message)
        .help(format!("write {} as the first heading", super::heading_sample(document, 1, &wanted)))
}
