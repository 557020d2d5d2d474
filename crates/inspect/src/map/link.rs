//! Pairs each way with its way back, since one line on the map stands for both.

use std::collections::BTreeMap;

use super::{Direction, Way, WayKind};

/// A way between two different rooms, and the way back if there is one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link<'a> {
    pub out: &'a Way,
    pub back: Option<&'a Way>,
}

impl<'a> Link<'a> {
    pub fn ways(&self) -> impl Iterator<Item = &'a Way> + use<'a> {
        std::iter::once(self.out).chain(self.back)
    }

    /// Where the far room lies from the near one. A compass point says more than up or in.
    pub fn heading(&self) -> Option<Direction> {
        let back = self.back.and_then(|way| way.direction).map(Direction::opposite);
        [self.out.direction, back].into_iter().flatten().min_by_key(|way| way.step().is_none())
    }

    /// Links of a lower rank are better evidence of where rooms lie, and are served first.
    pub fn rank(&self) -> u8 {
        let Some(heading) = self.heading() else { return 7 };
        let agreed = self.back.is_some_and(|back| are_opposite(self.out, back));
        let plain = self.ways().any(|way| way.kind == WayKind::Connection);
        match heading.step() {
            Some((x, y)) if agreed => u8::from(x != 0 && y != 0),
            Some(_) if self.back.is_some() => 2,
            Some(_) if plain => 3,
            Some(_) => 4,
            None if agreed => 5,
            None => 6,
        }
    }

    /// Whether both ends name the same compass line.
    pub fn is_certain(&self) -> bool {
        self.rank() <= 1
    }
}

fn are_opposite(out: &Way, back: &Way) -> bool {
    out.direction.is_some() && out.direction.map(Direction::opposite) == back.direction
}

/// The links that `ways` make, by rank. A way from a room to itself is in none.
pub(super) fn links<'a>(ways: impl IntoIterator<Item = &'a Way>) -> Vec<Link<'a>> {
    let mut pairs: BTreeMap<(u8, u8), Vec<&Way>> = BTreeMap::new();
    for way in ways.into_iter().filter(|way| way.from != way.to) {
        pairs.entry((way.from.min(way.to), way.from.max(way.to))).or_default().push(way);
    }
    let mut links = Vec::new();
    for mut ways in pairs.into_values() {
        ways.sort_by_key(|way| (way.direction.is_none(), way.kind, way.direction));
        for matches in [are_opposite, |_: &Way, _: &Way| true] {
            let mut index = 0;
            while let Some(&out) = ways.get(index) {
                let returns = |back: &&Way| back.from == out.to && matches(out, back);
                match ways[index..].iter().position(returns) {
                    Some(offset) => {
                        links.push(Link { out, back: Some(ways.remove(index + offset)) });
                        ways.remove(index);
                    }
                    None => index += 1,
                }
            }
        }
        links.extend(ways.into_iter().map(|out| Link { out, back: None }));
    }
    links.sort_by_key(Link::rank);
    links
}
