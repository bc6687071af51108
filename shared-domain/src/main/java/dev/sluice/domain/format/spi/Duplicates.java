package dev.sluice.domain.format.spi;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a run does with content that its pipeline has already loaded: the values of {@link CommonOptions#DUPLICATES}. */
public enum Duplicates implements LowerCaseCode {
    HOLD,
    SKIP,
    LOAD;

    public static Duplicates of(@Nullable String code) {
        return code == null ? HOLD : valueOf(code.toUpperCase(Locale.ROOT));
    }
}
