//! Running totals over records.

use std::collections::{hash_map, HashMap, VecDeque};

use serde::{Serialize, Serializer};

use super::likeness::{bond, repeat_key};
use super::pairings::{Counted, Pairings};
use super::results::Results;
use super::roster::{Identity, Roster, RosterEdit};
use super::sprt::Sprt;
use super::summary::Performance;
use super::table::columns;
use crate::arena::client::{reply_seconds, FaultKind, Usage};
use crate::arena::tags::side_tag;
use crate::game::{Outcome, Player};
use crate::record::Record;
use crate::support::quoted::printable;

/// The games lost by each kind of fault, in the order of [`FaultKind::NAMES`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Faults(pub [u64; FaultKind::NAMES.len()]);

impl Serialize for Faults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(FaultKind::NAMES.iter().zip(self.0))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entrant {
    /// Its number in the roster.
    pub player: usize,
    /// Its place on the command line of the match, where that is known.
    pub seat: Option<usize>,
    pub faults: Faults,
    /// In seconds. First replies stand apart, since a CodinGame bot has more time for them.
    pub slowest_first: Option<f64>,
    pub slowest_later: Option<f64>,
    /// In the games that tell, and the number of its moves in those.
    pub usage: Option<Usage>,
    pub measured_moves: u64,
}

#[derive(Default)]
pub struct Tally {
    pub(super) entrants: Vec<Entrant>,
    pub roster: Roster,
    by_player: HashMap<usize, usize>,
    pub(super) pairings: Pairings,
    /// X's losses, draws and wins.
    pub(super) by_colour: [u64; 3],
    /// Games that await their return game: X's half points, by the entrants as X and O.
    waiting: HashMap<([usize; 2], u64), VecDeque<u8>>,
    /// How often each game was repeated, by its [`repeat_key`].
    copies: HashMap<u64, u64>,
}

