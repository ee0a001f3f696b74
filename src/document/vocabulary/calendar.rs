//! The words of dates, in lower case.

#[rustfmt::skip]
pub const MONTHS: [&[&str]; 12] = [
    &["january", "enero", "janvier", "januar", "janeiro"], &["february", "febrero", "février", "februar", "fevereiro"],
    &["march", "marzo", "mars", "märz", "março"], &["april", "abril", "avril"], &["may", "mayo", "mai", "maio"],
    &["june", "junio", "juin", "juni", "junho"], &["july", "julio", "juillet", "juli", "julho"], &["august", "agosto", "août"],
    &["september", "septiembre", "septembre", "setembro"], &["october", "octubre", "octobre", "oktober", "outubro"],
    &["november", "noviembre", "novembre", "novembro"], &["december", "diciembre", "décembre", "dezember", "dezembro"],
];
pub const WEEKDAYS: &[&str] = &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// These join the parts of a date: `1st of May`.
pub const JOINERS: &[&str] = &["of", "de"];
/// One of these among a value's first words makes it a placeholder: `2024-05-XX`.
pub const PLACEHOLDER_WORDS: &[&str] = &["todo", "yyyy", "yyyymmdd", "mm", "dd", "xx", "xxxx", "insert", "aaaa"];
/// These are placeholders only as the whole value.
pub const PLACEHOLDER_VALUES: &[&str] = &["date"];
