//! The sizes that the searches over lines are compiled for.

use crate::board::{Fixed, Geometry, Largest, Shape};
use crate::rules::Game;
use crate::system::{Cpu, Modern, Portable};

/// Something to be done with the smallest shape that holds a game.
pub(super) trait WithShape {
    type Output;

    fn with<S: Shape>(self, cpu: S::Cpu, game: Game) -> Self::Output;
}

/// Does the `work` with the best instructions that this machine has.
pub(super) fn with_fastest_shape<W: WithShape>(game: Game, work: W) -> W::Output {
    match Modern::detect() {
        #[cfg(target_arch = "x86_64")]
        Some(cpu) => with_shape(cpu, game, work),
        _ => with_shape(Portable, game, work),
    }
}

/// Every processor has the same shapes, and so the same tables and the same counts of nodes.
pub(super) fn with_shape<C: Cpu, W: WithShape>(cpu: C, game: Game, work: W) -> W::Output {
    macro_rules! first_that_fits {
        ($($shape:ty),+) => {$(
            if Geometry::<$shape>::fits(game) {
                return work.with::<$shape>(cpu, game);
            }
        )+};
    }
    #[cfg(not(target_os = "unknown"))]
    first_that_fits!(
        Fixed<C, 1, 1, 4>,
        Fixed<C, 1, 1, 5>,
        Fixed<C, 1, 2, 5>,
        Fixed<C, 2, 4, 7>,
        Fixed<C, 4, 9, 5>,
        Fixed<C, 7, 18, 5>
    );
    // Each shape adds about 130 kB to what a browser downloads.
    #[cfg(target_os = "unknown")]
    first_that_fits!(Fixed<C, 1, 2, 5>, Fixed<C, 2, 4, 7>, Fixed<C, 4, 9, 5>);
    work.with::<Largest<Portable>>(Portable, game)
}
