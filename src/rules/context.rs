//! All that a rule may look at.

use jiff::civil::Date;

use super::Finding;
use crate::base::{Level, Span};
use crate::config::{Frozen, Metadata};
use crate::document::State;
use crate::index::Index;
use crate::log::links::Relocation;
use crate::log::pairing::Pairing;
use crate::log::style::{Habit, Habits};
use crate::log::{Log, LogId, Page, Record, TiSlice, Tip};
use crate::markup::Markup;
use crate::side::citation::Citation;
use crate::side::{Elsewhere, Side};

pub struct Context<'a> {
    pub after: &'a Side,
    pub before: Option<(&'a Side, &'a Pairing)>,
    /// For each log of the after side.
    pub habits: &'a TiSlice<LogId, Habits>,
    /// The other branches that a new number must be free on.
    pub tips: &'a [Tip],
    /// What else a number that is offered must keep clear of.
    pub elsewhere: &'a Elsewhere,
    pub citations: &'a [&'a Citation],
    /// Those of them that the change adds.
    pub added_citations: &'a [Citation],
    /// `None` for a command's draft, which is nobody's change yet.
    pub remarks: Option<&'a Remarks>,
    /// The same for both sides. Without it, nothing is too old.
    pub today: Option<Date>,
}

/// What its authors say about a change.
#[derive(Debug, Default)]
pub struct Remarks {
    /// The commit messages of the range, and a pull request's title and description.
    pub texts: Vec<String>,
    /// Whether the change is about to be committed, so that its message is still to come.
    pub awaits_message: bool,
}

/// Why a record must do something, and how much it matters.
pub struct Demand {
    pub level: Level,
    pub reason: String,
}

impl Demand {
    pub fn learned(habit: &Habit<()>) -> Demand {
        Demand { level: habit.level, reason: format!("{} in this log keep that habit", habit.keepers()) }
    }

    pub fn declared(log: &Log) -> Demand {
        let source =
            if log.policy.learns { ".adrgate.yml".to_owned() } else { format!("the `{}` profile", log.policy.profile) };
        Demand { level: Level::Error, reason: format!("{source} requires it") }
    }
}

/// Why `frozen` cannot guard a record, though the settings ask for it.
#[derive(Clone, Copy)]
pub enum Unguarded {
    NoStatus,
    UnknownStatus,
}

impl Unguarded {
    pub fn of(record: &Record, log: &Log) -> Option<Unguarded> {
        if record.state.is_some() || !matches!(log.policy.frozen, Some(Frozen::Amend | Frozen::Strict)) {
            return None;
        }
        Some(if record.document.status().is_some() { Unguarded::UnknownStatus } else { Unguarded::NoStatus })
    }

    pub fn help(self) -> &'static str {
        match self {
            Unguarded::NoStatus => {
                "`frozen` guards only settled records: write a status, or set `default-state: accepted` in .adrgate.yml"
            }
            Unguarded::UnknownStatus => {
                "`frozen` guards only settled records: give its status a meaning with `statuses` in .adrgate.yml; \
                 `default-state` covers only records that have no status"
            }
        }
    }
}

/// A record or an index: something whose links are checked.
#[derive(Clone, Copy)]
pub struct Holder<'a> {
    pub page: &'a Page,
    owner: Owner<'a>,
}

