//! Lists of commands that share their beginnings.

use std::sync::Arc;

use crate::rules::Command;

pub(super) struct Path {
    /// The index of the state that the commands start from.
    pub start: usize,
    /// The number of commands, with those of the parents.
    pub length: usize,
    parent: Option<Arc<Path>>,
    commands: Box<[Command]>,
}

impl Path {
    pub fn new(start: usize) -> Arc<Self> {
        Arc::new(Self { start, length: 0, parent: None, commands: Box::default() })
    }

    pub fn then(self: &Arc<Self>, commands: &[Command]) -> Arc<Self> {
        if commands.is_empty() {
            return self.clone();
        }
        let (start, length) = (self.start, self.length + commands.len());
        Arc::new(Self { start, length, parent: Some(self.clone()), commands: commands.into() })
    }

    pub fn commands(&self) -> Vec<Command> {
        let links: Vec<_> = std::iter::successors(Some(self), |t| t.parent.as_deref()).collect();
        links.iter().rev().flat_map(|link| link.commands.iter().copied()).collect()
    }
}

/// Frees a long path without recursion.
impl Drop for Path {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut link) = parent.and_then(Arc::into_inner) {
            parent = link.parent.take();
        }
    }
}
