//! An audit as text, Markdown or JSON.

use serde::Serialize;

use super::markdown::{cell, headline, link, name};
use super::{Appearance, printable_lines, text};
use crate::base::ItemKind;
use crate::base::phrasing::{count, printable};
use crate::check::RecordChange;
use crate::check::audit::{Audit, AuditItem};

#[derive(Serialize)]
struct AuditJson<'a> {
    version: u32,
    items: &'a [AuditItem],
    changes: &'a [RecordChange],
    notes: &'a [String],
}

pub fn json(audit: &Audit) -> String {
    super::to_json(&AuditJson { version: 1, items: &audit.items, changes: &audit.changes, notes: &audit.notes })
}

pub fn text(audit: &Audit, appearance: Appearance) -> String {
    let mut out = text::changes(&audit.changes, Appearance { verbose: true, ..appearance });
    for items in by_kind(audit) {
        out += &format!("{}{}: {}\n", gap(&out), items[0].kind.name(), items[0].help);
        // Old proposals differ only in their age, so one line names them all.
        if items[0].kind == ItemKind::OldProposal && items.len() > 1 {
            let ids: Vec<&str> = items.iter().map(|item| item.id.as_str()).collect();
            out += &printable_lines([format!("  {}: {}", count(ids.len(), "proposal"), ids.join(", "))]);
        } else {
            let line = |item: &AuditItem| format!("  {}:{}: {}: {}", item.file, item.line, item.id, item.detail);
            out += &printable_lines(items.iter().map(line));
        }
    }
    out += &format!("{}{}\n", gap(&out), printable(&closing_line(audit)));
    out + &audit.notes.iter().map(|note| format!("note: {note}\n")).collect::<String>()
}

/// `links` is what the address of a file opens with.
pub fn markdown(audit: &Audit, links: &str) -> String {
    let mut out = format!("## adrgate audit\n\n{}\n", cell(&closing_line(audit)));
    out.extend(audit.notes.iter().map(|note| format!("\nNote: {note}.\n")));
    if !audit.changes.is_empty() {
        out += "\n### Changes to the decisions\n\n";
        for change in &audit.changes {
            out += &format!("- {}: {}\n", headline(change), name(&change.id, change.title.as_deref()));
        }
    }
    for items in by_kind(audit) {
        out += &format!("\n### {}\n\nFor each, {}.\n\n", items[0].kind.name(), items[0].help);
        for AuditItem { id, file, line, detail, .. } in items {
            let place = link(&cell(&format!("{file}:{line}")), links, file);
            out += &format!("- [ ] {}, {place}: {}\n", cell(id), cell(detail));
        }
    }
    out
}

fn by_kind(audit: &Audit) -> impl Iterator<Item = &[AuditItem]> {
    audit.items.chunk_by(|a, b| a.kind == b.kind)
}

fn gap(out: &str) -> &'static str {
    if out.is_empty() { "" } else { "\n" }
}

fn closing_line(audit: &Audit) -> String {
    let items = if audit.items.is_empty() { "nothing".to_owned() } else { count(audit.items.len(), "item") };
    let changes = audit.since.as_ref().map(|since| format!("; {} since {since}", count(audit.changes.len(), "change")));
    let allowed = if audit.allowed > 0 { format!("; {} allowed", audit.allowed) } else { String::new() };
    format!("Audited {}: {items} to review{allowed}{}.", count(audit.records, "record"), changes.unwrap_or_default())
}
