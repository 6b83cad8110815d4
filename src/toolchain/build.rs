//! Compiling a program in the sandbox.
//!
//! The language's plain command is the authority. A quicker one is tried first, and counts only if it
//! succeeds, so no shortcut can cause a compile error or change its words.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::command::Values;
use super::tool::unusable;
use super::{Executable, Language, Program, Tool, Toolchain, Toolchains, prelude};
use crate::cache::{self, Hash};
use crate::error::Error;
use crate::files::Files;
use crate::sandbox::{End, Limit, Limits, Outcome, Run, Sandbox};
use crate::text;

/// Where a compiler leaves what it builds.
pub(super) const OUT: &str = "out/";

pub(super) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: 2 << 30,
    output: 16 << 20,
    processes: 256,
    scratch: 512 << 20,
};

const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 300;

/// What compilers say when the machine, not the program, is at fault.
const MACHINE_TROUBLE: [&str; 6] = [
    "no space left on device",
    "disk quota exceeded",
    "cannot allocate memory",
    "resource temporarily unavailable",
    "too many open files",
    "killed signal terminated",
];

/// What came of building a program with a toolchain that works.
#[derive(Clone, Debug)]
pub enum Built {
    /// It can be run.
    Executable(Executable),
    /// It does not compile.
    Failed(CompileError),
}

/// Why a program does not compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompileError {
    /// The start of what the compiler said, safe to show in a terminal.
    pub output: String,
    /// One line of advice, for a mistake that we know.
    pub hint: Option<String>,
}

impl CompileError {
    /// The line of the output that says most.
    pub fn summary(&self) -> &str {
        let telling = ["error", "Error", "undefined reference", "multiple definition", "Fatal", ".go:"];
        let mut lines = self.output.lines().filter(|line| !line.starts_with(' '));
        let line = lines.find(|line| telling.iter().any(|word| line.contains(word)));
        line.or(self.output.lines().next()).unwrap_or_default()
    }
}

impl Toolchains {
    /// Builds a program, or finds it built. An error is the judge's failure, and is never cached.
    pub fn build(&self, program: &Program, sandbox: &mut Sandbox) -> Result<Built, Error> {
        let (toolchain, tool) = self.resolve(program.language())?;
        if !program.is_sound() {
            return Err(Error::judge("the program has a file name that leaves its folder"));
        }
        let key = self.fingerprint(program)?;
        if let Some(error) = self.cache.get(&failure_key(&key)) {
            return Ok(Built::Failed(error));
        }
        let folder = match self.cache.folder(&key) {
            Some(folder) => folder,
            None => match self.compile(toolchain, tool, program, sandbox)? {
                Ok(files) => self
                    .cache
                    .put_folder(&key, |folder| write(&files, folder))
                    .map_err(|error| Error::judge(format!("cannot store a built program: {error}")))?,
                Err(error) => {
                    self.cache.put(&failure_key(&key), &error);
                    return Ok(Built::Failed(error));
                }
            },
        };
        Ok(Built::Executable(Executable::new(&toolchain.language, tool, program, folder)))
    }

    /// Builds and runs a language's sample, to show that it can be graded in this sandbox.
    pub fn try_out(&self, language: &Language, sandbox: &mut Sandbox) -> Result<(), Error> {
        let (toolchain, tool) = self.resolve(&language.name)?;
        let Some(sample) = Program::sample(language) else { return Ok(()) };
        let broken = |said: &str| unusable(language, &format!("a correct program fails ({said})"));
        let files =
            self.compile(toolchain, tool, &sample, sandbox)?.map_err(|error| broken(error.summary()))?;
        let key = self.fingerprint(&sample)?;
        let folder = self.cache.put_folder(&key, |folder| write(&files, folder)).map_err(Error::judge)?;
        let executable = Executable::new(&toolchain.language, tool, &sample, folder);
        let limits = Limits { cpu: LIMITS.cpu, wall: LIMITS.wall, ..Limits::default() };
        let outcome = sandbox.run(&executable.run(limits)).map_err(Error::judge)?;
        match outcome.end == End::Exited(0) && outcome.stdout.trim_ascii() == b"ok" {
            true => Ok(()),
            false => Err(broken(&format!("{:?}: {}", outcome.end, text::excerpt(outcome.stderr, 200)))),
        }
    }

    pub(super) fn needs_building(&self, program: &Program) -> bool {
        self.fingerprint(program)
            .is_ok_and(|key| !self.cache.has(&key) && !self.cache.has(&failure_key(&key)))
    }

