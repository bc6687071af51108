package dev.sluice.domain.model.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The order of day, month and year in a date that is all digits, such as 03/04/2026. */
public enum DateOrder {
    DMY,
    MDY,
    YMD;

    private final String code = name().toLowerCase(Locale.ROOT);

    /** The format that stands for this order in a schema, in file options and in a stored layout. */
    public String code() {
        return code;
    }

    public static List<String> codes() {
        return Arrays.stream(values()).map(DateOrder::code).toList();
    }

    static @Nullable DateOrder ofFormat(@Nullable String format) {
        for (DateOrder order : values()) {
            if (order.code.equals(format)) {
                return order;
            }
        }
        return null;
    }
}
