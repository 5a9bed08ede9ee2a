//! Prepares what the program has beside its own code.

#[cfg(feature = "web")]
mod web;
mod windows;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(feature = "web")]
    web::build()?;
    Ok(windows::prepare()?)
}
