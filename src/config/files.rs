//! Reads `.adrgate.yml` and the files that it extends, each with its own text so that a mistake is shown where it is.

use std::sync::Arc;

use super::log::TopLevel;
use super::{FILE, Import, IndexSetting, LogSettings, SYNC_HELP, Settings, amend};
use crate::base::{self, Error, Place, Result, Text, paths, phrasing, words};
use crate::snapshot::{Content, Found, Snapshot};
use crate::yaml::{self, Node};

const MISSPELLED_FILES: [&str; 3] = [".adrgate.yaml", "adrgate.yml", "adrgate.yaml"];

/// How many files the settings may be made of.
const MAX_FILES: usize = 32;

#[derive(Debug, Clone)]
pub struct SettingsFile {
    /// From the root, or `NAME:path` for a file of an import.
    pub path: String,
    pub import: Option<String>,
    pub text: Arc<Text>,
    pub keys: TopLevel,
}

impl Settings {
    pub fn load(snapshot: &Snapshot) -> Result<Settings> {
        let reader = Reader { follows_imports: true, ..Reader::new(snapshot) }.read()?;
        Settings::of(reader.files, reader.imports)
    }

    /// The settings of a repository that is itself imported. Its own imports are not followed.
    pub fn load_imported(snapshot: &Snapshot) -> Result<Settings> {
        let mut files = Reader::new(snapshot).read()?.files;
        // An allowance may name a check of a policy that was not followed.
        files.iter_mut().for_each(|file| file.keys.allow.clear());
        Settings::of(files, Vec::new())
    }

    /// The imports that a side's own files declare, whether or not any has been fetched.
    pub fn declared_imports(snapshot: &Snapshot) -> Result<Vec<Import>> {
        Ok(Reader::new(snapshot).read()?.imports)
    }
}

