//! Writes a patch as a unified diff that `git apply` reads.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag};

use super::patch::{FilePatch, Patch};

const CONTEXT_LINES: usize = 3;

impl Patch {
    pub fn diff(&self) -> String {
        self.changes.iter().map(of_file).collect()
    }
}

fn of_file(change: &FilePatch) -> String {
    let from = change.source();
    let (old_name, new_name) = (quoted(&format!("a/{from}")), quoted(&format!("b/{}", change.to)));
    let mut out = format!("diff --git {old_name} {new_name}\n");
    if change.from.is_none() {
        out += "new file mode 100644\n";
    } else if change.moves() {
        out += &format!("rename from {}\nrename to {}\n", quoted(from), quoted(&change.to));
    }
    // For git only LF ends a line. A CR by itself is text.
    let [old, new] = [&change.old, &change.new]
        .map(|text| text.as_deref().map_or("", |text| text).split_inclusive('\n').collect::<Vec<_>>());
    let hunks = similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES);
    if !hunks.is_empty() {
        out += &format!("--- {}\n+++ {new_name}\n", if change.from.is_none() { "/dev/null" } else { &old_name });
    }
    // How many more lines the new text has than the old, before the hunk.
    let mut growth = 0;
    for hunk in hunks {
        out += &of_hunk(&hunk, &old, &new, &mut growth);
    }
    out
}

fn of_hunk(steps: &[DiffOp], old: &[&str], new: &[&str], growth: &mut isize) -> String {
    let mut body = String::new();
    let (mut old_count, mut new_count) = (0, 0);
    for step in steps {
        let (old_lines, new_lines) = (&old[step.old_range()], &new[step.new_range()]);
        old_count += old_lines.len();
        new_count += new_lines.len();
        if step.tag() == DiffTag::Equal {
            push_lines(&mut body, ' ', old_lines);
        } else {
            push_lines(&mut body, '-', old_lines);
            push_lines(&mut body, '+', new_lines);
        }
    }
    let old_start = steps.first().map_or(0, |step| step.old_range().start);
    let new_start = old_start.saturating_add_signed(*growth);
    *growth += new_count.cast_signed() - old_count.cast_signed();
    format!("@@ -{} +{} @@\n{body}", lines(old_start..old_start + old_count), lines(new_start..new_start + new_count))
}

fn push_lines(out: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        out.push(sign);
        out.push_str(line);
        if !line.ends_with('\n') {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// Lines count from 1, and an empty range is named by the line before it.
fn lines(range: Range<usize>) -> String {
    match range.len() {
        0 => format!("{},0", range.start),
        1 => format!("{}", range.start + 1),
        count => format!("{},{count}", range.start + 1),
    }
}

/// In C's quotes, where git could not tell otherwise where the name ends.
fn quoted(name: &str) -> String {
    if !name.contains(|c: char| c.is_ascii_control() || matches!(c, ' ' | '"' | '\\')) {
        return name.to_owned();
    }
    let mut out = String::from('"');
    for c in name.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if c.is_ascii_control() => out += &format!("\\{:03o}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out + "\""
}
