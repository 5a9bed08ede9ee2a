//! A file a table, with a row group for each frame.

use std::fs::File;
use std::path::Path;

use polars_core::prelude::{CompatLevel, DataFrame, SchemaExt};
use polars_parquet::write::{
    CompressionOptions, FileWriter, StatisticsOptions, Version, WriteOptions, get_dtype_encoding,
    row_group_iter, schema_to_metadata_key,
};

use super::{Writer, explained};
use crate::export::table::TableSpec;
use crate::{Folder, Result};

pub(super) struct Parquet<'a> {
    table_specs: &'a [TableSpec],
    writers: Vec<FileWriter<File>>,
    out: &'a Path,
}

impl<'a> Parquet<'a> {
    pub(super) fn begin(
        table_specs: &'a [TableSpec],
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        let options = WriteOptions {
            statistics: StatisticsOptions::default(),
            version: Version::V1,
            compression: CompressionOptions::Zstd(None),
            data_page_size: None,
        };
        let open = |table_spec: &TableSpec| {
            let file = folder.create(&format!("{}.parquet", table_spec.name))?;
            let schema = table_spec.schema().to_arrow(CompatLevel::newest());
            FileWriter::try_new(file, schema, options).map_err(explained(out))
        };
        Ok(Self {
            table_specs,
            writers: table_specs.iter().map(open).collect::<Result<_>>()?,
            out,
        })
    }
}

impl Writer for Parquet<'_> {
    fn write(&mut self, table: usize, frame: &DataFrame) -> Result<()> {
        let writer = &mut self.writers[table];
        let batches = frame.iter_chunks(CompatLevel::newest(), false);
        for batch in batches.filter(|batch| !batch.is_empty()) {
            let rows = batch.len() as u64;
            let arrays = batch.arrays().iter();
            let encodings = arrays.map(|it| get_dtype_encoding(it.dtype())).collect();
            let fields = writer.parquet_schema().fields().to_vec();
            let group = row_group_iter(batch, encodings, fields, writer.options());
            writer.write(rows, group).map_err(explained(self.out))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        for (mut writer, table_spec) in self.writers.into_iter().zip(self.table_specs) {
            // Arrow's readers follow the schema in a file's metadata. There polars would call its strings `utf8_view`,
            // which R's arrow cannot read and pyarrow cannot filter. The data is the same either way.
            let plain = table_spec.schema().to_arrow(CompatLevel::oldest());
            let metadata = vec![schema_to_metadata_key(&plain)];
            writer.end(Some(metadata)).map_err(explained(self.out))?;
        }
        Ok(Vec::new())
    }
}
