//! `--to positions`: a row for each position, as JSON lines or CSV. docs/records.md has the keys.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::arena::client::reply_seconds;
use crate::engine::expected_result;
use crate::game::{Outcome, Position, Square, Verdict};
use crate::record::selfplay::{Choice, Games, Leaf, Ply};
use crate::record::Record;

const VERSION: u32 = 1;
const CSV_HEADER: &str = "version,game,ply,rules,fen,move,choice,result,value,proof,policy";

#[derive(Default, Serialize)]
struct TableRow {
    version: u32,
    game: u64,
    ply: usize,
    rules: &'static str,
    fen: String,
    r#move: Option<String>,
    choice: Option<&'static str>,
    result: Option<&'static str>,
    value: Option<f32>,
    proof: Option<&'static str>,
    policy: Option<BTreeMap<String, f32>>,
}

impl TableRow {
    /// `played` is the next move, and `outcome` how the game ended.
    fn new(
        game: u64,
        position: &Position,
        played: Option<Square>,
        outcome: Option<Outcome>,
    ) -> Self {
        Self {
            version: VERSION,
            game,
            ply: position.ply(),
            rules: position.rules().name(),
            fen: position.fen(),
            r#move: played.map(|square| square.to_string()),
            result: outcome.map(|it| Verdict::of(it, position.side_to_move()).name()),
            ..Self::default()
        }
    }

    /// Takes the score from a comment as a match writes it, such as `+0.35/12 0.021500s`.
    fn with_comment(mut self, comment: &str) -> Self {
        let score =
            comment.trim_start_matches("book ").split([' ', '/']).next().unwrap_or_default();
        if !score.starts_with(['+', '-']) || reply_seconds(comment).is_none() {
            return self;
        }
        (self.value, self.proof) = match score.get(..2) {
            Some("+M") => (Some(1.0), Some("win")),
            Some("-M") => (Some(-1.0), Some("loss")),
            _ if comment.contains("s proven draw") => (Some(0.0), Some("draw")),
            _ => {
                let pawns = score.parse::<f64>().ok();
                (pawns.map(|it| expected_result((it * 100.0).round() as i32)), None)
            }
        };
        self
    }

    /// `weights` has one for each legal move, and they are all 0 if no move is better than another.
    fn with_search(self, position: &Position, value: f32, weights: &[u8]) -> Self {
        let total: f32 = weights.iter().copied().map(f32::from).sum();
        let moves = position.legal_moves();
        let shares = moves.iter().zip(weights);
        let shares = shares.map(|(square, &it)| (square.to_string(), f32::from(it) / total));
        Self { value: Some(value), policy: (total > 0.0).then(|| shares.collect()), ..self }
    }

    /// No field holds a comma, a quote or a user's text, so none needs quoting.
    fn csv(&self) -> String {
        let Self { version, game, ply, rules, fen, .. } = self;
        let words = [self.r#move.as_deref(), self.choice, self.result];
        let words = words.map(Option::unwrap_or_default).join(",");
        let value = self.value.map(|it| it.to_string()).unwrap_or_default();
        let shares =
            self.policy.iter().flatten().map(|(square, share)| format!("{square}:{share}"));
        let (proof, policy) =
            (self.proof.unwrap_or_default(), shares.collect::<Vec<_>>().join(" "));
        format!("{version},{game},{ply},{rules},{fen},{words},{value},{proof},{policy}")
    }
}

pub struct PositionTable<W> {
    output: W,
    is_csv: bool,
    /// Those of the files so far.
    pub games: u64,
}

impl<W: Write> PositionTable<W> {
    pub fn new(mut output: W, is_csv: bool) -> Result<Self> {
        if is_csv {
            writeln!(output, "{CSV_HEADER}")?;
        }
        Ok(Self { output, is_csv, games: 0 })
    }

    /// Adds each position of the main line but a finished one.
    pub fn add_record(&mut self, record: &Record, number: u64) -> Result<()> {
        let (mut position, book_plies) = (*record.game.start(), record.book_plies());
        for (index, &square) in record.game.moves().iter().enumerate() {
            let sample = TableRow::new(number, &position, Some(square), record.result);
            let choice = (index < book_plies).then_some("opening");
            self.write(&TableRow { choice, ..sample.with_comment(record.comment(index + 1)) })?;
            position.play(square);
        }
        if !position.is_over() {
            self.write(&TableRow::new(number, &position, None, record.result))?;
        }
        Ok(())
    }

    pub fn add_self_play(&mut self, games: &Games) -> Result<()> {
        let mut written = Ok(());
        games.for_each_with_leaves(|plies, leaves| {
            if written.is_ok() {
                written = self.add_self_play_game(plies, leaves);
            }
        });
        written
    }

    fn add_self_play_game(&mut self, plies: &[Ply], leaves: &[Leaf]) -> Result<()> {
        self.games += 1;
        let outcome = plies.last().and_then(|last| last.position.after(last.square).outcome());
        for ply in plies {
            let mut sample = TableRow::new(self.games, &ply.position, Some(ply.square), outcome);
            sample.choice = Some(match ply.choice {
                Choice::Opening => "opening",
                Choice::Best => "best",
                Choice::Exploratory => "exploratory",
            });
            if ply.choice != Choice::Opening {
                sample = sample.with_search(&ply.position, ply.value, ply.policy);
            }
            self.write(&sample)?;
        }
        for leaf in leaves {
            let sample = TableRow::new(self.games, &leaf.position, None, None);
            let sample = sample.with_search(&leaf.position, leaf.value, leaf.policy);
            self.write(&TableRow { choice: Some("leaf"), ..sample })?;
        }
        Ok(())
    }

    fn write(&mut self, sample: &TableRow) -> Result<()> {
        let line = if self.is_csv { sample.csv() } else { serde_json::to_string(sample)? };
        Ok(writeln!(self.output, "{line}")?)
    }
}
