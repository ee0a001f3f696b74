//! Converts between a file as git stores it and as git checks it out: filters, `ident`, encodings and line ends.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gix::attrs::StateRef;
use gix::filter::plumbing::driver::apply::Delay;
use gix::filter::plumbing::pipeline::CrlfRoundTripCheck;
use gix::filter::plumbing::pipeline::convert::to_worktree;
use gix::worktree::stack::state::attributes::Source;

use super::{Content, MAX_FILE_BYTES};
use crate::base::{Error, Result};

type Attempt<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Checkout {
    shared: gix::ThreadSafeRepository,
    root: PathBuf,
    /// The converter is set up for the first file that needs it, which most runs do not have.
    converter: Mutex<Option<Converter>>,
}

struct Converter {
    git: gix::Repository,
    attributes: gix::worktree::Stack,
    pipeline: gix::filter::plumbing::Pipeline,
}

impl Checkout {
    pub fn new(git: &gix::Repository, root: &Path) -> Checkout {
        Checkout { shared: git.clone().into_sync(), root: root.to_owned(), converter: Mutex::new(None) }
    }

    /// What `git add` would store for these bytes. `None` where it would fail.
    pub fn stored(&self, path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        self.with(|converter| converter.clean(path, bytes)).ok()
    }

    /// Whether `.gitattributes` gives the file an encoding of its own in the work tree.
    pub fn has_encoding(&self, path: &str) -> bool {
        let encoding = self.with(|converter| converter.attribute(path, "working-tree-encoding"));
        matches!(encoding, Ok(Some(name)) if !name.eq_ignore_ascii_case("utf-8"))
    }

    /// What a filter makes of a stored file on checkout. A file that has no filter stays as it is.
    pub fn filtered(&self, path: &str, stored: Vec<u8>) -> Result<Content> {
        let Ok(Some(filter)) = self.with(|converter| converter.attribute(path, "filter")) else {
            return Ok(Content::Bytes(stored));
        };
        let bytes = self.with(|converter| converter.smudge(path, &stored)).map_err(|cause| {
            Error::io(&format!("run the filter `{filter}` on git's copy of"), path, cause)
                .help(format!("check `filter.{filter}` in git's settings; `git checkout` needs it too"))
        })?;
        Ok(if bytes.len() > MAX_FILE_BYTES { Content::TooLarge } else { Content::Bytes(bytes) })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Converter) -> Attempt<T>) -> Attempt<T> {
        let mut slot = self.converter.lock().unwrap_or_else(PoisonError::into_inner);
        match &mut *slot {
            Some(converter) => work(converter),
            None => work(slot.insert(Converter::new(self.shared.to_thread_local(), &self.root)?)),
        }
    }
}

impl Converter {
    fn new(git: gix::Repository, root: &Path) -> Attempt<Converter> {
        let no_index = gix::index::State::new(git.object_hash());
        let attributes = git.attributes_only(&no_index, Source::WorktreeThenIdMapping)?.detach();
        let mut options = gix::filter::Pipeline::options(&git)?;
        options.crlf_roundtrip_check = CrlfRoundTripCheck::Skip;
        // A filter runs at the root, wherever we were started.
        let mut context = git.command_context()?;
        context.git_dir = Some(std::path::absolute(git.git_dir())?);
        context.worktree_dir = Some(root.to_owned());
        let pipeline = gix::filter::plumbing::Pipeline::new(context, git.object_hash(), options);
        Ok(Converter { git, attributes, pipeline })
    }

    fn attribute(&mut self, path: &str, name: &str) -> Attempt<Option<String>> {
        let mut found = self.attributes.selected_attribute_matches([name]);
        self.attributes.at_entry(path, None, &self.git.objects)?.matching_attributes(&mut found);
        let state = found.iter_selected().next().map(|found| found.assignment.state);
        Ok(if let Some(StateRef::Value(value)) = state { Some(value.as_bstr().to_string()) } else { None })
    }

    fn clean(&mut self, path: &str, bytes: &[u8]) -> Attempt<Vec<u8>> {
        let place = self.attributes.at_entry(path, None, &self.git.objects)?;
        let attributes = &mut |_: &_, found: &mut _| _ = place.matching_attributes(found);
        read_all(self.pipeline.convert_to_git(bytes, Path::new(path), attributes, &mut |_| Ok(None))?)
    }

    fn smudge(&mut self, path: &str, stored: &[u8]) -> Attempt<Vec<u8>> {
        let place = self.attributes.at_entry(path, None, &self.git.objects)?;
        let attributes = &mut |_: &_, found: &mut _| _ = place.matching_attributes(found);
        let options = to_worktree::Options { can_delay: Delay::Forbid, ..Default::default() };
        read_all(self.pipeline.convert_to_worktree(stored, path.into(), attributes, options)?)
    }
}

fn read_all(mut converted: impl Read) -> Attempt<Vec<u8>> {
    let mut bytes = Vec::new();
    converted.read_to_end(&mut bytes)?;
    Ok(bytes)
}
