//! German and Dutch.

use super::{Language, WordList};

pub const GERMAN: Language = Language {
    name: "German",
    proposed: WordList(
        "vorgeschlagen, entwurf, vorschlag, offen, in prüfung, in diskussion, in abstimmung, \
        in arbeit, ausstehend",
    ),
    accepted: WordList(
        "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, umgesetzt, freigegeben, gültig, \
        aktiv, implementiert, bestätigt",
    ),
    rejected: WordList("abgelehnt, verworfen, zurückgezogen, zurückgewiesen"),
    deprecated: WordList("veraltet, obsolet, abgekündigt, hinfällig, außer kraft, ausser kraft"),
    superseded: WordList("ersetzt, abgelöst, überholt, abgeloest, ueberholt"),
    by: WordList("durch, von"),
    formerly: "zuvor",
    supersedes: WordList("ersetzt, löst ab"),
    amends: WordList("ersetzt teilweise"),
    amended_by: WordList("geändert durch, ergänzt durch, teilweise ersetzt durch, teilweise abgelöst durch"),
    depends_on: WordList("hängt ab von, abhängig von"),
    related: WordList("verwandt mit, verwandte adrs, verwandte entscheidungen"),
    status: WordList("Status, Entscheidungsstatus"),
    other_status: WordList("Zustand"),
    date: WordList("Datum, Entscheidungsdatum"),
    other_date: WordList("Erstellt, Erstellt am, Entschieden am, Aktualisiert, Zuletzt geändert, Stand"),
    people: WordList(
        "Entscheider, Entscheidungsträger, Entscheidende, Autor, Autorin, Autoren, Beteiligte, \
        Verantwortlich, Konsultiert, Informiert, Teilnehmer",
    ),
    reason: WordList("Grund"),
    header: WordList("Metadaten, Schlagwörter, Inhaltsverzeichnis"),
    context: WordList(
        "Kontext, Kontext und Problemstellung, Kontext und Problem, Hintergrund, Problemstellung, \
        Ausgangslage, Fragestellung",
    ),
    decision: WordList(
        "Entscheidung, Entscheidungen, Entscheidungsergebnis, Ergebnis der Entscheidung, Beschluss, \
        Lösung",
    ),
    options: WordList(
        "Betrachtete Optionen, Optionen, Alternativen, Betrachtete Alternativen, Erwogene Optionen, \
        Geprüfte Alternativen",
    ),
    rationale: WordList("Begründung"),
    consequences: WordList("Konsequenzen, Folgen, Auswirkungen"),
    confirmation: WordList("Bestätigung, Validierung"),
    constraints: WordList("Randbedingungen, Einschränkungen"),
    notes: WordList("Anmerkungen, Notizen"),
    amendment: WordList("Nachtrag, Nachträge, Aktualisierung, Ergänzung, Korrektur"),
    history: WordList("Änderungshistorie, Historie, Anmerkung, Anmerkungen, Notizen"),
    title_column: WordList("Titel, Entscheidung, Thema"),
    id_column: WordList("Nummer, Datei"),
    nothing: WordList("Keine, Keiner, Entfällt, Nichts"),
    prompt: "Diesen Abschnitt ausfüllen.",
    ..Language::BLANK
};

pub const DUTCH: Language = Language {
    name: "Dutch",
    proposed: WordList("voorgesteld, voorstel, concept, in behandeling, ter beoordeling, ter review, in bespreking"),
    accepted: WordList(
        "geaccepteerd, aanvaard, goedgekeurd, aangenomen, vastgesteld, besloten, geïmplementeerd, \
        actief, definitief",
    ),
    rejected: WordList("afgewezen, verworpen, afgekeurd, ingetrokken"),
    deprecated: WordList("verouderd, vervallen, afgeschaft, uitgefaseerd"),
    superseded: WordList("vervangen, achterhaald, opgevolgd"),
    by: WordList("door"),
    formerly: "voorheen",
    supersedes: WordList("vervangt"),
    amends: WordList("wijzigt, vervangt gedeeltelijk"),
    amended_by: WordList("gewijzigd door, aangevuld door, gedeeltelijk vervangen door, deels vervangen door"),
    depends_on: WordList("hangt af van, afhankelijk van"),
    related: WordList("gerelateerd aan, gerelateerd, gerelateerde besluiten"),
    status: WordList("Status"),
    other_status: WordList("Toestand"),
    date: WordList("Datum, Besluitdatum"),
    other_date: WordList("Aangemaakt, Bijgewerkt, Laatst gewijzigd"),
    people: WordList(
        "Beslissers, Besluitnemers, Auteur, Auteurs, Betrokkenen, Geraadpleegd, Geïnformeerd, \
        Eigenaar",
    ),
    reason: WordList("Reden"),
    header: WordList("Versie, Inhoudsopgave"),
    context: WordList("Context, Context en probleemstelling, Achtergrond, Probleem, Probleemstelling, Aanleiding"),
    decision: WordList("Besluit, Beslissing, Besluiten, Oplossing"),
    options: WordList("Overwogen opties, Opties, Alternatieven, Overwogen alternatieven"),
    rationale: WordList("Onderbouwing, Motivatie"),
    consequences: WordList("Gevolgen, Consequenties, Implicaties"),
    confirmation: WordList("Bevestiging, Validatie"),
    constraints: WordList("Randvoorwaarden, Beperkingen"),
    notes: WordList("Opmerkingen, Notities"),
    amendment: WordList("Aanvulling, Wijziging, Wijzigingen, Correctie"),
    history: WordList("Geschiedenis, Opmerkingen, Notities"),
    title_column: WordList("Titel, Besluit, Beslissing, Naam, Onderwerp"),
    id_column: WordList("Nummer, Bestand"),
    nothing: WordList("Geen, N.v.t."),
    prompt: "Vul dit onderdeel in.",
    ..Language::BLANK
};
