use crate::base::RuleId as RuleName;
use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::values::ProfileName;
use super::*;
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
    Glob => {"type": "string"},
    SectionName => {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}, "minItems": 1}]},
    Pattern => {"type": "string"},
    IndexSetting => {"anyOf": [{"enum": ["none", "generated"]}, {"type": "string", "pattern": "\\."}, {"type": "array", "items": {"type": "string"}}]}
}

#[test]
fn the_json_schema_is_current() {
    let schema = schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Settings>();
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
        let error = Settings::parse(Text::new(text)).unwrap_err();
        let place = error.place.unwrap();
        assert!(text[place.span.start..].starts_with(quoted), "{text}: {:?}", &text[place.span]);
        assert!(error.help.as_ref().unwrap().contains(help), "{text}: {:?}", error.help);
    }
}

#[test]
fn empty_settings_are_the_defaults() {
    for text in ["", "# nothing yet\n", "\u{feff}logs:\r\nrules:\r\n"] {
        assert!(Settings::parse(Text::new(text)).unwrap().logs.is_empty());
    }
}
