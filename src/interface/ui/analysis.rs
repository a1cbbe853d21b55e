//! An engine's `info` lines, gathered into an analysis.

use crate::arena::client::{Info, ReportedScore};
use crate::engine::expected_result;
use crate::game::{Player, Position, Square};
use crate::interface::backend::{Analysis, Evaluation};

pub fn update(analysis: &mut Analysis, position: &Position, info: Info) {
    analysis.depth = info.depth.or(analysis.depth);
    analysis.nodes = info.nodes.or(analysis.nodes);
    if !(1..=Square::COUNT as u64).contains(&info.rank) {
        return;
    }
    let (mut moves, mut end) = (info.pv, *position);
    moves.truncate(moves.iter().take_while(|&&square| end.try_play(square).is_ok()).count());
    let score = info.score.map(|score| evaluation(score, position.side_to_move()));
    if score.is_none() && moves.is_empty() {
        return;
    }
    // The score and the moves may come on separate lines.
    let mut line = analysis.lines.remove(&info.rank).unwrap_or_default();
    line.score = score.or(line.score);
    if !moves.is_empty() {
        // A move that has changed its rank must not stand twice.
        analysis.lines.retain(|_, other| other.moves.first() != moves.first());
        line.moves = moves;
    }
    analysis.lines.insert(info.rank, line);
}

fn evaluation(score: ReportedScore, mover: Player) -> Evaluation {
    match score {
        ReportedScore::Centipawns(score) => Evaluation::expected(expected_result(score), mover),
        ReportedScore::Draw => Evaluation::DRAW,
        ReportedScore::Mate(plies) => {
            Evaluation::win(if plies > 0 { mover } else { !mover }, plies.unsigned_abs())
        }
    }
}
