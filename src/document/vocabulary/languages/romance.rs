//! Spanish, French, Portuguese and Italian.

use super::{Language, WordList, language};

pub const SPANISH: Language = language! {
    name: "Spanish",
    formerly: "antes",
    prompt: "Complete esta sección.",
    proposed: "propuesto, propuesta, borrador, pendiente, en revisión, en revision, en discusión, en evaluación",
    accepted: "aceptado, aceptada, aprobado, aprobada, vigente, implementado, implementada, adoptado, adoptada, \
        decidido, decidida, activo, activa, acordado, acordada",
    rejected: "rechazado, rechazada, descartado, descartada, denegado, denegada",
    deprecated: "obsoleto, obsoleta, deprecado, deprecada, en desuso, derogado, derogada, retirado, retirada",
    superseded: "reemplazado, reemplazada, sustituido, sustituida, remplazado, remplazada, supersedido, supersedida, \
        superado, superada",
    by: "por",
    supersedes: "reemplaza a, sustituye a, reemplaza, sustituye, supersede a",
    amends: "enmienda a, modifica a, reemplaza parcialmente a, sustituye parcialmente a",
    amended_by: "enmendado por, enmendada por, modificado por, modificada por, parcialmente reemplazado por, \
        parcialmente reemplazada por, reemplazado parcialmente por, reemplazada parcialmente por",
    depends_on: "depende de",
    related: "relacionado con, relacionada con, relacionado, relacionados, relacionadas, adrs relacionados, \
        decisiones relacionadas",
    status: "Estado, Estatus, Estado actual, Estado de la decisión",
    date: "Fecha, Fecha de decisión, Fecha de la decisión",
    other_date: "Fecha de creación, Creado, Última actualización, Actualizado",
    people: "Decisores, Autor, Autora, Autores, Responsable, Responsables, Participantes, Consultados, Informados, \
        Revisores",
    reason: "Motivo",
    header: "Metadatos, Etiquetas, Versión, Tabla de contenidos, Historia técnica",
    context: "Contexto, Contexto y problema, Contexto y planteamiento del problema, \
        Contexto y declaración del problema, Antecedentes, Problema, Motivación",
    decision: "Decisión, Decisiones, Decisión tomada, Resultado de la decisión, Solución",
    options: "Opciones consideradas, Opciones, Alternativas, Alternativas consideradas, Alternativas evaluadas",
    rationale: "Justificación, Razones",
    consequences: "Consecuencias, Implicaciones",
    confirmation: "Confirmación, Validación, Cumplimiento",
    constraints: "Restricciones",
    notes: "Notas",
    amendment: "Actualización, Actualizaciones, Enmienda, Enmiendas, Adenda, Revisión, Corrección",
    history: "Notas, Nota, Historial",
    title_column: "Título, Decisión, Nombre, Tema",
    id_column: "Número, Nº, Archivo, Enlace",
    nothing: "Ninguno, Ninguna, Nada, No aplica",
};

pub const FRENCH: Language = language! {
    name: "French",
    formerly: "auparavant",
    prompt: "Complétez cette section.",
    proposed: "proposé, proposée, brouillon, en attente, en discussion, en revue, en cours de revue, à valider, \
        proposition",
    accepted: "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, acté, actée, décidé, décidée, \
        en vigueur, implémenté, implémentée, actif",
    rejected: "rejeté, rejetée, refusé, refusée, abandonné, abandonnée, écarté, écartée",
    deprecated: "déprécié, dépréciée, obsolète, caduc, caduque, retiré, retirée",
    superseded: "remplacé, remplacée, supplanté, supplantée, supersédé, supersédée",
    by: "par",
    supersedes: "remplace, annule et remplace",
    amends: "amende, remplace partiellement",
    amended_by: "amendé par, amendée par, modifié par, modifiée par, partiellement remplacé par, \
        partiellement remplacée par",
    depends_on: "dépend de",
    related: "lié à, liée à, adr liés, décisions liées",
    status: "Statut, État, Etat, Statut actuel",
    date: "Date, Date de décision, Date de la décision",
    other_date: "Date de création, Créé le, Mis à jour le, Dernière mise à jour",
    people: "Décideurs, Décideur, Décisionnaires, Auteur, Auteurs, Autrice, Consultés, Informés, Parties prenantes, \
        Relecteurs",
    reason: "Motif",
    header: "Métadonnées, Étiquettes, Sommaire, Table des matières",
    context: "Contexte, Contexte et problème, Contexte et problématique, Contexte et énoncé du problème, Problème, \
        Problématique",
    decision: "Décision, Décisions, Décision prise, Décision retenue, Résultat de la décision, Solution retenue",
    options: "Options envisagées, Options considérées, Options étudiées, Alternatives envisagées, \
        Alternatives considérées",
    rationale: "Justification, Raisons",
    consequences: "Conséquences",
    confirmation: "Confirmation, Conformité",
    constraints: "Contraintes",
    notes: "Remarques",
    amendment: "Amendement, Amendements, Avenant, Révision, Actualisation",
    history: "Historique, Remarques",
    title_column: "Titre, Décision, Nom, Sujet",
    id_column: "Numéro, Fichier, Lien",
    nothing: "Néant, Aucun, Aucune, Sans objet",
};

