//! AsciiDoc, as Asciidoctor reads it, with the page ids of Antora.

mod anchors;
mod antora;
mod attributes;
mod escape;
mod fields;
mod inline;
mod line;
mod links;
mod macros;
mod read;
mod reflow;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub struct AsciiDoc;
