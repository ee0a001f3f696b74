//! Spanish, French, Portuguese and Italian.

use super::{Language, Words};

pub const SPANISH: Language = Language {
    name: "Spanish",
    proposed: Words(
        "propuesto, propuesta, borrador, pendiente, en revisión, en revision, en discusión, \
        en evaluación",
    ),
    accepted: Words(
        "aceptado, aceptada, aprobado, aprobada, vigente, implementado, implementada, adoptado, \
        adoptada, decidido, decidida, activo, activa, acordado, acordada",
    ),
    rejected: Words("rechazado, rechazada, descartado, descartada, denegado, denegada"),
    deprecated: Words("obsoleto, obsoleta, deprecado, deprecada, en desuso, derogado, derogada, retirado, retirada"),
    superseded: Words(
        "reemplazado, reemplazada, sustituido, sustituida, remplazado, remplazada, supersedido, \
        supersedida, superado, superada",
    ),
    by: Words("por"),
    formerly: "antes",
    supersedes: Words("reemplaza a, sustituye a, reemplaza, sustituye, supersede a"),
    amends: Words("enmienda a, modifica a, reemplaza parcialmente a, sustituye parcialmente a"),
    amended_by: Words(
        "enmendado por, enmendada por, modificado por, modificada por, parcialmente reemplazado por, \
        parcialmente reemplazada por, reemplazado parcialmente por, reemplazada parcialmente por",
    ),
    depends_on: Words("depende de"),
    related: Words(
        "relacionado con, relacionada con, relacionado, relacionados, relacionadas, \
        adrs relacionados, decisiones relacionadas",
    ),
    status: Words("Estado, Estatus, Estado actual, Estado de la decisión"),
    date: Words("Fecha, Fecha de decisión, Fecha de la decisión"),
    other_date: Words("Fecha de creación, Creado, Última actualización, Actualizado"),
    people: Words(
        "Decisores, Autor, Autora, Autores, Responsable, Responsables, Participantes, Consultados, \
        Informados, Revisores",
    ),
    reason: Words("Motivo"),
    header: Words("Metadatos, Etiquetas, Versión, Tabla de contenidos, Historia técnica"),
    context: Words(
        "Contexto, Contexto y problema, Contexto y planteamiento del problema, \
        Contexto y declaración del problema, Antecedentes, Problema, Motivación",
    ),
    decision: Words("Decisión, Decisiones, Decisión tomada, Resultado de la decisión, Solución"),
    options: Words(
        "Opciones consideradas, Opciones, Alternativas, Alternativas consideradas, \
        Alternativas evaluadas",
    ),
    rationale: Words("Justificación, Razones"),
    consequences: Words("Consecuencias, Implicaciones"),
    confirmation: Words("Confirmación, Validación, Cumplimiento"),
    constraints: Words("Restricciones"),
    notes: Words("Notas"),
    amendment: Words(
        "Actualización, Actualizaciones, Enmienda, Enmiendas, Adenda, Notas, Nota, Historial, \
        Revisión, Corrección",
    ),
    title_column: Words("Título, Decisión, Nombre, Tema"),
    id_column: Words("Número, Nº, Archivo, Enlace"),
    nothing: Words("Ninguno, Ninguna, Nada, No aplica"),
    prompt: "Complete esta sección.",
    ..Language::BLANK
};

pub const FRENCH: Language = Language {
    name: "French",
    proposed: Words(
        "proposé, proposée, brouillon, en attente, en discussion, en revue, en cours de revue, \
        à valider, proposition",
    ),
    accepted: Words(
        "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, acté, actée, \
        décidé, décidée, en vigueur, implémenté, implémentée, actif",
    ),
    rejected: Words("rejeté, rejetée, refusé, refusée, abandonné, abandonnée, écarté, écartée"),
    deprecated: Words("déprécié, dépréciée, obsolète, caduc, caduque, retiré, retirée"),
    superseded: Words("remplacé, remplacée, supplanté, supplantée, supersédé, supersédée"),
    by: Words("par"),
    formerly: "auparavant",
    supersedes: Words("remplace, annule et remplace"),
    amends: Words("amende, remplace partiellement"),
    amended_by: Words(
        "amendé par, amendée par, modifié par, modifiée par, partiellement remplacé par, \
        partiellement remplacée par",
    ),
    depends_on: Words("dépend de"),
    related: Words("lié à, liée à, adr liés, décisions liées"),
    status: Words("Statut, État, Etat, Statut actuel"),
    date: Words("Date, Date de décision, Date de la décision"),
    other_date: Words("Date de création, Créé le, Mis à jour le, Dernière mise à jour"),
    people: Words(
        "Décideurs, Décideur, Décisionnaires, Auteur, Auteurs, Autrice, Consultés, Informés, \
        Parties prenantes, Relecteurs",
    ),
    reason: Words("Motif"),
    header: Words("Métadonnées, Étiquettes, Sommaire, Table des matières"),
    context: Words(
        "Contexte, Contexte et problème, Contexte et problématique, Contexte et énoncé du problème, \
        Problème, Problématique",
    ),
    decision: Words(
        "Décision, Décisions, Décision prise, Décision retenue, Résultat de la décision, \
        Solution retenue",
    ),
    options: Words(
        "Options envisagées, Options considérées, Options étudiées, Alternatives envisagées, \
        Alternatives considérées",
    ),
    rationale: Words("Justification, Raisons"),
    consequences: Words("Conséquences"),
    confirmation: Words("Confirmation, Conformité"),
    constraints: Words("Contraintes"),
    notes: Words("Remarques"),
    amendment: Words("Amendement, Amendements, Avenant, Historique, Révision, Remarques, Actualisation"),
    title_column: Words("Titre, Décision, Nom, Sujet"),
    id_column: Words("Numéro, Fichier, Lien"),
    nothing: Words("Néant, Aucun, Aucune, Sans objet"),
    prompt: "Complétez cette section.",
    ..Language::BLANK
};

