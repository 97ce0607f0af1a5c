use std::{env, fs, io, process, thread, time};

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 }
}

fn works(wanted: &str) -> bool {
    match wanted {
        "try temporary file" => fs::write(env::temp_dir().join(format!("work{}", process::id())), "42").is_ok(),
        "try working folder" => fs::write("a", "42").is_ok() && fs::copy("a", "b").unwrap() == 2,
        "try threads" => thread::spawn(|| depth(10)).join().unwrap() == 10,
        "try deep recursion" => depth(1_000_000) == 1_000_000,
        "try deep recursion in a thread" => {
            let large = thread::Builder::new().stack_size(1 << 30);
            large.spawn(|| depth(1_000_000)).unwrap().join().unwrap() == 1_000_000
        }
        "try shell command" => process::Command::new("true").status().unwrap().success(),
        "try user name" => env::var("USER").is_ok(),
        "try processor count" => thread::available_parallelism().is_ok(),
        "try own executable" => env::current_exe().is_ok(),
        "try /dev/stdin" => fs::read_to_string("/dev/stdin").is_ok(),
        "try random numbers" => std::collections::HashSet::from([1, 2]).len() == 2,
        "try timer" => time::Instant::now().elapsed().as_secs() < 60,
        "try large output" => {
            print!("{}", "1234567\n".repeat(300_000));
            process::exit(0)
        }
        _ => false,
    }
}

fn main() {
    let mut wanted = String::new();
    io::stdin().read_line(&mut wanted).unwrap();
    if works(wanted.trim()) {
        println!("ok");
    }
}