pub const PORTUGUESE: Language = language! {
    name: "Portuguese",
    formerly: "antes",
    prompt: "Preencha esta seção.",
    proposed: "proposto, proposta, rascunho, pendente, em revisão, em discussão, em análise, em avaliação",
    accepted: "aceito, aceita, aceite, aprovado, aprovada, implementado, implementada, adotado, adotada, decidido, \
        decidida, vigente, em vigor, ativo, ativa",
    rejected: "rejeitado, rejeitada, recusado, recusada, descartado, descartada",
    deprecated: "descontinuado, descontinuada, obsoleto, obsoleta, depreciado, depreciada, revogado, revogada",
    superseded: "substituído, substituída, substituido, substituida, superado, superada, supersedido, supersedida",
    by: "por, pelo, pela",
    supersedes: "substitui",
    amends: "emenda a, substitui parcialmente",
    amended_by: "emendado por, emendada por, alterado por, alterada por, parcialmente substituído por, \
        parcialmente substituída por",
    depends_on: "depende de",
    related: "relacionado a, relacionada a, relacionado, relacionados, decisões relacionadas",
    status: "Estado, Situação, Situacao",
    date: "Data da decisão",
    other_date: "Data, Data de criação, Criado em, Atualizado em, Última atualização",
    people: "Decisores, Autor, Autora, Autores, Responsável, Responsáveis, Participantes, Consultados, Informados, \
        Revisores",
    reason: "Motivo",
    header: "Metadados, Etiquetas, Versão, Sumário",
    context: "Contexto, Contexto e problema, Contexto e declaração do problema, Contexto e definição do problema, \
        Problema, Motivação",
    decision: "Decisão, Decisao, Decisões, Decisão tomada, Resultado da decisão, Solução",
    options: "Opções consideradas, Opções, Alternativas, Alternativas consideradas",
    rationale: "Justificativa, Justificação",
    consequences: "Consequências, Consequencias, Implicações",
    confirmation: "Confirmação, Validação, Conformidade",
    constraints: "Restrições",
    notes: "Notas, Observações",
    amendment: "Atualização, Atualizações, Emenda, Adendo, Revisão, Correção",
    history: "Notas, Nota, Histórico",
    title_column: "Título, Decisão, Nome, Assunto",
    id_column: "Número, Nº, Arquivo",
    nothing: "Nenhum, Nenhuma, Nada, Não se aplica",
};

pub const ITALIAN: Language = language! {
    name: "Italian",
    formerly: "in precedenza",
    prompt: "Compilare questa sezione.",
    proposed: "proposto, proposta, bozza, in revisione, in discussione, in attesa, in valutazione",
    accepted: "accettato, accettata, approvato, approvata, adottato, adottata, implementato, implementata, deciso, \
        decisa, attivo, attiva, in vigore",
    rejected: "rifiutato, rifiutata, respinto, respinta, scartato, scartata, rigettato, rigettata",
    deprecated: "deprecato, deprecata, obsoleto, obsoleta, ritirato, ritirata, dismesso, dismessa",
    superseded: "sostituito, sostituita, superato, superata, rimpiazzato, rimpiazzata",
    by: "da, dal, dalla, dall",
    supersedes: "sostituisce, rimpiazza",
    amends: "sostituisce parzialmente, sostituisce in parte",
    amended_by: "emendato da, emendata da, modificato da, modificata da, parzialmente sostituito da, \
        parzialmente sostituita da",
    depends_on: "dipende da",
    related: "correlato a, correlata a, correlati, decisioni correlate",
    status: "Stato, Stato attuale",
    date: "Data della decisione",
    other_date: "Data, Data di creazione, Creato il, Ultimo aggiornamento",
    people: "Decisori, Autore, Autori, Responsabile, Partecipanti, Consultati, Informati",
    reason: "Motivo",
    header: "Metadati, Etichette, Versione, Sommario",
    context: "Contesto, Contesto e problema, Contesto e definizione del problema, Problema",
    decision: "Decisione, Decisioni, Decisione presa, Esito della decisione, Soluzione",
    options: "Opzioni considerate, Opzioni, Alternative considerate, Alternative valutate",
    rationale: "Motivazione, Motivazioni",
    consequences: "Conseguenze, Implicazioni",
    confirmation: "Conferma, Conformità",
    constraints: "Vincoli",
    notes: "Annotazioni",
    amendment: "Aggiornamento, Aggiornamenti, Emendamento, Revisione, Correzione",
    history: "Cronologia",
    title_column: "Titolo, Decisione, Nome, Argomento",
    id_column: "Numero",
    nothing: "Nessuno, Nessuna",
};
