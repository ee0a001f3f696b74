use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::Status;
use crate::edit::{Action, Fix};

pub static RULE: Rule = Rule {
    id: RuleId::MisfiledRecord,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error, where `folders` is declared",
    finds: "A record whose folder disagrees with its status.",
    why: "In a log filed by status, people read the folder to learn what is in force. The status is taken to be \
        right.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    folders: {proposed: proposed, accepted: .}
",
    example: "\
[bad] ==> adr/0001-use-kafka.md <==
[good] ==> adr/proposed/0001-use-kafka.md <==
# Use Kafka

Status: Proposed
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let (state, home) = (record.state?, log.proper_folder(record)?);
        let to = paths::join(&home, paths::file_name(record.location()));
        let is_free = cx.after.snapshot.entry(&to).is_none() && !cx.after.snapshot.has_folder(&to);
        let fix = Fix::new(format!("move it to {to}"), Action::Move { from: record.location().to_owned(), to });
        let message = format!("this record is {state}, so it belongs in {}/", paths::display(&home));
        let finding = Finding::on(record, record.status_place().span, message)
            .label(format!("but it is filed in {}/", paths::display(record.folder())))
            .help("move it there; `adrgate check --fix` does so and repairs the links");
        let is_inferred = record.document.status().is_some_and(Status::is_inferred);
        Some(finding.warning_if(is_inferred).fix((is_free && !is_inferred).then_some(fix)))
    })
}
