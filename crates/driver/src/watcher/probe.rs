//! Follows each condact, for coverage, the trace, the call stack and stops.
//!
//! A test has passed if the next thing that the interpreter does is to fetch what follows it. If it
//! enters an entry or leaves the table first, the test has failed.

use std::sync::Arc;

use pawprint_database::{CARRIED, Database, HERE, Op, WORN, flag};
use pawprint_machine::Machine;

use super::tracer::Tracer;
use super::{DEPTHS, Watcher};
use crate::coverage::Sight;
use crate::hooks::{Hook, Hooks, Layout};
use crate::{Chance, Coverage, Outcome, Site, Step, Stopped, Stops};

const WORN_MESSAGE: u8 = 10;

#[derive(Clone, Default)]
pub(super) struct Probe {
    is_covering: bool,
    /// One for each database, in the order met.
    coverages: Vec<Coverage>,
    part: usize,
    tracer: Option<Box<Tracer>>,
    pub chance: Chance,
    pub stops: Stops,
    /// The hook at this stop has yet to be followed, so that it sees what a debugger changes.
    pub stopped: Option<Stopped>,
    /// The condact that is running at each depth.
    calls: [Option<Site>; DEPTHS],
    /// The test that is running.
    undecided: Option<Site>,
}

impl Probe {
    pub fn is_active(&self) -> bool {
        self.is_covering
            || self.tracer.is_some()
            || self.chance != Chance::Random
            || self.stops != Stops::default()
    }

    pub fn set_database(&mut self, database: &Database) {
        if self.is_covering {
            let fresh = Coverage::new(database);
            let known = self.coverages.iter().position(|known| known.is_comparable(&fresh));
            self.part = known.unwrap_or(self.coverages.len());
            self.coverages.extend(known.is_none().then_some(fresh));
        }
    }

    fn coverage(&mut self) -> Option<&mut Coverage> {
        self.coverages.get_mut(self.part)
    }

    fn begin_condact(&mut self, machine: &Machine, layout: &Layout, site: Site) {
        let cpu = machine.cpu();
        let Some(op) = Op::from_byte(cpu.a()) else { return };
        if op.is_condition() || matches!(op, Op::Move | Op::Parse | Op::Quit) {
            self.undecided = Some(site);
        }
        if let Some(coverage) = self.coverage() {
            coverage.mark_condact(site, Outcome::Ran);
            let argument = || machine.peek(cpu.bc.wrapping_add(1));
            match op {
                Op::Message | Op::Mes => coverage.see(Sight::Message, argument()),
                Op::SysMess => coverage.see(Sight::SystemMessage, argument()),
                // Gilsoft's INVEN prints this one without passing the hook.
                Op::Inven if is_anything_worn(machine, layout) => {
                    coverage.see(Sight::SystemMessage, WORN_MESSAGE);
                }
                _ => {}
            }
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.condact(machine, layout, site, op);
        }
    }

    fn set_call(&mut self, depth: u8, site: Option<Site>) {
        if let Some(call) = self.calls.get_mut(usize::from(depth)) {
            *call = site;
        }
    }
}

fn is_anything_worn(machine: &Machine, layout: &Layout) -> bool {
    let places = (0..=u8::MAX).map(|number| machine.peek(layout.object_address(number)));
    places.take_while(|&place| place != HERE).any(|place| place == WORN)
}

impl Watcher {
    /// Starts to gather coverage, or forgets it.
    pub fn set_coverage(&mut self, on: bool) {
        self.probe.is_covering = on;
        match &self.database {
            Some(database) if on => self.probe.set_database(database),
            _ => self.probe.coverages.clear(),
        }
        self.rehook();
    }

    /// That of each database that has run since coverage was turned on, in the order met.
    pub fn coverages(&self) -> &[Coverage] {
        &self.probe.coverages
    }

    pub(crate) fn set_tracing(&mut self, machine: &Machine, on: bool) {
        if on != self.probe.tracer.is_some() {
            self.probe.tracer = on.then(|| Box::new(Tracer::new(machine, self.game())));
        }
        self.rehook();
    }

    pub(crate) fn take_trace(&mut self) -> Vec<Step> {
        self.probe.tracer.as_mut().map(|tracer| tracer.take()).unwrap_or_default()
    }

    pub(crate) fn set_chance(&mut self, chance: Chance) {
        self.probe.chance = chance;
        self.rehook();
    }

    pub(crate) fn set_stops(&mut self, stops: Stops) {
        self.probe.stops = stops;
        self.rehook();
    }

    pub(crate) fn stopped(&self) -> Option<Stopped> {
        self.probe.stopped
    }

    pub(crate) fn call_stack(&self, machine: &Machine) -> Vec<Site> {
        let levels = self.game().map_or(0, |layout| usize::from(layout.depth(machine)) + 1);
        self.probe.calls.iter().take(levels).rev().flatten().copied().collect()
    }

    pub(super) fn hooks_for(&self, layout: Option<Layout>) -> Arc<Hooks> {
        let is_detailed = self.options.sources || self.probe.is_active();
        Arc::new(Hooks::new(layout, is_detailed, &self.probe.stops))
    }

