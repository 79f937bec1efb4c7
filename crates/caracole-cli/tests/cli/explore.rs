//! The explorer's server, over a socket. The page has tests of its own, in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use caracole::board::{Cell, Rect};
use caracole::picture::Window;
use caracole::place::{Run, Size};
use caracole::rule::PlacementRule;
use serde_json::{Value, json};

use crate::support::Shell;

struct Explorer {
    process: Child,
    address: String,
    serial: u64,
    _shell: Shell,
}

impl Explorer {
    fn start(flags: &str) -> Self {
        let shell = Shell::new();
        let mut command = shell.command(&format!("explore --no-open --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { process, address, serial: 0, _shell: shell }
    }

    /// The head and the body of the response.
    fn send(&self, request: &str, headers: &str, body: &str) -> (String, Vec<u8>) {
        let (mut socket, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        let fixed = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        socket.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes()).unwrap();
        socket.read_to_end(&mut response).unwrap();
        let end = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        (String::from_utf8(response[..end].to_vec()).unwrap(), response[end + 4..].to_vec())
    }

    fn status(&self, request: &str, headers: &str) -> u16 {
        self.send(request, headers, r#"{"job":"setup"}"#).0[9..12].parse().unwrap()
    }

    fn slice(&self, slot: u64, serial: u64, order: &Value) -> (Value, Vec<u8>) {
        let (head, body) = self.send(&format!("POST /api?slot={slot}&serial={serial}"), HOST, &order.to_string());
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        let (length, rest) = body.split_first_chunk().unwrap();
        let (reply, bytes) = rest.split_at(u32::from_le_bytes(*length) as usize);
        (serde_json::from_slice(reply).unwrap(), bytes.to_vec())
    }

    /// The last reply of a job.
    fn finish(&mut self, order: &Value) -> (Value, Vec<u8>) {
        self.serial += 1;
        let mut replies = std::iter::repeat_with(|| self.slice(0, self.serial, order));
        replies.find(|(reply, _)| reply["status"] != "running").unwrap()
    }

    /// The pixels of one tile, each `depth` bytes long.
    fn tile(&mut self, order: &Value, depth: usize) -> Vec<u8> {
        let (reply, bytes) = self.finish(order);
        assert_eq!(reply["value"]["tiles"][0]["finished"], true, "{reply}");
        if bytes.len() == depth { bytes.repeat(256 * 256) } else { bytes }
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

const HOST: &str = "Host: localhost";

fn tiles(rule: &str, proved: bool, level: u32, (column, row): (i64, i64)) -> Value {
    json!({ "job": "tiles", "rule": rule, "colours": [], "proved": proved, "level": level, "tiles": [format!("{column},{row}")] })
}

#[test]
fn it_answers_only_its_own_page_on_loopback() {
    let explorer = Explorer::start("--allow-host classroom.test");
    assert!(explorer.address.starts_with("127.0.0.1:"));
    let api = "POST /api?slot=1&serial=1";
    for (request, headers, status) in [
        ("GET /", "Host: localhost:9", 200),
        ("GET /", "Host: [::1]:9", 200),
        ("GET /", "Host: Classroom.test", 200),
        ("GET /", "Host: elsewhere.test", 403),
        ("GET /", "Host: localhost.elsewhere.test", 403),
        (api, "Host: localhost:9\r\nOrigin: http://localhost:9", 200),
        (api, "Host: localhost:9\r\nOrigin: http://localhost:10", 403),
        (api, "Host: localhost:9\r\nOrigin: null", 403),
        ("GET /../Cargo.toml", HOST, 404),
        ("GET /view/../main.js", HOST, 404),
    ] {
        assert_eq!(explorer.status(request, headers), status, "{request} with {headers}");
    }
    assert!(explorer.send("GET /", HOST, "").0.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn tiles_hold_the_cells_of_one_whole_run() {
    let mut explorer = Explorer::start("");
    // The furthest tile of a rule comes first, so that the others start from its checkpoints.
    for (name, places) in [
        ("rule:knight,antelope", &[(40, 0), (-31, 30), (0, -24), (-1, -1)][..]),
        ("rule:knight,wazir,camel:bars=010,001,110", &[(12, 1), (-9, 8), (0, 0)]),
        ("rule:knight,zebra:board=hex", &[(9, -3), (-6, 0)]),
        ("rule:knight,ferz:board=antidiagonal", &[(5, 4), (0, 0)]),
        ("rule:bishop,knight:board=diamond", &[(-1, 0)]),
    ] {
        let rule: PlacementRule = name.parse().unwrap();
        let sign = if rule.board().is_drawn_downwards() { 1 } else { -1 };
        for &(column, row) in places {
            let corner = |into: i64| Cell::new(column * 256 + into, sign * (row * 256 + into));
            let rect = Rect::between(corner(0), corner(255));
            let radius = rect.corners().map(|cell| rule.board().ring(cell)).into_iter().max().unwrap();
            let mut window = Window::new(&rule, rect).unwrap();
            Run::new(&rule, Size::Radius(radius)).unwrap().finish(&mut window).unwrap();
            let served = explorer.tile(&tiles(name, false, 0, (column, row)), 1);
            assert!(served == window.bytes(), "{name} at {column},{row}");
        }
    }
}

#[test]
fn tiles_from_a_proof_match_those_that_are_simulated() {
    let (mut explorer, rule) = (Explorer::start(""), "rule:ferz,ferz");
    assert_eq!(explorer.finish(&tiles(rule, true, 0, (0, 0))).0["status"], "failed");
    assert_eq!(explorer.finish(&json!({ "job": "proof", "rule": rule })).0["status"], "done");
    for (level, depth) in [(0, 1), (2, 4)] {
        let [simulated, proved] =
            [false, true].map(|proved| explorer.tile(&tiles(rule, proved, level, (-2, 1)), depth));
        assert!(simulated.iter().zip(&proved).all(|(a, b)| a.abs_diff(*b) <= u8::from(level > 0)), "level {level}");
    }
    for (level, place) in [(52, (-1, 0)), (0, (10_i64.pow(18) / 256, 0)), (3, (i64::MAX, i64::MIN))] {
        assert_eq!(explorer.finish(&tiles(rule, true, level, place)).0["status"], "done", "level {level}");
    }
}

#[test]
fn a_newer_job_replaces_an_older_and_few_are_kept() {
    let (explorer, endless) = (Explorer::start(""), tiles("rule:queen,queen", false, 9, (0, 0)));
    let status = |slot, serial, order: &Value| explorer.slice(slot, serial, order).0["status"].clone();
    assert_eq!(status(1, 1, &endless), "running");
    assert_eq!(status(1, 2, &json!({ "job": "setup" })), "done");
    assert_eq!(status(1, 1, &endless), "stale");
    // Each round renews the jobs that are kept, so that a slow machine does not lose them.
    let is_full = |count: u64| (1..=count).any(|slot| status(10 + slot, 1, &endless) == "waiting");
    assert!(!is_full(2) && (0..3).any(|_| is_full(13)));
    assert_eq!(status(2, 1, &json!({ "job": "setup" })), "done");
}

#[test]
fn orders_past_a_limit_are_refused_in_words() {
    let mut explorer = Explorer::start("--memory 500MB");
    let mut many = tiles("knight", false, 0, (0, 0));
    many["tiles"] = json!(vec!["0,0"; 500]);
    for (order, cause) in [
        (many, "at most"),
        (tiles("knight", false, 64, (0, 0)), "level up to 52"),
        (json!({ "job": "labels", "rule": "knight", "corner": "0,0", "columns": 9000, "rows": 9000 }), "at most"),
        (json!({ "job": "turn", "rule": "knight", "turn": "1e9" }), "from 0 to 1,000"),
        (json!({ "job": "pattern", "rule": "knight", "radius": "1e6" }), "200,000"),
        (json!({ "job": "walk", "rule": "knight", "limit": "1e9" }), "1,000,000"),
        (json!({ "job": "list", "rule": "knight", "list": "empty", "terms": "1e9" }), "200,000"),
        (json!({ "job": "zoomable", "rule": "knight", "colours": [], "radius": "9000", "date": 0 }), "would fit"),
        (json!({ "job": "survey", "query": {} }), "--survey"),
    ] {
        let (reply, _) = explorer.finish(&order);
        assert!(
            reply["status"] == "failed" && reply["value"]["message"].as_str().unwrap().contains(cause),
            "{order}: {reply}"
        );
    }
}

#[test]
fn it_opens_on_the_rule_that_it_is_given() {
    let (setup, _) = Explorer::start("camel zebra --bars 01,11 --board diamond").finish(&json!({ "job": "setup" }));
    assert_eq!(setup["value"]["opening"], json!({ "pieces": ["camel", "zebra"], "board": "diamond", "bars": "01,11" }));
}

#[test]
fn bad_arguments_are_refused_before_it_listens() {
    let (shell, taken) = (Shell::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    shell.refuses(&format!("explore --port {}", taken.local_addr().unwrap().port()), "another --port");
    shell.refuses("explore knihgt", "knight");
    shell.refuses("explore rule:queen:mex", "caracole mex");
    shell.refuses("explore rule:knight:walk --colours teal", "only placements");
    shell.refuses("explore --memory 1MB", "at least 500 MB");
    shell.refuses("explore --survey missing.db", "missing.db");
    shell.refuses("explore -o page.zip", "--radius");
    shell.refuses("explore --radius 5 -o page.html", ".zip");
    shell.refuses("explore --radius 5 -o page.zip --port 80", "--port");
    shell.refuses("explore rule:knight:walk --radius 5 -o page.zip", "placement");
    assert!(!shell.path("page.zip").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_cleanly() {
    let mut explorer = Explorer::start("");
    let pid = explorer.process.id().to_string();
    assert!(std::process::Command::new("kill").args(["-TERM", &pid]).status().unwrap().success());
    assert_eq!(explorer.process.wait().unwrap().code(), Some(0));
}
