package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.target.table.ColumnType;
import dev.sluice.runtime.target.table.TableCells;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A typed column for each top-level field of the batch. Objects and lists are kept as JSON. */
record ParquetEncoder(Schema schema) implements ObjectEncoder {

    @Override
    public List<JsonNode> decode(InputStream content) throws IOException {
        return ParquetDecoder.read(content);
    }

    @Override
    public Encoded encode(List<Delivery> deliveries, Consumer<DeliveryFailure> refused) throws IOException {
        List<Delivery> rows =
                DeliveryFailure.filterAccepted(deliveries, delivery -> TableCells.requireRow(delivery.data()), refused);
        List<ObjectNode> records = rows.stream().map(Delivery::data).toList();
        List<ParquetColumn> columns = new ArrayList<>();
        ColumnType.of(schema, records).forEach((name, type) -> columns.add(ParquetColumn.of(name, type, records)));
        List<Delivery> kept = DeliveryFailure.filterAccepted(
                rows, delivery -> columns.forEach(column -> column.require(delivery.data())), refused);
        var content = new ByteArrayOutputStream();
        if (!kept.isEmpty()) {
            ParquetFile.write(columns, kept.stream().map(Delivery::data).toList(), content);
        }
        return new Encoded(kept, content);
    }
}
