//! Surveys: here, or as batches of tasks that other machines do.

use std::path::PathBuf;
use std::sync::Mutex;

use caracole::job::{Host, drive};
use caracole_survey::{self as library, Crew, Finding, Format, Merge, Plan, Shard, Task};
use pyo3::prelude::*;

use crate::job::{Outcome, bad_input, from_json, hosted, options, reporting, to_json};
use crate::picture::Scene;
use crate::proof::Theorem;

/// A row as JSON, and its thumbnail.
type Found = (String, Option<Vec<u8>>);

/// A survey's file. It is opened for each call, so that threads share nothing and no lock outlives a call.
#[pyclass(frozen, module = "caracole._native")]
pub struct Survey {
    path: PathBuf,
}

#[pyclass(frozen, module = "caracole._native")]
pub struct Work {
    #[pyo3(get)]
    tasks: u64,
    /// Absent once it has been run.
    left: Mutex<Option<(library::Survey, library::Work)>>,
}

fn crew(threads: Option<usize>, memory: Option<u64>) -> Crew {
    let mut crew = Crew::default();
    crew.threads = threads.unwrap_or(crew.threads);
    crew.memory = options(memory).memory;
    crew
}

impl Survey {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(library::Survey, &mut dyn Host) -> caracole::Result<T> + Send,
    ) -> Outcome<T> {
        hosted(py, |host| work(library::Survey::open(&self.path)?, host))
    }
}

#[pymethods]
impl Survey {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Outcome<Self> {
        let survey = Self { path };
        survey.with(py, |_, _| Ok(()))?;
        Ok(survey)
    }

    #[staticmethod]
    fn create(
        py: Python<'_>,
        path: PathBuf,
        choice: &str,
        radius: u64,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> Outcome {
        let choice = from_json(choice)?;
        hosted(py, |_| {
            let plan = Plan::new(&choice, radius)?;
            crew(threads, memory).check(&plan, radius)?;
            library::Survey::create(&path, &plan).map(drop)
        })
    }

    #[staticmethod]
    fn merge(py: Python<'_>, sources: Vec<PathBuf>, target: PathBuf) -> Outcome {
        hosted(py, |host| drive(&mut Merge::new(&sources, &target)?, host).map(drop))
    }

    /// What is left of the survey itself, or of a deepening.
    fn work(&self, py: Python<'_>, deepening: Option<&str>, shard: (u32, u32)) -> Outcome<Work> {
        let deepening = deepening.map(from_json).transpose()?;
        self.with(py, |survey, _| {
            let shard = Shard::new(shard.0, shard.1)?;
            let work = match deepening {
                Some(deepening) => survey.deepening(&deepening, shard)?,
                None => survey.unfinished(shard)?,
            };
            Ok(Work { tasks: work.tasks(), left: Mutex::new(Some((survey, work))) })
        })
    }

    /// As JSON, and as a table.
    fn totals(&self, py: Python<'_>) -> Outcome<(String, String)> {
        self.with(py, |survey, _| survey.totals().map(|totals| (to_json(&totals), totals.to_string())))
    }

    fn gaps(&self, py: Python<'_>) -> Outcome<String> {
        self.with(py, |survey, _| Ok(to_json(&survey.gaps()?)))
    }

    fn count(&self, py: Python<'_>, query: &str) -> Outcome<u64> {
        let query = from_json(query)?;
        self.with(py, |survey, _| survey.count(&query))
    }

    fn thumbnail(&self, py: Python<'_>, number: u64) -> Outcome<Option<Vec<u8>>> {
        self.with(py, |survey, _| survey.thumbnail(number))
    }

    /// As JSON Lines.
    fn rows(&self, py: Python<'_>, query: &str) -> Outcome<Vec<u8>> {
        let query = from_json(query)?;
        self.with(py, |mut survey, host| {
            let mut lines = Vec::new();
            drive(&mut survey.export(&query, Format::JsonLines, options(None).account(), &mut lines), host)?;
            Ok(lines)
        })
    }

    fn sheet(&self, py: Python<'_>, query: &str, memory: Option<u64>) -> Outcome<Scene> {
        let query = from_json(query)?;
        self.with(py, |mut survey, host| drive(&mut survey.sheet(&query, options(memory).account()), host).map(Scene))
    }

    fn export(&self, py: Python<'_>, query: &str, path: PathBuf, memory: Option<u64>) -> Outcome {
        let query = from_json(query)?;
        let format = Format::named(&path.extension().unwrap_or_default().to_string_lossy())?;
        self.with(py, |mut survey, host| {
            let memory = options(memory).account();
            caracole_cli::write_whole(&path, |file| {
                drive(&mut survey.export(&query, format, memory, file), host).map(drop)
            })
        })
    }

    fn theorem(&self, py: Python<'_>, rule: &str, memory: Option<u64>) -> Outcome<Theorem> {
        self.with(py, |survey, host| drive(&mut survey.theorem(rule, &options(memory))?, host).map(Theorem))
    }
}

impl Work {
    fn lock(&self) -> std::sync::MutexGuard<'_, Option<(library::Survey, library::Work)>> {
        self.left.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[pymethods]
impl Work {
    /// Does it here. `progress` hears how many tasks are done.
    fn run(&self, py: Python<'_>, threads: Option<usize>, memory: Option<u64>, progress: Py<PyAny>) -> Outcome {
        reporting(py, Some(&progress), |host| {
            let Some((survey, work)) = self.lock().take() else { return Ok(()) };
            survey.run_in(work, &crew(threads, memory), host)
        })
    }

    /// A batch for [`perform`], if any task is left.
    fn take(&self, py: Python<'_>, count: usize) -> Outcome<Option<String>> {
        loop {
            let (tasks, is_drained) = hosted(py, |_| match self.lock().as_mut() {
                Some((survey, work)) => Ok((survey.take(work, count)?, work.is_drained())),
                None => Ok((Vec::new(), true)),
            })?;
            if is_drained || !tasks.is_empty() {
                return Ok((!tasks.is_empty()).then(|| to_json(&tasks)));
            }
            py.check_signals()?;
        }
    }

    /// Saves what [`perform`] found.
    fn keep(&self, py: Python<'_>, findings: Vec<Found>) -> Outcome {
        let finding = |(row, thumbnail): Found| Ok(Finding { row: from_json(&row)?, thumbnail });
        let findings = findings.into_iter().map(finding).collect::<Outcome<Vec<_>>>()?;
        hosted(py, |_| self.lock().as_mut().map_or(Ok(()), |(_, work)| work.keeper.keep(&findings)))
    }

    /// Call this after the last [`keep`](Self::keep).
    fn close(&self, py: Python<'_>) -> Outcome {
        hosted(py, |host| self.lock().take().map_or(Ok(()), |(_, mut work)| work.keeper.close(host)))
    }
}

/// Does a batch on one thread.
#[pyfunction]
pub fn perform(py: Python<'_>, version: &str, batch: &str, memory: Option<u64>) -> Outcome<Vec<Found>> {
    let own = env!("CARGO_PKG_VERSION");
    if version != own {
        return Err(bad_input(format!(
            "a worker has Caracole {own}, and the client {version}; install the same on both"
        )));
    }
    let tasks: Vec<Task> = from_json(batch)?;
    let findings = hosted(py, |host| crew(Some(1), memory).perform(tasks, host))?;
    Ok(findings.into_iter().map(|finding| (to_json(&finding.row), finding.thumbnail)).collect())
}

#[pyfunction]
pub fn read_rules(py: Python<'_>, contents: &[u8]) -> Outcome<Vec<String>> {
    hosted(py, |_| library::read_rules(contents))
}
