//! What the headings and the column titles of an index say about the rows under them.

use crate::base::words;
use crate::config::Policy;
use crate::document::State;
use crate::document::vocabulary::{DATE_LABELS, OTHER_DATE_LABELS, OTHER_STATUS_LABELS, STATUS_LABELS};
use crate::log::Page;
use crate::markup::{Block, BlockKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Id,
    Title,
    Status,
    Date,
    /// Such as "Superseded by", whose links name other records.
    Relation,
    Other,
}

impl Column {
    pub fn of(header: &str) -> Column {
        let key = words::fold(header.split('(').next().unwrap_or(header));
        match key.as_str() {
            "" | "index" | "番号" | "id" | "adr" | "adrs" | "no" | "nr" | "num" | "number" | "adrid" | "adrno"
            | "adrnumber" | "record" | "document" | "file" | "link" => Column::Id,
            "title" | "decision" | "name" | "topic" | "subject" | "título" | "titre" | "titel" | "タイトル" => {
                Column::Title
            }
            key if STATUS_LABELS.contains(&key) || OTHER_STATUS_LABELS.contains(&key) => Column::Status,
            key if DATE_LABELS.contains(&key) || OTHER_DATE_LABELS.contains(&key) => Column::Date,
            key if ["super", "replac", "relat", "depend", "amend", "see", "note"]
                .iter()
                .any(|verb| key.starts_with(verb)) =>
            {
                Column::Relation
            }
            _ => Column::Other,
        }
    }
}

/// A heading that says what state the rows under it are in.
#[derive(Debug, Clone)]
pub struct Group {
    pub heading: usize,
    pub states: Vec<State>,
    /// "Active" or "Current", which is every record that is not retired.
    pub is_live_list: bool,
}

/// For each heading, the group that it opens or lies in.
pub fn groups(page: &Page, policy: &Policy) -> Vec<Option<Group>> {
    let mut open: Vec<(u8, Option<Group>)> = Vec::new();
    let headings = &page.document.headings;
    let mut found: Vec<Option<Group>> = Vec::with_capacity(headings.len());
    for (at, heading) in headings.iter().enumerate() {
        open.retain(|(level, _)| *level < heading.level);
        found.push(group(at, &heading.text, policy).or_else(|| open.last().and_then(|(_, group)| group.clone())));
        open.push((heading.level, found[at].clone()));
    }
    // Beside a group of proposals, "Active" means accepted.
    if found.iter().flatten().any(|group| group.states == [State::Proposed]) {
        found
            .iter_mut()
            .flatten()
            .filter(|group| group.is_live_list)
            .for_each(|group| group.states = vec![State::Accepted]);
    }
    found
}

/// Where each line starts that names a group without being a heading: a bold line, or a `<summary>`.
pub fn labels(page: &Page, policy: &Policy) -> Vec<usize> {
    let document = &page.document;
    let is_label = |block: &&Block| {
        let source = &document.text[block.span()];
        let shown = || source.split('<').filter_map(|piece| piece.rsplit('>').next()).collect::<String>();
        matches!(block.kind, BlockKind::Paragraph | BlockKind::Html)
            && block.depth == 0
            && source.len() < 200
            && group(0, &shown(), policy).is_some()
    };
    document.body.blocks.iter().filter(is_label).map(|block| block.span().start).collect()
}

fn group(heading: usize, title: &str, policy: &Policy) -> Option<Group> {
    const FILLERS: [&str; 11] = [
        "adr",
        "adrs",
        "decision",
        "decisions",
        "record",
        "records",
        "and",
        "or",
        "architecture",
        "architectural",
        "status",
    ];
    let named = title
        .split(['(', ':'])
        .find(|part| !FILLERS.contains(&words::fold(part).as_str()))?
        .split(" but ")
        .next()?
        .to_lowercase();
    let mut group = Group { heading, states: Vec::new(), is_live_list: false };
    for word in words::split(&named).filter(|word| {
        !FILLERS.contains(word) && !["in", "under"].contains(word) && !word.starts_with(char::is_numeric)
    }) {
        match word {
            "retired" | "archived" | "archive" | "inactive" | "historical" => {
                group.states.extend(State::ALL.into_iter().filter(|state| state.is_retired()))
            }
            "active" | "current" => {
                group = Group { states: vec![State::Accepted, State::Proposed], is_live_list: true, ..group }
            }
            // "Open decisions" are questions, as often as proposals.
            "open" | "final" => return None,
            "review" if !named.contains(' ') => return None,
            _ => {
                let named = |word: &str| State::ALL.into_iter().find(|state| state.spellings().contains(&word));
                group
                    .states
                    .push(policy.own_state(word).or_else(|| named(word)).or_else(|| named(word.strip_suffix('s')?))?);
            }
        }
    }
    (!group.states.is_empty()).then_some(group)
}
