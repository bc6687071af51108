package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.target.table.TableCells;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** RFC 4180 in UTF-8, with a column for each field of the batch. Null is an empty cell, and empty text a quoted one. */
final class CsvEncoder implements ObjectEncoder {

    @Override
    public List<JsonNode> decode(InputStream content) throws IOException {
        try (var csv = CsvReader.builder().ofNamedCsvRecord(content)) {
            return csv.stream().map(row -> Json.tree(row.getFieldsAsMap())).toList();
        }
    }

    @Override
    public Encoded encode(List<Delivery> deliveries, Consumer<DeliveryFailure> refused) throws IOException {
        List<Delivery> kept =
                DeliveryFailure.filterAccepted(deliveries, delivery -> TableCells.requireRow(delivery.data()), refused);
        Set<String> header = new LinkedHashSet<>();
        kept.forEach(delivery -> delivery.data().fieldNames().forEachRemaining(header::add));
        var content = new ByteArrayOutputStream();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(content, StandardCharsets.UTF_8)) {
            csv.writeRecord(header);
            for (Delivery delivery : kept) {
                ObjectNode record = delivery.data();
                List<@Nullable String> cells = new ArrayList<>(header.size());
                header.forEach(
                        name -> cells.add(record.hasNonNull(name) ? TableCells.text(name, record.get(name)) : null));
                csv.writeRecord(cells);
            }
        }
        return new Encoded(kept, content);
    }
}
