package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** One JSON object on each line. */
final class JsonLinesEncoder implements ObjectEncoder {

    @Override
    public byte[] encode(List<ObjectColumn> columns, List<ObjectNode> records) throws IOException {
        var content = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.MAPPER.createGenerator(content).setRootValueSeparator(null)) {
            for (ObjectNode record : records) {
                json.writeTree(record);
                json.writeRaw('\n');
            }
        }
        return content.toByteArray();
    }

    @Override
    public List<ObjectNode> records(byte[] content) throws IOException {
        return Json.MAPPER
                .readerFor(ObjectNode.class)
                .<ObjectNode>readValues(content)
                .readAll();
    }

    @Override
    public List<ObjectColumn> columns(byte[] content) {
        return List.of();
    }

    @Override
    public byte[] withColumns(byte[] content, List<ObjectColumn> columns) {
        return content;
    }
}
