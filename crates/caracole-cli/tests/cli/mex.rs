//! `caracole mex`.

use serde_json::json;

use crate::support::Shell;

#[test]
fn a_small_labelling_is_printed_as_it_lies() {
    let shell = Shell::new();
    assert!(shell.ok("mex queen --radius 1").ends_with("9 cells, with values 0 to 5\n1  3  2\n2  0  1\n3  4  5\n"));
    assert!(shell.ok("mex queen --board antidiagonal --cells 5").ends_with("0  1  2\n2  3\n"));
    assert!(shell.ok("mex rook --board hex --radius 1").ends_with("  1   2\n2   0   1\n  1   2\n"));
}

#[test]
fn value_0_is_the_lone_army() {
    let shell = Shell::new();
    let report = shell.json("mex knight --radius 40");
    assert_eq!(
        [&report["rule"], &report["cells"], &report["highest"]],
        [&json!("rule:knight:mex"), &json!(6561), &json!(4)]
    );
    assert_eq!(report["counts"][0], shell.json("place knight --radius 40")["armies"][0]["count"]);
    for rule in ["fN+camel --board diamond", "nightrider --board shells"] {
        let list = |command: &str, list: &str| shell.ok(&format!("{command} {rule} --list {list} --terms 100"));
        assert_eq!(list("mex", "value:0"), list("place", "army:1"));
    }
}

#[test]
fn values_are_written_as_an_array_and_as_a_table() {
    let shell = Shell::new();
    shell.ok("mex queen --cells 5 -o q.npy");
    let npy = shell.read("q.npy");
    assert!(npy[10..].starts_with(b"{'descr': '<u2', 'fortran_order': False, 'shape': (3, 3), }"));
    let values: Vec<u16> = npy[128..].chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect();
    assert_eq!(values, [1, 3, 2, u16::MAX, 0, 1, u16::MAX, u16::MAX, u16::MAX]);
    shell.ok("mex queen --cells 3 --first 1 -o q.csv");
    assert_eq!(shell.read("q.csv"), b"label,x,y,value\n1,0,0,0\n2,1,0,1\n3,1,1,2\n");
}

#[test]
fn each_value_has_its_colour() {
    let shell = Shell::new();
    shell.ok("mex queen --radius 1 --scale 1 --colours 'rgb(255,0,0),lime,#00f' -o q.png");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(shell.read("q.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut pixels).unwrap().color_type.samples();
    let lit: Vec<_> =
        pixels.chunks(channels).map(|pixel| pixel.iter().position(|&channel| channel == 255).unwrap()).collect();
    assert_eq!(lit, [1, 3, 2, 2, 0, 1, 3, 4, 5].map(|value| value % 3));
}

#[test]
fn bad_input_is_refused() {
    let shell = Shell::new();
    shell.refuses("mex knight wazir --radius 3", "one piece");
    shell.refuses("mex knight", "size is missing");
    shell.refuses("mex knight --pieces 5", "no rounds");
    shell.refuses("mex knight --radius 3 -o a.gif", "unknown extension");
    shell.refuses("mex knight --radius 3 --colours red", "picture");
    shell.refuses("mex knight --list army:1 --terms 3", "value:K");
    shell.refuses("mex queen --radius 1M --memory 1GB", "would fit");
    shell.refuses("mex knight --radius 100k --memory 1GB -o a.png", "would fit");
}
