//! A file a table, with a row group for each frame.

use std::fs::File;
use std::path::Path;

use polars_core::prelude::{CompatLevel, DataFrame, Schema, SchemaExt};
use polars_io::parquet::write::{BatchedWriter, KeyValueMetadata, ParquetWriter};
use polars_parquet::write::schema_to_metadata_key;

use super::{Writer, explained};
use crate::export::table::TableSpec;
use crate::{Folder, Result};

pub(super) struct Parquet<'a> {
    writers: Vec<BatchedWriter<File>>,
    out: &'a Path,
}

impl<'a> Parquet<'a> {
    pub(super) fn begin(
        table_specs: &[TableSpec],
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        let open = |table_spec: &TableSpec| {
            let schema = table_spec.schema();
            ParquetWriter::new(folder.create(&format!("{}.parquet", table_spec.name))?)
                .with_key_value_metadata(Some(portable(&schema)))
                .batched(&schema)
                .map_err(explained(out))
        };
        Ok(Self {
            writers: table_specs.iter().map(open).collect::<Result<_>>()?,
            out,
        })
    }
}

/// Arrow's readers follow the schema in a file's metadata. There polars would call its strings `utf8_view`, which
/// R's arrow cannot read and pyarrow cannot filter. The data is the same either way.
fn portable(schema: &Schema) -> KeyValueMetadata {
    let plain = schema.to_arrow(CompatLevel::oldest());
    KeyValueMetadata::Static(vec![schema_to_metadata_key(&plain)])
}

impl Writer for Parquet<'_> {
    fn write(&mut self, table: usize, frame: &DataFrame) -> Result<()> {
        self.writers[table]
            .write_batch(frame)
            .map_err(explained(self.out))
    }

    fn finish(self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        for writer in &self.writers {
            writer.finish().map_err(explained(self.out))?;
        }
        Ok(Vec::new())
    }
}
