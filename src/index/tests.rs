use crate::testing::{rules_of, tree};

const FULL_TABLE: &str = "| ADR | Status |\n|---|---|\n| [1](0001-t1.md) | Accepted |\n| [2](0002-t2.md) | Accepted |\n\
    | [3](0003-t3.md) | Accepted |\n| [4](0004-t4.md) | Deprecated |\n";

/// The rules that fire on four records, of which the last is deprecated, under this README.
fn findings(readme: &str) -> Vec<&'static str> {
    let record = |n: usize| {
        format!(
            "==> adr/000{n}-t{n}.md <==\n# Tool {n}\n\nStatus: {}\n",
            if n == 4 { "Deprecated" } else { "Accepted" }
        )
    };
    rules_of(
        &tree(&(1..=4).map(record).collect::<String>()).with(&format!("==> adr/README.md <==\n{readme}")).findings(),
    )
}

#[test]
fn what_only_mentions_records_is_not_judged() {
    for aside in [
        "## Changelog\n\n| Date | ADR | Change |\n|---|---|---|\n| May | ADR-0001 | a |\n| June | ADR-0001 | b |\n",
        "## Numbering\n\n- 0100-0199: web\n- `0042-example.md`\n",
        "## Rollout\n\n| ADR | Status |\n|---|---|\n| [1](0001-t1.md) | Pending |\n",
        "| 0005 | Reserved for billing |\n",
    ] {
        let gap = if aside.starts_with('|') { "" } else { "\n" };
        assert_eq!(findings(&format!("{FULL_TABLE}{gap}{aside}")), [""; 0], "{aside}");
    }
}

#[test]
fn every_way_of_listing_a_record_counts() {
    for readme in [
        "## Current ADRs\n\n- [1](0001-t1.md)\n- [2](0002-t2.md)\n- [3](0003-t3.md)\n- [4](0004-t4.md)\n",
        "- [1](0001-t1.md), [2](0002-t2.md)\n- [3](0003-t3.md)\n- [4](0004-t4.md)\n",
        "| # | Title |\n|---|---|\n| 0001 | a |\n| 0002 | b |\n| 0003 | c |\n| ~~0004~~ | d |\n",
        "## Accepted\n\n- [1](0001-t1.md)\n- [2](0002-t2.md)\n- [3](0003-t3.md)\n\n## Retired\n\n- [4](0004-t4.md)\n  - [3](0003-t3.md) is related\n",
    ] {
        assert_eq!(findings(readme), [""; 0], "{readme}");
    }
}

#[test]
fn a_wrong_state_and_a_missing_row_are_seen_in_every_shape() {
    for (header, row) in [
        ("| Area | ADR | Status |\n|---|---|---|\n", "| web | [N](000N-tN.md) | STATE |\n"),
        ("| 番号 | タイトル | ステータス |\n|---|---|---|\n", "| N | x | STATE |\n"),
        ("| ADR | Status |\n|---|---|\n", "| <a href=\"000N-tN.md\">N</a> | STATE |\n"),
        ("", "- [000N](000N-tN.md) - STATE - 2024-05-01\n"),
        ("", "- [000N](000N-tN.md) `STATE`\n"),
        ("", "- **STATE** [000N](000N-tN.md)\n"),
        ("", "- Tool N ([000N](000N-tN.md)): STATE\n"),
    ] {
        let rows = [("1", "Approved"), ("2", "Rejected"), ("3", "Accepted")]
            .map(|(number, state)| row.replace('N', number).replace("STATE", state));
        assert_eq!(
            findings(&format!("{header}{}", rows.concat())),
            ["index-missing-entry", "index-wrong-entry"],
            "{row}"
        );
    }
}

/// The rules that fire under this README where record 2 supersedes record 1, whose status is `old`.
fn after_supersession(old: &str, readme: &str) -> Vec<&'static str> {
    let files = format!(
        "==> adr/0001-a.md <==\n# A\n\nStatus: {old}\n==> adr/0002-b.md <==\n# B\n\nStatus: Accepted\nSupersedes: ADR-0001\n\
         ==> adr/README.md <==\n{readme}"
    );
    rules_of(&tree(&files).findings())
}

#[test]
fn a_status_that_says_both_agrees_with_either() {
    let index =
        |cell: &str| format!("| ADR | Status |\n|-|-|\n| [1](0001-a.md) | {cell} |\n| [2](0002-b.md) | Accepted |\n");
    for (old, cell, expected) in [
        ("Superseded by ADR-0002", "Accepted (superseded by 0002)", &[][..]),
        ("Accepted (superseded by ADR-0002)", "Superseded", &[]),
        ("Accepted 2024-01-01, superseded 2024-02-01 by ADR-0002", "Accepted", &[]),
        ("Superseded by ADR-0002 (paging only)", "Accepted", &[]),
        ("Superseded by ADR-0002", "Accepted", &["index-wrong-entry"]),
        ("Accepted (superseded by ADR-0002)", "Rejected", &["index-wrong-entry"]),
    ] {
        assert_eq!(after_supersession(old, &index(cell)), expected, "{old} / {cell}");
    }
}

#[test]
fn a_superseded_record_belongs_in_its_group() {
    for (readme, expected) in [
        ("## Accepted\n\nNEW\n\n**Superseded**\n\nOLD\n", &[][..]),
        ("## Accepted\n\nNEW\n\n<details><summary>Superseded</summary>\n\nOLD\n\n</details>\n", &[]),
        ("OLD\nNEW\n\n## Superseded\n\nNEW supersedes ADR-0001\n", &[]),
        ("## Active\n\nOLD\nNEW\n", &[]),
        ("## Active\n\nOLD\nNEW\n\n## Superseded\n\nNone yet.\n", &["index-wrong-entry"]),
    ] {
        let readme = readme.replace("OLD", "- [1](0001-a.md)").replace("NEW", "- [2](0002-b.md)");
        assert_eq!(after_supersession("Superseded by ADR-0002", &readme), expected, "{readme}");
    }
}

#[test]
fn a_number_cell_must_match_its_link_unless_it_counts_rows() {
    for (numbers, expected) in [([1, 2, 3, 4], &[][..]), ([1, 2, 3, 3], &["index-wrong-entry"]), ([4, 3, 2, 1], &[])] {
        let rows = numbers.iter().zip(1..).map(|(cell, n)| format!("| 000{cell} | [Tool](000{n}-t{n}.md) |\n"));
        assert_eq!(findings(&format!("| # | Title |\n|-|-|\n{}", rows.collect::<String>())), expected, "{numbers:?}");
    }
}
