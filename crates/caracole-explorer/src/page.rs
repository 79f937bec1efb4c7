//! The files of the page, which are part of the binary. No request ever names a file on disk.

use std::sync::LazyLock;

/// Every file under `page/`: its path, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The page names its first modules, so that a browser fetches them together and not import by import.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let link = |path| format!("<link rel=\"modulepreload\" href=\"{path}\">");
    own("index.html").replace("<!-- modules -->", &modules("main.js").into_iter().map(link).collect::<String>())
});

/// The style sheets that `all.css` imports, in one: each request delays the first picture.
static STYLES: LazyLock<String> = LazyLock::new(|| quoted_after("@import \"", own("all.css")).map(own).collect());

/// The media type and the text of the file at a URL's path.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let text = match path {
        "/" => return Some(("text/html; charset=utf-8", &INDEX)),
        "/all.css" => &STYLES,
        _ => find(path.strip_prefix('/')?)?,
    };
    let media_type = match path.rsplit('.').next()? {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, text))
}

/// The zoomable page's `index.html`, and the files that it needs besides its board.
pub fn zoomable() -> (&'static str, Vec<(String, &'static str)>) {
    let index = own("zoomable/index.html");
    let linked = quoted_after("href=\"viewer/", index).map(str::to_owned);
    (index, linked.chain(modules("zoomable/main.js")).map(|path| (path.clone(), own(&path))).collect())
}

fn find(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}

fn own(path: &str) -> &'static str {
    find(path).unwrap_or_else(|| panic!("the page names {path}, which it lacks"))
}

/// Each text between `opening` and the next quotation mark.
fn quoted_after<'a>(opening: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(|rest| rest.split('"').next())
}

/// A module, and all that it imports before it runs.
fn modules(first: &str) -> Vec<String> {
    let mut paths = vec![first.to_owned()];
    let mut read = 0;
    while let Some(path) = paths.get(read).cloned() {
        // The formatter ends every import statement so. Imports of types are in comments.
        let statements = own(&path).lines().filter(|line| line.starts_with("import ") || line.starts_with("} from "));
        for imported in statements.filter_map(|line| line.split('"').nth(1)).map(|name| beside(&path, name)) {
            if !paths.contains(&imported) {
                paths.push(imported);
            }
        }
        read += 1;
    }
    paths
}

/// The path that `relative` has when the file at `path` names it.
fn beside(path: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_modules_are_preloaded_and_the_panels_wait() {
        let (_, index) = file("/").unwrap();
        assert!(index.contains("href=\"view/camera.js\"") && !index.contains("href=\"panels.js\""));
        assert!(file("/panels.js").is_some() && file("/view/../main.js").is_none());
        assert!(file("/all.css").unwrap().1.starts_with(own("theme.css")));
    }
}
