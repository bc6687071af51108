package dev.sluice.domain.read;

import dev.sluice.domain.record.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The names that lead from the top of a JSON or XML file to its records. */
record RecordPath(List<String> names) {
    static final RecordPath TOP = new RecordPath(List.of());

    /** Takes {@code $}, {@code $.a.b}, {@code /a/b} or one bare name. Throws {@link IllegalArgumentException}. */
    static RecordPath parse(String text) {
        if (text.equals("$")) {
            return TOP;
        }
        if (!text.startsWith("$")) {
            return new RecordPath(Arrays.stream(text.split("/"))
                    .filter(name -> !name.isEmpty())
                    .toList());
        }
        List<String> names = new ArrayList<>();
        for (Key.Part part : Key.parse(text.replaceFirst("\\[\\*?]$", "")).parts()) {
            if (!(part instanceof Key.Part.Name(String name))) {
                throw new IllegalArgumentException(text);
            }
            names.add(name);
        }
        return new RecordPath(List.copyOf(names));
    }

    RecordPath then(String name) {
        List<String> longer = new ArrayList<>(names);
        longer.add(name);
        return new RecordPath(List.copyOf(longer));
    }

    boolean isInside(RecordPath outer) {
        int depth = outer.names.size();
        return names.size() > depth && names.subList(0, depth).equals(outer.names);
    }

    String asJson() {
        if (names.isEmpty()) {
            return "$";
        }
        String key = new Key(names.stream().<Key.Part>map(Key.Part.Name::new).toList()).toString();
        if (key.startsWith("$")) {
            return key;
        }
        return key.matches("[^.\\[\\]]+")
                ? "$." + key
                : "$['" + key.replace("\\", "\\\\").replace("'", "\\'") + "']";
    }

    String asXml() {
        return "/" + String.join("/", names);
    }
}
