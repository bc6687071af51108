package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import java.io.IOException;
import java.util.List;

/** Writes records in one format, and reads what it wrote. */
interface ObjectEncoder {
    static ObjectEncoder of(BucketTarget target) {
        return switch (target.format()) {
            case JSONL -> new JsonLinesEncoder();
            case CSV -> new CsvEncoder(target.verbatim());
            case PARQUET -> new ParquetEncoder();
        };
    }

    /** The records have been admitted to {@code columns}. A format without columns ignores them. */
    byte[] encode(List<ObjectColumn> columns, List<ObjectNode> records) throws IOException;

    /** The object with those of {@code columns} that it lacks, added at the end and empty. */
    byte[] withColumns(byte[] content, List<ObjectColumn> columns) throws IOException;

    List<ObjectNode> records(byte[] content) throws IOException;

    List<ObjectColumn> columns(byte[] content) throws IOException;
}
