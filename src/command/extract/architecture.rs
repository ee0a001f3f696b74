//! Lists new records in an architecture document.

use crate::base::{Error, Result, Splice, words};
use crate::command::{Draft, RecordInfo};
use crate::document::Document;
use crate::document::vocabulary::naming::RECORD_NOUNS;
use crate::index;
use crate::log::{Record, links};
use crate::markup::{BlockKind, Markup};

pub fn list(draft: &mut Draft, file: &str, made: &[RecordInfo]) -> Result<()> {
    let Some(source) = draft.text(file)? else {
        let error = Error::new(format!("cannot read {file}: there is no such file"));
        return Err(error.help("check the path given to `--architecture-doc`"));
    };
    let document = Document::parse(&source, Markup::assumed(file));
    let syntax = document.syntax();
    // Templates for such documents keep section 7 for decisions, so its number counts before a heading's words.
    let ranked = document.sections().map(|(at, it)| (!is_seventh(&it.text), !is_on_decisions(&it.text), it.level, at));
    let Some((false, _, _, section) | (_, false, _, section)) = ranked.min() else {
        let help = format!("add a heading such as `{}` to it", syntax.heading(2, "Decisions", &source));
        return Err(Error::new(format!("{file} has no section 7 and no section on decisions")).help(help));
    };
    let side = draft.side()?;
    let records: Vec<&Record> = made.iter().filter_map(|made| side.record_at(&made.path)).collect();
    let mut tables = document.section_blocks(section).iter().filter(|block| block.kind == BlockKind::Table);
    if let Some(rows) = tables.find_map(|table| index::rows_for_table(&side, file, &document, &table.span(), &records))
    {
        draft.splice(file, &source, rows);
        return Ok(());
    }
    let last_line = source.line_at(source[..document.section_span(section).end].trim_end().len());
    let mut addition = String::new();
    if !syntax.continues_list(&source[last_line.clone()]) {
        addition.push('\n');
    }
    for record in made {
        let label =
            format!("{}: {}", syntax.escape(&record.label), syntax.escape(record.title.as_deref().unwrap_or("")));
        addition.push('\n');
        let written = side.record_at(&record.path);
        let destination = written.map_or(String::new(), |it| links::destination(file, &it.path) + &it.fragment());
        addition += &syntax.list_item(1, &syntax.link(&label, &destination));
    }
    draft.splice(file, &source, vec![Splice::insert(last_line.end, addition.replace('\n', source.newline()))]);
    Ok(())
}

/// `7. Title` or `Section 7`, but neither `7.1` nor `70`.
fn is_seventh(heading: &str) -> bool {
    let numbered = words::strip_prefix_ignore_case(heading, "section ").unwrap_or(heading);
    let Some(rest) = numbered.strip_prefix('7') else { return false };
    !rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

fn is_on_decisions(heading: &str) -> bool {
    !heading.starts_with("ADR:")
        && words::split(heading).any(|word| RECORD_NOUNS.contains(&word.to_lowercase().as_str()))
}
