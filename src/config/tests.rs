use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::checks::{Expression, FieldKey, Selection, Words};
use super::values::ProfileName;
use super::*;
use crate::base::{RuleId as RuleName, Text};
use crate::config::{Pattern, profile};
use crate::testing::assert_generated;

macro_rules! schemas {
    ($($type:ident => $schema:tt),*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    RuleName => {"type": "string", "enum": RuleName::names()},
    ProfileName => {"type": "string", "enum": profile::names()},
    Allowed => {"type": "string", "anyOf": [{"enum": RuleName::names()}, {"enum": ItemKind::ALL.map(ItemKind::name)}, {"pattern": "^house-rule/.+$"}]},
    Expression => {"type": "string", "minLength": 1},
    FieldKey => {"type": "string", "minLength": 1},

    Words => {"type": ["string", "integer", "boolean", "array"], "items": {"type": ["string", "number", "boolean"]}, "minItems": 1},
    Selection => {"type": "object", "additionalProperties": {"type": ["string", "integer", "boolean", "array"]}},
    Glob => {"type": "string"},
    Globs => {"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1},
    SectionName => {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}, "minItems": 1}]},
    Pattern => {"type": "string"},
    IndexSetting => {"anyOf": [{"enum": ["none", "generated"]}, {"type": "string", "pattern": "\\."}, {"type": "array", "items": {"type": "string"}}]}
}

fn parse(text: std::sync::Arc<Text>) -> Result<Settings> {
    Settings::of(vec![SettingsFile::parse(FILE, None, text)?], Vec::new())
}

#[test]
fn the_json_schema_is_current() {
    let schema = schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<log::TopLevel>();
    assert_generated("adrgate.schema.json", &format!("{:#}\n", schema.to_value()));
}

#[test]
fn a_mistake_is_shown_at_its_place_with_the_remedy() {
    for (text, quoted, help) in [
        ("logs:\n  - path: a\n    profil: madr\n", "profil", "did you mean `profile`?"),
        ("logs:\n  - path: a\n    profile: strcit\n", "strcit", "did you mean `strict`?"),
        ("rules:\n  bad-dates: off\n", "bad-dates", "did you mean `bad-date`?"),
        ("rules:\n  bad-date: warn\n", "warn", "did you mean `warning`?"),
        ("logs:\n  - path: a\n    filename: [\"{NNNN}-{name}\"]\n", "\"{NNNN", "{slug}"),
        ("logs:\n  - path: a\n    sections: Context\n", "Context", "a list"),
        ("logs:\n  - profile: madr\n", "profile: madr", "path: docs/adr"),
        ("allow:\n  - rule: bad-date\n    reason: ''\n", "''", "why"),
    ] {
        let error = parse(Text::new(text)).unwrap_err();
        let place = error.place.unwrap();
        assert!(text[place.span.start..].starts_with(quoted), "{text}: {:?}", &text[place.span]);
        assert!(error.help.as_ref().unwrap().contains(help), "{text}: {:?}", error.help);
    }
}

#[test]
fn a_mistake_in_a_check_is_shown_at_its_place() {
    for (check, quoted, help) in [
        ("{name: b, feild: x}", "feild", "did you mean `field`?"),
        ("{name: b, forbid: '(open'}", "'(open'", "regular expression"),
        ("{name: b, forbid: '((a{100}){100}){100}'}", "'((a", "smaller"),
        ("{name: b, field: x, section: y}", "section", "keep one"),
        ("{forbid: x}", "{forbid", "name: no-todo"),
        ("{name: b c, forbid: x}", "b c", "letters"),
        ("{name: a, forbid: y}", "name: a, forbid: y", "own name"),
        ("{name: b}", "name: b", "`field`"),
        ("{name: b, match: x, min: 3, max: 2}", "min", "at most"),
        ("{name: b, field: x, min: 3}", "min", "add `match`"),
        ("{name: b, match: x, min: two}", "two", "whole number"),
        ("{name: b, max-age: 3}", "max-age", "`field`"),
        ("{name: b, field: x, is: url}", "url", "`path`"),
        ("{name: b, field: x, where: {status: acepted}}", "where", "`accepted`"),
    ] {
        let text = format!("logs:\n  - path: a\n    checks:\n      - {{name: a, forbid: x}}\n      - {check}\n");
        let error = parse(Text::new(text.as_str())).unwrap_err();
        let place = error.place.unwrap();
        assert!(text[place.span.start..].starts_with(quoted), "{check}: {:?}", &text[place.span]);
        assert!(error.help.as_ref().unwrap().contains(help), "{check}: {:?}", error.help);
    }
}

#[test]
fn empty_settings_are_the_defaults() {
    for text in ["", "# nothing yet\n", "\u{feff}logs:\r\nrules:\r\n"] {
        assert!(parse(Text::new(text)).unwrap().logs.is_empty());
    }
}
