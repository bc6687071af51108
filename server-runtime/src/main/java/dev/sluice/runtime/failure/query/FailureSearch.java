package dev.sluice.runtime.failure.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.failure.index.SearchableText;
import java.util.Locale;
import java.util.Optional;

/** What a person typed into the search box. It is matched here and never sent to the database. */
sealed interface FailureSearch {
    boolean matches(SearchableText searchable);

    /**
     * Parses a comparison if the text starts like a path and has an equals sign, and else a search for the text itself.
     * Throws an {@code ApiException} for a malformed comparison.
     */
    static FailureSearch parse(String typed) {
        String text = typed.strip();
        if ((text.startsWith("$.") || text.startsWith("$[")) && text.contains("=")) {
            // A quoted name may hold an equals sign of its own.
            for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', equals + 1)) {
                Optional<FieldKey> key = key(text.substring(0, equals).strip());
                if (key.isPresent()) {
                    if ("!<>".indexOf(text.charAt(equals - 1)) >= 0) {
                        throw ApiException.invalid(
                                "A search can only ask what a field is equal to. Write it like $.close = 42.");
                    }
                    return Equality.of(
                            key.get(),
                            text.substring(equals + (text.startsWith("==", equals) ? 2 : 1))
                                    .strip());
                }
            }
            throw ApiException.invalid(
                    "The search \"" + Values.truncate(text, 80) + "\" has no path before its =. Write it like"
                            + " $.a.b = 42, $['a.b'] = 42 or $.list[0] = 42. To search for these words, leave out the $.");
        }
        return new Text(folded(text));
    }

    /** Folds case. Lower case is not enough, because a capital sigma becomes one of two letters, by its position. */
    private static String folded(String text) {
        return text.toLowerCase(Locale.ROOT).replace('ς', 'σ');
    }

    private static Optional<FieldKey> key(String path) {
        try {
            return Optional.of(FieldKey.parse(path));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    record Text(String wanted) implements FailureSearch {
        @Override
        public boolean matches(SearchableText searchable) {
            JsonNode current = searchable.current();
            return isIn(searchable.error()) || isIn(searchable.original()) || (current != null && isIn(current));
        }

        private boolean isIn(JsonNode value) {
            if (value.isObject()) {
                return value.propertyStream().anyMatch(field -> isIn(field.getKey()) || isIn(field.getValue()));
            }
            return value.isArray() ? value.valueStream().anyMatch(this::isIn) : isIn(value.asText());
        }

        private boolean isIn(String text) {
            return folded(text).contains(wanted);
        }
    }

    /** A file's cells are text until the schema types them, so {@code 42} finds both the number and the text. */
    record Equality(FieldKey key, JsonNode value, String asTyped) implements FailureSearch {
        static Equality of(FieldKey key, String typed) {
            try {
                return new Equality(key, Json.parse(typed), typed);
            } catch (MalformedJsonException e) {
                boolean quoted = typed.length() > 1 && typed.startsWith("'") && typed.endsWith("'");
                return new Equality(
                        key, TextNode.valueOf(quoted ? typed.substring(1, typed.length() - 1) : typed), typed);
            }
        }

        @Override
        public boolean matches(SearchableText searchable) {
            JsonNode current = searchable.current();
            return holdsIn(searchable.original()) || (current != null && holdsIn(current));
        }

        private boolean holdsIn(JsonNode record) {
            JsonNode found = key.read(record);
            return Values.equal(found, value) || asTyped.equals(found.textValue());
        }
    }
}
