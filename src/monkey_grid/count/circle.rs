//! The lattice points in a circle, in about N^(2/3) steps.
//!
//! The points under a quarter of the circle are the points under their own convex hull, and that
//! hull has only about N^(2/3) edges. Going clockwise from the top, each edge is steeper than the
//! last. The next is found by a descent of the Stern–Brocot tree of slopes, between one that
//! leaves the circle and one that stays inside, and the slopes passed on the way wait on a stack.
//!
//! For N = 5 the hull runs 0,5 → 3,4 → 4,3 → 5,0. The columns x = 1 to 5 under it hold 5, 5, 5, 4
//! and 1 points, which is 20, and four such quadrants and the origin make 81.

/// A step `right` and `down`, in lowest terms.
#[derive(Clone, Copy)]
struct Slope {
    right: i64,
    down: i64,
}

/// The number of points with x > 0, y ≥ 0 and x² + y² ≤ `radius`².
pub(super) fn quadrant(radius: u64) -> u128 {
    let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let radius = radius as i64;
    let stays_inside = |x: i64, y: i64, Slope { right, down }| {
        product(x + right, x + right) + product(y - down, y - down) <= product(radius, radius)
    };
    let (mut x, mut y) = (0, radius);
    // The points in the columns up to `x`.
    let mut quadrant = 0;
    let mut flat = Slope { right: 1, down: 0 };
    let mut steeper = vec![Slope { right: 0, down: 1 }];
    while x < radius {
        let mut steep = *steeper.last().expect("straight down stays inside, so it is never popped");
        if !stays_inside(x, y, steep) {
            flat = steep;
            steeper.pop();
            continue;
        }
        loop {
            let between = Slope { right: flat.right + steep.right, down: flat.down + steep.down };
            if stays_inside(x, y, between) {
                steep = between;
                steeper.push(steep);
            } else if product(x + between.right, steep.right)
                < product(y - between.down, steep.down)
            {
                // From there `steep` still heads inward, so a later slope between them may be
                // inside.
                flat = between;
            } else {
                break;
            }
        }
        let Slope { right, down } = steep;
        // By Pick's theorem, this many points of the edge's bounding box lie above the edge.
        let above = (product(right + 1, down + 1) - 2) / 2;
        while stays_inside(x, y, steep) {
            quadrant += product(right, y + 1) - above;
            (x, y) = (x + right, y - down);
        }
    }
    quadrant as u128
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    fn by_columns(radius: u64) -> u128 {
        let quadrant: u64 = (1..=radius).map(|x| (radius * radius - x * x).isqrt() + 1).sum();
        quadrant.into()
    }

    #[test]
    fn the_hull_agrees_with_a_sum_of_columns() {
        let mut random = Random::new(1);
        for radius in (0..500).chain((0..20).map(|_| random.below(200_000))) {
            assert_eq!(quadrant(radius), by_columns(radius), "{radius}");
        }
    }
}