#[derive(Clone, Copy)]
enum Owner<'a> {
    Record(&'a Record),
    Index(&'a Index),
}

impl<'a> Holder<'a> {
    pub fn finding(&self, cx: &Context, span: Span, message: String) -> Finding {
        match self.owner {
            Owner::Record(record) => Finding::on(record, span, message),
            Owner::Index(index) => Finding::on_index(cx.after, index, span, message),
        }
    }

    pub fn earlier(&self, cx: &Context<'a>) -> Option<&'a Page> {
        match self.owner {
            Owner::Record(record) => cx.earlier(record).map(|record| &record.page),
            Owner::Index(index) => cx.earlier_index(index).map(|index| &index.page),
        }
    }

    /// Whether `at` lies in a generated region, which only `index-stale` judges.
    pub fn is_generated(&self, at: usize) -> bool {
        matches!(self.owner, Owner::Index(index) if index.generated.iter().any(|part| part.contains(&at)))
    }
}

impl<'a> Context<'a> {
    /// Runs `judge` on each readable record. An unreadable one gets that one finding and no other.
    pub fn each_record<I: IntoIterator<Item = Finding>>(
        &self,
        judge: impl Fn(&'a Record, &'a Log) -> I,
    ) -> Vec<Finding> {
        let readable = self.after.records.iter().filter(|record| record.document.unreadable.is_none());
        readable.flat_map(|record| judge(record, self.after.log_of(record))).collect()
    }

    pub fn pages(&self) -> impl Iterator<Item = Holder<'a>> + use<'a> {
        let records = self.after.records.iter().map(|record| Holder { page: record, owner: Owner::Record(record) });
        let indexes = self.after.indexes().map(|index| Holder { page: &index.page, owner: Owner::Index(index) });
        records.chain(indexes).filter(|holder| holder.page.document.unreadable.is_none())
    }

    /// What a record was on the before side.
    pub fn earlier(&self, record: &Record) -> Option<&'a Record> {
        let (before, pairing) = self.before?;
        pairing.earlier[record.at].map(|at| &before.records[at])
    }

    /// `None` unless the change moves a log.
    pub fn relocation(&self) -> Option<Relocation<'a>> {
        let (before, pairing) = self.before?;
        Relocation::new(before, self.after, pairing)
    }

    /// Whether the record has an id that it did not have before.
    pub fn has_new_id(&self, record: &Record) -> bool {
        self.earlier(record).is_none_or(|old| old.id != record.id)
    }

    pub fn earlier_index(&self, index: &Index) -> Option<&'a Index> {
        let (before, pairing) = self.before?;
        before
            .indexes_of(pairing.earlier_logs[index.log]?)
            .iter()
            .find(|old| old.name(before) == index.name(self.after))
    }

    /// Whether the change adds, moves or edits the record. Line ends do not count.
    pub fn is_changed(&self, record: &Record) -> bool {
        let is_same = |old: &Record| {
            old.path == record.path
                && (std::sync::Arc::ptr_eq(&old.document, &record.document)
                    || old.document.text.lines().eq(record.document.text.lines()))
        };
        self.before.is_some() && !self.earlier(record).is_some_and(is_same)
    }

    /// Whether the record is a proposal or the change adds it, so that its form can still be put right.
    pub fn is_taking_shape(&self, record: &Record) -> bool {
        record.state == Some(State::Proposed) || (self.before.is_some() && self.earlier(record).is_none())
    }

    /// Whether an index is only a selection, or is abandoned. A change cannot make it so by adding records.
    pub fn is_sparse(&self, index: &Index) -> bool {
        match self.earlier_index(index) {
            Some(old) if old.is_hand_kept => old.is_sparse,
            _ => index.is_sparse,
        }
    }

    /// Whether its rows are held against the records.
    /// An index stays one while it has rows, though a batch of new records leaves it listing few.
    pub fn is_hand_kept(&self, index: &Index) -> bool {
        let kept_its_rows = |old: &Index| old.is_hand_kept && index.rows.len() * 2 >= old.rows.len();
        index.page.document.unreadable.is_none()
            && !self.is_sparse(index)
            && (index.is_hand_kept || self.earlier_index(index).is_some_and(kept_its_rows))
    }

    /// The demand for frontmatter that a record fails, which also explains its missing fields.
    pub fn lacks_frontmatter(&self, record: &Record) -> Option<Demand> {
        let log = self.after.log_of(record);
        match log.policy.metadata {
            _ if record.document.frontmatter.is_some() || record.document.markup != Markup::Markdown => None,
            Metadata::Frontmatter => Some(Demand::declared(log)),
            Metadata::Any => self.habits[record.log].frontmatter.as_ref().map(Demand::learned),
            Metadata::Bold | Metadata::Section => None,
        }
    }
}
