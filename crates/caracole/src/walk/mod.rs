//! One piece keeps moving to the best cell that it has not visited.
