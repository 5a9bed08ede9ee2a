//! A table as LaTeX, to be `\input` into a paper.

use crate::{Table, apa};

const PREAMBLE: &str =
    "% Needs \\usepackage[T1]{fontenc} and \\usepackage{array,booktabs,longtable}.\n";
/// pdfLaTeX stops at a letter that it lacks, so there such text gives way to a visible notice.
const NON_LATIN: &str = "\\DeclareRobustCommand{\\nonlatin}[1]{\\ifdefined\\Umathcode#1\\else{[needs LuaLaTeX]} \\fi}\n";
/// About how many letters of `\footnotesize` fit across an article's text, and what a column's margins take of them.
const LINE: usize = 84;
const MARGINS: usize = 2;
/// A table with more letters than this may not fit a page, so it is allowed to break.
const PAGE: usize = 2000;

impl Table {
    pub fn latex(&self, label: &str) -> String {
        let table = self.environment(label);
        format!(
            "{PREAMBLE}{}{table}",
            if table.contains("\\nonlatin{") {
                NON_LATIN
            } else {
                ""
            }
        )
    }

    fn environment(&self, label: &str) -> String {
        let row = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
        let header = row(self
            .header
            .iter()
            .map(|name| with_symbols(name, true))
            .collect());
        let body: String = self
            .rows
            .iter()
            .map(|cells| row(cells.iter().map(|cell| escape(cell)).collect()))
            .collect();
        let columns = self.columns();
        let caption = format!("\\caption{{{}}}\\label{{tab:{label}}}", escape(&self.title));
        let notes = match self.notes.is_empty() {
            true => String::new(),
            false => format!(
                "\\par\\smallskip\\raggedright\\emph{{Note.}} {}\\par\n",
                with_symbols(&self.notes.join(" "), false)
            ),
        };
        let size = "\\footnotesize\\setlength{\\tabcolsep}{4pt}";
        let head = format!("\\toprule\n{header}\\midrule\n");
        if body.len() + notes.len() > PAGE || self.rows.len() > 35 {
            format!(
                "\\begingroup{size}\n\\begin{{longtable}}{{{columns}}}\n{caption}\\\\\n{head}\\endfirsthead\n\
                 {head}\\endhead\n{body}\\bottomrule\n\\end{{longtable}}\n{notes}\\endgroup\n"
            )
        } else {
            format!(
                "\\begin{{table}}[htbp]\n\\centering\n{caption}\n\\smallskip{size}\n\
                 \\begin{{tabular}}{{{columns}}}\n{head}{body}\\bottomrule\n\\end{{tabular}}\n{notes}\\end{{table}}\n"
            )
        }
    }

    /// Numbers keep their width. If the words do not fit beside them, they share the rest and wrap.
    fn columns(&self) -> String {
        let width = |column: usize| {
            self.rows
                .iter()
                .chain([&self.header])
                .map(|row| row[column].chars().count())
                .max()
        };
        let widths: Vec<_> = (0..self.header.len())
            .map(|column| width(column).unwrap_or(0))
            .collect();
        let (words, numbers) = widths.split_at(self.text_columns);
        let room = LINE
            .saturating_sub(numbers.iter().sum::<usize>() + MARGINS * widths.len())
            .max(12 * words.len());
        // The root keeps one long text from squeezing its neighbours.
        let claim = |width: &usize| (*width.min(&LINE) as f64).sqrt();
        let share = room as f64 / LINE as f64 / words.iter().map(claim).sum::<f64>();
        let column = |width| match words.iter().sum::<usize>() <= room {
            true => "l".to_owned(),
            false => format!(
                ">{{\\raggedright\\arraybackslash}}p{{{:.3}\\linewidth}}",
                claim(width) * share
            ),
        };
        words.iter().map(column).collect::<String>() + &"r".repeat(numbers.len())
    }
}

fn with_symbols(text: &str, is_heading: bool) -> String {
    let part = |(index, part): (usize, String)| {
        if index % 2 == 1 {
            format!("\\textit{{{part}}}")
        } else {
            escape(&part)
        }
    };
    apa::parts(text, is_heading)
        .into_iter()
        .enumerate()
        .map(part)
        .collect()
}

fn escape(text: &str) -> String {
    let is_foreign = |letter: char| {
        !letter.is_whitespace()
            && (letter > 'ž' && sign(letter).is_none() && !"–—‘’“”„…€•".contains(letter)
                || "ĦħĸĿŀŉŦŧ".contains(letter))
    };
    let words: Vec<_> = text
        .split(' ')
        .map(|word| (word, word.chars().any(is_foreign)))
        .map(|(word, foreign)| (foreign, escape_word(word, foreign)))
        .collect();
    let runs = words.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let text = run
            .iter()
            .map(|(_, word)| word.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        if run[0].0 {
            format!("\\nonlatin{{{text}}}")
        } else {
            text
        }
    });
    runs.collect::<Vec<_>>().join(" ")
}

/// In a `foreign` word, a Greek letter is a letter and no symbol.
fn escape_word(text: &str, foreign: bool) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        let command = match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => &format!("\\{letter}"),
            // After the end of a row, these would be read as its options.
            '[' | ']' | '*' => &format!("{{{letter}}}"),
            // Doubled, these would join into another sign.
            '-' | ',' | '\'' if escaped.ends_with(letter) => &format!("{{}}{letter}"),
            '\\' => "\\textbackslash{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '`' => "\\textasciigrave{}",
            '"' => "\\textquotedbl{}",
            '|' => "\\textbar{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",

            _ if letter.is_control() || letter.is_whitespace() => " ",
            _ if foreign => &letter.to_string(),
            _ => &sign(letter).map_or(letter.to_string(), str::to_owned),
        };
        escaped += command;
    }
    escaped
}

/// The command for a sign or a letter that pdfLaTeX can set, but cannot read.
fn sign(letter: char) -> Option<&'static str> {
    Some(match letter {
        '−' => r"$-$",
        '±' => r"$\pm$",
        '×' => r"$\times$",
        '≤' => r"$\leq$",
        '≥' => r"$\geq$",
        '≠' => r"$\neq$",
        '≈' => r"$\approx$",
        '∞' => r"$\infty$",
        '→' => r"$\rightarrow$",
        '←' => r"$\leftarrow$",
        '↔' => r"$\leftrightarrow$",
        '↑' => r"$\uparrow$",
        '↓' => r"$\downarrow$",
        '⇒' => r"$\Rightarrow$",
        '⟨' => r"$\langle$",
        '⟩' => r"$\rangle$",
        '√' => r"$\surd$",
        'α' => r"$\alpha$",
        'ε' => r"$\varepsilon$",
        'ρ' => r"$\rho$",
        'τ' => r"$\tau$",
        'χ' => r"$\chi$",
        'ψ' => r"$\psi$",
        '²' => r"\textsuperscript{2}",
        'ș' => r"\textcommabelow{s}",
        'Ș' => r"\textcommabelow{S}",
        'ț' => r"\textcommabelow{t}",
        'Ț' => r"\textcommabelow{T}",
        _ => return None,
    })
}
