//! Two properties of every writing command, on records with odd fields: no word is lost unannounced, and a second
//! run changes nothing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Repo;

/// How a markup writes the parts of a record. `@T`, `@K` and `@V` stand for a heading, a label and a value.
struct Form {
    extension: &'static str,
    title: &'static str,
    field: &'static str,
    heading: &'static str,
    /// What starts the second line of a value.
    wrap: &'static str,
    link: &'static str,
}

const FORMS: [Form; 3] = [
    Form {
        extension: "md",
        title: "# @T\n\n",
        field: "**@K:** @V\n",
        heading: "\n## @T\n\n",
        wrap: "\n",
        link: "[it](@V.md)",
    },
    Form {
        extension: "rst",
        title: "@T\n====================\n\n",
        field: ":@K: @V\n",
        heading: "\n@T\n------------\n\n",
        wrap: "\n   ",
        link: ":doc:`@V`",
    },
    Form {
        extension: "adoc",
        title: "= @T\n\n",
        field: "@K:: @V\n",
        heading: "\n== @T\n\n",
        wrap: "\n",
        link: "xref:@V.adoc[it]",
    },
];

/// Each word that opens with `zz` is someone's writing. `@N` keeps it apart from the other records' words.
const REMARKS: [&str; 5] =
    ["", " (zzboard@N)", " — zzwaiting@N for\nzzlegal@N", ". Zzsentence@N follows", " | Rejected | zzother@N"];
const VALUES: [&str; 6] = [
    "None",
    "N/A",
    "None. Zzbilling@N must\nzzsign@N",
    "None zzyet@N",
    "none (zzask@N)",
    "Nothing, but see zzticket@N",
];
const KEYS: [&str; 5] = [
    "",
    "@K:\n  issues: [zzshop@N]\n  wiki: zzstore@N\n",
    "@K:\n  - name: zzitem@N\n",
    "@K: none # zzcomment@N\n",
    "@K: {zzflow@N: zzmap@N}\n",
];
const RELATIONS: [&str; 4] = ["Depends on", "Supersedes", "Superseded by", "Amended by"];

const COMMANDS: [&str; 14] = [
    "check --fix",
    "link 3 depends-on 2",
    "link 2 amends 1",
    "supersede 1 --by 2",
    "supersede 1 --by 3",
    "accept 3",
    "reject 3 --reason Dear",
    "deprecate 2",
    "amend 2 --text Later --date 2024-06-01",
    "renumber 2 --to 24",
    "new Pool --supersedes 1",
    "extract plan.md",
    "normalize --log docs/adr --yes",
    "init --pointer AGENTS.md",
];

fn record(form: &Form, number: usize, state: &str, (remark, value, key): (&str, &str, &str)) -> String {
    let field =
        |label: &str, value: &str| form.field.replace("@K", label).replace("@V", &value.replace('\n', form.wrap));
    let mut text = String::new();
    if !key.is_empty() && form.extension == "md" {
        let keys = RELATIONS.map(|label| key.replace("@K", &label.to_lowercase().replace(' ', "-")));
        text += &format!("---\n{}---\n\n", keys.concat());
    }
    text += &form.title.replace("@T", &format!("{number}. Use t{number}"));
    text += &field("Status", &format!("{state}{remark}"));
    text += &field("Date", "2024-05-01");
    text.extend(RELATIONS.map(|label| field(label, value)));
    // The link has a wrong number, for `--fix` to repair.
    let context = format!("Zzneed@N, as in {}.\n", form.link.replace("@V", "0009-use-t1"));
    for (heading, body) in [("Context", context.as_str()), ("Decision", "We take zztool@N.\n")] {
        text += &(form.heading.replace("@T", heading) + body);
    }
    text.replace("@N", ["a", "b", "c"][number - 1])
}

fn log(form: &Form, oddities: (&str, &str, &str)) -> Repo {
    let repo = Repo::without_git();
    for (number, state) in [(1, "Accepted"), (2, "Accepted"), (3, "Proposed")] {
        repo.write(
            &format!("docs/adr/000{number}-use-t{number}.{}", form.extension),
            record(form, number, state, oddities),
        );
    }
    repo.write("plan.md", "### ADR: Pool\n- **Context:** zzslow\n- **Decision:** zzpool\n- **Rationale:** zzquick\n");
    repo.write("AGENTS.md", "Zzrules\n\n<!-- adrgate:log -->\nZzinside\n<!-- /adrgate:log -->\n");
    repo
}

fn writing(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| word.starts_with("zz")).collect()
}

fn assert_properties(form: &Form, oddities: (&str, &str, &str)) {
    let mut writers = BTreeSet::new();
    for command in COMMANDS {
        let repo = log(form, oddities);
        let before = repo.files();
        let ran = repo.run(command);
        let after = repo.files();
        if after == before {
            continue;
        }
        writers.insert(command);
        let mut left = writing(&(after.values().cloned().collect::<String>() + &ran.stdout));
        for word in writing(&before.values().cloned().collect::<String>()) {
            let at = left.iter().position(|other| *other == word);
            left.swap_remove(at.unwrap_or_else(|| panic!("`{word}` was lost by {ran}\n{after:#?}")));
        }
        let again = repo.run(command);
        assert_eq!(repo.files(), after, "a second run wrote too: {again}");
    }
    assert!(writers.len() > COMMANDS.len() / 3, "only {writers:?} wrote");
}

proptest! {
    #![proptest_config(Config {
        cases: Config::default().cases / 32,
        rng_seed: RngSeed::Fixed(0xAD12),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn no_word_is_lost_and_a_second_run_changes_nothing(
        oddities in (prop::sample::select(&REMARKS[..]), prop::sample::select(&VALUES[..]), prop::sample::select(&KEYS[..]))
    ) {
        for form in &FORMS {
            assert_properties(form, oddities);
        }
    }
}
