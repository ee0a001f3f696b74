use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, Splice};
use crate::document::Unreadable;
use crate::edit::{Fix, Stage};
use crate::index::{ConflictCause, Index, Unresolved};
use crate::log::Record;
use crate::snapshot::MAX_FILE_BYTES;

pub static RULE: Rule = Rule {
    id: RuleId::UnreadableRecord,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error",
    finds: "A record or index that is binary, larger than 4 MiB or a Git LFS pointer, ends its lines in CR alone, or \
        holds a git conflict marker outside code; or a record that is empty.",
    why: "Nothing else can be checked in such a file, and a reader finds no decision in it.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
[good] # Use Kafka
[good]
[good] Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut unreadable: Vec<&Record> =
        cx.after.records.iter().filter(|record| !record.document.is_read_in_full()).collect();
    // One conflict may run through several entries of a file.
    unreadable.dedup_by_key(|record| &record.path);
    for record in unreadable {
        let Some(problem) = &record.document.unreadable else { continue };
        let mut finding = Finding::on(record, place(problem), format!("this record {}", fault(problem)));
        // Another pointer hides another text, so an edit cannot pass as an old fault.
        if *problem == Unreadable::LfsPointer {
            finding = finding.detail(record.document.text.lines().collect::<String>());
        }
        findings.push(finding.help(remedy(problem)));
    }
    for index in cx.after.indexes() {
        // An empty index can be read: it lists nothing.
        let problem = index.page.document.unreadable.as_ref().filter(|problem| **problem != Unreadable::Empty);
        findings.extend(problem.map(|problem| on_index(cx, index, problem)));
    }
    findings
}

fn on_index(cx: &Context, index: &Index, problem: &Unreadable) -> Finding {
    let finding = |span| Finding::on_index(cx.after, index, span, format!("this index {}", fault(problem)));
    match index.resolve_conflicts(cx.after) {
        None => finding(place(problem)).help(remedy(problem)),
        Some(Ok(resolution)) => {
            let splice = Splice::new(0..index.page.document.text.len(), resolution.text);
            let fix = Fix::of_file("resolve the conflict", index.page.place(0..0), splice);
            finding(place(problem))
                .help("run `adrgate check --fix`, which keeps both sides' rows")
                .fix(Some(Fix { stage: Stage::ResolveConflict, ..fix }))
        }
        Some(Err(Unresolved { marker, cause })) => {
            let why = match cause {
                ConflictCause::Prose => "this conflict holds prose, and adrgate never picks between prose",
                ConflictCause::Wording => {
                    "the two sides word one row differently, and adrgate never picks between prose"
                }
                ConflictCause::Layout => "adrgate cannot join the two sides' rows safely",
            };
            finding(marker).help(format!("{why}; {}", remedy(problem)))
        }
    }
}

fn place(problem: &Unreadable) -> Span {
    match problem {
        Unreadable::Conflict(span) | Unreadable::Marker(span) | Unreadable::Nul(span) => span.clone(),
        _ => 0..0,
    }
}

fn fault(problem: &Unreadable) -> String {
    match problem {
        Unreadable::Empty => "is empty".to_owned(),
        Unreadable::Binary => "is binary, not text".to_owned(),
        Unreadable::Nul(_) => "holds a NUL byte, so git takes it for binary".to_owned(),
        Unreadable::TooLarge => format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
        Unreadable::LfsPointer => "is a Git LFS pointer, not the text that it stands for".to_owned(),
        Unreadable::CarriageReturns => "ends its lines in CR alone, so it reads as one line".to_owned(),
        Unreadable::Conflict(_) => "holds an unresolved merge conflict".to_owned(),
        Unreadable::Marker(_) => "holds a marker that is left from a merge conflict".to_owned(),
    }
}

fn remedy(problem: &Unreadable) -> &'static str {
    match problem {
        Unreadable::Empty => "write the decision, or delete the file",
        Unreadable::Binary => "save it as UTF-8 text",
        Unreadable::Nul(_) => "delete the byte, or write it as `\\0`",
        Unreadable::TooLarge => "move images and data into files of their own",
        Unreadable::LfsPointer => {
            "keep it in git itself: run `git lfs pull`, end its `filter=lfs` in .gitattributes, and stage it with \
             `git add --renormalize`"
        }
        Unreadable::CarriageReturns => "save it with LF or CRLF line ends",
        Unreadable::Conflict(_) => "keep the right version, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
        Unreadable::Marker(_) => "delete this line, and check that the text around it is the version to keep",
    }
}
