#![no_main]

libfuzzer_sys::fuzz_target!(init: adrgate::fuzzing::use_one_thread(), |bytes: &[u8]| adrgate::fuzzing::rst(bytes));
