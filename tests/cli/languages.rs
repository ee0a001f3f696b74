//! Logs in other languages, and in a team's own words.

use crate::support::*;

const OLD: &str = "docs/adr/0001-a.md";
const NEW: &str = "docs/adr/0002-b.md";
const OTHER: &str = "docs/adr/0003-c.md";

/// The status label, the words for accepted and proposed, a Context heading, and how a supersession opens.
const LANGUAGES: [[&str; 5]; 22] = [
    ["Status", "Accepted", "Proposed", "Context", "Superseded by ["],
    ["Estado", "Aceptada", "Propuesta", "Contexto", "Reemplazada por ["],
    ["Statut", "Accepté", "Proposé", "Contexte", "Remplacé par ["],
    ["Status", "Aceito", "Proposto", "Contexto", "Substituído por ["],
    ["Stato", "Accettata", "Proposta", "Contesto", "Sostituita da ["],
    ["Status", "Akzeptiert", "Vorgeschlagen", "Kontext", "Ersetzt durch ["],
    ["Status", "Geaccepteerd", "Voorgesteld", "Context", "Vervangen door ["],
    ["Status", "Accepterad", "Föreslagen", "Bakgrund", "Ersatt av ["],
    ["Status", "Accepteret", "Foreslået", "Kontekst", "Erstattet af ["],
    ["Status", "Akseptert", "Foreslått", "Kontekst", "Erstattet av ["],
    ["Tila", "Hyväksytty", "Ehdotettu", "Tausta", "Korvattu päätöksellä ["],
    ["Staða", "Samþykkt", "Tillaga", "Samhengi", "Leyst af hólmi af ["],
    ["Статус", "Принято", "Предложено", "Контекст", "Заменено на ["],
    ["Статус", "Прийнято", "Запропоновано", "Контекст", "Замінено на ["],
    ["Статус", "Прието", "Предложено", "Контекст", "Заменено от ["],
    ["Status", "Zaakceptowana", "Proponowana", "Kontekst", "Zastąpiona przez ["],
    ["Stav", "Přijato", "Navrženo", "Kontext", "Nahrazeno rozhodnutím ["],
    ["Durum", "Kabul edildi", "Önerildi", "Bağlam", ") ile değiştirildi"],
    ["状态", "已接受", "提议", "背景", "已被 ["],
    ["狀態", "已接受", "提議", "背景", "已被 ["],
    ["ステータス", "承認済み", "提案中", "背景", ") により置き換え"],
    ["상태", "승인됨", "제안됨", "배경", ") 에 의해 대체됨"],
];

/// Ways to write a title, a label and its value.
const FORMS: [&str; 5] = [
    "# {title}\n\n## {label}\n\n{value}\n",
    "# {title}\n\n- {label}: {value}\n",
    "# {title}\n\n**{label}:** {value}\n",
    "---\n{label}: {value}\n---\n\n# {title}\n",
    "# {title}\n\n| | |\n|---|---|\n| {label} | {value} |\n",
];

fn log(form: &str, [label, accepted, proposed, context]: [&str; 4]) -> Repo {
    let repo = Repo::without_git();
    for (path, title, value) in [(OLD, "A", accepted), (NEW, "B", proposed), (OTHER, "C", accepted)] {
        let header = form.replace("{title}", title).replace("{label}", label).replace("{value}", value);
        repo.write(path, format!("{header}\n## {context}\n\n{title}{title}.\n"));
    }
    repo
}

fn assert_no_english(repo: &Repo) {
    for (path, text) in repo.files().iter().filter(|(path, _)| path.extension().is_some_and(|end| end == "md")) {
        for word in [" by ", "; was", "upersede", "roposed", "ccepted", "ejected", "eprecated", "Reason", "Update"] {
            assert!(!text.contains(word), "{}: {text}", path.display());
        }
    }
}

