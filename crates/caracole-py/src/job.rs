//! Long work without the GIL, and errors as Python's own exceptions.

use std::time::{Duration, Instant};

use caracole::place::{Options, Run};
use caracole::{Error, Status};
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
        Self(match error {
            Error::Input(message) => PyValueError::new_err(message),
            Error::Io(error) => error.into(),
            other => PyRuntimeError::new_err(other.to_string()),
        })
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
    Error::Input(message.into()).into()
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

/// Lets Python handle its signals now and then, so that Ctrl-C raises `KeyboardInterrupt`.
pub struct Watch {
    checked: Instant,
}

impl Watch {
    /// Calls `attached` with the GIL, if it is time to.
    pub fn now_and_then(&mut self, attached: impl FnOnce(Python<'_>) -> PyResult<()>) -> Outcome {
        if self.checked.elapsed() >= SIGNAL_INTERVAL {
            Python::attach(|py| py.check_signals().and_then(|()| attached(py)))?;
            self.checked = Instant::now();
        }
        Ok(())
    }

    pub fn check(&mut self) -> Outcome {
        self.now_and_then(|_| Ok(()))
    }

    /// Gives a job one budget after another until it is done.
    pub fn drive(&mut self, mut advance: impl FnMut(u64) -> caracole::Result<Status>) -> Outcome {
        while advance(Run::SLICE)? == Status::Running {
            self.check()?;
        }
        Ok(())
    }
}

/// Does the work with the GIL released.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce(&mut Watch) -> Outcome<T> + Send) -> Outcome<T> {
    py.detach(|| work(&mut Watch { checked: Instant::now() }))
}
