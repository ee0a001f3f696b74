use foldhash::HashSet;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, paths, phrasing, words};
use crate::document::id::{DEFAULT_PREFIX, Written};
use crate::document::vocabulary::prose::{POINTERS, THROUGH};
use crate::document::vocabulary::{Basis, Topic};
use crate::document::{Document, Relation, State, Status, StatusKind, Target, Verb, is_partial};
use crate::edit::Fix;
use crate::edit::status::StatusChange;
use crate::load::Side;
use crate::log::graph::Edge;
use crate::log::{Record, RecordId, Resolved};
use crate::markup::{Block, FieldForm};

pub static RULE: Rule = Rule {
    id: RuleId::SupersessionMismatch,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning, with no repair, where the relation has words left over at either end, stands in prose or is ambiguous",
    finds: "An accepted record supersedes one that is still live or that names only another successor; or a \
        superseded record has no successor on either end.",
    why: "Someone who opens the old record must learn that it no longer holds, and what does. A proposed successor \
        obliges no change in the old record, a rejected one is no successor, and a partial supersession retires \
        nothing.",
    given: super::ONE_RECORD,
    example: "\
[good] ==> adr/0001-use-postgresql.md <==
[good] # Use PostgreSQL
[good]
[good] Status: Superseded by ADR-0002
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Supersedes: ADR-0001
",
    check,
};

const MAX_NAMED_SUCCESSORS: usize = 16;

/// The advice where a supersession is only inferred, which is too little to retire a live record on.
const HOW_TO_STATE: &str =
    "say plainly which is meant: `Amends` for a part, or `Supersedes` with no remark for the whole";

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    // `relation-cycle` reports the records in a cycle.
    let circular: HashSet<RecordId> =
        side.graph.cycles(Verb::Supersedes).iter().flatten().map(|edge| edge.to).collect();
    let mut findings = cx.each_record(|old, _| if circular.contains(&old.at) { Vec::new() } else { judge(side, old) });
    findings.extend(cx.each_record(|record, _| ambiguous(side, record).chain(in_prose(side, record))));
    findings
}

/// A supersession of a number that several records hold makes no edge, so nothing else would speak of it.
fn ambiguous<'a>(side: &'a Side, record: &'a Record) -> impl Iterator<Item = Finding> {
    let unresolved = side.relations(record).filter(|(it, to)| it.verb == Verb::Supersedes && *to == Resolved::Unknown);
    unresolved.filter_map(move |(relation, _)| {
        let meant = side.meant_by(record, relation);
        let live: Vec<&Record> = meant.iter().map(|&at| &side.records[at]).filter(|old| old.at != record.at).collect();
        if live.len() < 2 || live.iter().any(|old| old.is_retired()) {
            return None;
        }
        let written = phrasing::excerpt(&relation.text);
        let message = format!("`{written}` may mean any of {} records, so none counts as superseded", live.len());
        let finding = Finding::on(record, relation.span.clone(), message).warning().detail(&relation.text);
        let finding = finding.related_each(live.iter().take(3).map(|old| old.headline()), "it may be this one");
        Some(finding.help("link to the file that is meant, or give each record a number of its own"))
    })
}

fn in_prose<'a>(side: &'a Side, record: &'a Record) -> impl Iterator<Item = Finding> {
    let stated =
        if record.state == Some(State::Accepted) { record.document.supersessions_in_prose() } else { Vec::new() };
    stated.into_iter().filter_map(move |relation| {
        let [at] = side.meant_by(record, &relation)[..] else { return None };
        let old = &side.records[at];
        let is_known = [Verb::Supersedes, Verb::Amends].into_iter().any(|verb| side.graph.has(record.at, verb, at));
        if is_known
            || !old.goes_by(&relation.title)
            || at == record.at
            || old.state != Some(State::Accepted)
            || status_mentions(old, record)
        {
            return None;
        }
        let message = format!("this sentence says that {} is superseded, but it is still accepted", old.label);
        let finding = Finding::on(record, relation.span.clone(), message).warning().involving([at]);
        Some(finding.related(old.status_place(), "still accepted").help(HOW_TO_STATE))
    })
}

