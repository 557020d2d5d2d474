mod generator;
mod lockstep;
mod puzzles;
mod referee;
mod solving;
