//! The opening of a rule as text, for the EXAMPLE field of an entry.

use super::Subject;
use crate::board::{Board, Cell, Span};
use crate::hash::HashMap;
use crate::picture::BoardChart;
use crate::place::{Line, Options, Size};
use crate::sequence::Recipe;
use crate::source::Source;
use crate::walk::{Sink, Step, StepKind};
use crate::{Pace, Result, Script, bad_input, mex, walk};

/// With the indent of an entry's example, a line has at most 80 characters.
const MOST_COLUMNS: usize = 78;
/// No wider board fits.
const LARGEST_RADIUS: u64 = 19;
/// Unless told, a diagram shows the fewest rings that hold so many cells.
const USUAL_CELLS: u128 = 49;
/// A walk is shown until it first leaves the diagram, but no longer than this.
const MOST_MOVES: u64 = 99;

/// What stands in brackets after each label, and the lines that say so.
struct Marks {
    notes: HashMap<Cell, String>,
    key: String,
}

/// The job that draws rings 0 to `radius` of the numbered board in ASCII, with the armies, values or moves of a
/// recipe's rule. Without a radius it shows some fifty cells. Two lines above the board say how to read it.
pub fn diagram(recipe: &Recipe, radius: Option<u64>, options: &Options) -> Script<'static, String> {
    let subject = Subject::of(recipe);
    let options = options.clone();
    Script::new(|pace| async move {
        let subject = subject?;
        let board = subject.board();
        let last = board.last_ring().unwrap_or(u64::MAX);
        let usual = (1..LARGEST_RADIUS).find(|&ring| board.cells_within(ring) >= USUAL_CELLS).unwrap_or(LARGEST_RADIUS);
        let wanted = radius.unwrap_or(usual).min(last);
        for shown in (0..=wanted.min(LARGEST_RADIUS)).rev() {
            let Marks { notes, key } = marks(&subject, shown, &options, &pace).await?;
            let text = BoardChart::new(board, Some(shown))?.ascii(|cell| notes.get(&cell).cloned());
            if text.lines().any(|line| line.len() > MOST_COLUMNS) {
                continue;
            }
            if radius.is_some() && shown < wanted {
                return Err(bad_input!("the diagram would be over 80 columns wide").at_most("radius", shown));
            }
            return Ok(format!(
                "The board begins as below. Lines join the cells in the order of their labels.\n{key}\n{text}\n"
            ));
        }
        Err(bad_input!("the diagram would be over 80 columns wide"))
    })
}

async fn marks(subject: &Subject, radius: u64, options: &Options, pace: &Pace) -> Result<Marks> {
    let mut notes = HashMap::default();
    let key = match subject {
        Subject::Board(_) | Subject::Sweep(_) => String::new(),
        Subject::Placement(rule) => {
            let mut read = |line: &Line<'_>| {
                for army in 0..line.armies() {
                    notes.extend(line.positions(army).map(|at| (line.span().cell(at), (army + 1).to_string())));
                }
            };
            pace.run(Source::new(rule, options).play(Size::Radius(radius), None, &mut read)).await?;
            "A label followed by [k] holds a piece of army k. The other cells stay empty.\n".into()
        }
        Subject::Mex(rule) => {
            let mut read = |span: &Span, values: &[mex::Value]| {
                notes.extend(values.iter().enumerate().map(|(at, value)| (span.cell(at), value.to_string())));
                Ok(())
            };
            pace.run(mex::Run::with_options(rule, Size::Radius(radius), options)?.feeding(&mut read)).await?;
            "Each label is followed by the value of its cell, in brackets.\n".into()
        }
        Subject::Walk(rule) => {
            let mut route = Route { board: rule.board(), radius, notes: &mut notes, moves: None, has_left: false };
            pace.run(walk::Run::with_options(rule, MOST_MOVES, options)?.feeding(&mut route)).await?;
            route.moves.map_or("The walk starts further out.\n".into(), |moves| {
                format!("A label followed by [k] is first reached on move k, for k = 0..{moves}.\n")
            })
        }
    };
    Ok(Marks { notes, key })
}

struct Route<'a> {
    board: &'a Board,
    radius: u64,
    notes: &'a mut HashMap<Cell, String>,
    /// The last move that is shown.
    moves: Option<u64>,
    has_left: bool,
}

impl Sink for Route<'_> {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps.iter().filter(|step| step.kind != StepKind::Retreat) {
            self.has_left |= self.board.ring(step.to) > self.radius;
            if !self.has_left {
                self.notes.entry(step.to).or_insert_with(|| step.moves.to_string());
                self.moves = Some(step.moves);
            }
        }
        Ok(())
    }
}
