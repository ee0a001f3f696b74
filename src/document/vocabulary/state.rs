//! The states of a record, their spellings, and the moves between them.

use serde::Serialize;

use super::phrases;
use crate::base::named_enum;

named_enum! {
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    State {
        Proposed = "proposed",
        Accepted = "accepted",
        Rejected = "rejected",
        Deprecated = "deprecated",
        Superseded = "superseded",
    }
}

impl State {
    pub fn named(name: &str) -> Option<State> {
        State::ALL.into_iter().find(|state| state.name().eq_ignore_ascii_case(name))
    }

    /// The state whose spelling `text` opens with, and that spelling's length.
    pub fn opening(text: &str) -> Option<(State, usize)> {
        phrases::opening_state(text)
    }

    /// The state that the whole of `word` spells, in any language.
    pub fn spelled(word: &str) -> Option<State> {
        phrases::spellings_of(word).next().map(|spelling| spelling.meaning)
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
