//! AsciiDoc, as Asciidoctor reads it, with the page ids of Antora.

mod antora;
mod attributes;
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
