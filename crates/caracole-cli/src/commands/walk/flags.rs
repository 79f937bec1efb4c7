//! The help that follows the flags.

pub const HELP: &str = "\
Several pieces take turns on one board. The piece `anywhere` jumps to any cell; give it --range or --nearest.
A picture marks the start in black, the last cell in red, and the visited cells that trap the piece in purple.

Names in --prefer and --allow:
  the cell     label x y ring domino digit knight_distance, and each board's name for its label there
  the move     here dx dy previous_dx previous_dy turn degree moves walker
  the walk     neighbours exits routes crossings visits visited(x,y)
  functions    if abs sign min max isqrt square gcd prime composite divisors digit_sum

Lists:
  one walk     labels x y coordinates cells:EXPR retreats unvisited
  a sweep      cells moves last highest walks:EXPR cycles

Examples:
  caracole walk knight --first 1 -o knight.png
  caracole walk knight --prefer 'x^2+y^2' --list labels --terms 20
  caracole walk zebra --board diamond --list labels -o b.txt
  caracole walk '1,{k}' --sweep k=2..20";
