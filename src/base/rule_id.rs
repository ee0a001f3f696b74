//! The names and levels of the rules, which settings and flags are checked against long before any rule runs.

use serde::Serialize;

use super::{named_enum, words};

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Warning,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        if self == Level::Error { "error" } else { "warning" }
    }
}

named_enum! {
    /// Every rule, in the order of the manual.
    RuleId {
        UnreadableRecord = "unreadable-record",
        HiddenRecord = "hidden-record",
        BadEncoding = "bad-encoding",
        BadFilename = "bad-filename",
        DuplicateId = "duplicate-id",
        IdMismatch = "id-mismatch",
        NumberingGap = "numbering-gap",
        MisfiledRecord = "misfiled-record",
        MissingFrontmatter = "missing-frontmatter",
        InvalidFrontmatter = "invalid-frontmatter",
        UnknownKey = "unknown-key",
        MissingField = "missing-field",
        BadField = "bad-field",
        BadStatus = "bad-status",
        StatusConflict = "status-conflict",
        BadDate = "bad-date",
        BadTitle = "bad-title",
        DuplicateTitle = "duplicate-title",
        MissingSection = "missing-section",
        SectionOrder = "section-order",
        Placeholder = "placeholder",
        RecordShape = "record-shape",
        HouseRule = "house-rule",
        UnresolvedInference = "unresolved-inference",
        DanglingRelation = "dangling-relation",
        SelfRelation = "self-relation",
        RelationCycle = "relation-cycle",
        SupersessionMismatch = "supersession-mismatch",
        AmendmentMismatch = "amendment-mismatch",
        RetiredDependency = "retired-dependency",
        ProposedDependency = "proposed-dependency",
        CrossLogRelation = "cross-log-relation",
        ProseRelation = "prose-relation",
        BrokenLink = "broken-link",
        BrokenAnchor = "broken-anchor",
        LinkLabelMismatch = "link-label-mismatch",
        IndexMissingEntry = "index-missing-entry",
        IndexWrongEntry = "index-wrong-entry",
        IndexStale = "index-stale",
        IndexMarkers = "index-markers",
        IdTaken = "id-taken",
        FrozenEdit = "frozen-edit",
        IllegalTransition = "illegal-transition",
        RecordRemoved = "record-removed",
        MissingDecision = "missing-decision",
        StalePath = "stale-path",
        StaleLogPath = "stale-log-path",
        DanglingCitation = "dangling-citation",
        AmbiguousCitation = "ambiguous-citation",
        RetiredCitation = "retired-citation",
        ProposedCitation = "proposed-citation",
        UnusedAllow = "unused-allow",
        UnusedCheck = "unused-check",
    }
}

impl RuleId {
    pub fn names() -> Vec<&'static str> {
        RuleId::ALL.iter().map(|id| id.name()).collect()
    }

    /// The rule with this name. The error says what to write instead.
    pub fn parse(name: &str) -> Result<RuleId, String> {
        let found = RuleId::ALL.iter().find(|id| id.name() == name);
        found.copied().ok_or_else(|| words::suggestion(name, &RuleId::names()))
    }
}

impl std::fmt::Display for RuleId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(self.name())
    }
}

named_enum! {
    /// The kinds of an audit's items, in the order of its report.
    #[derive(Serialize)]
    #[serde(rename_all = "kebab-case")]
    ItemKind {
        Expired = "expired",
        ShippedProposal = "shipped-proposal",
        CitedRetired = "cited-retired",
        DeadPath = "dead-path",
        DeadSymbol = "dead-symbol",
        OldProposal = "old-proposal",
    }
}
