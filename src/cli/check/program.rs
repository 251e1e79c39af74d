//! Running the user's program once: within a time, within a bound on its output, and so that
//! nothing of it is left running.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use puzl::check::{Ending, Run};
use wait_timeout::ChildExt;

use crate::cli::io::signals::Guard;
use crate::cli::io::stderr::path_name;

/// Output past this is taken to be endless. It leaves room for a line on every throw of day 11.
const MAX_OUTPUT_BYTES: u64 = 128 << 20;

/// How much is kept of the end of the output. The largest answer is a quarter of this.
const KEPT_BYTES: usize = 16 << 20;

/// How long to wait for the end of the output once the program is gone. Only a process that could not be
/// stopped would keep its pipe open.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(2);

const ADVICE: &str =
    "give a command such as ./solution or python3 solution.py, with no quotes around it";

/// Whether an argument of `command` has this `placeholder` in it.
pub fn mentions(command: &[OsString], placeholder: &str) -> bool {
    command.iter().skip(1).filter_map(|word| word.to_str()).any(|word| word.contains(placeholder))
}

/// Runs `command`, which is a program's name and then its arguments, on this `input`.
pub fn run(command: &[OsString], input: &str, timeout: Duration) -> io::Result<Run> {
    let file = mentions(command, "{}").then(|| temporary_file(input)).transpose()?;
    let path = file.as_ref().map_or("", |(path, _)| path);
    let mut program = Command::new(&command[0]);
    program.args(command[1..].iter().map(|word| match word.to_str() {
        Some(word) => word.replace("{n}", input.trim()).replace("{}", path).into(),
        None => word.clone(),
    }));
    // We keep a reading end too. What is left in the pipe tells whether the program has read.
    let (mut unread, mut writer) = io::pipe()?;
    let bytes = input.as_bytes().to_owned();
    thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
    program.stdin(unread.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, stopper) = Guard::new(|| start(&mut program)).map_err(|cause| {
        let name = path_name(command[0].as_ref());
        io::Error::other(format!("cannot run {name}: {cause}; {ADVICE}"))
    })?;
    let output = listen(child.stdout.take().expect("it is piped"))?;
    let errors = listen(child.stderr.take().expect("it is piped"))?;
    let status = child.wait_timeout(timeout)?;
    child.kill().and_then(|()| child.wait())?;
    drop(stopper);

    let receive = |pipe: Receiver<_>| pipe.recv_timeout(LAST_OUTPUT_WAIT).unwrap_or_default();
    let (output, errors): (Vec<u8>, Vec<u8>) = (receive(output), receive(errors));
    let ending = match status {
        _ if output.len().max(errors.len()) as u64 == MAX_OUTPUT_BYTES => Ending::Flooded,
        None => Ending::TimedOut(timeout),
        Some(status) if status.success() => Ending::Finished,
        Some(status) => Ending::Crashed(status.to_string()),
    };
    let is_unread = io::copy(&mut unread, &mut io::sink())? == input.len() as u64;
    let ignored_input = is_unread && file.is_none() && !mentions(command, "{n}");
    let [output, errors] = [output, errors].map(|bytes| {
        String::from_utf8_lossy(bytes.rchunks(KEPT_BYTES).next().unwrap_or(&[])).into()
    });
    Ok(Run { output, errors, ending, ignored_input })
}

/// Saves `input` in a file. Gives its path, and what removes it.
fn temporary_file(input: &str) -> io::Result<(String, Guard)> {
    Guard::new(|| {
        let folder = tempfile::Builder::new().prefix("puzl-").tempdir()?;
        let path = folder.path().join("input.txt");
        fs::write(&path, input)?;
        Ok((path.to_string_lossy().into(), move || drop(folder)))
    })
}

/// Hands over what comes through `pipe`. At the bound it closes the pipe, which ends a program
/// that goes on writing.
fn listen(pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = vec![];
        pipe.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes).map(|_| sender.send(bytes))
    })?;
    Ok(receiver)
}

/// Starts `command` in a process group of its own, and gives the way to stop all that it starts.
///
/// A process can leave its group, as `timeout` and `setsid` do. On Linux such a one becomes our
/// child when its parent ends, and is stopped as that. Children that we had before, such as the
/// `tee` of `2> >(tee log)`, are none of the program's.
#[cfg(unix)]
fn start(command: &mut Command) -> io::Result<(Child, impl FnOnce() + Send + use<>)> {
    use std::os::unix::process::CommandExt;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

    let children = || -> Vec<Pid> {
        let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
        let pid = |id: &str| Pid::from_raw(id.parse().ok()?);
        list.unwrap_or_default().split(' ').filter_map(pid).collect()
    };
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let mut spared = children();
    let child = command.process_group(0).spawn()?;
    let group = Pid::from_child(&child);
    Ok((child, move || {
        let _ = process::kill_process_group(group, Signal::KILL);
        while let Some(pid) = children().into_iter().find(|pid| !spared.contains(pid)) {
            // The program's own status is left for `Child`, which may be waiting for it right now.
            let mut options = WaitIdOptions::EXITED;
            options.set(WaitIdOptions::NOWAIT, pid == group);
            let killed = process::kill_process(pid, Signal::KILL);
            let _ = killed.and_then(|()| process::waitid(WaitId::Pid(pid), options));
            spared.push(pid);
        }
    }))
}

/// Ctrl-C reaches every process of a console by itself.
#[cfg(not(unix))]
fn start(command: &mut Command) -> io::Result<(Child, impl FnOnce() + Send + use<>)> {
    Ok((command.spawn()?, || ()))
}
