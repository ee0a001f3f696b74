//! The numbers that the other open pull requests hold.

use std::collections::BTreeSet;

use foldhash::HashSet;
use serde::Deserialize;

use super::PullRequest;
use super::mirror::Mirror;
use crate::base::{Error, Result};
use crate::integration::sync::Token;
use crate::load::Side;
use crate::log::{BranchNumbers, TipFiles, TipReader};
use crate::numbering::outside;
use crate::snapshot::{Commit, Repository, SeenTrees};

pub struct OpenPullRequests {
    /// The pull request that is being checked.
    pub ours: PullRequest,
    /// GitHub's replies, one after another.
    pub listing: Vec<u8>,
    pub remote: Token,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Page(Vec<ListedPull>),
    Failure { message: String },
}

#[derive(Deserialize)]
struct ListedPull {
    number: u64,
}

/// A ref of the remote that may hold numbers.
struct Rival {
    name: String,
    reference: String,
    standing: Standing,
}

#[derive(PartialEq)]
enum Standing {
    /// The base as it is now. A job that is run again checks its old test merge, which lacks what was merged since.
    Base,
    Older,
    /// A newer pull request has to give way, so its numbers only count when a free one is offered.
    Newer,
}

impl OpenPullRequests {
    /// The numbers held in the logs of `side`, which is compared with `bases`.
    pub fn tips(&self, git: &Repository, side: &Side, bases: &[Commit]) -> Result<Vec<BranchNumbers>> {
        let rivals = self.rivals()?;
        let mut on_base = Vec::new();
        for base in bases {
            on_base.extend(git.unlisted_paths(*base, &outside::dirs(side), &mut SeenTrees::default())?);
        }
        self.read(git, &rivals, side, &on_base).map_err(unfetched)
    }

    /// The base, then the other pull requests from the oldest on.
    fn rivals(&self) -> Result<Vec<Rival>> {
        let base = Rival { name: self.ours.base.clone(), reference: self.base_ref(), standing: Standing::Base };
        let mut rivals = vec![base];
        for number in listed_numbers(&self.listing)?.into_iter().filter(|number| *number != self.ours.number) {
            let standing = if number < self.ours.number { Standing::Older } else { Standing::Newer };
            rivals.push(Rival { name: format!("pull request #{number}"), reference: head_ref(number), standing });
        }
        Ok(rivals)
    }

    fn read(&self, git: &Repository, rivals: &[Rival], side: &Side, on_base: &[String]) -> Result<Vec<BranchNumbers>> {
        let (mirror, dirs, reader) = (Mirror::new(git, &self.remote)?, outside::dirs(side), TipReader::new(side));
        let refs: Vec<&str> = rivals.iter().map(|rival| rival.reference.as_str()).collect();
        mirror.fetch_tips(&refs)?;
        let (mut tips, mut colliding) = (Vec::new(), Vec::new());
        for rival in rivals {
            let files = mirror.paths_in(&rival.reference, &dirs)?;
            let inherited = if rival.standing == Standing::Newer { &files } else { on_base };
            let tip = rival.tip(&reader, &files, inherited);
            if seems_to_collide(&tip, side) {
                colliding.push(rival);
            } else {
                tips.push(tip);
            }
        }
        if colliding.is_empty() {
            return Ok(tips);
        }

        // Only history tells a record that a rival added from one that it inherited, whether from an older state of
        // the base or from commits that it shares with our pull request.
        let (ours, base) = (head_ref(self.ours.number), self.base_ref());
        let mut refs = vec![ours.as_str(), base.as_str()];
        refs.extend(colliding.iter().map(|rival| rival.reference.as_str()).filter(|name| *name != base));
        mirror.fetch_history(&refs)?;
        for rival in colliding {
            let mut forks = BTreeSet::from_iter(mirror.merge_bases(&rival.reference, &ours)?);
            if rival.standing != Standing::Base {
                forks.extend(mirror.merge_bases(&rival.reference, &base)?);
            }
            let mut inherited = Vec::new();
            for fork in &forks {
                inherited.extend(mirror.paths_in(fork, &dirs)?);
            }
            tips.push(rival.tip(&reader, &mirror.paths_in(&rival.reference, &dirs)?, &inherited));
        }
        Ok(tips)
    }

    fn base_ref(&self) -> String {
        format!("refs/heads/{}", self.ours.base)
    }
}

impl Rival {
    fn tip(&self, reader: &TipReader, files: &[String], inherited: &[String]) -> BranchNumbers {
        let (added, removed) = (without(files, inherited), without(inherited, files));
        reader.read(&self.name, TipFiles { added: &added, removed: &removed, others: files })
    }
}

fn without(paths: &[String], others: &[String]) -> Vec<String> {
    let others: HashSet<&String> = others.iter().collect();
    paths.iter().filter(|path| !others.contains(path)).cloned().collect()
}

/// GitHub keeps this ref in the base's repository, even for a pull request from a fork.
fn head_ref(number: u64) -> String {
    format!("refs/pull/{number}/head")
}

/// Whether the tip has one of our numbers on a file that we lack.
fn seems_to_collide(tip: &BranchNumbers, side: &Side) -> bool {
    side.records.iter().any(|record| {
        let Some(id) = &record.id else { return false };
        tip.holders(record.log, record.sequence, id).iter().any(|path| side.snapshot.entry(path).is_none())
    })
}

fn listed_numbers(listing: &[u8]) -> Result<BTreeSet<u64>> {
    const UNREADABLE: &str = "the reply is not a list of pull requests";
    if listing.trim_ascii().is_empty() {
        return Err(unlisted(UNREADABLE));
    }
    let mut numbers = BTreeSet::new();
    for reply in serde_json::Deserializer::from_slice(listing).into_iter() {
        match reply {
            Ok(Reply::Page(page)) => numbers.extend(page.iter().map(|item| item.number)),
            Ok(Reply::Failure { message }) => return Err(unlisted(&message)),
            Err(_) => return Err(unlisted(UNREADABLE)),
        }
    }
    Ok(numbers)
}

fn unlisted(reason: &str) -> Error {
    Error::new(format!("this change takes a new number, and the open pull requests could not be listed: {reason}"))
        .help("check that the job has the permission `pull-requests: read`, and run it again")
}

fn unfetched(cause: Error) -> Error {
    Error::new(format!("the open pull requests could not be fetched: {}", cause.message))
        .help("check that the job has the permissions `contents: read` and `pull-requests: read`, and run it again")
}
