use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::report::{Appearance, text};
use crate::testing::{Tree, assert_generated, rules_of, seeded, tree};

#[test]
fn each_id_leads_to_its_rule() {
    assert!(ALL.iter().map(|rule| &rule.id).eq(&RuleId::ALL));
}

#[test]
fn each_bad_example_is_reported_by_its_rule_alone() {
    for rule in ALL {
        let given = tree(rule.given);
        let findings = given.with(&rule.bad()).introduces(&given);
        let is_alone = !findings.is_empty() && findings.iter().all(|finding| finding.is(rule.id));
        assert!(is_alone, "{}: {:?}", rule.id, rules_of(&findings));
        assert!(findings.iter().all(|finding| !finding.help.is_empty()), "{} does not say what to do", rule.id.name());
        insta::assert_snapshot!(rule.id.name(), text::findings(findings.iter(), Appearance::default()));
    }
}

#[test]
fn each_good_example_passes() {
    for rule in ALL {
        let given = tree(rule.given);
        assert_eq!(rules_of(&given.with(&rule.good()).introduces(&given)), [""; 0], "{}", rule.id.name());
    }
}

#[test]
fn a_fault_is_old_once_it_is_committed() {
    for rule in ALL {
        let faulty = tree(rule.given).with(&rule.bad());
        assert_eq!(rules_of(&faulty.introduces(&faulty)), [""; 0], "{}", rule.id.name());
    }
}

#[test]
fn the_rules_page_is_current() {
    let rows: String =
        ALL.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.id.name(), rule.finds)).collect();
    let sections: String = ALL.iter().map(|rule| format!("\n## {}\n\n{}", rule.id.name(), rule.markdown())).collect();
    let opening = "# Rules\n\n<!-- Generated from src/rules by `UPDATE_GENERATED=1 cargo test --lib`. -->\n\n\
        Errors are for what is provably broken or declared; guesses only warn. [`rules:`](settings.md) sets any rule to\n\
        `error`, `warning` or `off`, and `adrgate explain RULE` prints its section. The tests run every example.\n";
    assert_generated("docs/rules.md", &format!("{opening}\n| Rule | Finds |\n|---|---|\n{rows}{sections}"));
}

/// A record of a frozen log, with faults of its own.
#[derive(Debug, Clone)]
struct SampleRecord {
    state: &'static str,
    date: &'static str,
    words: Vec<&'static str>,
    has_dead_link: bool,
    depends_on: Option<usize>,
    cites: usize,
}

/// How a log is laid out, none of which changes what it says.
#[derive(Debug, Clone, Default)]
struct LogLayout {
    moved: bool,
    renamed: Option<usize>,
    renumbered: Option<usize>,
    crlf: bool,
    wrapped: bool,
    stars: bool,
}

prop_compose! {
    fn sample()(
        state in select(&["Accepted", "Proposed", "Rejected", "Superseded", "Acepted"]),
        date in select(&["2024-05-01", "2024-02-30", "May 1, 2024"]),
        words in vec(select(&["queue", "café", "*cache*", "`a_b`", "注文", "it's", "(so)"]), 1..12),
        has_dead_link in any::<bool>(),
        depends_on in prop::option::of(0..9usize),
        cites in 0..3usize,
    ) -> SampleRecord {
        SampleRecord { state, date, words, has_dead_link, depends_on, cites }
    }
}

fn samples() -> impl Strategy<Value = Vec<SampleRecord>> {
    vec(sample(), 3..7)
}

fn render(samples: &[SampleRecord], layout: &LogLayout) -> Tree {
    let dir = if layout.moved { "docs/decisions" } else { "docs/adr" };
    let number = |at: usize| if layout.renumbered == Some(at) { 40 } else { at + 1 };
    let name = |at: usize| {
        format!("{:04}-{}-{at}.md", number(at), if layout.renamed == Some(at) { "better" } else { "choice" })
    };
    let mut files = format!("==> .adrgate.yml <==\nlogs:\n  - path: {dir}\n    frozen: strict\n");
    for (at, sample) in samples.iter().enumerate() {
        let relation =
            sample.depends_on.map_or(String::new(), |other| format!("\nDepends on: ADR-{:04}\n", number(other)));
        let text = format!(
            "# {}. Choice {at}\n\nStatus: {}\n\nDate: {}\n{relation}\n## Context\n\n{}\n\n{} See [ADR-{:04}]({}).{}\n",
            number(at),
            sample.state,
            sample.date,
            sample.words.join(if layout.wrapped { "\n" } else { " " }),
            if layout.stars { '*' } else { '-' },
            number(sample.cites),
            name(sample.cites),
            if sample.has_dead_link { " And [this](gone.png)." } else { "" },
        );
        files +=
            &format!("==> {dir}/{} <==\n{}", name(at), if layout.crlf { text.replace('\n', "\r\n") } else { text });
    }
    tree(&files)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_side_compared_with_itself_introduces_nothing(samples in samples()) {
        let side = render(&samples, &LogLayout::default());
        prop_assert_eq!(rules_of(&side.introduces(&side)), [""; 0]);
    }

    #[test]
    fn moving_renaming_renumbering_and_reformatting_introduce_nothing(
        samples in samples(),
        (moved, crlf, wrapped, stars) in any::<(bool, bool, bool, bool)>(),
        renamed in prop::option::of(0..3usize),
        renumbered in prop::option::of(0..3usize),
    ) {
        let after = render(&samples, &LogLayout { moved, renamed, renumbered, crlf, wrapped, stars });
        prop_assert_eq!(rules_of(&after.introduces(&render(&samples, &LogLayout::default()))), [""; 0]);
    }

    #[test]
    fn a_changed_word_is_seen_through_any_reformatting(samples in samples(), (crlf, wrapped) in any::<(bool, bool)>()) {
        let mut settled = samples;
        settled[0].state = "Accepted";
        let mut edited = settled.clone();
        edited[0].words[0] = "never";
        let after = render(&edited, &LogLayout { crlf, wrapped, renumbered: Some(0), ..LogLayout::default() });
        let findings = after.introduces(&render(&settled, &LogLayout::default()));
        prop_assert_eq!(rules_of(&findings), ["frozen-edit"]);
        prop_assert!(findings[0].place.quoted().contains("never"));
    }
}
