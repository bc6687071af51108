package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Adapts Parquet's writer, so that it takes JSON records and writes to memory. */
final class ParquetFile {
    private ParquetFile() {}

    static void write(List<ObjectColumn> columns, List<ObjectNode> records, ByteArrayOutputStream content)
            throws IOException {
        try (ParquetWriter<ObjectNode> writer = new Builder(new Memory(content), new Rows(columns))
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            for (ObjectNode record : records) {
                writer.write(record);
            }
        }
    }

    private static final class Builder extends ParquetWriter.Builder<ObjectNode, Builder> {
        private final Rows rows;

        Builder(OutputFile file, Rows rows) {
            super(file);
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Deprecated
        @Override
        protected WriteSupport<ObjectNode> getWriteSupport(Configuration unused) {
            return rows;
        }
    }

    private static final class Rows extends WriteSupport<ObjectNode> {
        private final List<ObjectColumn> columns;
        private @Nullable RecordConsumer consumer;

        Rows(List<ObjectColumn> columns) {
            this.columns = columns;
        }

        @Deprecated
        @Override
        public WriteContext init(Configuration unused) {
            return new WriteContext(
                    new MessageType(
                            "record",
                            columns.stream().<Type>map(ParquetTypes::of).toList()),
                    Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer) {
            this.consumer = consumer;
        }

        @Override
        public void write(ObjectNode record) {
            RecordConsumer out = Objects.requireNonNull(consumer);
            out.startMessage();
            for (int i = 0; i < columns.size(); i++) {
                ObjectColumn column = columns.get(i);
                if (record.hasNonNull(column.name())) {
                    out.startField(column.name(), i);
                    ParquetTypes.write(column, record.get(column.name()), out);
                    out.endField(column.name(), i);
                }
            }
            out.endMessage();
        }
    }

    private record Memory(ByteArrayOutputStream content) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return new DelegatingPositionOutputStream(content) {
                @Override
                public long getPos() {
                    return content.size();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return create(blockSizeHint);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
