#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puzl_fuzz::legends(bytes));
