//! Keeps other web sites from using the server through a visitor's browser.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

pub struct Guard {
    loopback_only: bool,
    names: Vec<String>,
}

impl Guard {
    pub fn new(listening_on: IpAddr, names: &[String]) -> Self {
        let names = names.iter().cloned().chain(["localhost".to_owned()]).collect();
        Self { loopback_only: listening_on.is_loopback(), names }
    }

    /// Says why a request is refused. The port is not checked, so that a tunnel may change it.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some(host) = host.filter(|host| self.answers_to(host.host())) else {
            return Err("The explorer does not answer to this host name; start it with --allow-host NAME.");
        };
        let is_own = |origin: &[u8]| {
            let rest = origin.strip_prefix(b"http://").or_else(|| origin.strip_prefix(b"https://"));
            rest.is_some_and(|rest| rest.eq_ignore_ascii_case(host.as_str().as_bytes()))
        };
        if headers.get_all(header::ORIGIN).iter().all(|origin| is_own(origin.as_bytes())) {
            Ok(())
        } else {
            Err("The explorer answers only its own page.")
        }
    }

    /// Anyone can point a name at this machine, so names must be listed. Nobody can repoint a number.
    fn answers_to(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.loopback_only,
            Err(_) => self.names.iter().any(|name| name.eq_ignore_ascii_case(host)),
        }
    }
}
