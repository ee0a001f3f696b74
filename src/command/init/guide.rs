//! The block in a contributor's or an agent's guide that says where the log is.

use crate::base::{Splice, paths};
use crate::command::{Draft, Outcome, Stop};
use crate::document::Document;
use crate::log::links;
use crate::markup::{Markup, Syntax};
use crate::side::Side;

const MARKERS: [&str; 2] = ["adrgate:log", "/adrgate:log"];

/// Adds the block to the file `guide`, or replaces the one that it has.
pub fn write_pointer(draft: &mut Draft, guide: &str, dir: &str) -> Outcome<()> {
    let markup = Markup::assumed(guide);
    let syntax = markup.syntax();
    let [open, close] = MARKERS.map(|marker| syntax.comment(marker));
    let block = format!("{open}\n{}\n{close}", wording(&*draft.side()?, syntax, guide, dir));
    let Some(old) = draft.text(guide)? else {
        draft.write(guide, None, block + "\n");
        return Ok(());
    };
    let comments = Document::parse(&old, markup).body.comments;
    let [start, end] =
        [&open, &close].map(|marker| comments.iter().find(|comment| old[(*comment).clone()] == **marker));
    let mut splice = match (start, end) {
        (Some(start), Some(end)) if start.end <= end.start => Splice::new(start.start..end.end, block),
        (None, None) if old.is_empty() => Splice::insert(0, block + "\n"),
        (None, None) if old.ends_with('\n') => Splice::insert(old.len(), format!("\n{block}\n")),
        (None, None) => Splice::insert(old.len(), format!("\n\n{block}\n")),
        _ => {
            return Err(Stop::refuse(
                format!("the markers in {guide} do not pair up"),
                format!("give it one `{open}` and then one `{close}`, or neither"),
            ));
        }
    };
    splice.text = splice.text.replace('\n', old.newline());
    draft.splice(guide, &old, vec![splice]);
    Ok(())
}

fn wording(side: &Side, syntax: &dyn Syntax, guide: &str, dir: &str) -> String {
    let log = side.logs.iter().find(|log| log.dir == dir);
    let start = match log.and_then(|log| side.indexes_of(log.at).iter().find(|index| index.folder == dir)) {
        Some(index) => syntax.link("its index", &links::destination(guide, &index.page.path)),
        None => "the list of its files".to_owned(),
    };
    let way = paths::relative(paths::parent(guide), dir);
    let folder = syntax.link(&syntax.code(&way), &paths::encode(&way));
    format!(
        "The architecture decisions are recorded in {folder}. Read {start} first.\n\
         Only accepted records are in force; proposed, rejected, deprecated and superseded ones are not.\n\
         People add and change records. A tool acting alone does neither."
    )
}