impl Tally {
    /// Starts with these players, in this order.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>, edits: Vec<RosterEdit>) -> Self {
        let mut tally = Self { roster: Roster::new(edits), ..Self::default() };
        for (seat, name) in names.into_iter().enumerate() {
            let player = tally.roster.expect(name);
            tally.enter(player, Some(seat + 1));
        }
        tally
    }

    /// Counts a game, if it is finished and its players are wanted, and tells what it added.
    pub fn add(&mut self, record: &Record) -> Option<Counted> {
        let outcome = record.result?;
        let players = self.enter_players(record)?;
        let x_score = (outcome.value_for(Player::X) + 1) as usize;
        let earlier_score = self.pair_up(players, bond(record), x_score);
        let earlier_copies = repeat_key(players, record).map_or(0, |game| {
            *self.copies.entry(game).and_modify(|earlier| *earlier += 1).or_default()
        });
        let counted = Counted { players, x_score, earlier_score, earlier_copies };
        self.by_colour[x_score] += 1;
        self.pairings.add(counted);
        self.note_conduct(record, players);
        Some(counted)
    }

    /// Takes note of faults, slow replies and what the players used.
    fn note_conduct(&mut self, record: &Record, players: [usize; 2]) {
        if let (Some(kind), Some(Outcome::Win(winner))) = (FaultKind::of(record), record.result) {
            self.entrants[players[(!winner).index()]].faults.0[kind as usize] += 1;
        }
        for side in Player::BOTH {
            let first = if record.game.start().side_to_move() == side { 1 } else { 2 };
            let plies = (first..=record.game.moves().len()).step_by(2);
            let mut times = plies.filter_map(|ply| reply_seconds(record.comment(ply)));
            let entrant = &mut self.entrants[players[side.index()]];
            entrant.slowest_first =
                times.next().into_iter().chain(entrant.slowest_first).reduce(f64::max);
            entrant.slowest_later = times.chain(entrant.slowest_later).reduce(f64::max);
            if let Some(usage) = record.tags.get(&side_tag(side, "Usage")).and_then(Usage::parse) {
                *entrant.usage.get_or_insert_default() += usage;
                entrant.measured_moves += record.game.moves().len() as u64 / 2;
            }
        }
    }

    fn enter_players(&mut self, record: &Record) -> Option<[usize; 2]> {
        let mut seats = record.tags.get("Seats").unwrap_or_default().split_whitespace();
        let players = self.roster.enter(record)?;
        Some(players.map(|player| self.enter(player, seats.next().and_then(|it| it.parse().ok()))))
    }

    fn enter(&mut self, player: usize, seat: Option<usize>) -> usize {
        *self.by_player.entry(player).or_insert_with(|| {
            self.entrants.push(Entrant { player, seat, ..Entrant::default() });
            self.entrants.len() - 1
        })
    }

    /// Finds the first game of the pair that this one completes, or else lets this one wait.
    fn pair_up(&mut self, [x, o]: [usize; 2], bond: u64, x_score: usize) -> Option<usize> {
        let hash_map::Entry::Occupied(mut earlier) = self.waiting.entry(([o, x], bond)) else {
            self.waiting.entry(([x, o], bond)).or_default().push_back(x_score as u8);
            return None;
        };
        let opponents_score = earlier.get_mut().pop_front()?;
        if earlier.get().is_empty() {
            earlier.remove();
        }
        Some(2 - usize::from(opponents_score))
    }

    /// The entrants in the order of the results.
    pub(super) fn seated(&self) -> Vec<&Entrant> {
        let mut seated: Vec<_> = self.places().into_iter().zip(&self.entrants).collect();
        seated.sort_by_key(|&(place, _)| place);
        seated.into_iter().map(|(_, entrant)| entrant).collect()
    }

    /// Who the entrants are, in the order of the results.
    pub fn identities(&self) -> Vec<&Identity> {
        self.seated().into_iter().map(|entrant| self.roster.get(entrant.player)).collect()
    }

    /// The entrants' names, no two alike, in the order of the results.
    pub fn names(&self) -> Vec<String> {
        Identity::labels(&self.identities())
    }

    /// The name of the first engine, and its results against all that it met.
    fn first(&self) -> Option<(&str, Results)> {
        Some((&self.identities().first()?.name, self.pairings.totals(&self.places())[0]))
    }

    /// A line for each player of a tournament, with its points so far.
    fn standings(&self) -> String {
        let mut totals: Vec<_> =
            self.names().into_iter().zip(self.pairings.totals(&self.places())).collect();
        totals.sort_by(|(_, a), (_, b)| b.points().total_cmp(&a.points()));
        let rows = totals.into_iter().zip(1..).map(|((name, results), rank)| {
            let points = format!("{}/{}", results.points(), results.count());
            vec![
                format!("{rank:>3} {}", printable(&name)),
                points,
                Performance::from(results).to_string(),
            ]
        });
        format!("\n{}", columns(&rows.collect::<Vec<_>>()).trim_end())
    }

    /// The first engine's running score in a few words or, in a tournament, the whole standing.
    pub fn headline(&self, sprt: Option<Sprt>) -> String {
        if self.entrants.len() > 2 {
            return self.standings();
        }
        let Some((name, results)) = self.first() else { return String::new() };
        let llr = sprt.map(|sprt| sprt.state(results.effective_pairs()).llr);
        let llr = llr.map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        let repeats = match results.repeats {
            0 => String::new(),
            repeats => format!(", {repeats} repeated"),
        };
        let standing = Performance::from(results);
        format!("{} {standing}, Elo {}{llr}{repeats}", printable(name), standing.elo)
    }

    /// Whether a test of the first engine has reached a verdict.
    pub fn decides(&self, sprt: Sprt) -> bool {
        let state = self.first().map(|(_, results)| sprt.state(results.effective_pairs()));
        state.is_some_and(|state| state.accepted.is_some())
    }

    /// Each entrant's place in the results: that on its match's command line, or else as it came.
    pub fn places(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by_key(|&entrant| self.entrants[entrant].seat.unwrap_or(usize::MAX));
        let mut places = vec![0; order.len()];
        for (place, entrant) in order.into_iter().enumerate() {
            places[entrant] = place;
        }
        places
    }
}
