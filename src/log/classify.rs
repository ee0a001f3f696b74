//! Tells a log's records from its indexes, templates and other documents.

use std::collections::BTreeMap;
use std::ops::Deref;

use foldhash::{HashMap, HashSet};

use super::discover::How;
use super::habits;
use super::{Page, SequenceId};
use crate::base::{paths, words};
use crate::config::Policy;
use crate::document::id::{Id, Written};
use crate::document::name::{self, Name};
use crate::document::vocabulary::{self, Topic};
use crate::document::{Reading, State, date};
use crate::markup::Markup;

/// A document of a log, while it is being decided what it is.
pub struct Candidate {
    pub page: Page,
    pub name: Name,
    pub is_folder: bool,
    pub id: Option<Id>,
    pub sequence: SequenceId,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Record,
    Index,
    Template,
    Other(&'static str),
}

pub const NOT_A_RECORD: &str = "it is not named like a record and does not read as one";
const ATTACHMENT: Kind = Kind::Other("it accompanies a record");

const GUIDES: [&str; 9] =
    ["agents", "claude", "contributing", "changelog", "summary", "license", "glossary", "guidelines", "process"];
const ATTACHMENT_WORDS: [&str; 9] =
    ["appendix", "annex", "addendum", "attachment", "attachments", "notes", "diagram", "diagrams", "supplement"];
const LANGUAGES: [&str; 12] = ["en", "de", "es", "fr", "ja", "jp", "ko", "pt", "ru", "zh", "cn", "nl"];
const LIFECYCLE_FOLDERS: [&str; 5] = ["archive", "archived", "drafts", "old", "proposals"];

impl Deref for Candidate {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl Candidate {
    pub fn new(page: Page, dir: &str, how: How, policy: &Policy) -> Candidate {
        let is_folder = name::is_front_page(&page.path) && paths::parent(&page.path) != dir;
        let name =
            declared_name(if is_folder { Name::of(&page.path) } else { Name::read(paths::stem(&page.path)) }, policy);
        let mut candidate =
            Candidate { page, name, is_folder, id: None, sequence: SequenceId::MAIN, kind: Kind::Record };
        candidate.kind = candidate.first_guess(dir, how, policy);
        candidate
    }

    fn folder(&self) -> &str {
        paths::parent(if self.is_folder { paths::parent(&self.path) } else { &self.path })
    }

    fn has_state(&self) -> bool {
        self.document.status().is_some_and(|status| matches!(status.reading, Reading::State(_)))
    }

    fn is_declared(&self, policy: &Policy) -> bool {
        policy.filename.iter().any(|pattern| pattern.captures(&self.name.stem, &policy.prefix).is_some())
    }

    fn first_guess(&self, dir: &str, how: How, policy: &Policy) -> Kind {
        let is_front_page = name::is_front_page(&self.path);
        let is_named = if how == How::RecordNames {
            self.name.says_record()
        } else {
            self.name.follows_a_scheme() || self.is_declared(policy)
        };
        let folded = words::fold(&self.name.stem);
        let is_guide = GUIDES.contains(&folded.as_str()) || folded.starts_with("howto") && folded.contains("adr");
        match () {
            _ if name::may_be_index(&self.path) && !self.is_folder => Kind::Index,
            _ if self.is_template(dir) => Kind::Template,
            _ if is_named && !is_guide => Kind::Record,
            _ if is_front_page && !(self.has_state() && self.document.reads_as_record()) => Kind::Index,
            _ if how != How::RecordNames
                && !is_guide
                && (self.document.reads_as_record() || policy.warns_on_other_names()) =>
            {
                Kind::Record
            }
            _ => Kind::Other(NOT_A_RECORD),
        }
    }

