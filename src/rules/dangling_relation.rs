use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, phrasing};
use crate::document::name::Name;
use crate::document::vocabulary::folders;
use crate::document::{Relation, Target, Verb};
use crate::load::Side;
use crate::log::{FoundBy, Log, Record, Resolved};
use crate::markup::{FieldForm, Markup};

pub static RULE: Rule = Rule {
    id: RuleId::DanglingRelation,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning for `related`, and for a relation that is inferred from prose",
    finds: "A relation names a record that does not exist.",
    why: "The trail of decisions ends there. `related` only warns, because it often means another project's \
        record.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Depends on: ADR-0007
[good] Depends on: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = cx.each_record(|record, log| {
        let missing = cx.after.relations(record).filter(|(_, target)| *target == Resolved::Missing);
        missing.filter(|(relation, _)| !is_malformed(relation, log)).map(|(relation, _)| {
            let finding = finding(record, relation);
            let Some(path) = outside_the_logs(cx.after, relation) else { return finding };
            finding.help(format!("{path} is in no log; add its folder under `logs:` in .adrgate.yml"))
        })
    });
    findings.extend(cx.each_record(|record, _| {
        cx.after.imported_relations(record).into_iter().filter_map(move |(relation, citation)| {
            let help = super::dangling_citation::missing_from_import(cx.after, &citation)?;
            let text = format!("{} {}", citation.project.as_ref()?, citation.written());
            Some(finding(record, &Relation { text, span: citation.place.span, ..relation.clone() }).help(help))
        })
    }));
    findings
}

/// A malformed id is `bad-field`'s finding.
fn is_malformed(relation: &Relation, log: &Log) -> bool {
    log.policy.has_typed_relations()
        && relation.form == FieldForm::Frontmatter
        && !log.policy.is_relation_id(&relation.text)
}

/// A file with the relation's id, in a log that the settings or `--log` leave out.
fn outside_the_logs<'a>(side: &'a Side, relation: &Relation) -> Option<&'a str> {
    let Target::Id(wanted) = &relation.target else { return None };
    let is_it = |path: &str| {
        let name = Name::of(path);
        let id = name.number().filter(|id| id.prefix.is_empty() || id.prefix == wanted.prefix);
        let has_id = id.is_some_and(|id| id.number == wanted.number);
        has_id && (name.says_record() || folders::is_log_name(paths::file_name(paths::parent(path))))
    };
    let is_listed = side.logs.iter().any(|log| matches!(log.found, FoundBy::Settings | FoundBy::Flag));
    let documents = side.snapshot.files("").map(|(path, _)| path).take_while(|_| is_listed);
    documents
        .filter(|path| Markup::of(path).is_some() && side.log_at(path).is_none())
        .find(|path| is_it(path) && !folders::is_in_foreign_folder(path))
}

fn finding(record: &Record, relation: &Relation) -> Finding {
    // Respelling `ADR-7` as `ADR-0007` makes no new finding.
    let target = match &relation.target {
        Target::Id(id) => format!("{}{}", id.number, id.suffix),
        _ => relation.text.clone(),
    };
    let message = format!("this relation names `{}`, but there is no such record", phrasing::excerpt(&relation.text));
    Finding::on(record, relation.span.clone(), message)
        .warning_if(relation.verb == Verb::Related || relation.is_inferred())
        .detail(format!("{} {target}", relation.verb.name()))
        .help("correct it (`adrgate list` shows the ids); name another project's record by its URL")
}

#[cfg(test)]
mod tests {
    use crate::base::{Level, RuleId};
    use crate::testing::tree;

    #[test]
    fn only_a_stated_relation_dangles_as_an_error() {
        for (status, level) in [
            ("Superseded by ADR-0007", Level::Error),
            ("Superseded\n\nIt was replaced after the outage; ADR-0007 has the details.", Level::Warning),
        ] {
            let log = tree(super::RULE.given).with(&format!("==> adr/0002-b.md <==\n# B\n\nStatus: {status}\n"));
            let findings = log.findings();
            let dangling = findings.iter().find(|finding| finding.is(RuleId::DanglingRelation)).unwrap();
            assert_eq!(dangling.level, level, "{status}");
        }
    }
}