struct Reader<'a> {
    snapshot: &'a Snapshot,
    follows_imports: bool,
    files: Vec<SettingsFile>,
    imports: Vec<Import>,
    /// The files that are being read, each extended by the one before it.
    open: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(snapshot: &'a Snapshot) -> Reader<'a> {
        Reader { snapshot, follows_imports: false, files: Vec::new(), imports: Vec::new(), open: Vec::new() }
    }

    fn read(mut self) -> Result<Reader<'a>> {
        if let Some(text) = read_text(self.snapshot, FILE, FILE)? {
            self.add(SettingsFile::parse(FILE, None, text)?)?;
        } else if let Some(name) = MISSPELLED_FILES.iter().find(|name| self.snapshot.entry(name).is_some()) {
            let message = format!("settings are read from {FILE}, not {name}");
            return Err(Error::new(message).help(format!("run `git mv {name} {FILE}`")));
        }
        Ok(self)
    }

    /// Adds the files that `file` extends, and then `file` itself.
    fn add(&mut self, file: SettingsFile) -> Result<()> {
        for (name, settings) in file.keys.imports.iter().filter(|_| file.import.is_none()) {
            if self.imports.iter().all(|known| known.name != *name) {
                let import = Import::new(name, settings, self.snapshot);
                self.imports.push(import.map_err(|error| file.blame(error, "imports", name))?);
            }
        }
        self.open.push(file.path.clone());
        for written in file.keys.extends.iter().flat_map(|list| &list.0) {
            let base = self.extended(&file, written).map_err(|error| file.blame(error, "extends", written))?;
            base.map_or(Ok(()), |base| self.add(base))?;
        }
        self.open.pop();
        self.files.push(file);
        Ok(())
    }

    /// The file that `written` names in `file`. `None` if it has been read already, or is not to be followed.
    fn extended(&self, file: &SettingsFile, written: &str) -> Result<Option<SettingsFile>> {
        let own_path = file.import.as_ref().map_or(&*file.path, |name| &file.path[name.len() + 1..]);
        let (import, folder, relative) = match (written.split_once(':'), file.import.as_deref()) {
            (None, import) => (import, if written.starts_with('/') { "" } else { paths::parent(own_path) }, written),
            (Some(_), _) if !self.follows_imports => return Ok(None),
            (Some((name, path)), None) => (Some(name), "", path),
            (Some(_), Some(_)) => {
                return Err(Error::new("an import's own imports are not followed")
                    .help("import that repository here, and extend both"));
            }
        };
        let path = paths::resolve(folder, relative).ok_or_else(|| {
            Error::new(format!("`{}` is outside the repository", phrasing::excerpt(written)))
                .help("name another repository under `imports`")
        })?;
        let shown = import.map_or(path.clone(), |name| format!("{name}:{path}"));
        if self.open.contains(&shown) {
            let message = format!("the settings extend themselves: {} extends {shown}", self.open.join(" extends "));
            return Err(Error::new(message).help("take one of these out"));
        }
        if self.files.iter().any(|known| known.path == shown) {
            return Ok(None);
        }
        if self.files.len() + self.open.len() >= MAX_FILES {
            return Err(Error::new(format!("the settings are made of more than the limit of {MAX_FILES} files")));
        }
        let imported = import.map(|name| self.open_import(name, &path)).transpose()?;
        let text = read_text(imported.as_ref().unwrap_or(self.snapshot), &path, &shown)?.ok_or_else(|| {
            Error::new(format!("{} extends {shown}, which does not exist", file.path))
                .help("a path starts at the folder of the file that names it, and `NAME:path` at the root of an import")
        })?;
        SettingsFile::parse(&shown, import, text).map(Some)
    }

    /// The import called `name`, as far as it holds `path`.
    fn open_import(&self, name: &str, path: &str) -> Result<Snapshot> {
        let Some(import) = self.imports.iter().find(|import| import.name == name) else {
            let message = format!("`{}` is the name of no import", phrasing::excerpt(name));
            return Err(Error::new(message).help("declare it under `imports`, with `git` and `rev`"));
        };
        let unsynced = || {
            Error::new(format!("{name}:{path} cannot be read, because {import} has not been fetched")).help(SYNC_HELP)
        };
        self.snapshot.imported(&import.key(), path)?.ok_or_else(unsynced)
    }
}

/// `shown` is what messages call the file.
fn read_text(snapshot: &Snapshot, path: &str, shown: &str) -> Result<Option<Arc<Text>>> {
    match snapshot.read_followed(path)? {
        Some(Content::Bytes(bytes)) => match base::decode(bytes) {
            decoded if decoded.is_binary() => Err(Error::new(format!("{shown} is not text")).help("save it as UTF-8")),
            decoded => Ok(Some(decoded.text)),
        },
        Some(Content::TooLarge) => {
            Err(Error::new(format!("{shown} is larger than the limit of {} KiB", yaml::MAX_BYTES >> 10)))
        }
        None if snapshot.find(path) == Found::Outside => {
            Err(Error::new(format!("{shown} is a symlink that leaves the repository, or lies in a submodule"))
                .help("keep the settings in the repository, or name the other one under `imports`"))
        }
        None => Ok(None),
    }
}

impl SettingsFile {
    pub fn parse(path: &str, import: Option<&str>, text: Arc<Text>) -> Result<SettingsFile> {
        let refuse = |problem: yaml::Problem| explain(path, &problem.message).at(Place::new(path, &text, problem.span));
        let keys: TopLevel = yaml::typed(&text, text.start()..text.len()).map_err(refuse)?;
        let mut file = SettingsFile { path: path.to_owned(), import: import.map(str::to_owned), text, keys };
        if let Some(at) = file.keys.logs.iter().position(|log| log.path.is_none()) {
            let error = Error::new(format!("invalid {path}: this log has no `path`"));
            return Err(error.help("add `path: docs/adr`, or wherever the records are").at(file.place_of("logs", at)));
        }
        if let Some(name) = import {
            file.require_no_writing()?;
            // In a policy, a bare id means a record of the policy's own repository.
            let checks = file.keys.logs.iter_mut().flat_map(|log| &mut log.checks).chain(&mut file.keys.checks);
            checks.filter_map(|check| check.enforces.as_mut()).for_each(|record| *record = format!("{name} {record}"));
        }
        Ok(file)
    }

