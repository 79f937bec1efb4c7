//! Good inputs, for the fuzzer to start from.

use std::fs;
use std::io::Read;
use std::path::Path;

use caracole::place::{Run, Size};
use caracole::proof::Search;
use flate2::read::ZlibDecoder;

use crate::checks::split_checkpoint;

type Seeds = Vec<Vec<u8>>;

fn texts(texts: &[&str]) -> Seeds {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

pub fn pieces() -> Seeds {
    texts(&["knight", "wazir+zebra", "WF", "NN", "fN", "(1,2)", "2,3", "queen", "nightrider", "king"])
}

pub fn numbers() -> Seeds {
    texts(&["12", "-7", "1e15", "2.5e3", "10^12", "1_000", "1,000,000", "3,-4", "#a03020", "navy"])
}

pub fn expressions() -> Seeds {
    texts(&[
        "x^2+y**2",
        "abs(x)-min(y,3)*2",
        "prime(x) and not y%2==0 or x<=y",
        "gcd(x,y)//2",
        "-(x-1)",
        "shared_digits(x,y,7)+digit_at(x,y)+perfect_power(x)+collatz(y)",
    ])
}

pub fn rule_names() -> Seeds {
    let files = rule_files().into_iter().filter_map(|file| caracole::rule::RuleSpec::from_toml(&file).ok());
    let names = files.filter_map(|spec| crate::checks::name(&spec)).map(String::into_bytes);
    names
        .chain(texts(&[
            "knight zebra",
            "rule:knight:walk:first=1",
            "rule:queen:mex",
            "rule:knight/camel,W2+B:bars=1>2:turns=1,2,2:facing=east,west.cw:blocked",
            "rule:0.1x4+1.1r3/knight:walk:range=3:stop-first",
            "rule:king:walk:table=v=0[3_1_2]:prefer=v(label%253),angle",
            "rule:knight:board.region=0<=y<4*(x>=0):board.label=4*x+y",
            "# pairs\r\nferz ferz\r\nWF NN\r\n",
        ]))
        .collect()
}

/// The examples.
pub fn rule_files() -> Seeds {
    let examples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples")).expect("there are examples");
    let files = examples.flatten().map(|entry| entry.path()).filter(|path| path.extension() == Some("toml".as_ref()));
    files.map(|path| fs::read(path).expect("an example reads")).collect()
}

pub fn lists() -> Seeds {
    texts(&["army:1,differences", "army:2,where:x>y,every:2", "labels,records", "cells,spoke:east,sums,map:term+n"])
}

pub fn b_files() -> Seeds {
    texts(&[
        "# a comment\n1 0\n2 -2\n",
        "0, 2, 5",
        "\u{feff}0\t7\r\n1\t9\r\n",
        "A000045 ,0,1,1,2,\n",
        "%S A000045 0,1,1,\n%T A000045 2,3\n%O A000045 0,4\n",
        r#"[{"number":45,"data":"0,1,1","offset":"0,4"}]"#,
    ])
}

pub fn stripped() -> Seeds {
    texts(&["# a comment\nA000027 ,1,2,3,4,5,6,7,8,9,10,\nA000045 ,0,1,1,2,3,5,8,13,\n"])
}

pub fn checkpoints() -> Seeds {
    let unpacked = |rule: &str| {
        let mut run = Run::new(&rule.parse().ok()?, Size::Radius(6)).ok()?;
        run.finish(&mut ()).ok()?;
        let file = run.checkpoint().ok()?.to_bytes();
        let (head, planes) = split_checkpoint(&file)?;
        let mut seed = head.to_vec();
        ZlibDecoder::new(planes).read_to_end(&mut seed).ok().map(|_| seed)
    };
    ["knight knight", "ferz wazir zebra", "bishop knight", "rule:knight/camel,ferz:facing=east,west.cw"]
        .map(|rule| unpacked(rule).expect("a short run has a checkpoint"))
        .into()
}

pub fn certificates() -> Seeds {
    let proved = |rule: &str| Search::new(&rule.parse().ok()?, 1000).ok()?.finish().ok()?;
    ["ferz ferz", "wazir"].map(|rule| proved(rule).expect("it settles early").certificate().to_json().into()).into()
}

pub fn requests() -> Seeds {
    texts(&[
        r#"{"job":"setup"}"#,
        r#"{"job":"pieces","hex":true}"#,
        r#"{"job":"rule","name":"knight zebra","colours":["navy"]}"#,
        r#"{"job":"rule","spec":{"pieces":["knight","ferz"],"board":"hex"}}"#,
        r#"{"job":"tiles","rule":"knight zebra","colours":[],"proved":false,"level":0,"tiles":["0,-1"]}"#,
        r#"{"job":"proof","rule":"ferz ferz"}
           {"job":"cell","rule":"ferz ferz","proved":true,"cell":"1e15,-2"}
           {"job":"tiles","rule":"ferz ferz","colours":[],"proved":true,"level":9,"tiles":["3,2"]}"#,
        r#"{"job":"labels","rule":"knight","corner":"-3,4","columns":5,"rows":5}"#,
        r#"{"job":"thumbnail","rule":"wazir"}"#,
        r#"{"job":"locate","rule":"knight","label":"2084"}"#,
        r#"{"job":"count","rule":"knight zebra","radius":"20"}"#,
        r#"{"job":"endless","rule":"rule:ferz:walk"}"#,
        r#"{"job":"table","file":[49,44,50]}"#,
        r#"{"job":"cell","rule":"knight zebra","proved":false,"cell":"5,-2"}"#,
        r#"{"job":"turn","rule":"knight zebra","turn":"12"}"#,
        r#"{"job":"pattern","rule":"ferz ferz","radius":"100"}"#,
        r#"{"job":"agreement","rule":"ferz ferz","radius":"100"}"#,
        r#"{"job":"walk","rule":"rule:knight:walk","limit":"100"}"#,
        r#"{"job":"list","rule":"knight zebra","list":"army:1","terms":"10"}"#,
    ])
}
