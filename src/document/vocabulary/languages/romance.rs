//! Spanish, French, Portuguese and Italian.

use super::{Language, WordList};

pub const SPANISH: Language = Language {
    name: "Spanish",
    proposed: WordList(
        "propuesto, propuesta, borrador, pendiente, en revisión, en revision, en discusión, \
        en evaluación",
    ),
    accepted: WordList(
        "aceptado, aceptada, aprobado, aprobada, vigente, implementado, implementada, adoptado, \
        adoptada, decidido, decidida, activo, activa, acordado, acordada",
    ),
    rejected: WordList("rechazado, rechazada, descartado, descartada, denegado, denegada"),
    deprecated: WordList("obsoleto, obsoleta, deprecado, deprecada, en desuso, derogado, derogada, retirado, retirada"),
    superseded: WordList(
        "reemplazado, reemplazada, sustituido, sustituida, remplazado, remplazada, supersedido, \
        supersedida, superado, superada",
    ),
    by: WordList("por"),
    formerly: "antes",
    supersedes: WordList("reemplaza a, sustituye a, reemplaza, sustituye, supersede a"),
    amends: WordList("enmienda a, modifica a, reemplaza parcialmente a, sustituye parcialmente a"),
    amended_by: WordList(
        "enmendado por, enmendada por, modificado por, modificada por, parcialmente reemplazado por, \
        parcialmente reemplazada por, reemplazado parcialmente por, reemplazada parcialmente por",
    ),
    depends_on: WordList("depende de"),
    related: WordList(
        "relacionado con, relacionada con, relacionado, relacionados, relacionadas, \
        adrs relacionados, decisiones relacionadas",
    ),
    status: WordList("Estado, Estatus, Estado actual, Estado de la decisión"),
    date: WordList("Fecha, Fecha de decisión, Fecha de la decisión"),
    other_date: WordList("Fecha de creación, Creado, Última actualización, Actualizado"),
    people: WordList(
        "Decisores, Autor, Autora, Autores, Responsable, Responsables, Participantes, Consultados, \
        Informados, Revisores",
    ),
    reason: WordList("Motivo"),
    header: WordList("Metadatos, Etiquetas, Versión, Tabla de contenidos, Historia técnica"),
    context: WordList(
        "Contexto, Contexto y problema, Contexto y planteamiento del problema, \
        Contexto y declaración del problema, Antecedentes, Problema, Motivación",
    ),
    decision: WordList("Decisión, Decisiones, Decisión tomada, Resultado de la decisión, Solución"),
    options: WordList(
        "Opciones consideradas, Opciones, Alternativas, Alternativas consideradas, \
        Alternativas evaluadas",
    ),
    rationale: WordList("Justificación, Razones"),
    consequences: WordList("Consecuencias, Implicaciones"),
    confirmation: WordList("Confirmación, Validación, Cumplimiento"),
    constraints: WordList("Restricciones"),
    notes: WordList("Notas"),
    amendment: WordList("Actualización, Actualizaciones, Enmienda, Enmiendas, Adenda, Revisión, Corrección"),
    history: WordList("Notas, Nota, Historial"),
    title_column: WordList("Título, Decisión, Nombre, Tema"),
    id_column: WordList("Número, Nº, Archivo, Enlace"),
    nothing: WordList("Ninguno, Ninguna, Nada, No aplica"),
    prompt: "Complete esta sección.",
    ..Language::BLANK
};

pub const FRENCH: Language = Language {
    name: "French",
    proposed: WordList(
        "proposé, proposée, brouillon, en attente, en discussion, en revue, en cours de revue, \
        à valider, proposition",
    ),
    accepted: WordList(
        "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, acté, actée, \
        décidé, décidée, en vigueur, implémenté, implémentée, actif",
    ),
    rejected: WordList("rejeté, rejetée, refusé, refusée, abandonné, abandonnée, écarté, écartée"),
    deprecated: WordList("déprécié, dépréciée, obsolète, caduc, caduque, retiré, retirée"),
    superseded: WordList("remplacé, remplacée, supplanté, supplantée, supersédé, supersédée"),
    by: WordList("par"),
    formerly: "auparavant",
    supersedes: WordList("remplace, annule et remplace"),
    amends: WordList("amende, remplace partiellement"),
    amended_by: WordList(
        "amendé par, amendée par, modifié par, modifiée par, partiellement remplacé par, \
        partiellement remplacée par",
    ),
    depends_on: WordList("dépend de"),
    related: WordList("lié à, liée à, adr liés, décisions liées"),
    status: WordList("Statut, État, Etat, Statut actuel"),
    date: WordList("Date, Date de décision, Date de la décision"),
    other_date: WordList("Date de création, Créé le, Mis à jour le, Dernière mise à jour"),
    people: WordList(
        "Décideurs, Décideur, Décisionnaires, Auteur, Auteurs, Autrice, Consultés, Informés, \
        Parties prenantes, Relecteurs",
    ),
    reason: WordList("Motif"),
    header: WordList("Métadonnées, Étiquettes, Sommaire, Table des matières"),
    context: WordList(
        "Contexte, Contexte et problème, Contexte et problématique, Contexte et énoncé du problème, \
        Problème, Problématique",
    ),
    decision: WordList(
        "Décision, Décisions, Décision prise, Décision retenue, Résultat de la décision, \
        Solution retenue",
    ),
    options: WordList(
        "Options envisagées, Options considérées, Options étudiées, Alternatives envisagées, \
        Alternatives considérées",
    ),
    rationale: WordList("Justification, Raisons"),
    consequences: WordList("Conséquences"),
    confirmation: WordList("Confirmation, Conformité"),
    constraints: WordList("Contraintes"),
    notes: WordList("Remarques"),
    amendment: WordList("Amendement, Amendements, Avenant, Révision, Actualisation"),
    history: WordList("Historique, Remarques"),
    title_column: WordList("Titre, Décision, Nom, Sujet"),
    id_column: WordList("Numéro, Fichier, Lien"),
    nothing: WordList("Néant, Aucun, Aucune, Sans objet"),
    prompt: "Complétez cette section.",
    ..Language::BLANK
};

