package dev.sluice.domain.model.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that a row has the key of an earlier row of its file. Failure logs store it, so it holds no value.
 *
 * @param fields those of the key; none if it is the whole record
 * @param line where the first row with the key is
 */
public record RepeatedKey(
        List<String> fields, long line, @Nullable String sheet) {

    public String place() {
        return "line " + line + (sheet == null ? "" : " of the sheet " + sheet);
    }
}
