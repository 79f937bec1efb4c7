//! `caracole explore`: serves the explorer's page over HTTP, and gives its requests threads and a clock.

mod guard;
mod server;
mod survey;

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use caracole::number::bytes;
use caracole::place::Options;
use caracole::rule::{Process, RuleSpec};
use caracole_explorer::{Checked, Explorer, Settings, Zoomable};
use caracole_survey::Survey;
use serde_json::json;

use self::guard::Guard;
use self::survey::SurveyFile;
use crate::args::{MemoryArgs, RuleArgs, number, recolour};
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::note;
use crate::stdout;

/// Tried first, so that bookmarks work from one day to the next.
const USUAL_PORT: u16 = 8128;
const LEAST_MEMORY: u64 = 500_000_000;
/// Enough for several busy tabs.
const PARKED_TASKS: usize = 12;

const EXAMPLES: &str = "Examples:
  caracole explore                                        # open on the red and black knights
  caracole explore knight zebra                           # open on another rule
  caracole explore --survey atlas.db                      # browse a survey
  caracole explore knight zebra --radius 2000 -o page.zip write a zoomable page for any web host";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Browse this survey's database too
    #[arg(long, value_name = "FILE")]
    survey: Option<PathBuf>,
    /// Serve nothing; write the board as a static zoomable page, in a .zip file
    #[arg(short, long, value_name = "FILE", requires = "radius", conflicts_with_all = ["ServerArgs", "survey", "json"])]
    output: Option<PathBuf>,
    /// The last ring of that page
    #[arg(long, value_name = "R", requires = "output", value_parser = number::<u64>, allow_hyphen_values = true)]
    radius: Option<u64>,
    /// The armies' colours in turn order, like black,teal,'#f0a000'
    #[arg(long, alias = "colors", value_name = "LIST")]
    colours: Option<String>,
    /// A named set of colours for the armies and the empty cells
    #[arg(long, value_name = "NAME")]
    palette: Option<String>,
    /// The colour of empty cells [default: the palette's]
    #[arg(long, alias = "empty-color", value_name = "COLOUR")]
    empty_colour: Option<String>,
    /// Print the address as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleArgs,
    /// Who bars whom, as for `place`
    #[arg(long, value_name = "MATRIX", help_heading = "Rule")]
    bars: Option<String>,
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Server")]
struct ServerArgs {
    /// The port; 0 takes any that is free [default: 8128, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// The address to listen on. With 0.0.0.0, anyone who can reach this machine can use the explorer
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Also answer to this host name, besides localhost and numeric addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl ServerArgs {
    fn listen(&self) -> Outcome<TcpListener> {
        let bind = |port| TcpListener::bind((self.host, port));
        self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(|error| {
            let address = SocketAddr::new(self.host, self.port.unwrap_or(USUAL_PORT));
            Failure::Input(format!("cannot listen on {address}: {error}; choose another --port or --host"))
        })
    }
}

pub fn run(args: &Args) -> Outcome {
    let (opening, memory) = (args.opening_rule()?, args.memory.ceiling());
    if let Some((path, radius)) = args.output.as_ref().zip(args.radius) {
        return export(&opening, radius, memory, path);
    }
    if memory < LEAST_MEMORY {
        let least = bytes(LEAST_MEMORY.into());
        return Err(Failure::Input(format!("the explorer needs a memory ceiling of at least {least}; raise --memory")));
    }
    args.survey.as_deref().map(Survey::open).transpose()?;
    let survey = args.survey.clone().map(|path| Box::new(SurveyFile(path)) as _);
    let explorer = Explorer::new(Settings { memory, workers: server::WORKERS, parked: PARKED_TASKS, opening, survey });
    let listener = args.server.listen()?;
    let url = url(listener.local_addr()?);
    let guard = Guard::new(args.server.host, &args.server.allow_host);
    server::serve(listener, guard, explorer, || args.announce(&url))
}

impl Args {
    fn opening_rule(&self) -> Outcome<RuleSpec> {
        let mut spec = self.rule.spec()?;
        if spec.pieces.is_empty() {
            spec.pieces = vec!["knight".to_owned(); 2];
        }
        spec.bars = self.bars.clone().or(spec.bars);
        spec.palette = self.palette.clone().or(spec.palette);
        spec.empty_colour = self.empty_colour.clone().or(spec.empty_colour);
        recolour(&mut spec, self.colours.as_deref())?;
        let process = if matches!(Checked::new(&spec)?, Checked::Walk(_)) { Process::Walk } else { Process::Place };
        if process == Process::Walk
            && [&self.colours, &self.palette, &self.empty_colour].iter().any(|flag| flag.is_some())
        {
            return Err(Failure::Input(
                "in the explorer only placements take --colours, --palette and --empty-colour; leave them out".into(),
            ));
        }
        self.rule.save(&spec, process)?;
        Ok(spec)
    }

    fn announce(&self, url: &str) -> Outcome {
        if self.json {
            stdout::json(&json!({ "url": url }))?;
        } else {
            stdout::say(url)?;
        }
        if !self.server.host.is_loopback() {
            note("note: the explorer has no password, so anyone who can reach this machine can use it");
        }
        note("The explorer is running; Ctrl-C stops it.");
        if !self.server.no_open && io::stderr().is_terminal() && open::that_detached(url).is_err() {
            note("note: no browser could be started; open the address above in one");
        }
        Ok(())
    }
}

fn export(spec: &RuleSpec, radius: u64, memory: u64, path: &Path) -> Outcome {
    let Checked::Placement(rule, palette) = Checked::new(spec)? else {
        return Err(Failure::Input("a zoomable page shows a placement; `caracole walk -o` draws a walk".into()));
    };
    files::format(path, &[("zip", ())])?;
    let file = OutputFile::create(path)?;
    let mut options = Options::default();
    options.memory = memory;
    let date = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
    let page = Zoomable { rule: *rule, radius, palette: *palette, options, date };
    file.finish(|out| crate::progress::run(&mut page.write(out, u64::MAX)).map(drop))?;
    note(format!("Wrote {}. Unpack it onto any web host, and open its index.html there.", path.display()));
    Ok(())
}

fn url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}/")
}
