//! Temporary repositories, and assertions on what a command did.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_adrgate");
pub const PROFILES: [&str; 7] = ["madr", "nygard", "strict", "story", "spec", "dated", "archive"];

/// The records of [`Repo::with_log`].
pub const ONE: &str = "docs/adr/0001-use-postgres.md";
pub const TWO: &str = "docs/adr/0002-use-a-queue.md";
pub const THREE: &str = "docs/adr/0003-use-rust.md";
pub const README: &str = "docs/adr/README.md";
pub const SETTINGS: &str = ".adrgate.yml";

/// A record with frontmatter, whose text is its own.
pub fn record(title: &str, status: &str) -> String {
    format!(
        "---\nstatus: {status}\ndate: 2024-05-01\n---\n\n# {title}\n\n## Context\n\nWe asked whether to {title}.\n\n\
         ## Decision\n\nWe will {title} from now on.\n\n## Consequences\n\nTo {title} takes work.\n"
    )
}

/// The folder of a script that runs the Windows build, when `.ci/windows` plays the cases.
pub fn under_wine() -> Option<PathBuf> {
    std::env::var_os("ADRGATE_UNDER_WINE").map(PathBuf::from)
}

pub fn markers(name: &str) -> String {
    format!("<!-- BEGIN GENERATED: {name} -->\n<!-- END GENERATED: {name} -->\n")
}

/// A folder that commands run in. Its siblings share one temporary home.
pub struct Repo {
    home: Rc<TempDir>,
    pub root: PathBuf,
    env: Vec<(String, String)>,
}

impl Repo {
    pub fn without_git() -> Repo {
        let home = Rc::new(TempDir::new().unwrap());
        let root = home.path().join("project");
        fs::create_dir(&root).unwrap();
        Repo { home, root, env: Vec::new() }
    }

    pub fn new() -> Repo {
        let repo = Repo::without_git();
        repo.git("init -q -b main");
        repo.git("config user.name Ada");
        repo
    }

    /// Three accepted records, committed on `main`.
    pub fn with_log() -> Repo {
        let repo = Repo::new();
        repo.fill().commit();
        repo
    }

    pub fn fill(&self) -> &Repo {
        self.add("0001-use-postgres").add("0002-use-a-queue").add("0003-use-rust")
    }

    /// Another folder, by its path from this one.
    pub fn at(&self, path: &str) -> Repo {
        Repo { home: self.home.clone(), root: self.root.join(path), env: self.env.clone() }
    }

    pub fn env(&self, name: &str, value: &str) -> Repo {
        let env = self.env.iter().cloned().chain([(name.to_owned(), value.to_owned())]).collect();
        Repo { home: self.home.clone(), root: self.root.clone(), env }
    }

    pub fn cloned(&self, options: &str) -> Repo {
        let url = format!("file://{}", self.root.display().to_string().replace('\\', "/"));
        self.git(&format!("clone -q {options} '{url}' ../clone"));
        self.at("../clone")
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Repo {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes an accepted record to `docs/adr`, titled after its slug.
    pub fn add(&self, stem: &str) -> &Repo {
        self.add_as(stem, "accepted")
    }

    pub fn add_as(&self, stem: &str, status: &str) -> &Repo {
        let words = stem.split_once('-').unwrap().1.replace('-', " ");
        self.write(&format!("docs/adr/{stem}.md"), record(&(words[..1].to_uppercase() + &words[1..]), status))
    }

    /// Settings for `docs/adr`, as the inside of a YAML flow mapping.
    pub fn configure(&self, keys: &str) -> &Repo {
        self.write(SETTINGS, format!("logs:\n  - {{path: docs/adr, {keys}}}\n"))
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    #[track_caller]
    pub fn holds(&self, path: &str, part: &str) -> &Repo {
        let text = self.read(path);
        assert!(text.contains(part), "{path} lacks {part:?}:\n{text}");
        self
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) -> &Repo {
        self.holds(path, old).write(path, self.read(path).replacen(old, new, 1))
    }

    pub fn append(&self, path: &str, text: &str) -> &Repo {
        self.write(path, self.read(path) + text)
    }

    pub fn remove(&self, path: &str) -> &Repo {
        fs::remove_file(self.root.join(path)).unwrap();
        self
    }

    /// Every file outside `.git`.
    pub fn files(&self) -> BTreeMap<PathBuf, String> {
        let (mut files, mut folders) = (BTreeMap::new(), vec![self.root.clone()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if !path.is_dir() {
                    let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
                    files.insert(path.strip_prefix(&self.root).unwrap().to_owned(), text);
                } else if !path.ends_with(".git") {
                    folders.push(path);
                }
            }
        }
        files
    }

    /// A command that sees none of the caller's git, CI or hook settings, and finds the built binary first.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let ours = under_wine().unwrap_or_else(|| Path::new(BINARY).parent().unwrap().to_owned());
        let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&inherited))).unwrap();
        command.args(words(line)).current_dir(&self.root).env_clear().env("PATH", path).env("HOME", self.home.path());
        command
            .envs(["SYSTEMROOT", "LLVM_PROFILE_FILE"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CEILING_DIRECTORIES", self.home.path());
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Ada").env(format!("GIT_{role}_EMAIL"), "ada@example.com");
            command.env(format!("GIT_{role}_DATE"), "2024-05-01T09:00:00Z");
        }
        command.envs(self.env.iter().cloned());
        command
    }

