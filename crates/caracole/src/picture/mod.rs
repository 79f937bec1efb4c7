//! Pictures of boards, placements, walks and sequences.
