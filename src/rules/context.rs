//! All that a rule may look at.

use std::collections::BTreeSet;
use std::sync::Mutex;

use jiff::civil::Date;

use super::Finding;
use crate::base::{Level, Span};
use crate::change::ChangeSet;
use crate::config::Metadata;
use crate::document::State;
use crate::index::{Index, Role};
use crate::load::Side;
use crate::log::style::{Convention, Conventions};
use crate::log::{BranchNumbers, Log, LogId, Page, Record, TiSlice};
use crate::markup::Markup;
use crate::reference::Reference;

pub struct Context<'a> {
    pub after: &'a Side,
    /// `None` in a check of the whole logs.
    pub change: Option<&'a ChangeSet>,
    /// The conventions of each log of the after side.
    pub conventions: &'a TiSlice<LogId, Conventions>,
    /// The other branches that a new number must be free on.
    pub tips: &'a [BranchNumbers],
    pub citations: &'a [&'a Reference],
    /// The citations that the change adds.
    pub added_citations: &'a [Reference],
    /// `None` for a command's draft, which is nobody's change yet.
    pub remarks: Option<&'a Remarks>,
    /// Both sides are judged on this day. Without a day, nothing is too old.
    pub today: Option<Date>,
    /// Where a check notes each file that it could not search.
    pub unread: Option<&'a Mutex<BTreeSet<String>>>,
    /// Whether this run only finds what is old.
    pub is_baseline: bool,
}

/// What the authors of a change say about it.
#[derive(Debug, Default)]
pub struct Remarks {
    /// The commit messages of the range, and a pull request's title and description.
    pub texts: Vec<String>,
    /// Whether the change is about to be committed, so that its message is still to come.
    pub awaits_message: bool,
}

/// Why a record must do something, and how much it matters.
pub struct Requirement {
    pub level: Level,
    pub reason: String,
}

impl Requirement {
    pub fn learned(convention: &Convention<()>) -> Requirement {
        Requirement { level: convention.level, reason: format!("{} in this log keep that habit", convention.keepers()) }
    }

    pub fn declared(log: &Log) -> Requirement {
        let source =
            if log.policy.learns { ".adrgate.yml".to_owned() } else { format!("the `{}` profile", log.policy.profile) };
        Requirement { level: Level::Error, reason: format!("{source} requires it") }
    }
}

/// A record or an index: something whose links are checked.
#[derive(Clone, Copy)]
pub struct LinkedPage<'a> {
    pub page: &'a Page,
    owner: Owner<'a>,
}

#[derive(Clone, Copy)]
enum Owner<'a> {
    Record(&'a Record),
    Index(&'a Index),
}

impl<'a> LinkedPage<'a> {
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

    pub fn pages(&self) -> impl Iterator<Item = LinkedPage<'a>> + use<'a> {
        let records = self.after.records.iter().map(|record| LinkedPage { page: record, owner: Owner::Record(record) });
        let indexes = self.after.indexes().map(|index| LinkedPage { page: &index.page, owner: Owner::Index(index) });
        records.chain(indexes).filter(|holder| holder.page.document.unreadable.is_none())
    }

    /// What a record was on the before side.
    pub fn earlier(&self, record: &Record) -> Option<&'a Record> {
        self.change?.earlier(record)
    }

    pub fn before(&self) -> Option<&'a Side> {
        Some(&self.change?.before)
    }

    pub fn earlier_index(&self, index: &Index) -> Option<&'a Index> {
        self.change?.earlier_index(index)
    }

    pub fn is_changed(&self, record: &Record) -> bool {
        self.change.is_some_and(|change| change.is_changed(record))
    }

    /// Whether the record is a proposal or the change adds it, so that its form can still be put right.
    pub fn is_new_or_proposed(&self, record: &Record) -> bool {
        record.state == Some(State::Proposed) || (self.change.is_some() && self.earlier(record).is_none())
    }

    pub fn role_of(&self, index: &Index) -> Role {
        self.change.map_or(index.role, |change| change.role_of(index))
    }

    /// Whether the index's rows are held against the records.
    pub fn lists_all(&self, index: &Index) -> bool {
        index.page.document.unreadable.is_none() && self.role_of(index).must_list_all()
    }

    /// The requirement of frontmatter that a record fails, which also explains its missing fields.
    pub fn lacks_frontmatter(&self, record: &Record) -> Option<Requirement> {
        let log = self.after.log_of(record);
        match log.policy.metadata {
            _ if record.document.frontmatter.is_some() || record.document.markup != Markup::Markdown => None,
            Metadata::Frontmatter => Some(Requirement::declared(log)),
            Metadata::Any => self.conventions[record.log].frontmatter.as_ref().map(Requirement::learned),
            Metadata::Bold | Metadata::Section => None,
        }
    }
}
