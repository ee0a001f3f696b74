//! What the headings and the column titles of an index say about the rows under them.

use super::Row;
use crate::base::words;
use crate::config::Policy;
use crate::document::vocabulary::index::{HEADING_FILLERS, RELATION_COLUMNS};
use crate::document::vocabulary::{self, Label};
use crate::document::{Document, State};
use crate::markup::passage::Passage;
use crate::markup::{Block, BlockKind};

const MAX_LABEL_BYTES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Id,
    Title,
    Status,
    Date,
    /// A column such as "Superseded by", whose links name other records.
    Relation,
    Other,
}

impl Column {
    pub fn of(header: &str) -> Column {
        let key = words::fold(header.split('(').next().unwrap_or(header));
        let meaning = vocabulary::meaning(&key);
        if key.is_empty() || meaning.is(Label::IdColumn) {
            Column::Id
        } else if meaning.is(Label::TitleColumn) {
            Column::Title
        } else if meaning.is_any(&[Label::Status, Label::OtherStatus]) {
            Column::Status
        } else if meaning.is_any(&[Label::Date, Label::OtherDate]) {
            Column::Date
        } else if meaning.verb.is_some() || RELATION_COLUMNS.iter().any(|stem| key.starts_with(stem)) {
            Column::Relation
        } else {
            Column::Other
        }
    }

    pub fn all(header: &[Passage]) -> Vec<Column> {
        header.iter().map(|cell| Column::of(&cell.text)).collect()
    }

    /// Whether the column's cells hold what people wrote, rather than what the record gives.
    pub fn holds_remarks(self) -> bool {
        matches!(self, Column::Other | Column::Relation)
    }
}

/// Whether a column's title asks for a line about the record, for which its title will do.
pub fn is_summary(title: &Passage) -> bool {
    matches!(words::fold(&title.text).as_str(), "summary" | "description")
}

/// A heading that says what state the rows under it are in.
#[derive(Debug, Clone)]
pub struct Group {
    pub heading: usize,
    pub states: Vec<State>,
    /// "Active" or "Current", which is every record that is not retired.
    pub is_live_list: bool,
}

/// The groups of one index.
pub struct Groups<'a> {
    document: &'a Document,
    /// For each heading, the group that it opens or lies in.
    by_heading: Vec<Option<Group>>,
}

impl<'a> Groups<'a> {
    pub fn read(document: &'a Document, policy: &Policy) -> Groups<'a> {
        let headings = &document.headings;
        let mut by_heading: Vec<Option<Group>> = Vec::with_capacity(headings.len());
        let mut enclosing: Vec<usize> = Vec::new();
        for (at, heading) in headings.iter().enumerate() {
            enclosing.retain(|&outer| headings[outer].level < heading.level);
            let group = named_group(at, &heading.text, policy).or_else(|| by_heading[*enclosing.last()?].clone());
            by_heading.push(group);
            enclosing.push(at);
        }
        // Beside a group of proposals, "Active" means accepted.
        if by_heading.iter().flatten().any(|group| group.states == [State::Proposed]) {
            for group in by_heading.iter_mut().flatten().filter(|group| group.is_live_list) {
                group.states = vec![State::Accepted];
            }
        }
        Groups { document, by_heading }
    }

    /// The group of each heading that has one, from the top.
    pub fn all(&self) -> impl Iterator<Item = &Group> {
        self.by_heading.iter().flatten()
    }

    pub fn first_for(&self, state: State) -> Option<&Group> {
        self.all().find(|group| group.states.contains(&state))
    }

    /// Gives each row the group that it stands in.
    pub fn assign(&self, rows: &mut [Row], policy: &Policy) {
        if self.all().next().is_none() {
            return;
        }
        let blocks = self.document.body.blocks.iter();
        let labels: Vec<&Block> = blocks.filter(|block| self.is_label(block, policy)).collect();
        for row in rows.iter_mut() {
            row.group = self.group_of(row, &labels).cloned();
        }
        // "Current ADRs" heads the whole list, unless another group has rows or one for the retired follows it.
        let has_other_group = rows.iter().filter_map(|row| row.group.as_ref()).any(|group| !group.is_live_list);
        if !has_other_group && !self.has_place_for_retired() {
            for group in rows.iter_mut().filter_map(|row| row.group.as_mut()) {
                group.states = State::ALL.to_vec();
            }
        }
    }

    fn group_of(&self, row: &Row, labels: &[&Block]) -> Option<&Group> {
        let group = self.by_heading[row.heading?].as_ref()?;
        let heading_start = self.document.headings[group.heading].span().start;
        let labels_above = &labels[..labels.partition_point(|label| label.span().start < row.span.start)];
        // A label ends what the heading above it says.
        let is_ended = labels_above.last().is_some_and(|label| label.span().start >= heading_start);
        (!is_ended).then_some(group)
    }

    /// Whether the block names a group without being a heading, as a line with "Superseded" in bold does.
    fn is_label(&self, block: &Block, policy: &Policy) -> bool {
        matches!(block.kind, BlockKind::Paragraph | BlockKind::Html)
            && block.depth == 0
            && block.span().len() < MAX_LABEL_BYTES
            && named_group(0, &self.document.shown_text(block), policy).is_some()
    }

    fn has_place_for_retired(&self) -> bool {
        let headings = &self.document.headings;
        let mut groups = self.all();
        let Some(live) = groups.find(|group| group.is_live_list) else { return false };
        let level = headings[live.heading].level;
        groups.any(|group| group.states.contains(&State::Superseded) && headings[group.heading].level == level)
    }
}

/// The group that a title names, if each of its words is a state or a filler.
fn named_group(heading: usize, title: &str, policy: &Policy) -> Option<Group> {
    let part = title.split(['(', ':']).find(|part| !HEADING_FILLERS.contains(&words::fold(part).as_str()))?;
    let name = part.split(" but ").next()?.to_lowercase();
    let mut group = Group { heading, states: Vec::new(), is_live_list: false };
    for word in words::split(&name) {
        if HEADING_FILLERS.contains(&word) || word.starts_with(char::is_numeric) {
            continue;
        }
        match word {
            "in" | "under" => {}
            "retired" | "archived" | "archive" | "inactive" | "historical" => {
                group.states.extend(State::ALL.into_iter().filter(|state| state.is_retired()))
            }
            "active" | "current" => {
                group.states = vec![State::Accepted, State::Proposed];
                group.is_live_list = true;
            }
            // "Open decisions" are questions, as often as proposals.
            "open" | "final" => return None,
            // These are more often topics, as `決定` is also the word for a decision.
            "concept" | "concepts" | "proposition" | "propositions" => return None,
            _ if vocabulary::Topic::of(word).is_some() => return None,
            "review" if !name.contains(' ') => return None,
            _ => {
                let state = policy.own_state(word).or_else(|| State::spelled(word));
                group.states.push(state.or_else(|| State::spelled(word.strip_suffix('s')?))?);
            }
        }
    }
    (!group.states.is_empty()).then_some(group)
}
