use super::{Context, Finding, Mode, Rule};
use foldhash::HashSet;

use crate::base::{RuleId, phrasing};
use crate::config::Values;
use crate::document::FALSE_HEADING_HELP;
use crate::log::RecordId;
use crate::markup::Markup;

pub static RULE: Rule = Rule {
    id: RuleId::BadTitle,
    mode: Mode::Always,
    level: "warning; an error where the form is declared or a generated index needs the title",
    finds: "No title, or one that is not in the profile's form.",
    why: "The title is all that an index or a search result shows of a decision.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
Status: Accepted
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let regions =
        cx.after.indexes().flat_map(|index| index.regions.iter().map(move |region| index.members(region, cx.after)));
    let indexed: HashSet<RecordId> = regions.flatten().map(|record| record.at).collect();
    cx.each_record(|record, log| {
        let is_needed = indexed.contains(&record.at) && !log.has_usable_title(record);
        // A title key may be what is wrong with the frontmatter.
        let is_judged = is_needed
            || record.document.markup == Markup::Markdown
                && !log.predates_style(record)
                && !record.document.has_invalid_frontmatter();
        if !is_judged || record.title().is_some() && log.title_fits(record) {
            return None;
        }
        let (number, date) = (record.id.as_ref().map(|id| id.number), record.date().unwrap_or_default());
        let title = phrasing::excerpt(record.title().unwrap_or("Title"));
        let wanted = log.policy.title.as_ref().map_or(title.clone(), |pattern| {
            pattern.fill(Values { prefix: &log.policy.prefix, number, date: &date, text: &title })
        });
        let message = match (record.title(), &log.policy.title) {
            (Some(_), Some(pattern)) if pattern.has_number() => {
                format!("the title is not in the form `{}`", pattern.describe(&log.policy.prefix))
            }
            (Some(_), _) => "the title has an id, which in this log only the file's name carries".to_owned(),
            (None, _) => "this record has no title".to_owned(),
        };
        let finding = Finding::on_file(record, message)
            .warning_if(!is_needed && log.policy.title.is_none())
            .help(format!("write `# {wanted}` as the first heading"));
        let finding = match record.document.false_headings().next().filter(|_| record.title().is_none()) {
            Some(line) => Finding { place: record.place(line), ..finding.help(FALSE_HEADING_HELP) },
            None => finding,
        };
        Some(if is_needed { finding.note("a generated index needs it") } else { finding })
    })
}
