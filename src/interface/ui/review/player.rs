//! One player's games: finding them, and summing up in which phase and from which openings the
//! points went.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::bail;
use serde_json::{json, Value};

use super::{message_in, GameReview, JSON_VERSION};
use crate::game::{Game, Outcome, Player, Position, Symmetry};
use crate::interface::backend::{JudgedMove, GRADES};
use crate::record::Record;
use crate::support::quoted::{printable, Quoted};

/// Each phase, and the number of stones with which it starts.
const PHASES: [(&str, usize); 3] =
    [("opening, moves 1-10", 0), ("middle, moves 11-20", 20), ("ending, from move 21", 40)];
/// How long an opening is that the players chose.
const OWN_OPENING_PLIES: usize = 2;
const SHOWN_OPENINGS: usize = 15;
/// How many names a message offers.
const OFFERED_NAMES: usize = 20;

pub struct Appearance {
    /// With no tags or notes but the messages, since they would take most of the memory.
    pub record: Record,
    pub book_plies: usize,
    /// Both, in a game against oneself.
    pub sides: Vec<Player>,
    pub place: String,
}

pub struct PlayerGames {
    name: String,
    games: Vec<Appearance>,
    others: BTreeSet<String>,
}

impl PlayerGames {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), games: Vec::new(), others: BTreeSet::new() }
    }

    /// Keeps the game if it is the player's.
    pub fn consider(&mut self, record: &Record, place: impl FnOnce() -> String) {
        let mut sides = Vec::new();
        for side in Player::BOTH {
            if record.is_played_by(side, &self.name) {
                sides.push(side);
            } else if self.others.len() < OFFERED_NAMES {
                self.others.insert(record.name(side).map_or(side.to_string(), String::from));
            }
        }
        if !sides.is_empty() {
            let mut bare = Record { result: record.result, ..Record::new(record.game.clone()) };
            for plies in 1..=record.game.moves().len() {
                if message_in(record.comment(plies)).is_some() {
                    bare.notes.add_comment(plies, record.comment(plies).into());
                }
            }
            let book_plies = record.book_plies();
            self.games.push(Appearance { record: bare, book_plies, sides, place: place() });
        }
    }

    pub fn into_games(self) -> anyhow::Result<Vec<Appearance>> {
        let others: Vec<_> = self.others.iter().map(|name| Quoted(name).to_string()).collect();
        match (self.games.is_empty(), others.is_empty()) {
            (false, _) => Ok(self.games),
            (true, true) => bail!("there are no games"),
            (true, false) => {
                bail!("no game is by {}; the players are {}", Quoted(&self.name), others.join(", "))
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Phase {
    moves: u32,
    loss: f32,
    /// In the order of `GRADES`.
    grades: [u32; 3],
    /// The games that were lost at one of its moves.
    defeats: u32,
}

#[derive(Clone, Copy, Default)]
struct Results {
    games: u32,
    /// Wins, draws and losses.
    outcomes: [u32; 3],
    /// The sum of the expected scores after the opening.
    expected: f32,
    loss: f32,
}

impl Results {
    /// Half a point for each draw, and one for each loss.
    fn dropped(&self) -> f32 {
        self.outcomes[1] as f32 / 2.0 + self.outcomes[2] as f32
    }
}

struct Mistake {
    loss: f32,
    row: String,
    json: Value,
}

pub struct PlayerSummary {
    name: String,
    engine: String,
    /// The games that are to be reviewed, and those that have been.
    wanted: usize,
    reviewed: usize,
    phases: [Phase; 3],
    total: Results,
    /// By the opening and the side's index, with the name under which it was first met.
    openings: BTreeMap<(String, usize), (String, Results)>,
    /// Losses with the game still going on: by time, a crash or resignation.
    forfeits: u32,
    mistakes: Vec<Mistake>,
}

impl PlayerSummary {
    pub fn new(name: &str, wanted: usize) -> Self {
        Self {
            name: name.into(),
            engine: String::new(),
            wanted,
            reviewed: 0,
            phases: Default::default(),
            total: Results::default(),
            openings: BTreeMap::new(),
            forfeits: 0,
            mistakes: Vec::new(),
        }
    }

    /// Counts a game in which the player had these sides. `place` says where to find it.
    pub fn add(&mut self, review: &GameReview, sides: &[Player], place: &str) {
        self.reviewed += 1;
        self.engine.clone_from(&review.engine);
        let (game, result) = (&review.record.game, review.record.result);
        let opening_plies = match review.book_plies {
            0 if game.start().ply() == 0 => OWN_OPENING_PLIES.min(game.moves().len()),
            imposed => imposed,
        };
        for &side in sides {
            let loss: f32 = (review.judged.verdicts.iter())
                .filter(|it| it.mover == side && !it.is_imposed)
                .map(|it| self.add_move(review, it, place))
                .sum();
            if let Some(it) = review.judged.turning_point.filter(|it| it.mover == side) {
                self.phase_of(game, &it).defeats += 1;
            }
            self.forfeits +=
                u32::from(result == Some(Outcome::Win(!side)) && !game.position().is_over());
            let (name, key) = opening_names(game, opening_plies);
            let opening = self.openings.entry((key, side.index()));
            for results in [&mut self.total, &mut opening.or_insert((name, Results::default())).1] {
                results.games += 1;
                results.expected += review.judged.best[opening_plies].score.percent_for(side);
                results.loss += loss;
                if let Some(outcome) = result {
                    results.outcomes[(1 - outcome.value_for(side)) as usize] += 1;
                }
            }
        }
    }

    /// Returns the move's loss.
    fn add_move(&mut self, review: &GameReview, verdict: &JudgedMove, place: &str) -> f32 {
        let phase = self.phase_of(&review.record.game, verdict);
        phase.moves += 1;
        phase.loss += verdict.loss;
        if let Some(grade) = GRADES.iter().position(|&it| Some(it) == verdict.grade) {
            phase.grades[grade] += 1;
            let (label, best, loss) =
                (review.label(verdict), review.best_move(verdict), verdict.loss);
            let said = review.message(verdict).map(|it| format!("  {{{it}}}")).unwrap_or_default();
            let row = printable(&format!("{label:<11} {loss:>4}  {best}    {place}{said}"));
            let mut json = review.move_json(verdict);
            json["game"] = place.into();
            self.mistakes.push(Mistake { loss, row, json });
        }
        verdict.loss
    }

    fn phase_of(&mut self, game: &Game, verdict: &JudgedMove) -> &mut Phase {
        let stones = game.start().ply() + verdict.index;
        &mut self.phases[PHASES.iter().rposition(|phase| phase.1 <= stones).unwrap_or(0)]
    }

    fn worst_first(&self) -> Vec<&Mistake> {
        let mut mistakes: Vec<_> = self.mistakes.iter().collect();
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        mistakes
    }

    /// docs/review.md explains the keys.
    pub fn json(&self) -> Value {
        let phases = PHASES.iter().zip(self.phases).map(|((name, _), phase)| {
            let Phase { moves, loss, grades: [blunders, mistakes, inaccuracies], defeats } = phase;
            json!({
                "phase": name.split(',').next(),
                "moves": moves,
                "loss": loss as u32,
                "blunders": blunders,
                "mistakes": mistakes,
                "inaccuracies": inaccuracies,
                "games_lost": defeats,
            })
        });
        let openings = self.openings.iter().map(|((_, side), (name, results))| {
            let Results { games, outcomes: [wins, draws, losses], expected, loss } = *results;
            json!({
                "opening": name,
                "side": Player::BOTH[*side].to_string(),
                "games": games,
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "expected": (expected / games as f32).round() as u32,
                "loss": loss as u32,
            })
        });
        let [wins, draws, losses] = self.total.outcomes;
        json!({
            "version": JSON_VERSION,
            "engine": self.engine,
            "player": self.name,
            "games": self.reviewed,
            "unreviewed": self.wanted - self.reviewed,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "forfeits": self.forfeits,
            "phases": phases.collect::<Value>(),
            "openings": openings.collect::<Value>(),
            "mistakes": self.worst_first().iter().map(|it| it.json.clone()).collect::<Value>(),
        })
    }

    fn write_phases(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\n{:<20}  Moves   Loss  Share  A move    ??     ?    ?!  Games lost",
            "Phase"
        )?;
        for ((name, _), phase) in PHASES.iter().zip(self.phases) {
            let Phase { moves, loss, grades: [blunders, mistakes, inaccuracies], defeats } = phase;
            let (share, mean) =
                (100.0 * loss / self.total.loss.max(1.0), loss / moves.max(1) as f32);
            write!(f, "{name:<20} {moves:>6} {loss:>6} {share:>5.0}% {mean:>7.1}")?;
            writeln!(f, " {blunders:>5} {mistakes:>5} {inaccuracies:>5} {defeats:>11}")?;
        }
        let at_a_move: u32 = self.phases.iter().map(|phase| phase.defeats).sum();
        let others = self.total.outcomes[2] - at_a_move - self.forfeits;
        writeln!(f, "Games lost by forfeit: {}. With no move to blame: {others}.", self.forfeits)
    }

    fn write_openings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.openings.iter();
        let mut openings: Vec<_> = rows
            .map(|((_, side), (name, it))| ((name, Player::BOTH[*side].to_string()), it))
            .collect();
        openings.sort_by(|(_, a), (_, b)| {
            b.dropped().total_cmp(&a.dropped()).then(b.loss.total_cmp(&a.loss))
        });
        let hidden = openings.split_off(SHOWN_OPENINGS.min(openings.len()));
        let width = openings.iter().map(|((name, _), _)| name.len()).fold(7, usize::max);
        writeln!(f, "\n{:<width$}  As  Games   Won  Drawn   Lost  Expected   Loss", "Opening")?;
        for ((name, side), results) in openings {
            let Results { games, outcomes: [wins, draws, losses], expected, loss } = *results;
            write!(f, "{name:<width$}  {side:<2} {games:>6} {wins:>5} {draws:>6} {losses:>6}")?;
            writeln!(f, " {:>8.0}% {:>6}", expected / games as f32, loss)?;
        }
        if !hidden.is_empty() {
            let dropped: f32 = hidden.iter().map(|(_, results)| results.dropped()).sum();
            writeln!(f, "Other openings: {}. Points dropped in them: {dropped}.", hidden.len())?;
        }
        Ok(())
    }
}

impl fmt::Display for PlayerSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.reviewed == 0 {
            return Ok(());
        }
        let [wins, draws, losses] = self.total.outcomes;
        write!(f, "{}, games: {}", printable(&self.name), self.reviewed)?;
        if self.reviewed < self.wanted {
            write!(f, " of {}", self.wanted)?;
        }
        let unfinished = self.total.games - wins - draws - losses;
        writeln!(f, ". Won {wins}, drawn {draws}, lost {losses}, unfinished {unfinished}.")?;
        writeln!(f, "Judged by {}. A loss of 100 is a whole game.", printable(&self.engine))?;
        self.write_phases(f)?;
        self.write_openings(f)?;
        if !self.mistakes.is_empty() {
            writeln!(f, "\n{:<11} Loss  Best  Game, and the player's message", "Mistakes")?;
        }
        self.worst_first().iter().try_for_each(|it| writeln!(f, "{}", it.row))
    }
}

/// The opening as it was played, and the name that it shares with its mirror images.
fn opening_names(game: &Game, plies: usize) -> (String, String) {
    let start = game.start();
    let names = Symmetry::ALL.map(|symmetry| {
        let is_empty = *start == Position::new(start.rules());
        let fen = (!is_empty).then(|| symmetry.position(start).fen());
        let moves = game.moves()[..plies].iter().map(|&it| symmetry.square(it).to_string());
        fen.into_iter().chain(moves).reduce(|a, b| a + " " + &b).unwrap_or("none".into())
    });
    (names[0].clone(), names.into_iter().min().unwrap_or_default())
}
