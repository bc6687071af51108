package dev.sluice.desktop.ui.catalog;

import java.text.Normalizer;
import java.util.Locale;
import javafx.beans.property.StringProperty;

/** Derives a code from the name that a person types. */
public final class SuggestedCodes {
    private SuggestedCodes() {}

    /** "Café Sales" gives cafe-sales. The code follows the name until the person edits the code. */
    public static void follow(StringProperty name, StringProperty code, String separator, int longest) {
        name.subscribe((before, now) -> {
            if (code.get().equals(of(before, separator, longest))) {
                code.set(of(now, separator, longest));
            }
        });
    }

    private static String of(String name, String separator, int longest) {
        String words = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        return words.substring(0, Math.min(words.length(), longest)).strip().replace(" ", separator);
    }
}
