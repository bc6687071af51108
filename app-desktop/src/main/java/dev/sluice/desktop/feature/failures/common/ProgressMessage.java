package dev.sluice.desktop.feature.failures.common;

/**
 * What a {@link ProgressRow} shows.
 *
 * @param done from 0 to 1; negative if it is not known
 * @param verb the text of the button that runs {@code action}; empty for no button
 */
public record ProgressMessage(String text, double done, String verb, Runnable action) {
    public ProgressMessage(String text, double done) {
        this(text, done, "", () -> {});
    }
}
