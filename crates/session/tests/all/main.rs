mod frames;
mod loading;
mod parts;
mod recording;
mod rig;
mod saving;
mod typing;