    fn rehook(&mut self) {
        let is_detailed = self.options.sources || self.probe.is_active();
        if !self.hooks.suit(is_detailed, &self.probe.stops) {
            self.hooks = self.hooks_for(self.hooks.layout.clone());
        }
        if !is_detailed {
            (self.probe.calls, self.probe.undecided) = Default::default();
        }
    }

    /// Whether to stop here. If so, all that came before has been accounted for.
    pub(super) fn stop_at(&mut self, machine: &Machine, address: u16) -> Option<Stopped> {
        let mut site = None;
        if self.hooks.at(address) == Some(Hook::Condact)
            && let Some(depth) = self.game().map(|layout| layout.depth(machine))
        {
            site = self.site(machine);
            self.settle(machine, Outcome::Passed);
            self.probe.set_call(depth, site);
        }
        let stops = &self.probe.stops;
        (site.filter(|_| stops.condacts).map(Stopped::Condact))
            .or(stops.addresses.contains(&address).then_some(Stopped::Address(address)))
            .or(stops.instructions.then_some(Stopped::Instruction(address)))
    }

    /// Takes note of a hook in a running game.
    pub(super) fn observe(&mut self, machine: &Machine, hook: Hook) {
        match hook {
            Hook::Condact => self.settle(machine, Outcome::Passed),
            Hook::Entry | Hook::Table | Hook::TableEnd | Hook::Sentence => {
                self.settle(machine, Outcome::Failed);
            }
            Hook::Start | Hook::Describe | Hook::Error => {
                self.probe.undecided = None;
                self.settle(machine, Outcome::Ran);
                self.probe.calls = Default::default();
            }
            Hook::Prompt if self.probe.calls[0].is_none() => self.settle(machine, Outcome::Failed),
            Hook::Prompt | Hook::Chance | Hook::SystemMessage => {}
            _ => return,
        }
        let Some(layout) = &self.hooks.layout else { return };
        let cpu = machine.cpu();
        let [_, high] = cpu.hl.to_le_bytes();
        match hook {
            Hook::Condact => {
                let site = self.site(machine);
                self.probe.set_call(layout.depth(machine), site);
                match site {
                    Some(site) => self.probe.begin_condact(machine, layout, site),
                    // An entry may have no condacts.
                    None => {
                        let process = layout.process(machine);
                        let entry = self.entry_index(process, cpu.hl.wrapping_sub(1));
                        if let (Some(entry), Some(coverage)) = (entry, self.probe.coverage()) {
                            coverage.mark_entry(process, entry);
                        }
                    }
                }
            }
            Hook::TableEnd => self.probe.set_call(layout.depth(machine), None),
            Hook::Describe | Hook::Prompt => self.look_around(machine),
            Hook::SystemMessage => {
                if let Some(coverage) = self.probe.coverage() {
                    coverage.see(Sight::SystemMessage, layout.system_message(machine));
                }
            }
            _ => match (hook, &mut self.probe.tracer) {
                (Hook::Table, Some(tracer)) => tracer.push(Step::Table(cpu.a())),
                (Hook::Sentence, Some(tracer)) => tracer.sentence(machine, layout),
                (Hook::Chance, Some(tracer)) => tracer.draw(high),
                _ => {}
            },
        }
    }

    /// CHANCE is about to compare its argument in A with its number in H.
    pub(super) fn force_chance(&self, machine: &mut Machine) {
        let [argument, number] = match self.probe.chance {
            Chance::Pass => [1, 1],
            Chance::Fail => [0, 1],
            Chance::Random => return,
        };
        let cpu = machine.cpu_mut();
        cpu.af = u16::from_be_bytes([argument, cpu.af as u8]);
        cpu.hl = u16::from_be_bytes([number, cpu.hl as u8]);
    }

    /// Notes the room and the objects at hand as seen.
    pub(crate) fn look_around(&mut self, machine: &Machine) {
        let layout = self.hooks.layout.as_ref().filter(|_| self.is_running);
        let (Some(layout), Some(database), Some(coverage)) =
            (layout, &self.database, self.probe.coverage())
        else {
            return;
        };
        let here = machine.peek(layout.flag_address(flag::LOCATION));
        coverage.see(Sight::Location, here);
        for number in (0..=u8::MAX).take(database.objects.len()) {
            if [here, CARRIED, WORN].contains(&machine.peek(layout.object_address(number))) {
                coverage.see(Sight::Object, number);
            }
        }
    }

    /// Ends the running condact, with this outcome if it is a test.
    fn settle(&mut self, machine: &Machine, outcome: Outcome) {
        let test = self.probe.undecided.take();
        if let (Some(site), Some(coverage)) = (test, self.probe.coverage()) {
            coverage.mark_condact(site, outcome);
        }
        if let (Some(tracer), Some(layout)) = (&mut self.probe.tracer, &self.hooks.layout) {
            let objects = self.database.as_ref().map_or(0, |database| database.objects.len());
            tracer.settle(machine, layout, objects, test.map_or(Outcome::Ran, |_| outcome));
        }
    }
}
