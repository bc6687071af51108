package dev.sluice.domain.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For an enum whose constants are written in lower case: in JSON, in stored documents and on the command line. */
public interface LowerCaseCode {

    String name();

    @JsonValue
    default String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    static List<String> codes(Class<? extends LowerCaseCode> type) {
        return Stream.of(type.getEnumConstants()).map(LowerCaseCode::code).toList();
    }

    static <E extends LowerCaseCode> Optional<E> find(Class<E> type, @Nullable String code) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> constant.code().equals(code))
                .findFirst();
    }
}
