package dev.sluice.desktop.ui.control;

/**
 * What a {@link Callout} says. It holds no control, so a view model can make one.
 *
 * @param verb the text of the button that runs {@code action}; empty for no button
 */
public record Message(Tone tone, String text, String verb, Runnable action) {

    public Message(Tone tone, String text) {
        this(tone, text, "", () -> {});
    }

    public static Message error(String text) {
        return new Message(Tone.DANGER, text);
    }
}