    fn is_template(&self, dir: &str) -> bool {
        let title_says_so = || self.document.title.as_ref().is_some_and(|title| name::names_a_template(&title.text));
        let is_blank = self.document.status().is_some_and(|status| status.reading == Reading::Template)
            || self.document.date_field().is_some_and(|field| date::read(&field.text).kind == date::Kind::Placeholder);
        let is_template_word = |word: Option<&str>| word.is_some_and(name::names_a_template);
        match self.name.number() {
            Some(id) if id.number == 0 => self.name.suggests_template() || title_says_so() || is_blank,
            _ if self.name.follows_a_scheme() => {
                self.name.suggests_template()
                    && !self.document.status().is_some_and(
                        |status| matches!(status.reading, Reading::State(state) if state != State::Proposed),
                    )
            }
            _ => {
                let in_template_folder = paths::below(paths::parent(&self.path), dir)
                    .is_some_and(|folders| folders.split('/').any(name::names_a_template));
                let slug = self.name.slug();
                self.name.suggests_template()
                    || in_template_folder
                    || is_blank && self.name.stem.starts_with('_')
                    || is_template_word(words::split(slug).next())
                    || is_template_word(words::split(slug).last())
            }
        }
    }
}

/// Lets a declared pattern say where the number is, in a name that has no usual shape.
fn declared_name(name: Name, policy: &Policy) -> Name {
    let declared = || {
        let captures = policy.filename.iter().find_map(|pattern| pattern.captures(&name.stem, &policy.prefix))?;
        let digits = captures.number.filter(|digits| name.number().is_none_or(|id| id.digits != *digits))?;
        let id = Written {
            prefix: String::new(),
            number: name.stem[digits.clone()].parse().ok()?,
            suffix: String::new(),
            end: digits.end,
            digits,
        };
        Some(Name::declared(&name.stem, id, captures.text.map_or(name.stem.len(), |slug| slug.start)))
    };
    declared().unwrap_or(name)
}

/// Settles what could not be told from one document alone, and gives each record its id.
pub fn settle(candidates: &mut [Candidate], dir: &str, policy: &Policy) {
    settle_folders(candidates, dir);
    drop_strays(candidates, policy);
    assign_ids(candidates, policy);
    drop_attachments(candidates);
    assign_sequences(candidates, dir);
}

fn records(candidates: &mut [Candidate]) -> impl Iterator<Item = &mut Candidate> {
    candidates.iter_mut().filter(|candidate| candidate.kind == Kind::Record)
}

/// A folder named like a record is one record, unless it is a year or a topic that holds several.
fn settle_folders(candidates: &mut [Candidate], dir: &str) {
    let named_files =
        records(candidates).filter(|file| !file.is_folder && file.name.follows_a_scheme() && file.folder() != dir);
    let holds_records: HashSet<String> = named_files.map(|file| file.folder().to_owned()).collect();
    let mut taken: HashSet<String> = HashSet::default();
    // `README.md` comes before `README.ja.md`.
    let mut fronts: Vec<&mut Candidate> = records(candidates).filter(|candidate| candidate.is_folder).collect();
    fronts.sort_by_key(|front| front.path.len());
    for front in fronts {
        let folder = paths::parent(&front.page.path);
        if holds_records.contains(folder) && !front.document.reads_as_record() {
            front.kind = Kind::Index;
        } else if paths::ancestors(folder).any(|above| taken.contains(above)) || !taken.insert(folder.to_owned()) {
            front.kind = ATTACHMENT;
        }
    }
    for file in candidates
        .iter_mut()
        .filter(|file| !(file.is_folder && file.kind == Kind::Record) && paths::parent(&file.page.path) != dir)
    {
        let folder = paths::parent(&file.page.path);
        if paths::ancestors(&file.page.path).any(|above| taken.contains(above)) {
            file.kind = ATTACHMENT;
        } else if file.kind == Kind::Record && !file.name.follows_a_scheme() {
            // `0007-slug/decision.md`
            let name = Name::read(paths::file_name(folder));
            if name.follows_a_scheme()
                && !name.slug().is_empty()
                && ["adr", "decision", "record"].contains(&words::fold(&file.name.stem).as_str())
            {
                taken.insert(folder.to_owned());
                (file.name, file.is_folder) = (name, true);
            }
        }
    }
}

/// Dated minutes in a numbered log are not in that log's scheme.
fn drop_strays(candidates: &mut [Candidate], policy: &Policy) {
    let scheme = |candidate: &Candidate| {
        (
            habits::name_kind(&candidate.name),
            candidate.name.number().is_some_and(|id| !id.prefix.is_empty() && !id.has_record_prefix()),
        )
    };
    let mut counts: HashMap<_, usize> = HashMap::default();
    records(candidates).for_each(|record| *counts.entry(scheme(record)).or_default() += 1);
    let total: usize = counts.values().sum();
    // Beside `ADR-001`, a `PRD-001` is another kind of document unless it records a decision.
    if records(candidates).filter(|record| record.name.says_record()).count() >= 2 && !policy.warns_on_other_names() {
        let is_other_kind = |record: &&mut Candidate| {
            scheme(record).1
                && record.document.is_read_in_full()
                && record.document.top_sections().all(|(_, heading)| heading.topic != Some(Topic::Decision))
                && !record.is_declared(policy)
        };
        records(candidates).filter(is_other_kind).for_each(|record| record.kind = Kind::Other(NOT_A_RECORD));
    }
    for record in
        records(candidates).filter(|record| counts[&scheme(record)] * 4 <= total && !policy.warns_on_other_names())
    {
        let is_recognised = record.document.reads_as_record()
            || record.document.status().is_some()
            || record.name.says_record()
            || record.is_declared(policy);
        if !is_recognised
            && record.document.is_read_in_full()
            && record.document.top_sections().all(|(_, heading)| !heading.key.starts_with("decision"))
        {
            record.kind = Kind::Other(NOT_A_RECORD);
        }
    }
}

fn assign_ids(candidates: &mut [Candidate], policy: &Policy) {
    let has_dot = |record: &Candidate| {
        record
            .name
            .number()
            .is_some_and(|id| &record.name.stem[id.end.min(record.name.lead().len())..record.name.lead().len()] == ".")
    };
    let (dotted, all) =
        records(candidates).fold((0, 0), |(dotted, all), record| (dotted + usize::from(has_dot(record)), all + 1));
    let declares_companions = policy.filename.len() > 1;
    for record in records(candidates) {
        let keeps_number =
            |id: &&Written| !policy.warns_on_other_names() || id.prefix.is_empty() || record.is_declared(policy);
        record.id = record.name.number().filter(keeps_number).map(|id| id.id(&policy.prefix));
        // `ADR-0006.review-notes` is a companion, except in a log that puts a dot after every number.
        if has_dot(record) && (dotted * 2 <= all && !record.document.reads_as_record() || declares_companions) {
            let slug = words::slug(record.name.slug());
            record.id.iter_mut().for_each(|id| id.suffix = format!("{}-{slug}", id.suffix));
        }
    }
}

/// A translation, an appendix or an assets folder shares its record's number and is no rival for it.
fn drop_attachments(candidates: &mut [Candidate]) {
    let without_language = |stem: &str| {
        let is_language = |code: &str| {
            code.split(['-', '_'])
                .next()
                .is_some_and(|code| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_lowercase()))
        };
        stem.rsplit_once('.')
            .filter(|(_, code)| is_language(code) && code.len() <= 7)
            .map_or(stem.len(), |(base, _)| base.len())
    };
    let mut holders: HashMap<(&str, Option<&Id>, &str), Vec<usize>> = HashMap::default();
    for (at, record) in candidates.iter().enumerate().filter(|(_, candidate)| candidate.kind == Kind::Record) {
        let stem = if record.id.is_some() { "" } else { &record.name.stem[..without_language(&record.name.stem)] };
        holders.entry((record.folder(), record.id.as_ref(), stem)).or_default().push(at);
    }
    let mut attachments: Vec<usize> = Vec::new();
    for mut group in holders.into_values().filter(|group| group.len() > 1) {
        group.sort_by_key(|&at| {
            (!candidates[at].document.reads_as_record(), candidates[at].name.stem.len(), candidates[at].is_folder, at)
        });
        let main = &candidates[group[0]];
        let base = &main.name.stem[..without_language(&main.name.stem)];
        attachments.extend(group[1..].iter().filter(|&&at| {
            let (other, stem) = (&candidates[at], &candidates[at].name.stem);
            let is_appendix = || {
                stem.starts_with(base)
                    || words::split(other.name.slug())
                        .next()
                        .is_some_and(|word| ATTACHMENT_WORDS.contains(&word.to_lowercase().as_str()))
            };
            let is_translation = stem
                .strip_prefix(base)
                .and_then(|rest| words::split(rest).next().filter(|_| rest.len() <= 7))
                .is_some_and(|code| LANGUAGES.contains(&code));
            is_translation
                || &stem[..without_language(stem)] == base
                || other.document.is_read_in_full()
                    && !other.document.reads_as_record()
                    && !other.has_state()
                    && is_appendix()
        }));
    }
    attachments.into_iter().for_each(|at| candidates[at].kind = ATTACHMENT);
}

/// Gives a subfolder its own sequence where it repeats the numbers of the root or starts again from 1.
fn assign_sequences(candidates: &mut [Candidate], dir: &str) {
    let mut folders: BTreeMap<&str, Vec<&Id>> = BTreeMap::new();
    for record in candidates.iter().filter(|candidate| candidate.kind == Kind::Record) {
        folders.entry(record.folder()).or_default().extend(&record.id);
    }
    if folders.len() < 2 {
        return;
    }
    let at_root: HashSet<&Id> = folders.get(dir).into_iter().flatten().copied().collect();
    let mut folders_with_first: HashMap<&Id, HashSet<&str>> = HashMap::default();
    for (folder, ids) in &folders {
        for id in ids.iter().filter(|id| id.number <= 1) {
            folders_with_first.entry(id).or_default().insert(folder);
        }
    }
    let mut own: HashMap<String, (SequenceId, bool)> = HashMap::default();
    for (folder, ids) in folders.iter().filter(|(folder, _)| **folder != dir) {
        let repeats = ids.iter().filter(|id| at_root.contains(**id)).count();
        let repeats_root = repeats * 2 > ids.len();
        let mut numbers: Vec<u64> = ids.iter().map(|id| id.number).collect();
        numbers.sort_unstable();
        let counts_on = numbers.get(1).is_none_or(|second| *second <= 3);
        let starts_again =
            counts_on && ids.iter().any(|id| folders_with_first.get(id).is_some_and(|holders| holders.len() > 1));
        // Records that are filed by state share one sequence, so a clash there is a real one.
        let is_filing = is_lifecycle_folder(paths::file_name(folder));
        if if is_filing {
            repeats_root && repeats >= 3 && paths::file_name(folder) != super::SUPERSEDED_FOLDER
        } else {
            repeats_root || starts_again
        } {
            own.insert((*folder).to_owned(), (SequenceId::from(own.len() + 1), repeats_root));
        }
    }
    for record in records(candidates) {
        let Some(&(sequence, repeats_root)) = own.get(record.folder()) else { continue };
        record.sequence = sequence;
        if repeats_root
            && record.document.markup == Markup::Markdown
            && !record.document.reads_as_record()
            && !record.has_state()
        {
            record.kind = Kind::Other("its folder repeats the log's numbers, and it does not read as a record");
        }
    }
}

fn is_lifecycle_folder(name: &str) -> bool {
    let folded = vocabulary::section_key(name);
    LIFECYCLE_FOLDERS.contains(&folded.as_str())
        || State::ALL.iter().any(|state| state.spellings().contains(&folded.as_str()))
}
