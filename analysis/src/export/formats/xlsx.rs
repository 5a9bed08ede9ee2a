//! One workbook with a sheet a table.
//!
//! `rust_xlsxwriter` will not do: in memory it outgrows a large study, and when it streams it panics on a full disk.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use polars_core::prelude::{DataFrame, PolarsResult};
use zip::ZipWriter;

use super::sheet::{CELL_UNITS, CUT, MAIN, PART, PROLOGUE, Sheet, encode};
use super::{SHEET_ROWS, Writer, failed};
use crate::export::cells;
use crate::export::table::{TableSpec, text};
use crate::{Folder, Result};

const SHEET_COLUMNS: usize = 16_384;
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Style 0 is plain and style 1 is bold.
const STYLES: &str = r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

pub(super) struct Xlsx<'a> {
    file: File,
    table_specs: &'a [TableSpec],
    description: String,
    sheet_rows: usize,
    /// The sheets of each table.
    sheets: Vec<Vec<Sheet>>,
    count: usize,
    /// The tables in which a cell was cut.
    cut: BTreeSet<&'static str>,
    out: &'a Path,
}

impl<'a> Xlsx<'a> {
    pub(super) fn begin(
        table_specs: &'a [TableSpec],
        description: String,
        sheet_rows: usize,
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        if let Some(too_wide) = table_specs
            .iter()
            .find(|table_spec| table_spec.columns.len() > SHEET_COLUMNS)
        {
            let problem = format!(
                "`{}` has more columns than a sheet's {SHEET_COLUMNS}. Export as CSV.",
                too_wide.name
            );
            return Err(failed(out)(io::Error::other(problem)));
        }
        let sheets = (1..)
            .zip(table_specs)
            .map(|(number, table_spec)| Ok(vec![Sheet::begin(number, table_spec)?]));
        Ok(Self {
            sheets: sheets.collect::<io::Result<_>>().map_err(failed(out))?,
            file: folder.create("study.xlsx")?,
            table_specs,
            description,
            sheet_rows: sheet_rows.clamp(2, SHEET_ROWS),
            count: table_specs.len(),
            cut: BTreeSet::new(),
            out,
        })
    }

    fn warnings(&self) -> Vec<String> {
        let long = self
            .table_specs
            .iter()
            .zip(&self.sheets)
            .filter(|(_, sheets)| sheets.len() > 1);
        let long = long.map(|(TableSpec { name, .. }, sheets)| {
            let names: Vec<_> = (1..sheets.len())
                .map(|index| sheet_name(name, index))
                .collect();
            format!(
                "The table {name} is too long for one sheet, and continues on {}.",
                names.join(", ")
            )
        });
        let cut = self.cut.iter().map(|name| {
            format!(
                "In {name}, text of over {CELL_UNITS} characters ends in “{}”. CSV has all of it.",
                CUT.trim()
            )
        });
        long.chain(cut).collect()
    }

    /// The last sheet, which says what the others are.
    fn about(&self, warnings: &[String]) -> io::Result<Sheet> {
        let tables = self
            .table_specs
            .iter()
            .map(|table_spec| format!("{}: {}", table_spec.name, table_spec.meaning));
        let notes = std::iter::once(self.description.clone())
            .chain(warnings.iter().cloned())
            .chain(tables);

        let table_spec = TableSpec {
            name: "about",
            meaning: "",
            columns: vec![text("about", "")],
        };
        let mut sheet = Sheet::begin(self.count + 1, &table_spec)?;
        for note in notes {
            let mut xml = String::new();
            encode(&note.into(), &mut xml);
            sheet.row(&xml)?;
        }

        Ok(sheet)
    }

    fn assemble(self, warnings: &[String]) -> io::Result<()> {
        let about = ("about".to_owned(), self.about(warnings)?);
        let tables = self
            .table_specs
            .iter()
            .zip(self.sheets)
            .flat_map(|(table_spec, sheets)| {
                sheets
                    .into_iter()
                    .enumerate()
                    .map(|(index, sheet)| (sheet_name(table_spec.name, index), sheet))
            });
        let sheets: Vec<_> = tables.chain([about]).collect();
        let mut zip = ZipWriter::new(self.file);
        for (name, xml) in package(&sheets) {
            zip.start_file(name, PART)?;
            write!(zip, "{PROLOGUE}{xml}")?;
        }
        for (_, sheet) in sheets {
            zip.merge_archive(sheet.finish()?)?;
        }
        zip.finish()?.flush()
    }
}

impl Writer for Xlsx<'_> {
    fn write(&mut self, table: usize, frame: &DataFrame) -> Result<()> {
        let table_spec = &self.table_specs[table];
        let sheets = &mut self.sheets[table];
        let mut columns = frame
            .columns()
            .iter()
            .map(cells::of_column)
            .collect::<PolarsResult<Vec<_>>>()?;
        let mut xml = String::new();
        for _ in 0..frame.height() {
            xml.clear();
            for cell in columns.iter_mut().filter_map(Iterator::next) {
                if encode(&cell, &mut xml) {
                    self.cut.insert(table_spec.name);
                }
            }
            if sheets[sheets.len() - 1].rows == self.sheet_rows {
                self.count += 1;
                sheets.push(Sheet::begin(self.count, table_spec).map_err(failed(self.out))?);
            }
            let last = sheets.len() - 1;
            sheets[last].row(&xml).map_err(failed(self.out))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        let warnings = self.warnings();
        let out = self.out;
        self.assemble(&warnings).map_err(failed(out))?;
        Ok(warnings)
    }
}

/// `inputs`, `inputs_2` and so on.
fn sheet_name(table: &str, index: usize) -> String {
    if index == 0 {
        table.to_owned()
    } else {
        format!("{table}_{}", index + 1)
    }
}

/// The parts that make sheets a workbook.
fn package(sheets: &[(String, Sheet)]) -> [(&'static str, String); 5] {
    let part = |name: &str, kind| {
        format!(r#"<Override PartName="/xl/{name}" ContentType="{CONTENT}.{kind}+xml"/>"#)
    };
    let link = |id, kind, to: &str| {
        format!(r#"<Relationship Id="rId{id}" Type="{RELATION}/{kind}" Target="{to}"/>"#)
    };
    let links = |links: String| {
        format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>"#)
    };
    let mut types = part("workbook.xml", "sheet.main") + &part("styles.xml", "styles");
    let mut list = String::new();
    let mut targets = link(sheets.len() + 1, "styles", "styles.xml");
    for (name, Sheet { number, .. }) in sheets {
        let file = format!("worksheets/sheet{number}.xml");
        types += &part(&file, "worksheet");
        targets += &link(*number, "worksheet", &file);
        list += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
    }
    let rels = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
    let book = format!("<bookViews><workbookView/></bookViews><sheets>{list}</sheets>");
    [
        (
            "[Content_Types].xml",
            format!(r#"<Types xmlns="{PACKAGE}/content-types">{rels}{types}</Types>"#),
        ),
        (
            "_rels/.rels",
            links(link(1, "officeDocument", "xl/workbook.xml")),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATION}">{book}</workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels", links(targets)),
        (
            "xl/styles.xml",
            format!(r#"<styleSheet xmlns="{MAIN}">{STYLES}</styleSheet>"#),
        ),
    ]
}
