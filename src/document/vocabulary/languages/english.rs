//! English.

use super::{Language, WordList, language};

pub const ENGLISH: Language = language! {
    name: "English",
    formerly: "was",
    prompt: "Fill this in, or say that there is nothing to record.",
    proposed: "proposed, draft, pending, in review, provisional, open, under review, review, proposal, in discussion, \
        under discussion, concept, proposition, wip, work in progress, in progress, to be reviewed, last call, \
        deferred, stagnant",
    accepted: "accepted, approved, implemented, active, adopted, decided, final, implementable, ratified, agreed, \
        amended, living, done, locked",
    rejected: "rejected, declined, withdrawn, abandoned",
    deprecated: "deprecated, retired, obsolete, reverted, obsoleted, moved, outdated",
    superseded: "superseded, superceded, replaced",
    by: "by",
    supersedes: "supersedes, supercedes, replaces",
    amends: "amends, amends in part, supersedes in part, partly supersedes, partially supersedes",
    amended_by: "amended by, amended in part by, superseded in part by, superceded in part by, partly superseded by, \
        partially superseded by, partially superceded by, superseded partially by, partially replaced by",
    depends_on: "depends on",
    related: "related, related adrs, related adr, related decisions, related to, relates to",
    status: "Status, ADR Status, Decision Status, Current Status",
    other_status: "State, Status Date, Status and Date",
    date: "Date, Decision Date",
    other_date: "Date Decided, Decided, Decided On, Date Accepted, Data, Created, Created At, Created On, \
        Date Created, Creation Date, Last Modified, Last Updated, Updated",
    people: "Deciders, Decision Makers, Consulted, Informed, Author, Authors, Owner, Owners, Reviewers, Approvers, \
        Stakeholders, Participants",
    reason: "Reason",
    header: "Metadata, Meta, Header, Document Information, Tags, Version, Title, Technical Story, Table of Contents, \
        Contents, Supersedes, Superseded By, Status Date, Status and Date",
    context: "Context, Context and Problem Statement, Context & Problem Statement, Context and Problem, Background, \
        Problem, Problem Statement, Motivation",
    decision: "Decision, Decision Outcome, Decisions, The Decision, Solution, Proposed Solution, Proposed Decision",
    options: "Considered Options, Options Considered, Options, Alternatives, Alternatives Considered, \
        Considered Alternatives",
    rationale: "Rationale, Justification, Reasoning",
    consequences: "Consequences, Trade-offs, Implications",
    confirmation: "Confirmation, Validation, Compliance",
    constraints: "Constraints",
    notes: "Notes",
    amendment: "Update, Amendment, Amendments, Amended, Addendum, Addenda, Updates, Updated, Errata, Erratum, \
        Postscript, Correction, Clarification",
    history: "Changelog, Notes, Note, History, Revision, Revisions",
    title_column: "Title, Decision, Name, Topic, Subject",
    id_column: "Index, ID, ADR, ADRs, No, Nr, Num, Number, ADR ID, ADR No, ADR Number, Record, Document, File, Link",
    nothing: "None recorded",
    depended_on_by: "depended on by",
    implements: "implements",
    implemented_by: "implemented by",
    extends: "extends, builds on",
};
