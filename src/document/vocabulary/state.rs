//! The states of a record, their spellings, and the moves between them.

use std::sync::LazyLock;

use serde::Serialize;

use super::match_phrase;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum State {
    Proposed,
    Accepted,
    Rejected,
    Deprecated,
    Superseded,
}

impl State {
    pub const ALL: [State; 5] =
        [State::Proposed, State::Accepted, State::Rejected, State::Deprecated, State::Superseded];

    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn named(name: &str) -> Option<State> {
        State::ALL.into_iter().find(|state| state.name().eq_ignore_ascii_case(name))
    }

    /// The state whose spelling `text` opens with, and that spelling's length.
    pub fn opening(text: &str) -> Option<(State, usize)> {
        /// By first letter, with all other scripts under the last.
        static SPELLINGS: LazyLock<[Vec<(State, &str)>; 27]> = LazyLock::new(|| {
            let mut by_initial = [const { Vec::new() }; 27];
            for state in State::ALL {
                for spelling in state.spellings() {
                    by_initial[initial(spelling)].push((state, *spelling));
                }
            }
            by_initial
        });
        fn initial(text: &str) -> usize {
            text.bytes()
                .next()
                .filter(u8::is_ascii_alphabetic)
                .map_or(26, |letter| usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        SPELLINGS[initial(text)].iter().find_map(|(state, spelling)| Some((*state, match_phrase(text, spelling)?)))
    }

    pub fn is_retired(self) -> bool {
        matches!(self, State::Rejected | State::Deprecated | State::Superseded)
    }

    /// The states that follow this one in a record's life. The commands make only these moves.
    pub fn moves(self) -> &'static [State] {
        match self {
            State::Proposed => &[State::Accepted, State::Rejected, State::Superseded],
            State::Accepted => &[State::Deprecated, State::Superseded],
            State::Rejected | State::Deprecated | State::Superseded => &[],
        }
    }

    pub fn can_become(self, next: State) -> bool {
        self.moves().contains(&next)
    }

    /// Whether going to `next` undoes what was settled. Some moves are neither this nor one of [`State::moves`]:
    /// calling a deprecated record superseded only gives another reason why it is retired.
    pub fn is_undone_by(self, next: State) -> bool {
        match self {
            _ if self == next => false,
            State::Proposed => false,
            State::Accepted | State::Rejected => !self.can_become(next),
            State::Deprecated | State::Superseded => !next.is_retired(),
        }
    }

    /// Lower case, the state's own name first. A space also matches `-` and `_`.
    #[rustfmt::skip]
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            State::Proposed => &[
                "proposed", "draft", "pending", "in review", "provisional", "open", "under review", "review", "proposal",
                "in discussion", "under discussion", "propuesto", "propuesta", "borrador", "pendiente", "proposé", "proposée",
                "brouillon", "en attente", "vorgeschlagen", "entwurf", "vorschlag", "offen", "proposto", "proposta", "rascunho",
                "pendente", "en revisión", "em revisão", "承認待ち", "提案", "下書き", "草案", "検討中", "レビュー中", "提议",
            ],
            State::Accepted => &[
                "accepted", "approved", "implemented", "active", "adopted", "decided", "final", "implementable", "ratified",
                "agreed", "amended", "vigente", "aceptado", "aceptada", "aprobado", "aprobada", "implementado", "implementada", "accepté",
                "acceptée", "approuvé", "approuvée", "adopté", "adoptée", "validé", "validée", "akzeptiert", "angenommen",
                "genehmigt", "beschlossen", "entschieden", "umgesetzt", "aceito", "aceita", "aceite", "aprovado", "aprovada",
                "承認", "採用", "採択", "受理", "決定", "已接受", "已采纳",
            ],
            State::Rejected => &[
                "rejected", "declined", "withdrawn", "abandoned", "rechazado", "rechazada", "descartado", "descartada", "rejeté", "rejetée", "refusé",
                "refusée", "abgelehnt", "verworfen", "rejeitado", "rejeitada", "却下", "不採用", "棄却", "否決", "已拒绝",
            ],
            State::Deprecated => &[
                "deprecated", "retired", "obsolete", "reverted", "obsoleted", "obsoleto", "obsoleta", "deprecado", "deprecada",
                "déprécié", "dépréciée", "obsolète", "veraltet", "depreciado", "depreciada", "descontinuado", "descontinuada",
                "非推奨", "廃止", "已弃用", "已废弃",
            ],
            State::Superseded => &[
                "superseded", "superceded", "replaced", "reemplazado", "reemplazada", "sustituido", "sustituida", "remplacé",
                "remplacée", "ersetzt", "abgelöst", "überholt", "supersedido", "superado", "substituído", "substituída", "substituido", "substituida", "置換",
                "置き換え", "已取代",
            ],
        }
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::State;

    #[test]
    fn no_move_that_a_command_makes_undoes_a_state() {
        for state in State::ALL {
            assert!(state.moves().iter().all(|next| !state.is_undone_by(*next)), "{state}");
        }
        assert!(State::Accepted.is_undone_by(State::Proposed));
        assert!(!State::Deprecated.is_undone_by(State::Superseded));
    }
}
