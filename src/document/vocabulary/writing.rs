//! The labels and the stock phrases that a new record is made from, and the words that commands sort text by.

/// The fields that a new record fills with its author.
pub const AUTHOR_LABELS: &[&str] = &["author", "authors", "deciders", "decisionmakers"];
/// Parts of the labels that say a record was agreed to, which is never true of a new one.
pub const SIGN_OFFS: &[&str] = &["approved", "reviewed", "accepted", "ratified", "signedoff", "signoff"];
/// Keys that tell a site or a tool how to treat the page, and say nothing about the decision.
#[rustfmt::skip]
pub const PAGE_KEYS: &[&str] = &[
    "layout", "template", "parent", "grandparent", "menu", "collection", "section", "navexclude", "haschildren",
    "hastoc", "toc", "hide", "hidetitle", "displayedsidebar", "sidebar", "comments", "lang", "language", "license",
    "licence", "schema", "schemaversion",
];
/// Values that only name the kind of document, as in `type: adr`.
pub const DOCUMENT_KINDS: &[&str] =
    &["adr", "adrs", "decision", "decisions", "decisionrecord", "architecturedecisionrecord"];
/// The phrases that make a sentence a negative or a neutral consequence.
#[rustfmt::skip]
pub const CONSEQUENCE_CUES: [(&str, &[&str]); 2] = [
    ("Negative", &["but", "however", "at the cost of", "although", "though", "downside", "drawback", "trade off", "tradeoff", "unfortunately", "at the expense of"]),
    ("Neutral", &["neutral", "no impact", "no effect", "unchanged", "unaffected", "either way", "note that"]),
];
/// Their full stop ends no sentence.
pub const ABBREVIATIONS: &[&str] = &["e.g.", "i.e.", "vs.", "cf.", "Dr.", "Mr.", "Ms.", "Mrs.", "approx.", "No."];
/// Fields that hold an id, though only `normalize` takes it from there.
pub const OTHER_ID_LABELS: &[&str] = &["adrid", "adrnumber", "adrno", "identifier"];
/// The openings of a sentence in which a record names itself.
pub const INTRODUCTIONS: &[&str] = &[
    "this is ",
    "this record is ",
    "this document is ",
    "this decision is ",
    "this adr is ",
    "this adr (",
    "this record (",
];
/// How the prompts of Nygard's, adr-tools' and MADR's templates open.
pub const KNOWN_PROMPTS: &[&str] = &[
    "The issue motivating this decision",
    "The change that we're proposing",
    "What becomes easier or more difficult",
    "What is the issue that we're seeing",
    "What is the change that we're proposing",
    "Describe the context and problem statement",
    "Chosen option: \"{title of option 1}\"",
    "Chosen option: \"[option 1]\"",
];
/// All that a section says when it is still to be written.
pub const STUBS: &[&str] = &["TODO", "TBD", "FIXME", "...", "…"];
/// Tags that are never closed, and remarks that are not there to be replaced.
pub const NO_MARKERS: &[&str] = &["br", "hr", "p", "li", "x", "optional"];
/// A record has these only when there is something to put in them, however common they are.
pub const OPTIONAL_SECTIONS: &[&str] =
    &["references", "links", "moreinformation", "notes", "related", "seealso", "changelog", "reviews", "openquestions"];

/// Words for a state that say more than the state: that the work is done, or how a decision ended. Commands never
/// write them, since they cannot know.
#[rustfmt::skip]
pub const CLAIMS_MORE: &[&str] = &[
    "implement", "final", "amended", "done", "living", "reverted", "withdrawn", "abandon", "deferred", "stagnant", "moved",
    "review", "discussion", "lastcall", "umgesetzt", "zurückgezogen", "ingetrokken", "wdroż", "wycofan", "реализ", "отозвано",
    "実装", "实施", "实现", "實作", "實施", "撤回", "구현", "철회",
];
/// Headings that `normalize` files under a section of another name, both as their keys.
pub const FILED_UNDER: &[(&str, &str)] =
    &[("proposal", "decision"), ("invariants", "constraints"), ("nonfunctionalrequirements", "qualityattributes")];
