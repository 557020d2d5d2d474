mod frames;
mod parts;
mod recording;
mod rig;
mod saving;
