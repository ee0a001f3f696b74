//! What a command did, or left for its user to do. `report::advice` puts it into words.

use std::sync::Arc;

use crate::base::{Place, phrasing};
use crate::document::{State, Verb};
use crate::finding::Finding;
use crate::index::RegionKind;
use crate::load::Side;
use crate::log::Record;
use crate::numbering::Free;

/// What there is to tell about a patch.
pub struct Effects {
    pub events: Vec<Event>,
    /// The logs as the patch leaves them.
    pub side: Arc<Side>,
    /// The paths of the records that the command is about, its subject first.
    pub concerned: Vec<String>,
}

impl Effects {
    /// The bullets that are marked as inferred, if the command lists them.
    pub fn unconfirmed(&self) -> Option<&[InferredBullet]> {
        self.events.iter().find_map(|event| match event {
            Event::UnderRevision { unconfirmed, .. } => Some(unconfirmed.as_slice()),
            _ => None,
        })
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.events.iter().flat_map(|event| match event {
            Event::LeftToFillIn { findings } => findings.as_slice(),
            _ => &[],
        })
    }
}

#[derive(Debug, Clone)]
pub enum Event {
    /// What the team's own checks still ask of the files that were added.
    LeftToFillIn { findings: Vec<Finding> },
    /// An edit removed words that are no mere state, number or link's target.
    TookOut { path: String, text: String },
    /// Records lie in another folder than their state calls for.
    Misfiled { records: Vec<RecordInfo> },
    /// An index or a site's navigation does not show what became of a record, and was not edited.
    IndexLeft { path: String, record: RecordInfo },
    /// How `extract` sorted the sentences of a rationale, each with its group.
    RationaleSorted { record: RecordInfo, sentences: Vec<(&'static str, String)> },
    /// An adopted log has records that its profile would name or file otherwise.
    MixedLayout { count: usize },
    /// No index has a generated region. `readme` is the path where one could go.
    NoRegion { readme: String },
    /// A file's merge conflicts were ended. `orphans` are the rows that were left out because their records are gone.
    ConflictsResolved { path: String, count: usize, orphans: Vec<String> },
    /// `index` is through, and this many regions and views are up to date.
    RegionsCurrent { count: usize },

    /// The state of a record that `extract` made, or that changed along with the record that was asked for.
    Settled { record: RecordInfo },
    /// Where the record that was asked for stands now. `unconfirmed` are its claims that are marked as inferred.
    Standing { record: RecordInfo, unconfirmed: Vec<String> },
    /// Records on the subject of a new one, which it does not cite.
    Neighbours { records: Vec<RecordInfo> },
    /// The record is tied to these files.
    AppliesTo { record: RecordInfo, path: String },
    /// A proposal that its author is about to revise.
    UnderRevision { record: RecordInfo, unconfirmed: Vec<InferredBullet> },
    /// A remark on a proposal's status went as the proposal was decided.
    RemarkRemoved { remark: String },
    /// A remark on a proposal's status now follows the new state.
    RemarkKept { remark: String },
    /// The record's successor was rejected, and the record does not say what its state was before.
    RestoredAsAccepted { record: RecordInfo },
    /// The record's successor is only proposed so far.
    StaysInForce { record: RecordInfo, successor: RecordInfo },
    /// `old` was retired in favour of a record that is only proposed.
    NothingInForce { old: RecordInfo, successor: RecordInfo },
    /// The relation stands, whether or not it did before.
    Linked { from: RecordInfo, verb: Verb, to: RecordInfo },
    /// The record's own text holds the amendment.
    Amended { record: RecordInfo },
    /// The record had that amendment before, so nothing was written.
    AmendedAlready { record: RecordInfo },
    /// The record now names the one that amends it.
    AmendmentNoted { record: RecordInfo },
    /// The record is amended, but may not say so or has no place to.
    AmendmentNotNoted { record: RecordInfo },
    /// A partial clone could not fetch these files, so nothing that they cite or link to was seen.
    FilesSkipped { paths: Vec<String> },
    /// A file that may link to or cite a record that moved was not followed.
    Unfollowed { path: String, obstacle: Obstacle },

    /// A record got `free`, though lower numbers have no record here. `flag` chooses a number.
    NumbersSkipped { free: Free, flag: Option<&'static str> },
    /// `renumber` was asked for the number that the record has.
    NumberUnchanged { record: RecordInfo },
    /// A record has a new number. `left` are the citations that its user must judge.
    Renumbered { old: RecordInfo, new: RecordInfo, left: Vec<LeftCitation> },
    /// Commits that are yet to be applied cite a renumbered record by its `old` label.
    CitedLater { old: String, new: String, citations: Vec<LeftCitation> },

    /// `new` found no log, and started one.
    InitRanFirst,
    /// `extract` found no log, and wrote the settings for one.
    LogDeclared { dir: String, profile: String },
    /// `init` started a log, with a first record.
    LogStarted { dir: String, profile: String },
    /// `init` took a log that has records as it is.
    LogAdopted { dir: String, profile: String },
    /// A new log has a front page already, which lists no record.
    ReadmeKept { readme: String, region: RegionKind },
    /// What an adopted log had wrong before.
    OldFindings { count: usize },
    /// A site builder, such as MkDocs, publishes the log's folder.
    InsideSite { builder: &'static str },
    /// On that site, a record's address changes with its state. `unpublished` is a folder that the site leaves out.
    AddressesChange { unpublished: Option<&'static str> },
    /// The log names its records by date.
    NamedByDate,
    /// `init` is through.
    Initialised,
    /// The baseline now lets these errors through. With no errors, it was not written.
    BaselineWritten { errors: Vec<Finding> },
    /// The baseline was there already. `others` are the errors that it does not hold.
    BaselinePruned { dropped: usize, kept: usize, others: Vec<Finding> },
    /// The plan holds no decision.
    NoDecisions { plan: String },
    /// Each of the plan's decisions has its record already.
    ExtractedAlready { plan: String },
    /// A plan's decision was skipped, because `holder` has its title.
    TitleTaken { title: String, holder: RecordInfo },
    /// `extract` is through, and made at least one record.
    PlanExtracted,

    /// A batch was restructured. `undeclared` are the logs that the settings do not hold to the profile yet.
    Normalized { done: usize, remaining: usize, undeclared: Vec<String> },
}

/// Why a file cannot be edited as text.
#[derive(Debug, Clone, Copy)]
pub enum Obstacle {
    TooLarge,
    Binary,
    NotUtf8,
}

/// The record that an event is about.
#[derive(Debug, Clone)]
pub struct RecordInfo {
    pub label: String,
    pub path: String,
    pub title: Option<String>,
    pub state: Option<State>,
}

impl RecordInfo {
    pub fn of(record: &Record) -> RecordInfo {
        RecordInfo {
            label: record.label.clone(),
            path: record.address().to_owned(),
            title: record.title().map(str::to_owned),
            state: record.state,
        }
    }
}

/// A bullet that is marked as inferred.
#[derive(Debug, Clone)]
pub struct InferredBullet {
    pub line: usize,
    pub text: String,
}

impl Event {
    pub fn misfiled(side: &Side) -> Option<Event> {
        let misfiled = side.records.iter().filter(|record| side.log_of(record).proper_folder(record).is_some());
        let records: Vec<RecordInfo> = misfiled.map(RecordInfo::of).collect();
        (!records.is_empty()).then_some(Event::Misfiled { records })
    }

    pub(super) fn under_revision(record: &Record) -> Event {
        let document = &record.document;
        let bullet = |span| InferredBullet { text: document.plain(&span), line: record.place(span).start().line };
        let unconfirmed = document.inferred_bullets().map(bullet).collect();
        Event::UnderRevision { record: RecordInfo::of(record), unconfirmed }
    }

    pub(super) fn standing(record: &Record) -> Event {
        let document = &record.document;
        let unconfirmed = document.inferred_bullets().map(|span| document.text[span].to_owned()).collect();
        Event::Standing { record: RecordInfo::of(record), unconfirmed }
    }
}

/// A citation of a renumbered record's old id that could mean another record.
#[derive(Debug, Clone)]
pub struct LeftCitation {
    pub path: String,
    pub line: usize,
    pub excerpt: String,
}

impl LeftCitation {
    pub fn at(place: &Place) -> LeftCitation {
        let excerpt = phrasing::excerpt(place.surroundings());
        LeftCitation { path: place.path.clone(), line: place.start().line, excerpt }
    }
}