pub const PORTUGUESE: Language = Language {
    name: "Portuguese",
    proposed: WordList("proposto, proposta, rascunho, pendente, em revisão, em discussão, em análise, em avaliação"),
    accepted: WordList(
        "aceito, aceita, aceite, aprovado, aprovada, implementado, implementada, adotado, adotada, \
        decidido, decidida, vigente, em vigor, ativo, ativa",
    ),
    rejected: WordList("rejeitado, rejeitada, recusado, recusada, descartado, descartada"),
    deprecated: WordList(
        "descontinuado, descontinuada, obsoleto, obsoleta, depreciado, depreciada, revogado, revogada",
    ),
    superseded: WordList(
        "substituído, substituída, substituido, substituida, superado, superada, supersedido, \
        supersedida",
    ),
    by: WordList("por, pelo, pela"),
    formerly: "antes",
    supersedes: WordList("substitui"),
    amends: WordList("emenda a, substitui parcialmente"),
    amended_by: WordList(
        "emendado por, emendada por, alterado por, alterada por, parcialmente substituído por, \
        parcialmente substituída por",
    ),
    depends_on: WordList("depende de"),
    related: WordList("relacionado a, relacionada a, relacionado, relacionados, decisões relacionadas"),
    status: WordList("Estado, Situação, Situacao"),
    date: WordList("Data da decisão"),
    other_date: WordList("Data, Data de criação, Criado em, Atualizado em, Última atualização"),
    people: WordList(
        "Decisores, Autor, Autora, Autores, Responsável, Responsáveis, Participantes, Consultados, \
        Informados, Revisores",
    ),
    reason: WordList("Motivo"),
    header: WordList("Metadados, Etiquetas, Versão, Sumário"),
    context: WordList(
        "Contexto, Contexto e problema, Contexto e declaração do problema, \
        Contexto e definição do problema, Problema, Motivação",
    ),
    decision: WordList("Decisão, Decisao, Decisões, Decisão tomada, Resultado da decisão, Solução"),
    options: WordList("Opções consideradas, Opções, Alternativas, Alternativas consideradas"),
    rationale: WordList("Justificativa, Justificação"),
    consequences: WordList("Consequências, Consequencias, Implicações"),
    confirmation: WordList("Confirmação, Validação, Conformidade"),
    constraints: WordList("Restrições"),
    notes: WordList("Notas, Observações"),
    amendment: WordList("Atualização, Atualizações, Emenda, Adendo, Revisão, Correção"),
    history: WordList("Notas, Nota, Histórico"),
    title_column: WordList("Título, Decisão, Nome, Assunto"),
    id_column: WordList("Número, Nº, Arquivo"),
    nothing: WordList("Nenhum, Nenhuma, Nada, Não se aplica"),
    prompt: "Preencha esta seção.",
    ..Language::BLANK
};

pub const ITALIAN: Language = Language {
    name: "Italian",
    proposed: WordList("proposto, proposta, bozza, in revisione, in discussione, in attesa, in valutazione"),
    accepted: WordList(
        "accettato, accettata, approvato, approvata, adottato, adottata, implementato, implementata, \
        deciso, decisa, attivo, attiva, in vigore",
    ),
    rejected: WordList("rifiutato, rifiutata, respinto, respinta, scartato, scartata, rigettato, rigettata"),
    deprecated: WordList("deprecato, deprecata, obsoleto, obsoleta, ritirato, ritirata, dismesso, dismessa"),
    superseded: WordList("sostituito, sostituita, superato, superata, rimpiazzato, rimpiazzata"),
    by: WordList("da, dal, dalla, dall"),
    formerly: "in precedenza",
    supersedes: WordList("sostituisce, rimpiazza"),
    amends: WordList("sostituisce parzialmente, sostituisce in parte"),
    amended_by: WordList(
        "emendato da, emendata da, modificato da, modificata da, parzialmente sostituito da, \
        parzialmente sostituita da",
    ),
    depends_on: WordList("dipende da"),
    related: WordList("correlato a, correlata a, correlati, decisioni correlate"),
    status: WordList("Stato, Stato attuale"),
    date: WordList("Data della decisione"),
    other_date: WordList("Data, Data di creazione, Creato il, Ultimo aggiornamento"),
    people: WordList("Decisori, Autore, Autori, Responsabile, Partecipanti, Consultati, Informati"),
    reason: WordList("Motivo"),
    header: WordList("Metadati, Etichette, Versione, Sommario"),
    context: WordList("Contesto, Contesto e problema, Contesto e definizione del problema, Problema"),
    decision: WordList("Decisione, Decisioni, Decisione presa, Esito della decisione, Soluzione"),
    options: WordList("Opzioni considerate, Opzioni, Alternative considerate, Alternative valutate"),
    rationale: WordList("Motivazione, Motivazioni"),
    consequences: WordList("Conseguenze, Implicazioni"),
    confirmation: WordList("Conferma, Conformità"),
    constraints: WordList("Vincoli"),
    notes: WordList("Annotazioni"),
    amendment: WordList("Aggiornamento, Aggiornamenti, Emendamento, Revisione, Correzione"),
    history: WordList("Cronologia"),
    title_column: WordList("Titolo, Decisione, Nome, Argomento"),
    id_column: WordList("Numero"),
    nothing: WordList("Nessuno, Nessuna"),
    prompt: "Compilare questa sezione.",
    ..Language::BLANK
};
