//! Proven positions in which a player can give the result away.

use std::collections::HashSet;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::{Query, Solution, Solver};
use crate::game::{Bounds, Canonical, CanonicalKey, Game, Position, Rules, Square, Verdict};

const BUILT_IN: &str = include_str!("../../puzzles/suite.jsonl");
const VERSION: u32 = 1;

/// What a position asks of the player. It gets the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CaseKind {
    /// A move completes a line of boards.
    #[serde(rename = "win in one")]
    WinInOne,
    /// One who takes every game without a line for a draw can go wrong, however deep it searches.
    #[serde(rename = "board count")]
    BoardCount,
    #[serde(rename = "win")]
    Win,
    #[serde(rename = "draw")]
    Draw,
}

/// A won or drawn position in which some move does worse.
#[derive(Clone)]
pub struct Case {
    /// It ends in the position.
    pub game: Game,
    pub result: Verdict,
    /// The moves that keep the result.
    pub good: Vec<Square>,
    pub kind: CaseKind,
}

/// A case as a line of a file.
#[derive(Serialize, Deserialize)]
struct StoredCase {
    version: u32,
    rules: String,
    /// A FEN, unless the moves start from the empty board.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    moves: Vec<String>,
    result: String,
    good: Vec<String>,
    kind: CaseKind,
}

impl CaseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::WinInOne => "win in one",
            Self::BoardCount => "board count",
            Self::Win => "win",
            Self::Draw => "draw",
        }
    }
}

impl Case {
    pub fn built_in() -> Vec<Self> {
        BUILT_IN
            .lines()
            .map(|line| Self::from_json(line).expect("the tests read the suite"))
            .collect()
    }

    pub fn from_json(text: &str) -> Result<Self> {
        let line: StoredCase = serde_json::from_str(text)?;
        ensure!(
            line.version == VERSION,
            "it has version {}; this program reads {VERSION}",
            line.version
        );
        let rules: Rules = line.rules.parse()?;
        let start =
            line.start.map_or(Ok(Position::new(rules)), |fen| Position::from_fen(rules, &fen))?;
        let mut game = Game::new(start);
        for name in &line.moves {
            game.try_play(name.parse()?)?;
        }
        let good = Square::parse_all(&line.good)?;
        let are_legal = good.iter().all(|&square| game.position().is_legal(square));
        ensure!(are_legal && !good.is_empty(), "its good moves must be legal, and at least one");
        let result = Verdict::named(&line.result).filter(|&it| it != Verdict::Loss);
        let result = result.context("its result must be win or draw")?;
        Ok(Self { game, result, good, kind: line.kind })
    }

    pub fn to_json(&self) -> String {
        let line = StoredCase {
            version: VERSION,
            rules: self.game.start().rules().to_string(),
            start: self.game.start_fen(),
            moves: Square::names(self.game.moves()),
            result: self.result.to_string(),
            good: Square::names(&self.good),
            kind: self.kind,
        };
        serde_json::to_string(&line).expect("it is all strings and numbers")
    }
}

/// Makes cases of positions, each position once.
pub struct CaseFinder<'a> {
    solver: Solver,
    /// For the same positions under classic rules. A solver keeps its table for one rule set.
    classic_solver: Solver,
    /// The most for one position.
    nodes: u64,
    must_stop: &'a dyn Fn() -> bool,
    seen: HashSet<CanonicalKey>,
}

impl<'a> CaseFinder<'a> {
    pub fn new(
        [solver, classic_solver]: [Solver; 2],
        nodes: u64,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { solver, classic_solver, nodes, must_stop, seen: HashSet::new() }
    }

    /// From a game's end back to the first position that takes too long.
    pub fn of_game(&mut self, whole: &Game) -> Vec<Case> {
        let mut cases = Vec::new();
        for game in whole.stages().rev().filter(|game| !game.position().is_over()) {
            let position = *game.position();
            if !self.seen.insert(Canonical::of(&position).key) {
                continue;
            }
            let Some((result, good)) =
                best_moves(&mut self.solver, position, self.nodes, self.must_stop)
            else {
                break;
            };
            if good.len() < position.legal_moves().len() {
                cases.push(self.classify(game, result, good));
            }
        }
        cases
    }

    /// For a position whose result and good moves are known.
    pub fn classify(&mut self, game: Game, result: Verdict, good: Vec<Square>) -> Case {
        let position = game.position();
        let classic = Position::from_fen(Rules::Classic, &position.fen()).ok();
        let kind = if classic.is_some_and(|classic| classic.winning_move().is_some())
            && result == Verdict::Win
        {
            CaseKind::WinInOne
        } else if position.rules() == Rules::Standard
            && classic
                .and_then(|it| best_moves(&mut self.classic_solver, it, self.nodes, self.must_stop))
                .is_some_and(|(_, seemingly_good)| {
                    seemingly_good.iter().any(|it| !good.contains(it))
                })
        {
            CaseKind::BoardCount
        } else if result == Verdict::Win {
            CaseKind::Win
        } else {
            CaseKind::Draw
        };
        Case { game, result, good, kind }
    }
}

/// The result and the moves that keep it, if so many nodes settle that.
fn best_moves(
    solver: &mut Solver,
    position: Position,
    nodes: u64,
    must_stop: &dyn Fn() -> bool,
) -> Option<(Verdict, Vec<Square>)> {
    let moves = solve_moves(solver, position, nodes, must_stop);
    let result = result_of(&moves)?;
    let mut good = Vec::new();
    for (square, bounds) in moves {
        if bounds.reaches(result)? {
            good.push(square);
        }
    }
    Some((result, good))
}

/// That of a position, from what is proven of its moves.
pub fn result_of(moves: &[(Square, Bounds)]) -> Option<Verdict> {
    moves.iter().map(|&(_, bounds)| bounds).reduce(Bounds::or)?.result()
}

/// What so many nodes prove of each legal move. It asks only which moves keep the position's result,
/// and for no line, which is far less work than a whole solution.
pub fn solve_moves(
    solver: &mut Solver,
    position: Position,
    mut nodes: u64,
    must_stop: &dyn Fn() -> bool,
) -> Vec<(Square, Bounds)> {
    let mut moves: Vec<_> =
        position.legal_moves().iter().map(|&square| (square, Bounds::UNKNOWN)).collect();
    for goal in [Verdict::Win, Verdict::Draw] {
        let mut solution = Solution::new(Query::new(position).goal(goal).all_moves().nodes(nodes));
        solver.work_on(&mut solution, |_| !must_stop());
        for ((_, known), &(_, proven)) in moves.iter_mut().zip(solution.moves()) {
            *known = known.and(proven).unwrap_or(proven);
        }
        if solution.bounds().reaches(goal) != Some(false) {
            break;
        }
        nodes = nodes.saturating_sub(solution.nodes());
    }
    moves
}
