//! The manual's examples are run, so that they stay true.

use crate::script::{self, write_files};
use crate::support::*;

pub fn page(name: &str) -> String {
    script::read(&format!("docs/{name}"))
}

/// The text under a second-level heading.
pub fn section(name: &str, heading: &str) -> String {
    let mut is_code = false;
    let is_inside = |line: &&str| {
        is_code ^= line.starts_with("```");
        is_code || !line.starts_with("## ")
    };
    let page = page(name);
    let rest = page.split_once(&format!("\n## {heading}\n")).unwrap_or_else(|| panic!("no {heading} in {name}")).1;
    rest.split_inclusive('\n').take_while(is_inside).collect()
}

/// Plays the sessions that `text` shows, and gives the number of commands.
#[cfg(unix)]
fn replay(repo: &Repo, text: &str) -> usize {
    assert_eq!(script::play(repo, text, false), text);
    text.matches("\n$ ").count()
}

#[cfg(unix)]
#[test]
fn the_tutorial_prints_what_it_shows() {
    let repo = Repo::new();
    assert!(replay(&repo, &page("tutorial.md")) > 8);
    repo.finds("", &[]);
}

/// A page with this comment is played from top to bottom, in one new repository.
#[cfg(unix)]
const PLAYED: &str = "<!-- The examples on this page run as a test. -->";

#[cfg(unix)]
#[test]
fn the_played_pages_print_what_they_show() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let names = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let played: Vec<String> = names.filter(|name| name.ends_with(".md") && page(name).contains(PLAYED)).collect();
    assert!(played.len() >= 3, "{played:?}");
    for name in played {
        let now = script::play(&Repo::new(), &page(&name), false);
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(root.join("docs").join(&name), &now).unwrap();
        }
        assert_eq!(now, page(&name), "docs/{name}");
    }
}

#[cfg(unix)]
#[test]
fn the_collision_ends_as_it_is_shown() {
    let repo = Repo::new();
    let sections = "--context 'It is slow.' --decision 'We add one.' --consequence 'It costs more.'";
    repo.ok("init --profile nygard");
    repo.commit().switch("--detach").ok(&format!("new 'Add a queue' {sections}"));
    let queue = repo.commit().git("rev-parse HEAD");
    repo.switch("-c cache main").ok(&format!("new 'Add a cache' {sections}"));
    repo.write("src/cache.py", "# Entries last an hour, per ADR-0002.\n").commit();
    repo.git(&format!("branch -f main {queue}"));
    assert!(replay(&repo, &section("branches.md", "From a collision to the merge")) > 4);
    repo.finds("--citations", &[]);
}

#[test]
fn the_sample_settings_are_valid() {
    let repo = Repo::with_log();
    assert_eq!(write_files(&repo, &page("settings.md")), [SETTINGS]);
    assert_eq!(repo.listed("id").len(), 3);
}

#[test]
fn every_setting_is_documented() {
    let (repo, page) = (Repo::with_log(), page("settings.md"));
    // The refusal of a key that resembles none lists them all.
    for settings in ["?: 1", "logs: [{?: 1}]", "logs: [{folders: {?: 1}}]", "allow: [{?: 1}]", "citations: {?: 1}"] {
        let refusal = repo.write(SETTINGS, settings.replace('?', "zzzzzzzzzz")).run("check").exits(2).stderr;
        for key in refusal.split_once("one of").unwrap().1.split('`').skip(1).step_by(2) {
            assert!(page.contains(&format!("`{key}`")), "docs/settings.md lacks `{key}`");
        }
    }
}

#[test]
fn every_json_field_is_documented() {
    let repo = Repo::with_log();
    repo.add("0003-use-go");
    let outputs = [
        ("check", "/findings/0", "checking.md"),
        ("check", "/summary", "checking.md"),
        ("list", "/records/0", "programs.md"),
        ("show 1", "/record", "programs.md"),
        ("show 9", "/error", "programs.md"),
        ("graph", "/records/0", "programs.md"),
        ("status", "/logs/0", "programs.md"),
    ];
    for (command, pointer, name) in outputs {
        let json = repo.run(&format!("{command} --format json")).json();
        for key in json.pointer(pointer).unwrap().as_object().unwrap().keys() {
            assert!(page(name).contains(&format!("`{key}`")), "docs/{name} lacks `{key}` of `{command}`");
        }
    }
}

#[test]
fn the_sample_plan_is_extracted() {
    let repo = Repo::new();
    let plan = write_files(&repo, &page("editing.md")).remove(0);
    repo.ok(&format!("extract {plan} --story SHOP-7"));
    assert_eq!(repo.listed("status"), ["accepted"]);
}

#[test]
fn the_digest_for_agents_is_kept() {
    let repo = Repo::with_log();
    write_files(&repo, &page("brief.md"));
    repo.write("AGENTS.md", "<!-- decisions -->\n<!-- /decisions -->\n").ok("amend 2 --text 'One is enough.'");
    repo.holds("AGENTS.md", "- [ADR-0002](docs/adr/0002-use-a-queue.md) (amended): We will Use a queue from now on.\n");
}