    pub fn exec(&self, program: &str, line: &str, input: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(program, line)).write_stdin(input).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { line: line.to_owned(), code: output.status.code(), stdout, stderr }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.exec(BINARY, line, "")
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.run(line).exits(0)
    }

    /// Runs a command that must end with `code` and change no file.
    #[track_caller]
    pub fn untouched(&self, line: &str, code: i32) -> Ran {
        let before = self.files();
        let ran = self.run(line).exits(code);
        assert_eq!(self.files(), before, "{ran}");
        ran
    }

    /// Checks, and expects just these findings, each as `level rule` or `level rule file-name`. Gives the report.
    #[track_caller]
    pub fn finds(&self, options: &str, expected: &[&str]) -> Value {
        let ran = self.run(&format!("check --format json {options}"));
        let report = ran.json();
        let line = |finding: &Value| {
            let [level, rule, path] = ["level", "rule", "path"].map(|key| finding[key].as_str().unwrap());
            let short = format!("{level} {rule}");
            if expected.contains(&&*short) { short } else { format!("{short} {}", path.rsplit('/').next().unwrap()) }
        };
        let mut found: Vec<String> = items(&report["findings"]).iter().map(line).collect();
        let mut expected = expected.to_vec();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{ran}");
        ran.exits(i32::from(expected.iter().any(|finding| finding.starts_with("error"))));
        report
    }

    /// One field of each record, as `list` gives it.
    #[track_caller]
    pub fn listed(&self, field: &str) -> Vec<String> {
        column(&self.ok("list --format json").json()["records"], field)
    }

    pub fn try_git(&self, line: &str) -> Ran {
        self.exec("git", line, "")
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        self.try_git(line).exits(0).stdout.trim().to_owned()
    }

    #[track_caller]
    pub fn stage(&self) -> &Repo {
        self.git("add -A");
        self
    }

    #[track_caller]
    pub fn commit(&self) -> &Repo {
        self.stage().git("commit -q --no-verify --allow-empty -m Work");
        self
    }

    #[track_caller]
    pub fn switch(&self, to: &str) -> &Repo {
        self.git(&format!("switch -q {to}"));
        self
    }
}

/// Splits at spaces outside single quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts.flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }).collect()
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}"))
}

pub fn column(list: &Value, field: &str) -> Vec<String> {
    items(list).iter().map(|item| item[field].as_str().unwrap_or("null").to_owned()).collect()
}

/// A command that has ended.
pub struct Ran {
    line: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl std::fmt::Display for Ran {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "`{}` ended with {:?}\n{}{}", self.line, self.code, self.stdout, self.stderr)
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert!(self.code == Some(code) && !self.stderr.contains("panicked"), "expected exit {code}, but {self}");
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Ran {
        assert!(self.stdout.contains(part) || self.stderr.contains(part), "expected {part:?}, but {self}");
        self
    }

    #[track_caller]
    pub fn omits(self, part: &str) -> Ran {
        assert!(!self.stdout.contains(part) && !self.stderr.contains(part), "did not expect {part:?}, but {self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self}"))
    }
}
