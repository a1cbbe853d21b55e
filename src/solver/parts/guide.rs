//! Finds the parts of the likeliest proof. The engine's search chooses one move for the side that is
//! expected to succeed, and every move of the other side is followed. Parts wait for the doubtful
//! ones that could make them needless, as young brothers do in a parallel alpha-beta search.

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
/// A part is listed at once if it has this chance to be needed.
const LIKELY_NEEDED: f32 = 0.75;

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
struct Plan {
    /// Of a yes.
    chance: f32,
    /// The moves whose own questions settle it. With none, it is a part.
    moves: Vec<Square>,
}

/// The parts of a proof so far, each with its chance to be needed.
#[derive(Default)]
struct Found {
    parts: Vec<(Question, f32)>,
    /// Of transpositions and mirror images, only one is followed.
    seen: HashSet<(CanonicalKey, Verdict)>,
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
    /// `wants_all_moves`, of that of each move. They are those that are likely to be needed, and as
    /// many more as it takes to `fill` so many places. The hardest come first.
    pub fn split(
        mut self,
        plies: u8,
        goal: Option<Verdict>,
        wants_all_moves: bool,
        fill: usize,
    ) -> Result<Vec<Question>> {
        let (root, mut found) = (*self.results.root(), Found::default());
        if wants_all_moves {
            for square in Canonical::of(&root).distinct(&root.legal_moves()) {
                let (next, goal) = (root.after(square), goal.map(|goal| !goal.missed()));
                let questions = self.questions(&next, goal, plies - 1)?;
                self.follow(&questions, 1.0, &mut found);
            }
        } else {
            let questions = self.questions(&root, goal, plies)?;
            self.follow(&questions, 1.0, &mut found);
        }
        found.parts.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let likely = found.parts.partition_point(|&(_, need)| need >= LIKELY_NEEDED);
        let mut parts: Vec<_> = found.parts.iter().take(likely.max(fill)).map(|it| it.0).collect();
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
            self.plan(about(goal), plies)?;
            return Ok(vec![about(goal)]);
        }
        let [win, draw] = [Verdict::Win, Verdict::Draw].map(about);
        Ok(if self.plan(win, plies)? > 0.5 {
            vec![win]
        } else if self.plan(draw, plies)? > 0.5 {
            vec![win, draw]
        } else {
            vec![draw]
        })
    }

    /// Makes a plan for a question and for each open one on the way, and gives the chance of a yes. That
    /// is minimax over what is known, and over the searches of the parts where nothing is.
    fn plan(&mut self, question: Question, mut plies: u8) -> Result<f32> {
        let (Question { position, goal }, key) = (question, question.key());
        let known = self.results.bounds(&position).reaches(goal).map(f32::from);
        if let Some(chance) = known.or_else(|| Some(self.plans.get(&key)?.chance)) {
            return Ok(chance);
        }
        let depth = position.ply() - self.results.root().ply();
        if plies == 0 && self.results.was_given_up(&position) {
            plies = FURTHER_PLIES.min((MOST_PLIES - depth) as u8);
        }
        let assessment = self.assess(&position)?;
        let mut plan = Plan { chance: 0.0, moves: Vec::new() };
        if plies == 0 || can_end(&position) {
            plan.chance = assessment.chance_of(goal);
        } else {
            for &square in &assessment.moves {
                let chance = 1.0 - self.plan(question.after(square), plies - 1)?;
                if chance > 0.5 {
                    plan = Plan { chance, moves: vec![square] };
                    break;
                }
                plan.chance = plan.chance.max(chance);
                plan.moves.push(square);
            }
        }
        Ok(self.plans.entry(key).or_insert(plan).chance)
    }

    fn assess(&mut self, position: &Position) -> Result<Rc<Assessment>> {
        let arrangement = Arrangement::of(position);
        if !self.assessments.contains_key(&arrangement) {
            ensure!(self.assessments.len() < MOST_PARTS, TOO_MANY_PARTS);
            (self.watch)(self.assessments.len());
            self.engine.new_game();
            let report = self.engine.search(*position, Limits::default().nodes(self.nodes));
            // A report lacks the other moves if one was chosen without a search.
            let ranked = report.lines.iter().map(|line| line.moves[0]);
            let moves: Vec<_> = ranked.chain(position.legal_moves().iter().copied()).collect();
            let (moves, chances) =
                (Canonical::of(position).distinct(&moves), report.lines[0].chances(position));
            self.assessments.insert(arrangement, Rc::new(Assessment { moves, chances }));
        }
        Ok(Rc::clone(&self.assessments[&arrangement]))
    }

    /// Follows the plans of questions that must all come out as expected, for an answer that has this
    /// chance to be needed. The most doubtful goes first, since a surprise there makes the rest needless.
    fn follow(&self, questions: &[Question], mut need: f32, found: &mut Found) {
        let plan_of = |&question: &Question| Some((question, self.plans.get(&question.key())?));
        let mut open: Vec<_> = questions.iter().filter_map(plan_of).collect();
        open.sort_by(|(_, a), (_, b)| b.doubt().total_cmp(&a.doubt()));
        for (question, plan) in open {
            if found.seen.insert((Canonical::of(&question.position).key, question.goal)) {
                let next: Vec<_> = plan.moves.iter().map(|&it| question.after(it)).collect();
                if next.is_empty() {
                    found.parts.push((question, need));
                }
                self.follow(&next, need, found);
            }
            need *= 1.0 - plan.doubt();
        }
    }

    /// Grows with the logarithm of the work that a part is expected to take. A free cell adds about as
    /// much as a doubling of the search's doubt.
    fn hardness(&self, part: &Question) -> f32 {
        let doubt = self.plans[&part.key()].doubt().max(LEAST_DOUBT);
        part.position.playable_cells() as f32 + doubt.log2()
    }
}

impl Question {
    /// What to ask of the opponent after a move. The move succeeds if the answer is no.
    fn after(self, square: Square) -> Self {
        Self { position: self.position.after(square), goal: !self.goal.missed() }
    }

    fn key(self) -> (Arrangement, Verdict) {
        (Arrangement::of(&self.position), self.goal)
    }
}

impl Plan {
    /// The chance that the answer is not the expected one.
    fn doubt(&self) -> f32 {
        self.chance.min(1.0 - self.chance)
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
