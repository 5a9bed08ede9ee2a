//! The report as one page that needs nothing beside it.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};

use crate::{Report, Result, apa};

pub(crate) fn page(report: &Report) -> Result<String> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // A name that ends in .html turns escaping on.
    templates.add_template("report.html", include_str!("templates/report.html"))?;
    templates.add_filter("parts", apa::parts);
    templates.add_template("report.css", include_str!("templates/report.css"))?;
    let context = context!(report => Serde(report));
    Ok(without_controls(
        &templates.get_template("report.html")?.render(context)?,
    ))
}

/// HTML has no way to write a control character, so escaping leaves them in.
pub(crate) fn without_controls(page: &str) -> String {
    page.replace(
        |letter: char| letter.is_control() && !letter.is_ascii_whitespace(),
        " ",
    )
}
