mod frames;
mod loading;
mod map;
mod parts;
mod recording;
mod rig;
mod saving;
mod typing;
