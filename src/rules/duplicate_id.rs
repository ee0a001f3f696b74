use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::change::ChangeSet;
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::DuplicateId,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning where one of the two has neither a status nor a decision",
    finds: "Two records with one id. `012` equals `0012`; `20a` is not `20`.",
    why: "Git merges two branches that each add the next number without a conflict, and from then on every \
        citation of that number is ambiguous. A record that held the number alone before the change is not \
        blamed.",
    given: super::ONE_RECORD,
    example: "\
[bad] ==> adr/0001-use-kafka.md <==
[good] ==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

const MAX_SHOWN: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    cx.after.records.iter().filter_map(|record| judge(cx, record)).collect()
}

fn judge(cx: &Context, record: &Record) -> Option<Finding> {
    let id = record.id.as_ref()?;
    let others: Vec<&Record> = cx.after.rivals(record).filter(|other| other.at != record.at).take(MAX_SHOWN).collect();
    let first = match others.first()? {
        entry if entry.is_entry() => format!("the entry on line {}", entry.line()),
        file => paths::relative(record.folder(), file.location()),
    };
    let mut finding = Finding::on_file(record, format!("{} is already taken by {first}", record.label))
        .label(format!("this record is numbered {}", id.number))
        .detail(format!("{}{}", id.number, id.suffix))
        .needing_a_number()
        .related_each(others.iter().map(|other| other.headline()), "and so is this one")
        .warning_if(others.iter().all(|other| is_no_rival(record, other) || is_no_rival(other, record)));
    // Where two logs become one, both holders had the number alone, and someone must be told.
    let is_blameless =
        |change: &ChangeSet| held_it_alone(change, record) && others.iter().any(|other| change.has_new_id(other));
    finding.is_bystander = cx.change.is_some_and(is_blameless);
    Some(finding)
}

/// Whether `document` has nothing of a decision, while `record` plainly is one. It may be only about that record.
fn is_no_rival(document: &Record, record: &Record) -> bool {
    let own = &document.document;
    !own.is_entry()
        && own.is_plain_prose()
        && own.status().is_none()
        && !own.has_decision_section()
        && record.document.reads_as_record()
}

fn held_it_alone(change: &ChangeSet, record: &Record) -> bool {
    change.earlier(record).is_some_and(|old| old.id == record.id && change.before.rivals(old).nth(1).is_none())
}
