//! Writes puzzle games as PAW source, and their answers with them.
//!
//! A game is a tree of rooms. Each obstacle bars the way to some more of them, and what overcomes
//! it lies anywhere that can still be reached. The seed decides the map and the obstacles' order.

use fastrand::Rng;

/// No game's win congratulates the player, and its deaths do.
pub const WINNING_WORDS: &str = "The ship carries you home.";
/// Each is beside its opposite.
const DIRECTIONS: [&str; 10] =
    ["NORTH", "SOUTH", "EAST", "WEST", "UP", "DOWN", "NE", "SW", "NW", "SE"];
const MOST_EXITS: usize = 4;
/// The box is a real container, so it shares its number with a location.
const COMMON: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 3: "SOUTH"; NOUN 4: "EAST"; NOUN 5: "WEST"; NOUN 6: "UP"; NOUN 7: "DOWN";
  NOUN 8: "NE"; NOUN 9: "SW"; NOUN 10: "NW"; NOUN 11: "SE";
  VERB: "GET"; VERB: "DROP"; VERB: "OPEN"; VERB: "PULL"; VERB: "EAT"; VERB: "FEED"; VERB: "DRINK";
  VERB: "BOARD"; VERB: "SCORE"; VERB: "QUIT"; PREPOSITION: "FROM";
  NOUN: "BOX"; NOUN: "LEVER"; NOUN: "WINE"; NOUN: "SHIP";
}
LOCATION box 1 { "In the box."; }
OBJECT lamp 0 { "a lamp"; }
PROCESS 1 UNSORTED { _ _: ZERO started SET started ABILITY 2 50; _ _: NEWLINE LISTOBJ; }
PROCESS 2 { _ _: MINUS countdown 1; }
FLAG started; FLAG countdown; FLAG box_open;
"#;
const LAST_RESPONSES: &str = r#"
  GET _: AUTOG DONE;
  DROP _: AUTOD DONE;
  SCORE _: SCORE DONE;
  QUIT _: QUIT SCORE END;
"#;

pub struct Puzzle {
    pub source: String,
    /// It wins, though not by the shortest way.
    pub answer: Vec<String>,
    /// Lists of commands from the start, whose last leaves the game going but past winning.
    pub blunders: Vec<Vec<String>>,
    /// Lists of commands from the start that end in a death which reads like a win.
    pub false_wins: Vec<Vec<String>>,
}

struct Room {
    text: String,
    /// The room that it was built on to, and the direction from there.
    entrance: Option<(usize, usize)>,
    /// Each direction that is taken, and where it leads if no entry is needed for that.
    exits: Vec<(usize, Option<usize>)>,
}

struct Generator {
    random: Rng,
    puzzle: Puzzle,
    responses: String,
    rooms: Vec<Room>,
    /// The rooms from this one on can still be reached.
    first_open: usize,
    /// The rooms from this one on lie past the last obstacle. The next is built there, so all are needed.
    first_new: usize,
    /// Where the answer so far has led.
    here: usize,
}

pub fn generate(seed: u64) -> Puzzle {
    let (answer, blunders, false_wins) = Default::default();
    let mut game = Generator {
        random: Rng::with_seed(seed),
        puzzle: Puzzle { source: COMMON.into(), answer, blunders, false_wins },
        responses: String::new(),
        rooms: vec![Room { text: String::new(), entrance: None, exits: Vec::new() }],
        first_open: 0,
        first_new: 0,
        here: 0,
    };
    // The player starts with both hands full.
    for junk in ["BOOT", "SPOON"] {
        game.object(junk, "CARRIED");
        game.say(&format!("DROP {junk}"));
    }
    let mut obstacles = [
        Generator::lock,
        Generator::container,
        Generator::timer,
        Generator::one_way_door,
        Generator::trap,
        Generator::scales,
    ];
    game.random.shuffle(&mut obstacles);
    for obstacle in obstacles {
        game.add_side_rooms();
        obstacle(&mut game);
    }
    game.add_side_rooms();
    game.add_endings();
    game.finish()
}

/// The obstacles. Each adds its rules, and plays its part of the answer.
impl Generator {
    fn lock(&mut self) {
        self.fetch("KEY");
        self.unlock("OPEN", "DOOR", "KEY");
    }