fn how_to_supersede(old: &Record, new: &Record) -> String {
    let (old, new) = (paths::shell_word(old.address()), paths::shell_word(new.address()));
    format!("run `adrgate supersede {old} --by {new}`; if only a part is replaced, write `Amends` instead")
}

fn judge(side: &Side, old: &Record) -> Vec<Finding> {
    let edges: Vec<&Edge> = side.graph.to(old.at, Verb::Supersedes).collect();
    let in_force: Vec<&Edge> = edges.iter().copied().filter(|edge| is_in_force(side, edge)).collect();
    match old.state {
        Some(State::Superseded) => {
            let unnamed = in_force.iter().filter_map(|edge| other_successor(side, old, edge, &edges));
            unnamed.chain(no_successor(side, old, &edges)).collect()
        }
        Some(State::Rejected | State::Deprecated) => Vec::new(),
        Some(State::Proposed | State::Accepted) | None => {
            // Between several successors, only a person can choose.
            let is_fixable = matches!(in_force[..], [only] if is_unqualified(side, only));
            let untold = in_force.iter().filter(|edge| looks_live(old, edge));
            let fix = |edge| if is_fixable { retire(side, old, edge) } else { None };
            untold.map(|edge| still_live(side, old, edge).fix(fix(edge))).collect()
        }
    }
}

/// What each end says of `edge`, with the record that says it and the record that it names.
fn statements<'a>(side: &'a Side, edge: &Edge) -> impl Iterator<Item = (&'a Record, &'a Relation, &'a Record)> {
    let (new, old) = (&side.records[edge.from], &side.records[edge.to]);
    [(new, Verb::Supersedes, old), (old, Verb::SupersededBy, new)].into_iter().flat_map(|(record, verb, other)| {
        let own =
            side.relations(record).filter(move |(it, target)| it.verb == verb && target.record() == Some(other.at));
        own.map(move |(relation, _)| (record, relation, other))
    })
}

/// Whether either end has words left over in the sentence that states `edge`.
fn has_remark(side: &Side, edge: &Edge) -> bool {
    statements(side, edge).any(|(_, relation, other)| relation.is_inferred() || !other.goes_by(&relation.title))
}

/// Whether neither end says anything that could limit `edge`: in its sentence, after it, under it or in a link's label.
fn is_unqualified(side: &Side, edge: &Edge) -> bool {
    let is_bare = |(record, relation, other): (&Record, &Relation, &Record)| {
        let labels_a_part = words::split(&relation.text).any(|word| is_partial(word) && !other.goes_by(word));
        !relation.has_comment && !has_note(&record.document, relation) && !labels_a_part
    };
    !has_remark(side, edge)
        && statements(side, edge).all(is_bare)
        && !status_mentions(&side.records[edge.to], &side.records[edge.from])
        && !limits_it_elsewhere(&side.records[edge.from], &side.records[edge.to])
}

/// Whether the body of `new` repeats the supersession with a limit, as in "Supersedes ADR-7 (the prices only)".
fn limits_it_elsewhere(new: &Record, old: &Record) -> bool {
    let document = &new.document;
    let naming = document.body.blocks.iter().filter(|block| document.text[block.span()].contains(&old.label));
    naming.map(|block| document.plain(&block.span())).any(|text| {
        matches!(Verb::opening(&text), Some((Verb::Supersedes, _)))
            && words::split(&text).any(|word| is_partial(word) && !old.goes_by(word))
    })
}

/// Whether free text goes with `relation`: as a further value, a comment in the frontmatter, a line that is indented
/// under it, or the next paragraph of its status.
fn has_note(document: &Document, relation: &Relation) -> bool {
    let (text, extent) = (&document.text, &relation.extent);
    if document.relations.iter().any(|it| it.extent == *extent && it.target == Target::Other) {
        return true;
    }
    if relation.form == FieldForm::Frontmatter {
        return text[text.whole_lines(&relation.span)].contains(" #");
    }
    let next_start = text.len() - text[text.whole_lines(extent).end..].trim_start().len();
    let next = text.line_at(next_start);
    let indent = |line: Span| text[line].chars().take_while(|c| matches!(c, ' ' | '\t')).count();
    let shares_status = |status: &Status| status.extent.contains(&extent.start) && status.extent.contains(&next_start);
    let is_read = document.relations.iter().any(|it| next.contains(&it.extent.start) || next.contains(&it.span.start))
        || document.fields.iter().any(|field| next.contains(&field.label_span.start))
        || document.statuses.iter().any(|status| next.contains(&status.span.start));
    !is_read && (indent(next) > indent(text.line_at(extent.start)) || document.statuses.iter().any(shares_status))
}

