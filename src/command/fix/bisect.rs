//! Parts the repairs that introduce an error from those that do not.
//!
//! Each attempt checks the whole log, so their number is bounded however many repairs are refused.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::blame::{NewError, Traces};
use super::{Attempt, Key, Refusal, Repaired, attempt};
use crate::command::{Draft, Outcome};
use crate::edit::Fix;

/// Leaving some repairs out can uncover the errors of others.
const MAX_PASSES: usize = 8;
/// How many attempts may go into halving, for errors that lie far from their cause.
const MAX_HALVES: usize = 48;

pub struct Bisection<'s, 'a> {
    draft: &'s Draft<'a>,
    fixes: &'s [&'s Fix],
    /// By position among the repairs.
    pub refused: BTreeMap<usize, Refusal>,
    /// The refusals of the last pass that rest on a guess.
    guessed: Vec<(usize, Key)>,
    /// The errors that were still there without their suspects.
    misleading: HashSet<Key>,
    halves_left: usize,
}

impl<'s, 'a> Bisection<'s, 'a> {
    pub fn new(draft: &'s Draft<'a>, fixes: &'s [&'s Fix]) -> Bisection<'s, 'a> {
        let (refused, misleading) = Default::default();
        Bisection { draft, fixes, refused, guessed: Vec::new(), misleading, halves_left: MAX_HALVES }
    }

    /// The draft with the repairs that do no harm.
    pub fn run(&mut self) -> Outcome<Option<Repaired<'a>>> {
        for _ in 0..MAX_PASSES {
            let chosen: Vec<usize> = (0..self.fixes.len()).filter(|at| !self.refused.contains_key(at)).collect();
            if chosen.is_empty() {
                break;
            }
            let errors = match self.attempt(&chosen)? {
                Ok(repaired) => return Ok(Some(repaired)),
                Err(errors) => errors,
            };
            if self.drop_wrong_guesses(&errors) || self.refuse_suspects(&chosen, &errors) {
                continue;
            }
            let known = self.refused.len();
            self.halve(&chosen, &errors)?;
            if self.refused.len() == known {
                // Repairs that only do harm together are made one at a time.
                return Ok(self.attempt(&chosen[..1])?.ok());
            }
        }
        Ok(None)
    }

    fn attempt(&self, chosen: &[usize]) -> Outcome<Attempt<'a>> {
        attempt(self.draft, &chosen.iter().map(|&at| self.fixes[at]).collect::<Vec<_>>())
    }

    /// Refuses the suspect of each error. Returns whether there was one.
    fn refuse_suspects(&mut self, chosen: &[usize], errors: &[NewError]) -> bool {
        let traces = Traces::new(self.fixes, chosen);
        for error in errors.iter().filter(|error| !self.misleading.contains(&error.key)) {
            if let Some(suspect) = traces.suspect(error)
                && !self.refused.contains_key(&suspect)
            {
                self.refused.insert(suspect, Refusal { error: error.finding.clone(), is_alone: true });
                self.guessed.push((suspect, error.key.clone()));
            }
        }
        !self.guessed.is_empty()
    }

    /// Takes back each guess whose error has outlived it. Returns whether there was one.
    fn drop_wrong_guesses(&mut self, errors: &[NewError]) -> bool {
        let remaining: HashSet<&Key> = errors.iter().map(|error| &error.key).collect();
        let known = self.refused.len();
        for (suspect, error) in std::mem::take(&mut self.guessed) {
            if remaining.contains(&error) {
                self.refused.remove(&suspect);
                self.misleading.insert(error);
            }
        }
        self.refused.len() < known
    }

    /// Halves a set of repairs that fails with `errors`, until those that fail alone are found.
    fn halve(&mut self, chosen: &[usize], errors: &[NewError]) -> Outcome<()> {
        let Some(error) = errors.first() else { return Ok(()) };
        if chosen.len() == 1 || self.halves_left < 2 {
            let refusal = Refusal { error: error.finding.clone(), is_alone: chosen.len() == 1 };
            self.refused.extend(chosen.iter().map(|&at| (at, refusal.clone())));
            return Ok(());
        }
        self.halves_left -= 2;
        let (first, second) = chosen.split_at(chosen.len() / 2);
        for half in [first, second] {
            if let Err(errors) = self.attempt(half)? {
                self.halve(half, &errors)?;
            }
        }
        Ok(())
    }
}
