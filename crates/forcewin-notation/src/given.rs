//! What is known of a position before it is read.

use forcewin_solver::{Game, Move, Player, WinRule};

use crate::game::named;

/// A game and a side to move, as options, a heading or a field give them.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub game: Option<Game>,
    pub turn: Option<Player>,
    /// Renju's last moves, where the board does not show them: one pass, two, or a foul.
    pub after: [Option<Move>; 2],
}

impl Stated {
    /// Adds the last moves by their names, unless they cannot be such.
    pub fn after(self, names: &[&str]) -> Option<Self> {
        let game = self.game.filter(|game| game.is_renju() && names.len() <= 2)?;
        let mut after = [None; 2];
        for (place, name) in after.iter_mut().zip(names) {
            *place = Some(game.move_at(name)?);
        }
        Some(Self { after, ..self })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Given {
    pub stated: Stated,
    /// The rule of whatever game the position turns out to be of.
    pub rule: Option<WinRule>,
    /// The game of a position that states none. A record states its own.
    pub likely: Option<Game>,
}

impl Given {
    pub fn of(game: Game) -> Self {
        Self { stated: Stated { game: Some(game), ..Stated::default() }, ..Self::default() }
    }

    /// Adds what the text states, where nothing else has been asked for.
    pub fn or(self, Stated { game, turn, after }: Stated) -> Self {
        let (asked, none) = (self.stated, [None; 2]);
        let is_own_turn = asked.turn.is_none() || asked.turn == turn;
        let after = if is_own_turn && after != none { after } else { asked.after };
        let stated = Stated { game: asked.game.or(game), turn: asked.turn.or(turn), after };
        Self { stated, ..self }
    }

    pub fn game(self) -> Option<Game> {
        self.stated.game.or(self.likely).map(|game| self.ruled(game))
    }

    /// The game under the rule that was asked for. One that cannot be Renju stays as it is.
    pub fn ruled(self, game: Game) -> Game {
        self.rule.map_or(game, |rule| game.with_rule(rule).unwrap_or(game))
    }

    /// The game in which columns are played. Only one named game has gravity.
    pub fn game_of_columns(self) -> Game {
        self.game().unwrap_or(self.ruled(Game::CONNECT4))
    }

    /// The game, or else the only named one that passes a test.
    pub fn game_or_only(self, fits: impl Fn(Game) -> bool) -> Option<Game> {
        self.game().or_else(|| {
            let mut games = named(fits).map(|(_, game)| self.ruled(game));
            games.next().filter(|&first| games.all(|game| game == first))
        })
    }

    /// Whether the game, or without one any named game, passes a test.
    pub fn allows(self, fits: impl Fn(Game) -> bool) -> bool {
        self.game().map_or_else(|| named(&fits).next().is_some(), &fits)
    }
}
