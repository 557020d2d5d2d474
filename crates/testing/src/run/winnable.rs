//! `{winnable}`: asks the solver whether a game can still be won.

use std::sync::atomic::AtomicBool;

use pawprint_driver::{Chance, Wait};
use pawprint_explorer::{Options, Solution, Verdict};

use super::Failure;
use super::player::Player;

/// Some seconds of one core. Turns and not time, so that the verdict is the same on every machine.
const TURNS: u64 = 3_000_000;
const MEMORY: usize = 256 << 20;

/// `earlier` is the last solution in this test, which is quicker to mend than to find again.
pub(super) fn check(
    wanted: bool,
    player: &Player,
    earlier: &mut Option<Solution>,
) -> Result<(), Failure> {
    let solver = player.adventure().and_then(|adventure| adventure.solver());
    let solver = solver.ok_or_else(|| Failure::error("{winnable} needs a PAW game"))?;
    if !solver.endings().iter().any(|ending| ending.kind.is_win()) {
        return Err(Failure::error("none of this game's endings looks like a win"));
    }
    if matches!(player.driver.wait(), Wait::GameOver | Wait::Reset) {
        return if wanted {
            Err(Failure::new("the game is over, so cannot be won"))
        } else {
            Ok(())
        };
    }
    let mut game = player.driver.clone();
    game.set_chance(Chance::Random);
    game.set_stop_at_keys(false);
    game.set_coverage(false);
    let mut options = Options::default();
    (options.seconds, options.turns, options.memory) = (None, Some(TURNS), MEMORY);
    let solution =
        solver.solve(&game, &options, earlier.as_ref(), &AtomicBool::new(false), &|_| {});
    let solution = earlier.insert(solution.map_err(|_| {
        Failure::error(format!("{{winnable}} needs a prompt, but the game {}", game.wait()))
    })?);
    let message = match (solution.outcome, wanted) {
        (Verdict::Won, true) | (Verdict::Impossible, false) => return Ok(()),
        (Verdict::Won, false) => {
            return Err(Failure::new("the game can still be won").between("", &solution.text()));
        }
        (Verdict::Impossible, true) => "the game can no longer be won".into(),
        _ => format!("{TURNS} turns of search found no win, and no proof that there is none"),
    };
    let obstacle = solution.obstacle.as_ref().map(|it| format!("in the way: {it}"));
    Err(Failure::new(message).between("", &obstacle.unwrap_or_default()))
}
