//! Finds the parts of the likeliest proof. The engine's search chooses one move for the side that is
//! expected to succeed, and every move of the other side is followed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::{ensure, Result};

use super::merge::MOST_PLIES;
use super::split::{can_end, MOST_PARTS, TOO_MANY_PARTS};
use super::{Arrangement, MergedParts};
use crate::engine::search::{Chances, Limits};
use crate::engine::{Engine, Options, SolverUse};
use crate::game::{Canonical, CanonicalKey, Position, Square};
use crate::solver::Verdict;

/// A part that a job has given up on is split by this many plies more.
const FURTHER_PLIES: u8 = 2;
/// A search's chance of being wrong counts as no less than this.
const LEAST_DOUBT: f32 = 1e-6;

/// Whether the side to move can force `goal`.
#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    pub goal: Verdict,
}

/// What a search thinks of a position.
struct Assessment {
    /// The best first, and without mirror images.
    moves: Vec<Square>,
    chances: Chances,
}

/// The expected answer to a question that is still open, and the way to prove it.
#[derive(Clone)]
struct Plan {
    is_yes: bool,
    /// The moves whose own questions settle it. With none, it is a part.
    moves: Vec<Square>,
}

pub struct Guide<'a> {
    results: &'a MergedParts<'a>,
    engine: Engine,
    /// Of each search.
    nodes: u64,
    /// Is shown the number of searches so far.
    watch: &'a mut dyn FnMut(usize),
    assessments: HashMap<Arrangement, Rc<Assessment>>,
    plans: HashMap<(Arrangement, Verdict), Plan>,
}

impl<'a> Guide<'a> {
    pub fn new(
        results: &'a MergedParts<'a>,
        options: Options,
        nodes: u64,
        watch: &'a mut dyn FnMut(usize),
    ) -> Result<Self> {
        // The searches must repeat exactly, or each round would take up another proof.
        let Options { rules, hash_mib, network, store, .. } = options;
        let options = Options { rules, hash_mib, network, store, ..Options::default() };
        let engine = Engine::new(Options { solver: SolverUse::Off, ..options })?;
        Ok(Self {
            results,
            engine,
            nodes,
            watch,
            assessments: HashMap::new(),
            plans: HashMap::new(),
        })
    }

    /// The open parts, `plies` ahead, of a proof of the root's result or of its `goal`; with
    /// `wants_all_moves`, of that of each move. The hardest come first.
    pub fn split(
        mut self,
        plies: u8,
        goal: Option<Verdict>,
        wants_all_moves: bool,
    ) -> Result<Vec<Question>> {
        let (root, mut questions) = (*self.results.root(), Vec::new());
        if wants_all_moves {
            for square in Canonical::of(&root).distinct(&root.legal_moves()) {
                let (next, goal) = (root.after(square), goal.map(|goal| !goal.missed()));
                questions.extend(self.questions(&next, goal, plies - 1)?);
            }
        } else {
            questions = self.questions(&root, goal, plies)?;
        }
        let mut parts = self.parts_under(questions);
        parts.sort_by(|a, b| self.hardness(b).total_cmp(&self.hardness(a)));
        Ok(parts)
    }

    /// Those that are expected to give a position's result: a win and a loss take one, and a draw both.
    fn questions(
        &mut self,
        position: &Position,
        goal: Option<Verdict>,
        plies: u8,
    ) -> Result<Vec<Question>> {
        let about = |goal| Question { position: *position, goal };
        if let Some(goal) = goal {
            self.expects_yes(about(goal), plies)?;
            return Ok(vec![about(goal)]);
        }
        let [win, draw] = [Verdict::Win, Verdict::Draw].map(about);
        Ok(if self.expects_yes(win, plies)? {
            vec![win]
        } else if self.expects_yes(draw, plies)? {
            vec![win, draw]
        } else {
            vec![draw]
        })
    }

    /// Minimax over what is known, and over the searches of the parts where nothing is. It leaves a
    /// plan for each open question on the way.
    fn expects_yes(&mut self, question: Question, mut plies: u8) -> Result<bool> {
        let Question { position, goal } = question;
        let key = (Arrangement::of(&position), goal);
        let known = self.results.bounds(&position).reaches(goal);
        if let Some(is_yes) = known.or_else(|| Some(self.plans.get(&key)?.is_yes)) {
            return Ok(is_yes);
        }
        let depth = position.ply() - self.results.root().ply();
        if plies == 0 && self.results.was_given_up(&position) {
            plies = FURTHER_PLIES.min((MOST_PLIES - depth) as u8);
        }
        let assessment = self.assess(&position)?;
        let mut plan = Plan { is_yes: false, moves: Vec::new() };
        if plies == 0 || can_end(&position) {
            plan.is_yes = assessment.chance_of(goal) > 0.5;
        } else {
            for &square in &assessment.moves {
                if !self.expects_yes(question.after(square), plies - 1)? {
                    plan = Plan { is_yes: true, moves: vec![square] };
                    break;
                }
                plan.moves.push(square);
            }
        }
        Ok(self.plans.entry(key).or_insert(plan).is_yes)
    }

    fn assess(&mut self, position: &Position) -> Result<Rc<Assessment>> {
        let layout = Arrangement::of(position);
        if !self.assessments.contains_key(&layout) {
            ensure!(self.assessments.len() < MOST_PARTS, TOO_MANY_PARTS);
            (self.watch)(self.assessments.len());
            self.engine.new_game();
            let report = self.engine.search(*position, Limits::default().nodes(self.nodes));
            // A report lacks the other moves if one was chosen without a search.
            let ranked = report.lines.iter().map(|line| line.moves[0]);
            let moves: Vec<_> = ranked.chain(position.legal_moves().iter().copied()).collect();
            let (moves, chances) =
                (Canonical::of(position).distinct(&moves), report.lines[0].chances(position));
            self.assessments.insert(layout, Rc::new(Assessment { moves, chances }));
        }
        Ok(Rc::clone(&self.assessments[&layout]))
    }

    /// Follows the plans from these questions. Of transpositions and mirror images it takes one.
    fn parts_under(&self, mut open: Vec<Question>) -> Vec<Question> {
        let (mut seen, mut parts) = (HashSet::<(CanonicalKey, Verdict)>::new(), Vec::new());
        while let Some(question @ Question { position, goal }) = open.pop() {
            let Some(plan) = self.plans.get(&(Arrangement::of(&position), goal)) else { continue };
            if seen.insert((Canonical::of(&position).key, goal)) {
                open.extend(plan.moves.iter().map(|&square| question.after(square)));
                if plan.moves.is_empty() {
                    parts.push(question);
                }
            }
        }
        parts
    }

    /// Grows with the logarithm of the work that a part is expected to take. A free cell adds about as
    /// much as a doubling of the search's doubt.
    fn hardness(&self, Question { position, goal }: &Question) -> f32 {
        let chance = self.assessments[&Arrangement::of(position)].chance_of(*goal);
        let doubt = chance.min(1.0 - chance).max(LEAST_DOUBT);
        position.playable_cells() as f32 + doubt.log2()
    }
}

impl Question {
    /// What to ask of the opponent after a move. The move succeeds if the answer is no.
    fn after(self, square: Square) -> Self {
        Self { position: self.position.after(square), goal: !self.goal.missed() }
    }
}

impl Assessment {
    fn chance_of(&self, goal: Verdict) -> f32 {
        if goal == Verdict::Win {
            self.chances.win
        } else {
            1.0 - self.chances.loss
        }
    }
}
