//! The `ninefold` binary.

fn main() -> std::process::ExitCode {
    ninefold::run()
}
