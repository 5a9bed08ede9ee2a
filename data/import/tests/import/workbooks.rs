//! xlsx files.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::thesis;

fn workbook(fill: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(&mut workbook);
    workbook.save_to_buffer().unwrap()
}

#[test]
fn sheets_are_joined_and_a_code_keeps_the_zeros_that_it_shows() {
    let bytes = workbook(|book| {
        book.add_worksheet()
            .set_name("Read me")
            .unwrap()
            .write(0, 0, "Typed in May")
            .unwrap();
        let scores = book
            .add_worksheet()
            .write_row(2, 1, ["Code", "Classical"])
            .unwrap();
        scores
            .write_with_format(3, 1, 7, &Format::new().set_num_format("000"))
            .unwrap()
            .write(3, 2, 1300)
            .unwrap();
        let answers = book
            .add_worksheet()
            .write_row(0, 0, ["Code", "Changed strategy", "Feedback"])
            .unwrap();
        answers
            .write(1, 0, "007")
            .unwrap()
            .write(1, 1, true)
            .unwrap()
            .write(1, 2, "'=as typed")
            .unwrap();
        book.add_worksheet()
            .set_hidden(true)
            .write_row_matrix(0, 0, [["Code", "Feedback"], ["old", "x"]])
            .unwrap();
    });
    let mut lab = thesis();
    let notes = lab.accepts(&bytes, "");
    assert!(
        notes.contains("`Read me`: not read") && notes.contains("hidden"),
        "{notes}"
    );
    assert_eq!(
        lab.summary(),
        "007 changed_strategy=1; 007 feedback='=as typed; 007 score_classical=1300"
    );
    lab.accepts(&bytes, "sheets = ['Sheet4']");
    assert!(lab.summary().ends_with("old feedback=x"));
}

#[test]
fn a_date_is_no_score() {
    let bytes = workbook(|book| {
        let sheet = book
            .add_worksheet()
            .write_row(0, 0, ["Code", "score_classical"])
            .unwrap()
            .write(1, 0, "A")
            .unwrap();
        let date = ExcelDateTime::from_ymd(2024, 5, 6).unwrap();
        sheet
            .write_with_format(1, 1, date, &Format::new().set_num_format("yyyy-mm-dd"))
            .unwrap();
    });
    thesis().refuses(bytes, "", &["row 2", "`2024-05-06` is not a score"]);
}

#[test]
fn a_date_is_shown_by_the_year_that_its_workbook_counts_from() {
    let from_1900 = workbook(|book| {
        let sheet = book.add_worksheet();
        sheet.write_row(0, 0, ["Code", "Feedback"]).unwrap();
        sheet.write(1, 0, "A").unwrap();
        let date = Format::new().set_num_format("yyyy-mm-dd");
        sheet.write_with_format(1, 1, 366, &date).unwrap();
    });
    let mut parts = zip::ZipArchive::new(Cursor::new(&from_1900)).unwrap();
    let mut from_1904 = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..parts.len() {
        let part = parts.by_index(index).unwrap();
        let options = zip::write::SimpleFileOptions::default();
        from_1904.start_file(part.name().unwrap(), options).unwrap();
        let xml = std::io::read_to_string(part).unwrap();
        let xml = xml.replace("<workbookPr ", "<workbookPr date1904=\"1\" ");
        from_1904.write_all(xml.as_bytes()).unwrap();
    }
    let from_1904 = from_1904.finish().unwrap().into_inner();

    // Day 1 is 1 January 1900, a year that spreadsheets give a leap day. In the other system day 0 is 1 January 1904.
    for (bytes, shown) in [(from_1900, "1900-12-31"), (from_1904, "1905-01-01")] {
        let mut lab = thesis();
        lab.accepts(bytes, "");
        assert_eq!(lab.summary(), format!("A feedback={shown}"));
    }
}

#[test]
fn a_small_workbook_cannot_claim_much_memory() {
    let mut lab = thesis();
    let far = workbook(|book| {
        drop(
            book.add_worksheet()
                .write(0, 0, "Code")
                .unwrap()
                .write(1_048_575, 16_383, 1),
        )
    });
    lab.refuses(&far, "", &["over the limit of 500000 rows"]);
    lab.refuses(&far[..far.len() / 2], "", &["damaged"]);

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    archive.write_all(b"<sst/>").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    let entry = bytes
        .windows(4)
        .position(|start| start == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    lab.refuses(bytes, "", &["over the limit of 256 MiB"]);
}

/// An xls workbook whose second shared text is 32,000 characters long, and stands in `cells` cells.
fn xls_with_a_shared_text(cells: u16) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [
            &kind.to_le_bytes(),
            &(data.len() as u16).to_le_bytes(),
            data,
        ]
        .concat()
    };
    let start = |kind: u8| record(0x0809, &[0, 6, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let letters = [b'x'; 8_000];
    let mut texts = record(
        0x00fc,
        &[&[0; 8][..], b"\x04\0\0Code\0\x7d\0", &letters].concat(),
    );
    texts.extend(record(0x003c, &[&[0][..], &letters].concat()).repeat(3));
    texts.extend(record(0x000a, &[]));
    let tab = |place: u32| record(0x0085, &[&place.to_le_bytes()[..], b"\0\0\x01\0S"].concat());
    let place = start(5).len() + tab(0).len() + texts.len();
    let mut stream = [start(5), tab(place as u32), texts, start(0x10)].concat();
    for row in 0..=cells {
        let text = u8::from(row > 0);
        stream.extend(record(
            0x00fd,
            &[&row.to_le_bytes()[..], &[0, 0, 0, 0, text, 0, 0, 0]].concat(),
        ));
    }
    stream.extend(record(0x000a, &[]));
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&stream)
        .unwrap();
    file.flush().unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_text_that_the_cells_of_an_xls_share_counts_each_time() {
    let mut lab = thesis();
    lab.refuses(xls_with_a_shared_text(1), "", &["no column is known"]);
    // Unchecked, this file of 1 MB would take 2 GB.
    lab.refuses(
        xls_with_a_shared_text(65_000),
        "",
        &["over the limit of 64 MiB"],
    );
}
