//! A gallery: one static web page.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use caracole::Result;
use caracole::number::{counted, grouped};
use caracole::picture::Out;

use super::{Rows, title};
use crate::{Query, Row};

const MOST_RULES: u64 = 20_000;

pub(super) async fn write(rows: &mut Rows<'_>, query: &Query, out: Out<'_>) -> Result<()> {
    rows.check_pictures("gallery", MOST_RULES)?;
    let reversed = if query.reverse { ", reversed" } else { "" };
    let lead = format!(
        "A survey of {}. Shown here: {}, {}{reversed}. A pattern without a proof is only known to hold so far.",
        rows.survey.stated().description(),
        counted(rows.len(), "rule"),
        query.sort.description()
    );
    write!(out, "{}<p>{}</p>\n</header>\n<main>\n", include_str!("gallery.html"), escaped(&lead))?;
    while let Some(row) = rows.next().await? {
        figure(&row, rows.survey.thumbnail(row.number)?.as_deref(), out)?;
    }
    Ok(out.write_all(b"</main>\n</body>\n</html>\n")?)
}

fn figure(row: &Row, png: Option<&[u8]>, out: &mut dyn Write) -> Result<()> {
    let name = escaped(title(row));
    let caption = escaped(&row.caption());
    write!(out, r#"<figure id="rule-{}">"#, row.number)?;
    match png.map(|png| BASE64_STANDARD.encode(png)) {
        Some(png) => write!(out, r#"<img loading="lazy" alt="{name}" src="data:image/png;base64,{png}">"#)?,
        None => write!(out, r#"<div class="blank"></div>"#)?,
    }
    write!(
        out,
        "<figcaption><b>{}</b><details><summary>{caption}</summary>",
        name.replace(',', ",<wbr>").replace('+', "+<wbr>")
    )?;
    let change =
        row.order_change.map(|share| format!("Another turn order changes {:.1}% of the cells.", 100.0 * share));
    let scan = row.scan.map(|scan| format!("The notebook's scans at radius {}: {}.", grouped(row.radius), scan.name()));
    for text in [&row.description, &change, &scan, &row.error].into_iter().flatten() {
        write!(out, "<p>{}</p>", escaped(text))?;
    }
    let command = format!("caracole place {} --radius {} -o pattern.png", row.rule, row.radius);
    Ok(writeln!(out, "<code>{}</code></details></figcaption></figure>", escaped(&command))?)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
