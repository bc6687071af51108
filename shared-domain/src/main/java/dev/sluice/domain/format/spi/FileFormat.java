package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The kinds of file that hold records. */
public enum FileFormat {
    CSV,
    TSV,
    JSON,
    JSONL,
    XML,
    XLSX;

    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
