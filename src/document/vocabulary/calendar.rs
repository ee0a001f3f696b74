//! The words of dates, in lower case.

/// English first. Where a date inflects the name, both forms are here.
#[rustfmt::skip]
pub const MONTHS: [&[&str]; 12] = [
    &["january", "enero", "janvier", "januar", "janeiro", "gennaio", "januari", "tammikuuta", "ocak", "styczeń", "stycznia", "leden", "ledna",
      "январь", "января", "січень", "січня", "януари"],
    &["february", "febrero", "février", "februar", "fevereiro", "febbraio", "februari", "helmikuuta", "şubat", "luty", "lutego", "únor", "února",
      "февраль", "февраля", "лютий", "лютого", "февруари"],
    &["march", "marzo", "mars", "märz", "março", "maart", "mrt", "marts", "maaliskuuta", "mart", "marzec", "marca", "březen", "března",
      "март", "марта", "березень", "березня"],
    &["april", "abril", "avril", "aprile", "huhtikuuta", "nisan", "kwiecień", "kwietnia", "duben", "dubna",
      "апрель", "апреля", "квітень", "квітня", "април"],
    &["may", "mayo", "mai", "maio", "maggio", "mei", "maj", "toukokuuta", "mayıs", "maja", "květen", "května",
      "май", "мая", "травень", "травня"],
    &["june", "junio", "juin", "juni", "junho", "giugno", "kesäkuuta", "haziran", "czerwiec", "czerwca", "červen", "června",
      "июнь", "июня", "червень", "червня", "юни"],
    &["july", "julio", "juillet", "juli", "julho", "luglio", "heinäkuuta", "temmuz", "lipiec", "lipca", "červenec", "července",
      "июль", "июля", "липень", "липня", "юли"],
    &["august", "agosto", "août", "augustus", "augusti", "elokuuta", "ağustos", "sierpień", "sierpnia", "srpen", "srpna",
      "август", "августа", "серпень", "серпня"],
    &["september", "septiembre", "septembre", "setembro", "settembre", "syyskuuta", "eylül", "wrzesień", "września", "září",
      "сентябрь", "сентября", "вересень", "вересня", "септември"],
    &["october", "octubre", "octobre", "oktober", "outubro", "ottobre", "lokakuuta", "ekim", "październik", "października", "říjen", "října",
      "октябрь", "октября", "жовтень", "жовтня", "октомври"],
    &["november", "noviembre", "novembre", "novembro", "marraskuuta", "kasım", "listopad", "listopada", "listopadu",
      "ноябрь", "ноября", "листопад", "листопада", "ноември"],
    &["december", "diciembre", "décembre", "dezember", "dezembro", "dicembre", "desember", "joulukuuta", "aralık", "grudzień", "grudnia",
      "prosinec", "prosince", "декабрь", "декабря", "грудень", "грудня", "декември"],
];
/// These follow the numbers of a year and a month: `2024年5月`.
pub const UNIT_SIGNS: [char; 4] = ['年', '月', '년', '월'];
/// These close a date, and are part of it: `2024년 5월 1일`, `1 мая 2024 г.`.
pub const CLOSERS: &[&str] = &["日", "일", "月", "월", "года", "г.", "року", "р.", "roku", "r."];
pub const WEEKDAYS: &[&str] = &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// These join the parts of a date: `1st of May`.
pub const JOINERS: &[&str] = &["of", "de", "den"];
/// One of these among a value's first words makes it a placeholder: `2024-05-XX`.
pub const PLACEHOLDER_WORDS: &[&str] = &["todo", "yyyy", "yyyymmdd", "mm", "dd", "xx", "xxxx", "insert", "aaaa"];
/// These are placeholders only as the whole value.
pub const PLACEHOLDER_VALUES: &[&str] = &["date"];
