package dev.sluice.desktop.ui.expression;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An offer to replace the text from {@code start} up to {@code end}.
 *
 * @param caret where in {@code text} the caret then goes
 */
record Completion(String heading, String label, String hint, int start, int end, String text, int caret) {

    static Completion of(String label, String hint, int start, int end, String text) {
        return new Completion("", label, hint, start, end, text, text.length());
    }

    String applyTo(String whole) {
        return whole.substring(0, start) + text + whole.substring(end);
    }

    /** Those with a word in the label that starts with the typed text, and first those whose label does. */
    static List<Completion> matching(Stream<Completion> all, String typed) {
        Pattern word = Pattern.compile(
                "(?<![\\p{L}\\p{N}])" + Pattern.quote(typed), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return all.filter(offer -> word.matcher(offer.label()).find())
                .sorted(Comparator.comparing(
                        offer -> !word.matcher(offer.label()).lookingAt()))
                .toList();
    }
}
