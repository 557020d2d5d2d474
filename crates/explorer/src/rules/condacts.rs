//! What each condact does to the world. Those that only print, draw or wait do nothing here.

use pawprint_database::{Build, CARRIED, HERE, NOT_CREATED, Op, WORN, flag};

use super::table::Step;
use super::turn::{INVALID_ARGUMENT, INVALID_COLOUR, Jump, LIMIT_REACHED, Next, Turn};
use super::{Observer, Sentence};

const HIGHEST_COLOUR: u8 = 9;
const SCREEN_ROWS: u8 = 24;

fn require(holds: bool) -> Result<Next, Jump> {
    Ok(if holds { Next::Condact } else { Next::Failed })
}

impl<O: Observer> Turn<'_, O> {
    #[inline(always)]
    pub fn run_step(&mut self, step: &Step) -> Result<Next, Jump> {
        if let Some(test) = step.test {
            return require(test.holds(self.world));
        }
        self.is_done |= step.marks_done;
        let [a, b] = step.args;
        let world = &mut *self.world;
        match step.op {
            Op::Present => return require(world.is_present(a)),
            Op::Absent => return require(!world.is_present(a)),
            Op::Worn => return require(world.place(a) == WORN),
            Op::NotWorn => return require(world.place(a) != WORN),
            Op::Carried => return require(world.place(a) == CARRIED),
            Op::NotCarr => return require(world.place(a) != CARRIED),
            Op::IsAt => return require(world.place(a) == world.resolve(b)),
            Op::IsNotAt => return require(world.place(a) != world.resolve(b)),
            Op::Same => return require(world.flag(a) == world.flag(b)),
            Op::NotSame => return require(world.flag(a) != world.flag(b)),
            Op::Chance => return require(world.random() <= a),

            Op::Done | Op::Ok | Op::Inven => return Ok(Next::Return),
            Op::NotDone => {
                self.is_done = false;
                return Ok(Next::Return);
            }
            Op::Desc => return Err(Jump::Describe),
            Op::End => return Err(Jump::End),
            Op::Quit => self.accept_line(),
            Op::Process => self.call(a)?,
            Op::DoAll if self.doall.is_some() => return Err(Jump::Error(LIMIT_REACHED)),
            Op::DoAll => {
                world.set(flag::DOALL_LOCATION, world.resolve(a));
                (self.doall, self.is_done) = (Some(0), false);
                return Ok(Next::DoAll);
            }
            Op::Parse => return Ok(self.parse_speech()),
            Op::Move => {
                let has_moved = self.follow_exit(a)?;
                self.is_done |= has_moved;
                return require(has_moved);
            }

            Op::Save | Op::Load => {
                self.needs_machine = true;
                return Err(Jump::Describe);
            }
            Op::Extern => self.needs_machine |= world.has_extern,
            Op::RamSave => world.saved = Some([world.flags, world.objects]),
            Op::RamLoad => {
                let Some([flags, objects]) = &world.saved else { return Ok(Next::Failed) };
                world.flags[..=a.into()].copy_from_slice(&flags[..=a.into()]);
                world.objects = *objects;
                self.is_done = true;
            }

            Op::Set => self.store(a, 255)?,
            Op::Clear => self.store(a, 0)?,
            Op::Let => self.store(a, b)?,
            Op::Plus => self.store(a, self.world.flag(a).saturating_add(b))?,
            Op::Add => self.store(b, self.world.flag(b).saturating_add(self.world.flag(a)))?,
            Op::Minus => world.change(a, |value| value.saturating_sub(b)),
            Op::Sub => world.set(b, world.flag(b).saturating_sub(world.flag(a))),
            Op::CopyFF => self.store(b, self.world.flag(a))?,
            Op::CopyOF => self.store(b, self.world.place(a))?,
            Op::Weigh => self.store(b, self.weight(a))?,
            Op::Weight => self.store(a, self.load())?,
            Op::Random => {
                let number = world.random();
                self.store(a, number)?;
            }
            Op::Goto => world.set(flag::LOCATION, a),
            Op::Ability => {
                world.set(flag::MAX_CARRIED, a);
                world.set(flag::STRENGTH, b);
            }
            Op::Prompt => world.set(flag::PROMPT, a),
            Op::Time => {
                world.set(flag::TIMEOUT, a);
                world.change(flag::INPUT_CONTROL, |bits| bits & 0b1111_1000 | b);
            }
            Op::Input => world.change(flag::INPUT_CONTROL, |bits| bits & 0b1100_0111 | a << 3),
            Op::Graphic => world.set(flag::PICTURE_CONTROL, a.rotate_right(3)),
            Op::Mode => world.set(flag::SCREEN_MODE, a | b.rotate_right(2)),
            Op::Line => world.set(flag::SPLIT_LINE, SCREEN_ROWS.wrapping_sub(a)),

            Op::Get | Op::Drop | Op::Wear | Op::Remove | Op::PutIn | Op::TakeOut => {
                return self.handle(step.op, a, b);
            }
            Op::AutoG => return self.handle_named(Op::Get, a, &[HERE, CARRIED, WORN]),
            Op::AutoD => return self.handle_named(Op::Drop, a, &[CARRIED, WORN, HERE]),
            Op::AutoW => return self.handle_named(Op::Wear, a, &[CARRIED, WORN, HERE]),
            Op::AutoR => return self.handle_named(Op::Remove, a, &[WORN, CARRIED, HERE]),
            Op::AutoP => return self.handle_named(Op::PutIn, a, &[CARRIED, WORN, HERE]),
            Op::AutoT => return self.handle_named(Op::TakeOut, a, &[a, CARRIED, WORN, HERE]),
            Op::WhatO => _ = self.find_named(&[CARRIED, WORN, HERE]),
            Op::Create => self.place(a, HERE),
            Op::Destroy => self.place(a, NOT_CREATED),
            Op::Place => self.place(a, b),
            Op::CopyOO => self.place(b, self.world.place(a)),
            Op::CopyFO if world.flag(a) == HERE => return Err(Jump::Error(INVALID_ARGUMENT)),
            Op::CopyFO => self.place(b, self.world.flag(a)),
            Op::PutO => self.move_object(self.world.flag(flag::OBJECT), a),
            Op::Swap => {
                self.refer_to(b);
                self.world.objects.swap(a.into(), b.into());
            }
            Op::DropAll => self.drop_all(),
            Op::Reset => {
                self.reset(a);
                return Err(Jump::Describe);
            }
            Op::ListObj => self.list(HERE),
            Op::ListAt => self.list(a),

            Op::Message | Op::Mes => self.observer.message(a),
            Op::Picture => self.require_location(a)?,
            Op::Ink | Op::Paper if a > HIGHEST_COLOUR => return Err(Jump::Error(INVALID_COLOUR)),
            _ => {}
        }
        Ok(Next::Condact)
    }

    /// Sets a flag. The player can only be put in a location that exists.
    fn store(&mut self, number: u8, value: u8) -> Result<(), Jump> {
        if number == flag::LOCATION {
            self.require_location(value)?;
        }
        self.world.set(number, value);
        Ok(())
    }

    /// PARSE goes on to the next condact only if it fails.
    fn parse_speech(&mut self) -> Next {
        let Some(speech) = self.speech else { return Next::Condact };
        if self.rules.build.is_early() {
            self.forget_verb();
        }
        if self.rules.build > Build::E2 {
            self.speech = Some(Sentence::EMPTY);
        }
        let is_understood = self.rules.vocabulary.parse(&speech, self.world);
        self.is_done |= is_understood;
        if is_understood { Next::Entry } else { Next::Condact }
    }
}