/// Whether the successor is accepted, and is not also said to replace only a part.
fn is_in_force(side: &Side, edge: &Edge) -> bool {
    side.records[edge.from].state == Some(State::Accepted) && !side.graph.has(edge.from, Verb::Amends, edge.to)
}

/// Whether someone who opens `old`, which is not retired, would miss the supersession `edge`.
fn looks_live(old: &Record, edge: &Edge) -> bool {
    let document = &old.document;
    let pointer = edge.on_to.map(|at| &document.relations[at]);
    if old.state.is_none() || document.status().is_none() {
        // A status that is not understood, or a part that is not read, may say so.
        return pointer.is_none() && document.status().is_none() && document.is_read_in_full();
    }
    let is_in_status =
        pointer.is_some_and(|pointer| document.statuses.iter().any(|status| status.span.contains(&pointer.span.start)));
    // A second status that says so is a `status-conflict`.
    let says_so = |status: &Status| status.is_mixed || status.kind == StatusKind::State(State::Superseded);
    !is_in_status && !document.statuses.iter().any(says_so)
}

fn still_live(side: &Side, old: &Record, edge: &Edge) -> Finding {
    let new = &side.records[edge.from];
    let state = old.state.map_or("not marked as superseded".to_owned(), |state| format!("still {state}"));
    let (record, relation) = side.statement(edge);
    Finding::on(record, relation.span.clone(), format!("{} supersedes {}, which is {state}", new.label, old.label))
        .warning_if(has_remark(side, edge))
        .involving([edge.other_end(record.at)])
        .related(old.status_place(), state)
        .help(if has_remark(side, edge) { HOW_TO_STATE.to_owned() } else { how_to_supersede(old, new) })
}

fn retire(side: &Side, old: &Record, edge: &Edge) -> Option<Fix> {
    let successor = Some(&side.records[edge.from]);
    let restated = StatusChange { catalog: side, record: old, state: State::Superseded, successor, date: None };
    Fix::edit(format!("mark {} as superseded", old.label), old, restated.splices()?)
}

/// The finding that `old` names successors, but not the one of `edge`. `edges` are all that supersede it.
fn other_successor(side: &Side, old: &Record, edge: &Edge, edges: &[&Edge]) -> Option<Finding> {
    let new = &side.records[edge.from];
    let named: Vec<&Edge> =
        edges.iter().copied().filter(|edge| edge.on_to.is_some()).take(MAX_NAMED_SUCCESSORS).collect();
    let first = named.first()?;
    if named.iter().any(|named| leads_to(side, &side.records[named.from], new)) || status_mentions(old, new) {
        return None;
    }
    let other = &side.records[first.from];
    let is_inferred = [first, edge].iter().any(|edge| side.basis(edge) == Basis::Inferred);
    let (_, relation) = side.statement(edge);
    let message = format!("{} supersedes {}, which names only {} as its successor", new.label, old.label, other.label);
    let help = format!("name {} there too, or supersede {} instead", new.label, other.label);
    let finding = Finding::on(new, relation.span.clone(), message).warning_if(is_inferred).involving([old.at]);
    Some(finding.related(old.status_place(), "its status is here").help(help))
}

/// The last record of a chain may list all that it replaces, though each names only the next.
fn leads_to(side: &Side, named: &Record, new: &Record) -> bool {
    named.at == new.at
        || side.graph.has(new.at, Verb::Supersedes, named.at)
        || (named.is_retired() && side.live_end(named).is_some_and(|end| end.at == new.at))
}

