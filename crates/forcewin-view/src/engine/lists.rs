//! The commands whose cells follow, one a line, up to a `DONE`.

use forcewin::internal::Stopwatch;

use super::command::{Command, Listing};
use super::stones::Stones;
use super::{Engine, error};

const STONE: &str = "a stone of BOARD is x,y,1 for the engine's own or x,y,2 for the opponent's";
const CELL: &str = "a cell is two numbers from 0, such as 7,7";

pub struct List {
    /// None for a command that is ignored, and may have no cells.
    listing: Option<Listing>,
    /// The cells so far, or the first thing that was wrong with them.
    stones: Result<Stones, String>,
}

impl Engine {
    pub(super) fn begin(&mut self, listing: Option<Listing>) -> String {
        let stones = self.stones().map(|stones| Stones::new(stones.size));
        self.list = Some(List { listing, stones });
        String::new()
    }

    pub(super) fn go_on_with(
        &mut self,
        list: List,
        command: Command,
        clock: Stopwatch,
    ) -> Result<String, String> {
        let List { listing, stones } = list;
        let stones = match (listing, command) {
            (None, Command::Done) => return Ok(String::new()),
            (Some(listing), Command::Done) => return self.finish(listing, stones?, clock),
            (_, Command::Blank | Command::Stop) | (None, Command::Numbers(_)) => stones,
            (None, command) => return self.obey(command, clock),
            (Some(listing), Command::Numbers(numbers)) => {
                stones.and_then(|it| with(it, listing, &numbers))
            }
            (Some(listing), Command::Unknown(_)) => stones.and_then(|it| with(it, listing, &[])),
            (Some(_), command) => {
                return Ok(
                    error("the list of cells did not end with DONE") + &self.answer(command, clock)
                );
            }
        };
        self.list = Some(List { listing, stones });
        Ok(String::new())
    }

    fn finish(
        &mut self,
        listing: Listing,
        stones: Stones,
        clock: Stopwatch,
    ) -> Result<String, String> {
        match listing {
            Listing::Blocks => self.blocked.extend(stones.points()),
            Listing::Unblocks => stones.points().for_each(|point| _ = self.blocked.remove(&point)),
            Listing::Swap2 if ![0, 3, 5].contains(&stones.points().len()) => {
                return Err("SWAP2BOARD takes 0, 3 or 5 stones".into());
            }
            _ => self.stones = Some(stones),
        }
        match listing {
            Listing::Board => self.play(1, clock),
            Listing::Swap2 => self.swap2(clock),
            _ => Ok(String::new()),
        }
    }
}

fn with(mut stones: Stones, listing: Listing, numbers: &[usize]) -> Result<Stones, String> {
    use Listing::*;
    let (point, is_own) = match (listing, numbers) {
        (Board | QuietBoard, &[one, other, owner @ (1 | 2)]) => ([one, other], owner == 1),
        (Board | QuietBoard, _) => return Err(STONE.into()),
        (Blocks | Unblocks, &[one, other]) if stones.points().any(|it| it == [one, other]) => {
            return Ok(stones);
        }
        // White is to move in a Swap2 opening, so his stones are the engine's for now.
        (_, &[one, other] | &[one, other, _]) => ([one, other], stones.points().len() % 2 == 1),
        _ => return Err(CELL.into()),
    };
    stones.put(point, is_own).map(|()| stones)
}
