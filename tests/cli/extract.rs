//! `extract`

use crate::support::*;

const PLAN: &str = "# Plan\n\n### ADR: Cache prices\n- **Context:** Prices are read often\n  and change seldom.\n\
    - **Decision:** Keep them in memory.\n- **Rationale:** Reads get faster. However, prices can be stale.\n\n\
    ```markdown\n### ADR: Only an example\n```\n";
const EXTRACT: &str = "extract plans/plan.md --story SHOP-7 --date 2024-05-02";
const RECORD: &str = "adr/ADR-0001-cache-prices.md";

#[test]
fn a_plan_starts_a_log_and_is_extracted_once() {
    let repo = Repo::new();
    repo.write("plans/plan.md", PLAN).ok(EXTRACT);
    assert_eq!(repo.listed("file"), [RECORD]);
    for part in ["status: Accepted", "story-ref: SHOP-7", "Ada", "and change seldom.", "(../plans/plan.md)"] {
        repo.holds(RECORD, part);
    }
    repo.holds(RECORD, "### Positive\n\n- Reads get faster.\n\n### Negative\n\n- However, prices can be stale.\n");
    assert!(!repo.read(RECORD).contains("Neutral"));
    repo.holds("plans/plan.md", "> Generated: [ADR-0001](../adr/ADR-0001-cache-prices.md)");
    repo.holds("adr/README.md", "| Cache prices | Accepted | 2024-05-02 |").holds(SETTINGS, "story").finds("", &[]);
    repo.untouched(EXTRACT, 0);
}

#[test]
fn each_profile_gets_records_in_its_own_style() {
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile}"));
        repo.write("plans/plan.md", PLAN).commit().ok(EXTRACT);
        assert_eq!(repo.listed("status"), ["accepted"; 2], "{profile}");
        repo.stage().finds("--staged", &[]);
    }
}

#[test]
fn the_architecture_document_gets_the_links_in_its_section() {
    for heading in ["## 7. Choices", "## Design decisions"] {
        let repo = Repo::new();
        repo.write("docs/arch.md", format!("# Shop\n\n{heading}\n\nSo far:\n\n## 8. Risks\n"))
            .write("plans/plan.md", PLAN);
        repo.ok(&format!("{EXTRACT} --architecture-doc docs/arch.md"));
        let text = repo.read("docs/arch.md");
        let order = ["So far:", "(../adr/ADR-0001-cache-prices.md)", "## 8."].map(|part| text.find(part).unwrap());
        assert!(order.is_sorted(), "{text}");
    }
}
