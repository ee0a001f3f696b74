//! A temporary repository for looking at a remote's file names, so that a checkout gains no ref, setting or shallow
//! edge.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::base::{Error, Result};
use crate::integration::sync::{NO_MAINTENANCE, Token};
use crate::snapshot::Repository;

/// A mirror's refs have the remote's own names.
pub struct Mirror<'a> {
    dir: TempDir,
    /// Where to fetch from.
    remote: &'a Token,
}

impl<'a> Mirror<'a> {
    /// An empty repository that names objects as `like` does.
    pub fn new(like: &Repository, remote: &'a Token) -> Result<Mirror<'a>> {
        let dir = tempfile::tempdir().map_err(|cause| Error::io("make", "a temporary folder", cause))?;
        let mirror = Mirror { dir, remote };
        let format = format!("--object-format={}", like.config("extensions.objectFormat").as_deref().unwrap_or("sha1"));
        mirror.ask(&["init", "--quiet", "--bare", "--template=", &format], "")?;
        mirror.ask(&["remote", "add", "--", "origin", &remote.url], "")?;
        Ok(mirror)
    }

    /// Fetches the last commit of each ref, with its folders but no file's contents.
    pub fn fetch_tips(&self, refs: &[&str]) -> Result<()> {
        self.fetch(&["--depth=1", "--filter=blob:none"], refs)
    }

    /// Fetches the earlier commits of refs, and nothing in them. Git fetches a commit's folders when they are read.
    pub fn fetch_history(&self, refs: &[&str]) -> Result<()> {
        // This is the depth that `--unshallow` stands for, but git refuses that flag where nothing is missing.
        self.fetch(&["--depth=2147483647", "--filter=tree:0"], refs)
    }

    fn fetch(&self, options: &[&str], refs: &[&str]) -> Result<()> {
        let refspecs: String = refs.iter().map(|name| format!("+{name}:{name}\n")).collect();
        let fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--update-head-ok", "--stdin"];
        self.ask(&[&fetch, options, &["origin"]].concat(), &refspecs).map(drop)
    }

    /// The paths of a revision's files that lie in any of `dirs`.
    pub fn paths_in(&self, revision: &str, dirs: &[&str]) -> Result<Vec<String>> {
        let mut arguments = vec!["ls-tree", "-r", "-z", "--name-only", revision, "--"];
        if !dirs.contains(&"") {
            arguments.extend(dirs);
        }
        Ok(self.ask(&arguments, "")?.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The best common ancestors of two refs. Unrelated histories have none.
    pub fn merge_bases(&self, first: &str, second: &str) -> Result<Vec<String>> {
        let output = self.run(&["merge-base", "--all", first, second], "")?;
        if output.status.code() == Some(1) {
            return Ok(Vec::new());
        }
        Ok(answer(&output)?.lines().map(str::to_owned).collect())
    }

    fn ask(&self, arguments: &[&str], input: &str) -> Result<String> {
        answer(&self.run(arguments, input)?)
    }

    fn run(&self, arguments: &[&str], input: &str) -> Result<Output> {
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(self.dir.path()).arg("--literal-pathspecs");
        git.args(self.remote.options()).args(NO_MAINTENANCE).args(arguments);
        for name in ["GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NO_LAZY_FETCH"] {
            git.env_remove(name);
        }
        git.env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let failed = |cause| Error::io("run", "git", cause);
        let mut child = git.spawn().map_err(failed)?;
        if let Some(mut stdin) = child.stdin.take() {
            // If git has stopped reading, its own message says why.
            let _ = stdin.write_all(input.as_bytes());
        }
        child.wait_with_output().map_err(failed)
    }
}

/// What git printed, or else its complaint.
fn answer(output: &Output) -> Result<String> {
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let reason = complaint.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(complaint.trim());
    Err(Error::new(format!("git failed: {reason}")))
}
