//! What the unit tests share: sides in memory, and seeded property tests.

use proptest::test_runner::{Config, RngSeed};

use crate::check::gate::OtherBranches;
use crate::check::{Comparison, Gate, Options};
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{TipFiles, TipReader};
use crate::snapshot::{Content, Snapshot};

/// Files in memory, and the paths that another branch holds.
#[derive(Clone, Default)]
pub struct Tree {
    pub snapshot: Snapshot,
    on_main: Vec<String>,
}

impl Tree {
    pub fn of(snapshot: &Snapshot) -> Tree {
        Tree { snapshot: snapshot.clone(), on_main: Vec::new() }
    }

    /// This tree with the files of a rule's example, each under a `==> path <==` line.
    pub fn with(&self, files: &str) -> Tree {
        let mut tree = self.clone();
        for (name, text) in files.split("==> ").filter_map(|file| file.split_once(" <==\n")) {
            match name.split_once(" (") {
                Some((path, "deleted)")) => tree.snapshot.remove(path),
                Some((path, "on main)")) => tree.on_main.push(path.to_owned()),
                Some((path, "Windows-1252)")) => tree.snapshot.put(path, &encoding_rs::WINDOWS_1252.encode(text).0),
                _ => tree.snapshot.put(name, text.as_bytes()),
            }
        }
        tree
    }

    /// What `self` introduces over `before`.
    pub fn introduces(&self, before: &Tree) -> Vec<Finding> {
        let mut findings = self.check_against(vec![before.snapshot.clone()]);
        findings.retain(|finding| !finding.is_old);
        findings
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.check_against(Vec::new())
    }

    fn check_against(&self, before: Vec<Snapshot>) -> Vec<Finding> {
        let gate = Gate::new(Options { allow_empty: true, ..Options::default() });
        let comparison = Comparison { after: self.snapshot.clone(), before, ..Comparison::default() };
        let rivals = |side: &Side| {
            Ok(vec![TipReader::new(side).read("main", TipFiles { added: &self.on_main, ..TipFiles::default() })])
        };
        let run = gate.run_with(&comparison, OtherBranches { rivals: &rivals, ..OtherBranches::default() });
        run.unwrap().verdict.findings
    }
}

pub fn tree(files: &str) -> Tree {
    Tree::default().with(files)
}

pub fn text_of(snapshot: &Snapshot, path: &str) -> String {
    let Ok(Some(Content::Bytes(bytes))) = snapshot.read(path) else { panic!("there is no {path}") };
    String::from_utf8(bytes).unwrap()
}

pub fn rules_of(findings: &[Finding]) -> Vec<&'static str> {
    findings.iter().map(|finding| finding.rule_name()).collect()
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(0xAD12), failure_persistence: None, ..Config::default() }
}

/// Compares a committed file with what the code generates. `UPDATE_GENERATED=1` rewrites it.
#[expect(clippy::disallowed_methods)]
pub fn assert_generated(path: &str, generated: &str) {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&file, generated).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap_or_default();
    assert!(committed == generated, "{path} is out of date; run `UPDATE_GENERATED=1 cargo test --lib`");
}
