mod damage;
mod decode;
mod fixture;
mod listing;
mod picture;
mod real;
mod tape;
