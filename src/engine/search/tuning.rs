//! Every constant of the search and the clock, each declared once. A user may set any of them as
//! an option, under its name in camel case or the one after `as`.

use std::ops::RangeInclusive;

/// One constant, for those who set it by name.
pub struct Constant {
    /// The name of its field.
    pub name: &'static str,
    /// The name of its option, or nothing if that follows from `name`.
    option: &'static str,
    /// The search is sound with any value in here.
    pub range: RangeInclusive<f32>,
    pub field: fn(&mut Tuning) -> &mut f32,
}

impl Constant {
    pub fn option_name(&self) -> String {
        let name = if self.option.is_empty() { self.name } else { self.option };
        name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }
}

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident $(as $option:ident)?: $network:literal, $playouts:literal, $range:expr;)*) => {
        /// Values are on the scale from -1 (a loss) to 1 (a win).
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Tuning {
            pub const NETWORK: Self = Self { $($name: $network,)* };
            pub const PLAYOUTS: Self = Self { $($name: $playouts,)* };
            pub const CONSTANTS: &[Constant] = &[$(
                Constant { name: stringify!($name), option: stringify!($($option)?), range: $range, field: |all| &mut all.$name },
            )*];
        }
    };
}

// The value with a network, the value with playouts, and the range.
constants! {
    /// The weight of PUCT's exploration term.
    cpuct as Exploration: 1.52, 1.25, 0.0..=20.0;
    /// What each doubling of a node's visits adds to that weight.
    cpuct_growth as ExplorationGrowth: 0.097, 0.0, 0.0..=2.0;
    /// The weight of UCB's term, which makes up for a prior that is wrong.
    blind_exploration: 0.14, 0.0, 0.0..=20.0;
    /// Both terms count a move as having had this many visits more.
    head_start: 1.8, 1.0, 0.1..=100.0;
    /// Multiplies both at the root, where only the final choice matters.
    root_exploration: 1.1, 1.0, 0.0..=20.0;
    /// Moves every doubt (a value's expected error) this share of the way to 1.
    doubt_floor: 0.05, 0.0, 0.0..=1.0;
    /// How often a doubt halves for each doubling of the position's moves. The fewer they are, the
    /// more one of them can change the value.
    doubt_by_moves: 0.35, 0.0, -2.0..=2.0;
    /// The share of the way that a backup first moves a node's doubt towards its best reply's.
    doubt_step: 0.55, 0.0, 0.0..=1.0;
    /// The visits at which that share has halved.
    doubt_visits: 4.0, 4.0, 0.1..=10_000.0;
    /// Multiplies the logits before they become priors. Below 1, it evens them out.
    prior_sharpness: 0.61, 1.0, 0.0..=5.0;
    /// First-play urgency: how far below its parent's value an untried move is assumed to be. Negative means above.
    fpu_reduction as FirstPlayReduction: -0.135, -0.12, -1.0..=1.0;
    /// What a doubt of 1 adds to that.
    fpu_reduction_by_doubt as FirstPlayReductionByDoubt: 0.04, 0.0, -1.0..=1.0;
    /// How much further below for each unit that the move's logit trails the best.
    fpu_slope as FirstPlaySlope: 0.076, 0.07, 0.0..=2.0;
    /// What a doubt of 1 adds to that.
    fpu_slope_by_doubt as FirstPlaySlopeByDoubt: 0.14, 0.0, 0.0..=2.0;
    /// How much the assumed value counts, once the move is tried, against the evaluator's. This is
    /// for equal doubts: the less doubtful of the two counts for more.
    guess_weight: 0.42, 0.0, 0.0..=10.0;
    /// What a doubt of 1 adds to the value of a move that has just been tried.
    optimism: 0.27, 0.0, -1.0..=1.0;
    /// The share of the best move's value in a node's value. The rest is the mean over visits.
    minimax_share: 0.23, 0.12, 0.0..=1.0;
    /// What each ply adds to that share: the nearer the end, the more one move decides.
    minimax_share_by_ply: 0.009, 0.0, -0.1..=0.1;
    /// How much that share grows as visits make the best move's value trustworthy.
    minimax_growth: 0.39, 0.0, 0.0..=1.0;
    /// The visits at which it has done half of that growing.
    minimax_visits: 16.0, 16.0, 0.1..=10_000.0;
    /// How many visits a node's own estimate counts for, at a doubt of 1. Where it is doubtful, the
    /// first visits to its replies are no better.
    estimate_weight: 2.15, 1.0, 0.01..=100.0;
    /// How far a move's value is discounted after one visit, when choosing the move to play.
    caution: 2.5, 2.0, 0.0..=10.0;

    /// A move may be given this share of its visits again before the choice among its siblings is
    /// made anew. So few hardly change that choice, and most iterations then start deep in the
    /// tree, where threads seldom meet.
    batch_share: 0.33, 0.25, 0.0..=2.0;
    /// What it may be given besides that share.
    smallest_batch: 2.0, 1.0, 1.0..=32.0;
    /// The most iterations between two returns to the root, where the limits are looked at.
    largest_round: 60.0, 32.0, 1.0..=1024.0;
    /// From this ply on, moves to the same position share their replies. Before it, under one leaf
    /// in a hundred is a transposition, and the look-ups would cost more than they save.
    first_shared_ply: 32.0, 32.0, 0.0..=81.0;
    /// How much of a loss a thread's batch counts as until it is done, to steer the others away.
    virtual_loss: 1.0, 1.0, 0.0..=2.0;
    /// The positions that the search for a shorter win may look at.
    mate_budget: 100_000.0, 100_000.0, 0.0..=10_000_000.0;

    /// In a drawn or lost position, the opponent is taken to search so many nodes. With 0 no traps are
    /// set, and it plays the longest defence that it knows.
    trap_nodes: 1000.0, 1000.0, 0.0..=10_000.0;
    /// What that search's pessimism counts for after a reply that is right, as a sign of later traps.
    trap_outlook: 0.7, 0.7, 0.0..=1.0;

    /// The nodes of a dive, for each iteration that its position is about to get. With 0 there are none.
    dive_share: 100.0, 100.0, 0.0..=200.0;
    /// A position gets no dive before it has had so many visits.
    dive_visits: 3.0, 3.0, 1.0..=1_000_000.0;
    /// Nor with more cells to play than these.
    dive_cells: 11.0, 11.0, -81.0..=81.0;
    /// What each doubling of its visits adds to those.
    dive_cells_by_visits: 1.0, 1.0, 0.0..=10.0;
    /// And what a doubt of 1 does, since a proof then tells more.
    dive_cells_by_doubt: 8.0, 8.0, 0.0..=81.0;
    /// What analysis adds, once the root may soon be solved.
    analysis_cells: 11.0, 11.0, 0.0..=81.0;
    /// That is with at most this many cells to play, and one more for each doubling of the iterations.
    analysis_reach: 32.0, 32.0, 0.0..=81.0;

    /// The milliseconds kept back for the times when the operating system runs something else.
    /// Even an idle virtual machine can stall for 40.
    stall_reserve: 50.0, 50.0, 0.0..=10_000.0;
    /// The share of a clock that may be planned with, even if that eats into the reserve.
    low_clock_share: 0.03, 0.03, 0.0..=0.5;
    /// The clock is shared out as if one move were left for this many free cells. More are left,
    /// but games are decided early, and the last moves are proven at once.
    cells_per_hard_move: 7.7, 7.7, 1.0..=81.0;
    /// The free cells that are left out of that count.
    easy_cells: 0.0, 0.0, -81.0..=81.0;
    /// The clock is shared among no fewer moves than this, unless more time comes sooner.
    fewest_hard_moves: 2.0, 2.0, 1.0..=40.0;
    /// With more free cells than this, the game is in its opening. A longer search seldom finds a
    /// much better move there, so time is saved for the middle game.
    opening_cells: 52.0, 52.0, 0.0..=81.0;
    /// The normal time halves for each so many free cells beyond those.
    opening_halving_cells: 10.5, 10.5, 1.0..=1000.0;
    /// The multiple of the normal time for a move that has had all the visits.
    obvious_time: 0.62, 0.62, 0.0..=10.0;
    /// What is added to that multiple as the other moves' share of the visits goes from 0 to 1.
    indecision_time: 3.1, 3.1, 0.0..=20.0;
    /// The largest share of the available time that a move may take.
    most_time: 0.6, 0.6, 0.01..=1.0;
    /// The same for the last move before more time is added.
    most_last_time: 0.9, 0.9, 0.01..=1.0;
}
