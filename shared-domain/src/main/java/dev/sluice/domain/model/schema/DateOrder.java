package dev.sluice.domain.model.schema;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of day, month and year in a date that is all digits, such as 03/04/2026. Its code is a format. */
public enum DateOrder implements LowerCaseCode {
    DMY,
    MDY,
    YMD;

    public static List<String> codes() {
        return Arrays.stream(values()).map(DateOrder::code).toList();
    }

    static @Nullable DateOrder ofFormat(@Nullable String format) {
        for (DateOrder order : values()) {
            if (order.code().equals(format)) {
                return order;
            }
        }
        return null;
    }
}
