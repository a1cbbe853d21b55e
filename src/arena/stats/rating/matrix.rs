//! Linear equations whose matrix is symmetric and positive definite.

/// The lower triangle L of a matrix L Lᵀ, by rows.
pub struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Takes the matrix's lower triangle: row `i` has `i + 1` entries.
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (above, row) = rows.split_at_mut(index);
            let (left, diagonal) = row[0].split_at_mut(index);
            substitute(above, left);
            diagonal[0] = (diagonal[0] - dot(left, left)).sqrt();
        }
        Self(rows)
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [f64]) {
        substitute(&self.0, values);
        for (index, row) in self.0.iter().enumerate().rev() {
            let solved = values[index] / row[index];
            for (value, entry) in values.iter_mut().zip(row) {
                *value -= entry * solved;
            }
            values[index] = solved;
        }
    }
}

/// Solves a lower triangle, from the top down.
fn substitute(rows: &[Vec<f64>], values: &mut [f64]) {
    for (index, row) in rows.iter().enumerate() {
        values[index] = (values[index] - dot(&row[..index], &values[..index])) / row[index];
    }
}

/// Four sums side by side, as the compiler may not reorder a single one.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let sums = left.iter().zip(right).fold([0.0; 4], |sums, (left, right)| {
        std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane])
    });
    let rest = left_rest.iter().zip(right_rest).map(|(left, right)| left * right);
    sums.into_iter().chain(rest).sum()
}
