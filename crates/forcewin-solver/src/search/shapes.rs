//! The sizes that the searches over lines are compiled for.

use crate::board::{Fixed, Geometry, Largest, Shape};
use crate::rules::Game;
use crate::system::Portable;

/// Something to be done with the smallest shape that holds a game.
pub(super) trait WithShape {
    type Output;

    fn with<S: Shape>(self, cpu: S::Cpu, game: Game) -> Self::Output;
}

/// Each shape is its words of cells, its words of lines, and its longest run.
macro_rules! first_that_fits {
    ($cpu:expr, $game:expr, $work:expr, $cpu_type:ty; $([$cells:expr, $lines:expr, $k:expr]),+) => {$(
        if Geometry::<Fixed<$cpu_type, $cells, $lines, $k>>::fits($game) {
            return $work.with::<Fixed<$cpu_type, $cells, $lines, $k>>($cpu, $game);
        }
    )+};
}

/// Does the `work` with the best instructions that this machine has, and the smallest shape for them.
///
/// Each shape takes seconds to compile, and adds about 130 kB to what a browser downloads. So
/// browsers and old x86 processors get only one shape for each width of a set of cells. The tables'
/// layout depends on that width alone, so every processor searches the same nodes.
pub(super) fn with_shape<W: WithShape>(game: Game, work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::system::Modern::detect() {
        first_that_fits!(cpu, game, work, crate::system::Modern;
            [1, 1, 4], [1, 1, 5], [1, 2, 5], [2, 4, 7], [4, 9, 5], [7, 18, 5]);
    }
    #[cfg(not(any(target_arch = "x86_64", target_os = "unknown")))]
    first_that_fits!(Portable, game, work, Portable; [1, 1, 4], [1, 1, 5]);
    first_that_fits!(Portable, game, work, Portable; [1, 2, 5], [2, 4, 7], [4, 9, 5]);
    #[cfg(not(any(target_arch = "x86_64", target_os = "unknown")))]
    first_that_fits!(Portable, game, work, Portable; [7, 18, 5]);
    work.with::<Largest<Portable>>(Portable, game)
}
