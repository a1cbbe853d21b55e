//! Expected results on the scale that hosts display: 400 more means ten times the odds.

const SCALE: f64 = 800.0 / std::f64::consts::LN_10;
/// Keeps the scale finite.
const MOST_CERTAIN: f64 = 0.9999;

/// From a result between -1 and 1.
pub fn centipawns(result: f32) -> i32 {
    (SCALE * f64::from(result).clamp(-MOST_CERTAIN, MOST_CERTAIN).atanh()).round() as i32
}

pub fn expected_result(centipawns: i32) -> f32 {
    (f64::from(centipawns) / SCALE).tanh() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_the_documented_one() {
        let at_score = |score: f32| centipawns(2.0 * score - 1.0);
        assert_eq!(
            [0.0, 0.25, 0.5, 0.64, 0.75, 1.0].map(at_score),
            [-1720, -191, 0, 100, 191, 1720]
        );
        assert!((-1720..=1720).all(|cp| centipawns(expected_result(cp)) == cp));
    }
}
