//! What a placement looks like: sectors, tiles, and when it settled.
