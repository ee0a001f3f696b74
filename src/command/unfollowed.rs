//! Names the files that may refer to a moved record, but cannot be read or edited as text.

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::moves::Moves;
use super::{Draft, Event, Obstacle};
use crate::base::{Result, Text};
use crate::markup::Markup;
use crate::snapshot::{Content, Snapshot};

const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// Whether some text of the file at a path may refer to what moves.
pub type Refers<'a> = dyn Fn(&str, &Arc<Text>) -> bool + Sync + 'a;

/// Tells of each such file among `paths`, which are those of `snapshot` before `moves`.
pub fn name(draft: &mut Draft, snapshot: &Snapshot, moves: &Moves, paths: &[&str], refers: &Refers) -> Result<()> {
    let obstacles: Vec<Option<Obstacle>> =
        paths.par_iter().map(|path| obstacle(snapshot, path, refers)).collect::<Result<_>>()?;
    for (path, obstacle) in paths.iter().zip(obstacles) {
        let Some(obstacle) = obstacle else { continue };
        let path = moves.target(path);
        if !draft.events.iter().any(|event| tells_of(event, path)) {
            draft.events.push(Event::Unfollowed { path: path.to_owned(), obstacle });
        }
    }
    Ok(())
}

fn tells_of(event: &Event, file: &str) -> bool {
    matches!(event, Event::Unfollowed { path, .. } | Event::LinksLeft { path } if path == file)
}

fn obstacle(snapshot: &Snapshot, path: &str, refers: &Refers) -> Result<Option<Obstacle>> {
    let bytes = match snapshot.read(path)? {
        Some(Content::Bytes(bytes)) => bytes,
        Some(Content::TooLarge) => return Ok(large_file_refers(snapshot, path, refers).then_some(Obstacle::TooLarge)),
        None => return Ok(None),
    };
    let obstacle = if is_utf16(&bytes) {
        Obstacle::NotUtf8
    } else if has_nul(&bytes) {
        if Markup::of(path).is_none() {
            return Ok(None);
        }
        Obstacle::Binary
    } else if str::from_utf8(&bytes).is_err() {
        Obstacle::NotUtf8
    } else {
        return Ok(None);
    };
    Ok(refers(path, &legible(&bytes)).then_some(obstacle))
}

fn large_file_refers(snapshot: &Snapshot, path: &str, refers: &Refers) -> bool {
    // Only in a document, or in UTF-16, is a NUL no sign of an image or the like.
    let mut may_have_nuls = None;
    let found = snapshot.search_on_disk(path, |piece| {
        if !*may_have_nuls.get_or_insert(Markup::of(path).is_some() || is_utf16(piece)) && has_nul(piece) {
            return ControlFlow::Break(false);
        }
        if refers(path, &legible(piece)) { ControlFlow::Break(true) } else { ControlFlow::Continue(()) }
    });
    // A document that is not on disk, as in a sparse checkout, may hold anything.
    found.map_or(Markup::of(path).is_some(), |answer| answer == Some(true))
}

fn is_utf16(bytes: &[u8]) -> bool {
    UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark))
}

fn has_nul(bytes: &[u8]) -> bool {
    memchr::memchr(0, bytes).is_some()
}

/// Ids and the openings of names are ASCII, which UTF-16 only pads with NULs and other encodings leave as it is.
fn legible(bytes: &[u8]) -> Arc<Text> {
    Text::new(String::from_utf8_lossy(bytes).replace('\0', ""))
}
