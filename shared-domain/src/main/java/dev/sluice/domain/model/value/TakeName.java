package dev.sluice.domain.model.value;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a person's name that is written as "Dr Ann B. Lee, Jr." or as "Lee, Ann B.". */
public record TakeName(Part part) implements ValueOperation {
    private static final Set<String> TITLES =
            Set.of("mr", "mrs", "ms", "miss", "mx", "dr", "prof", "rev", "sir", "dame", "herr", "frau", "mme");
    private static final Set<String> SUFFIXES = Set.of("jr", "sr", "ii", "iii", "iv", "phd", "md", "esq", "dds");
    private static final Set<String> PARTICLES =
            Set.of("van", "von", "de", "der", "den", "del", "della", "di", "da", "du", "la", "le", "bin", "al");

    public enum Part implements LowerCaseCode {
        FIRST,
        /** Empty if there is none. */
        MIDDLE,
        LAST
    }

    @Override
    public String step() {
        return "take_name";
    }

    @Override
    public @Nullable String change(String text) {
        List<List<String>> groups = Spans.split(text, ",").texts().stream()
                .map(TakeName::names)
                .filter(names -> !names.isEmpty())
                .toList();
        if (groups.isEmpty() || groups.size() > 2 || text.chars().anyMatch(Character::isDigit)) {
            return null;
        }
        List<String> given = groups.getLast();
        List<String> family = groups.getFirst();
        if (groups.size() == 1) {
            int start = Math.max(1, given.size() - 1);
            while (start > 1 && PARTICLES.contains(plain(given.get(start - 1)))) {
                start--;
            }
            family = given.subList(start, given.size());
            given = given.subList(0, start);
        }
        return switch (part) {
            case FIRST -> given.getFirst();
            case MIDDLE -> String.join(" ", given.subList(1, given.size()));
            case LAST -> family.isEmpty() ? null : String.join(" ", family);
        };
    }

    @Override
    public String complaint() {
        return "is not a person's full name";
    }

    private static List<String> names(String text) {
        return Spans.split(text, null).texts().stream()
                .filter(word -> !TITLES.contains(plain(word)) && !SUFFIXES.contains(plain(word)))
                .toList();
    }

    private static String plain(String word) {
        return word.replace(".", "").toLowerCase(Locale.ROOT);
    }
}
