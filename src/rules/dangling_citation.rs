use foldhash::{HashMap, HashSet};

use super::cited::{self, Claims};
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, phrasing, words};
use crate::change::{ChangeSet, Reassignment};
use crate::document::id::{Id, Written};
use crate::document::name::Name;
use crate::document::{Relation, Target};
use crate::load::Side;
use crate::log::{Record, RecordId, links};
use crate::markup::Markup;
use crate::reference::{Reference, Referent, Setting};

pub static RULE: Rule = Rule {
    id: RuleId::DanglingCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "`ADR-0042`, `ADR 42` or a record's path in live text or a site's navigation, with no such record.",
    why: "The comment sends its reader to a reason that cannot be found. Tests, samples, generated files and dated \
        reports make no such claim. A record may cite a gap in the numbers, or the next one, as a decision on its way, \
        unless `rules` gives this rule a level. When a change gives a record's number to another record, the citations \
        that it leaves as they were warn too, since they now lead to the wrong reason.",
    given: super::ONE_RECORD,
    example: "\
==> src/store.rs <==
[bad] // One database, per ADR-0007.
[good] // One database, per ADR-0001.
",
    check,
};

const ELSEWHERE: &str = "correct it; if it is another project's record, put that project's name before it and list the \
    name under `citations.external`";

fn check(cx: &Context) -> Vec<Finding> {
    // A path that moved along with its log is a `stale-log-path`.
    let has_moved = |path: &str| cx.change.is_some_and(|change| change.moved_with_log(path).is_some());
    let entries = cx.change.map(ChangeSet::stale_navigation).unwrap_or_default();
    // A navigation entry may be a citation too.
    let mut seen = HashSet::default();
    let claims = Claims::default();
    let found = cx.citations.iter().copied().chain(&entries).filter_map(|citation| match &citation.referent {
        Referent::Path(path) if has_moved(path) => None,
        _ => judge(cx, citation).filter(|_| {
            is_worth_saying(cx, &claims, citation) && seen.insert((&citation.place.path, citation.place.span.end))
        }),
    });
    let mut findings = cited::by_cause(cx, RULE.id, found);
    findings.extend(reassigned(cx, &claims));
    findings
}

/// A dead link, and a wrong way to a record that exists, are worth saying anywhere.
fn is_worth_saying(cx: &Context, claims: &Claims, citation: &Reference) -> bool {
    let place = &citation.place;
    if let Referent::Path(path) = &citation.referent {
        let is_link = Markup::of(&place.path).is_some()
            && place.text[..place.span.start].ends_with("](")
            && !claims.is_in_sample(citation);
        let is_misdirected = !cx.after.with_stem(&Name::of(path).stem).is_empty();
        return is_link || is_misdirected || citation.setting == Setting::Navigation || claims.has(cx, citation);
    }
    let was_a_record = cx.before().is_some_and(|before| !before.cited(citation).is_empty());
    // The 404 of `ADR-153/404` only follows an id, where the 0009 of `ADR-0003/0009` is written as one.
    let only_follows = place.text[..place.span.start].ends_with('/')
        && Written::read(citation.written()).is_some_and(|id| id.prefix.is_empty() && !id.is_padded());
    (was_a_record || !only_follows && !is_on_its_way(cx, citation)) && claims.has(cx, citation)
}

/// Records that are written side by side cite each other before both are merged. The number is then a gap in the log,
/// or the next one.
fn is_on_its_way(cx: &Context, citation: &Reference) -> bool {
    let writer = cx.after.record_of(&citation.place).filter(|_| citation.project.is_none());
    let (Some(writer), Referent::Id(id)) = (writer, &citation.referent) else { return false };
    let highest = cx.after.highest_number(writer.log, writer.sequence, &id.prefix);
    highest.is_some_and(|highest| id.number <= highest + 1) && !super::is_asked_for(RULE.id, cx.after.log_of(writer))
}

/// The citations and relations that the change leaves as they were, while it gives their number to another record.
fn reassigned(cx: &Context, claims: &Claims) -> Vec<Finding> {
    let Some(change) = cx.change else { return Vec::new() };
    let before = &change.before;
    let has_lost_id = |old: &Record| old.id.is_some() && later(cx, old).is_none_or(|new| new.id != old.id);
    if !before.records.iter().any(has_lost_id) {
        return Vec::new();
    }
    let added: HashSet<(&str, usize)> = cx.added_citations.iter().map(Reference::position).collect();
    let mut findings = Vec::new();
    for citation in cx.citations.iter().filter(|citation| !added.contains(&citation.position())) {
        let reassignment = change.reassignment_of(citation).filter(|_| claims.has(cx, citation));
        findings.extend(reassignment.and_then(|reassignment| now_means_another(cx, &citation.place, &reassignment)));
    }
    for writer in &cx.after.records {
        let Some(earlier) = cx.earlier(writer) else { continue };
        let meant: HashMap<&str, RecordId> =
            relations_by_id(before, earlier).map(|(relation, at)| (&*relation.text, at)).collect();
        for (relation, now) in relations_by_id(cx.after, writer) {
            let Some(&then) = meant.get(&*relation.text) else { continue };
            let Some(reassignment) = change.reassignment(&[&before.records[then]], &[&cx.after.records[now]]) else {
                continue;
            };
            let place = writer.place(relation.span.clone());
            if earlier.document.text.contains(place.surroundings()) {
                findings.extend(now_means_another(cx, &place, &reassignment));
            }
        }
    }
    findings
}

