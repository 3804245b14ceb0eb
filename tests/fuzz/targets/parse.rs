#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reglet_fuzz::check_parse(&String::from_utf8_lossy(
    bytes
)));
