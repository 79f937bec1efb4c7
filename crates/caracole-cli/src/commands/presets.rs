//! `caracole presets`.

use caracole::rule::Preset;
use serde_json::json;

use crate::failure::Outcome;
use crate::stdout;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  caracole place --preset knight-zebra --radius 1000 -o zebra.png")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let presets = Preset::all().iter();
    if args.json {
        let presets =
            presets.map(|preset| json!({ "name": preset.name, "rule": preset.rule, "credit": preset.credit }));
        return stdout::json(&json!({ "presets": presets.collect::<Vec<_>>() }));
    }
    let rows = presets.map(|preset| vec![preset.name.clone(), preset.rule.clone(), preset.credit.clone()]);
    stdout::table(&rows.collect::<Vec<_>>(), &[])
}