#[test]
fn commands_write_each_language_and_read_it_back() {
    for [label, accepted, proposed, context, superseded] in LANGUAGES {
        for form in &FORMS[..2] {
            let repo = log(form, [label, accepted, proposed, context]);
            repo.replace(OLD, accepted, &format!("{accepted} (v1)"));
            let before = repo.read(OLD);
            repo.ok("supersede 1 --by 2");
            assert_eq!(repo.read(OLD), before);
            // The successor is put back as a proposal, so that it can be rejected below.
            let proposal = repo.read(NEW);
            repo.ok("accept 2");
            repo.write(NEW, proposal);
            repo.holds(OLD, superseded).holds(OLD, &format!("{accepted} (v1)"));
            assert_eq!(repo.listed("status"), ["superseded", "proposed", "accepted"], "{}", repo.read(OLD));
            repo.finds("", &[]);
            if accepted != "Accepted" {
                assert_no_english(&repo);
            }

            // The predecessor comes back only if the relation and its joiner were read.
            repo.ok("reject 2 --reason x");
            assert_eq!(repo.read(OLD), before);
            repo.ok("deprecate 3");
            repo.ok("new D");
            assert_eq!(repo.listed("status"), ["accepted", "rejected", "deprecated", "proposed"], "{accepted}");
            if accepted != "Accepted" {
                assert_no_english(&repo);
            }
        }
    }
}

#[test]
fn a_prompt_in_any_language_holds_back_acceptance() {
    for [label, accepted, proposed, context, _] in LANGUAGES {
        let repo = log(FORMS[0], [label, accepted, proposed, context]);
        repo.ok("new D");
        repo.run("accept 4").says("placeholder");
    }
}

#[test]
fn english_states_stay_english_among_other_headings() {
    let repo = log(FORMS[0], ["Estado", "Accepted", "Proposed", "Contexto"]);
    repo.ok("supersede 1 --by 3");
    repo.ok("new D --decision x");
    repo.holds(OLD, "Superseded by [").holds("docs/adr/0004-d.md", "## Decisión");
}

#[test]
fn a_teams_own_words_work_in_every_carrier() {
    for form in FORMS {
        let repo = log(form, ["Hali", "Imekubaliwa", "Pendekezo", "Muktadha"]);
        repo.configure(
            "labels: {Hali: status, Inabadilisha: supersedes}, \
             statuses: {imekubaliwa: accepted, pendekezo: proposed, imebadilishwa: superseded}",
        );
        repo.ok("accept 2");
        repo.ok("supersede 1 --by 2");
        repo.ok("new D");
        assert_eq!(repo.listed("status"), ["superseded", "accepted", "accepted", "proposed"], "{form}");
        repo.holds(NEW, "Inabadilisha").holds("docs/adr/0004-d.md", "Pendekezo");
        assert_no_english(&repo);
    }
}

#[test]
fn a_mistake_under_labels_is_shown_at_its_line() {
    let repo = Repo::with_log();
    repo.configure("labels: {hali: staus}");
    repo.run("check").exits(2).says("did you mean `status`").says(".adrgate.yml:2");
}

#[test]
fn a_hand_kept_index_stays_in_its_language() {
    let repo = Repo::new();
    for (path, title) in [(ONE, "Uno"), (TWO, "Dos"), (THREE, "Tres")] {
        repo.write(path, format!("# {title}\n\n| Estado | Aceptada |\n|---|---|\n\n## Contexto\n\nPor {title}.\n"));
    }
    let row = |path: &str| format!("| [{0}]({0}) | Aceptada |\n", path.trim_start_matches("docs/adr/"));
    repo.write("docs/adr/README.md", format!("| ADR | Estado |\n|---|---|\n{}", [ONE, TWO, THREE].map(row).concat()));
    repo.commit().ok("supersede 1 --by 2");
    repo.holds("docs/adr/README.md", "| Reemplazada |");
    assert_eq!(repo.listed("status"), ["superseded", "accepted", "accepted"]);
}
