package dev.sluice.runtime.target.bucket;

import blue.strategic.parquet.ParquetReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.schema.MessageType;

/** Parquet with Snappy. Objects and lists are kept as JSON. */
final class ParquetEncoder implements ObjectEncoder {
    @Override
    public byte[] encode(List<ObjectColumn> columns, List<ObjectNode> records) throws IOException {
        var content = new ByteArrayOutputStream();
        ParquetFile.write(columns, records, content);
        return content.toByteArray();
    }

    @Override
    public List<ObjectNode> records(byte[] content) throws IOException {
        return read(content, file -> {
            try (Stream<ObjectNode> rows = ParquetReader.streamContent(file, new ParquetDecoder(schema(file)))) {
                return rows.toList();
            }
        });
    }

    @Override
    public List<ObjectColumn> columns(byte[] content) throws IOException {
        return read(
                content,
                file -> schema(file).getFields().stream()
                        .map(type -> ParquetTypes.column(type.asPrimitiveType()))
                        .toList());
    }

    @Override
    public byte[] withColumns(byte[] content, List<ObjectColumn> columns) throws IOException {
        Map<String, ObjectColumn> all = new LinkedHashMap<>();
        Stream.concat(columns(content).stream(), columns.stream())
                .forEach(column -> all.putIfAbsent(column.name(), column));
        return encode(List.copyOf(all.values()), records(content));
    }

    private static MessageType schema(File file) throws IOException {
        return ParquetReader.readMetadata(file).getFileMetaData().getSchema();
    }

    /** The library reads only from files. */
    private static <T> T read(byte[] content, IOFunction<File, T> reader) throws IOException {
        Path file = Files.createTempFile("sluice-", ".parquet");
        try {
            return reader.apply(Files.write(file, content).toFile());
        } finally {
            Files.delete(file);
        }
    }
}
