//! The checkpoint format.

use caracole::place::{Checkpoint, Options, Run, Size};

/// `place knight zebra wazir --bars 011,001,100 --radius 40`.
const SAMPLE: &[u8] = include_bytes!("samples/version-1.checkpoint");
/// `place cycle:knight/camel zebra --board spiral2 --radius 30`.
const PIECES_SAMPLE: &[u8] = include_bytes!("samples/version-2.checkpoint");

#[test]
fn the_version_1_sample_goes_on_like_an_unbroken_run() {
    let checkpoint = Checkpoint::from_bytes(SAMPLE).unwrap();
    assert_eq!(
        (checkpoint.rule().name().as_str(), checkpoint.ring()),
        ("rule:knight,zebra,wazir:bars=011,001,100", 41)
    );
    let resumed = Run::resume(&checkpoint, Size::Radius(200), &Options::default()).unwrap().finish(&mut ()).unwrap();
    assert_eq!(resumed, Run::new(checkpoint.rule(), Size::Radius(200)).unwrap().finish(&mut ()).unwrap());
}

#[test]
fn the_version_2_sample_goes_on_like_an_unbroken_run() {
    let checkpoint = Checkpoint::from_bytes(PIECES_SAMPLE).unwrap();
    assert_eq!(checkpoint.rule().name(), "rule:knight/camel,zebra:board=spiral2");
    let resumed = Run::resume(&checkpoint, Size::Radius(90), &Options::default()).unwrap().finish(&mut ()).unwrap();
    assert_eq!(resumed, Run::new(checkpoint.rule(), Size::Radius(90)).unwrap().finish(&mut ()).unwrap());
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for at in 0..SAMPLE.len() {
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 0x10;
        assert!(Checkpoint::from_bytes(&changed).is_err(), "byte {at}");
        assert!(Checkpoint::from_bytes(&SAMPLE[..at]).unwrap_err().to_string().contains("damaged"), "cut at {at}");
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let message = Checkpoint::from_bytes(b"caracole checkpoint 3\nanything").unwrap_err().to_string();
    assert!(message.contains("version 3") && message.contains("upgrade"), "{message}");
}