    fn container(&mut self) {
        let room = self.go_somewhere("You could open a box here, and get things from it.");
        self.puzzle.source += &format!(
            "OBJECT box 1 {{ \"a box\"; INITIALLYAT r{room}; WORDS BOX _; WEIGHT 60; PROPERTY CONTAINER; }}\n"
        );
        self.object("CROWBAR", "box");
        self.respond("OPEN BOX: PRESENT box SET box_open LISTAT box DONE");
        self.respond("GET _: PREP FROM NOUN2 BOX PRESENT box NOTZERO box_open AUTOT box DONE");
        self.say("OPEN BOX");
        self.say("GET CROWBAR FROM BOX");
        self.unlock("OPEN", "HATCH", "CROWBAR");
    }

    /// There is not a turn to spare.
    fn timer(&mut self) {
        let lever = self.go_somewhere("You could pull a lever here.");
        self.say("PULL LEVER");
        let pulled = self.puzzle.answer.len();
        self.go_somewhere("There is a portcullis.");
        let turns = self.puzzle.answer.len() - pulled + 2;
        self.respond(&format!("PULL LEVER: AT r{lever} LET countdown {turns} OK"));
        self.pass("NOTZERO countdown", true);
    }

    fn one_way_door(&mut self) {
        let before = (self.puzzle.answer.clone(), self.here);
        self.fetch("TOKEN");
        let chute = self.go_somewhere("There is a chute.");
        self.pass("", false);
        let down = self.puzzle.answer.last().cloned();
        let blunder = before.0.into_iter().chain(self.route(before.1, chute)).chain(down);
        self.puzzle.blunders.push(blunder.collect());
        self.unlock("OPEN", "TURNSTILE", "TOKEN");
    }

    /// The blunder pays better than the right deed.
    fn trap(&mut self) {
        self.fetch("CAKE");
        self.respond("EAT CAKE: CARRIED CAKE DESTROY CAKE PLUS score 15 MESSAGE \"Tasty.\" DONE");
        self.puzzle.blunders.push(self.answer_and("EAT CAKE"));
        self.unlock("FEED", "HOUND", "CAKE");
    }

    /// It takes three things, and the player can carry two.
    fn scales(&mut self) {
        let (room, mut conditions) = (self.go_somewhere("There are scales."), String::new());
        for weight in ["BRICK", "INGOT", "STONE"] {
            self.fetch(weight);
            self.go(room);
            self.say(&format!("DROP {weight}"));
            conditions += &format!("ISAT {weight} r{room} ");
        }
        self.pass(&conditions, true);
    }

    /// The win, its twin for a player who lacks one thing, and a death that pays well.
    fn add_endings(&mut self) {
        let bar = self.go_somewhere("You could drink some wine here.");
        self.respond(&format!(
            "DRINK WINE: AT r{bar} PLUS score 20 \
             MESSAGE \"Congratulations! You have found the finest poison. THE END\" SCORE END"
        ));
        self.puzzle.false_wins.push(self.answer_and("DRINK WINE"));
        let quay = self.go_somewhere("You could board a ship here.");
        self.puzzle.false_wins.push(self.answer_and("BOARD SHIP"));
        self.respond(&format!(
            "BOARD SHIP: AT r{quay} NOTCARR CHART \
             MESSAGE \"Well done! You have escaped, to drift for ever.\" SCORE END"
        ));
        self.respond(&format!(
            "BOARD SHIP: AT r{quay} CARRIED CHART LET score 100 MESSAGE \"{WINNING_WORDS}\" SCORE END"
        ));
        self.fetch("CHART");
        self.go(quay);
        self.say("BOARD SHIP");
    }
}

/// What the obstacles are made of.
impl Generator {
    /// Bars a way with a thing that uses up `key`, which the player has, and goes through.
    fn unlock(&mut self, verb: &str, thing: &str, key: &str) {
        let room = self.go_somewhere(&format!("You could {verb} a {thing} here.").to_lowercase());
        self.puzzle.source += &format!("VOCABULARY {{ NOUN: \"{thing}\"; }} FLAG past_{thing};\n");
        self.respond(&format!(
            "{verb} {thing}: AT r{room} CARRIED {key} DESTROY {key} SET past_{thing} PLUS score 10 OK"
        ));
        self.say(&format!("{verb} {thing}"));
        self.pass(&format!("NOTZERO past_{thing}"), true);
    }

