//! German and Dutch.

use super::{Language, Words};

pub const GERMAN: Language = Language {
    name: "German",
    proposed: Words(
        "vorgeschlagen, entwurf, vorschlag, offen, in prüfung, in diskussion, in abstimmung, \
        in arbeit, ausstehend",
    ),
    accepted: Words(
        "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, umgesetzt, freigegeben, gültig, \
        aktiv, implementiert, bestätigt",
    ),
    rejected: Words("abgelehnt, verworfen, zurückgezogen, zurückgewiesen"),
    deprecated: Words("veraltet, obsolet, abgekündigt, hinfällig, außer kraft, ausser kraft"),
    superseded: Words("ersetzt, abgelöst, überholt, abgeloest, ueberholt"),
    by: Words("durch, von"),
    formerly: "zuvor",
    supersedes: Words("ersetzt, löst ab"),
    amends: Words("ersetzt teilweise"),
    amended_by: Words("geändert durch, ergänzt durch, teilweise ersetzt durch, teilweise abgelöst durch"),
    depends_on: Words("hängt ab von, abhängig von"),
    related: Words("verwandt mit, verwandte adrs, verwandte entscheidungen"),
    status: Words("Status, Entscheidungsstatus"),
    other_status: Words("Zustand"),
    date: Words("Datum, Entscheidungsdatum"),
    other_date: Words("Erstellt, Erstellt am, Entschieden am, Aktualisiert, Zuletzt geändert, Stand"),
    people: Words(
        "Entscheider, Entscheidungsträger, Entscheidende, Autor, Autorin, Autoren, Beteiligte, \
        Verantwortlich, Konsultiert, Informiert, Teilnehmer",
    ),
    reason: Words("Grund"),
    header: Words("Metadaten, Schlagwörter, Inhaltsverzeichnis"),
    context: Words(
        "Kontext, Kontext und Problemstellung, Kontext und Problem, Hintergrund, Problemstellung, \
        Ausgangslage, Fragestellung",
    ),
    decision: Words(
        "Entscheidung, Entscheidungen, Entscheidungsergebnis, Ergebnis der Entscheidung, Beschluss, \
        Lösung",
    ),
    options: Words(
        "Betrachtete Optionen, Optionen, Alternativen, Betrachtete Alternativen, Erwogene Optionen, \
        Geprüfte Alternativen",
    ),
    rationale: Words("Begründung"),
    consequences: Words("Konsequenzen, Folgen, Auswirkungen"),
    confirmation: Words("Bestätigung, Validierung"),
    constraints: Words("Randbedingungen, Einschränkungen"),
    notes: Words("Anmerkungen, Notizen"),
    amendment: Words(
        "Nachtrag, Nachträge, Aktualisierung, Ergänzung, Änderungshistorie, Historie, Anmerkung, \
        Anmerkungen, Notizen, Korrektur",
    ),
    title_column: Words("Titel, Entscheidung, Thema"),
    id_column: Words("Nummer, Datei"),
    nothing: Words("Keine, Keiner, Entfällt, Nichts"),
    prompt: "Diesen Abschnitt ausfüllen.",
    ..Language::BLANK
};

pub const DUTCH: Language = Language {
    name: "Dutch",
    proposed: Words("voorgesteld, voorstel, concept, in behandeling, ter beoordeling, ter review, in bespreking"),
    accepted: Words(
        "geaccepteerd, aanvaard, goedgekeurd, aangenomen, vastgesteld, besloten, geïmplementeerd, \
        actief, definitief",
    ),
    rejected: Words("afgewezen, verworpen, afgekeurd, ingetrokken"),
    deprecated: Words("verouderd, vervallen, afgeschaft, uitgefaseerd"),
    superseded: Words("vervangen, achterhaald, opgevolgd"),
    by: Words("door"),
    formerly: "voorheen",
    supersedes: Words("vervangt"),
    amends: Words("wijzigt, vervangt gedeeltelijk"),
    amended_by: Words("gewijzigd door, aangevuld door, gedeeltelijk vervangen door, deels vervangen door"),
    depends_on: Words("hangt af van, afhankelijk van"),
    related: Words("gerelateerd aan, gerelateerd, gerelateerde besluiten"),
    status: Words("Status"),
    other_status: Words("Toestand"),
    date: Words("Datum, Besluitdatum"),
    other_date: Words("Aangemaakt, Bijgewerkt, Laatst gewijzigd"),
    people: Words(
        "Beslissers, Besluitnemers, Auteur, Auteurs, Betrokkenen, Geraadpleegd, Geïnformeerd, \
        Eigenaar",
    ),
    reason: Words("Reden"),
    header: Words("Versie, Inhoudsopgave"),
    context: Words("Context, Context en probleemstelling, Achtergrond, Probleem, Probleemstelling, Aanleiding"),
    decision: Words("Besluit, Beslissing, Besluiten, Oplossing"),
    options: Words("Overwogen opties, Opties, Alternatieven, Overwogen alternatieven"),
    rationale: Words("Onderbouwing, Motivatie"),
    consequences: Words("Gevolgen, Consequenties, Implicaties"),
    confirmation: Words("Bevestiging, Validatie"),
    constraints: Words("Randvoorwaarden, Beperkingen"),
    notes: Words("Opmerkingen, Notities"),
    amendment: Words("Aanvulling, Wijziging, Wijzigingen, Geschiedenis, Opmerkingen, Notities, Correctie"),
    title_column: Words("Titel, Besluit, Beslissing, Naam, Onderwerp"),
    id_column: Words("Nummer, Bestand"),
    nothing: Words("Geen, N.v.t."),
    prompt: "Vul dit onderdeel in.",
    ..Language::BLANK
};
