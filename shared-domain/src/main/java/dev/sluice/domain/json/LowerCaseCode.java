package dev.sluice.domain.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** For an enum whose constants are written in lower case: in JSON, in stored documents and on the command line. */
public interface LowerCaseCode {

    String name();

    @JsonValue
    default String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
