//! The commands that make the game run, and what is said when it stops.

use pawprint_database::flag::LOCATION;
use pawprint_driver::{Change, Output, Site, Step, Stops, Wait};
use pawprint_inspect::Item;

use super::breakpoint::Breakpoint;
use super::timeline::Trigger;
use super::{DebugError, Debugger, show, z80};

/// A game in a loop comes back to the prompt after this many stops.
const MOST_HOPS: u32 = 500_000;
const STUCK: &str = "No condact runs: \"stepi\" steps the machine code, \"continue\" gives it more \
                     time, and \"undo\" goes back.";

/// How far to run, unless a breakpoint or a wait comes first.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Wait,
    Condacts(u16),
    /// Not counting those of the processes that are called.
    CondactsHere(u16),
    EndOfProcess,
    Instructions(u16),
}

impl Debugger {
    pub(super) fn run(
        &mut self,
        trigger: Trigger,
        mut goal: Goal,
    ) -> Result<Vec<String>, DebugError> {
        self.check_can_run(&trigger, goal)?;
        let seeks_condact = !matches!(goal, Goal::Wait | Goal::Instructions(_));
        if seeks_condact && matches!(trigger, Trigger::RunOn) && self.timeline.now().is_stuck {
            return Ok([self.whereabouts(), vec![STUCK.into()]].concat());
        }
        let stops = self.stops(goal);
        let mut stack = self.driver().call_stack();
        let (mut output, mut lines) = (Output::default(), Vec::new());
        let mut first = Some((trigger, stops));
        let mut before = Vec::new();
        for hop in 1.. {
            before.clear();
            before.extend(self.breakpoints.values().map(|it| it.watched(self.driver())));
            let traced = self.timeline.now().trace.len();
            let turn = match first.take() {
                Some((trigger, stops)) => self.timeline.begin(trigger, stops),
                None => self.timeline.go_on(),
            };
            let turn = turn.map_err(|error| error.to_string())?;
            output.append(turn.output);
            lines.extend(turn.errors.iter().map(|error| format!("The game failed: {error}.")));
            self.explainer.follow(&self.timeline.now().driver);

            let hits = self.hits(&before, traced);
            let now = self.timeline.now();
            let is_done = !hits.is_empty() || !now.is_stopped();
            lines.extend(hits);
            let remaining = match (&mut goal, now.site()) {
                (Goal::Instructions(count), _) | (Goal::Condacts(count), Some(_)) => Some(count),
                (Goal::CondactsHere(count), Some(_)) => {
                    let calls = now.driver.call_stack();
                    let is_here = calls.len() <= stack.len().max(1);
                    stack = if is_here { calls } else { stack };
                    is_here.then_some(count)
                }
                (Goal::EndOfProcess, Some(site)) => {
                    let depth = now.driver.call_stack().len();
                    let is_other = stack.first().is_none_or(|it| it.process != site.process);
                    if depth < stack.len() || (depth <= stack.len().max(1) && is_other) {
                        break;
                    }
                    None
                }
                _ => None,
            };
            let has_arrived = remaining.is_some_and(|count| {
                *count -= 1;
                *count == 0
            });
            if is_done || has_arrived {
                break;
            }
            if hop == MOST_HOPS {
                lines.push(format!("Still running after {hop} condacts; it may be in a loop."));
                break;
            }
        }
        let mut texts = vec![output.text()];
        if !matches!(self.driver().wait(), Wait::Line { .. } | Wait::Stopped(_)) {
            texts.push(output.prompt());
        }
        let said = texts.iter().flat_map(|text| text.trim().lines()).map(|it| format!("| {it}"));
        let said = said.map(|line| line.trim_end().to_owned());
        Ok(said.chain(lines).chain(self.whereabouts()).collect())
    }

    fn check_can_run(&self, trigger: &Trigger, goal: Goal) -> Result<(), DebugError> {
        let wait = *self.driver().wait();
        let can_time_out =
            matches!(wait, Wait::Line { timeout: Some(_) } | Wait::Key { timeout: Some(_) });
        let advice = match (trigger, wait) {
            (_, Wait::Reset) => "\"undo\" and \"back\" go back",
            (Trigger::RunOn, Wait::Stopped(_)) => return Ok(()),
            (_, Wait::Stopped(_)) => "\"continue\" finishes it and \"undo\" takes it back",
            (Trigger::RunOn, _) if can_time_out && matches!(goal, Goal::Wait) => return Ok(()),
            (Trigger::RunOn, Wait::Key { .. }) => "\"key\" presses one",
            (Trigger::RunOn, _) if wait.takes_line() => {
                "\"> TEXT\" types it, and \"start TEXT\" steps into it"
            }
            _ => return Ok(()),
        };
        Err(format!("the game {wait}; {advice}").into())
    }

    fn stops(&self, goal: Goal) -> Stops {
        let address =
            |it: &Breakpoint| if let Breakpoint::Address(at) = *it { Some(at) } else { None };
        let mut stops = Stops::default();
        stops.condacts = true;
        stops.addresses = self.breakpoints.values().filter_map(address).collect();
        stops.instructions = matches!(goal, Goal::Instructions(_));
        stops
    }

    /// Reports the breakpoints that the last hop has hit. The trace had `traced` steps before it.
    fn hits(&self, before: &[Option<u8>], traced: usize) -> Vec<String> {
        let (subject, now) = (self.subject(), self.timeline.now());
        let mut lines = Vec::new();
        for ((number, breakpoint), &before) in self.breakpoints.iter().zip(before) {
            if !breakpoint.is_hit(subject, now, before) {
                continue;
            }
            let title = format!("{} {number}", breakpoint.kind());
            let item = match (breakpoint, before.zip(breakpoint.watched(&now.driver))) {
                (&Breakpoint::Watch(item), Some((from, to))) => {
                    lines.push(format!("{title}, {}", show::change(subject, item, from, to)));
                    Some(item)
                }
                _ => {
                    lines.push(format!("{title}, {}", breakpoint.describe(subject)));
                    matches!(breakpoint, Breakpoint::Room(_)).then_some(Item::Flag(LOCATION))
                }
            };
            let fresh = now.trace.get(traced..).unwrap_or_default();
            let culprit = item.and_then(|item| fresh.iter().find_map(|step| changer(step, item)));
            lines.extend(culprit.map(|site| format!("   by {}", show::site(subject, site))));
        }
        lines
    }

    /// Where the game stands.
    pub(super) fn whereabouts(&self) -> Vec<String> {
        let (now, machine) = (self.timeline.now(), self.driver().machine());
        match (now.site(), self.driver().wait()) {
            (Some(site), _) => vec![format!("=> {}", show::site(self.subject(), site))],
            (None, Wait::Stopped(_)) => z80::disassemble(machine, machine.cpu().pc, 1).0,
            (None, Wait::Tape) => vec!["The game waits for a tape; \"continue\" gives up.".into()],
            (None, wait) => vec![format!("The game {wait}.")],
        }
    }
}

/// The condact of this step, if it changed the item.
fn changer(step: &Step, item: Item) -> Option<Site> {
    let Step::Condact { site, changes, .. } = step else { return None };
    let is_it = |change: &Change| match *change {
        Change::Flag { number, .. } => item == Item::Flag(number),
        Change::Object { number, .. } => item == Item::Object(number),
    };
    changes.iter().any(is_it).then_some(*site)
}