pub const PORTUGUESE: Language = Language {
    name: "Portuguese",
    proposed: Words("proposto, proposta, rascunho, pendente, em revisão, em discussão, em análise, em avaliação"),
    accepted: Words(
        "aceito, aceita, aceite, aprovado, aprovada, implementado, implementada, adotado, adotada, \
        decidido, decidida, vigente, em vigor, ativo, ativa",
    ),
    rejected: Words("rejeitado, rejeitada, recusado, recusada, descartado, descartada"),
    deprecated: Words("descontinuado, descontinuada, obsoleto, obsoleta, depreciado, depreciada, revogado, revogada"),
    superseded: Words(
        "substituído, substituída, substituido, substituida, superado, superada, supersedido, \
        supersedida",
    ),
    by: Words("por, pelo, pela"),
    formerly: "antes",
    supersedes: Words("substitui"),
    amends: Words("emenda a, substitui parcialmente"),
    amended_by: Words(
        "emendado por, emendada por, alterado por, alterada por, parcialmente substituído por, \
        parcialmente substituída por",
    ),
    depends_on: Words("depende de"),
    related: Words("relacionado a, relacionada a, relacionado, relacionados, decisões relacionadas"),
    status: Words("Estado, Situação, Situacao"),
    date: Words("Data da decisão"),
    other_date: Words("Data, Data de criação, Criado em, Atualizado em, Última atualização"),
    people: Words(
        "Decisores, Autor, Autora, Autores, Responsável, Responsáveis, Participantes, Consultados, \
        Informados, Revisores",
    ),
    reason: Words("Motivo"),
    header: Words("Metadados, Etiquetas, Versão, Sumário"),
    context: Words(
        "Contexto, Contexto e problema, Contexto e declaração do problema, \
        Contexto e definição do problema, Problema, Motivação",
    ),
    decision: Words("Decisão, Decisao, Decisões, Decisão tomada, Resultado da decisão, Solução"),
    options: Words("Opções consideradas, Opções, Alternativas, Alternativas consideradas"),
    rationale: Words("Justificativa, Justificação"),
    consequences: Words("Consequências, Consequencias, Implicações"),
    confirmation: Words("Confirmação, Validação, Conformidade"),
    constraints: Words("Restrições"),
    notes: Words("Notas, Observações"),
    amendment: Words("Atualização, Atualizações, Emenda, Adendo, Notas, Nota, Histórico, Revisão, Correção"),
    title_column: Words("Título, Decisão, Nome, Assunto"),
    id_column: Words("Número, Nº, Arquivo"),
    nothing: Words("Nenhum, Nenhuma, Nada, Não se aplica"),
    prompt: "Preencha esta seção.",
    ..Language::BLANK
};

pub const ITALIAN: Language = Language {
    name: "Italian",
    proposed: Words("proposto, proposta, bozza, in revisione, in discussione, in attesa, in valutazione"),
    accepted: Words(
        "accettato, accettata, approvato, approvata, adottato, adottata, implementato, implementata, \
        deciso, decisa, attivo, attiva, in vigore",
    ),
    rejected: Words("rifiutato, rifiutata, respinto, respinta, scartato, scartata, rigettato, rigettata"),
    deprecated: Words("deprecato, deprecata, obsoleto, obsoleta, ritirato, ritirata, dismesso, dismessa"),
    superseded: Words("sostituito, sostituita, superato, superata, rimpiazzato, rimpiazzata"),
    by: Words("da, dal, dalla, dall"),
    formerly: "in precedenza",
    supersedes: Words("sostituisce, rimpiazza"),
    amends: Words("sostituisce parzialmente, sostituisce in parte"),
    amended_by: Words(
        "emendato da, emendata da, modificato da, modificata da, parzialmente sostituito da, \
        parzialmente sostituita da",
    ),
    depends_on: Words("dipende da"),
    related: Words("correlato a, correlata a, correlati, decisioni correlate"),
    status: Words("Stato, Stato attuale"),
    date: Words("Data della decisione"),
    other_date: Words("Data, Data di creazione, Creato il, Ultimo aggiornamento"),
    people: Words("Decisori, Autore, Autori, Responsabile, Partecipanti, Consultati, Informati"),
    reason: Words("Motivo"),
    header: Words("Metadati, Etichette, Versione, Sommario"),
    context: Words("Contesto, Contesto e problema, Contesto e definizione del problema, Problema"),
    decision: Words("Decisione, Decisioni, Decisione presa, Esito della decisione, Soluzione"),
    options: Words("Opzioni considerate, Opzioni, Alternative considerate, Alternative valutate"),
    rationale: Words("Motivazione, Motivazioni"),
    consequences: Words("Conseguenze, Implicazioni"),
    confirmation: Words("Conferma, Conformità"),
    constraints: Words("Vincoli"),
    notes: Words("Annotazioni"),
    amendment: Words("Aggiornamento, Aggiornamenti, Emendamento, Cronologia, Revisione, Correzione"),
    title_column: Words("Titolo, Decisione, Nome, Argomento"),
    id_column: Words("Numero"),
    nothing: Words("Nessuno, Nessuna"),
    prompt: "Compilare questa sezione.",
    ..Language::BLANK
};
