//! `/go`: walking to a room by known moves.

use anyhow::{Context, Result, ensure};
use pawprint_driver::Wait;

use super::Session;
use super::turns::Step;
use crate::{Pace, Reply};

impl Session {
    /// Each move is a turn of its own. The story is that of the last, as the others were as usual.
    pub(super) fn go(&mut self, room: Option<&str>) -> Result<Reply> {
        let room = room.context("/go takes a room's name, or its number on the /map")?;
        let (map, wait) = (self.map(), self.wait());
        ensure!(matches!(wait, Wait::Line { .. }), "the game {wait}, so you cannot walk now");
        let goal = map.find(room)?;
        let name = &map.rooms()[usize::from(goal)].name;
        let route =
            map.route(goal).with_context(|| format!("you know no way to {name} from here"))?;
        if route.is_empty() {
            return Ok(Reply::note("You are there."));
        }
        // So that pictures on the way do not wait for a key.
        let pace = self.options.pace;
        self.set_pace(Pace::Scripted);
        let (mut reply, mut moves) = (Reply::default(), Vec::new());
        for way in route {
            let before = self.visited.clone();
            let Some(step) = reply.check(self.play(Step::Line(&way.words))) else { break };
            moves.push(way.words.as_str());
            let text = step.story.as_ref().map(|story| story.text()).unwrap_or_default();
            let is_as_usual = matches!(self.wait(), Wait::Line { .. })
                && self.visited.here() == Some(map.rooms()[usize::from(way.to)].location)
                && (way.to == goal || before.is_usual(&self.driver, &text));
            reply.append(step);
            if !is_as_usual {
                reply.notes.push(format!("Stopped on the way to {name}."));
                break;
            }
        }
        reply.notes.insert(0, format!("Went: {}.", moves.join(", ")));
        self.set_pace(pace);
        Ok(reply)
    }
}