/// Whether the status of `old` has the name or number of `new` anywhere, or a range that may hold it.
fn status_mentions(old: &Record, new: &Record) -> bool {
    let is_its_number = |word: &str| word.len() > 2 && new.id.as_ref().is_some_and(|id| word.parse() == Ok(id.number));
    old.document.statuses.iter().any(|status| {
        let source = old.document.text.get(status.extent.clone()).unwrap_or("");
        source.contains(&new.name.stem) || words::split(source).any(|word| word == THROUGH || is_its_number(word))
    })
}

/// The finding that `old` is superseded by nothing, or only by rejected records.
fn no_successor(side: &Side, old: &Record, edges: &[&Edge]) -> Option<Finding> {
    let has_successor = edges.iter().any(|edge| side.records[edge.from].state != Some(State::Rejected));
    if has_successor || may_name_one_unseen(side, old) {
        return None;
    }
    let is_typed = side.log_of(old).policy.has_typed_relations();
    let is_replaced_piecemeal = side.graph.to(old.at, Verb::Amends).next().is_some();
    if !is_typed && (is_replaced_piecemeal || (edges.is_empty() && points_onward(&old.document))) {
        return None;
    }
    let span = old.status_place().span;
    if let Some(edge) = edges.first() {
        let new = &side.records[edge.from];
        let message = format!("{} is superseded by {}, which was rejected", old.label, new.label);
        let help = "restore this record's earlier status, or name another successor";
        let finding = Finding::on(old, span, message).warning_if(side.basis(edge) == Basis::Inferred);
        return Some(finding.related(new.status_place(), "rejected here").help(help));
    }
    let help = if is_typed {
        format!("add `supersedes: [{}]` to its successor; if there is none, it is `deprecated`", old.label)
    } else {
        "write `Superseded by` and a link to its successor; if there is none, it is deprecated".to_owned()
    };
    let message = format!("{} is superseded, but no record is named as its successor", old.label);
    Some(Finding::on(old, span, message).help(help))
}

/// A successor that cannot be resolved is another rule's finding, or lives elsewhere. One may also stand in what is
/// unread.
fn may_name_one_unseen(side: &Side, old: &Record) -> bool {
    let document = &old.document;
    let is_unread =
        (!document.is_read_in_full() && document.frontmatter.is_none()) || document.has_invalid_frontmatter();
    is_unread
        || side.relations(old).any(|(relation, target)| {
            // A link to a place in a document reads as partial, though that document may be no record.
            let is_link_to_part = relation.verb == Verb::AmendedBy && matches!(relation.target, Target::Link(_));
            (relation.verb == Verb::SupersededBy || is_link_to_part) && target.record().is_none_or(|at| at == old.at)
        })
}

/// Whether the record tells its reader where to go next, in words that are not read as a relation.
fn points_onward(document: &Document) -> bool {
    // "Superseded in favour of the new platform"
    if let Some(status) = document.status()
        && words::split(&status.text).count() > 4
        && words::split(&status.text).any(|word| POINTERS.contains(&word))
    {
        return true;
    }
    let header_end = document.section_on(Topic::Context).map_or(0, |at| document.headings[at].span().start);
    let shown_links = document.body.links.iter().filter(|link| link.is_shown);
    let linking_blocks: HashSet<usize> =
        shown_links.filter_map(|link| Some(document.body.block_at(link.span.start)?.span().start)).collect();
    let cites = |block: &Span| linking_blocks.contains(&block.start) || has_id(&document.text[block.clone()]);
    // Any citation above the Context may be the successor. Further down, it takes the verb.
    document.body.blocks.iter().map(Block::span).filter(cites).any(|span| match Verb::opening(&document.plain(&span)) {
        Some((Verb::SupersededBy, _)) => true,
        Some((Verb::Supersedes, _)) => false,
        _ => span.end <= header_end && !holds_field(document, &span),
    })
}

fn has_id(text: &str) -> bool {
    text.match_indices(DEFAULT_PREFIX).any(|(at, _)| Written::read(&text[at..]).is_some())
}

fn holds_field(document: &Document, block: &Span) -> bool {
    let lines = document.text.whole_lines(block);
    document.fields.iter().any(|field| lines.contains(&field.label_span.start))
}