    /// Goes to a new room, by a way that needs `conditions` the first time.
    fn pass(&mut self, conditions: &str, has_way_back: bool) {
        let (from, to) = (self.here, self.rooms.len());
        let way = DIRECTIONS[self.add_room(from, None)];
        self.puzzle.source += &format!("FLAG seen{to};\n");
        self.respond(&format!("{way} _: AT r{from} {conditions} SET seen{to}"));
        self.respond(&format!("{way} _: AT r{from} NOTZERO seen{to} GOTO r{to} DESC"));
        self.first_new = to;
        if !has_way_back {
            self.rooms[to].exits.clear();
            self.first_open = to;
        }
        self.go(to);
    }

    fn add_side_rooms(&mut self) {
        for _ in 0..self.random.u8(1..=2) {
            let from = self.pick_room(self.first_new);
            self.add_room(from, Some(self.rooms.len()));
        }
    }

    /// Gives the direction of the new room.
    fn add_room(&mut self, from: usize, connection: Option<usize>) -> usize {
        let exits = &mut self.rooms[from].exits;
        let free = (0..DIRECTIONS.len()).filter(|&way| exits.iter().all(|exit| exit.0 != way));
        let free: Vec<_> = free.collect();
        let way = free[self.random.u8(..free.len() as u8) as usize];
        exits.push((way, connection));
        let (entrance, exits) = (Some((from, way)), vec![(way ^ 1, Some(from))]);
        self.rooms.push(Room { text: String::new(), entrance, exits });
        way
    }

    /// One from `first` on that has space for another exit.
    fn pick_room(&mut self, first: usize) -> usize {
        loop {
            let room = usize::from(self.random.u8(first as u8..self.rooms.len() as u8));
            if self.rooms[room].exits.len() < MOST_EXITS {
                return room;
            }
        }
    }

    fn go_somewhere(&mut self, description: &str) -> usize {
        let room = self.pick_room(self.first_new);
        self.rooms[room].text += &format!(" {description}");
        self.go(room);
        room
    }

    fn fetch(&mut self, name: &str) {
        let room = self.pick_room(self.first_open);
        self.go(room);
        self.object(name, &format!("r{room}"));
        self.say(&format!("GET {name}"));
    }

    fn go(&mut self, to: usize) {
        self.puzzle.answer.extend(self.route(self.here, to));
        self.here = to;
    }

    /// A room is always later than the one that it was built on to.
    fn route(&self, from: usize, to: usize) -> Vec<String> {
        let Some((earlier, way)) = self.rooms[from.max(to)].entrance.filter(|_| from != to) else {
            return Vec::new();
        };
        match from > to {
            true => [vec![DIRECTIONS[way ^ 1].into()], self.route(earlier, to)].concat(),
            false => [self.route(from, earlier), vec![DIRECTIONS[way].into()]].concat(),
        }
    }

    fn object(&mut self, name: &str, place: &str) {
        let text = name.to_lowercase();
        self.puzzle.source += &format!(
            "VOCABULARY {{ NOUN: \"{name}\"; }} \
             OBJECT {name} {{ \"a {text}\"; INITIALLYAT {place}; WORDS {name} _; }}\n"
        );
    }

    fn respond(&mut self, entry: &str) {
        self.responses += &format!("  {entry};\n");
    }

    fn say(&mut self, line: &str) {
        self.puzzle.answer.push(line.into());
    }

    fn answer_and(&self, line: &str) -> Vec<String> {
        [&self.puzzle.answer[..], &[line.into()]].concat()
    }

    fn finish(mut self) -> Puzzle {
        let source = &mut self.puzzle.source;
        for (number, Room { text, exits, .. }) in self.rooms.iter().enumerate() {
            let ways: Vec<_> = exits.iter().map(|&(way, _)| DIRECTIONS[way]).collect();
            let text = format!("Room {number}.{text} Exits: {}.", ways.join(", ").to_lowercase());
            let connect = |&(way, to): &(usize, Option<usize>)| {
                Some(format!("{} TO r{} ", DIRECTIONS[way], to?))
            };
            let exits: String = exits.iter().filter_map(connect).collect();
            *source += &format!("LOCATION r{number} {{ \"{text}\"; CONNECTIONS {{ {exits}}}; }}\n");
        }
        *source += &format!("RESPONSE UNSORTED {{\n{}{LAST_RESPONSES}}}\n", self.responses);
        self.puzzle
    }
}
