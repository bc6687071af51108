package dev.sluice.runtime.target.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParquetEncoderTest {
    @Test
    void theColumnsOfAnObjectAreReadBackWithTheirTypes() throws Exception {
        List<ObjectColumn> columns = new ArrayList<>(List.of(new ObjectColumn("nested", null, 0)));
        for (FieldType type : FieldType.values()) {
            columns.add(new ObjectColumn(type.code(), type, type == FieldType.DECIMAL ? 9 : 0));
        }
        var encoder = new ParquetEncoder();

        assertThat(encoder.columns(encoder.encode(columns, List.of(Json.object()))))
                .isEqualTo(columns);
    }
}
