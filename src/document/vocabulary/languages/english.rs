//! English.

use super::{Language, Words};

pub const ENGLISH: Language = Language {
    name: "English",
    proposed: Words(
        "proposed, draft, pending, in review, provisional, open, under review, review, proposal, \
        in discussion, under discussion, concept, proposition",
    ),
    accepted: Words(
        "accepted, approved, implemented, active, adopted, decided, final, implementable, ratified, \
        agreed, amended",
    ),
    rejected: Words("rejected, declined, withdrawn, abandoned"),
    deprecated: Words("deprecated, retired, obsolete, reverted, obsoleted"),
    superseded: Words("superseded, superceded, replaced"),
    by: Words("by"),
    formerly: "was",
    supersedes: Words("supersedes, supercedes, replaces"),
    amends: Words("amends, amends in part, supersedes in part, partly supersedes, partially supersedes"),
    amended_by: Words(
        "amended by, amended in part by, superseded in part by, superceded in part by, \
        partly superseded by, partially superseded by, partially superceded by, \
        superseded partially by, partially replaced by",
    ),
    depends_on: Words("depends on"),
    related: Words("related, related adrs, related adr, related decisions, related to, relates to"),
    status: Words("Status, ADR Status, Decision Status, Current Status"),
    other_status: Words("State, Status Date, Status and Date"),
    date: Words("Date, Decision Date"),
    other_date: Words(
        "Date Decided, Decided, Decided On, Date Accepted, Data, Created, Created At, Created On, \
        Date Created, Creation Date, Last Modified, Last Updated, Updated",
    ),
    people: Words(
        "Deciders, Decision Makers, Consulted, Informed, Author, Authors, Owner, Owners, Reviewers, \
        Approvers, Stakeholders, Participants",
    ),
    reason: Words("Reason"),
    header: Words(
        "Metadata, Meta, Header, Document Information, Tags, Version, Title, Technical Story, \
        Table of Contents, Contents, Supersedes, Superseded By, Status Date, Status and Date",
    ),
    context: Words(
        "Context, Context and Problem Statement, Context & Problem Statement, Context and Problem, \
        Background, Problem, Problem Statement, Motivation",
    ),
    decision: Words(
        "Decision, Decision Outcome, Decisions, The Decision, Solution, Proposed Solution, \
        Proposed Decision",
    ),
    options: Words(
        "Considered Options, Options Considered, Options, Alternatives, Alternatives Considered, \
        Considered Alternatives",
    ),
    rationale: Words("Rationale, Justification, Reasoning"),
    consequences: Words("Consequences, Trade-offs, Implications"),
    confirmation: Words("Confirmation, Validation, Compliance"),
    constraints: Words("Constraints"),
    notes: Words("Notes"),
    amendment: Words(
        "Update, Amendment, Amendments, Amended, Addendum, Addenda, Updates, Updated, Changelog, \
        Notes, Note, History, Revision, Revisions, Errata, Erratum, Postscript, Correction, \
        Clarification",
    ),
    title_column: Words("Title, Decision, Name, Topic, Subject"),
    id_column: Words(
        "Index, ID, ADR, ADRs, No, Nr, Num, Number, ADR ID, ADR No, ADR Number, Record, Document, \
        File, Link",
    ),
    nothing: Words("None recorded"),
    prompt: "Fill this in, or say that there is nothing to record.",
    depended_on_by: Words("depended on by"),
    implements: Words("implements"),
    implemented_by: Words("implemented by"),
    extends: Words("extends, builds on"),
    ..Language::BLANK
};
