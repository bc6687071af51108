package dev.sluice.domain.nadhi;

import dev.sluice.domain.model.record.Operand;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** In Data Nadhi, {@code $.} starts names that dots separate, and anything else is one name. Brackets mean nothing. */
final class KeyConverter {
    private static final String PATH = "$.";

    private KeyConverter() {}

    static boolean isPath(String text) {
        return text.startsWith(PATH);
    }

    /** Whether Sluice would read the text as a path or as metadata, where Data Nadhi takes it as it stands. */
    static boolean onlySluiceReads(String text) {
        return text.startsWith("$[") || text.startsWith(Operand.META);
    }

    /** The key by which Sluice finds the same field. A path stays a path. */
    static String convert(String key, Consumer<RoutingNote> notes) {
        List<String> names = isPath(key) ? List.of(key.substring(PATH.length()).split("\\.", -1)) : List.of(key);
        boolean misread = isPath(key) ? key.contains("[") : onlySluiceReads(key);
        if (!misread && !names.contains("")) {
            return key;
        }
        notes.accept(RoutingNote.PLAIN_TEXT);
        return names.stream()
                .map(name -> "['" + name.replace("\\", "\\\\").replace("'", "\\'") + "']")
                .collect(Collectors.joining("", "$", ""));
    }
}
