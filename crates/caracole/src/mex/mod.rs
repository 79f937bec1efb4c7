//! Each cell takes the least number that no earlier attacker holds.
