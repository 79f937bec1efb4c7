//! The flags that say how a piece walks.

use caracole::rule::WalkSpec;

pub const HELP: &str = "\
Several pieces take turns on one board. The piece `anywhere` jumps to any cell; give it --range or --nearest.
A picture marks the start in black, the last cell in red, and the visited cells that trap the piece in purple.

Names in --prefer and --allow:
  the cell     label x y ring domino digit knight_distance, and each board's name for its label there
  the move     here dx dy previous_dx previous_dy turn degree moves walker
  the walk     neighbours exits routes crossings visited(x,y)
  functions    if abs sign min max isqrt square gcd prime composite divisors digit_sum

Lists:
  one walk     labels x y coordinates cells:EXPR retreats unvisited
  a sweep      cells moves last highest walks:EXPR cycles

Examples:
  caracole walk knight --first 1 -o knight.png
  caracole walk knight --prefer 'x^2+y^2' --list labels --terms 20
  caracole walk zebra --board diamond --list labels -o b.txt
  caracole walk '1,{k}' --sweep k=2..20";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Walk")]
pub struct WalkArgs {
    /// Start on this label [default: the lowest]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    start: Option<String>,
    /// Start on this cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start_cell: Option<String>,
    /// Cut the board down to its first N labels
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    cells: Option<String>,
    /// Cut the board down to rings 0 to R
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    radius: Option<String>,
    /// Expressions separated by commas: the least tuple wins, and the label breaks any tie
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    prefer: Option<String>,
    /// A condition that every move must meet
    #[arg(long, value_name = "TEST", allow_hyphen_values = true)]
    allow: Option<String>,
    /// The shortest move wins, before any preference
    #[arg(long)]
    nearest: bool,
    /// Riders take at most N steps, and `anywhere` looks at most N cells each way
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    range: Option<String>,
    /// Riders cannot pass over visited cells
    #[arg(long)]
    blocked: bool,
    /// Riders stop at the first cell that they may land on
    #[arg(long)]
    stop_first: bool,
    /// A cell may be visited N times [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    visits: Option<String>,
    /// With no move left, retreat along the route
    #[arg(long)]
    backtrack: bool,
    /// After each move, push the piece on by this much; both cells count as visited
    #[arg(long, value_name = "DX,DY", allow_hyphen_values = true)]
    shift: Option<String>,
    /// Head for the lowest unvisited label, by a shortest route through unvisited cells
    #[arg(long)]
    seek: bool,
}

impl WalkArgs {
    pub fn spec(&self) -> WalkSpec {
        let mut spec = WalkSpec::default();
        (spec.start, spec.start_cell) = (self.start.clone(), self.start_cell.clone());
        (spec.cells, spec.radius) = (self.cells.clone(), self.radius.clone());
        (spec.prefer, spec.allow) = (self.prefer.clone(), self.allow.clone());
        (spec.range, spec.visits, spec.shift) = (self.range.clone(), self.visits.clone(), self.shift.clone());
        (spec.nearest, spec.blocked, spec.stop_first) = (self.nearest, self.blocked, self.stop_first);
        (spec.backtrack, spec.seek) = (self.backtrack, self.seek);
        spec
    }
}