/// The relations that name their record by its id alone.
fn relations_by_id<'a>(side: &'a Side, writer: &'a Record) -> impl Iterator<Item = (&'a Relation, RecordId)> {
    let by_id = side.relations(writer).filter(|(relation, _)| matches!(relation.target, Target::Id(_)));
    by_id.filter_map(|(relation, target)| Some((relation, target.record()?)))
}

fn now_means_another(cx: &Context, place: &Place, Reassignment { from, to }: &Reassignment) -> Option<Finding> {
    let now = later(cx, from);
    let line = words::fold(place.surroundings());
    let is_named = |record: &Record| record.title_key().is_some_and(|title| line.contains(title.as_str()));
    let plainly_means_new_holder = place.path == to.path || is_named(to) && !is_named(from);
    if plainly_means_new_holder || now.is_some_and(|now| now.id == from.id) {
        return None;
    }
    let name = |record: &Record| phrasing::excerpt(record.title().unwrap_or(&record.path));
    let (written, was, is) = (phrasing::excerpt(place.quoted()), name(from), name(to));
    let message = format!("`{written}` meant \"{was}\", but this change gives the number to \"{is}\"");
    let help = match now {
        Some(now) => format!("the record that it meant is now {} ({})", now.label, now.path),
        None => format!("the record that it meant is gone; correct this, or give {} a number of its own", to.path),
    };
    let detail = format!("{} reassigned", place.quoted());
    Some(Finding::new(place.clone(), message).warning().tied_to_file().detail(detail).help(help))
}

/// The finding for a citation that leads to no record, with the key that groups it with others of that record.
fn judge(cx: &Context, citation: &Reference) -> Option<(String, Finding)> {
    if let Some(import) = &citation.project {
        let (written, help) = (phrasing::excerpt(citation.written()), missing_from_import(cx.after, citation)?);
        let finding = Finding::on_citation(citation, format!("`{written}` is cited, but {import} has no such record"));
        let cited = format!("{import} {written}");
        return Some((cited.clone(), finding.warning().detail(cited).help(help)));
    }
    let exists = matches!(&citation.referent, Referent::Path(path) if cx.after.snapshot.entry(path).is_some());
    if exists || !cx.after.cited(citation).is_empty() {
        return None;
    }
    let written = phrasing::excerpt(citation.written());
    let found = Finding::on_citation(citation, format!("`{written}` is cited, but there is no such record")).warning();
    if let Some(old) = cx.before().and_then(|before| before.cited(citation).first().copied()) {
        let help = match (later(cx, old), &citation.referent) {
            (Some(record), Referent::Path(_)) => format!("that record is now {}", record.path),
            (Some(record), _) => format!("that record is now {}", record.label),
            (None, _) if citation.setting == Setting::Navigation => "remove the entry".to_owned(),
            (None, _) => "this change removes that record; keep it as deprecated, or take the citation out".to_owned(),
        };
        return Some((old.path.clone(), found.help(help)));
    }
    match &citation.referent {
        Referent::Name(_) | Referent::Files => None,
        Referent::Id(id) if is_numbered_elsewhere(cx, citation, id) => None,
        Referent::Id(id) => Some((id.number.to_string(), found.help(ELSEWHERE))),
        Referent::Path(path) => {
            let name = Name::of(path);
            if let [only] = cx.after.with_stem(&name.stem) {
                let (record, from) = (&cx.after.records[*only], &citation.place.path);
                let message = format!("`{written}` does not lead to {}", record.label);
                let help = format!("from here, the way is `{}`", links::destination(from, &record.path));
                return Some((record.path.clone(), Finding { message, ..found.help(help) }));
            }
            cx.after.log_at(path)?;
            Some((name.number().map_or(path.clone(), |id| id.number.to_string()), found.help(ELSEWHERE)))
        }
    }
}

/// What to do about a citation of an import that has no such record. `platform UTF-8` cites nothing, unless the
/// import's records have that prefix.
pub(super) fn missing_from_import(side: &Side, citation: &Reference) -> Option<String> {
    let imported = side.side_cited(citation)?;
    let is_meant = match &citation.referent {
        Referent::Id(id) => imported.prefixes().any(|prefix| prefix == id.prefix),
        Referent::Path(path) => imported.snapshot.entry(path).is_none(),
        Referent::Name(_) | Referent::Files => false,
    };
    let import = &side.import(citation.project.as_ref()?)?.settings;
    (is_meant && side.cited_anywhere(citation).is_empty())
        .then(|| format!("correct it, or raise `rev` if the record is newer than {import}"))
}

/// People cite other projects' decisions too. Beside `0030-x.md`, `ADR-153` has another width and lies past the log's end.
fn is_numbered_elsewhere(cx: &Context, citation: &Reference, id: &Id) -> bool {
    let width = Written::read(citation.written()).map_or(0, |written| written.digits.len());
    // Outside a record, `ADR 42` is as likely to be a short way to write ours.
    let ours =
        || cx.after.records.iter().rfind(|it| width >= 3 && it.id.as_ref().is_some_and(|own| own.prefix == id.prefix));
    let Some(model) = cx.after.record_of(&citation.place).or_else(ours) else { return false };
    let has_other_width = model.name.number().is_some_and(|own| own.is_padded() && own.digits.len() != width);
    has_other_width
        && cx.after.highest_number(model.log, model.sequence, &id.prefix).is_none_or(|highest| id.number > highest)
}

fn later<'a>(cx: &Context<'a>, old: &Record) -> Option<&'a Record> {
    cx.change?.later(old)
}
