//! The ways to choose a move without the tree, in the tree search's terms.

use std::time::Duration;

use crate::engine::search::{expected_result, Instant, Limits, Line, Report, Score, Signals};
use crate::engine::sparring::{self, MinimaxLimits, MinimaxReport, MinimaxScore};
use crate::game::{Game, Position, Square};

const LONGEST_FORCED_WIN: usize = 43;
/// Minimax plans its clock for this many more moves.
const MOVES_AHEAD: u32 = 20;

pub fn forced_win(game: &Game, allowed: &[Square]) -> Option<Report> {
    let square = sparring::forced_win_move(game).filter(|square| allowed.contains(square))?;
    let plies = LONGEST_FORCED_WIN - game.position().ply();
    Some(one_line(Score::Win(plies as u8), vec![square]))
}

pub fn unsearched(square: Square) -> Report {
    one_line(Score::Expected(0.0), vec![square])
}

pub fn minimax(
    position: &Position,
    allowed: &[Square],
    limits: &Limits,
    signals: &Signals,
    start: Instant,
    mut on_report: impl FnMut(&Report),
) -> Option<Report> {
    let time =
        fixed_share(limits).map(|time| if allowed.len() == 1 { Duration::ZERO } else { time });
    let should_stop = || {
        signals.is_stopped()
            || signals.time_on_clock(start).zip(time).is_some_and(|(used, time)| used >= time)
    };
    let translate = |found: &MinimaxReport| {
        let score = match found.score {
            MinimaxScore::Estimate(centipawns) => Score::Expected(expected_result(centipawns)),
            MinimaxScore::Mate(plies @ 0..) => Score::Win(plies as u8),
            MinimaxScore::Mate(plies) => Score::Loss(-plies as u8),
        };
        let (nodes, depth, time) = (found.nodes, found.depth, start.elapsed());
        Report { nodes, depth, seldepth: depth, time, ..one_line(score, found.pv.clone()) }
    };
    let depth = limits.depth.into_iter().chain(limits.mate.map(u32::from)).min();
    let bounds = MinimaxLimits { depth, nodes: limits.nodes };
    let on_depth = |found: &MinimaxReport| on_report(&translate(found));
    sparring::minimax(position, allowed, bounds, should_stop, on_depth).as_ref().map(translate)
}

/// The traditional time for a move: a share of the clock, and the increment.
fn fixed_share(limits: &Limits) -> Option<Duration> {
    let share = limits.clock.map(|clock| {
        let moves = clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD);
        (clock.remaining / moves.min(MOVES_AHEAD) + clock.increment).min(clock.remaining / 2)
    });
    let time = share.into_iter().chain(limits.movetime).min()?;
    Some(limits.less_overhead(time))
}

fn one_line(score: Score, moves: Vec<Square>) -> Report {
    let line = Line::new(score, moves);
    Report {
        nodes: 1,
        depth: 1,
        seldepth: 1,
        bounds: line.bounds,
        lines: vec![line],
        ..Report::default()
    }
}
