//! The linear algebra that ndarray lacks.

use ndarray::Array2;

/// Gauss-Jordan elimination, which a positive definite matrix needs no pivoting for.
pub(crate) fn invert(mut matrix: Array2<f64>) -> Array2<f64> {
    let mut inverse = Array2::eye(matrix.nrows());
    for pivot in 0..matrix.nrows() {
        let factors = matrix.column(pivot).to_owned();
        for side in [&mut matrix, &mut inverse] {
            let unit_row = &side.row(pivot) / factors[pivot];
            for (mut row, &factor) in side.rows_mut().into_iter().zip(&factors) {
                row.scaled_add(-factor, &unit_row);
            }
            side.row_mut(pivot).assign(&unit_row);
        }
    }
    inverse
}
