//! What the page gets back: four bytes that give the length of a JSON object, the object, and any other bytes.

use caracole::Error;
use serde_json::{Value, json};

use crate::wording::Fields;

/// What a task has to say so far.
pub struct Answer {
    pub value: Value,
    pub bytes: Vec<u8>,
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self { value, bytes: Vec::new() }
    }
}

pub(crate) enum Reply {
    /// Ask again for more.
    Running(Answer),
    /// There is no room to keep the task. Ask again in a moment, and it starts afresh.
    Waiting(Answer),
    Done(Answer),
    /// A later request has taken its slot.
    Stale,
    Failed(Error),
}

impl Reply {
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        let (status, Answer { value, bytes }) = match self {
            Self::Running(answer) => ("running", answer),
            Self::Waiting(answer) => ("waiting", answer),
            Self::Done(answer) => ("done", answer),
            Self::Stale => ("stale", Value::Null.into()),
            Self::Failed(error) => ("failed", json!({ "message": error.worded(&Fields), "key": error.key() }).into()),
        };
        let head = json!({ "status": status, "value": value }).to_string();
        [&(head.len() as u32).to_le_bytes(), head.as_bytes(), &bytes].concat()
    }
}
