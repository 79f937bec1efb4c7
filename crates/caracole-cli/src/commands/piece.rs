//! `caracole piece`.

use std::path::PathBuf;

use caracole::board::{Board, Offset};
use caracole::picture::MoveChart;
use caracole::piece::Piece;
use serde::Serialize;

use crate::drawing::{PictureArgs, PictureFile};
use crate::failure::Outcome;
use crate::progress::note;
use crate::stdout;

const EXAMPLES: &str = "\
Examples:
  caracole piece                    # list the names
  caracole piece knight+wazir
  caracole piece fhN -o forward.svg
  caracole piece knight --board hex";

/// A piece that reaches further does not fit on a screen.
const LONGEST_AS_TEXT: u64 = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name (knight), leap (1,2), union (knight+wazir), Betza (WF), moves:1,2/-1,2 or code:8; without one, list the names
    #[arg(value_name = "PIECE")]
    piece: Option<String>,
    /// The board that it moves on; on hex, the chess names mean Glinski's pieces [default: spiral]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
    /// Draw the moves to a .png or .svg file
    #[arg(short, long, value_name = "FILE", requires = "piece")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

/// A piece in every notation that has a spelling for it.
#[derive(Serialize)]
struct Spellings {
    name: Option<&'static str>,
    aliases: &'static [&'static str],
    canonical: String,
    vectors: String,
    betza: Option<String>,
    code: Option<u128>,
    reach: u64,
    leaps: Vec<[i64; 2]>,
    rides: Vec<[i64; 2]>,
}

impl Spellings {
    fn of(piece: &Piece) -> Self {
        let pairs = |offsets: &[Offset]| offsets.iter().map(|offset| [offset.dx, offset.dy]).collect();
        Self {
            name: piece.name(),
            aliases: piece.aliases(),
            canonical: piece.to_string(),
            vectors: piece.vectors(),
            betza: piece.betza(),
            code: piece.code(),
            reach: piece.reach(),
            leaps: pairs(piece.leaps()),
            rides: pairs(piece.rides()),
        }
    }

    fn names(&self) -> Option<String> {
        Some([&[self.name?], self.aliases].concat().join(", "))
    }

    fn moves(&self) -> String {
        let counted = [(self.leaps.len(), "leap"), (self.rides.len(), "riding direction")];
        let counted = counted.into_iter().filter(|&(count, _)| count > 0);
        let phrases = counted.map(|(count, what)| caracole::number::counted(count, what));
        format!("{}; reach {}", phrases.collect::<Vec<_>>().join(" and "), self.reach)
    }
}

pub fn run(args: &Args) -> Outcome {
    args.picture.check(args.output.is_some())?;
    let board = args.board.as_deref().map_or_else(|| Ok(Board::default()), Board::named)?;
    let Some(text) = &args.piece else { return catalogue(&board, args.json) };
    let piece = Piece::parse(text, board.grid())?;
    let chart = || MoveChart::new(&piece, board.is_drawn_downwards());
    if let Some(path) = &args.output {
        let (file, chart) = (PictureFile::create(path)?, chart()?);
        let layout = chart.layout();
        file.save(chart.scene(args.picture.sized(layout, layout.scale().into()))?, &args.picture)?;
    }
    let spellings = Spellings::of(&piece);
    if args.json {
        return stdout::json(&spellings);
    }
    match args.output {
        None if piece.reach() <= LONGEST_AS_TEXT => stdout::say(chart()?.text() + "\n")?,
        None => note("the piece reaches too far to draw as text; add -o FILE.png for a picture"),
        Some(_) => {}
    }
    let rows = [
        ("name", spellings.names()),
        ("moves", Some(spellings.moves())),
        ("vectors", Some(spellings.vectors)),
        ("Betza", spellings.betza),
        ("number", spellings.code.map(|code| format!("code:{code}"))),
        ("in rule names", Some(spellings.canonical)),
    ];
    let rows = rows.into_iter().filter_map(|(title, value)| Some(vec![title.to_owned(), value?]));
    stdout::table(&rows.collect::<Vec<_>>(), &[])
}

fn catalogue(board: &Board, json: bool) -> Outcome {
    #[derive(Serialize)]
    struct Catalogue {
        pieces: Vec<Spellings>,
    }
    let pieces: Vec<_> = Piece::catalogue(board.grid()).map(Spellings::of).collect();
    if json {
        return stdout::json(&Catalogue { pieces });
    }
    let row = |piece: Spellings| {
        let name = piece.name.unwrap_or_default().to_owned();
        vec![name, piece.betza.unwrap_or_default(), piece.aliases.join(", "), piece.vectors]
    };
    let header = ["name", "Betza", "aliases", "vectors"].map(str::to_owned).to_vec();
    stdout::table(&[header].into_iter().chain(pieces.into_iter().map(row)).collect::<Vec<_>>(), &[])
}
