package dev.sluice.domain.model.schema;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Months by name, in English and in the western European languages that spreadsheets are most often saved in. */
final class MonthNames {
    private MonthNames() {}

    /** From 1 to 12, or 0 if the word is no month. */
    static int number(String word) {
        String name = word.toLowerCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (name.length() >= 3 && month.name().regionMatches(true, 0, name, 0, name.length())) {
                return month.getValue();
            }
        }
        return Foreign.NUMBERS.getOrDefault(name, 0);
    }

    /** A class of its own, because loading locale data is slow and seldom needed. */
    private static final class Foreign {
        static final Map<String, Integer> NUMBERS = load();

        private static Map<String, Integer> load() {
            Map<String, Integer> numbers = new HashMap<>(Map.of("mrz", 3, "mär", 3));
            for (String language : List.of("de", "fr", "es", "it", "nl", "pt")) {
                for (Month month : Month.values()) {
                    for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                        String name = month.getDisplayName(style, Locale.of(language));
                        numbers.put(name.toLowerCase(Locale.ROOT).replace(".", ""), month.getValue());
                    }
                }
            }
            return Map.copyOf(numbers);
        }
    }
}
