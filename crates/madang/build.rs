//! The sample games are compiled in, so a change to them must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=../../games");
}
