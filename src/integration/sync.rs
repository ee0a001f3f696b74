//! Has git fetch the imports into git's folder. Nothing else in adrgate opens a connection for them.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::base::{Error, Result};
use crate::config::{Import, Settings};
use crate::snapshot::{IMPORT_REF, Repository, Snapshot, imports_dir};
use crate::write::ImportStore;

/// Git's own transports. A helper that a machine happens to have could run anything.
const PROTOCOLS: &str = "file:git:http:https:ssh";
/// The settings of this repository that say how to reach a host.
const ACCESS_KEYS: &str = r"^(credential|url|http)\.|^core\.sshcommand$";
/// What a hook inherits of the repository that it runs in.
const INHERITED: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"];

/// Git's options against housekeeping, which a copy that is fetched once does not need.
pub(super) const NO_MAINTENANCE: [&str; 4] = ["-c", "maintenance.auto=false", "-c", "gc.auto=0"];

/// A token, and the one address that it may be sent to.
pub struct Token {
    pub url: String,
    /// The environment variable that holds it. Only its name is ever on a command line.
    pub variable: &'static str,
}

impl Token {
    /// Git's options that give the token to that address alone.
    pub fn options(&self) -> [String; 4] {
        let Token { url, variable } = self;
        let helper = format!("!f() {{ echo username=x-access-token; echo \"password=${variable}\"; }}; f");
        // The empty helper turns off the machine's own, which would store the token.
        ["-c", &format!("credential.{url}.helper="), "-c", &format!("credential.{url}.helper={helper}")]
            .map(String::from)
    }
}

pub struct Sync<'a> {
    pub git: &'a Repository,
    pub root: &'a Path,
    pub token: Option<Token>,
    /// Prints each step, before git shows its own progress.
    pub tell: &'a dyn Fn(&str),
}

impl Sync<'_> {
    /// Fetches the imports of `now`, and returns them. Those of the `earlier` sides are fetched if they are absent, so
    /// that a change can be compared with them; one that cannot be had is only told of.
    pub fn run(&self, now: &Snapshot, earlier: &[Snapshot]) -> Result<Vec<Import>> {
        let imports = Settings::declared_imports(now)?;
        let former: Vec<Import> =
            earlier.iter().flat_map(|side| Settings::declared_imports(side).unwrap_or_default()).collect();
        if imports.is_empty() && former.is_empty() {
            return Ok(imports);
        }
        let dir = imports_dir(self.git.common_dir());
        let is_here = |import: &Import| dir.join(import.key()).is_dir();
        let store =
            ImportStore::lock(std::path::absolute(&dir).map_err(|cause| Error::io("find", dir.display(), cause))?)?;
        // One host that is down keeps no other import from being fetched.
        let wanted = imports.iter().filter(|import| !(import.is_pinned() && is_here(import)));
        let outcomes: Vec<Result<()>> = wanted.map(|import| self.fetch(&store, import)).collect();
        for import in former.iter().filter(|import| !imports.contains(import)) {
            if !is_here(import)
                && let Err(error) = self.fetch(&store, import)
            {
                (self.tell)(&format!("warning: {}; only an earlier commit needs it", error.message));
            }
        }
        outcomes.into_iter().collect::<Result<()>>().map(|()| imports)
    }

    fn fetch(&self, store: &ImportStore, import: &Import) -> Result<()> {
        (self.tell)(&format!("Fetching {import}."));
        let help = "check `git` and `rev` in the settings, and that git can clone that address here; \
                    a submodule must be checked out";
        store.replace(&import.key(), |dir| match self.fetch_into(dir, import)? {
            true => Ok(()),
            false => Err(Error::new(format!("git could not fetch {import}")).help(help)),
        })
    }

    /// Returns whether git succeeded.
    fn fetch_into(&self, dir: &Path, import: &Import) -> Result<bool> {
        let (address, revision) = (&*self.address_of(import), import.revision.as_str());
        let format = if import.is_pinned() && revision.len() == 64 { "sha256" } else { "sha1" };
        if !self.git(dir, &["init", "--quiet", "--bare", "--template=", &format!("--object-format={format}")])? {
            return Ok(false);
        }
        let fetch = |rest: &[&str]| self.git(dir, &[&["fetch", "--no-tags", "--no-recurse-submodules"], rest].concat());
        if fetch(&["--depth=1", "--", address, &format!("+{revision}:{IMPORT_REF}")])? {
            return Ok(true);
        }
        // A server gives out no commit by a short id, and some give out none by a whole one.
        let is_commit = revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
        Ok(is_commit
            && fetch(&["--", address, "+refs/heads/*:refs/fetched/heads/*", "+refs/tags/*:refs/fetched/tags/*"])?
            && self.git(dir, &["update-ref", IMPORT_REF, &format!("{revision}^{{commit}}")])?)
    }

    /// A linked work tree may lie anywhere, so a relative path that leads nowhere from it is read from the main one.
    fn address_of(&self, import: &Import) -> String {
        let from_main = std::path::absolute(self.git.common_dir().join("..").join(&import.address)).unwrap_or_default();
        let is_meant =
            import.address.starts_with("..") && !self.root.join(&import.address).exists() && from_main.exists();
        if is_meant { from_main.to_string_lossy().into_owned() } else { import.address.clone() }
    }

    /// Runs git on the copy in `dir`, and says whether it succeeded. Its messages and its prompts reach the user.
    fn git(&self, dir: &Path, arguments: &[&str]) -> Result<bool> {
        let mut git = Command::new("git");
        INHERITED.iter().for_each(|name| _ = git.env_remove(name));
        git.current_dir(self.root).env("GIT_ALLOW_PROTOCOL", PROTOCOLS).env("GIT_DEFAULT_REF_FORMAT", "files");
        git.arg("--git-dir").arg(dir).args(NO_MAINTENANCE).args(["-c", "fetch.unpackLimit=1"]);
        match &self.token {
            Some(token) => _ = git.args(token.options()),
            // A value may be a secret, so it goes through the environment.
            None => {
                for (at, (key, value)) in self.git.own_settings(ACCESS_KEYS).into_iter().enumerate() {
                    git.arg(format!("--config-env={key}=ADRGATE_SETTING_{at}"))
                        .env(format!("ADRGATE_SETTING_{at}"), value);
                }
            }
        }
        let status = git.args(arguments).stdout(Stdio::null()).status();
        Ok(status.map_err(|cause| Error::io("run", "git", cause))?.success())
    }
}