    /// An import is data, so it has no say in which files are written here.
    fn require_no_writing(&self) -> Result<()> {
        let leaves_the_log =
            |log: &LogSettings| log.filename.iter().any(|pattern| pattern.describe("").contains(['/', '\\']));
        for log in self.keys.logs.iter().chain([&self.keys.defaults()]) {
            let named = [
                ("views", !log.views.is_empty()),
                ("index", matches!(log.index, Some(IndexSetting::Files(_)))),
                ("filename", leaves_the_log(log)),
            ];
            if let Some((key, _)) = named.into_iter().find(|(_, is_named)| *is_named) {
                let message = format!("invalid {}: `{key}` names a file to write, which an import may not", self.path);
                let error = Error::new(message).help(format!("move `{key}` to each repository's own {FILE}"));
                return Err(self.blame(error, key, ""));
            }
        }
        Ok(())
    }

    /// Points `error` at `word` under the first `key`, unless it has a place of its own.
    fn blame(&self, error: Error, key: &str, word: &str) -> Error {
        let start = self.text.find(&format!("{key}:")).unwrap_or(0);
        let found = self.text[start..].find(word).filter(|_| !word.is_empty());
        let span = found.map_or(start..start + key.len(), |at| start + at..start + at + word.len());
        if error.place.is_some() { error } else { error.at(Place::new(&self.path, &self.text, span)) }
    }

    /// Where the item at `position` of a top-level list is written.
    pub fn place_of(&self, list: &str, position: usize) -> Place {
        let find = || {
            let root = yaml::root(&self.text)?;
            let (key, value) = root.entry(list)?;
            let item = value.items().get(position).and_then(|item| amend::first_key(&self.text, item));
            let start = item.map_or(key.span.as_ref()?.start, |(start, _)| start);
            Some(start..self.text.line_at(start).end)
        };
        Place::new(&self.path, &self.text, find().unwrap_or(0..0))
    }

    /// The YAML of each entry under `logs:`, and last of the top level, since all of those hold a log's keys.
    pub(super) fn log_nodes(&self) -> Vec<Node> {
        let Some(root) = yaml::root(&self.text) else { return Vec::new() };
        let entries = root.get("logs").map_or(&[][..], Node::items).to_vec();
        entries.into_iter().chain([root]).collect()
    }

    /// The keys at the file's top level, in order.
    pub fn key_names(&self) -> Vec<String> {
        let root = yaml::root(&self.text);
        root.iter().flat_map(Node::entries).filter_map(|(key, _)| key.text().map(str::to_owned)).collect()
    }
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`" to name the nearest valid word.
fn explain(path: &str, message: &str) -> Error {
    let message = message
        .replace("unknown field", "unknown key")
        .replace("unknown variant", "unknown value")
        .replace("missing field", "missing key");
    let error = |what: &str| Error::new(format!("invalid {path}: {what}"));
    if message.contains("checks[") && message.contains("missing key `name`") {
        return error("this check has no `name`").help("add one such as `name: no-todo`; its findings will show it");
    }
    let message =
        message.replace("expected usize", "expected a whole number").replace("expected u32", "expected a whole number");
    match message.split_once(", expected ") {
        Some((what, expected)) if what.contains("unknown ") => {
            let valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
            error(what).help(words::suggestion(what.split('`').nth(1).unwrap_or(""), &valid))
        }
        Some((what, expected)) => error(&phrasing::excerpt(what))
            .help(format!("expected {}", expected.replace("a sequence", "a list, such as `[a, b]`"))),
        None => error(&message).help("correct it here; docs/settings.md in adrgate's repository lists every key"),
    }
}
