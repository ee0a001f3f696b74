//! English.

use super::{Language, WordList};

pub const ENGLISH: Language = Language {
    name: "English",
    proposed: WordList(
        "proposed, draft, pending, in review, provisional, open, under review, review, proposal, \
        in discussion, under discussion, concept, proposition, wip, work in progress, in progress, to be reviewed, \
        last call, deferred, stagnant",
    ),
    accepted: WordList(
        "accepted, approved, implemented, active, adopted, decided, final, implementable, ratified, \
        agreed, amended, living, done, locked",
    ),
    rejected: WordList("rejected, declined, withdrawn, abandoned"),
    deprecated: WordList("deprecated, retired, obsolete, reverted, obsoleted, moved, outdated"),
    superseded: WordList("superseded, superceded, replaced"),
    by: WordList("by"),
    formerly: "was",
    supersedes: WordList("supersedes, supercedes, replaces"),
    amends: WordList("amends, amends in part, supersedes in part, partly supersedes, partially supersedes"),
    amended_by: WordList(
        "amended by, amended in part by, superseded in part by, superceded in part by, \
        partly superseded by, partially superseded by, partially superceded by, \
        superseded partially by, partially replaced by",
    ),
    depends_on: WordList("depends on"),
    related: WordList("related, related adrs, related adr, related decisions, related to, relates to"),
    status: WordList("Status, ADR Status, Decision Status, Current Status"),
    other_status: WordList("State, Status Date, Status and Date"),
    date: WordList("Date, Decision Date"),
    other_date: WordList(
        "Date Decided, Decided, Decided On, Date Accepted, Data, Created, Created At, Created On, \
        Date Created, Creation Date, Last Modified, Last Updated, Updated",
    ),
    people: WordList(
        "Deciders, Decision Makers, Consulted, Informed, Author, Authors, Owner, Owners, Reviewers, \
        Approvers, Stakeholders, Participants",
    ),
    reason: WordList("Reason"),
    header: WordList(
        "Metadata, Meta, Header, Document Information, Tags, Version, Title, Technical Story, \
        Table of Contents, Contents, Supersedes, Superseded By, Status Date, Status and Date",
    ),
    context: WordList(
        "Context, Context and Problem Statement, Context & Problem Statement, Context and Problem, \
        Background, Problem, Problem Statement, Motivation",
    ),
    decision: WordList(
        "Decision, Decision Outcome, Decisions, The Decision, Solution, Proposed Solution, \
        Proposed Decision",
    ),
    options: WordList(
        "Considered Options, Options Considered, Options, Alternatives, Alternatives Considered, \
        Considered Alternatives",
    ),
    rationale: WordList("Rationale, Justification, Reasoning"),
    consequences: WordList("Consequences, Trade-offs, Implications"),
    confirmation: WordList("Confirmation, Validation, Compliance"),
    constraints: WordList("Constraints"),
    notes: WordList("Notes"),
    amendment: WordList(
        "Update, Amendment, Amendments, Amended, Addendum, Addenda, Updates, Updated, Errata, Erratum, \
         Postscript, Correction, Clarification",
    ),
    history: WordList("Changelog, Notes, Note, History, Revision, Revisions"),
    title_column: WordList("Title, Decision, Name, Topic, Subject"),
    id_column: WordList(
        "Index, ID, ADR, ADRs, No, Nr, Num, Number, ADR ID, ADR No, ADR Number, Record, Document, \
        File, Link",
    ),
    nothing: WordList("None recorded"),
    prompt: "Fill this in, or say that there is nothing to record.",
    depended_on_by: WordList("depended on by"),
    implements: WordList("implements"),
    implemented_by: WordList("implemented by"),
    extends: WordList("extends, builds on"),
    ..Language::BLANK
};
