package dev.sluice.domain.model.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class FieldKeyTest {
    @Property(seed = "7", tries = 300)
    void anyPathIsReadBackFromItsTextAndFindsWhatWasWrittenThere(
            @ForAll @Size(min = 1, max = 4)
                    List<@StringLength(max = 4) @Chars({'a', '.', '$', '[', ']', '\'', '"', '\\', ' ', '東'}) String>
                            names) {
        var key = new FieldKey(
                names.stream().<FieldKey.Part>map(FieldKey.Part.Name::new).toList());
        ObjectNode record = Json.object();

        key.write(record, IntNode.valueOf(1));

        assertThat(FieldKey.parse(key.toString())).isEqualTo(key);
        assertThat(key.read(record).intValue()).isEqualTo(1);
    }
}
