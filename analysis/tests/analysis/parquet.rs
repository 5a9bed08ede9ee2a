//! Reads a Parquet file back as text.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use polars_core::prelude::{AnyValue, Series};
use polars_parquet::read::{
    BasicDecompressor, FileMetadata, PageReader, column_iter_to_arrays, infer_schema, read_metadata,
};

pub(crate) fn metadata(path: &Path) -> FileMetadata {
    read_metadata(&mut File::open(path).unwrap()).unwrap()
}

/// The headings, and then each row.
pub(crate) fn rows(path: &Path) -> Vec<Vec<String>> {
    let bytes = fs::read(path).unwrap();
    let metadata = metadata(path);
    let schema = infer_schema(&metadata).unwrap();
    let mut rows = vec![Vec::new(); metadata.num_rows + 1];
    for (index, field) in schema.iter_values().enumerate() {
        let mut cells = vec![field.name.to_string()];
        for group in &metadata.row_groups {
            let column = &group.parquet_columns()[index];
            let range = column.byte_range();
            let stored = bytes[range.start as usize..range.end as usize].to_vec();
            let pages = PageReader::new(Cursor::new(stored.into()), column, Vec::new(), usize::MAX);
            let pages = vec![BasicDecompressor::new(pages, Vec::new())];
            let types = vec![&column.descriptor().descriptor.primitive_type];
            let (arrays, _) = column_iter_to_arrays(pages, types, field.clone(), None).unwrap();
            let series = Series::try_from((field, arrays)).unwrap().rechunk();
            cells.extend(series.iter().map(text));
        }
        assert_eq!(cells.len(), rows.len());
        for (row, cell) in rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }
    rows
}

fn text(value: AnyValue) -> String {
    match value {
        AnyValue::Null => String::new(),
        AnyValue::Float64(number) => number.to_string(),
        other => other.str_value().into_owned(),
    }
}
