//! The certificate of a proved rule.

use std::path::PathBuf;

use caracole_survey::Survey;

use crate::args::MemoryArgs;
use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::{progress, stdout};

#[derive(Debug, clap::Args)]
pub struct CertificateArgs {
    /// The survey's database
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The rule's number in the survey, its rule:... name, or its pieces
    #[arg(value_name = "RULE", required = true)]
    rule: Vec<String>,
    /// Write the certificate to this .json file [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: &CertificateArgs) -> Outcome {
    let create = |path: &PathBuf| files::format(path, &[("json", ())]).and_then(|()| OutputFile::create(path));
    let file = args.output.as_ref().map(create).transpose()?;
    let mut search = Survey::open(&args.file)?.theorem(&args.rule.join(" "), &args.memory.options())?;
    let certificate = progress::run(&mut search)?.certificate().to_json();
    match file {
        Some(file) => file.finish(|file| file.write_all(certificate.as_bytes())),
        None => stdout::say(certificate.trim_end()),
    }
}
