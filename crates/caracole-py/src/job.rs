//! Long work without the GIL, and errors as Python's own exceptions.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use caracole::job::{self, Host, Job, Progress};
use caracole::place::Options;
use caracole::{Error, Wording};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Taking the GIL more often would stall the work whenever another thread holds it.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// An exception on its way to Python.
pub struct Raised(PyErr);

pub type Outcome<T = ()> = Result<T, Raised>;

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = error.worded(&Keywords);
        let key = error.key().and_then(|key| Keywords.spell(key));
        let limit = error.limit();
        let raised = match error {
            Error::Input(_) => PyValueError::new_err(message),
            Error::Io(error) => return Self(error.into()),
            _ => PyRuntimeError::new_err(message),
        };
        let described =
            Python::attach(|py| raised.value(py).setattr("key", key).and(raised.value(py).setattr("limit", limit)));
        Self(described.err().unwrap_or(raised))
    }
}

/// Words the library's advice with Python's keywords.
pub struct Keywords;

impl Wording for Keywords {
    fn spell(&self, key: &str) -> Option<String> {
        Some(key.replace('-', "_"))
    }

    fn set(&self, name: &str, value: Option<&str>) -> String {
        match value {
            None => format!("pass {name}="),
            Some(value) if value.parse::<i128>().is_ok() => format!("pass {name}={value}"),
            Some(value) => format!("pass {name}={value:?}"),
        }
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

pub fn bad_input(message: impl Into<String>) -> Raised {
    Error::Input(message.into().into()).into()
}

/// Structured arguments arrive as JSON, so that Python shares the library's own field names and checks.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Outcome<T> {
    // By way of a value, so that no message speaks of a line and column that the caller never saw.
    let value = serde_json::from_str::<serde_json::Value>(text);
    value.and_then(serde_json::from_value).map_err(|error| bad_input(error.to_string()))
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

pub fn options(memory: Option<u64>) -> Options {
    let mut options = Options::default();
    options.memory = memory.unwrap_or(options.memory);
    options
}

/// Python as a host of jobs. It takes the GIL now and then, so that Ctrl-C raises `KeyboardInterrupt`.
struct Interpreter<'a> {
    started: Instant,
    checked: Instant,
    progress: Option<&'a Py<PyAny>>,
    raised: Option<PyErr>,
}

impl Host for Interpreter<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn tick(&mut self, progress: Progress) -> ControlFlow<()> {
        if self.raised.is_none() && self.checked.elapsed() >= SIGNAL_INTERVAL {
            let report =
                |py: Python<'_>| self.progress.map(|listener| listener.call1(py, (progress.done,))).transpose();
            self.raised = Python::attach(|py| py.check_signals().and_then(|()| report(py)).err());
            self.checked = Instant::now();
        }
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn note(&mut self, text: &str) {
        let log = |py: Python<'_>| {
            py.import("logging")?
                .call_method1("getLogger", ("caracole",))?
                .call_method1("warning", ("%s", text))
                .map(drop)
        };
        self.raised = self.raised.take().or_else(|| Python::attach(log).err());
    }
}

/// Does work that drives jobs, with the GIL released.
pub fn hosted<T: Send>(py: Python<'_>, work: impl FnOnce(&mut dyn Host) -> caracole::Result<T> + Send) -> Outcome<T> {
    reporting(py, None, work)
}

/// [`hosted`], and `progress` hears how much is done.
pub fn reporting<T: Send>(
    py: Python<'_>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut dyn Host) -> caracole::Result<T> + Send,
) -> Outcome<T> {
    let mut host = Interpreter { started: Instant::now(), checked: Instant::now(), progress, raised: None };
    let outcome = py.detach(|| work(&mut host));
    host.raised.map_or_else(|| Ok(outcome?), |raised| Err(raised.into()))
}

/// Runs one job to its end, with the GIL released.
pub fn run<J: Job<Output: Send> + Send + ?Sized>(py: Python<'_>, job: &mut J) -> Outcome<J::Output> {
    hosted(py, |host| job::drive(job, host))
}
