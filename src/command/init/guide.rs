//! The block in a contributor's or an agent's guide that says where the log is.

use crate::base::{Span, Splice, paths};
use crate::command::{Draft, Outcome, Stop};
use crate::document::Document;
use crate::load::Side;
use crate::log::links;
use crate::markup::{Markup, Syntax};
use crate::snapshot::Found;

const MARKER: &str = "adrgate:log";
/// Another tool keeps a block for the same purpose, and a guide needs only one.
const OTHER_MARKER: &str = "ai-skills:adr-log";
const OPENING: &str = "The architecture decisions are recorded in";

/// Adds the block to the file that `guide` leads to, or replaces the one that it has.
pub fn write_pointer(draft: &mut Draft, guide: &str, dir: &str) -> Outcome<()> {
    // Guides for several tools are often symlinks to one file.
    let guide = &match draft.snapshot.find(guide) {
        Found::File(real) => real,
        _ => guide.to_owned(),
    };
    let markup = Markup::assumed(guide);
    let syntax = markup.syntax();
    let content = format!("\n{}\n", wording(&*draft.side()?, syntax, guide, dir));
    let block = format!("{}{content}{}\n", syntax.comment(MARKER), syntax.comment(&format!("/{MARKER}")));
    let Some(old) = draft.text(guide)? else {
        draft.write(guide, None, block);
        return Ok(());
    };
    let document = Document::parse(&old, markup);
    let mut splices = match (find_markers(&document, OTHER_MARKER, guide)?, find_markers(&document, MARKER, guide)?) {
        // The other tool looks for its own markers, so those stay.
        (Some([open, close]), Some([own, own_close])) if own_close.end <= open.start || close.end <= own.start => {
            vec![Splice::new(open.end..close.start, content), Splice::new(own.start..own_close.end, "")]
        }
        (_, Some([open, close])) | (Some([open, close]), None) => vec![Splice::new(open.end..close.start, content)],
        (None, None) if old.is_empty() => vec![Splice::insert(0, block)],
        (None, None) if old.ends_with('\n') => vec![Splice::insert(old.len(), format!("\n{block}"))],
        (None, None) => vec![Splice::insert(old.len(), format!("\n\n{block}"))],
    };
    for splice in &mut splices {
        // Someone may have written inside the block, so any line but our own is printed as it goes.
        let own: String = old[splice.span.clone()].split_inclusive('\n').filter(|line| is_own_line(line)).collect();
        let text = splice.text.replace('\n', old.newline());
        *splice = Splice::new(splice.span.clone(), text).replacing(&own).announced();
    }
    draft.splice(guide, &old, splices);
    Ok(())
}

fn is_own_line(line: &str) -> bool {
    line.starts_with(OPENING) && line.trim_end().ends_with(" first.")
}

/// The comments that open and close the block `name`. A block ends at its name with a slash in front, or at its name again.
fn find_markers(document: &Document, name: &str, guide: &str) -> Outcome<Option<[Span; 2]>> {
    let comments = document.body.comments.iter();
    let found: Vec<&Span> =
        comments.filter(|comment| document.comment_text(comment).trim_start_matches('/') == name).collect();
    match found[..] {
        [] => Ok(None),
        [open, close] if document.comment_text(open) == name => Ok(Some([open.clone(), close.clone()])),
        _ => {
            let [open, close] = [name, &format!("/{name}")].map(|marker| document.syntax().comment(marker));
            Err(Stop::refuse(
                format!("the markers in {guide} do not pair up"),
                format!("give it one `{open}` and then one `{close}`, or neither"),
            ))
        }
    }
}

fn wording(side: &Side, syntax: &dyn Syntax, guide: &str, dir: &str) -> String {
    let log = side.log_in(dir);
    let start = match log.and_then(|log| side.indexes_of(log.at).iter().find(|index| index.folder == dir)) {
        Some(index) => syntax.link("its index", &links::destination(guide, &index.page.path)),
        None => "the list of its files".to_owned(),
    };
    let way = paths::relative(paths::parent(guide), dir);
    let folder = syntax.link(&syntax.code(&way), &paths::encode(&way));
    let writers = if log.is_some_and(|log| log.policy.people_only) {
        "People add and change records. A tool acting alone does neither.".to_owned()
    } else {
        format!("Propose a decision with {}.", syntax.code("adrgate new \"Title\""))
    };
    format!(
        "{OPENING} {folder}. Read {start} first.\n\
         Only accepted records are in force; proposed, rejected, deprecated and superseded ones are not.\n\
         {writers}"
    )
}