    fn compile(
        &self,
        toolchain: &Toolchain,
        tool: &Tool,
        program: &Program,
        sandbox: &mut Sandbox,
    ) -> Result<Result<Files, CompileError>, Error> {
        let language = &*toolchain.language;
        let prepared = self.prepared_for(toolchain, tool, program);
        let folder = prepared.as_ref().map(|prepared| prepared.folder.path());
        let mut compiler = Compiler { language, tool, prepared: folder, sandbox };
        let lists = program.source_lists(language);
        let mut shortcut = self.shortcut(toolchain, tool).to_vec();

        let mut shortened = None;
        if let Some((prepared, prepare)) = prepared.as_ref().zip(language.prepare.as_ref())
            && language.compile.iter().any(|word| word == "{shortcut}")
        {
            let values = Values::new(language, tool, program).path("prepared", prepared.folder.path());
            shortcut.extend(values.fill(&prepare.shortcut));
            shortened =
                Some(program.with_entry_text(prelude::without(program.entry_text(), &prepared.headers)));
        }
        let mut outcome = compiler.run(shortened.as_ref().unwrap_or(program), &lists[0], &shortcut)?;
        // Going over a limit is slow, and the plain command needs no less.
        if !shortcut.is_empty() && matches!(outcome.end, End::Exited(1..) | End::Signalled(_)) {
            outcome = compiler.run(program, &lists[0], &[])?;
        }
        if let (Some(fewer), End::Exited(1..)) = (lists.get(1), outcome.end) {
            let second = compiler.run(program, fewer, &[])?;
            outcome = if second.end == End::Exited(0) { second } else { outcome };
        }
        if outcome.end == End::Exited(0) {
            toolchain.proven.store(true, Ordering::Relaxed);
            return Ok(products(language, program, outcome));
        }
        let error = compile_error(language, &outcome)?;
        if let Some(sample) = Program::sample(language).filter(|_| !toolchain.proven.load(Ordering::Relaxed))
        {
            let outcome = compiler.run(&sample, &[sample.entry()], &[])?;
            if outcome.end != End::Exited(0) {
                let said = compile_error(language, &outcome)?;
                return Err(unusable(language, &format!("a correct program fails ({})", said.summary())));
            }
            toolchain.proven.store(true, Ordering::Relaxed);
        }
        Ok(Err(error))
    }
}

struct Compiler<'a> {
    language: &'a Language,
    tool: &'a Tool,
    prepared: Option<&'a Path>,
    sandbox: &'a mut Sandbox,
}

impl Compiler<'_> {
    fn run(&mut self, program: &Program, sources: &[&str], shortcut: &[String]) -> Result<Outcome, Error> {
        let values = Values::new(self.language, self.tool, program).memory(LIMITS.memory);
        let values = values.sources(sources).with("shortcut", shortcut.to_vec());
        let values = values.with("prepared", self.prepared.map(|folder| folder.display().to_string()));
        let mut argv = values.fill(&self.language.compile);
        if argv.is_empty() {
            argv = ["/bin/sh", "-c", ":"].map(String::from).into();
        }
        let files = program.texts().map(|(name, text)| (name, text.as_bytes()));
        let run = Run {
            env: values.environment(self.language),
            readable: self.tool.readable.iter().cloned().chain(self.prepared.map(Into::into)).collect(),
            files: files.chain([("out/.keep", &[][..])]).collect(),
            collect: vec![OUT.into()],
            limits: LIMITS,
            ..Run::new(argv)
        };
        self.sandbox.run(&run).map_err(|error| Error::judge(format!("cannot run the compiler: {error}")))
    }
}

fn failure_key(fingerprint: &Hash) -> Hash {
    cache::key(&("compile error", fingerprint))
}

/// The files that a program runs from.
fn products(language: &Language, program: &Program, outcome: Outcome) -> Result<Files, CompileError> {
    let built =
        outcome.files.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(OUT)?.into(), bytes)));
    let mut files: Files = built.collect();
    files.remove(".keep");
    if language.script {
        files.extend(program.texts().map(|(name, text)| (name.into(), text.into())));
    }
    let nothing =
        || CompileError { output: "The compiler made no program from these files.".into(), hint: None };
    Some(files).filter(|files| !files.is_empty()).ok_or_else(nothing)
}

fn write(files: &Files, folder: &Path) -> io::Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    })
}

/// The program's fault in a failed compile, or else ours.
fn compile_error(language: &Language, outcome: &Outcome) -> Result<CompileError, Error> {
    let said = [&outcome.stdout[..], &outcome.stderr].concat();
    let lines =
        said.lines().take(MOST_LINES).map(|line| text::excerpt(line.replace("\t", " "), LONGEST_LINE));
    let more = said.lines().nth(MOST_LINES).map(|_| "…".to_string());
    let output = lines.chain(more).collect::<Vec<_>>().join("\n");
    // Lines that are indented or have a position quote the program, which can say anything.
    let is_quote =
        |line: &str| line.starts_with(' ') || line.split(':').skip(1).any(|part| part.parse::<u32>().is_ok());
    let is_trouble = |line: &str| MACHINE_TROUBLE.iter().any(|trouble| line.to_lowercase().contains(trouble));
    let trouble = output.lines().find(|line| is_trouble(line) && !is_quote(line));
    let failed =
        |cause: &str| Err(Error::judge(format!("the compiler for {} failed: {cause}", language.title)));
    let exceeded = match (outcome.end, trouble) {
        (End::Exceeded(Limit::Cpu), _) => format!("{} s", LIMITS.cpu.as_secs()),
        (End::Exceeded(Limit::Memory), _) => format!("{} GiB of memory", LIMITS.memory >> 30),
        (End::Exceeded(Limit::Output), _) => format!("{} MiB of messages", LIMITS.output >> 20),
        (End::Exceeded(Limit::Scratch), _) => format!("{} MiB of files", LIMITS.scratch >> 20),
        (End::Exceeded(Limit::Wall), _) => return failed("it hung"),
        (End::Exceeded(Limit::Processes), _) => return failed("it started too many processes"),
        (End::Signalled(signal), _) => return failed(&format!("it died of signal {signal}")),
        (End::Exited(_), Some(line)) => return failed(line),
        (End::Exited(_), None) => {
            let rule = language.hints.iter().find(|rule| rule.when.regex().is_match(&output));
            return Ok(CompileError { hint: rule.map(|rule| rule.say.clone()), output });
        }
    };
    let hint = "Look for a huge array with initial values, or a file or template that includes itself.";
    Ok(CompileError {
        output: format!("error: compiling took more than {exceeded}\n{output}"),
        hint: Some(hint.into()),
    })
}
