use foldhash::HashMap;

use super::languages::ALL;
use super::*;

fn state(text: &str) -> Option<State> {
    State::opening(text).map(|(state, _)| state)
}

#[test]
fn each_spelling_means_its_one_state_in_any_case() {
    for language in &ALL {
        for expected in State::ALL {
            assert!(!language.spellings(expected).first().is_empty(), "{}: {expected}", language.name);
            for word in language.spellings(expected).iter() {
                assert!(phrases::spellings_of(word).all(|spelling| spelling.meaning == expected), "{word}");
                for form in [word.to_owned(), language.upper(word), language.capitalise(word)] {
                    assert_eq!(State::opening(&form), Some((expected, form.len())), "{form}");
                }
            }
        }
    }
}

#[test]
fn each_section_and_verb_has_one_meaning() {
    for language in &ALL {
        for topic in Topic::ALL {
            for name in language.sections(topic).iter() {
                assert_eq!(Topic::of(&section_key(&language.upper(name))), Some(topic), "{name}");
            }
        }
        for (verb, phrase) in phrases::verbs_of(language) {
            assert_eq!(Verb::of_key(&words::fold(&phrase)), Some(verb), "{phrase}");
            assert_eq!(Verb::opening(&format!("{phrase} 2")), Some((verb, phrase.len())), "{phrase}");
        }
    }
}

#[test]
fn no_section_of_content_is_taken_for_a_header() {
    for language in &ALL {
        for name in Topic::ALL.into_iter().flat_map(|topic| language.sections(topic).iter()) {
            assert!(!is_header_section(&section_key(name)), "{name}");
        }
    }
}

#[test]
fn no_language_changes_what_an_english_label_or_heading_means() {
    let english = Language::english();
    let mut own: HashMap<CompactString, Vec<Label>> = HashMap::default();
    for label in Label::ALL {
        for word in label.words(english).iter() {
            own.entry(words::fold(word)).or_default().push(label);
        }
    }
    let common = "Summary Scope Risks Plan Design Goals Impact Result Outcome References Links Details Overview \
                  Description Implementation Security Pros Cons Drivers Assumptions Questions Testing Usage Data";
    let headings = Topic::ALL.into_iter().flat_map(|topic| english.sections(topic).iter()).chain(common.split(' '));
    for heading in headings {
        own.entry(words::fold(heading)).or_default();
    }
    for (key, labels) in own {
        let meaning = meaning(&key);
        assert!(Label::ALL.into_iter().all(|label| meaning.is(label) == labels.contains(&label)), "{key}");
        let is_section = |topic| english.sections(topic).iter().any(|name| words::fold(name) == key);
        assert!(meaning.topic.is_none_or(is_section), "{key}");
    }
}

#[test]
fn a_denial_is_never_read_as_what_it_denies() {
    for text in
        ["не принято", "nicht akzeptiert", "no aceptado", "承認されていない", "採用しない", "승인되지 않음", "未通过"]
    {
        assert_eq!(state(text), None, "{text}");
    }
    for text in ["不採用", "Kabul edilmedi", "不采纳"] {
        assert_eq!(state(text), Some(State::Rejected), "{text}");
    }
    assert_eq!(state("承認待ち"), Some(State::Proposed));
    assert_eq!(state("承認者: 山田"), None);
}

#[test]
fn a_successor_may_stand_before_its_verb() {
    for text in ["已被 ADR-5 取代", "ADR-5により置き換え済み", "ADR-5에 의해 대체됨", "ADR-5 ile değiştirildi"]
    {
        assert_eq!(State::opening(text), Some((State::Superseded, text.len())), "{text}");
    }
    for text in ["已被 ADR-5 部分取代", "一部 ADR-5 により置き換え", "ADR-5 により置き換え予定"]
    {
        assert_eq!(state(text), None, "{text}");
    }
    assert_eq!(state("Delvis ersatt av ADR-5"), Some(State::Accepted));
}

#[test]
fn ersetzt_is_a_verb_only_before_a_record() {
    for text in ["Ersetzt", "Ersetzt durch ADR-5", "Ersetzt (ADR-5)", "Ersetzt 2024-05-01"] {
        assert_eq!(state(text), Some(State::Superseded), "{text}");
    }
    for text in ["Ersetzt ADR-5", "Ersetzt: Kafka nutzen"] {
        assert_eq!((state(text), Verb::opening(text)), (None, Some((Verb::Supersedes, 7))), "{text}");
    }
}

#[test]
fn a_heading_may_have_a_full_width_colon() {
    assert_eq!(inline_value("状态：已接受"), Some((6, 9)));
}
