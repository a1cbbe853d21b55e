//! A summary for the terminal.

use std::fmt;

use super::{Phase, Results, Summary, PHASES};
use crate::game::Player;
use crate::support::quoted::printable;

const SHOWN_OPENINGS: usize = 15;

impl Results {
    /// Half a point for each draw, and one for each loss.
    fn dropped(&self) -> f32 {
        self.outcomes[1] as f32 / 2.0 + self.outcomes[2] as f32
    }
}

impl fmt::Display for Summary {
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
        if !self.worst.is_empty() {
            writeln!(f, "\n{:<11} Loss  Best  Game", "Worst moves")?;
        }
        self.worst.iter().try_for_each(|(_, text)| writeln!(f, "{text}"))
    }
}

impl Summary {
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
